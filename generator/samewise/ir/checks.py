"""The checks: exactly what a schema's keywords assert. Validity comes from these alone."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Flag, auto
from functools import cache, cached_property
from json.encoder import encode_basestring
from typing import Literal, assert_never

from samewise.regex.tree import Pattern
from samewise.support.json import Json, dumps, type_of
from samewise.support.numbers import canonical

CheckId = int
Comparison = Literal["<", "<=", ">", ">=", "==", "!="]


class Kind(Flag):
    """A set of kinds of JSON value. A whole number is an INTEGER however it is written."""

    OBJECT = auto()
    ARRAY = auto()
    STRING = auto()
    INTEGER = auto()
    FRACTION = auto()
    BOOLEAN = auto()
    NULL = auto()

    # Flag's own operators are written in Python, and took a third of lowering a large API.
    __hash__ = object.__hash__

    def __and__(self, other: Kind) -> Kind:
        return _BY_BITS[self._value_ & other._value_]

    def __or__(self, other: Kind) -> Kind:
        return _BY_BITS[self._value_ | other._value_]

    def __invert__(self) -> Kind:
        return _BY_BITS[~self._value_]

    def __contains__(self, other: Kind) -> bool:
        return not other._value_ & ~self._value_


_BY_BITS = [Kind(bits) for bits in range(2 ** len(Kind))]
NOTHING = Kind(0)
ANYTHING = ~NOTHING
NUMBER = Kind.INTEGER | Kind.FRACTION
KINDS = {
    "object": Kind.OBJECT,
    "array": Kind.ARRAY,
    "string": Kind.STRING,
    "number": NUMBER,
    "integer": Kind.INTEGER,
    "boolean": Kind.BOOLEAN,
    "null": Kind.NULL,
}


@cache
def kind_names(kinds: Kind) -> tuple[str, ...]:
    """JSON Schema's names for a set of kinds."""
    names = [name for name, kind in KINDS.items() if kind in kinds]
    return tuple(name for name in names if name != "integer" or "number" not in names)


def kind_of(value: Json) -> Kind:
    """The one kind that a value is of. A whole number is an INTEGER, however it is written."""
    if type(value) is str:
        return Kind.STRING
    name = type_of(value)
    return Kind.FRACTION if name == "number" else KINDS[name]


def whole(value: Json) -> Json:
    """The value with 1.0 written as 1, so that equal values are spelled alike."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return canonical(value)
    if isinstance(value, list):
        return [whole(item) for item in value]
    if isinstance(value, dict):
        return {key: whole(value[key]) for key in sorted(value)}
    return value


@dataclass(frozen=True, slots=True)
class Value:
    """A JSON value that can be hashed: `true` is not 1."""

    text: str
    json: Json = field(compare=False)

    @staticmethod
    def of(value: Json) -> Value:
        if type(value) is str:
            return Value(encode_basestring(value), value)
        return Value(dumps(value, ensure_ascii=False), value)

    @property
    def kind(self) -> Kind:
        """The value's kind, with whole and fractional numbers not told apart."""
        return NUMBER if (kind := kind_of(self.json)) in NUMBER else kind


@dataclass(frozen=True, slots=True)
class Never:
    """The schema `false`."""


@dataclass(frozen=True, slots=True)
class Type:
    """`type`: the value is of one of these kinds."""

    kinds: Kind


@dataclass(frozen=True, slots=True)
class Among:
    """`enum` or `const`: the value equals one of these."""

    keyword: Literal["enum", "const"]
    values: tuple[Value, ...]


@dataclass(frozen=True, slots=True)
class Bound:
    """A number passes if `number <op> limit`. An integer format is two of these."""

    keyword: str
    op: Comparison
    limit: int | float


@dataclass(frozen=True, slots=True)
class MultipleOf:
    """`multipleOf`, in decimal; or an integer format's demand for a whole number."""

    divisor: int | float
    keyword: str = "multipleOf"


@dataclass(frozen=True, slots=True)
class HeldAsDouble:
    """A number is one that a `number` field takes. Only the guard of a union's arm asks this."""


@dataclass(frozen=True, slots=True)
class Size:
    """A bound on the code points of a string, or the items or members of a container."""

    keyword: str
    kind: Kind
    op: Comparison
    limit: int


@dataclass(frozen=True, slots=True)
class Matches:
    """`pattern`: it is found somewhere in the string."""

    pattern: Pattern


@dataclass(frozen=True, slots=True)
class Format:
    """An asserted `format`, as a pattern and what a pattern cannot say."""

    name: str
    pattern: Pattern
    max_length: int | None = None
    leap_second: bool = False
    """Whether it ends in a time of day, whose second may be 60 only at 23:59 UTC."""
    keyword: str = "format"


@dataclass(frozen=True, slots=True)
class Unique:
    """`uniqueItems`."""


@dataclass(frozen=True, slots=True)
class Required:
    """`required` or `dependentRequired`: the object has these keys."""

    keyword: str
    keys: tuple[str, ...]
    when: str | None = None
    """The member whose presence requires the keys; None if they are always required."""


@dataclass(frozen=True)
class Members:
    """`properties`, `patternProperties` and `additionalProperties`, in that order."""

    named: tuple[tuple[str, CheckId], ...]
    patterns: tuple[tuple[Pattern, CheckId], ...]
    rest: CheckId | None

    @cached_property
    def by_key(self) -> Mapping[str, CheckId]:
        return dict(self.named)


@dataclass(frozen=True, slots=True)
class Keys:
    """`propertyNames`: each key passes the check."""

    check: CheckId


@dataclass(frozen=True, slots=True)
class Items:
    """`prefixItems` and `items`, or their older spellings."""

    prefix: tuple[CheckId, ...]
    rest: CheckId | None
    keyword: str
    """What a `false` for the rest reports."""


@dataclass(frozen=True, slots=True)
class Contains:
    """`contains`, with `minContains` and `maxContains`."""

    check: CheckId
    least: int
    most: int | None
    evaluates: bool
    """Whether the items that match count as evaluated."""


@dataclass(frozen=True, slots=True)
class All:
    """`allOf`, and every kind of reference."""

    checks: tuple[CheckId, ...]


@dataclass(frozen=True, slots=True)
class Choice:
    """`anyOf` or `oneOf`."""

    keyword: Literal["anyOf", "oneOf"]
    checks: tuple[CheckId, ...]


@dataclass(frozen=True, slots=True)
class Not:
    """`not`."""

    check: CheckId


@dataclass(frozen=True, slots=True)
class If:
    """`if`, `then` and `else`. One that is left out is ALWAYS."""

    condition: CheckId
    then: CheckId
    otherwise: CheckId


@dataclass(frozen=True, slots=True)
class Dependent:
    """One entry of `dependentSchemas`: an object that has the key passes the check."""

    key: str
    check: CheckId


@dataclass(frozen=True, slots=True)
class Unevaluated:
    """`unevaluatedProperties` or `unevaluatedItems`."""

    kind: Kind
    check: CheckId
    owner: CheckId
    """The check whose other assertions say what has been evaluated."""


Assertion = (
    Never
    | Type
    | Among
    | Bound
    | MultipleOf
    | HeldAsDouble
    | Size
    | Matches
    | Format
    | Unique
    | Required
    | Members
    | Keys
    | Items
    | Contains
    | All
    | Choice
    | Not
    | If
    | Dependent
    | Unevaluated
)
_HOLDING = frozenset({Members, Keys, Items, Contains, All, Choice, Not, If, Dependent, Unevaluated})
"""The assertions that apply other checks. Most do not, and a `match` is slow to find that out."""


@dataclass(frozen=True, slots=True)
class Check:
    """One subschema under one set of dynamic-anchor bindings."""

    assertions: tuple[Assertion, ...]
    label: str = ""
    """Words that say where it is, to name its function by."""
    source: str = ""
    """Where it is, exactly, for a comment: `#/properties/sku`."""
    annotations: Mapping[str, Json] = field(default_factory=dict, compare=False)
    """What it says to people, by keyword, for a framework to show."""

    @property
    def in_place(self) -> list[CheckId]:
        """The checks that this one applies to the same value, as `allOf` does."""
        return [check for a in self.assertions if type(a) in _HOLDING for check in in_place(a)]

    @property
    def children(self) -> list[CheckId]:
        """Every check that this one applies, to the same value or to its members and items."""
        return children(self.assertions)


ALWAYS: CheckId = 0
"""Every table of checks starts with the schema `true`."""


def is_leaf(assertions: tuple[Assertion, ...]) -> bool:
    """Whether none of the assertions is of a sort that applies other checks."""
    return _HOLDING.isdisjoint(map(type, assertions))


def children(assertions: tuple[Assertion, ...]) -> list[CheckId]:
    """Every check that the assertions apply, to the same value or to its members and items."""
    found: list[CheckId] = []
    for assertion in assertions:
        if type(assertion) in _HOLDING:
            found += in_place(assertion) or below(assertion)
    return found


def subject(assertion: Assertion) -> Kind:
    """The kinds of value that an assertion has a say on."""
    match assertion:
        case Type() | All() | Among() | Choice() | Never() | Not() | If():
            return ANYTHING
        case Bound() | MultipleOf() | HeldAsDouble():
            return NUMBER
        case Matches() | Format():
            return Kind.STRING
        case Unique() | Items() | Contains():
            return Kind.ARRAY
        case Required() | Members() | Keys() | Dependent():
            return Kind.OBJECT
        case Size(kind=kind) | Unevaluated(kind=kind):
            return kind
        case _:
            assert_never(assertion)


def in_place(assertion: Assertion) -> tuple[CheckId, ...]:
    """The checks that an assertion applies to the same value."""
    if type(assertion) not in _HOLDING:
        return ()
    match assertion:
        case All(checks) | Choice(_, checks):
            return checks
        case Not(check) | Dependent(_, check):
            return (check,)
        case If(condition, then, otherwise):
            return condition, then, otherwise
        case _:
            return ()


def below(assertion: Assertion) -> tuple[CheckId, ...]:
    """The checks that an assertion applies to a value's members, keys or items."""
    if type(assertion) not in _HOLDING:
        return ()
    match assertion:
        case Members(named, patterns, rest):
            inner = tuple([check for _, check in named] + [check for _, check in patterns])
            return inner if rest is None else (*inner, rest)
        case Items(prefix, rest):
            return prefix if rest is None else (*prefix, rest)
        case Keys(check) | Contains(check) | Unevaluated(check=check):
            return (check,)
        case _:
            return ()


def mapped(assertion: Assertion, to: Callable[[CheckId], CheckId]) -> Assertion:
    """The assertion with other checks in place of its own, and its members in order."""
    if type(assertion) not in _HOLDING:
        return assertion
    match assertion:
        case Members(named, patterns, rest):
            return Members(
                tuple(sorted([(key, to(check)) for key, check in named])),
                tuple(sorted(((p, to(check)) for p, check in patterns), key=lambda x: x[0].source)),
                None if rest is None else to(rest),
            )
        case Items(prefix, rest, keyword):
            return Items(tuple(map(to, prefix)), None if rest is None else to(rest), keyword)
        case All(checks):
            return All(tuple(map(to, checks)))
        case Choice(keyword, checks):
            return Choice(keyword, tuple(map(to, checks)))
        case Keys(check) | Contains(check) | Not(check) | Dependent(_, check):
            return replace(assertion, check=to(check))
        case If(condition, then, otherwise):
            return If(to(condition), to(then), to(otherwise))
        case Unevaluated(kind, check, owner):
            return Unevaluated(kind, to(check), to(owner))
        case _:
            return assertion
