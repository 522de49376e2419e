"""Sums up a message's schemas, so that it can be recognised under another name."""

import functools
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any

from samewise.diff.channels.parts import schema_of
from samewise.diff.schema_view import Schemas, SchemaView
from samewise.diff.schemas import Schema, narrowed
from samewise.diff.versions import Version
from samewise.ir.channels import Channel, Message
from samewise.ir.shapes import Named
from samewise.oracle.assertions import identity

Tags = Mapping[str, frozenset[str]]
"""The members that hold one of a few strings, each with those strings."""


@dataclass(frozen=True, slots=True)
class Outline:
    """What tells a message from the others of its channel."""

    tags: Tags
    header_tags: Tags
    members: frozenset[str]
    """Those that its payload may have."""
    branches: frozenset[Hashable]
    """A summary of each branch of its payload. One that is no union has a single branch."""
    inherited: Tags
    """The tag that it has as the child of a discriminator, and that its schema does not fix."""

    @staticmethod
    def of(version: Version, channel: Channel, message: Message) -> "Outline":
        view = version.outline
        payload, headers = (
            (version.bundle.entries[entry].node,) if entry else ()
            for entry in (message.payload_entry, message.headers_entry)
        )
        unread = [identity(each.place.value) for each in message.unread if each.part == "payload"]
        branches = map(functools.partial(_summary, view), view.variants(payload))
        own, named = _tags(view, payload), _naming_tag(version, channel, message)
        return Outline(
            {**own, **named},
            _tags(view, headers),
            frozenset(view.members(view.any_parts(payload))),
            frozenset(unread or branches),
            {key: values for key, values in named.items() if values != own.get(key)},
        )

    @property
    def limit(self) -> dict[str, Any]:
        """The keywords that hold a payload to the inherited tag."""
        return {"properties": {key: {"enum": sorted(x)} for key, x in self.inherited.items()}}

    def on_channel(self, message: Message, *, is_written: bool) -> Schema:
        """The schema of the message's payload, with the inherited tag."""
        schema = schema_of(message, "payload", is_written=is_written)
        return narrowed(schema, self.limit, message.place) if self.inherited else schema

    @property
    def constants(self) -> frozenset[tuple[str, frozenset[str]]]:
        """The members and headers that have a single value."""
        tags = (*self.tags.items(), *self.header_tags.items())
        return frozenset((key, values) for key, values in tags if len(values) == 1)

    def is_like(self, other: "Outline") -> bool:
        """Whether the two have the same tags, and the same members of the same kinds."""
        has_same_tags = (self.tags, self.header_tags) == (other.tags, other.header_tags)
        return has_same_tags and self.branches == other.branches

    def excludes(self, other: "Outline") -> bool:
        """Whether a tag in the payload or the headers tells the two apart."""
        return bool(telling(self.tags, other.tags) or telling(self.header_tags, other.header_tags))

    def contains(self, other: "Outline") -> bool:
        """Whether this stands for several kinds of payload, of which the other is one."""
        if other.branches < self.branches:
            return True
        own = (values < self.tags.get(key, values) for key, values in other.tags.items())
        return any(own) and not self.excludes(other) and other.members <= self.members


def telling(first: Tags, second: Tags) -> list[str]:
    """The members for which the two have no value in common."""
    return [key for key in first if key in second and first[key].isdisjoint(second[key])]


def _naming_tag(version: Version, channel: Channel, message: Message) -> Tags:
    """The member that says which message it is, if there is one, with the values that do."""
    if len(channel.messages) < 2:
        shape = message.payload_entry and version.contract.by_name[message.payload_entry].shape
        tag = version.lax_tags.get(shape.id) if isinstance(shape, Named) else None
        return {tag.field.key: frozenset(tag.values)} if tag else {}
    descriptor = version.descriptors[channel.key]
    listed = next(each.payload_tags for each in descriptor.variants if each.name == message.name)
    return {descriptor.payload_tag: frozenset(listed)} if listed else {}


def _tags(view: SchemaView, schemas: Schemas) -> Tags:
    return view.facts.tags_of(map(view.check, schemas))


def _summary(view: SchemaView, parts: Schemas) -> Hashable:
    members = frozenset((key, view.kinds(each)) for key, each in view.members(parts).items())
    return view.kinds(parts), members, frozenset(_tags(view, parts).items())
