"""Judges what a schema says of a valid value without asserting it."""

import re
from collections.abc import Callable, Sequence

from samewise.frontends.nullable import OrNullSchema
from samewise.oracle.assertions import is_number
from samewise.oracle.fields import AppliedValue, Undetermined, stored
from samewise.oracle.formats import FORMATS, has_width, is_base64, width_of
from samewise.oracle.paths import Path
from samewise.oracle.patterns import compiled
from samewise.oracle.text import TextRefused, read
from samewise.oracle.traversal import conjuncts
from samewise.oracle.validator import Outcome, Site
from samewise.sampling.scalars import is_base64_encoded, stated
from samewise.sampling.structure import member_sites
from samewise.schema.nodes import WITHHELD, Envelope

_MARKS = {"request": "readOnly", "response": "writeOnly"}


def _is_regex(text: str) -> bool:
    try:
        compiled(text)
    except ValueError:
        return False
    return True


def _is_json(text: str) -> bool:
    try:
        read(text.encode(errors="replace"))
    except TextRefused:
        return False
    return True


_FORMATS: dict[str, Callable[[str], object]] = {
    **FORMATS,
    # Each of these takes a part of what its format does, which is enough to choose values by.
    "idn-email": FORMATS["email"],
    "idn-hostname": FORMATS["hostname"],
    "iri": FORMATS["uri"],
    "iri-reference": FORMATS["uri-reference"],
    "uri-template": lambda text: FORMATS["uri-reference"](re.sub(r"\{[+#/?&]?\w+\}", "a", text)),
    "relative-json-pointer": re.compile(r"(0|[1-9][0-9]*)(#|(/[^~]*)?)").fullmatch,
    "regex": _is_regex,
}


def is_left_out(holders: Sequence[Site], name: str, direction: str | None) -> bool:
    """Whether a member does not travel this way: `readOnly` in a request, or the reverse."""
    if direction is None or not holders or any(type(s.contents) is Envelope for s in holders):
        return False
    if any(name in names for names in stated(holders, "required")):
        return False
    if any(name in site.written.get(WITHHELD, ()) for site in holders):
        return True
    validator = holders[0].validator
    parts = conjuncts(validator, member_sites(validator, holders, name))
    return any(part.written.get(_MARKS[direction]) for part in parts)


def is_tidy(outcome: Outcome, direction: str | None) -> bool:
    """Whether a valid value also has its formats and encodings, and only members that travel."""
    known: dict[Outcome, bool] = {}

    def judge(each: Outcome) -> bool:
        if each not in known:
            parts = [(word, part) for word, _, part in each.parts if part.valid and word != "if"]
            choices = [part for word, part in parts if word == "anyOf"]
            known[each] = (
                _is_tidy_itself(each, direction)
                and all(judge(part) for word, part in parts if word != "anyOf")
                and (not choices or any(map(judge, choices)))
            )
        return known[each]

    return judge(outcome)


def is_held(outcomes: Sequence[Outcome]) -> bool:
    """Whether the field that a model has for these subschemas holds their valid number."""
    too_wide: list[Path] = []
    try:
        for first in outcomes[:1]:
            stored(AppliedValue.of(first.value, outcomes), first.site.validator, (), too_wide)
    except Undetermined:
        return False
    return not too_wide


def _is_tidy_itself(outcome: Outcome, direction: str | None) -> bool:
    site, value = outcome.site, outcome.value
    name = str(site.keywords.get("format"))
    if value is None and isinstance(site.contents, OrNullSchema):
        # Tools disagree on whether `nullable` beside a reference or a choice admits null.
        return site.validator.outcome(site.validator.below(site, "anyOf", 0), None).valid
    if isinstance(value, dict):
        is_asked = direction and "properties" in site.keywords
        return not (is_asked and any(is_left_out([site], key, direction) for key in value))
    if is_number(value):
        # Draft 4 does not take 1.0 for an integer.
        if isinstance(value, float) and "number" not in site.keywords.get("type", "number"):
            return False
        return not (width := width_of(name)) or width[0] <= value <= width[1]
    if not isinstance(value, str):
        return True
    if is_base64_encoded(site):
        return is_base64(value)
    if site.written.get("contentMediaType") == "application/json" and not _is_json(value):
        return False
    if width := width_of(name):
        return has_width(value, width)
    return name not in _FORMATS or bool(_FORMATS[name](value))
