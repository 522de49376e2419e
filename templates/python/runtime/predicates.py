"""The keywords that take more than an operator."""

from collections.abc import Hashable
from decimal import Decimal
from typing import Any

from .numbers import UNROUNDED, Exact, exact_value, fits_double
from .text import parse_slowly


# @helper is_whole_float
def is_whole_float(v: Any) -> bool:
    return isinstance(v, float) and v.is_integer()


# @helper is_held_as_double
def is_held_as_double(v: float) -> bool:
    """Whether it fits a double, or else is small or has an exponent, and so may be rounded."""
    has_exponent = type(v) is Exact and "e" in v.text.lower()
    return -(10**13) < v < 10**13 or has_exponent or fits_double(v)


# @helper compare_exactly
def compare_exactly(v: float, nearest: float, limit: str) -> float:
    """Below, at or above zero, as the number is below, at or above the limit."""
    return float(v) - nearest or int(UNROUNDED.compare(exact_value(v), Decimal(limit)))


# @helper tag_of
def tag_of(v: Any, key: str) -> object:
    return v.get(key) if type(v) is dict else None


# @helper fingerprint
def fingerprint(v: Any) -> Hashable:
    """Equal for equal JSON values: 1 is 1.0, and is not true."""
    if type(v) is list:
        return tuple(map(fingerprint, v))
    if type(v) is dict:
        return frozenset(zip(v, map(fingerprint, v.values()), strict=True))
    found: Hashable = bytes([v]) if type(v) is bool else v
    return found


# @helper fingerprints
def fingerprints(text: str) -> frozenset[Hashable]:
    return frozenset(map(fingerprint, parse_slowly(text)[0]))


# @helper is_unique
def is_unique(v: list[Any]) -> bool:
    # What Python tells apart, JSON does too. Only the reverse fails: Python has True == 1.
    if len(v) < 2:
        return True
    if type(v[0]) is str or len(v) > 16:
        try:
            if len(set(v)) == len(v):
                return True
        except TypeError:
            pass
    elif sum(map(v.count, v)) == len(v):
        return True
    return len(set(map(fingerprint, v))) == len(v)


# @helper is_multiple
def is_multiple(v: float, divisor: str) -> bool:
    """In decimal, so that 0.3 is a multiple of 0.1."""
    if type(v) is int and divisor.isdigit():
        return v % int(divisor) == 0
    number, unit = exact_value(v), Decimal(divisor)
    if number.adjusted() - unit.adjusted() > 40:
        # A digit has under four factors of 2 or 5, so further zeros would change nothing.
        zeros = int(number.as_tuple().exponent) - int(unit.as_tuple().exponent)
        number = UNROUNDED.scaleb(number, min(4 * len(divisor) - zeros, 0))
    return not UNROUNDED.remainder(number, unit)


# @helper is_leap_second_right
def is_leap_second_right(v: str) -> bool:
    """For text that ends in a well-formed time: second 60 comes only at 23:59 UTC."""
    clock = v[v.index(":") - 2 :]
    if clock[6:8] != "60":
        return True
    offset = 0 if v[-1] in "Zz" else int(v[-6:-3]) * 60 + int(v[-6] + v[-2:])
    return (int(clock[:2]) * 60 + int(clock[3:5]) - offset) % 1440 == 1439
