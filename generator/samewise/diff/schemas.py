"""Refers to schemas lazily, so that each resolves in the strict or the tolerant version."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from samewise.diff.versions import Version
from samewise.frontends.untyped import address_of
from samewise.schema.nodes import Node, Place

Schema = Callable[[Version], Node]
"""A function that finds a schema in any version that was loaded from the same files."""


def of_entry(name: str) -> Schema:
    """The schema of the named entry."""
    return lambda version: version.bundle.entries[name].node


def written_at(place: Place, direction: str) -> Schema:
    """The schema at a place that has no entry. Where none is written, it accepts anything."""
    if place.value is None:
        return made({}, place)
    return lambda version: version.untyped.nodes[address_of(place, direction)]


def member(holder: Schema, key: str) -> Schema:
    """The schema of a member that `holder` declares, directly or through a reference."""

    def find(version: Version) -> Node:
        bundle, node = version.bundle, holder(version)
        declaring = next(n for n in version.outline.parts((node,)) if "properties" in n.keywords)
        return bundle.child(declaring, "properties", key)

    return find


def made(schema: dict[str, Any], place: Place) -> Schema:
    """A schema with these contents, which messages locate at `place`."""
    return lambda version: _make(version, dict(schema), place)


def record(members: Mapping[str, Schema], required: Iterable[str], place: Place) -> Schema:
    """An object schema with these members, which messages locate at `place`."""
    keys = list(required)

    def make(version: Version) -> Node:
        nodes = {key: schema(version) for key, schema in members.items()}
        return _make(version, {"type": "object", "properties": nodes, "required": keys}, place)

    return make


def as_string(schema: Schema, place: Place) -> Schema:
    """The schema with `type: string` added."""
    return narrowed(schema, {"type": "string"}, place)


def narrowed(schema: Schema, limit: dict[str, Any], place: Place) -> Schema:
    """The schema with the further keywords of `limit`."""
    return lambda version: _make(version, {"allOf": [schema(version)], **limit}, place)


def any_of(choices: Sequence[Schema], place: Place) -> Schema:
    """The schema that accepts what any of these does. With none, it accepts nothing."""
    if len(choices) < 2:
        return choices[0] if choices else made({"not": {}}, place)
    return lambda version: _make(version, {"anyOf": [each(version) for each in choices]}, place)


def stream(whole: Schema, item: Schema, place: Place) -> Schema:
    """The schema of a stream, as an array of `item` that also passes `whole`."""

    def make(version: Version) -> Node:
        inner = item(version)
        contents = {"type": "array", "allOf": [whole(version)], "items": inner.contents}
        node = _make(version, contents, place)
        node.links["items",] = inner
        return node

    return make


def _make(version: Version, schema: dict[str, Any], place: Place) -> Node:
    return version.graph.make(schema, place.document, f"{place.pointer}/-", place.pointer)
