"""Reads numbers, amounts in strings and moments as points on a line, and writes them back."""

import math
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from fractions import Fraction

from samewise.oracle import cel_decimals
from samewise.oracle.assertions import is_number
from samewise.oracle.formats import FORMATS
from samewise.oracle.validator import Site
from samewise.sampling.numbers import common_step, literal
from samewise.support.json import Json
from samewise.support.numbers import UNROUNDED, Number, NumberRefused, exact, fraction, read_number

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_DAY = 24 * 60 * 60


@dataclass(frozen=True, slots=True)
class Scale:
    """The values of one member, which lie `step` apart."""

    step: Fraction
    write: Callable[[int], Sequence[Json]]
    """The value that is so many steps from zero, if there is one."""


def position(value: object) -> Fraction | None:
    """Where a value of a document, or a rule's result, lies on its line."""
    if cel_decimals.is_held(value):
        return Fraction(cel_decimals.value_of(value))
    if is_number(value):
        return fraction(value) if math.isfinite(value) else None
    if isinstance(value, str) and FORMATS["decimal"](value):
        return Fraction(Decimal(value))
    if isinstance(value, str) and re.match(r"\d{4}-\d\d-\d\d", value):
        with suppress(ValueError):
            value = datetime.fromisoformat(value.upper())
    if isinstance(value, datetime):
        value = value.replace(tzinfo=value.tzinfo or UTC) - _EPOCH
    return Fraction(value.total_seconds()) if isinstance(value, timedelta) else None


def scales_of(value: Json, sites: Sequence[Site]) -> list[Scale]:
    """The scale on which the value is written, and then any finer one that its schema allows."""
    if position(value) is None:
        return []
    if isinstance(value, str) and not FORMATS["decimal"](value):
        is_day = len(value) == 10
        return [Scale(Fraction(_DAY if is_day else 1), lambda n: _moment(n, is_day=is_day))]
    own = exact(value) if is_number(value) else Decimal(str(value))
    unit = Decimal(1).scaleb(min(int(own.as_tuple().exponent), 0))
    stated = [exact(step) for step in common_step(sites, whole=False)]
    steps = stated or [unit, min(unit, Decimal("0.01")), unit.scaleb(-4)]
    return [_of_numbers(step, is_text=isinstance(value, str)) for step in dict.fromkeys(steps)]


def with_places(value: Decimal) -> list[Number]:
    """The number with all its places, as in `12.50`; none if no document may hold it."""
    try:
        return [read_number(f"{value or abs(value):f}")]
    except NumberRefused:
        return literal(value)


def _of_numbers(step: Decimal, *, is_text: bool) -> Scale:
    def write(count: int) -> Sequence[Json]:
        number = UNROUNDED.multiply(step, count)
        return [f"{number:f}"] if is_text else with_places(number)

    return Scale(Fraction(step), write)


def _moment(count: int, *, is_day: bool) -> list[Json]:
    with suppress(OverflowError):
        text = (_EPOCH + timedelta(seconds=count * (_DAY if is_day else 1))).isoformat()
        return [text[:10] if is_day else text.replace("+00:00", "Z")]
    return []
