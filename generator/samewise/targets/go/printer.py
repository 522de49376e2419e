"""Prints statements and declarations as gofmt would lay them out."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from samewise.code import nodes as ir
from samewise.code.catalogue.core import SyntaxOps
from samewise.code.catalogue.rules import CollectionOps, NumberOps, RuleOps, TextOps
from samewise.code.catalogue.strategies import VariantTestOps
from samewise.code.nodes import Expr, Form, Home, Level, Symbol
from samewise.code.printer import Printer
from samewise.code.text import Lines, indent, prose, verbatim
from samewise.ir.shapes import Doc
from samewise.targets.go.exports import PACKAGE, as_exported
from samewise.targets.go.language import Go
from samewise.targets.go.operations import GoModelOps, ReturnedErrorOps

_SIGNS = {
    form: sign
    for operation, sign in {
        NumberOps.DOUBLE["add"]: "+",
        NumberOps.DOUBLE["subtract"]: "-",
        NumberOps.DOUBLE["multiply"]: "*",
        NumberOps.DOUBLE["divide"]: "/",
        TextOps.JOIN: "+",
    }.items()
    for form in Go.speller().forms(operation)
}
"""The arithmetic, whose spacing depends on where it stands."""
_AT_TOP_DEPTH = {
    *(CollectionOps.LIST, CollectionOps.MAP, CollectionOps.FIELD_VALUE, SyntaxOps.PAIR),
    *(GoModelOps.RECORD, GoModelOps.DEREFERENCE, RuleOps.RESULT),
    *(ReturnedErrorOps.SUCCEED, ReturnedErrorOps.FAIL),
}
_INFERS_FROM_OPERANDS = {
    *(GoModelOps.POINTER_TO, GoModelOps.SOME, GoModelOps.DEREFERENCE),
    *(NumberOps.EXTREME, RuleOps.IS_NULL, RuleOps.EQUAL),
}
_SELECTORS = (SyntaxOps.FIELD, VariantTestOps.VARIANT_VALUE)


def comment(doc: Doc, lead: str = "", *, nested: bool = False) -> Lines:
    """A doc as a comment of one paragraph, lest gofmt take a line for a heading or build tag."""
    text = f"{lead}: {doc.text}" if lead and doc.text else doc.text
    lines = [re.sub(r"^\+build", "+ build", line) for line in prose(text, 90) if line]
    # At the margin, gofmt curls a pair of quotes anywhere but in a block of code.
    curls = not nested and any("''" in line or "``" in line for line in lines)
    lines = [f"//\t{line}" if curls else f"// {line}" for line in lines]
    if curls:
        lines = [f"// {text.split()[0].rstrip(':')} is described so:", "//", *lines]
    if doc.deprecated:
        lines += ["//", "// Deprecated: the schema says so."][0 if lines else 1 :]
    return lines


def _described(name: str, doc: str, source: str) -> Lines:
    """The source is set as code where gofmt would otherwise change it."""
    if "''" in source or "``" in source or not (source.isascii() and source.isprintable()):
        lines = [f"//\t{verbatim(line.strip())}" for line in source.splitlines() if line.strip()]
        is_list = re.match(r"//\t([-*+•]|\d+[.)]) ", lines[0])
        return [f"// {name} {doc}", "//", *(["//\t(", *lines, "//\t)"] if is_list else lines)]
    return [f"// {name} {doc} {source}".rstrip()] if doc else []


class GoPrinter(Printer):
    """gofmt closes up `a + b` inside a comparison or a list of arguments: at a depth above 1."""

    UNIT = "\t"
    IS_CONTEXT_FREE = True
    _depth = 1

    @contextmanager
    def _at(self, depth: int) -> Iterator[None]:
        outer, self._depth = self._depth, max(depth, 1)
        yield
        self._depth = outer

    def parenthesized(self, expr: Expr) -> str:
        with self._at(self._depth - 1):
            return super().parenthesized(expr)

    def junction(self, junction: ir.Junction) -> str:
        with self._at(self._depth + 1):
            return super().junction(junction)

    def operation(self, form: Form, args: tuple[Expr, ...]) -> str:
        if form in _SIGNS:
            return self._arithmetic(_SIGNS[form], *args)
        if form.entry in _SELECTORS and ir.is_op(owner := args[0], GoModelOps.DEREFERENCE):
            args = (owner.args[0], args[1])
        if form.entry in _INFERS_FROM_OPERANDS and all(isinstance(a, ir.Literal) for a in args):
            args = tuple(map(self._typed, args))
        is_list = form.has_list or (form.is_variadic and len(args) > 1)
        deeper = self._depth + is_list + (form.level < Level.UNARY)
        # As `_at` does, which is too slow for every operation of a large file.
        outer, self._depth = self._depth, 1 if form.entry in _AT_TOP_DEPTH else deeper
        text = super().operation(form, args)
        self._depth = outer
        return text

    def _arithmetic(self, sign: str, left: Expr, right: Expr) -> str:
        level = Level.SUM if sign in "+-" else Level.PRODUCT
        with self._at(self._depth + (self.level(left) != level)):
            first = self.text(left, level)
        with self._at(self._depth + 1):  # `/*` would start a comment, and `--` is a statement.
            second = self.text(right, Level.ATOM if sign in "-/" else Level(level + 1))
        text = f"{first} {sign} {second}" if self._depth == 1 else first + sign + second
        return text if level is Level.SUM else f"float64({text})"

    def _typed(self, value: Expr) -> Expr:
        """With its type on a bare constant, from which Go would infer another."""
        if isinstance(value, ir.Literal) and value.type:
            return ir.Literal(f"{self.text(value.type, Level.ATOM)}({value.text})")
        return value

    def let(self, let: ir.Let) -> str:
        if let.value:
            return f"{self.text(let.local)} := {self.text(self._typed(let.value))}"
        assert let.type
        return f"var {self.text(let.local)} {self.text(let.type)}"

    def switch(self, switch: ir.Switch) -> Lines:
        arms = [(f"case {', '.join(map(self.text, keys))}:", body) for keys, body in switch.cases]
        arms += [("default:", switch.default)] if switch.default else []
        lines = (line for head, body in arms for line in (head, *indent(self.block(body), "\t")))
        return [f"switch {self.text(switch.value)} {{", *lines, "}"]

    def lambda_(self, function: ir.Lambda) -> str:
        parameter = " ".join(map(self.text, function.parameter or ()))
        returns = self.text(function.returns)
        head = f"func({parameter}) {f'({returns}, error)' if function.fallible else returns}"
        with self._at(1):
            return "\n".join(self.suite(head, function.body))

    def function(self, function: ir.Function) -> Lines:
        name = function.symbol.name
        head = f"func {name}{self.text(function.signature)}"
        return [*_described(name, function.doc, function.source), *self.suite(head, function.body)]

    def constant(self, constant: ir.Global) -> Lines:
        name, source = constant.symbol.name, verbatim(constant.source)
        return [
            *_described(name, constant.doc, source),
            f"var {name} = {self.text(constant.value)}",
        ]

    def imports(self) -> list[list[str]]:
        homes = (Home.LIBRARY, Home.PACKAGE)
        return [sorted({symbol.module for symbol in self.used if symbol.home in homes})]


class SharingPrinter(GoPrinter):
    """For a package whose helpers are in another."""

    def __init__(self, runtime: str, home: Home) -> None:
        super().__init__(home)
        self._runtime = Symbol(PACKAGE, Home.PACKAGE, runtime)

    def own_text(self, text: str) -> str:
        renamed = as_exported(text, inside=False)
        if f"{PACKAGE}." in renamed:
            self.used.add(self._runtime)
        return renamed
