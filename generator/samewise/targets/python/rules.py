"""Spells typed rules as Python expressions."""

import keyword
from typing import assert_never

from samewise.ir import rules as t
from samewise.ir import shapes as s
from samewise.ir.contract import Contract
from samewise.support.identifiers import snake
from samewise.targets import ruling as r
from samewise.targets.python.names import Names, absent, docstring, literal
from samewise.targets.ruling import Code, RuleWriter, infix

_BUILTINS = (
    "abs",
    "all",
    "any",
    "bool",
    "dict",
    "float",
    "int",
    "len",
    "list",
    "max",
    "min",
    "str",
    "sum",
)
_FUNCTIONS = {
    "size": "len",
    "index": "item_at",
    "lookup": "lookup",
    "truncate": "truncate",
    "after": "after",
}


class PythonRules(RuleWriter):
    def __init__(self, contract: Contract, names: Names, runtime: frozenset[str]) -> None:
        reserved = {
            *keyword.kwlist,
            *_BUILTINS,
            *runtime,
            "models",
            "choose",
            "tuple",
            "type",
            "getattr",
        }
        super().__init__(contract, frozenset(reserved), snake)
        self.names = names

    def type(self, shape: s.Shape) -> str:
        return self.names.annotation(shape, "models.")

    def comment(self, text: str) -> str:
        return docstring(s.Doc(text))

    def expression(self, expr: t.Expr) -> str:
        return self._code(expr).text

    def _call(self, function: str, *args: t.Expr | str) -> Code:
        texts = (arg if isinstance(arg, str) else self.expression(arg) for arg in args)
        return Code(f"{function}({', '.join(texts)})")

    def _code(self, expr: t.Expr) -> Code:
        match expr:
            case t.Constant(s.Named(type_id), value) if value is not None:
                return Code(f"{self.type(expr.type)}.{self.names.values(type_id)[value]}")
            case t.Constant(_, value):
                return Code(literal(value), r.UNARY if literal(value)[0] == "-" else r.ATOM)
            case t.Variable():
                return Code(self.variable(expr) + "()" * expr.lazy)
            case t.Member(field=field, default=default):
                unset = absent(field) == "UNSET"
                if field.required:
                    return Code(self._attribute(expr))
                if default is None:
                    return self._call(
                        "need_set" if unset else "need", self._attribute(expr), literal(field.key)
                    )
                return self._call(
                    "set_or_else" if unset else "or_else", self._attribute(expr), default
                )
            case t.Has(field=field):
                return _test(Code(self._attribute(expr)), "is not", Code(absent(field)))
            case t.Call():
                return self._operation(expr)
            case t.Logic(_, op, left, right) if t.can_fail(left):
                tests = (f"lambda: {self.expression(test)}" for test in r.chain(expr, op))
                return self._call("both" if op == "&&" else "either", *tests)
            case t.Logic(_, op, left, right):
                word, level = ("and", r.AND) if op == "&&" else ("or", r.OR)
                return infix(self._code(left), word, self._code(right), level)
            case t.Conditional(_, condition, then, otherwise):
                first, test = (self._code(part).within(r.OR) for part in (then, condition))
                return Code(f"{first} if {test} else {self.expression(otherwise)}", r.CONDITIONAL)
            case t.Macro():
                return self._macro(expr)
            case t.MakeList(shape, items):
                return Code(
                    f"[{', '.join(map(self.expression, items))}]"
                    if items
                    else f"{self.type(shape)}()"
                )
            case t.MakeMap(shape, pairs):
                listed = ", ".join(f"{literal(k)}: {self.expression(e)}" for k, e in pairs)
                return Code(f"{{{listed}}}" if pairs else f"{self.type(shape)}()")
            case t.Common():
                return self._common(expr)
            case t.MakeRecord(shape, record, members):
                fields = self.names.fields(record)
                return self._call(
                    self.type(shape), *(f"{fields[f.key]}={self.expression(e)}" for f, e in members)
                )
            case _:
                assert_never(expr)

    def _attribute(self, expr: t.Member | t.Has) -> str:
        name = self.names.fields(expr.record)[expr.field.key]
        return f"{self._code(expr.owner).within(r.ATOM)}.{name}"

    def _common(self, expr: t.Common) -> Code:
        owner = self._code(expr.owner).within(r.ATOM)
        names = {record: self.names.fields(record)[field.key] for record, field in expr.fields}
        if len(set(names.values())) == 1:
            return self._call(self.type(expr.type), f"{owner}.{next(iter(names.values()))}")
        by_class = ", ".join(f"{self.type(s.Named(i))}: {literal(n)}" for i, n in names.items())
        return self._call(self.type(expr.type), f"getattr({owner}, {{{by_class}}}[type({owner})])")

    def _macro(self, expr: t.Macro) -> Code:
        name, body = self.variable(expr.variable), self._code(expr.body)
        loop = f"for {name} in {self._code(expr.items).within(r.OR)}"
        if expr.op == "map":
            only = f" if {self._code(expr.only).within(r.OR)}" if expr.only else ""
            return Code(f"[{body.text} {loop}{only}]")
        if expr.op == "filter":
            return Code(f"[{name} {loop} if {body.within(r.OR)}]")
        if expr.op == "exists_one":
            return Code(f"sum({body.text} {loop}) == 1", r.COMPARISON)
        if t.can_fail(expr.body):
            return self._call(
                "for_all" if expr.op == "all" else "exists",
                expr.items,
                f"lambda {name}: {body.text}",
            )
        return Code(f"{'all' if expr.op == 'all' else 'any'}({body.text} {loop})")

    def _operation(self, expr: t.Call) -> Code:
        op, args = expr.op, expr.args
        codes = [self._code(arg) for arg in args]
        texts = [code.text for code in codes]

        def exact(code: Code) -> Code:
            return self._call("checked", code.text) if expr.type == s.INT64 else code

        if op in _FUNCTIONS:
            return self._call(_FUNCTIONS[op], *texts)
        if op in r.COMPARISONS and isinstance(args[0].type, s.ListOf):
            same = self._call("same_list", *texts)
            return same if op == "==" else Code(f"not {same.text}", r.NOT)
        if op in ("==", "!=") and isinstance(args[0], t.Constant) and args[0].value is not None:
            # mypy refuses to compare literals that it can tell apart.
            codes[0] = self._call(type(args[0].value).__name__, texts[0])
        if op in r.COMPARISONS:
            return infix(codes[0], op, codes[1], r.COMPARISON)
        if op in ("/", "%"):
            return self._call(
                "divide" if expr.type == s.NUMBER else "quotient" if op == "/" else "remainder",
                *texts,
            )
        if op in r.ARITHMETIC:
            return exact(infix(codes[0], op, codes[1], r.ARITHMETIC[op]))
        match op:
            case "!" if codes[0].opposite:
                return Code(codes[0].opposite, r.COMPARISON)
            case "!":
                return Code(f"not {codes[0].within(r.ATOM)}", r.NOT)
            case "negate":
                return exact(Code(f"-{codes[0].within(r.ATOM)}", r.UNARY))
            case "abs":
                return exact(self._call("abs", *texts))
            case "in" if s.NUMBER in s.leaves(args[0].type):
                return self._call("is_in", *texts)
            case "in" | "has_key":
                return _test(codes[0], "in", codes[1])
            case "contains" if not all(map(t.can_fail, args)):
                return _test(codes[1], "in", codes[0])
            case "contains":  # `in` would meet the operands' errors in the other order.
                return Code(f"{codes[0].within(r.ATOM)}.find({texts[1]}) >= 0", r.COMPARISON)
            case "startsWith" | "endsWith":
                return self._call(f"{codes[0].within(r.ATOM)}.{op.lower()}", texts[1])
            case "least" | "greatest":
                operands = texts if len(args) > 1 else [f"non_empty({texts[0]})"]
                return self._call("min" if op == "least" else "max", *operands)
            case "is_null":
                return _test(codes[0], "is", Code("None"))
            case "not_null":
                return self._call("not_null", texts[0], literal(expr.code))
            case "convert" if expr.code == "overflow":
                return self._call("checked", *texts)
            case "convert" if expr.type == s.NUMBER and args[0].type == s.INT64:
                return self._call("float", *texts)
            case "convert" if isinstance(args[0].type, s.Const):
                return self._call(self.type(expr.type), *texts)
            case _:
                return codes[0]


def _test(left: Code, op: str, right: Code) -> Code:
    opposite = {"in": "not in", "is": "is not", "is not": "is"}[op]
    yes, no = (infix(left, word, right, r.COMPARISON).text for word in (op, opposite))
    return Code(yes, r.COMPARISON, no)
