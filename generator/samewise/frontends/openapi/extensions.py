"""Finds the operations that other tools keep in `x-` extensions, which samewise does not read."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from samewise.schema.nodes import Place
from samewise.schema.subschemas import Steps
from samewise.support.errors import SamewiseError
from samewise.support.graphs import reachable

_OF_DOCUMENT = ("x-webhooks", "x-ms-paths")
_OF_PATH_ITEM = "x-amazon-apigateway-any-method"


def unread_operations(top: Place, follow: Callable[[Place], Place]) -> Iterator[SamewiseError]:
    """A fault at each such extension, and at each part that it refers to."""

    def targets(place: Place) -> Iterator[Place]:
        for reference in _references(place):
            with suppress(SamewiseError):  # A reference that leads nowhere is only text.
                yield follow(reference)

    holders = [top.get(key) for key in _OF_DOCUMENT]
    holders += [item.get(_OF_PATH_ITEM) for item in _inside(top.get("paths"))]
    for holder in (each for each in holders if each.value):
        name = holder.pointer.rpartition("/")[2]
        yield holder.error(f"`{name}` is an extension that holds operations")
        for place in reachable([holder], targets)[1:]:
            yield place.error(f"the extension `{name}` uses it")


def _references(place: Place) -> Iterator[Place]:
    """Each `$ref` at any depth below the place, nearest first."""
    queue: list[tuple[Any, Steps]] = [(place.value, ())]
    for value, steps in queue:
        if isinstance(value, dict) and isinstance(value.get("$ref"), str):
            yield place.get(*steps, "$ref")
        if isinstance(value, dict | list):
            for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
                if type(inner) is dict or type(inner) is list:
                    queue.append((inner, (*steps, step)))


def _inside(place: Place) -> Iterator[Place]:
    if isinstance(value := place.value, dict | list):
        yield from map(place.get, value if isinstance(value, dict) else range(len(value)))
