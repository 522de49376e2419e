"""Reads the schemas of an API that have no generated type: headers, streams and other bodies.

Only `diff` and `vendor` need them. They are read after the entries, so they change no type, and a
fault in one is noted and not raised.
"""

from collections.abc import Iterator, Mapping

from samewise.frontends.openapi.directions import directed
from samewise.frontends.openapi.extensions import unread_operations
from samewise.frontends.schema_objects.schemas import ApiSchemas
from samewise.frontends.untyped import UntypedSchemas, address_of
from samewise.ir.operations import Media, Operation, Parameter, Part, Parts, Service
from samewise.schema.nodes import Node, Place
from samewise.support.errors import SamewiseError


def read_untyped(api: ApiSchemas, top: Place, service: Service) -> UntypedSchemas:
    """Translates each schema of the operations that has no entry, for its direction."""
    found = UntypedSchemas(unread=list(unread_operations(top, api.follow)))
    wanted: dict[str, dict[Place, Place | Parameter]] = {"request": {}, "response": {}}
    for operation in service.operations:
        found.unread.extend(operation.unread)
        for direction, schema in _schemas(operation, service.entries):
            place = schema if isinstance(schema, Place) else schema.schema
            if place.value is not None:
                wanted[direction][place] = schema
    for direction, schemas in wanted.items():
        nodes = [_translated(api, schema, found.unread) for schema in schemas.values()]
        nodes = api.polymorphism.dispatching(nodes) if nodes else []
        for place, node in zip(schemas, directed(api.graph, nodes, direction), strict=True):
            found.nodes[address_of(place, direction)] = node
    found.unread.extend(_taken_faults(api))
    return found


def _translated(api: ApiSchemas, schema: Place | Parameter, unread: list[SamewiseError]) -> Node:
    """The schema, less each part of it that cannot be read."""
    if isinstance(schema, Parameter):
        node = api.parameter(schema)
    else:
        (node,) = api.settle([api.schema(schema)])
    unread += _taken_faults(api)
    return node


def _taken_faults(api: ApiSchemas) -> list[SamewiseError]:
    faults, api.findings.faults = api.findings.faults, []
    return faults


def _schemas(
    operation: Operation, entries: Mapping[Part, str]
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
