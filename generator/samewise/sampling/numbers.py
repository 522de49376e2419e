"""Proposes numbers for a set of subschemas, and makes a number's neighbours without rounding."""

import math
from collections.abc import Iterator, Sequence
from decimal import Decimal

from samewise.oracle.assertions import is_number
from samewise.oracle.validator import Site
from samewise.support.numbers import (
    UNROUNDED,
    Number,
    NumberRefused,
    exact,
    fits_double,
    fraction,
    is_held_as_double,
    of_decimal,
    of_double,
    read_number,
)

_HAIR = 24
"""How many places below a number's first digit a change is surely lost on a double."""
_FAR_UP = 12345678901234567


def limits(sites: Sequence[Site], *names: str) -> list[Number]:
    """The numeric values of the named keywords in these subschemas."""
    found = (site.keywords.get(name) for name in names for site in sites)
    return [limit for limit in found if is_number(limit)]


def literal(value: Decimal) -> list[Number]:
    """A list of the one number with this value, or an empty list if no document may hold it."""
    try:
        return [read_number(repr(of_decimal(value)))]
    except NumberRefused:
        return []


def plus(number: Number, step: Number, times: Number = 1) -> list[Number]:
    """`number + step * times`, exactly, as `literal` gives it."""
    return literal(UNROUNDED.fma(exact(step), exact(times), exact(number)))


def beside(bound: Number, way: int, *, whole: bool) -> Number:
    """The nearest double above (`way` 1) or below (-1) `bound`; if `whole`, the nearest integer."""
    if whole:
        return math.floor(bound) + 1 if way > 0 else math.ceil(bound) - 1
    nearest = of_double(bound)
    if nearest > bound if way > 0 else nearest < bound:
        return nearest
    moved = math.nextafter(nearest, way * math.inf)
    return of_double(moved) if math.isfinite(moved) else bound


def a_hair_from(number: Number, way: int) -> list[Number]:
    """A number above or below `number` that a double cannot tell from it, as `literal` gives it."""
    value = exact(number).normalize(UNROUNDED)
    place = min(value.adjusted() - _HAIR, int(value.as_tuple().exponent) - 1) if value else -400
    return literal(UNROUNDED.add(value, Decimal(f"{way}e{place}")))


def multiple_near(number: Number, step: Number, more: int) -> list[Number]:
    """The multiple of `step` that is `more` steps above the last one up to `number`."""
    return plus(0, step, fraction(number) // fraction(step) + more)


def common_step(sites: Sequence[Site], *, whole: bool) -> list[Number]:
    """The least common multiple of each `multipleOf`, and of 1 if `whole`. There may be none."""
    steps = [exact(step) for step in limits(sites, "multipleOf")]
    if not steps:
        return []
    steps += [Decimal(1)] * whole
    unit = min(int(step.as_tuple().exponent) for step in steps)
    counts = (int(step.scaleb(-unit, UNROUNDED)) for step in steps)
    return literal(Decimal(math.lcm(*counts)).scaleb(unit, UNROUNDED))


def _ends(sites: Sequence[Site]) -> tuple[Number | None, Number | None]:
    return (
        max(limits(sites, "minimum", "exclusiveMinimum"), default=None),
        min(limits(sites, "maximum", "exclusiveMaximum"), default=None),
    )


def candidates(sites: Sequence[Site], *, whole: bool) -> list[Number]:
    """Candidate numbers for these subschemas, or integers if `whole`. They may not all be valid."""
    found = [*_candidates(sites, whole=whole)]
    # A valid number that its field refuses would spoil each document that is built around it.
    is_integer = any("number" not in site.keywords.get("type", "number") for site in sites)
    if is_integer:
        return sorted(found, key=lambda number: not -(2**63) <= number < 2**64)
    return sorted(found, key=lambda number: not is_held_as_double(number))


def _candidates(sites: Sequence[Site], *, whole: bool) -> Iterator[Number]:
    low, high = _ends(sites)
    start = low if low is not None else min(0, math.floor(high or 0) - 8)
    for step in common_step(sites, whole=whole):
        for count in (1, 3, 2, 0, 10, 100):
            yield from multiple_near(start, step, count)
        yield step  # With a very fine step, those are all too long to write.
    if not whole and low is not None and high is not None:
        middle = UNROUNDED.multiply(UNROUNDED.add(exact(low), exact(high)), Decimal("0.5"))
        yield from (of_double(float(middle)), *literal(middle))
    elif not whole:
        yield from (2.5, 0.75)
    yield from (3, 1, 2)
    yield from (math.floor(start) + more for more in (1, 2, 3, 0))
    yield from (bound for bound in (low, high) if bound is not None)
    for bound, way in ((low, 1), (high, -1)):
        yield from () if bound is None else (beside(bound, way, whole=whole),)
    yield from (0, -1)


def long_candidates(sites: Sequence[Site], *, whole: bool) -> Iterator[Number]:
    """Candidates that no double holds. They may not all be valid."""
    low, high = _ends(sites)
    steps = common_step(sites, whole=whole) or ([1] if whole else [])
    found: list[Number] = []
    for start, way in ((_FAR_UP, 1), (-_FAR_UP, -1), (high, -1), (low, 1)):
        if start is not None and steps:
            found += (n for count in (1, 2, 3) for n in multiple_near(start, steps[0], way * count))
        elif start is not None:
            found += plus(start, 0.89, way) if abs(start) == _FAR_UP else a_hair_from(start, way)
    return (number for number in found if not fits_double(number))
