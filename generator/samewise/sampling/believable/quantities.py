"""Proposes numbers of a likely size. They are made in decimal, so no digit is a rounding error."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from samewise.oracle.assertions import is_number
from samewise.oracle.formats import width_of
from samewise.oracle.validator import Site
from samewise.sampling import numbers
from samewise.sampling.believable.scales import with_places
from samewise.sampling.believable.scene import WITHOUT_CENTS, Boldness, Scene, Spot
from samewise.sampling.believable.subjects import of_number
from samewise.sampling.scalars import stated
from samewise.support.numbers import ROUNDS_BELOW, UNROUNDED, Number, exact, fraction, read_number


@dataclass(frozen=True, slots=True)
class _Range:
    low: Fraction | int
    high: Fraction | int
    places: int = 2
    """The digits after the point, where fractions are allowed."""
    is_open_ended: bool = True
    """Whether small values are the commoner, and larger ones still make sense."""


_RANGES = {
    "money": _Range(1, 2500),
    "minor": _Range(100, 250_000, 0),
    "rate": _Range(Fraction(1, 2), 2, 4, False),
    "percent": _Range(0, 100, 1, False),
    "share": _Range(0, 1, 2, False),
    "age": _Range(18, 90, 0, False),
    "year": _Range(1995, 2030, 0, False),
    "month": _Range(1, 12, 0, False),
    "day": _Range(1, 28, 0, False),
    "hour": _Range(0, 23, 0, False),
    "port": _Range(1024, 9999, 0, False),
    "seconds": _Range(1, 600, 0),
    "milliseconds": _Range(10, 30_000, 0),
    "quantity": _Range(1, 12, 0),
    "rating": _Range(1, 5, 1, False),
    "weight": _Range(Fraction(1, 5), 80, 1),
    "length": _Range(5, 2000, 1),
    "temperature": _Range(-5, 35, 1, False),
    "bytes": _Range(512, 8_000_000, 0),
    "count": _Range(1, 100, 0),
    "total": _Range(1, 2500),
    "id": _Range(1000, 9_999_999, 0),
    "latitude": _Range(-90, 90, 5, False),
    "longitude": _Range(-180, 180, 5, False),
}
_ANY = _Range(1, 1000)
_STATUSES = (200, 201, 400, 401, 403, 404, 409, 422, 429, 500, 503)
_WIDEST_USED_WHOLE = 100_000
_MOST_PLACES = 400
_DRAWS = 6


def propose(scene: Scene, sites: Sequence[Site], spot: Spot, *, whole: bool) -> Iterator[Number]:
    """Numbers for the spot, or integers if `whole`, the likeliest first. Not all may be valid."""
    meaning = of_number(spot.subject)
    kind = meaning.kind if spot.boldness < Boldness.FREE else ""
    shown = [example for example in spot.examples if is_number(example)]
    if kind == "epoch" and all(example > 10**8 for example in shown):
        is_fine = any(example > 10**11 for example in shown)
        yield int(scene.moment(spot).timestamp()) * (1000 if is_fine else 1)
    elif kind in ("latitude", "longitude") and not whole:
        town = scene.town((spot.holder, meaning.qualifier), spot.boldness)
        yield read_number(getattr(town, kind))
    elif kind == "http_status" and not spot.boldness:
        yield from shown or scene.random.sample(_STATUSES, len(_STATUSES))
    usual = _usual(scene, kind, shown, whole=whole)
    if spot.boldness and usual.is_open_ended:
        usual = replace(usual, high=usual.high * 100**spot.boldness)
    elif spot.boldness and usual.places:
        usual = replace(usual, places=usual.places + 2)
    if spot.boldness is Boldness.FREE:
        usual = replace(usual, low=0, places=6, is_open_ended=False)
    for _ in range(_DRAWS):
        yield from _drawn(scene, sites, usual, whole=whole, is_named=bool(kind in _RANGES or shown))
    yield from numbers.candidates(sites, whole=whole)


def amount(scene: Scene, boldness: Boldness) -> Decimal:
    """A sum of money in the scene's currency."""
    usual = _usual(scene, "money", [], whole=False)
    usual = replace(usual, high=usual.high * 100**boldness)
    return exact(_drawn(scene, (), usual, whole=False, is_named=True)[0])


def _usual(scene: Scene, kind: str, shown: Sequence[Number], *, whole: bool) -> _Range:
    usual = _RANGES.get("minor" if kind == "money" and whole else kind, _ANY)
    if kind == "share" and whole:
        usual = _RANGES["percent"]
    if usual.is_open_ended and any(shown):
        example = scene.random.choice([each for each in shown if each])
        ends = sorted([fraction(example) / 2, fraction(example) * 2])
        places = min(max(-int(exact(example).as_tuple().exponent), 0), 6)
        usual = _Range(ends[0], ends[1], 2 if kind == "money" else places)
    if kind in ("money", "total") and not whole:
        scene.has_cents |= scene.currency is None
        if scene.currency in WITHOUT_CENTS:
            return _Range(usual.low * 100, usual.high * 100, 0)
    return usual


def _drawn(
    scene: Scene, sites: Sequence[Site], usual: _Range, *, whole: bool, is_named: bool
) -> list[Number]:
    low, high = _within_bounds(sites, usual, is_named=is_named)
    steps = [exact(step) for step in numbers.common_step(sites, whole=whole)]
    places = 0 if whole else usual.places
    step = steps[0] if steps else Decimal(1).scaleb(-places)
    while not (steps or whole) and 0 < high - low < Fraction(step) * 3 and places < _MOST_PLACES:
        step, places = step.scaleb(-1), places + 1
    stride = Fraction(step)
    if steps and (Fraction(1, 10**places) / stride).denominator == 1 and high - low >= 3:
        stride = Fraction(1, 10**places)  # A step that is finer than such a value needs.
    first, last = math.ceil(low / stride), math.floor(high / stride)
    if last - first < 3 and steps:  # The usual range is too narrow for so coarse a step.
        floor, ceiling = _bounds(sites)
        last = first + 20 if ceiling is None else min(first + 20, math.floor(ceiling / stride))
        first = first if first <= last or floor is None else math.ceil(floor / stride)
    first = min(first, last)
    count = scene.random.randint(first, last)
    if usual.is_open_ended and is_named and last - first > 50:
        count = first + (count - first) * scene.random.randint(1, 100) ** 2 // 10_000
    value = UNROUNDED.multiply(step, Decimal(int(count * stride / Fraction(step))))
    if abs(value) >= ROUNDS_BELOW and not (whole or steps):
        # A double would lose some digits of so large a number, and its field would refuse it.
        return numbers.literal(Decimal(f"{value:.9e}"))
    return [int(value)] if whole else with_places(value)


def _bounds(sites: Sequence[Site]) -> tuple[Fraction | None, Fraction | None]:
    widths = [width for width in map(width_of, stated(sites, "format")) if width]
    lows = [*numbers.limits(sites, "minimum", "exclusiveMinimum"), *(w[0] for w in widths)]
    highs = [*numbers.limits(sites, "maximum", "exclusiveMaximum"), *(w[1] for w in widths)]
    return max(map(fraction, lows), default=None), min(map(fraction, highs), default=None)


def _within_bounds(
    sites: Sequence[Site], usual: _Range, *, is_named: bool
) -> tuple[Fraction, Fraction]:
    """The part of the usual range that the schema allows, or else a like range that it does."""
    floor, ceiling = _bounds(sites)
    is_used_whole = floor is not None and ceiling is not None and not is_named
    if is_used_whole and (ceiling or 0) - (floor or 0) <= _WIDEST_USED_WHOLE:
        return Fraction(floor or 0), Fraction(ceiling or 0)
    low = Fraction(usual.low if floor is None else max(usual.low, floor))
    high = Fraction(usual.high if ceiling is None else min(usual.high, ceiling))
    if low < high:
        return low, high
    span = max(Fraction(usual.high - usual.low), abs(low if floor == low else high) / 100)
    if floor is not None and floor >= usual.high:
        return floor, floor + span if ceiling is None else min(ceiling, floor + span)
    least = high - span if floor is None else max(floor, high - span)
    return max(least, Fraction(0)) if high > 0 else least, high
