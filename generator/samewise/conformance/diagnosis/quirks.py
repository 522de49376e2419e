"""Finds a document's quirks: features whose verdict depends on the parser or a field's width."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress

from samewise.conformance.diagnosis.parts import Clue, Part, own_faults
from samewise.oracle.assertions import is_number
from samewise.oracle.expectations import Refused
from samewise.oracle.formats import FORMATS, has_width, is_base64, width_of
from samewise.oracle.paths import Path, paths
from samewise.sampling.scalars import FORMAT_SAMPLES, is_base64_encoded
from samewise.support.json import SAFE_MAX, Json
from samewise.support.numbers import Number, exact, fits_double

_DEEP = 64
_SPECIAL_KEYS = ("__proto__", "constructor")
_STRAYS = "a string that strays from a format which is not asserted"
_STAGES = {
    "limit": "a document past the limits on depth or on a number's length",
    "range": "a number too large for its field",
}
_MOST_DIGITS = 400
"""A parser may set its own limits on a literal. Every double can be written out within this."""


def excuse(
    document: bytes, expected: object, value: Json, found: Mapping[Path, Part]
) -> Clue | None:
    """The quirk that turns a wrong answer to this document into advice, or None.

    Any quirk excuses a refusal. To excuse an acceptance, quirks must account for every fault.
    The clue's `deed` is a noun phrase, to which the caller adds the verb.
    """
    if isinstance(expected, Refused):
        for _, keyword in expected.errors or ():
            if keyword in (*_STAGES, "syntax"):
                return Clue(_STAGES.get(keyword) or _bad_text(document))
    if document.startswith(b"\xef\xbb\xbf") and not isinstance(expected, Refused):
        return Clue("a byte order mark")
    if repeats_a_key(document):
        return Clue("a key that is given twice")
    quirks = [*_in_values(value, found)]
    if not isinstance(expected, Refused):
        lax = (clue for part in found.values() for clue in _lax(part))
        return next((clue for _, clue in quirks), None) or next(lax, None)
    faulty = [path for path, part in found.items() if any(map(own_faults, part.outcomes))]
    reasons = [next((c for at, c in quirks if path[: len(at)] == at), None) for path in faulty]
    return reasons[0] if reasons and all(reasons) else None


def _bad_text(document: bytes) -> str:
    words: list[str] = []
    try:
        json.loads(document.decode("utf-8-sig"), parse_constant=words.append)
    except UnicodeDecodeError:
        return "bytes that are not UTF-8"
    except json.JSONDecodeError as error:
        is_trailing = error.msg == "Extra data"
        return "more text after the document" if is_trailing else "text that is not JSON"
    return "NaN or Infinity" if words else "a lone surrogate"


def repeats_a_key(document: bytes) -> bool:
    """Whether some object of the document has a key twice."""
    repeats = []
    with suppress(ValueError):
        json.loads(document, object_pairs_hook=lambda p: repeats.append(len(dict(p)) < len(p)))
    return any(repeats)


def is_extreme(number: Number) -> bool:
    """Whether the literal, or its value written out, is so long that a parser may balk at it."""
    return max(len(repr(number)), abs(exact(number).adjusted())) > _MOST_DIGITS


def _in_values(value: Json, found: Mapping[Path, Part]) -> Iterator[tuple[Path, Clue]]:
    for path, inner in paths(value):
        part = found.get(path)
        if len(path) == _DEEP:
            yield path, Clue(f"a document that is nested over {_DEEP} deep")
        if is_number(inner) and is_extreme(inner):
            yield path, Clue(f"a number of over {_MOST_DIGITS} digits")
        elif is_number(inner) and not (part and part.exact_field):
            if abs(inner) > SAFE_MAX:
                yield path, Clue("a number beyond 53 bits")
            elif not fits_double(inner):
                yield path, Clue("a number with more digits than a double has")
        elif isinstance(inner, dict) and part:
            declared = {*part.declared}
            folded = {name.lower() for name in declared}
            for name in (name for name in inner if name not in declared):
                if name.lower() in folded:
                    yield path, Clue("a key in another letter case")
                elif name in _SPECIAL_KEYS:
                    yield path, Clue("a key that JavaScript objects inherit, such as __proto__")


def _lax(part: Part) -> Iterator[Clue]:
    """Clues for values that the schema allows, but that a model has good reason to refuse."""
    value, formats = part.value, [site.keywords["format"] for site in part.stating("format")]
    if isinstance(value, float) and value.is_integer():
        types = [site.keywords["type"] for site in part.stating("type")]
        if not types or any("number" not in each for each in types):
            yield Clue("an integer that is written as 1.0 or 1E0")
    for name, (low, high) in ((name, width) for name in formats if (width := width_of(name))):
        if is_number(value) and not (low <= value <= high and value == int(value)):
            yield Clue(f"a number that its format, {name}, does not hold")
        elif isinstance(value, str) and not has_width(value, (low, high)):
            yield part.clue(_STRAYS, "format")
    if isinstance(value, str) and any(map(is_base64_encoded, part.sites)) and not is_base64(value):
        yield part.clue(_STRAYS)
    asserted = (name for o in part.outcomes for name, _, _ in o.site.assertions)
    if isinstance(value, str) and formats and "format" not in asserted:
        for name in (name for name in formats if name in FORMATS):
            if not FORMATS[name](value) or value in FORMAT_SAMPLES.get(name, ())[1:]:
                yield part.clue(_STRAYS, "format")
