"""How a model's shapes read as CEL's types, and the conversions between them."""

import re
from collections.abc import Callable, Mapping

from samewise.ir import rules as t
from samewise.ir import shapes as s
from samewise.ir.checks import whole
from samewise.ir.rules import Expr
from samewise.ir.shapes import DECIMAL
from samewise.lower.cel.decimals import exactly
from samewise.lower.cel.instants import FieldDepth, date_time_depth
from samewise.lower.cel.parser import RuleSourceError
from samewise.lower.checks.formats import DECIMAL_TEXT
from samewise.support.json import INT64_MAX, INT64_MIN, Json
from samewise.support.numbers import double_text

BOOL, INT, DOUBLE, STRING = s.BOOLEAN, s.INT64, s.NUMBER, s.STRING
EMPTY = s.ListOf(s.NULL)
"""The type of `[]`, until it meets another list."""
_CONVERSIONS = ((INT, DOUBLE), (INT, DECIMAL), (DECIMAL, DOUBLE), (DOUBLE, DECIMAL))


class Types:
    """The contract's types, as CEL sees them."""

    def __init__(
        self,
        definitions: Mapping[s.TypeId, s.Definition],
        field_depth: FieldDepth,
        warn: Callable[[str], None],
    ) -> None:
        self.definitions, self._field_depth, self.warn = definitions, field_depth, warn
        self.warnings: list[tuple[RuleSourceError, str]] = []
        """The warnings about the rule that is being checked, each with its fix."""
        self._temporaries = 0

    def temporary(self, value: Expr, word: str) -> t.Variable:
        """A variable for the value, which no rule can name."""
        self._temporaries += 1
        return self.variable(f"{word} #{self._temporaries}", value)

    def variable(self, name: str, value: Expr) -> t.Variable:
        """A variable of this name that stands for the value."""
        return t.Variable(value.type, name, date_time_depth=self.date_time_depth(value))

    def item_variable(self, name: str, items: Expr) -> t.Variable:
        """A variable for each item of a list."""
        assert isinstance(items.type, s.ListOf)
        depth = self.date_time_depth(items)
        return t.Variable(items.type.item, name, date_time_depth=depth - 1 if depth else None)

    def date_time_depth(self, expr: Expr) -> int | None:
        return date_time_depth(expr, self._field_depth)

    def body(self, shape: s.Shape) -> s.Body | None:
        return s.body_of(self.definitions, shape)

    def describe(self, shape: s.Shape) -> str:
        """The type's name in CEL's terms, for a message."""
        match shape := self.canonical(shape):
            case s.Scalar(name):
                return {"boolean": "bool", "int64": "int", "number": "double"}.get(name, name)
            case s.ListOf(item) | s.MapOf(item):
                return f"{'list' if isinstance(shape, s.ListOf) else 'map'}({self.describe(item)})"
            case s.Nullable(item):
                return f"nullable {self.describe(item)}"
            case s.Named(type_id):
                return self.definitions[type_id].name
            case _:
                return "JsonValue"

    def canonical(self, shape: s.Shape, inside: frozenset[s.Shape] = frozenset()) -> s.Shape:
        """The type as CEL sees it: with no aliases or enums, and one kind of int."""
        match self.body(shape) or shape:
            case s.Alias(item) if shape not in inside:
                return self.canonical(item, inside | {shape})
            case s.Enum(base=base) | s.Const(base=base):
                return self.canonical(base)
            case s.Scalar(name) if name in s.INTEGERS:
                return INT
            case s.ROUNDED:
                return DOUBLE
            case s.DECIMAL_TEXT:
                return DECIMAL
            case s.Scalar(name) if name in s.NATIVES:
                return STRING
            case s.ListOf(item) | s.MapOf(item) | s.Nullable(item) as outer:
                return type(outer)(self.canonical(item, inside))
            case _:
                return shape

    def holds(self, shape: s.Shape, scalar: s.Scalar) -> bool:
        """Whether a rule sees the shape as this scalar, or as a list or nullable of it."""
        return scalar in s.leaves(self.canonical(shape))

    def decimal_hint(self, *shapes: s.Shape) -> str:
        """The end of a message about these types, if a rule has taken a decimal for text."""
        if not all(any(self.holds(shape, one) for shape in shapes) for one in (DECIMAL, STRING)):
            return ""
        return "; write a decimal without quotes, or take its text with string()"

    def plain(self, expr: Expr, at: int, *, union: bool = False) -> Expr:
        """The value ready for an operator: not null, and held as CEL holds it."""
        match self.body(expr.type) or expr.type:
            case s.Nullable(item):
                return self.plain(t.Call(item, "not_null", (expr,), "null"), at, union=union)
            case s.Alias(item):
                return self.plain(t.Call(item, "convert", (expr,)), at)
            case s.MapOf(item, s.Named()):
                return t.Call(s.MapOf(item), "convert", (expr,))
            case s.Enum() | s.Const() | s.Scalar():
                return self.coerce(expr, self.canonical(expr.type), at)
            case s.Union() if union:
                return expr
            case s.Union() | s.Tuple() | s.AnyValue():
                what = self.describe(expr.type)
                cause = f"this is a {what}, and rules need one known `type` here"
                raise RuleSourceError(at, cause)
            case _:
                return expr

    def join(self, left: s.Shape, right: s.Shape, *, mixing: bool = False) -> s.Shape | None:
        """The type that holds both. With `mixing`, as in a comparison, an int joins a double."""
        left, right = self.canonical(left), self.canonical(right)
        if left == right:
            return left
        if s.admits_null(left) or s.admits_null(right):
            non_null = [
                x.item if isinstance(x, s.Nullable) else x for x in (left, right) if x != s.NULL
            ]
            inner = self.join(non_null[0], non_null[-1], mixing=mixing)
            return s.Nullable(inner) if inner and inner != s.ANY else None
        if isinstance(left, s.ListOf) and isinstance(right, s.ListOf):
            if EMPTY in (left, right):
                return right if left == EMPTY else left
            item = self.join(left.item, right.item, mixing=mixing)
            return s.ListOf(item) if item else None
        if DECIMAL in (left, right):
            other = right if left == DECIMAL else left
            return DECIMAL if other == INT else DOUBLE if other == DOUBLE else None
        return DOUBLE if mixing and {left, right} == {INT, DOUBLE} else None

    def coerce(self, expr: Expr, target: s.Shape, at: int, null: str = "null") -> Expr:
        """The expression's value, converted to `target`. `null` is the error code for a null."""

        def again(inner: Expr, shape: s.Shape) -> Expr:
            return self.coerce(inner, shape, at, null)

        source = expr.type
        wanted, given = self.body(target) or target, self.body(source) or source
        if source == target and not (null == "output" and isinstance(wanted, s.Enum)):
            return expr
        # A double becomes a decimal as a whole: exactly, or else once it has been worked out.
        is_widened = self.holds(source, DOUBLE) and self.holds(target, DECIMAL)
        if is_widened and (exact := exactly(expr)):
            return again(exact, target)
        if is_widened and isinstance(expr, t.Conditional | t.MakeList):
            double = self.temporary(expr, "value")
            return t.Bind(target, double, expr, again(double, target))
        if isinstance(expr, t.Conditional) and not isinstance(expr, t.Recast):
            arms = again(expr.then, target), again(expr.otherwise, target)
            return t.Conditional(target, expr.condition, *arms)
        if isinstance(expr, t.Call) and expr.op == "wrap":
            return again(expr.args[0], target)
        if isinstance(expr, t.Constant) and expr.value is None:
            if s.admits_null(target):
                return t.Constant(target, None)
        elif s.unrounded(source) == s.unrounded(target) and source != target:
            return t.Call(target, "convert", (expr,))
        elif isinstance(source, s.Nullable) and not s.admits_null(target):
            return again(t.Call(source.item, "not_null", (expr,), null), target)
        elif isinstance(source, s.Nullable):
            held = expr if _is_path(expr) else self.temporary(expr, "value")
            value = again(t.Call(source.item, "not_null", (held,)), target)
            absent = t.Call(BOOL, "is_null", (held,))
            recast = t.Recast(target, absent, t.Constant(target, None), value)
            if isinstance(held, t.Variable) and held is not expr:
                return t.Bind(target, held, expr, recast)
            return recast
        elif isinstance(target, s.Nullable):
            return t.Call(target, "wrap", (again(expr, target.item),))
        elif isinstance(wanted, s.Enum | s.Const):
            return self._listed(expr, target, wanted, at)
        elif isinstance(wanted, s.Alias):
            return t.Call(target, "convert", (again(expr, wanted.item),))
        elif isinstance(given, s.Alias):
            return again(t.Call(given.item, "convert", (expr,)), target)
        elif isinstance(source, s.MapOf) and s.MapOf(source.item) == target:
            return t.Call(target, "convert", (expr,))
        elif isinstance(source, s.ListOf) and isinstance(target, s.ListOf):
            if isinstance(expr, t.MakeList):
                return t.MakeList(target, tuple(again(item, target.item) for item in expr.items))
            if source == EMPTY:
                return t.MakeList(target, ())
            item = self.item_variable("item", expr)
            return t.Macro(target, "map", expr, item, again(item, target.item))
        elif (scalar := self._scalar(expr, target, at)) is not None:
            return scalar
        cause = f"expected {self.describe(target)}, found {self.describe(source)}"
        raise RuleSourceError(at, cause + self.decimal_hint(source, target))

    def _scalar(self, expr: Expr, target: s.Shape, at: int) -> Expr | None:
        given, wanted = self.canonical(expr.type), self.canonical(target)
        is_json = given not in (t.TIMESTAMP, t.DURATION)
        fits = wanted == given or (wanted == s.ANY and is_json) or (given, wanted) in _CONVERSIONS
        if not isinstance(given, s.Scalar) or not fits:
            return None
        if target in (s.ROUNDED, s.DECIMAL_TEXT):
            return t.Call(target, "convert", (self.coerce(expr, wanted, at),))
        unsigned = s.Scalar("uint64")
        if (
            isinstance(expr, t.Constant)
            and isinstance(target, s.Scalar)
            and not s.native_name(target)
        ):
            value = expr.value
            if not (target == unsigned and isinstance(value, int) and value < 0):
                if wanted == DECIMAL:
                    text = double_text(value) if isinstance(value, float) else str(value)
                    return t.Constant(target, text)
                number = wanted == DOUBLE and given != DOUBLE
                return t.Constant(target, float(str(value)) if number else value)
        if expr.type != given and target != given:
            return self._scalar(self.plain(expr, at), target, at)
        may_not_fit = target in (unsigned, s.Scalar("byte")) or (given, wanted) == (DOUBLE, DECIMAL)
        code = "overflow" if expr.type == unsigned else "output" if may_not_fit else ""
        return t.Call(target, "convert", (expr,), code)

    def _listed(self, expr: Expr, target: s.Shape, wanted: s.Enum | s.Const, at: int) -> Expr:
        values = [v for v, _ in wanted.values] if isinstance(wanted, s.Enum) else [wanted.value]
        listed = ", ".join(value.text for value in values)
        if not isinstance(expr, t.Constant):
            raise RuleSourceError(
                at, f"must be a literal, or a conditional of literals, among {listed}"
            )
        same_type = self.canonical(expr.type) == self.canonical(target)
        if not same_type or expr.value not in [value.json for value in values]:
            raise RuleSourceError(at, f"{expr.value!r} is not among {listed}")
        return t.Constant(target, expr.value)

    def literal(self, value: Json, shape: s.Shape, at: int) -> Expr:
        """A member's default, as an expression of the member's shape."""
        match self.body(shape) or shape, value:
            case s.Nullable(item), _ if value is not None:
                return t.Call(shape, "wrap", (self.literal(value, item, at),))
            case s.Alias(item), _:
                return t.Call(shape, "convert", (self.literal(value, item, at),))
            case s.ListOf(item), list() as items:
                return t.MakeList(shape, tuple(self.literal(i, item, at) for i in items))
            case s.MapOf(item, s.Named() as key), dict() as members:
                for name in members:
                    self.coerce(t.Constant(STRING, name), key, at)
                return t.Call(shape, "convert", (self.literal(members, s.MapOf(item), at),))
            case s.MapOf(item), dict() as members:
                return t.MakeMap(
                    shape, tuple((k, self.literal(v, item, at)) for k, v in members.items())
                )
            case s.Record(fields), dict() as members if isinstance(shape, s.Named):
                if all(field.key in members for field in fields if field.required):
                    given = (field for field in fields if field.key in members)
                    built = tuple((f, self.literal(members[f.key], f.shape, at)) for f in given)
                    return t.MakeRecord(shape, shape.id, built)
            case s.DECIMAL_TEXT, str() as text if re.fullmatch(DECIMAL_TEXT, text, re.ASCII):
                return self.coerce(t.Constant(DECIMAL, text), shape, at)
            case _, bool() | str() | None as scalar:
                kind = s.NULL if scalar is None else STRING if isinstance(scalar, str) else BOOL
                return self.coerce(t.Constant(kind, scalar), shape, at)
            case _, int() | float() as number:
                if self.canonical(shape) == DECIMAL:
                    return self.coerce(t.Constant(DECIMAL, repr(number)), shape, at)
                exact = whole(number)
                integer = self.canonical(shape) == INT and isinstance(exact, int)
                if integer and isinstance(exact, int) and INT64_MIN <= exact <= INT64_MAX:
                    return self.coerce(t.Constant(INT, exact), shape, at)
                return self.coerce(t.Constant(DOUBLE, float(number)), shape, at)
        raise RuleSourceError(at, f"it is not a {self.describe(shape)} that rules can build")


def _is_path(expr: Expr) -> bool:
    """Whether it is `a.b.c`, which is as short to repeat as to name."""
    return _is_path(expr.owner) if isinstance(expr, t.Member) else isinstance(expr, t.Variable)
