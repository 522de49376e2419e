"""Describes one OpenAPI document: its components, its operations and its root."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from samewise.frontends.graph import REF
from samewise.frontends.openapi.directions import directed
from samewise.frontends.openapi.entries import (
    OperationEntry,
    entries_of,
    not_json,
    parameters_schema,
    with_unique_names,
)
from samewise.frontends.openapi.operations import OperationReader
from samewise.frontends.openapi.schemas import ApiSchemas
from samewise.frontends.openapi.untyped import read_untyped
from samewise.frontends.protocol import Description, Keeps
from samewise.ir.operations import Operation, Part, Service
from samewise.schema.locations import is_definition
from samewise.schema.nodes import Node, Place, Start
from samewise.support.graphs import reachable


class Api:
    """The parts of one document that are kept. `keeps` is asked with each part's names."""

    def __init__(self, schemas: ApiSchemas, top: Node, keeps: Keeps) -> None:
        self._schemas, self._bundle, document = schemas, schemas.bundle, top.document
        bundle = schemas.bundle
        version = str(top.dialect.openapi)
        reader = OperationReader(bundle.files[document], version, schemas.follow, self._locate)
        operations = reader.operations()
        listed = with_unique_names([e for operation in operations for e in entries_of(operation)])
        self._entries = {n: e for n, e in listed.items() if keeps([n, *e.selectors])}
        with_entries = {entry.operation for entry in self._entries.values()}
        kept = [o for o in operations if o in with_entries or not bundle.settings.only]
        schemas.findings.faults += (*reader.faults, *(f for o in kept for f in o.faults))
        if others := [line for operation in kept for line in not_json(operation)]:
            count = f"{len(others)} {'body is' if len(others) == 1 else 'bodies are'}"
            notice = f"{count} not JSON, and left without a type (see --verbose)"
            bundle.warnings.append(f"{document.source.name}: {notice}")
            bundle.notes += (f"{document.source.name}: {line}" for line in others)
        places = schemas.components(document)
        chosen = [schemas.schema(place) for name, place in places.items() if keeps([name])]
        self._nodes = schemas.settle([*map(self._schema, self._entries.values()), *chosen])
        if bundle.settings.only:
            starts = [*self._nodes, *schemas.polymorphism.dispatching(self._nodes)]
            found = reachable(starts, lambda node: (n for _, n in schemas.graph.edges(node)))
            used = {(node.document.source, node.pointer) for node in found}
            places = {n: p for n, p in places.items() if (document.source, p.pointer) in used}
        components = schemas.settle(map(schemas.schema, places.values()))
        bodies = self._nodes[: len(self._entries)]
        both = schemas.polymorphism.dispatching([*bodies, *components])
        bodies, components = both[: len(bodies)], both[len(bodies) :]
        entries = self._operations(bodies)
        service = Service(tuple(kept), _entries_by_part(kept, self._entries.items()))
        root = schemas.make_root(document, components)
        untyped = partial(read_untyped, schemas, bundle.files[document], service)
        self.description = Description(root, (), entries, service, untyped)
        schemas.findings.raise_any()

    def _locate(self, uri: Place) -> Place:
        """Follows a URI that is written as a key, and so is not one for `vendor` to rewrite."""
        target = self._schemas.follow(uri)
        del self._bundle.references[uri]
        return target

    def _schema(self, entry: OperationEntry) -> Node:
        if entry.media is None:
            return parameters_schema(self._schemas.graph, entry, self._schemas.parameter)
        place = entry.media.schema
        return self._schemas.schema(replace(place, value={}) if place.value is None else place)

    def _operations(self, nodes: list[Node]) -> dict[str, Start]:
        """Each entry, with the version of its schema that its direction calls for."""
        bundle, entries = self._bundle, list(self._entries.values())
        for direction in ("request", "response"):
            rows = [row for row, entry in enumerate(entries) if entry.direction == direction]
            versions = directed(self._schemas.graph, [nodes[row] for row in rows], direction)
            for row, version in zip(rows, versions, strict=True):
                nodes[row] = version
        found = {}
        for (name, entry), node in zip(self._entries.items(), nodes, strict=True):
            is_reference = [*node.keywords] == ["$ref"] and "x-invariants" not in node.written
            if is_reference and is_definition(node.links[REF]):
                node = node.links[REF]
            else:
                bundle.hints.setdefault((node.document.source, node.pointer), entry.type)
            found[name] = Start(node, True, entry.media.examples if entry.media else ())
        return found


def _entries_by_part(
    operations: Sequence[Operation], entries: Iterable[tuple[str, OperationEntry]]
) -> dict[Part, str]:
    """A media type with no entry of its own takes that of a JSON body beside it with its schema."""
    found: dict[Part, str] = {}
    for name, entry in entries:
        key = (entry.status, entry.media.type) if entry.media else ("params", "")
        found[entry.operation, *key] = name
    for operation in operations:
        for status, body in operation.bodies:
            typed = [(m.schema.value, found.get((operation, status, m.type))) for m in body.media]
            for media in body.media:
                equal = (name for schema, name in typed if name and schema == media.schema.value)
                if (operation, status, media.type) not in found and (same := next(equal, None)):
                    found[operation, status, media.type] = same
    return found
