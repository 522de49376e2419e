"""Spells typed rules as Go expressions, spaced as gofmt would."""

import math
from typing import assert_never

from samewise.ir import rules as t
from samewise.ir import shapes as s
from samewise.ir.contract import Contract
from samewise.support.identifiers import camel
from samewise.targets import ruling as r
from samewise.targets.go.names import Holder, Names, comment
from samewise.targets.ruling import Code, RuleWriter, infix
from samewise.targets.text import quoted

_RESERVED = frozenset(
    [
        "break",
        "case",
        "chan",
        "const",
        "continue",
        "default",
        "defer",
        "else",
        "fallthrough",
        "for",
        "func",
        "go",
        "goto",
        "if",
        "import",
        "interface",
        "map",
        "package",
        "range",
        "return",
        "select",
        "struct",
        "switch",
        "type",
        "var",
        "any",
        "bool",
        "false",
        "float64",
        "int64",
        "len",
        "nil",
        "string",
        "true",
        "uint64",
        "math",
        "slices",
        "strings",
        "sync",
        "choose",
    ]
)
_INTEGER_OPS = {
    "+": "plus",
    "-": "minus",
    "*": "times",
    "/": "quotient",
    "%": "remainder",
    "abs": "magnitude",
}
_FUNCTIONS = {
    "index": "itemAt",
    "lookup": "lookup",
    "has_key": "hasKey",
    "truncate": "truncate",
    "contains": "strings.Contains",
    "startsWith": "strings.HasPrefix",
    "abs": "math.Abs",
    "endsWith": "strings.HasSuffix",
    "after": "after",
}
_MACROS = {
    "all": "forAll",
    "exists": "exists",
    "exists_one": "existsOne",
    "filter": "filter",
    "map": "mapAll",
}


class GoRules(RuleWriter):
    """`depth` is gofmt's: it closes up `a + b` inside a comparison or a list of arguments."""

    def __init__(self, contract: Contract, names: Names, runtime: frozenset[str]) -> None:
        super().__init__(contract, _RESERVED | runtime, camel)
        self.names = names

    def type(self, shape: s.Shape) -> str:
        return self.names.type(shape)

    def comment(self, text: str) -> str:
        return "\n".join(comment(s.Doc(text), "The rule"))

    def expression(self, expr: t.Expr) -> str:
        return self._code(expr, 1).text

    def initial(self, expr: t.Expr) -> str:
        return self._typed(expr, 1)

    def _call(self, function: str, depth: int, *args: t.Expr | str) -> Code:
        depth += len(args) > 1
        texts = (arg if isinstance(arg, str) else self._typed(arg, depth) for arg in args)
        return Code(f"{function}({', '.join(texts)})")

    def _typed(self, expr: t.Expr, depth: int) -> str:
        """With its type on a bare constant, from which Go would infer another."""
        text, name = self._code(expr, depth).text, self.type(expr.type)
        if text == "nil" or (isinstance(expr, t.Constant) and name in ("int64", "uint64")):
            return f"({name})({text})" if name[0] == "*" else f"{name}({text})"
        return text

    def _closure(self, body: t.Expr, variable: t.Variable | None = None) -> str:
        parameter = f"{self.variable(variable)} {self.type(variable.type)}" if variable else ""
        text = self.expression(body).replace("\n", "\n\t")
        return f"func({parameter}) {self.type(body.type)} {{\n\treturn {text}\n}}"

    def _operand(self, expr: t.Expr, level: int, depth: int) -> Code:
        """Parentheses undo one level of depth."""
        code = self._code(expr, depth)
        return (
            code if code.binds >= level else Code(f"({self._code(expr, max(depth - 1, 1)).text})")
        )

    def _binary(self, left: t.Expr, op: str, right: t.Expr, level: int, depth: int) -> Code:
        arithmetic = level > r.COMPARISON
        first = self._code(left, depth)
        if first.binds != level or level == r.COMPARISON:
            first = self._operand(left, level + 1, depth + 1)
        second = self._operand(right, r.ATOM if arithmetic else level + 1, depth + 1)
        if arithmetic and left.type == s.NUMBER and _is_constant(left) and _is_constant(right):
            second = self._call("computed", depth + 1, right)
        space = "" if arithmetic and depth > 1 else " "
        return Code(f"{first.text}{space}{op}{space}{second.text}", level)

    def _code(self, expr: t.Expr, depth: int) -> Code:
        match expr:
            case t.Constant():
                return self._constant(expr)
            case t.Variable():
                return Code(self.variable(expr) + "()" * expr.lazy)
            case t.Member(default=default, field=field):
                if self.names.holder(expr.record, field) == Holder.DIRECT:
                    return Code(self._field(expr, depth))
                pointer = self._pointer(expr, depth + 1)
                if default is None:
                    return self._call("need", depth, pointer, quoted(field.key))
                plain = isinstance(default, t.Constant) and default.value is not None
                return self._call(
                    "orElse", depth, pointer, self._code(default, depth).text if plain else default
                )
            case t.Has(field=field):
                if self.names.holder(expr.record, field) == Holder.MAYBE:
                    return Code(f"{self._field(expr, depth)}.Present")
                return Code(f"{self._field(expr, depth + 1)} != nil", r.COMPARISON)
            case t.Call():
                return self._operation(expr, depth)
            case t.Logic(_, op, left, right) if t.can_fail(left):
                tests = map(self._closure, r.chain(expr, op))
                return self._call("both" if op == "&&" else "either", depth, *tests)
            case t.Logic(_, op, left, right):
                return self._binary(left, op, right, r.AND if op == "&&" else r.OR, depth)
            case t.Conditional(_, condition, then, otherwise):
                guarded = any(isinstance(part, t.Has) for part in t.walk(condition))
                if not (guarded or t.can_fail(then) or t.can_fail(otherwise)):
                    return self._call("pick", depth, condition, then, otherwise)
                chosen = self._call(
                    "pick", depth, condition, self._closure(then), self._closure(otherwise)
                )
                return Code(f"{chosen.text}()")
            case t.Macro(_, op, items, variable, body, only):
                closures = (self._closure(part, variable) for part in (only, body) if part)
                return self._call("mapWhere" if only else _MACROS[op], depth, items, *closures)
            case t.MakeList(shape, items):
                return Code(f"{self.type(shape)}{{{', '.join(map(self.expression, items))}}}")
            case t.MakeMap(shape, entries):
                listed = ", ".join(f"{quoted(k)}: {self.expression(e)}" for k, e in entries)
                return Code(f"{self.type(shape)}{{{listed}}}")
            case t.Common():
                return self._call(self._common(expr), depth, expr.owner)
            case t.MakeRecord(shape, record, members):
                fields = self.names.fields(record)
                pairs = []
                for field, value in members:
                    direct = self.names.holder(record, field) in (Holder.DIRECT, Holder.NIL)
                    text = self.expression(value) if direct else self._typed(value, 1)
                    pairs.append(f"{fields[field.key]}: {self.names.held(record, field, text)}")
                return Code(f"{self.type(shape)}{{{', '.join(pairs)}}}")
            case _:
                assert_never(expr)

    def _common(self, expr: t.Common) -> str:
        """A function that reads the member from whichever variant is set."""
        name, lines = self.type(expr.type), ["switch {"]
        for index, (record, field) in enumerate(expr.fields, 1):
            variant = f"u.{self.names.variants(expr.union)[s.Named(record)]}"
            lines.append("default:" if index == len(expr.fields) else f"case {variant} != nil:")
            lines.append(f"\treturn {name}({variant}.{self.names.fields(record)[field.key]})")
        head = f"func(u {self.type(expr.owner.type)}) {name} {{"
        return "\n\t".join([head, *lines, "}"]) + "\n}"

    def _constant(self, expr: t.Constant) -> Code:
        value = expr.value
        if value is None:
            return Code("nil")
        if isinstance(expr.type, s.Named):
            return Code(self.names.values[expr.type.id][value])
        if isinstance(value, float) and value == 0 and math.copysign(1, value) < 0:
            return Code("math.Copysign(0, -1)")
        text = quoted(value) if isinstance(value, str) else repr(value).lower()
        return Code(text, r.UNARY if text[0] == "-" else r.ATOM)

    def _field(self, expr: t.Member | t.Has, depth: int) -> str:
        return (
            f"{self._code(expr.owner, depth).text}.{self.names.fields(expr.record)[expr.field.key]}"
        )

    def _pointer(self, expr: t.Member, depth: int) -> str:
        """A pointer to the member's value, nil if it is absent."""
        field = self._field(expr, depth)
        if self.names.holder(expr.record, expr.field) == Holder.MAYBE:
            return f"ifPresent({field})"
        return self._nil_as_pointer(field, expr.type)

    def _nil_as_pointer(self, text: str, shape: s.Shape) -> str:
        helper = {s.ListOf: "ifList", s.MapOf: "ifMap"}.get(type(self.names.underlying(shape)))
        return f"{helper}({text})" if helper else text

    def _operation(self, expr: t.Call, depth: int) -> Code:
        op, args, given = expr.op, expr.args, expr.args[0].type

        def call(function: str, *operands: t.Expr | str) -> Code:
            return self._call(function, depth, *(operands or args))

        def bare(*operands: t.Expr) -> list[str]:
            return [self._code(operand, depth + (len(operands) > 1)).text for operand in operands]

        if expr.type == s.INT64 and op in _INTEGER_OPS:
            return call(_INTEGER_OPS[op], *bare(*args))
        if op in _FUNCTIONS:
            return call(_FUNCTIONS[op])
        if op in r.COMPARISONS and isinstance(given, s.ListOf | s.Nullable):
            same = call("slices.Equal" if isinstance(given, s.ListOf) else "sameOrNull")
            return same if op == "==" else Code(f"!{same.text}", r.UNARY)
        if op in r.COMPARISONS:
            return self._binary(args[0], op, args[1], r.COMPARISON, depth)
        if op in r.ARITHMETIC:
            if isinstance(given, s.ListOf):
                return call("concat")
            code = self._binary(args[0], op, args[1], r.ARITHMETIC[op], depth)
            # The conversion rounds the product, which some processors would fuse with a sum.
            return Code(f"float64({code.text})") if op in "*/" else code
        match op:
            case "negate" if given == s.INT64:
                return call("minus", "0", self._code(args[0], depth + 1).text)
            case "negate" if _is_constant(args[0]):
                return Code(f"-computed({bare(args[0])[0]})", r.UNARY)
            case "!" | "negate":
                return Code(
                    ("!" if op == "!" else "-") + self._operand(args[0], r.ATOM, depth).text,
                    r.UNARY,
                )
            case "in":
                return call("isInOrNull" if isinstance(given, s.Nullable) else "isIn")
            case "size":
                return call("textSize") if given == s.STRING else Code(f"int64({call('len').text})")
            case "least" | "greatest":
                return call(op) if len(args) > 1 else call(op, f"{bare(args[0])[0]}...")
            case "is_null":
                return infix(Code(self._typed(args[0], depth + 1)), "==", Code("nil"), r.COMPARISON)
            case "not_null":
                pointer = self._nil_as_pointer(self._typed(args[0], depth + 1), expr.type)
                return call("notNull", pointer, quoted(expr.code))
            case "wrap":
                return self._code(args[0], depth) if self.names.can_be_nil(given) else call("Ptr")
            case _ if expr.code:
                return call("signed" if expr.code == "overflow" else "unsigned")
            case _ if self.type(expr.type) == self.type(given):
                return self._code(args[0], depth)
            case _:
                return call(self.type(expr.type))


def _is_constant(expr: t.Expr) -> bool:
    """Whether Go would work it out while compiling."""
    converted = isinstance(expr, t.Call) and expr.op == "convert" and _is_constant(expr.args[0])
    return converted or isinstance(expr, t.Constant)
