"""JSON numbers with their exact decimal values.

A number is an `int`, a plain `float` below 2^53 that stands for its shortest spelling, or an
`Exact`, which is any other literal. Any two of them compare and hash by their decimal values.
Arithmetic on a `float` rounds, so code that must not round uses `exact` or `fraction`.
"""

import math
import operator
from collections.abc import Callable
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context, Decimal
from fractions import Fraction
from functools import cached_property
from typing import Self, TypeAlias

Number: TypeAlias = int | float

MAX_LITERAL = 1000
"""The most characters that a number's literal may have."""
MAX_EXPONENT = 10_000
"""The largest exponent, of either sign, that a literal may be written with."""
ROUNDS_BELOW = 10**13
"""From here up, rounding a literal to a double could change an id or a cent."""
UNROUNDED = Context(prec=MAX_PREC, Emax=MAX_EMAX, Emin=MIN_EMIN)
"""A context in which adding, subtracting and multiplying never round."""

_PLAIN_BELOW = 2**53
_MOST_WRITTEN_OUT = 40


class NumberRefused(ValueError):
    """A literal that no document or schema may hold. `keyword` is `range` or `limit`."""

    def __init__(self, keyword: str, cause: str) -> None:
        super().__init__(cause)
        self.keyword, self.cause = keyword, cause


def _by_value(test: Callable[[Decimal, Decimal], bool]) -> Callable[["Exact", object], bool]:
    def compare(self: "Exact", other: object) -> bool:
        if isinstance(other, float) and math.isnan(other):
            return test is operator.ne
        if not isinstance(other, int | float):
            return NotImplemented  # type: ignore[no-any-return]
        return test(self.decimal, exact(other))

    return compare


class Exact(float):
    """A number that keeps its literal. To arithmetic, it is the nearest double."""

    text: str

    def __new__(cls, text: str) -> Self:
        self = super().__new__(cls, text)
        self.text = text
        return self

    @cached_property
    def decimal(self) -> Decimal:
        return Decimal(self.text)

    __eq__, __ne__ = _by_value(operator.eq), _by_value(operator.ne)
    __lt__, __le__ = _by_value(operator.lt), _by_value(operator.le)
    __gt__, __ge__ = _by_value(operator.gt), _by_value(operator.ge)

    def __hash__(self) -> int:
        nearest = float(self)
        return hash(nearest if abs(nearest) < _PLAIN_BELOW else self.decimal)

    def __repr__(self) -> str:
        return self.text

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self.text,)

    def __bool__(self) -> bool:
        return bool(self.decimal)

    def __int__(self) -> int:
        return int(self.decimal)

    __trunc__ = __int__

    def __floor__(self) -> int:
        return math.floor(self.decimal)

    def __ceil__(self) -> int:
        return math.ceil(self.decimal)

    def __neg__(self) -> "Exact":
        return Exact(self.text[1:] if self.text[0] == "-" else f"-{self.text}")

    def __abs__(self) -> "Exact":
        return Exact(self.text.removeprefix("-"))

    def is_integer(self) -> bool:
        return self.decimal == self.decimal.to_integral_value()


def read_number(literal: str) -> Number:
    """The number that a JSON literal spells. Raises NumberRefused past the limits."""
    if len(literal) > MAX_LITERAL:
        raise NumberRefused("limit", f"a number of over {MAX_LITERAL:,} characters")
    nearest = float(literal)
    if math.isinf(nearest):
        raise NumberRefused("range", "a number that no binary64 holds")
    if literal.lstrip("-").isdigit():
        return int(literal)
    if abs(nearest) < _PLAIN_BELOW and repr(nearest) == literal:
        return nearest
    if abs(int(literal.lower().partition("e")[2] or 0)) > MAX_EXPONENT:
        raise NumberRefused("limit", f"a number with an exponent beyond {MAX_EXPONENT:,}")
    return Exact(literal)


def json_literal(number: str) -> str:
    """A number such as `+007.50` or `.5`, with the same digits as JSON has to spell it."""
    digits, marker, exponent = number.lstrip("+-").lower().partition("e")
    whole, point, places = digits.partition(".")
    sign, places = "-" if number[0] == "-" else "", places or "0" * len(point)
    return f"{sign}{whole.lstrip('0') or 0}{point}{places}{marker}{exponent}"


def exact(number: Number) -> Decimal:
    """The number's decimal value."""
    if isinstance(number, Exact):
        return number.decimal
    return Decimal(number if isinstance(number, int) else repr(number))


def fraction(number: Number) -> Fraction:
    """The number's decimal value, for arithmetic that divides."""
    return Fraction(exact(number))


def fits_double(number: Number) -> bool:
    """Whether it has the value of its nearest double's shortest spelling."""
    return type(number) is float or exact(number) == exact(float(number))


def is_held_as_double(number: Number) -> bool:
    """Whether a `number` field takes it: it fits, or else it is small or has an exponent."""
    has_exponent = isinstance(number, Exact) and "e" in number.text.lower()
    return abs(number) < ROUNDS_BELOW or has_exponent or fits_double(number)


def double_text(number: float) -> str:
    """A finite double as JavaScript writes it, but with an exponent from 2^53 up, and -0.0."""
    value = Decimal(repr(float(number))).normalize(UNROUNDED)
    if not value:
        return "-0.0" if value.is_signed() else "0"
    return f"{value:f}" if 1e-6 <= abs(float(number)) < _PLAIN_BELOW else f"{value:e}"


def of_double(number: float) -> float:
    """A finite double, as the number that its shortest spelling stands for."""
    nearest = float(number)
    return nearest if abs(nearest) < _PLAIN_BELOW else Exact(double_text(nearest))


def of_decimal(value: Decimal) -> Number:
    """A decimal as a number, spelled in the one way that all equal numbers are."""
    value = value.normalize(UNROUNDED)
    is_whole, nearest = value == value.to_integral_value(), float(value)
    if is_whole and -(2**63) <= value < 2**64:
        return int(value)
    if math.isfinite(nearest) and value == exact(nearest):
        return of_double(nearest)
    if abs(value.adjusted()) >= _MOST_WRITTEN_OUT:
        return Exact(f"{value:e}")
    return int(value) if is_whole else Exact(f"{value:f}")


def canonical(number: Number) -> Number:
    """The number, spelled in the one way that all equal numbers are: 1.0 is 1."""
    if type(number) is float and abs(number) < _PLAIN_BELOW:
        return int(number) if number.is_integer() else number
    return number if type(number) is int and abs(number) < 2**63 else of_decimal(exact(number))


def divides(divisor: Number, number: Number) -> bool:
    """`multipleOf`, in decimal, so that 0.1 divides 0.3."""
    return not UNROUNDED.remainder(exact(number), exact(divisor))
