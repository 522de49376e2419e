"""The keywords that judge one value and apply no subschema: jsonschema's, with corrections."""

import functools
from collections.abc import Callable, Hashable, Iterator
from decimal import Decimal
from typing import Any, TypeAlias, TypeGuard

from samewise.oracle.formats import FORMATS, has_width, is_base64, width_of
from samewise.oracle.patterns import is_found
from samewise.support.json import Json
from samewise.support.numbers import exact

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
    """In integers, and with no power of ten that is longer than a literal."""
    if not is_number(value) or not value:
        return True
    (top, high), (bottom, low) = _scaled(value), _scaled(divisor)
    if high >= low:
        return top * pow(10, high - low, bottom) % bottom == 0
    return low - high <= top.bit_length() and top % (bottom * int(10 ** (low - high))) == 0


def _scaled(number: float) -> tuple[int, int]:
    """The number's digits, and the power of ten of the last one."""
    _, digits, exponent = exact(number).as_tuple()
    return int(Decimal((0, digits, 0))), int(exponent)


def _unique_items(asked: bool, value: Json, _: object) -> bool:
    return not (asked and isinstance(value, list)) or len(set(map(identity, value))) == len(value)


def _enum(choices: list[Json], value: Json, _: object) -> bool:
    # Python's equality is the looser one, so it is a quick first sieve.
    return value in choices and identity(value) in (identity(c) for c in choices if c == value)


def _required(names: list[str], value: Json, _: object) -> bool:
    return not isinstance(value, dict) or all(map(value.__contains__, names))


def _pattern(pattern: str, value: Json, _: object) -> bool:
    return not isinstance(value, str) or is_found(pattern, value)


def _format(name: str, value: Json, schema: dict[str, Any]) -> bool:
    if name == "decimal" and "string" not in schema.get("type", "string"):
        return True
    if name in FORMATS:
        return not isinstance(value, str) or FORMATS[name](value)
    if not (width := width_of(name)):
        return True
    if _is_of_strings(schema):
        return not isinstance(value, str) or has_width(value, width)
    if not is_number(value):
        return True
    # Where `type` admits no fraction, it reports one itself.
    is_whole = value == int(value) or "number" not in schema.get("type", "number")
    return is_whole and (name.endswith("64") or width[0] <= value <= width[1])


def _range(name: str, value: Json, schema: dict[str, Any]) -> bool:
    """The limits of `int64` and `uint64`, which report as the fields of those widths do."""
    if not (width := width_of(name)) or _is_of_strings(schema) or not is_number(value):
        return True
    return width[0] <= value <= width[1]


def _is_of_strings(schema: dict[str, Any]) -> bool:
    """Whether `type` admits strings and no numbers, so that an integer format judges digits."""
    types = schema.get("type", ())
    return "string" in types and "number" not in types and "integer" not in types


def implied_assertions(
    keywords: dict[str, Any], *, formats: bool, encoding: bool
) -> Iterator[tuple[str, Assertion, Any]]:
    """The assertions that report a keyword which the subschema does not have as one."""
    if formats and keywords.get("format") in ("int64", "uint64"):
        yield "range", _range, keywords["format"]
    if encoding:
        yield "contentEncoding", lambda _, x, __: not isinstance(x, str) or is_base64(x), None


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
