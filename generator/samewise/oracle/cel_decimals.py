"""Decimal arithmetic for the CEL interpreter, which has none.

The interpreter holds a decimal as a small map, or as the string of a `decimal-text` member.
"""

import math
import operator
from collections.abc import Callable
from decimal import Decimal
from functools import reduce
from itertools import pairwise
from typing import Any

from samewise.support.json import INT64_MAX, INT64_MIN
from samewise.support.numbers import UNROUNDED, double_text

FUNCTION = "samewise_decimal"
"""`[a].samewise_decimal([verb, b, ...])` is a list of the one result of `verb` on `a`, `b`, ..."""
ROUNDING_FUNCTION = "samewise_rounding"
"""The same, as a port that computes in doubles would have it. Only mutants call it."""
ARITHMETIC = ("+", "-", "*", "sum")

_MOST_DIGITS = 25_000
_PLAIN_EXPONENT = 100


def held(text: str) -> dict[str, str]:
    """The decimal that is spelled so, as the interpreter holds it."""
    return {FUNCTION: text}


def is_held(value: object) -> bool:
    return isinstance(value, dict) and FUNCTION in value


def text_of(decimal: Any) -> str:
    """How a decimal is written."""
    if decimal is None:
        raise ValueError("null_type")
    return str(decimal if isinstance(decimal, str) else decimal[FUNCTION])


def value_of(decimal: Any) -> Decimal:
    """A decimal's coefficient and exponent."""
    is_computed = is_held(decimal) and "exactly" in decimal
    return Decimal(decimal["exactly"] if is_computed else text_of(decimal))


def _computed(value: Decimal) -> dict[str, str]:
    value = value if value else value.copy_abs()
    sign, digits, exponent = value.as_tuple()
    is_plain = abs(int(exponent)) <= _PLAIN_EXPONENT
    text = f"{value:f}" if is_plain else f"{Decimal((sign, digits, 0)):f}e{exponent}"
    # 1000 does not show whether its exponent is 0 or 3, which a product's spelling depends on.
    return {FUNCTION: text, "exactly": str(value)}


def _limited(value: Decimal) -> dict[str, str]:
    _, digits, exponent = value.as_tuple()
    if max(len(digits) + int(exponent), 1) + max(-int(exponent), 0) > _MOST_DIGITS:
        raise ValueError("overflow")
    return _computed(value)


def _converted(convert: Callable[[Any], Any], value: Any) -> Any:
    """Converts a number, or each one in a list. A null stays one."""
    if isinstance(value, list):
        return [_converted(convert, item) for item in value]
    if isinstance(value, bytes | bytearray):
        raise ValueError("overflow")
    return None if value is None else convert(value)


def values_of(decimals: Any) -> Any:
    """The value of a decimal, or of each one in a list."""
    return _converted(value_of, decimals)


def _of_int(value: Any) -> dict[str, str]:
    if type(value) is not int:
        raise ValueError("a decimal mixes only with numbers")
    return held(str(value))


def _to_double(value: Any) -> float:
    return float(value if isinstance(value, int | float) else value_of(value))


def _truncated(decimal: Any) -> int:
    if not INT64_MIN - 1 < value_of(decimal) < INT64_MAX + 1:
        raise ValueError("overflow")
    return int(value_of(decimal))


def _items(decimals: Any) -> list[Any]:
    if decimals is None or None in decimals:
        raise ValueError("null_type")
    return list(decimals)


def _some(decimals: Any) -> list[Any]:
    if not _items(decimals):
        raise ValueError("it must not be empty")
    return _items(decimals)


def _sum(decimals: Any) -> dict[str, str]:
    values = [*map(value_of, _items(decimals))] or [Decimal(0)]
    return _limited(reduce(UNROUNDED.add, values))


def _is_in(item: Any, decimals: Any) -> bool:
    if decimals is None:
        raise ValueError("null_type")
    return values_of(item) in values_of(decimals)


def _ordering(test: Callable[[Decimal, Decimal], bool]) -> Callable[[Any, Any], bool]:
    return lambda left, right: test(value_of(left), value_of(right))


_VERBS: dict[str, Callable[..., Any]] = {
    "literal": held,
    "of_int": lambda value: _converted(_of_int, value),
    "to_double": lambda value: _converted(_to_double, value),
    "int": _truncated,
    "string": text_of,
    "+": lambda a, b: _limited(UNROUNDED.add(value_of(a), value_of(b))),
    "-": lambda a, b: _limited(UNROUNDED.subtract(value_of(a), value_of(b))),
    "*": lambda a, b: _limited(UNROUNDED.multiply(value_of(a), value_of(b))),
    "negate": lambda a: _computed(value_of(a).copy_negate()),
    "abs": lambda a: _computed(value_of(a).copy_abs()),
    "<": _ordering(operator.lt),
    "<=": _ordering(operator.le),
    ">": _ordering(operator.gt),
    ">=": _ordering(operator.ge),
    "==": lambda a, b: values_of(a) == values_of(b),
    "!=": lambda a, b: values_of(a) != values_of(b),
    "in": _is_in,
    "sum": _sum,
    "min": lambda items: min(_some(items), key=value_of),
    "max": lambda items: max(_some(items), key=value_of),
    "isSorted": lambda items: all(a <= b for a, b in pairwise(map(value_of, _items(items)))),
}


def applied(first: list[Any], rest: list[Any]) -> list[Any]:
    """The body of `FUNCTION`. It raises errors in the interpreter's own words."""
    verb, *others = rest
    return [_VERBS[verb](*first, *others)]


def applied_in_doubles(first: list[Any], rest: list[Any]) -> list[Any]:
    """The body of `ROUNDING_FUNCTION`."""
    verb, *others = rest
    if verb in ARITHMETIC:
        numbers = _items(first[0] if verb == "sum" else first + others)
        operation = {"-": operator.sub, "*": operator.mul}.get(verb, operator.add)
        return [_rounded(reduce(operation, map(_to_double, numbers or [0])))]
    if verb in ("literal", "of_int", "string"):
        return applied(first, rest)
    return applied(_rounded(first), [verb, *_rounded(others)])


def _rounded(numbers: Any) -> Any:
    def nearest(number: Any) -> dict[str, str]:
        if not math.isfinite(_to_double(number)):
            raise ValueError("overflow")
        return held(double_text(_to_double(number)))

    return _converted(nearest, numbers)
