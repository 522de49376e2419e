"""The numbers that neither an int nor a plain float stands for, and how a double is spelled."""

import operator
from collections.abc import Callable
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, ROUND_DOWN, Context, Decimal
from typing import Any, ClassVar, Self

# @helper UNROUNDED
# Every setting is given, or the program's own defaults would fill it in.
UNROUNDED = Context(MAX_PREC, ROUND_DOWN, MIN_EMIN, MAX_EMAX, 1, 0, [], [])


# @helper exact_value
def exact_value(v: float) -> Decimal:
    """The value of a parsed number. A plain float stands for its shortest spelling."""
    return v.value if type(v) is Exact else Decimal(repr(v))


# @helper _by_value
def _by_value(test: Callable[[Decimal, Decimal], bool]) -> Callable[[Any, Any], bool]:
    return lambda a, b: type(b) in NUMBERS and test(a.value, exact_value(b))


# @helper Exact
class Exact(float):
    """A literal while its document is checked and read. It compares by its exact value."""

    __slots__ = ("is_taken", "may_be_rounded", "text", "value")

    def __init__(self, text: str) -> None:
        self.text, self.value = text, Decimal(text)
        self.is_taken = False
        """Whether a field has converted it. If not, a JsonValue may still hold it."""
        self.may_be_rounded = False
        """Whether it was written from a float that has no digit to spare."""

    __eq__ = _by_value(operator.eq)
    __lt__, __le__ = _by_value(operator.lt), _by_value(operator.le)
    __gt__, __ge__ = _by_value(operator.gt), _by_value(operator.ge)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        if abs(self) <= 1e20 and self.is_integer():
            return hash(self.value)
        if abs(self) < 2**53 and fits_double(self):
            return hash(float(self))
        # Long numbers with one hash are easy to make, and texts are not.
        return hash(UNROUNDED.to_sci_string(UNROUNDED.normalize(self.value)))

    def __int__(self) -> int:
        return int(self.value)

    def is_integer(self) -> bool:
        return self.value == UNROUNDED.to_integral_value(self.value)


# @helper NUMBERS
NUMBERS = frozenset([int, float, Exact])


# @helper fits_double
def fits_double(v: float) -> bool:
    """Whether a parsed number has the value of its nearest double's shortest spelling."""
    return exact_value(v) == exact_value(float(v))


# @helper _LongFloat
class _LongFloat(float):
    """The nearest double to a literal that has more digits. It is written as it was read."""

    __slots__ = ("json_literal",)

    # The json module writes any float by its value, so an encoder must know which ones to
    # look for. One package may be handed another's, so all share the first one's table.
    live_long_floats: ClassVar[dict[int, str]] = {}

    def __init__(self, text: str) -> None:
        self.json_literal = text
        LONG_FLOATS[id(self)] = repr(self)

    def __del__(self) -> None:
        self.live_long_floats.pop(id(self), None)

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self.json_literal,)


# @helper LONG_FLOATS
LONG_FLOATS = _LongFloat.live_long_floats = next(
    vars(cls)["live_long_floats"]
    for cls in float.__subclasses__()
    if "live_long_floats" in vars(cls)
)
"""The nearest double's text, by the id of each _LongFloat that is alive."""


# @helper json_number
def json_number(number: Exact) -> float:
    """A literal as a JsonValue holds it."""
    if number.text.lstrip("-").isdigit():
        return int(number)
    return float(number) if fits_double(number) else _LongFloat(number.text)


# @helper long_float
def long_float(literal: str) -> float:
    """A fraction that fits no double, as a JsonValue holds it. The native engine calls this."""
    return _LongFloat(literal)


# @helper double_text
def double_text(number: float) -> str:
    """As JavaScript writes a finite double, but with an exponent from 2^53 up, and -0.0."""
    value = UNROUNDED.normalize(Decimal(repr(float(number))))
    if not value:
        return "-0.0" if value.is_signed() else "0"
    if 1e-6 <= abs(number) < 2**53:
        return f"{value:f}"
    return f"{value:e}"
