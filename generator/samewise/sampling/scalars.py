"""Proposes strings for a set of subschemas, from their keywords alone."""

from collections.abc import Iterator, Sequence
from typing import Any

from samewise.oracle.formats import width_of
from samewise.oracle.validator import Site
from samewise.sampling.patterns import matching
from samewise.support.json import Json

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
    "byte": ("dGV4dA==", "", "+/+/", "dGV4dA", "dGV4dB==", "-_-_", "dGV4\ndA=="),
    "decimal": ("12.50", "+007.5", "-1E+3", "12345678901234567.891", ".5", "1.", "1e10000", "NaN"),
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
    if length is None and any(map(is_base64_encoded, sites)):
        yield FORMAT_SAMPLES["byte"][0]
    if any(name == "decimal" or width_of(name) for name in stated(sites, "format")):
        yield "12" if length is None and least <= 2 <= most else "1".zfill(length or least)[:length]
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


def is_base64_encoded(site: Site) -> bool:
    """Whether the subschema says so with `contentEncoding`, be that asserted or not."""
    return str(site.written.get("contentEncoding")).lower() == "base64"
