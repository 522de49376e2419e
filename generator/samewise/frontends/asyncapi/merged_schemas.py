"""Reads the schema that several layers make, as a message's headers and those of its traits do.

The layers are merged after their references are followed. A subschema that only one layer has is
not copied, so that it keeps its file, its line and its type.
"""

from dataclasses import replace
from typing import Any

from samewise.frontends.asyncapi.traits import members_of, merged_value, surviving
from samewise.frontends.graph import REF
from samewise.frontends.nullable import moved_steps
from samewise.frontends.schema_objects.formats import unwrapped
from samewise.frontends.schema_objects.schemas import ApiSchemas
from samewise.schema.dialects import Dialect
from samewise.schema.nodes import Node, Place
from samewise.schema.subschemas import BY_NAME, DEFINITIONS, DIRECT, Steps
from samewise.support.errors import SamewiseError
from samewise.support.json import join_pointer, split_pointer, value_at

_OF_ONE_LAYER = ("$id", "$schema", *DEFINITIONS)
"""These serve a layer's own references, which are followed where that layer is written."""


class MergedSchemas:
    """`dialect` is that of the document's schemas. Equal layers give one node."""

    def __init__(self, schemas: ApiSchemas, dialect: Dialect) -> None:
        self._schemas, self._bundle, self._usual = schemas, schemas.bundle, dialect
        self._made: dict[tuple[Place, ...], Node] = {}

    def of(self, layers: list[Place], home: Place) -> Node:
        """The schema of these layers, not yet settled. If it is a new one, it lies at `home`."""
        ends = surviving(map(self._dereferenced, layers)) if len(layers) > 1 else layers
        if len(ends := list(dict.fromkeys(ends[::-1]))[::-1]) < 2:
            return self._single(layers[-1])
        return self._made.get(tuple(ends)) or self._merge(ends, home)

    def _single(self, place: Place) -> Node:
        if self._schemas.has(place.document):
            return self._schemas.schema(place)
        top = self._bundle.index.resources[place.document.uri]
        return self._bundle.reader_of(top).schema_at(top, split_pointer(place.pointer))

    def _dereferenced(self, place: Place) -> Place:
        seen = set[Place]()
        while (place := unwrapped(place, self._usual)) not in seen:
            seen.add(place)
            if isinstance(reference := place.get("$ref").value, str):
                try:
                    target = self._bundle.find(self._single(place), reference, REF)
                except SamewiseError as error:
                    self._schemas.findings.faults.append(error)
                    return replace(place, value={})
                files = self._bundle.files.values()
                top = next(x for x in files if x.document.source is target.document.source)
                place = top.at(target.origin)
        if isinstance(place.get("$ref").value, str):
            self._schemas.findings.faults.append(
                place.error("these references lead round in a circle")
            )
            return replace(place, value={})
        return place

    def _dialect(self, layers: list[Place]) -> Dialect:
        """That of the last layer which is not in the usual one."""
        for layer in reversed(layers):
            is_of_api = self._schemas.has(layer.document)
            own = self._schemas.formats.of(layer) if is_of_api else self._single(layer).dialect
            if isinstance(own, Dialect) and own.title != self._usual.title:
                return replace(own, asyncapi=self._usual.asyncapi)
        return self._usual

    def _merge(self, layers: list[Place], home: Place) -> Node:
        dialect, inner = self._dialect(layers), dict[Steps, list[Place]]()
        schema: dict[str, Any] = {}
        for keyword in dict.fromkeys(key for layer in layers for key in layer.value):
            if keyword not in _OF_ONE_LAYER and (own := members_of(layers, keyword)):
                is_active = keyword in dialect.keywords
                schema[keyword] = _outline(keyword, own, inner) if is_active else _value(own)
        # Messages on the merged schema point at the layer that wins.
        written = layers[-1] if layers[-1].document is home.document else home
        node = self._schemas.translated(replace(written, value=schema), home.pointer, dialect)
        node = self._made[tuple(layers)] = self._bundle.index.add(node, identify=False)[0]
        for steps, own in inner.items():
            child = self.of(own, replace(home, pointer=join_pointer(home.pointer, *steps)))
            path = moved_steps(node.contents, [*map(str, steps)])
            holder = node if len(path) == len(steps) else self._bundle.child(node, "anyOf", 0)
            holder.links[steps] = child
            value_at(holder.contents, steps[:-1])[steps[-1]] = child.contents
        return node


def _value(layers: list[Place]) -> Any:
    return merged_value(layer.value for layer in layers)


def _outline(keyword: str, layers: list[Place], inner: dict[Steps, list[Place]]) -> Any:
    """A keyword's merged argument, with `true` for each subschema. Their layers go to `inner`."""

    def held(own: list[Place], *steps: str | int) -> Any:
        if not isinstance(own[-1].value, dict):
            return own[-1].value
        inner[(keyword, *steps)] = own
        return True

    last = layers[-1]
    if keyword in DIRECT and isinstance(last.value, list):
        return [held([last.get(index)], index) for index in range(len(last.value))]
    if keyword in DIRECT:
        return held(layers)
    if keyword in BY_NAME and isinstance(last.value, dict):
        keys = dict.fromkeys(key for layer in layers for key in layer.value)
        return {key: held(own, key) for key in keys if (own := members_of(layers, key))}
    return _value(layers)
