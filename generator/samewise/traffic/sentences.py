"""Says what is wrong with a value that a keyword refuses, without quoting the value."""

from collections.abc import Sequence
from typing import Any

from samewise.oracle.text import brief
from samewise.support.json import Json, type_of

_MOST_LISTED = 8
_NOUNS = {"integer": "an integer", "array": "an array", "object": "an object", "null": "null"}
_OF_KEYWORDS = {
    "minimum": "is less than {}",
    "maximum": "is greater than {}",
    "exclusiveMinimum": "should be greater than {}",
    "exclusiveMaximum": "should be less than {}",
    "multipleOf": "is not a multiple of {}",
    "minLength": "is shorter than its minimum length, {}",
    "maxLength": "is longer than its maximum length, {}",
    "pattern": "does not match the pattern {}",
    "format": "does not have the format {}",
    "range": "does not fit the format {}",
    "contentEncoding": "is not base64",
    "minItems": "has fewer items than its minimum, {}",
    "maxItems": "has more items than its maximum, {}",
    "uniqueItems": "has two equal items",
    "minProperties": "has fewer members than its minimum, {}",
    "maxProperties": "has more members than its maximum, {}",
    "propertyNames": "has a member whose name is not allowed",
    "contains": "has no item of the kind that it must contain",
    "minContains": "has too few items of the kind that it must contain",
    "maxContains": "has too many items of the kind that it contains",
    "oneOf": "fits more than one of its alternatives, and should fit exactly one",
    "not": "is of a kind that is ruled out",
    "false": "is not allowed",
    **dict.fromkeys(("items", "additionalItems", "unevaluatedItems"), "has too many items"),
}
_OF_THE_WIRE = {
    "style": "is not written in its declared style",
    "syntax": "cannot be parsed",
    "type": "is given more than once",
    "contentType": "has a media type that is not declared",
    "required": "is missing",
}


def of_keyword(keyword: str, keywords: dict[str, Any]) -> str:
    """The predicate for a value that one of a subschema's keywords refuses."""
    argument = keywords.get("format" if keyword == "range" else keyword)
    if keywords.get(exclusive := f"exclusive{keyword.title()}") is True:
        keyword = exclusive
    shown = argument if isinstance(argument, str) else brief(argument)
    return _OF_KEYWORDS.get(keyword, f"breaks `{keyword}`").format(shown)


def of_the_wire(keyword: str) -> str:
    """The predicate for a text that cannot be turned into a value."""
    return _OF_THE_WIRE.get(keyword, "is past the limits of a JSON document")


def of_type(value: Json, allowed: Sequence[Any]) -> str:
    kind = type_of(value)
    found = _noun("number" if kind == "integer" else kind)
    found += " with a fraction" * (kind == "number" and "integer" in allowed)
    return f"is {found}, and should be {either([_noun(name) for name in allowed])}"


def of_listed(allowed: Sequence[Json]) -> str:
    """The predicate for a value that is not among those of an `enum` or a `const`."""
    if not allowed or len(allowed) > _MOST_LISTED:
        return f"is not one of its {len(allowed)} listed values"
    return f"should be {either([brief(each) for each in allowed])}"


def either(words: Sequence[str]) -> str:
    """Such as "a, b or c"."""
    *first, last = dict.fromkeys(words)
    return f"{', '.join(first)} or {last}" if first else last


def _noun(kind: str) -> str:
    return _NOUNS.get(kind, f"a {kind}")
