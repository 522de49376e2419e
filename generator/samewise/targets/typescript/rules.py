"""Spells typed rules as TypeScript expressions. CEL's int is a bigint."""

from typing import assert_never

from samewise.ir import rules as t
from samewise.ir import shapes as s
from samewise.ir.contract import Contract
from samewise.support.identifiers import camel
from samewise.support.json import SAFE_MAX
from samewise.targets import ruling as r
from samewise.targets.ruling import Code, RuleWriter, infix
from samewise.targets.typescript.names import (
    INHERITED,
    Names,
    access,
    braced,
    comment,
    key,
    literal,
    string,
)

_RESERVED = frozenset(
    [
        "arguments",
        "await",
        "break",
        "case",
        "catch",
        "class",
        "const",
        "continue",
        "debugger",
        "default",
        "delete",
        "do",
        "else",
        "enum",
        "eval",
        "export",
        "extends",
        "false",
        "finally",
        "for",
        "function",
        "if",
        "implements",
        "import",
        "in",
        "instanceof",
        "interface",
        "let",
        "new",
        "null",
        "package",
        "private",
        "protected",
        "public",
        "return",
        "static",
        "super",
        "switch",
        "this",
        "throw",
        "true",
        "try",
        "typeof",
        "undefined",
        "var",
        "void",
        "while",
        "with",
        "yield",
        "models",
        "rules",
        "choose",
    ]
)
_FUNCTIONS = {
    "lookup": "lookup",
    "has_key": "hasKey",
    "truncate": "truncate",
    "after": "after",
    "in": "isIn",
}
_STRICT = {"==": "===", "!=": "!=="}


class TypeScriptRules(RuleWriter):
    def __init__(self, contract: Contract, names: Names, runtime: frozenset[str]) -> None:
        super().__init__(contract, _RESERVED | runtime, camel)
        self.names = names

    def type(self, shape: s.Shape) -> str:
        return self.names.type(shape, "models.")

    def comment(self, text: str) -> str:
        return "\n".join(comment(s.Doc(text)))

    def expression(self, expr: t.Expr) -> str:
        return self._code(expr).text

    def _call(self, function: str, *args: t.Expr | str) -> Code:
        texts = (arg if isinstance(arg, str) else self.expression(arg) for arg in args)
        return Code(f"{function}({', '.join(texts)})")

    def _cast(self, code: Code, shape: s.Shape) -> Code:
        return Code(f"({code.within(r.UNARY)} as {self.type(shape)})")

    def _code(self, expr: t.Expr) -> Code:
        match expr:
            case t.Constant(shape, value):
                wide = isinstance(value, int) and self.type(shape) == "bigint"
                text = literal(value).removesuffix("n") + "n" * wide
                return Code(text, r.UNARY if text[0] == "-" else r.ATOM)
            case t.Variable():
                return Code(self.variable(expr) + "()" * expr.lazy)
            case t.Member(shape, _, _, field, default):
                if field.required:
                    return Code(self._read(expr))
                if default is None:
                    return self._call("need", self._read(expr), string(field.key))
                if s.admits_null(shape) or isinstance(
                    default, t.MakeList | t.MakeMap | t.MakeRecord | t.Call
                ):
                    return self._call(f"orElse<{self.type(shape)}>", self._read(expr), default)
                return Code(f"{self._read(expr)} ?? {self.expression(default)}", r.CONDITIONAL)
            case t.Has():
                return Code(f"{self._read(expr)} !== undefined", r.COMPARISON)
            case t.Call():
                return self._operation(expr)
            case t.Logic(_, op, left, right) if t.can_fail(left):
                tests = (f"() => {self.expression(test)}" for test in r.chain(expr, op))
                return self._call("both" if op == "&&" else "either", *tests)
            case t.Logic(_, op, left, right):
                return infix(self._code(left), op, self._code(right), r.AND if op == "&&" else r.OR)
            case t.Conditional(_, condition, then, otherwise):
                test, first = (self._code(part).within(r.OR) for part in (condition, then))
                return Code(f"{test} ? {first} : {self.expression(otherwise)}", r.CONDITIONAL)
            case t.Macro():
                return self._macro(expr)
            case t.MakeList(shape, items):
                code = Code(f"[{', '.join(map(self.expression, items))}]")
                return code if items else self._cast(code, shape)
            case t.MakeMap(_, pairs):
                return Code(
                    braced([f"{key(k, in_literal=True)}: {self.expression(e)}" for k, e in pairs])
                )
            case t.Common(_, owner, _, fields):
                return Code(self._code(owner).within(r.ATOM) + access(fields[0][1].key))
            case t.MakeRecord(members=members):
                return Code(
                    braced(
                        [f"{key(f.key, in_literal=True)}: {self.expression(e)}" for f, e in members]
                    )
                )
            case _:
                assert_never(expr)

    def _read(self, expr: t.Member | t.Has) -> str:
        if expr.field.key in INHERITED and not expr.field.required:
            return self._call("own", expr.owner, string(expr.field.key)).text
        return self._code(expr.owner).within(r.ATOM) + access(expr.field.key)

    def _macro(self, expr: t.Macro) -> Code:
        def arrow(body: t.Expr) -> str:
            used = expr.variable in t.walk(body)
            return f"({self.variable(expr.variable) if used else ''}) => {self.expression(body)}"

        items = self._code(expr.items).within(r.ATOM)
        if expr.op in ("all", "exists") and t.can_fail(expr.body):
            return self._call(
                "forAll" if expr.op == "all" else "exists", expr.items, arrow(expr.body)
            )
        if expr.only:  # One pass, so that errors come in CEL's order.
            body = t.MakeList(expr.type, (expr.body,))
            return self._call(
                f"{items}.flatMap",
                arrow(t.Conditional(expr.type, expr.only, body, t.MakeList(expr.type, ()))),
            )
        method = {"all": "every", "exists": "some", "map": "map"}.get(expr.op, "filter")
        call = self._call(f"{items}.{method}", arrow(expr.body))
        return Code(f"{call.text}.length === 1", r.COMPARISON) if expr.op == "exists_one" else call

    def _small(self, expr: t.Expr) -> Code | None:
        """An int as a plain number, where it is sure to be a safe one."""
        match expr:
            case t.Constant(s.INT64, int() as value) if abs(value) <= SAFE_MAX:
                return self._code(t.Constant(s.INTEGER, value))
            case t.Call(s.INT64, "convert", (inner,)) if not self._is_bigint(inner.type):
                return self._code(inner)
            case t.Call(_, "size", (inner,)):
                if inner.type == s.STRING:
                    return self._call("codePoints", inner)
                listed = (
                    self._call("Object.keys", inner)
                    if isinstance(inner.type, s.MapOf)
                    else self._code(inner)
                )
                return Code(f"{listed.within(r.ATOM)}.length")
            case _:
                return None

    def _is_bigint(self, shape: s.Shape) -> bool:
        body = self.names.body(shape)
        return (
            self._is_bigint(body.item)
            if isinstance(body, s.Alias)
            else self.type(shape) == "bigint"
        )

    def _comparison(self, op: str, left: t.Expr, right: t.Expr) -> Code:
        shape, small = left.type, (self._small(left), self._small(right))
        first, second = self._code(left), self._code(right)
        if small[0] and small[1]:
            shape, first, second = s.NUMBER, small[0], small[1]
        if isinstance(shape, s.ListOf):
            same = self._call("sameList", left, right)
            return same if op == "==" else Code(f"!{same.text}", r.UNARY)
        if shape == s.STRING and op not in _STRICT:
            first, second = self._call("compareText", left, right), Code("0")
        elif op in _STRICT and (shape == s.BOOLEAN or _may_be_narrow(left)):
            # tsc refuses to compare literal types that it can tell apart.
            first = self._cast(first, shape)
        return infix(first, _STRICT.get(op, op), second, r.COMPARISON)

    def _operation(self, expr: t.Call) -> Code:
        op, args, whole = expr.op, expr.args, expr.type == s.INT64
        if op in _FUNCTIONS:
            return self._call(_FUNCTIONS[op], *args)
        if op in r.COMPARISONS:
            return self._comparison(op, *args)
        if small := self._small(expr):
            return self._call("BigInt", small.text)
        codes = [self._code(arg) for arg in args]

        def exact(code: Code) -> Code:
            return self._call("checked", code.text) if whole else code

        if whole and op in ("/", "%", "abs"):
            return self._call({"/": "quotient", "%": "remainder"}.get(op, "magnitude"), *args)
        if op == "+" and isinstance(expr.type, s.ListOf):
            return Code(f"[{', '.join('...' + code.within(r.ATOM) for code in codes)}]")
        if op in r.ARITHMETIC:
            return exact(infix(codes[0], op, codes[1], r.ARITHMETIC[op]))
        match op:
            case "!":
                return Code(f"!{codes[0].within(r.ATOM)}", r.UNARY)
            case "negate":
                return exact(Code(f"-{codes[0].within(r.ATOM)}", r.UNARY))
            case "abs":
                return self._call("Math.abs", *args)
            case "index":
                return self._call("itemAt", args[0], (self._small(args[1]) or codes[1]).text)
            case "contains" | "startsWith" | "endsWith":
                return self._call(
                    f"{codes[0].within(r.ATOM)}.{op.replace('contains', 'includes')}", args[1]
                )
            case "least" | "greatest":
                return self._call(op, t.MakeList(expr.type, args) if len(args) > 1 else args[0])
            case "is_null":
                return infix(codes[0], "===", Code("null"), r.COMPARISON)
            case "not_null":
                return self._call(f"notNull<{self.type(expr.type)}>", args[0], string(expr.code))
            case "convert" if expr.code == "overflow":
                return self._call("checked", *args)
            case "convert" if args[0].type == s.INT64 and not self._is_bigint(expr.type):
                return self._small(args[0]) or (
                    codes[0] if expr.type == s.ANY else self._call("Number", *args)
                )
            case _:
                return codes[0]


def _may_be_narrow(expr: t.Expr) -> bool:
    """Whether tsc may know it for one of a few literals."""
    if isinstance(expr, t.Call) and expr.op in ("convert", "wrap"):
        return not isinstance(expr.args[0].type, s.Scalar) or _may_be_narrow(expr.args[0])
    return not isinstance(expr, t.Member | t.Variable)
