"""Lowers a rule's typed tree to the code IR. All that is particular to CEL ends here.

Each operator becomes the catalogue's operation for its operands' types, and each way of failing
becomes an error edge.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import assert_never

from samewise.code import nodes as ir
from samewise.code.catalogue.core import SyntaxOps
from samewise.code.catalogue.rules import (
    CollectionOps,
    DecimalOps,
    NumberOps,
    RuleOps,
    TextOps,
    TimeOps,
)
from samewise.code.catalogue.strategies import VariantOps
from samewise.code.nodes import Expr, Symbol, negate
from samewise.code.operations import CodeOperation
from samewise.code.spelling import Unspelled
from samewise.emit.language import Language
from samewise.emit.rules.errors import ErrorModel, Unwrapping
from samewise.emit.rules.values import RuleValues
from samewise.ir import rules as t
from samewise.ir import shapes as s
from samewise.ir.checks import Comparison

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
_WHOLE = (s.INT64, t.DURATION)
"""The shapes that a rule holds as a 64-bit integer."""
_PLAIN = {
    "has_key": CollectionOps.HAS_KEY,
    "after": RuleOps.AFTER,
    "decimal_key": DecimalOps.KEY,
    "is_null": RuleOps.IS_NULL,
    "startsWith": TextOps.STARTS_WITH,
    "endsWith": TextOps.ENDS_WITH,
    "string": TextOps.OF_INT,
    "lowerAscii": TextOps.LOWER_ASCII,
    "upperAscii": TextOps.UPPER_ASCII,
    "trim": TextOps.TRIM,
}
_EXACT_CONVERSIONS: dict[tuple[s.Shape, s.Shape], CodeOperation] = {
    (s.INT64, s.DECIMAL): DecimalOps.OF_INT,
    (s.NUMBER, s.DECIMAL): DecimalOps.OF_DOUBLE,
    (s.DECIMAL_TEXT, s.DECIMAL): DecimalOps.OF_TEXT_FIELD,
    (s.DECIMAL, s.DECIMAL_TEXT): DecimalOps.TO_TEXT_FIELD,
    (s.DECIMAL, s.NUMBER): DecimalOps.TO_DOUBLE,
    (s.STRING, s.Scalar("byte")): RuleOps.BYTES_OF,
}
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
    values: RuleValues
    errors: ErrorModel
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
        """The expression as code. `name` is for a temporary, if the value needs one."""
        lang, values = self.lang, self.values
        match expr:
            case t.Constant(s.DECIMAL, value):
                return lang.op(DecimalOps.LITERAL, str(value))
            case t.Constant(shape, value):
                return lang.constant(value, shape)
            case t.Variable(_, variable, lazy):
                local = self.variables[variable]
                if lazy:
                    return ir.Try(lang.op(RuleOps.FORCE, local), f"{variable} value")
                return lang.op(RuleOps.LENT, local) if variable in self.parameters else local
            case t.Member():
                return self._member(expr)
            case t.Has(_, owner, record, field):
                place = lang.field(self.lower(owner), record, field)
                return negate(lang.op(RuleOps.IS_ABSENT[lang.holding(record, field)], place))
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
                return ir.LetIn(local, self.owned(value), inside.owned(body, name))
            case t.Macro():
                return self._macro(expr)
            case t.MakeList(shape, items):
                return values.collection(
                    shape, CollectionOps.LIST, [self.owned(item) for item in items]
                )
            case t.MakeMap(shape, members):
                pairs = [values.pair(key, self.owned(value)) for key, value in members]
                return values.collection(shape, CollectionOps.MAP, pairs)
            case t.MakeRecord(_, record, fields):
                pairs = [self._field_value(record, field, value) for field, value in fields]
                return values.record(record, {field.key for field, _ in fields}, pairs)
            case t.Common(shape, owner, _, fields) if values.is_one_field(fields):
                place = lang.field(self.lower(owner), *fields[0])
                return values.common_member(place, shape, fields[0][1].shape)
            case t.Common():
                return lang.op(VariantOps.CALL_COMMON, self.common(expr), self.lower(expr.owner))
            case _:
                assert_never(expr)

    def owned(self, expr: t.Expr, name: str = "chosen") -> Expr:
        """The expression as code, for a value that is to be kept or returned."""
        return self.values.owned(self.lower(expr, name), expr.type)

    def function(self, body: t.Expr, variable: t.Variable | None = None) -> ir.Lambda:
        """The expression as a Lambda, of the variable if one is given."""
        # A type checker forgets, inside a lambda, what it knew outside.
        inside, parameter = replace(self, guards=self.guards and frozenset()), None
        if variable:
            name, local = variable.name, self.variables[variable.name]
            if name in self.parameters | self.lets:
                local = self.values.shadowing(local, lambda: self.temporary(name))
            variables = {**self.variables, name: local}
            inside = replace(inside, variables=variables, parameters=self.parameters | {name})
            parameter = local, self.lang.type(variable.type)
        value = inside.owned(body)
        return ir.Lambda(parameter, self.lang.type(body.type), (ir.Return(value),), ir.fails(value))

    def _knowing(self, condition: t.Expr, outcome: bool) -> "Lowering":
        if self.guards is None:
            return self
        return replace(self, guards=self.guards | t.vouched(condition, outcome))

    def _field_value(self, record: s.TypeId, field: s.Field, value: t.Expr) -> Expr:
        held = self.lang.as_field(self.owned(value, field.key), record, field)
        return self.lang.op(CollectionOps.FIELD_VALUE, self.lang.field_name(record, field), held)

    def _member(self, member: t.Member) -> Expr:
        lang, field = self.lang, member.field
        place = lang.field(self.lower(member.owner), member.record, field)
        holding = lang.holding(member.record, field)
        if holding == "direct":
            return place
        if member.default:
            return self.values.or_default(place, self.lower(member.default), member)
        wanted = Unwrapping(place, holding, member.type, field.key, field.key, member.record)
        has = t.Has(s.BOOLEAN, member.owner, member.record, field)
        return self._unwrap(wanted, has if member.present and not field.required else None)

    def _unwrap(self, wanted: Unwrapping, test: t.Expr | None) -> Expr:
        """The value that is there, or is not null. A `test`, if given, has already said so."""
        if test:
            is_narrowed = test in (self.guards or ()) and _is_path(self.lang, wanted.place)
            wanted = replace(wanted, is_vouched=True, is_narrowed=is_narrowed)
        return self.errors.unwrap(wanted)

    def _logic(self, logic: t.Logic) -> Expr:
        """CEL goes on past an error, in case a later operand settles the matter."""
        terms, conjunction, here = t.chain(logic), logic.op == "&&", self
        lowered: list[Expr] = []
        for index, term in enumerate(terms):
            if index + 1 < len(terms) and t.can_fail(term):
                tests = (replace(self.function(rest), fallible=True) for rest in terms[index:])
                call = self.lang.op(RuleOps.BOTH if conjunction else RuleOps.EITHER, *tests)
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
            return self.lang.op(CollectionOps.MACRO[name], items, *bodies)
        fallible = (replace(body, fallible=True) for body in bodies)
        result = "holds" if macro.type == s.BOOLEAN else "items"
        return ir.Try(self.lang.op(CollectionOps.FALLIBLE_MACRO[name], items, *fallible), result)

    def _call(self, call: t.Call, name: str) -> Expr:
        lang, op, given = self.lang, call.op, call.args[0].type
        args = [self.lower(arg, name) for arg in call.args]
        match op:
            case "!":
                return negate(args[0])
            case "<" | "<=" | ">" | ">=":
                return self._ordering(op, given, *args)
            case "==" | "!=":
                same = self._equality(call.args[0], *args)
                return same if op == "==" else negate(same)
            case "-" if given == t.TIMESTAMP and call.type == t.DURATION:
                return ir.Try(lang.op(TimeOps.BETWEEN, *args), "span")
            case "+" | "-" if call.type == t.TIMESTAMP:
                add = TimeOps.ADD_TO_TIMESTAMP if given == t.TIMESTAMP else TimeOps.ADD_TO_DURATION
                return ir.Try(lang.op(add if op == "+" else TimeOps.SUBTRACT, *args), "moment")
            case "timestamp" | "duration":
                parsed = lang.op(TimeOps.PARSE[op], *args)
                return ir.Try(parsed, "span" if op == "duration" else "moment")
            case "matches":
                pattern = call.args[1]
                assert isinstance(pattern, t.Constant)
                return self.matches(args[0], str(pattern.value))
            case "contains":  # A spelling may swap its operands, unless that would swap errors.
                order = "in_order" if all(map(ir.fails, args)) else "any_order"
                return lang.op(TextOps.CONTAINS[order], *args)
            case "+" if not isinstance(given, s.Scalar) or given == s.STRING:
                join = TextOps.JOIN if given == s.STRING else CollectionOps.JOIN_LISTS
                return lang.op(join, *args)
            case "+" | "-" | "*" | "/" | "%" | "negate" | "abs":
                return self._arithmetic(_ARITHMETIC.get(op, op), given, args)
            case "truncate":
                truncate = DecimalOps.TRUNCATE if given == s.DECIMAL else NumberOps.TRUNCATE
                return ir.Try(lang.op(truncate, *args), "whole")
            case "least" | "greatest" if len(args) > 1:
                return lang.op(NumberOps.EXTREME[op], *args)
            case "not_null":
                test = None if call.code else t.Call(s.BOOLEAN, "is_null", call.args)
                wanted = Unwrapping(args[0], "null", call.type, call.code or "null", "value")
                return self._unwrap(wanted, test)
            case "wrap":
                return lang.as_nullable(self.values.owned(args[0], given), given)
            case "convert":
                return self._conversion(call, args[0])
            case _ if op in _PLAIN:
                return lang.op(_PLAIN[op], *args)
            case _:
                return self._on_collection(call, args)

    def _arithmetic(self, verb: str, shape: s.Shape, args: list[Expr]) -> Expr:
        if shape == s.NUMBER:
            on_doubles = NumberOps.DOUBLE if len(args) == 2 else NumberOps.DOUBLE_UNARY
            return self.values.arithmetic(on_doubles[verb], args)
        if shape == s.DECIMAL and len(args) == 1:
            return self.lang.op(DecimalOps.UNARY[verb], *args)
        if shape == s.DECIMAL:
            return ir.Try(self.lang.op(DecimalOps.BINARY[verb], *args), _RESULTS[verb])
        assert shape in _WHOLE, f"no operation does arithmetic on {shape}"
        on_ints = NumberOps.INT if len(args) == 2 else NumberOps.INT_UNARY
        return ir.Try(self.lang.op(on_ints[verb], *args), _RESULTS[verb])

    def _on_collection(self, call: t.Call, args: list[Expr]) -> Expr:
        lang, op, given = self.lang, call.op, call.args[0].type
        match op:
            case "sum" if call.type == s.NUMBER:
                return lang.op(CollectionOps.SUM_OF_DOUBLES, *args)
            case "sum" if call.type == s.DECIMAL:
                return ir.Try(lang.op(DecimalOps.SUM, *args), "total")
            case "sum":
                assert call.type in _WHOLE, f"no operation sums {call.type}"
                return ir.Try(lang.op(CollectionOps.SUM_OF_INTS, *args), "total")
            case "isSorted":
                return lang.op(CollectionOps.IS_SORTED[_scalar_in(given)], *args)
            case "least" | "greatest":
                extreme = CollectionOps.LEAST_OF if op == "least" else CollectionOps.GREATEST_OF
                return ir.Try(lang.op(extreme[_scalar_in(given)], *args), f"{op} item")
            case "index":
                return ir.Try(self.values.index(*args), "element")
            case "lookup":
                return ir.Try(lang.op(CollectionOps.LOOKUP, *args), "entry")
            case "in":
                traits = ["nullable"] * isinstance(given, s.Nullable)
                traits += ["double"] * (s.NUMBER in s.leaves(given))
                return lang.op(CollectionOps.IS_IN["_".join(traits) or "plain"], *args)
            case _:
                assert op == "size"
                kind = "map" if isinstance(given, s.MapOf) else "list"
                measure = CollectionOps.LENGTH["string" if given == s.STRING else kind]
                return self.values.convert(lang.op(measure, *args), s.INTEGER, s.INT64)

    def _conversion(self, call: t.Call, value: Expr) -> Expr:
        lang, source, target = self.lang, call.args[0].type, call.type
        if operation := _EXACT_CONVERSIONS.get((source, target)):
            converted = lang.op(operation, value)
            return ir.Try(converted, "converted") if call.code else converted
        if s.unrounded(source) == s.unrounded(target):
            return value
        if call.code:
            narrowing = NumberOps.SIGNED if call.code == "overflow" else NumberOps.UNSIGNED
            return ir.Try(lang.op(narrowing, value), "whole")
        if native := s.native_name(source):
            return lang.op(RuleOps.TEXT_OF[native], value)
        if native := s.native_name(target):
            return lang.op(RuleOps.FROM_TEXT[native], value, lang.type(target))
        if not (isinstance(source, s.MapOf) and isinstance(target, s.MapOf)):
            return self.values.convert(value, source, target)
        if target.key:
            return lang.with_enum_keys(self.values.owned(value, source), target.key)
        assert source.key
        return lang.op(RuleOps.UNKEYED, value, lang.type(target), lang.type(source.key))

    def _ordering(self, op: Comparison, given: s.Shape, left: Expr, right: Expr) -> Expr:
        lang = self.lang
        left, right, shape = self.values.comparable(left, right, given)
        order = RuleOps.ORDER[_scalar_in(shape)]
        if lang.speller().spellings[order] is not Unspelled.BY_OPERATORS:
            return lang.op(SyntaxOps.COMPARE[op], lang.op(order, left, right), 0)
        # With a NaN about, `not a < b` is not `a >= b`.
        compare = RuleOps.COMPARE_DOUBLES[op] if given == s.NUMBER else SyntaxOps.COMPARE[op]
        return lang.op(compare, left, right)

    def _equality(self, written: t.Expr, left: Expr, right: Expr) -> Expr:
        if written.type == s.DECIMAL:
            return self._ordering("==", s.DECIMAL, left, right)
        left, right, shape = self.values.comparable(left, right, written.type)
        if isinstance(shape, s.ListOf):
            return self.lang.op(CollectionOps.SAME_LIST, left, right)
        return self.values.equal(left, right, shape, written)


def _scalar_in(shape: s.Shape) -> s.ScalarName:
    """The name of a scalar, or of the scalar that a list holds."""
    return next(leaf.name for leaf in s.leaves(shape) if isinstance(leaf, s.Scalar))


def _is_path(lang: Language, expr: Expr) -> bool:
    """Whether it is `a.b.c`, of which a type checker remembers what it has learned."""
    if ir.is_op(expr, *lang.FIELD_ACCESS):
        return _is_path(lang, expr.args[0])
    return isinstance(expr, Symbol)
