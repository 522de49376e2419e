"""Lowers a rule's typed tree to the code IR. All that is particular to CEL ends here.

Each operator becomes the primitive for its operands' types, such as `add_int` or `join_text`, and
each way of failing becomes an error edge. A language only spells the primitives.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import assert_never

from samewise.codegen import code as ir
from samewise.codegen.code import Expr, Symbol, negate
from samewise.codegen.language import Language, is_op
from samewise.ir import rules as t
from samewise.ir import shapes as s

_ARITHMETIC = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide", "%": "remainder"}
_RESULTS = {
    "add": "sum",
    "subtract": "difference",
    "multiply": "product",
    "divide": "ratio",
    "remainder": "rest",
    "negate": "negative",
    "abs": "absolute",
}
_PLAIN = {
    "has_key": "has_key",
    "contains": "contains",
    "after": "after",
    "is_null": "is_none",
    "startsWith": "starts_with",
    "endsWith": "ends_with",
    "string": "int_text",
    "lowerAscii": "lower_ascii",
    "upperAscii": "upper_ascii",
    "trim": "trim",
}
_FALLIBLE = {"index": "element", "lookup": "entry", "truncate": "whole"}
_MACROS = {
    "all": "all",
    "exists": "any",
    "exists_one": "exactly_one",
    "filter": "filter",
    "map": "map_each",
}


@dataclass(frozen=True, slots=True)
class Lowering:
    """Lowers expressions at one place in a function."""

    lang: Language
    variables: Mapping[str, Symbol]
    temporary: Callable[[str], Symbol]
    common: Callable[[t.Common], Symbol]
    """Gives the function that reads a member from whichever variant a union holds."""
    matches: Callable[[Expr, str], Expr]
    """Gives the test that a text matches a pattern."""
    guards: frozenset[t.Expr] | None
    """The tests that a type checker has seen on the way here; None if it cannot follow them."""
    lets: frozenset[str]
    parameters: frozenset[str] = frozenset({"self"})
    """The variables in scope that are handed to a function or lambda."""

    def lower(self, expr: t.Expr, name: str = "chosen") -> Expr:
        """`name` is for a temporary, if the value needs one."""
        lang = self.lang
        match expr:
            case t.Constant(shape, value):
                return lang.constant(value, shape)
            case t.Variable(_, variable, lazy):
                local = self.variables[variable]
                if lazy:
                    return ir.Try(lang.op("call lazy", local), f"{variable} value")
                return lang.op("lent", local) if variable in self.parameters else local
            case t.Member():
                return self._member(expr)
            case t.Has(_, owner, record, field):
                place = lang.field(self.lower(owner), record, field)
                return negate(lang.op(f"is_absent {lang.holding(record, field)}", place))
            case t.Call():
                return self._call(expr, name)
            case t.Logic():
                return self._logic(expr)
            case t.Conditional(shape, condition, then, otherwise):
                first = self._knowing(condition, True).owned(then, name)
                second = self._knowing(condition, False).owned(otherwise, name)
                return ir.Select(self.lower(condition), first, second, lang.type(shape), name)
            case t.Bind(_, variable, value, body):
                local = self.temporary(variable.name.partition(" #")[0])
                inside = replace(self, variables={**self.variables, variable.name: local})
                return ir.Bind(local, self.owned(value), inside.owned(body, name))
            case t.Macro():
                return self._macro(expr)
            case t.MakeList(shape, items):
                return self._composite("list", shape, [self.owned(item) for item in items])
            case t.MakeMap(shape, members):
                pairs = [lang.op("pair", lang.key(k), self.owned(e)) for k, e in members]
                return self._composite("map", shape, pairs)
            case t.MakeRecord(_, record, fields):
                pairs = [self._field_value(record, field, value) for field, value in fields]
                return lang.make_record(record, {field.key for field, _ in fields}, pairs)
            case t.Common(shape, owner, _, fields) if lang.common_field(fields):
                place = lang.field(self.lower(owner), *fields[0])
                return lang.common(place, shape, fields[0][1].shape)
            case t.Common():
                return lang.op("call common", self.common(expr), self.lower(expr.owner))
            case _:
                assert_never(expr)

    def owned(self, expr: t.Expr, name: str = "chosen") -> Expr:
        """As `lower`, for a value that is to be kept or returned."""
        return self.lang.owned(self.lower(expr, name), expr.type)

    def function(self, body: t.Expr, variable: t.Variable | None = None) -> ir.Lambda:
        """A type checker forgets, inside a lambda, what it knew outside."""
        inside, parameter = replace(self, guards=self.guards and frozenset()), None
        if variable:
            name, local = variable.name, self.variables[variable.name]
            if not self.lang.STYLE.shadows and name in self.parameters | self.lets:
                local = self.temporary(name)
            variables = {**self.variables, name: local}
            inside = replace(inside, variables=variables, parameters=self.parameters | {name})
            parameter = local, self.lang.type(variable.type)
        value = inside.owned(body)
        return ir.Lambda(parameter, self.lang.type(body.type), (ir.Return(value),), ir.fails(value))

    def _knowing(self, condition: t.Expr, outcome: bool) -> "Lowering":
        if self.guards is None:
            return self
        return replace(self, guards=self.guards | t.vouched(condition, outcome))

    def _composite(self, name: str, shape: s.Shape, parts: list[Expr]) -> Expr:
        return self.lang.op(name if parts else f"{name} empty", self.lang.type(shape), *parts)

    def _field_value(self, record: s.TypeId, field: s.Field, value: t.Expr) -> Expr:
        held = self.lang.as_field(self.owned(value, field.key), record, field)
        return self.lang.op("field_value", self.lang.field_name(record, field), held)

    def _member(self, member: t.Member) -> Expr:
        lang, field = self.lang, member.field
        place = lang.field(self.lower(member.owner), member.record, field)
        holding = lang.holding(member.record, field)
        if holding == "direct":
            return place
        if member.default:
            default = self.lower(member.default)
            simple = f"{holding}_literal" if isinstance(member.default, t.Constant) else ""
            return lang.op(f"or_else {simple} {holding}", place, default, lang.type(member.type))
        has = t.Has(s.BOOLEAN, member.owner, member.record, field)
        test = has if member.present and not field.required else None
        return self._unwrap(place, "present", holding, test, field.key, field.key, member.type)

    def _unwrap(
        self,
        place: Expr,
        state: str,
        holding: str,
        test: t.Expr | None,
        detail: str,
        name: str,
        shape: s.Shape,
    ) -> Expr:
        """The value that is there, or is not null. A `test`, if given, has already said so."""
        lang, value = self.lang, f"{state}_value {holding}"
        if not lang.STYLE.exceptions:
            if test:
                return lang.op(value, place)
            lacking = "is_absent" if state == "present" else "is_none"
            forms = lang.forms(f"{lacking} {holding}")[0], lang.forms(value)[0]
            return ir.Require(place, *forms, lang.op(f"{state}_error", detail), name)
        if not lang.STYLE.trusts_guards:
            test = None
        if test and test in (self.guards or ()) and _is_path(place):
            return lang.op(value, place)
        call = lang.op(f"need_{state} {holding}", place, detail, lang.type(shape))
        return call if test else ir.Try(call, name)

    def _logic(self, logic: t.Logic) -> Expr:
        """CEL goes on past an error, in case a later operand settles the matter."""
        terms, conjunction, here = t.chain(logic), logic.op == "&&", self
        lowered: list[Expr] = []
        for index, term in enumerate(terms):
            if index + 1 < len(terms) and t.can_fail(term):
                tests = (replace(self.function(rest), fallible=True) for rest in terms[index:])
                call = self.lang.op("both" if conjunction else "either", *tests)
                lowered.append(ir.Try(call, "holds"))
                break
            lowered.append(here.lower(term))
            here = here._knowing(term, conjunction)
        return lowered[0] if len(lowered) == 1 else ir.Junction(conjunction, tuple(lowered))

    def _macro(self, macro: t.Macro) -> Expr:
        bodies = [self.function(part, macro.variable) for part in (macro.only, macro.body) if part]
        name = "map_where" if macro.only else _MACROS[macro.op]
        items = self.lower(macro.items)
        if not any(body.fallible for body in bodies):
            return self.lang.op(name, items, *bodies)
        fallible = (replace(body, fallible=True) for body in bodies)
        result = "holds" if macro.type == s.BOOLEAN else "items"
        return ir.Try(self.lang.op(f"{name} fallible", items, *fallible), result)

    def _call(self, call: t.Call, name: str) -> Expr:
        lang, op, given = self.lang, call.op, call.args[0].type
        args = [self.lower(arg, name) for arg in call.args]
        match op:
            case "!":
                return negate(args[0])
            case "<" | "<=" | ">" | ">=" | "==" | "!=":
                return self._comparison(call, *args)
            case "+" | "-" if given == t.TIMESTAMP or call.type == t.TIMESTAMP:
                verb = "between" if call.type == t.DURATION else f"{_ARITHMETIC[op]}_{_name(given)}"
                return ir.Try(lang.op(verb, *args), "span" if verb == "between" else "moment")
            case "timestamp" | "duration":
                return ir.Try(lang.op(op, *args), "span" if op == "duration" else "moment")
            case "matches":
                pattern = call.args[1]
                assert isinstance(pattern, t.Constant)
                return self.matches(args[0], str(pattern.value))
            case "sum" if call.type == s.NUMBER:
                return lang.op("sum", *args)
            case "sum":
                return ir.Try(lang.op("sum_int", *args), "total")
            case "isSorted":
                return lang.op(f"is_sorted {_name(given)}", *args)
            case "+" if not isinstance(given, s.Scalar) or given == s.STRING:
                return lang.op("join_text" if given == s.STRING else "join_lists", *args)
            case "+" | "-" | "*" | "/" | "%" | "negate" | "abs":
                verb = _ARITHMETIC.get(op, op)
                if given == s.NUMBER:
                    return lang.op(verb, *args)
                return ir.Try(lang.op(f"{verb}_int", *args), _RESULTS[verb])
            case "index" | "lookup" | "truncate":
                return ir.Try(lang.op(op, *args), _FALLIBLE[op])
            case "in":
                return lang.op(f"is_in {_variants(given)}", *args)
            case "size":
                kind = "map" if isinstance(given, s.MapOf) else "list"
                length = lang.op(f"length {'string' if given == s.STRING else kind}", *args)
                return lang.convert(length, s.INTEGER, s.INT64)
            case "least" | "greatest" if len(args) == 1:
                return ir.Try(lang.op(f"{op}_of {_name(given)}", *args), f"{op} item")
            case "least" | "greatest":
                return lang.op(op, *args)
            case "not_null":
                test = None if call.code else t.Call(s.BOOLEAN, "is_null", call.args)
                boxing, code = lang.boxing(call.type), call.code or "null"
                return self._unwrap(args[0], "solid", boxing, test, code, "value", call.type)
            case "wrap":
                return lang.boxed(lang.owned(args[0], given), given)
            case "convert" if call.code:
                return ir.Try(
                    lang.op("signed" if call.code == "overflow" else "unsigned", *args), "whole"
                )
            case "convert" if native := s.native_name(given):
                return lang.op(f"text_of {native}", *args)
            case "convert" if native := s.native_name(call.type):
                return lang.op(f"from_text {native}", args[0], lang.type(call.type))
            case "convert" if isinstance(given, s.MapOf) and isinstance(call.type, s.MapOf):
                if call.type.key:
                    return lang.op("keyed", lang.owned(args[0], given), lang.type(call.type.key))
                return lang.op("unkeyed", args[0], lang.type(call.type))
            case "convert":
                return lang.convert(args[0], given, call.type)
            case _:  # A spelling may swap its operands, unless that would swap their errors.
                order = "in_order" if all(map(ir.fails, args)) else ""
                return lang.op(f"{_PLAIN[op]} {order}", *args)

    def _comparison(self, call: t.Call, left: Expr, right: Expr) -> Expr:
        lang, op, first = self.lang, call.op, call.args[0]
        left, right, shape = lang.comparable(left, right, first.type)
        if op not in ("==", "!="):
            if lang.forms(order := f"order {_name(shape)}"):
                return lang.op(op, lang.op(order, left, right), 0)
            return lang.op(f"{op} unordered" if first.type == s.NUMBER else op, left, right)
        if isinstance(shape, s.ListOf):
            same = lang.op("same_list", left, right)
        else:
            if shape == s.BOOLEAN or _may_be_literal(first):
                # Type checkers refuse to compare literals that they can tell apart.
                is_literal = isinstance(first, t.Constant) and first.value is not None
                variant = "literal" if is_literal else "other"
                left = lang.op(f"widen {variant}", left, lang.type(shape))
            same = lang.equal(left, right, shape, _variants(shape))
        return same if op == "==" else negate(same)


def _name(shape: s.Shape) -> str:
    """Of a scalar, or of a list's."""
    return next((leaf.name for leaf in s.leaves(shape) if isinstance(leaf, s.Scalar)), "")


def _variants(shape: s.Shape) -> str:
    nullable = ["nullable"] if isinstance(shape, s.Nullable) else []
    return " ".join(nullable + (["double"] if s.NUMBER in s.leaves(shape) else []))


def _is_path(expr: Expr) -> bool:
    """Whether it is `a.b.c`, of which a type checker remembers what it has learned."""
    if isinstance(expr, ir.Op) and is_op(expr, "field"):
        return _is_path(expr.args[0])
    return isinstance(expr, Symbol)


def _may_be_literal(expr: t.Expr) -> bool:
    """Whether a type checker may know it for one of a few literals."""
    if isinstance(expr, t.Call) and expr.op in ("convert", "wrap"):
        return not isinstance(expr.args[0].type, s.Scalar) or _may_be_literal(expr.args[0])
    if isinstance(expr, t.Call) and expr.op == "size":
        return False
    return not isinstance(expr, t.Member | t.Variable)
