"""Lays numbers, dates and timestamps along a line, so that an edge can be found by bisection."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from samewise.oracle.assertions import is_number
from samewise.support.json import Json

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Axis:
    """The values of one member, in order."""

    whole: bool
    position: Callable[[Json], float | None]
    value: Callable[[float], Json]
    steps: tuple[int, ...] = ()
    """How far from a known value to look for others."""


def numbers(*, whole: bool) -> Axis:
    return Axis(whole, lambda value: value if is_number(value) else None, lambda number: number)


def of_formats(formats: Collection[str]) -> Axis | None:
    """Timestamps are whole seconds in UTC, which sort alike as text and as instants."""
    if "date-time" in formats:
        return Axis(True, _seconds, _timestamp, (1, 3600, 86_400, 400 * 86_400))
    return Axis(True, _days, _date, (1, 31, 400)) if "date" in formats else None


def _seconds(value: Json) -> int | None:
    with suppress(ValueError, TypeError):
        return (datetime.fromisoformat(str(value)) - _EPOCH) // timedelta(seconds=1)
    return None


def _timestamp(seconds: float) -> str:
    return (_EPOCH + timedelta(seconds=seconds)).isoformat().replace("+00:00", "Z")


def _days(value: Json) -> int | None:
    with suppress(ValueError):
        return date.fromisoformat(str(value)).toordinal()
    return None


def _date(days: float) -> str:
    return date.fromordinal(int(days)).isoformat()
