"""Sums up a message's schemas, so that it can be recognised under another name."""

import functools
from collections.abc import Hashable, Mapping
from dataclasses import dataclass

from samewise.diff.schema_view import Schemas, SchemaView
from samewise.diff.versions import Version
from samewise.ir.channels import Message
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

    @staticmethod
    def of(version: Version, message: Message) -> "Outline":
        view = version.outline
        payload, headers = (
            (version.bundle.entries[entry].node,) if entry else ()
            for entry in (message.payload_entry, message.headers_entry)
        )
        unread = [identity(each.place.value) for each in message.unread if each.part == "payload"]
        branches = map(functools.partial(_summary, view), view.variants(payload))
        return Outline(
            _tags(view, payload),
            _tags(view, headers),
            frozenset(view.members(view.any_parts(payload))),
            frozenset(unread or branches),
        )

    @property
    def constants(self) -> frozenset[tuple[str, frozenset[str]]]:
        """The members and headers that have a single value."""
        tags = (*self.tags.items(), *self.header_tags.items())
        return frozenset((key, values) for key, values in tags if len(values) == 1)

    def is_like(self, other: "Outline") -> bool:
        """Whether the two have the same tags, and the same members of the same kinds."""
        return (self.branches, self.header_tags) == (other.branches, other.header_tags)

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


def _tags(view: SchemaView, schemas: Schemas) -> Tags:
    return view.facts.tags_of(map(view.check, schemas))


def _summary(view: SchemaView, parts: Schemas) -> Hashable:
    members = frozenset((key, view.kinds(each)) for key, each in view.members(parts).items())
    return view.kinds(parts), members, frozenset(_tags(view, parts).items())
