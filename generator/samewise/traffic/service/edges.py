"""Values at the edge of what one place allows, on either side of it.

Only values that every common framework reads alike are proposed. A pattern is never tried with a
final line feed or a digit of another script, and a length is never measured in emoji.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from samewise.oracle.assertions import is_number
from samewise.oracle.formats import FORMATS, width_of
from samewise.oracle.text import brief
from samewise.sampling import numbers, patterns, structure
from samewise.support.json import SAFE_MAX, Json
from samewise.support.numbers import read_number
from samewise.traffic.service.spots import Spot

_LONGEST_IN_BODY = 20_000
_LONGEST_IN_HEAD = 1100
_LONGEST_RUN = 80
_RUN = re.compile("[0-9]+|[a-z]+|[A-Z]+")
_AWKWARD = "a b+c&d=é"
_LONG_INTEGER = 1234567890123456789
_LONG_DECIMALS = ("12345678901234567.89", "0.12345678901234567891")
"""No double holds these, and no number of a service's own is likely to be near them."""
_EXTREMES = {
    "date-time": ("9999-12-31T23:59:59Z", "1900-01-01T00:00:00Z"),
    "date": ("9999-12-31", "1900-01-01"),
}
_FORMATS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "date-time": (
        ("2028-02-29T12:30:00.250+05:30", "2025-12-31T23:59:59Z"),
        ("next week", "2027-02-30T12:30:00Z", "2027-03-01T12:30:00", "2027-03-01"),
    ),
    "date": (("2024-02-29",), ("next week", "2023-02-30", "2024-03-01T12:30:00Z", "01/03/2024")),
    "time": (("12:30:00.250+05:30",), ("noon", "25:00:00Z")),
    "duration": (("PT36H", "P1DT2H30M", "P2W"), ("a week", "P1X")),
    "uuid": (
        ("0194D5A0-7B3C-7DEF-8ABC-0123456789AB",),
        ("not-a-uuid", "123e4567-e89b-42d3-a456-42661417400g"),
    ),
    "email": (("first.last+tag@example.com",), ("no-address", "name@")),
    "hostname": (("a-1.example.com",), ("not a host!",)),
    "ipv4": (("192.0.2.255",), ("192.0.2.256", "no-address")),
    "ipv6": (("2001:db8::1",), ("2001:db8::1::2", "no-address")),
    "uri": (("https://example.com:8443/a/b?c=d",), ("not a uri",)),
    "json-pointer": (("/a/0",), ("a",)),
    "byte": (("+/+/dGV4dA==",), ("not base64!", "dGV4*dA==")),
    "decimal": (("0.10",), ("twelve", "1,5")),
}
"""For each format, well-formed values that a narrow check misses, and plainly malformed ones."""


@dataclass(frozen=True, slots=True)
class Edge:
    """A value for one place, and what is meant by it."""

    rank: int
    """Those with a lower one tell more, and are sent sooner."""
    is_valid: bool
    keyword: str
    description: str
    value: Json
    may_be_refused: bool = False
    """Whether it is valid, and yet so unusual that only a crash on it is a fault."""


def scalar_edges(spot: Spot) -> Iterator[Edge]:
    """Values to put in place of the spot's own. The oracle has yet to confirm each."""
    yield from _types(spot)
    if listed := [[value] for value in spot.stated("const")] or spot.stated("enum"):
        yield from _listed(spot, min(listed, key=len))
    elif isinstance(spot.value, bool):
        yield Edge(2, True, "type", f"is {brief(not spot.value)}", not spot.value)
    elif is_number(spot.value):
        found = chain(_numbers(spot), _digits(spot))
        yield from (e for e in found if not e.is_valid or _is_well_formed(spot, e.value))
    elif isinstance(spot.value, str):
        found = chain(_digits(spot), _formats(spot), _lengths(spot), _patterns(spot), _texts(spot))
        yield from (e for e in found if not e.is_valid or _is_well_formed(spot, e.value))


def faults_of(spot: Spot, value: Json) -> set[str]:
    """The keywords at the spot itself that refuse the value, in the branches of its own value."""
    outcomes = (site.validator.outcome(site, value) for site in spot.applied)
    return {keyword for each in outcomes for keyword in each.faults} - {"anyOf", "oneOf"}


def _format_names(spot: Spot) -> list[str]:
    encoded = ["byte" for name in spot.stated("contentEncoding") if str(name).lower() == "base64"]
    return [str(name) for name in (*spot.stated("format"), *encoded) if name != "password"]


def _is_well_formed(spot: Spot, value: Any) -> bool:
    """Whether it has the spot's formats, which a service may check even where we do not."""
    if not isinstance(value, str):
        widths = filter(None, map(width_of, _format_names(spot)))
        return all(low <= value <= high for low, high in widths)
    if spot.stated("contentMediaType") and "byte" not in _format_names(spot):
        return False
    return all(name in FORMATS and FORMATS[name](value) for name in _format_names(spot))


def _types(spot: Spot) -> Iterator[Edge]:
    value, wrong = spot.value, list[tuple[int, Json]]()
    if isinstance(value, bool):
        wrong = [(2, "maybe")] + ([] if spot.is_text else [(3, "true"), (3, 1)])
    elif is_number(value):
        wrong = [(2, "many"), *((2, n) for n in numbers.plus(value, 0.5)[: abs(value) < 2**40])]
        wrong += [] if spot.is_text else [(3, brief(value)), (4, True)]
    elif spot.is_text:
        return
    elif isinstance(value, str):
        is_numeric = re.fullmatch(r"-?(0|[1-9][0-9]{0,17})(\.[0-9]{1,9})?", value)
        wrong = [(2, read_number(value) if is_numeric else 7), (4, [value]), (5, True)]
    elif isinstance(value, list):
        wrong = [(2, value[0] if value else "text"), (5, {})]
    elif isinstance(value, dict):
        wrong = [(3, "text"), (3, [])]
    if isinstance(value, str | list | dict):
        wrong += [(7, 0.42)]  # A parser may give a fraction another class than a whole number.
    for rank, other in wrong:
        yield Edge(rank, False, "type", f"is of the wrong type, {brief(other, 24)}", other)
    if not spot.is_text and value is not None:
        yield Edge(1 if spot.passes(None) else 2, spot.passes(None), "type", "is null", None)


def _listed(spot: Spot, values: list[Json]) -> Iterator[Edge]:
    keyword = "const" if spot.stated("const") else "enum"
    for index, value in enumerate(values):
        rank = 1 if index == len(values) - 1 else 2 if index < 8 else 4 if index < 24 else 7
        yield Edge(rank, True, keyword, f"is {brief(value)}", value)
    misses: list[tuple[int, Json]] = []
    if isinstance(own := spot.value, str):
        last = "X" if own.isupper() else "x"
        misses = [(1, own[:-1] + last if own[-1:] != last else own + last), (4, own.swapcase())]
        misses += [(3, "CHF")] * ("USD" in values or "EUR" in values) + [(5, "")]
    elif isinstance(own, bool):
        misses = [(1, not own)]
    elif found := sorted(filter(is_number, values)):
        near = [n for x in (found[-1], found[0]) for way in (1, -1) for n in numbers.plus(x, way)]
        misses = [(1 + n, miss) for n, miss in enumerate(x for x in near if x not in found)]
    for rank, miss in misses:
        yield Edge(rank, False, keyword, f"is not listed, {brief(miss)}", miss)


def _numbers(spot: Spot) -> Iterator[Edge]:
    is_whole = "number" not in structure.kinds(spot.applied)
    steps = numbers.limits(spot.applied, "multipleOf")
    step = steps[0] if steps and not (is_whole and steps[0] < 1) else 1 if is_whole else 0.001
    for keyword in ("maximum", "minimum", "exclusiveMaximum", "exclusiveMinimum"):
        for bound in numbers.limits(spot.applied, keyword):
            near = [x for more in (-1, 0, 1) for x in numbers.multiple_near(bound, step, more)]
            near = [int(x) if x == int(x) else x for x in near]
            inward = sorted(near, reverse=keyword.endswith("aximum"))
            edge = f"its {keyword} {brief(bound)}"
            for value in [x for x in inward if keyword in faults_of(spot, x)][-1:]:
                yield Edge(1, False, keyword, f"is {brief(value)}, just past {edge}", value)
            for value in [x for x in inward if not faults_of(spot, x)][:1]:
                yield Edge(1, True, keyword, f"is {brief(value)}, just within {edge}", value)
    for each in steps[:1]:
        near = [x for by in (0.5, -0.5) for x in numbers.plus(spot.value, each, by)]
        near = [*numbers.plus(spot.value, 1), *near] if is_whole else near
        for value in [x for x in near if faults_of(spot, x) == {"multipleOf"}][:1]:
            yield Edge(1, False, "multipleOf", f"is {brief(value)}, which is no multiple", value)
        for value in (x for times in (7, 1999) for x in numbers.plus(0, each, times)):
            yield Edge(3, True, "multipleOf", f"is the multiple {brief(value)}", value)
    for name in _format_names(spot):
        if width := width_of(name):
            for way, end in ((1, width[1]), (-1, width[0])):
                yield Edge(2 if way > 0 else 4, True, "format", f"is at the end of {name}", end)
                yield Edge(2 if way > 0 else 4, False, "format", f"is past {name}", end + way)
    if is_whole and not _format_names(spot):
        for power in (31, 63):
            yield Edge(5, True, "extreme", f"is 2^{power}", 2**power, may_be_refused=True)
    usual = [0, -1, 1_000_000] if is_whole else [0, -1.5, 12.25, 3, 1_000_000.5]
    yield from (Edge(3, True, "type", f"is {brief(value)}", value) for value in usual)


def _digits(spot: Spot) -> Iterator[Edge]:
    """A number that the format says is kept whole, and that a double would change."""
    for name in _format_names(spot):
        is_wide = (width_of(name) or (0, 0))[1] > SAFE_MAX
        texts = _LONG_DECIMALS if name == "decimal" else (str(_LONG_INTEGER),) * is_wide
        values = (text if isinstance(spot.value, str) else read_number(text) for text in texts)
        for value in islice(filter(spot.passes, values), 1):
            is_small = float(value) < 1
            yield Edge(1, True, "digits", f"is {brief(value)}", value, may_be_refused=is_small)


def _formats(spot: Spot) -> Iterator[Edge]:
    for name in _format_names(spot):
        good, bad = _FORMATS.get(name, ((), ("twelve",) if width_of(name) else ()))
        for rank, value in enumerate(bad, 1):
            yield Edge(min(rank, 3), False, "format", f"is no {name}, {brief(value)}", value)
        for rank, value in enumerate(good, 2):
            yield Edge(rank, True, "format", f"is {brief(value)}", value)
        for value in _EXTREMES.get(name, ()):
            yield Edge(5, True, "extreme", f"is {brief(value)}", value, may_be_refused=True)


def _lengths(spot: Spot) -> Iterator[Edge]:
    longest = _LONGEST_IN_BODY if spot.path[0] == "body" else _LONGEST_IN_HEAD
    for keyword, way in (("maxLength", 1), ("minLength", -1)):
        for bound in (int(n) for n in numbers.limits(spot.applied, keyword) if 0 < n < longest):
            edge = f"its {keyword} {bound}"
            outside = [*_resized(spot, bound + way)]
            value = min(outside, key=lambda each: len(faults_of(spot, each)))
            yield Edge(1, False, keyword, f"is just past {edge}", value)
            inside = (x for x in _resized(spot, bound) if not faults_of(spot, x))
            for value in islice(inside, not _format_names(spot)):
                yield Edge(1, True, keyword, f"is at {edge}", value)
            if spot.is_free_text and way > 0:
                yield Edge(4, True, keyword, f"is at {edge}, with accents", "é" * bound)


def _resized(spot: Spot, size: int) -> Iterator[str]:
    own: str = spot.value.strip() or "a"
    yield own[:size].rstrip().ljust(size, own[-1])
    yield own[-size:].rjust(size, own[0]) if size else ""
    for pattern in spot.stated("pattern"):
        yield from islice(_plain(patterns.matching(pattern, size)), 3)


def _plain(texts: Iterable[str]) -> Iterator[str]:
    return (x for x in texts if x.isascii() and x.isprintable() and x == x.strip())


def _patterns(spot: Spot) -> Iterator[Edge]:
    if not spot.stated("pattern"):
        return
    own: str = spot.value
    near = [f"{own}!", f"!{own}", own.swapcase(), own[:-1] + "x", own[:-1] + "0", own[1:], "!"]
    misses = [*_plain(text for text in near if "pattern" in faults_of(spot, text))]
    runs = [*_RUN.finditer(own)]
    for run in dict.fromkeys([*runs[-2:], *runs[:2]]):
        for sizes in (range(len(run[0]) + 1, _LONGEST_RUN), range(len(run[0]) - 1, -1, -1)):
            last = own
            for size in sizes:
                text = own[: run.start()] + run[0][:size].ljust(size, run[0][-1]) + own[run.end() :]
                if faults := faults_of(spot, text):
                    if "pattern" in faults:
                        yield Edge(2, True, "pattern", f"is {brief(last)}", last)
                        misses.insert(1, text)
                    break
                last = text
    for index, miss in enumerate(misses):
        rank = 1 if index < 3 else 2 if index < 6 else 3
        yield Edge(rank, False, "pattern", f"misses its pattern, {brief(miss)}", miss)
    for pattern in spot.stated("pattern"):
        for index, match in enumerate(islice(_plain(patterns.matching(pattern)), 6)):
            yield Edge(3 + index // 2, True, "pattern", f"is {brief(match)}", match)


def _texts(spot: Spot) -> Iterator[Edge]:
    if spot.is_free_text and not structure.known_values(spot.applied[-1]):
        yield Edge(3, True, "type", "has accents and punctuation", _AWKWARD)
        if not spot.is_text:
            yield Edge(3, True, "minLength", "is empty", "")
            yield Edge(5, True, "type", "has quotes and an emoji", 'It\'s <"fine"> 100% 😀')
            yield Edge(5, True, "maxLength", "has 300 characters", "long " * 59 + "text.")
            yield Edge(6, True, "extreme", "has a NUL", "a\0b", may_be_refused=True)
