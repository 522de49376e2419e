"""Reads a discriminator's keys, which are always text, as values of the tag's own type."""

import re
from collections.abc import Collection, Sequence

from samewise.support.json import Json, dumps, loads, type_of

_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,99})(?:\.[0-9]{1,100})?")
_WORDS: dict[str, Json] = {"true": True, "false": False, "null": None, "none": None}
"""In lower case, since pydantic writes these keys as Python spells them."""


def tag_values(key: Json, types: Collection[str], listed: Sequence[Json] | None) -> list[Json]:
    """What the key stands for, in a tag that states these types and lists these values.

    With no type stated and no value listed, a tag is a string.
    """
    readings: list[Json] = [key]
    if isinstance(key, str) and _NUMBER.fullmatch(key):
        readings.append(loads(key))
    elif isinstance(key, str) and key.lower() in _WORDS:
        readings.append(_WORDS[key.lower()])
    elif not isinstance(key, str):
        readings.append(dumps(key))
    allowed = {*types, *(["integer"] if "number" in types else [])}
    typed = [value for value in readings if type_of(value) in allowed]
    if listed is None:
        return typed if types else readings[:1]
    return [value for value in readings if is_listed(value, listed)] or typed or readings[:1]


def is_listed(value: Json, listed: Sequence[Json]) -> bool:
    """As JSON compares, where `true` is not 1."""
    return any(value == other and type_of(value) == type_of(other) for other in listed)
