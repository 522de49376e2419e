"""Reads the schemas of an API that have no generated type: headers, streams and other bodies.

Only `diff` needs them. They are read after the entries, so they change no type, and a fault in one
is noted and not raised.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from samewise.frontends.openapi.bundle import ApiBundle
from samewise.frontends.openapi.directions import directed
from samewise.ir.operations import Media, Operation, Parameter, Parts
from samewise.schema.nodes import Node, Place
from samewise.support.errors import SamewiseError
from samewise.support.graphs import reachable
from samewise.support.json import join_pointer

Address = tuple[str, str, str]
"""A file, a pointer and a direction. It is the same in each bundle that reads those files."""
Part = tuple[Operation, str | None, str]
"""An operation with a status (None for its request) and a media type, or with `params`."""


def address_of(place: Place, direction: str) -> Address:
    source = place.document.source
    return source.name, source.prefix + place.pointer, direction


@dataclass(frozen=True, slots=True)
class UntypedSchemas:
    """The schemas of one bundle that no entry stands for."""

    nodes: dict[Address, Node] = field(default_factory=dict)
    entries: dict[Part, str] = field(default_factory=dict)
    """The entry of each part that has one, or whose schema is that of a JSON body beside it."""
    unread: list[SamewiseError] = field(default_factory=list)


def read_untyped(bundle: ApiBundle) -> UntypedSchemas:
    found = UntypedSchemas()
    for name, entry in bundle.served.items():
        key = (entry.status, entry.media.type) if entry.media else ("params", "")
        found.entries[entry.operation, *key] = name
    wanted: dict[str, dict[Place, Place | Parameter]] = {"request": {}, "response": {}}
    for operation in bundle.operations:
        found.unread.extend(operation.unread)
        _share_entries(operation, found.entries)
        for direction, schema in _schemas(operation, found.entries):
            place = schema if isinstance(schema, Place) else schema.schema
            if place.value is not None:
                wanted[direction][place] = schema
    for direction, schemas in wanted.items():
        nodes = [_translated(bundle, schema, found.unread) for schema in schemas.values()]
        nodes = bundle.polymorphism.dispatching(nodes) if nodes else []
        for place, node in zip(schemas, directed(bundle.graph, nodes, direction), strict=True):
            found.nodes[address_of(place, direction)] = node
    found.unread.extend(_taken_faults(bundle))
    return found


def _share_entries(operation: Operation, entries: dict[Part, str]) -> None:
    for status, body in operation.bodies:
        typed = [(m.schema.value, entries.get((operation, status, m.type))) for m in body.media]
        for media in body.media:
            equal = (name for schema, name in typed if name and schema == media.schema.value)
            if name := next(equal, None):
                entries.setdefault((operation, status, media.type), name)


def content_schema(bundle: ApiBundle, holder: Node, unread: list[SamewiseError]) -> Node | None:
    """The schema that `contentSchema` gives for the text of a string, if it can be read."""
    try:
        if holder.dialect.openapi:
            document = next(d for d in bundle.files if d.source is holder.document.source)
            pointer = join_pointer(holder.origin, "contentSchema")
            return _translated(
                bundle, Place(document, pointer, holder.written["contentSchema"]), unread
            )
        node = bundle.child(holder, "contentSchema")
        reachable([node], lambda each: (inner for _, inner in bundle.graph.edges(each)))
    except SamewiseError as error:
        unread.append(error)
        return None
    return node


def _translated(bundle: ApiBundle, schema: Place | Parameter, unread: list[SamewiseError]) -> Node:
    """The schema, less each part of it that cannot be read."""
    if isinstance(schema, Parameter):
        node = bundle.parameter(schema)
    else:
        (node,) = bundle.settle([bundle.schema(schema)])
    unread += _taken_faults(bundle)
    return node


def _taken_faults(bundle: ApiBundle) -> list[SamewiseError]:
    faults, bundle.findings.faults = bundle.findings.faults, []
    return faults


def _schemas(
    operation: Operation, entries: dict[Part, str]
) -> Iterator[tuple[str, Place | Parameter]]:
    """Each schema of the operation that has no entry, with its direction."""
    for status, body in operation.bodies:
        for media in body.media:
            whole = [] if (operation, status, media.type) in entries else [media.schema]
            for schema in (*whole, media.item_schema, *media.fields, *_of_parts(media.parts)):
                yield from [("response" if status else "request", schema)] if schema else []
    for parameter in operation.parameters:
        if isinstance(parameter.written_as, Media):
            yield from (("request", schema) for schema in _of_parts(parameter.written_as.parts))
    for header in (header for response in operation.responses for header in response.headers):
        yield from (("response", schema) for schema in _of_header(header))


def _of_header(header: Parameter) -> Iterator[Parameter]:
    yield header
    if isinstance(header.written_as, Media):
        yield from _of_parts(header.written_as.parts)


def _of_parts(parts: Parts) -> Iterator[Parameter]:
    named = (encoding for _, encoding in parts.by_name)
    for encoding in (*named, *parts.by_position, *filter(None, [parts.others])):
        yield from (schema for header in encoding.headers for schema in _of_header(header))
        yield from _of_parts(encoding.parts)
