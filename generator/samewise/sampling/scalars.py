"""Proposes strings and numbers for a set of subschemas, from their keywords alone."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from samewise.oracle.assertions import is_number
from samewise.oracle.validator import Site
from samewise.sampling.patterns import matching
from samewise.support.json import INT64_MIN, UINT64_MAX, Json

LONGEST = 20_000
"""No string, array or object is made longer than this."""

ONE_OF_EACH_KIND: tuple[Json, ...] = ("text", 7, 2.5, True, ["text"], {"extra": 1}, None)
ZEROES: tuple[Json, ...] = ("", 0, False, [], {})

FORMAT_SAMPLES: dict[str, tuple[str, ...]] = {
    # The first is well formed. The rest lie close to the line, on either side.
    "date-time": (
        *("2024-02-29T12:30:00Z", "2024-02-29t12:30:00.50+01:00", "1998-12-31T23:59:60Z"),
        *("2023-02-29T12:30:00Z", "2024-02-29 12:30:00Z", "2024-02-29T12:30:00"),
    ),
    "date": ("2024-02-29", "2023-02-29", "2024-2-9", "20240229"),
    "time": ("12:30:00Z", "23:59:60Z", "12:30:60Z", "12:30:00", "24:00:00Z"),
    "duration": ("P1DT2H", "P2W", "P1W2D", "PT", "PT0.5S"),
    "uuid": ("123e4567-e89b-12d3-a456-426614174000", "123e4567e89b12d3a456426614174000"),
    "email": ("name@example.com", '"a b"@example.com', "a..b@example.com", "name@"),
    "hostname": ("example.com", "1host", "-host", "a_b", "a" * 64),
    "ipv4": ("192.0.2.1", "192.0.2.256", "192.0.2.01", "192.0.2"),
    "ipv6": ("2001:db8::1", "::ffff:192.0.2.1", "2001:db8::1::2", "2001:db8::1%a"),
    "uri": ("https://example.com/a?b#c", "urn:a:b", "/relative", "https://example.com/a b"),
    "uri-reference": ("/a?b#c", "", "a b", "%zz"),
    "json-pointer": ("/a/0", "", "a", "/a~2"),
}


def stated(sites: Sequence[Site], keyword: str) -> list[Any]:
    """The keyword's value in each of the subschemas that has it."""
    return [site.keywords[keyword] for site in sites if keyword in site.keywords]


def strings(sites: Sequence[Site], length: int | None = None) -> Iterator[str]:
    """Candidate strings for these subschemas, of `length` if given. They may not all be valid."""
    least = int(max(stated(sites, "minLength"), default=0))
    most = int(min(stated(sites, "maxLength"), default=LONGEST))
    if max(least, length or 0) > LONGEST:
        return
    for name in stated(sites, "format") if length is None else ():
        yield from FORMAT_SAMPLES.get(name, ())[:1]
    patterns = list(dict.fromkeys(stated(sites, "pattern")))
    if len(patterns) > 1 and length is None:
        # Commonly one pattern gives the start and another the end.
        pieces = [next(matching(pattern), "") for pattern in patterns]
        yield from ("a".join(pieces), "a".join(reversed(pieces)))
    for pattern in patterns:
        yield from (s for s in matching(pattern, length) if length is not None or len(s) >= least)
        if length is None and least:
            yield from matching(pattern, least)
    for word in ("text", "other", "A1", "x-y"):
        size = min(max(len(word), least), most) if length is None else length
        yield (word * size)[:size]


def beside(bound: float, way: int, *, whole: bool) -> int | float:
    """The nearest double above (`way` 1) or below (-1) `bound`; if `whole`, the nearest integer."""
    if whole:
        nearest = math.floor(bound) + 1 if way > 0 else math.ceil(bound) - 1
        if INT64_MIN <= nearest <= UINT64_MAX:
            return nearest
    moved = math.nextafter(bound, way * math.inf)
    return moved if math.isfinite(moved) else bound


def limits(sites: Sequence[Site], *names: str) -> list[int | float]:
    """The numeric values of the named keywords in these subschemas."""
    return [bound for name in names for bound in stated(sites, name) if is_number(bound)]


def numbers(sites: Sequence[Site], *, whole: bool) -> Iterator[int | float]:
    """Candidate numbers for these subschemas, or integers if `whole`. They may not all be valid."""
    low = max(limits(sites, "minimum", "exclusiveMinimum"), default=None)
    high = min(limits(sites, "maximum", "exclusiveMaximum"), default=None)
    steps = [Fraction(repr(step)) for step in stated(sites, "multipleOf")]
    start = low if low is not None else min(0, (0 if high is None else high) - 8)
    if steps:
        step = math.prod(set(steps), start=Fraction(1))
        for count in (1, 3, 2, 0, 10, 100):
            multiple = (Fraction(start) // step + count) * step
            if abs(multiple) < 10**308:
                yield int(multiple) if multiple.denominator == 1 else float(multiple)
    if not whole:
        yield from (2.5, 0.75) if low is None or high is None else (low / 2 + high / 2,)
    yield from (3, 1, 2)
    yield from (math.floor(start) + more for more in (1, 2, 3, 0) if -(2**63) < start < 2**63)
    yield from (bound for bound in (low, high) if bound is not None)
    yield from (0, -1)
