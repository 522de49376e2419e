"""The keywords that take more than an operator."""

import json
from collections.abc import Hashable
from fractions import Fraction
from typing import Any


# @helper is_whole_float
def is_whole_float(v: Any) -> bool:
    return type(v) is float and v.is_integer()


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
    return frozenset(map(fingerprint, json.loads(text)))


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
    return Fraction(repr(v)) % Fraction(divisor) == 0


# @helper is_leap_second_right
def is_leap_second_right(v: str) -> bool:
    """For text that ends in a well-formed time: second 60 comes only at 23:59 UTC."""
    clock = v[v.index(":") - 2 :]
    if clock[6:8] != "60":
        return True
    offset = 0 if v[-1] in "Zz" else int(v[-6:-3]) * 60 + int(v[-6] + v[-2:])
    return (int(clock[:2]) * 60 + int(clock[3:5]) - offset) % 1440 == 1439
