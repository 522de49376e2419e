"""Says what a port let through when it accepted an invalid document."""

from collections.abc import Iterator, Mapping
from typing import Any

from samewise.conformance.diagnosis.parts import Clue, Part, own_faults
from samewise.oracle.assertions import is_number
from samewise.oracle.fields import AppliedValue
from samewise.oracle.paths import Path
from samewise.oracle.rules import broken_invariants
from samewise.oracle.text import brief
from samewise.oracle.validator import Outcome, Site, Validator
from samewise.support.json import Json, type_of

UNITS = "counts UTF-16 units or bytes, not characters, in the string"
_NULL = "accepts null for what cannot be null"
_WORDS = {
    **dict.fromkeys(("enum", "const"), "a value that is not listed"),
    "minimum": "a number under the minimum of {}",
    "maximum": "a number over the maximum of {}",
    "exclusiveMinimum": "a number that is not over {}",
    "exclusiveMaximum": "a number that is not under {}",
    "multipleOf": "a number that is no multiple of {}",
    "minLength": "a string of under {} characters",
    "maxLength": "a string of over {} characters",
    "pattern": "a string that does not match the pattern {}",
    "format": "a string that is not of the format {}",
    "contentEncoding": "a string that is not base64",
    "range": "a number beyond the 64 bits of its format",
    "minItems": "an array of under {} items",
    "maxItems": "an array of over {} items",
    "uniqueItems": "an array with a repeated item",
    "minProperties": "an object of under {} members",
    "maxProperties": "an object of over {} members",
    **dict.fromkeys(("additionalProperties", "unevaluatedProperties"), "an undeclared member"),
    **dict.fromkeys(("items", "additionalItems", "unevaluatedItems"), "an item too many"),
    **dict.fromkeys(("dependencies", "dependentRequired"), "a member without one that it needs"),
    **dict.fromkeys(("contains", "minContains"), "an array with too few of what it must contain"),
    "maxContains": "an array with too many of what it must contain",
    "propertyNames": "a key that is not allowed",
    "oneOf": "a value that fits several branches of the oneOf",
    "not": "a value that `not` rules out",
    "false": "a value where none is allowed",
}


def kind_of(value: Json) -> str:
    """The value's type as a phrase for a sentence, such as "an integer"."""
    kind = type_of(value)
    words = {"null": "null", "number": "a fraction"}
    return words.get(kind) or f"{'an' if kind[0] in 'aio' else 'a'} {kind}"


def clues(validator: Validator, found: Mapping[Path, Part]) -> Iterator[Clue]:
    """A clue for each fault in an invalid document that the port accepted."""
    for part in found.values():
        for outcome in part.outcomes:
            for keyword in own_faults(outcome):
                yield from _of_keyword(part, outcome, keyword)
    top = found[()].outcomes[0]
    if top.valid:
        for path, site, index in broken_invariants(validator, AppliedValue.of(top.value, [top])):
            name = brief(site.written["x-invariants"][index].get("id", index), 80)
            deed = f"accepts an object that breaks the invariant {name}"
            yield Clue(deed, (found.get(path) or found[()]).pattern, site, ("x-invariants", index))


def _of_keyword(part: Part, outcome: Outcome, keyword: str) -> Iterator[Clue]:
    site, value = outcome.site, part.value
    argument: Any = site.keywords.get(keyword)

    def clue(deed: str, variant: str = "") -> Clue:
        return Clue(deed, part.pattern, site, (keyword,) * (keyword in site.keywords), variant)

    if value is None and keyword in ("type", "enum", "const"):
        yield clue(_NULL)
    elif keyword == "type":
        yield clue(f"accepts {{}} for the {_types(site)}", kind_of(value))
    elif keyword == "required":
        for name in (name for name in site.keywords[keyword] if name not in value):
            at = part.member("", name).path
            yield Clue("accepts a document that lacks the required member", at, site, (keyword,))
    else:
        if keyword == "minLength" and len(value.encode("utf-16-le")) // 2 >= argument:
            yield clue(UNITS)
        words = _WORDS.get(keyword, f"a value that breaks `{keyword}`")
        words = words.replace("a string", "a number") if is_number(value) else words
        yield clue(f"accepts {words.replace('{}', brief(argument, 60))}")


def _types(site: Site) -> str:
    types = site.keywords["type"]
    return (
        types if isinstance(types, str) else " or ".join(t for t in types if t != "null") or "null"
    )
