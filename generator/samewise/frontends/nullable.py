"""Reads `nullable: true` as plain JSON Schema."""

from typing import Any

from samewise.schema.dialects import Dialect
from samewise.schema.nodes import Derived
from samewise.schema.subschemas import mapped

KEYWORDS = ("nullable", "x-nullable")
_COMBINING = ("$ref", "$dynamicRef", "$recursiveRef", "allOf", "anyOf", "oneOf")


class OrNullSchema(Derived):
    """A schema whose `anyOf` is ours: the applicators that the user wrote, or null."""

    __slots__ = ()


def admitting_null(schema: Derived) -> Derived:
    """The schema, with null allowed by its `type` and its applicators. An `enum` stays as it is."""
    own = dict(schema)
    if "type" in own:
        names = [own["type"]] if isinstance(own["type"], str) else own["type"]
        own["type"] = list(dict.fromkeys([*names, "null"]))
    if not any(keyword in own for keyword in _COMBINING):
        return Derived(schema.origin, own)
    moved = {key: own.pop(key) for key in (*_COMBINING, "discriminator") if key in own}
    branches = [Derived(schema.origin, moved), {"type": "null"}]
    return OrNullSchema(schema.origin, own | {"anyOf": branches})


def honoured(schema: dict[str, Any], dialect: Dialect, pointer: str) -> dict[str, Any]:
    """A copy of a plain schema in which every `nullable: true`, at any depth, admits null."""

    def change(own: dict[str, Any], at: str) -> dict[str, Any]:
        if True not in [own.pop(keyword, None) for keyword in KEYWORDS]:
            return own
        if "$ref" in own and dialect.ref_stands_alone:
            own = {k: v for k, v in own.items() if k == "$ref" or k not in dialect.keywords}
        return admitting_null(Derived(at, own))

    return mapped(schema, dialect, pointer, change)


def moved_steps(schema: Any, steps: list[str]) -> list[str]:
    """The steps to what the user wrote at `steps`, now that `honoured` has moved applicators."""
    found: list[str] = []
    for step in steps:
        if isinstance(schema, OrNullSchema) and step in _COMBINING:
            found += ["anyOf", "0"]
            schema = schema["anyOf"][0]
        schema = schema[int(step) if isinstance(schema, list) else step]
        found.append(step)
    return found
