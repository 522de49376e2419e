"""Reads the objects and lists of an API's document, following references and noting faults."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from samewise.schema.nodes import Place
from samewise.schema.subschemas import Steps
from samewise.support.errors import SamewiseError
from samewise.support.json import split_pointer

_NOUNS: dict[type, str] = {dict: "an object", list: "a list", str: "text"}


class Objects:
    """The objects of one document. `follow` gives the place that a `$ref` names."""

    def __init__(self, top: Place, version: str, follow: Callable[[Place], Place]) -> None:
        self.top, self.version, self._follow = top, version, follow
        self.is_swagger = version == "2.0"
        self.faults: list[SamewiseError] = []
        self.unread: list[SamewiseError] = []

    @contextmanager
    def noting(self, faults: list[SamewiseError]) -> Iterator[None]:
        """Adds the faults that are found meanwhile to this list, and to no other."""
        outer, self.faults = self.faults, faults
        try:
            yield
        finally:
            self.faults = outer

    def members(self, place: Place, *, extensible: bool = False) -> list[tuple[str, Place]]:
        keys = place.value if self.is_of(place, dict) else ()
        return [(k, place.get(k)) for k in keys if not (extensible and k.startswith("x-"))]

    def items(self, place: Place) -> list[Place]:
        return [place.get(i) for i in range(len(place.value) if self.is_of(place, list) else 0)]

    def text(self, place: Place) -> str:
        """The text at the place, or the empty text if there is none."""
        return str(place.value) if self.is_of(place, str) else ""

    def is_of(self, place: Place, kind: type) -> bool:
        """Whether the value is of this kind. Null, or any empty value, is as good as absent."""
        if place.value and not isinstance(place.value, kind):
            self.faults.append(place.error(f"this must be {_NOUNS[kind]}"))
        return isinstance(place.value, kind)

    def chain(self, place: Place) -> list[Place]:
        """The object, and each that its `$ref` leads to."""
        chain = [place]
        while self.is_of(chain[-1], dict) and self.is_of(reference := chain[-1].get("$ref"), str):
            try:
                if (target := self._follow(reference)) in chain:
                    raise reference.error("these references lead round in a circle")
            except SamewiseError as error:
                self.faults.append(error)
                return [replace(place, value=None)]
            chain.append(target)
        return chain


def is_set(place: Place, flag: str) -> bool:
    """Whether an object's flag is true, in quotes or not."""
    return isinstance(place.value, dict) and place.value.get(flag) in (True, "true")


def component_of(chain: list[Place]) -> str | None:
    """The name of an object that is reached by reference: its key, or its file's."""
    if len(chain) == 1:
        return None
    steps, path = split_pointer(chain[-1].pointer), chain[-1].document.path
    if steps[:1] in (["paths"], ["webhooks"]):
        return None
    return steps[-1] if steps else path.stem if path else None


def references_in(place: Place) -> Iterator[Place]:
    """Each `$ref` at any depth below the place, nearest first."""
    queue: list[tuple[Any, Steps]] = [(place.value, ())]
    for value, steps in queue:
        if isinstance(value, dict) and isinstance(value.get("$ref"), str):
            yield place.get(*steps, "$ref")
        if isinstance(value, dict | list):
            for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
                if type(inner) is dict or type(inner) is list:
                    queue.append((inner, (*steps, step)))
