"""A rule's arithmetic on decimals. It is exact, whatever the program's decimal context."""

import functools
import math
from collections.abc import Sequence
from decimal import Decimal

from .decimals import decimal_literal, parse_decimal
from .numbers import UNROUNDED, Exact, double_text, json_number
from .rules import EvaluationError


# @helper _computed
def _computed(value: Decimal) -> Decimal:
    """A result, unless it has over 25,000 digits when written out. A zero has no sign."""
    places = -int(value.as_tuple().exponent)
    if max(value.adjusted() + 1, 1) + max(places, 0) > 25_000:
        raise EvaluationError("overflow")
    return value or value.copy_abs()


# @helper add_decimals
def add_decimals(left: Decimal, right: Decimal) -> Decimal:
    return _computed(UNROUNDED.add(left, right))


# @helper subtract_decimals
def subtract_decimals(left: Decimal, right: Decimal) -> Decimal:
    return _computed(UNROUNDED.subtract(left, right))


# @helper multiply_decimals
def multiply_decimals(left: Decimal, right: Decimal) -> Decimal:
    return _computed(UNROUNDED.multiply(left, right))


# @helper negate_decimal
def negate_decimal(value: Decimal) -> Decimal:
    return value.copy_negate() if value else value.copy_abs()


# @helper sum_of_decimals
def sum_of_decimals(items: Sequence[Decimal]) -> Decimal:
    return _computed(Decimal(functools.reduce(UNROUNDED.add, items) if items else 0))


# @helper decimal_of_double
def decimal_of_double(number: float) -> Decimal:
    if not math.isfinite(number):
        raise EvaluationError("output", f"{number} is not a decimal")
    return parse_decimal(double_text(number))


# @helper decimal_as_json
def decimal_as_json(value: Decimal) -> float:
    """The number that a JsonValue holds for it."""
    text = decimal_literal(value)
    if len(text) > 1000 or math.isinf(float(text)):
        raise EvaluationError("output", "a decimal is too long or too large")
    return json_number(Exact(text))


# @helper decimal_key
def decimal_key(value: Decimal) -> str:
    """The same for equal values, and for no others."""
    return UNROUNDED.to_sci_string(UNROUNDED.normalize(value)) if value else "0"
