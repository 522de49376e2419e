"""Merges traits by JSON Merge Patch (RFC 7386), and keeps where each value is written."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from samewise.frontends.asyncapi.objects import EventObjects
from samewise.frontends.schema_objects.formats import Formats
from samewise.schema.nodes import Place


def surviving(layers: Iterable[Place]) -> list[Place]:
    """The layers that show in the merged value: an object adds to an object, and null removes."""
    found: list[Place] = []
    for layer in layers:
        if not (found and type(layer.value) is dict and type(found[-1].value) is dict):
            found.clear()
        found += [] if layer.value is None else [layer]
    return found


def members_of(layers: Iterable[Place], key: str) -> list[Place]:
    """The layers of one member of merged objects."""
    return surviving(x.get(key) for x in layers if type(x.value) is dict and key in x.value)


def merged_value(values: Iterable[Any]) -> Any:
    """The first value, patched with each of the others in turn."""
    result, *patches = values
    for patch in patches:
        if not isinstance(patch, dict):
            result = patch
            continue
        result = dict(result) if isinstance(result, dict) else {}
        for key, value in patch.items():
            if value is None:
                result.pop(key, None)
            else:
                result[key] = merged_value([result.get(key), value])
    return result


@dataclass(frozen=True, slots=True)
class Merged:
    """An object with its traits applied. A later layer wins over an earlier one."""

    objects: EventObjects
    home: Place
    """Where the object is written, or would be."""
    layers: tuple[Place, ...]

    @staticmethod
    def of(objects: EventObjects, chain: list[Place]) -> Merged:
        """The object at the end of a chain. In 2.x its traits win over it, and in 3.x they lose."""
        own, traits = chain[-1], []
        for trait in objects.items(own.get("traits")):
            # Version 2.0 lets a trait come in a list, with variables that mean nothing.
            is_listed = isinstance(trait.value, list) and objects.version < "3"
            traits.append(objects.chain(trait.get(0) if is_listed else trait)[-1])
        layers = [own, *traits] if objects.version < "3" else [*traits, own]
        return Merged(objects, own, tuple(x for x in layers if type(x.value) is dict))

    def written(self, key: str) -> list[Place]:
        """The layers of a member, with no reference followed."""
        return members_of(self.layers, key)

    def place(self, key: str) -> Place:
        """The winning value of a member that is no object. It is None if there is none."""
        return [replace(self.home.get(key), value=None), *self.written(key)][-1]

    def text(self, key: str) -> str:
        """The text of a member, or the empty text."""
        return self.objects.text(self.place(key))

    def note(self, key: str) -> str:
        """The text of a member on which no verdict depends."""
        return self.objects.note(self.place(key))

    def get(self, key: str) -> Merged:
        """A member that is an object, or a reference to one."""
        layers = surviving(self.objects.chain(layer)[-1] for layer in self.written(key))
        return Merged(self.objects, self.home.get(key), tuple(layers))

    @property
    def description(self) -> str:
        """The most that it says of itself."""
        return self.note("description") or self.note("summary")

    @property
    def tags(self) -> list[str]:
        """The names of its tags. Some write a tag as its name alone, as OpenAPI does."""
        objects = self.objects
        with objects.noting([]):
            tags = [objects.followed(tag) for tag in objects.items(self.place("tags"))]
        return [objects.note(tag.get("name")) or objects.note(tag) for tag in tags]


class Inliner:
    """Replaces references by what they lead to, so that a value can be compared as it is."""

    def __init__(self, formats: Formats) -> None:
        self._formats = formats
        self._targets: dict[Place, Any] = {}

    def merged(self, layers: list[Place], home: Place) -> Place:
        """The place of the last layer with the value of them all, or `home` with none."""
        if not layers:
            return replace(home, value=None)
        return replace(layers[-1], value=merged_value(map(self.value, layers)))

    def value(self, place: Place) -> Any:
        """The value at a place. A reference stays where it is remote, dangles or closes a cycle."""
        if isinstance(place.value, list):
            return [self.value(place.get(index)) for index in range(len(place.value))]
        if not isinstance(place.value, dict):
            return place.value
        if (target := self._formats.peek(place.get("$ref"))) is None:
            return {key: self.value(place.get(key)) for key in place.value}
        if target not in self._targets:
            self._targets[target] = place.value
            self._targets[target] = self.value(target)
        return self._targets[target]
