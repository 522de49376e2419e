"""Finds the operations that other tools keep in `x-` extensions, which samewise does not read."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from samewise.frontends.schema_objects.objects import references_in
from samewise.schema.nodes import Place
from samewise.support.errors import SamewiseError
from samewise.support.graphs import reachable

_OF_DOCUMENT = ("x-webhooks", "x-ms-paths")
_OF_PATH_ITEM = "x-amazon-apigateway-any-method"


def unread_operations(top: Place, follow: Callable[[Place], Place]) -> Iterator[SamewiseError]:
    """A fault at each such extension, and at each part that it refers to."""

    def targets(place: Place) -> Iterator[Place]:
        for reference in references_in(place):
            with suppress(SamewiseError):  # A reference that leads nowhere is only text.
                yield follow(reference)

    holders = [top.get(key) for key in _OF_DOCUMENT]
    holders += [item.get(_OF_PATH_ITEM) for item in _inside(top.get("paths"))]
    for holder in (each for each in holders if each.value):
        name = holder.pointer.rpartition("/")[2]
        yield holder.error(f"`{name}` is an extension that holds operations")
        for place in reachable([holder], targets)[1:]:
            yield place.error(f"the extension `{name}` uses it")


def _inside(place: Place) -> Iterator[Place]:
    if isinstance(value := place.value, dict | list):
        yield from map(place.get, value if isinstance(value, dict) else range(len(value)))
