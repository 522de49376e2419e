"""Prints statements and items. A function's last `return` is its tail expression."""

import re

from samewise.code import nodes as ir
from samewise.code.catalogue.core import PatternOps, ValueOps
from samewise.code.catalogue.strategies import StateTableOps
from samewise.code.nodes import Home
from samewise.code.printer import Printer
from samewise.code.text import Lines, indent, prose, sentence
from samewise.code.wrapping import WIDTH, wrapped
from samewise.targets.rust.language import Rust

_STATICS = {
    ValueOps.STRING_SET: "&[&str]",
    ValueOps.VALUE_SET: "JsonSet",
    StateTableOps.TABLE: "JsonAutomaton",
    PatternOps.MATCHER: "JsonProgram",
}
"""The type of each kind of constant."""
_MARKUP = re.compile(r"`{3,}|~{3,}|`[^`]+`|\[[^\[\]]*\]\(https?:[^\s()]*\)|[<\[`\\]")


def doc_comment(text: str, width: int = 88) -> Lines:
    """A doc comment, in Markdown in which rustdoc finds no HTML, link to an item or code to run."""

    def plain(found: re.Match[str]) -> str:
        is_fence = len(set(found[0])) == 1
        return "".join(f"\\{c}" for c in found[0]) if is_fence else found[0]

    return [f"/// {_MARKUP.sub(plain, line)}".rstrip() for line in prose(text, width)]


class RustPrinter(Printer):
    """Prints code that has been through the passes."""

    UNIT, END = "    ", ";"

    def __init__(self, lang: Rust, home: Home) -> None:
        super().__init__(home)
        self.lang = lang

    def select(self, select: ir.Select) -> str:
        otherwise = self.text(select.otherwise)
        rest = otherwise if isinstance(select.otherwise, ir.Select) else f"{{ {otherwise} }}"
        return f"if {self.text(select.condition)} {{ {self.text(select.then)} }} else {rest}"

    def let_in(self, let: ir.LetIn) -> str:
        lines = [f"let {let.local.name} = {self.text(let.value)};", self.text(let.body)]
        return "\n".join(["{", *indent(lines, self.UNIT), "}"])

    def let(self, let: ir.Let) -> str:
        assert let.value
        is_typed = let.type and isinstance(let.value, ir.Literal)
        type_ = f": {self.text(let.type)}" if let.type and is_typed else ""
        return f"let {'mut ' * let.mutable}{self.text(let.local)}{type_} = {self.text(let.value)}"

    def if_(self, branch: ir.IfElse) -> Lines:
        return self._if(branch, is_tail=False)

    def switch(self, switch: ir.Switch) -> Lines:
        return self._match(switch, is_tail=False)

    def _body(self, block: ir.Block, *, is_tail: bool) -> Lines:
        ends = (at + 1 for at, statement in enumerate(block) if ir.leaves(statement))
        block = block[: next(ends, None)]
        match block[-1:] if is_tail else ():
            case (ir.Return(value),):
                last = [self.text(value)] if value else []
            case (ir.IfElse() as branch,) if ir.leaves(branch):
                last = self._if(branch, is_tail=True)
            case (ir.Switch() as switch,):
                last = self._match(switch, is_tail=True)
            case _:
                return self.block(block)
        return self.block(block[:-1]) + last

    def _braced(self, head: str, block: ir.Block, *, is_tail: bool) -> Lines:
        return [f"{head} {{", *indent(self._body(block, is_tail=is_tail), self.UNIT), "}"]

    def _if(self, branch: ir.IfElse, *, is_tail: bool) -> Lines:
        condition, then = branch.condition, branch.then
        while not branch.otherwise and len(then) == 1:
            inner = self._as_if(then[0])
            if not isinstance(inner, ir.IfElse) or inner.otherwise:
                break
            condition, then = ir.every([condition, inner.condition]), inner.then
        lines = self._braced(f"if {self.text(condition)}", then, is_tail=is_tail)
        match [*map(self._as_if, branch.otherwise)]:
            case []:
                return lines
            case [ir.IfElse() as other]:
                first, *rest = self._if(other, is_tail=is_tail)
                return [*lines[:-1], f"}} else {first}", *rest]
        return lines[:-1] + self._braced("} else", branch.otherwise, is_tail=is_tail)

    def _as_if(self, statement: ir.Statement) -> ir.Statement:
        """A match on one label reads better so."""
        match statement:
            case ir.Switch(value, ((labels, body),), default) if isinstance(labels[0], ir.Literal):
                test = self.lang.label_test(value, labels)
                return next(iter(ir.when(test, body, default)), statement)
        return statement

    def _match(self, switch: ir.Switch, *, is_tail: bool) -> Lines:
        if isinstance(branch := self._as_if(switch), ir.IfElse):
            return self._if(branch, is_tail=is_tail)
        is_total = not isinstance(switch.cases[0][0][0], ir.Literal)
        arms = [
            (
                self.text(labels[0] if is_total else self.lang.label_pattern(switch.value, labels)),
                body,
            )
            for labels, body in switch.cases
        ]
        lines: Lines = []
        for label, body in arms if is_total else [*arms, ("_", switch.default)]:
            inner = self._body(body, is_tail=is_tail)
            if len(inner) == 1:
                lines.append(f"{label} => {inner[0].removesuffix(';')},")
            else:
                lines += (
                    [f"{label} => {{", *indent(inner, self.UNIT), "}"]
                    if inner
                    else [f"{label} => {{}}"]
                )
        return [f"match {self.text(switch.value)} {{", *indent(lines, self.UNIT), "}"]

    def lambda_(self, function: ir.Lambda) -> str:
        local = function.parameter[0] if function.parameter else None
        name = self.text(self.lang.parameter(local, function.body)) if local else ""
        (body,) = self._body(function.body, is_tail=True)
        return f"|{name}| {body}"

    def function(self, function: ir.Function) -> Lines:
        head = (
            f"{'pub ' * function.exported}fn {function.symbol.name}{self.text(function.signature)}"
        )
        return [*_described(function), *self._braced(head, function.body, is_tail=True)]

    def constant(self, constant: ir.Global) -> Lines:
        name, value = constant.symbol.name, constant.value
        assert isinstance(value, ir.Op)
        if constant.type:
            head = f"pub const {name}: {self.text(constant.type)}"
            return [*doc_comment(sentence(constant.doc)), f"{head} = {self.text(value)};"]
        type_ = _STATICS[value.form.entry]
        return [*_described(constant), f"static {name}: {type_} = {self.text(value)};"]

    def imports(self) -> list[list[str]]:
        """One name to a line, in an order that rustfmt keeps."""
        paths = [f"{x.module}::{x.name}" for x in self.used if x.home is Home.LIBRARY]
        helpers = [name for name in self.names_from(Home.RUNTIME) if name in Rust.RUNTIME.names]
        own = [f"super::runtime::{name}" for name in helpers]
        if self.home is not Home.MODELS and helpers:
            own = [f"super::runtime::{{{', '.join(helpers)}}}"]
        for home, module in ((Home.RULES, "rules"), (Home.MODELS, "models")):
            own[:0] = [f"super::{module}::*"] if self.names_from(home) else []
        return [group for group in (sorted(paths), own) if group]


def laid_out(text: str) -> str:
    """A file with its long lines broken. A broken condition has its brace on a line of its own."""
    lines: Lines = []
    for line in text.split("\n"):
        if len(line) > WIDTH and (head := re.fullmatch(r"(( *)(?:\} else )?if .*) \{", line)):
            lines += head[1], f"{head[2]}{{"
        else:
            lines.append(line)
    return wrapped("\n".join(lines), RustPrinter.UNIT)


def _described(declared: ir.Declaration) -> Lines:
    return [f"// {sentence(declared.doc, declared.source)}"] if declared.doc else []
