"""The keywords that judge one value and apply no subschema: jsonschema's, with corrections."""

import functools
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from typing import Any, TypeAlias, TypeGuard

from samewise.oracle.formats import FORMATS
from samewise.oracle.patterns import is_found
from samewise.support.json import Json

Assertion: TypeAlias = Callable[[Any, Json, dict[str, Any]], bool]
"""Takes the keyword's argument, the value and the keyword's neighbours."""

_AS_IN_JSONSCHEMA = (
    *("type", "const", "dependentRequired", "minProperties", "maxProperties"),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"),
    *("minLength", "maxLength", "minItems", "maxItems"),
)


def is_number(value: object) -> TypeGuard[int | float]:
    return isinstance(value, int | float) and not isinstance(value, bool)


def identity(value: Json) -> Hashable:
    """Equal for equal JSON: 1 and 1.0 are, while 1 and true are not, at any depth."""
    if isinstance(value, dict):
        return frozenset((key, identity(item)) for key, item in value.items())
    if isinstance(value, list):
        return tuple(map(identity, value))
    return (bool, value) if isinstance(value, bool) else value


def _multiple_of(divisor: float, value: Json, _: object) -> bool:
    return not is_number(value) or Fraction(repr(value)) % Fraction(repr(divisor)) == 0


def _unique_items(asked: bool, value: Json, _: object) -> bool:
    return not (asked and isinstance(value, list)) or len(set(map(identity, value))) == len(value)


def _enum(choices: list[Json], value: Json, _: object) -> bool:
    # Python's equality is the looser one, so it is a quick first sieve.
    return value in choices and identity(value) in (identity(c) for c in choices if c == value)


def _required(names: list[str], value: Json, _: object) -> bool:
    return not isinstance(value, dict) or all(map(value.__contains__, names))


def _pattern(pattern: str, value: Json, _: object) -> bool:
    return not isinstance(value, str) or is_found(pattern, value)


def _format(name: str, value: Json, _: object) -> bool:
    return not isinstance(value, str) or name not in FORMATS or FORMATS[name](value)


@functools.cache
def assertions(*, draft4: bool, formats: bool) -> dict[str, Assertion]:
    """The test for each keyword that asserts something of a value by itself."""
    from jsonschema import Draft4Validator, Draft202012Validator

    # The latest draft's idea of a type holds everywhere: 1.0 is an integer.
    types = Draft202012Validator({})

    def stock(keyword: Callable[..., Iterator[object]]) -> Assertion:
        return lambda argument, value, schema: not any(keyword(types, argument, value, schema))

    table = {name: stock(Draft202012Validator.VALIDATORS[name]) for name in _AS_IN_JSONSCHEMA}
    if draft4:
        del table["exclusiveMinimum"], table["exclusiveMaximum"]
        table |= {name: stock(Draft4Validator.VALIDATORS[name]) for name in ("minimum", "maximum")}
    table |= {"multipleOf": _multiple_of, "uniqueItems": _unique_items}
    table |= {"enum": _enum, "pattern": _pattern, "required": _required}
    return table | {"format": _format} if formats else table
