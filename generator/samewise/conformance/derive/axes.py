"""Lays numbers, decimals and times along a line, so that an edge can be found by bisection."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal, InvalidOperation
from functools import partial

from samewise.oracle.assertions import is_number
from samewise.support.json import Json
from samewise.support.numbers import UNROUNDED, read_number

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_FURTHEST = timedelta(days=700_000)
"""The greatest distance from the epoch, which leaves room to move within the calendar."""
FINEST = Decimal("1e-20")
"""The step between decimals that may have any number of places. A double cannot see it."""
_LARGEST = Decimal("1e30")


@dataclass(frozen=True, slots=True)
class Axis:
    """Maps the values of one member to positions on a number line, and back."""

    whole: bool
    position: Callable[[Json], float | None]
    value: Callable[[float], Json]
    steps: tuple[int, ...] = ()
    """How far from a known value to look for others."""
    unit: Decimal | None = None
    """For a decimal: the step that its positions count."""


def numbers(*, whole: bool) -> Axis:
    """The axis for numbers, on which each is its own position."""
    return Axis(whole, lambda value: value if is_number(value) else None, lambda number: number)


def decimals(unit: Decimal, *, is_text: bool) -> Axis:
    """The axis for decimals that are multiples of `unit`, written as numbers or as strings."""

    def position(value: Json) -> int | None:
        with suppress(InvalidOperation):
            number = Decimal(value if isinstance(value, str) else repr(value))
            return int(UNROUNDED.divide_int(number, unit)) if number.copy_abs() < _LARGEST else None
        return None

    def value(count: float) -> Json:
        number = UNROUNDED.multiply(int(count), unit)
        text = f"{number.normalize(UNROUNDED) if unit == FINEST else number:f}"
        return text if is_text else read_number(text)

    return Axis(True, position, value, unit=unit)


def of_formats(formats: Collection[str], *, is_exact: bool) -> Axis | None:
    """The axis for a `date-time` or a `date`, or None if `formats` has neither.

    Unless `is_exact`, timestamps are whole seconds in UTC, so their texts sort in time order.
    """
    if "date-time" in formats:
        unit = timedelta(microseconds=1) if is_exact else timedelta(seconds=1)
        steps = tuple(timedelta(seconds=n) // unit for n in (1, 3600, 86_400, 400 * 86_400))
        return Axis(True, partial(_since_epoch, unit), partial(_timestamp, unit), steps)
    return Axis(True, _days, _date, (1, 31, 400)) if "date" in formats else None


def _since_epoch(unit: timedelta, value: Json) -> int | None:
    with suppress(ValueError, TypeError):
        count = (datetime.fromisoformat(str(value)) - _EPOCH) // unit
        return count if abs(count * unit) < _FURTHEST else None
    return None


def _timestamp(unit: timedelta, count: float) -> str:
    return (_EPOCH + unit * int(count)).isoformat().replace("+00:00", "Z")


def _days(value: Json) -> int | None:
    with suppress(ValueError):
        day = date.fromisoformat(str(value))
        return day.toordinal() if abs(day - _EPOCH.date()) < _FURTHEST else None
    return None


def _date(days: float) -> str:
    return date.fromordinal(int(days)).isoformat()
