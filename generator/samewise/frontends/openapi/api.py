"""Describes one OpenAPI document: its components, its operations and its root."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from samewise.frontends.openapi.bodies import BodySchemas
from samewise.frontends.openapi.directions import directed
from samewise.frontends.openapi.entries import (
    OperationEntry,
    entries_of,
    further_entries,
    parameters_schema,
    with_unique_names,
    without_types,
)
from samewise.frontends.openapi.exchanges import Exchanges, Found
from samewise.frontends.openapi.operations import OperationReader
from samewise.frontends.openapi.sendable import sendable
from samewise.frontends.openapi.untyped import read_untyped
from samewise.frontends.protocol import Description, Keeps
from samewise.frontends.schema_objects.schemas import ApiSchemas
from samewise.ir.operations import Operation, Part, Service
from samewise.schema.nodes import Node, Place, Start


class Api:
    """The parts of one document that are kept. `keeps` is asked with each part's names."""

    def __init__(self, schemas: ApiSchemas, top: Node, keeps: Keeps) -> None:
        self._schemas, self._bundle, self._document = schemas, schemas.bundle, top.document
        bundle, document = schemas.bundle, top.document
        self._has_http = bool(bundle.settings.http) and not bundle.types_only_json
        self._bodies = BodySchemas(schemas, self._has_http)
        kept, entries = self._select(self._operations(str(top.dialect.openapi)), keeps)
        places = schemas.components(document)
        chosen = [schemas.schema(place) for name, place in places.items() if keeps([name])]
        plain = {name: entry for name, entry in entries.items() if entry.part == "json"}
        found = {name: Found(entry, self._schema(entry)) for name, entry in plain.items()}
        schemas.settle([*(each.node for each in found.values()), *chosen])
        found |= self._further({n: entry for n, entry in entries.items() if n not in plain})
        exchanges = Exchanges(self._bodies, found)
        served = exchanges.of(kept) if self._has_http else ()
        lines = (
            exchanges.unchecked if self._has_http else [x for o in kept for x in without_types(o)]
        )
        self._tell_of_untyped(lines)
        nodes = [each.node for each in found.values()]
        if bundle.settings.only:
            places = schemas.components_used(document, [*nodes, *chosen])
        components = schemas.settle(map(schemas.schema, places.values()))
        both = schemas.polymorphism.dispatching([*nodes, *components])
        starts_by_name = self._starts(found, both[: len(nodes)], kept)
        service = Service(tuple(kept), _entries_by_part(kept, plain.items()), served)
        root = schemas.make_root(document, both[len(nodes) :])
        untyped = partial(read_untyped, schemas, bundle.files[document], service)
        self.description = Description(root, (), starts_by_name, service, untyped)
        schemas.findings.raise_any()

    def _operations(self, version: str) -> list[Operation]:
        top, findings = self._bundle.files[self._document], self._schemas.findings
        reader = OperationReader(top, version, self._schemas.follow, self._locate)
        operations = reader.operations()
        findings.faults += reader.faults
        return [sendable(o, findings) if self._has_http else o for o in operations]

    def _select(
        self, operations: list[Operation], keeps: Keeps
    ) -> tuple[list[Operation], dict[str, OperationEntry]]:
        """The operations and entries to keep. A method needs all the entries of its operation."""
        every = [entry for operation in operations for entry in entries_of(operation)]
        if not self._bundle.types_only_json:
            every += (entry for operation in operations for entry in further_entries(operation))
        listed = with_unique_names(every)
        entries = {name: e for name, e in listed.items() if keeps([name, *e.selectors])}
        wanted = {entry.operation for entry in entries.values()}
        if self._has_http:
            for o in operations:
                names = [
                    f"{o.method} {o.path}",
                    *filter(None, [o.id]),
                    *(f"tag:{t}" for t in o.tags),
                ]
                wanted.update([o] if keeps(names) else ())
            entries = {name: entry for name, entry in listed.items() if entry.operation in wanted}
        kept = [o for o in operations if o in wanted or not self._bundle.settings.only]
        for operation in kept:
            self._schemas.findings.faults += operation.faults
            self._schemas.findings.faults += operation.unread if self._has_http else ()
        return kept, entries

    def _further(self, entries: dict[str, OperationEntry]) -> dict[str, Found]:
        """Forms and items. A fault in one stops the run only if a client or server needs them."""
        findings = self._schemas.findings
        if entries and not self._bundle.settings.only:  # Their faults are not the forms'.
            places = self._schemas.components(self._document).values()
            self._schemas.settle(map(self._schemas.schema, places))
        earlier = len(findings.faults)
        found = {
            name: Found(entry, self._bodies.of(entry), True) for name, entry in entries.items()
        }
        if self._has_http or len(findings.faults) == earlier:
            return found
        outcome = "so the API's forms and streams get no types"
        findings.warnings += (f"{fault}, {outcome}" for fault in findings.faults[earlier:])
        del findings.faults[earlier:]
        return {}

    def _tell_of_untyped(self, lines: list[str]) -> None:
        if lines:
            name = self._document.source.name
            count = f"{len(lines)} {'body is' if len(lines) == 1 else 'bodies are'}"
            fate = "not checked in full" if self._has_http else "not JSON, and left without a type"
            self._bundle.warnings.append(f"{name}: {count} {fate} (see --verbose)")
            self._bundle.notes += (f"{name}: {line}" for line in lines)

    def _locate(self, uri: Place) -> Place:
        """Follows a URI that is written as a key, and so is not one for `vendor` to rewrite."""
        target = self._schemas.follow(uri)
        del self._bundle.references[uri]
        return target

    def _schema(self, entry: OperationEntry) -> Node:
        schemas = self._schemas
        if entry.media is None:
            return parameters_schema(schemas.graph, entry, schemas.parameter, self._has_http)
        place = entry.media.schema
        return schemas.schema(replace(place, value={}) if place.value is None else place)

    def _starts(
        self, found: dict[str, Found], nodes: list[Node], operations: list[Operation]
    ) -> dict[str, Start]:
        """Each entry, with the version of its schema that its direction calls for."""
        entries = [each.entry for each in found.values()]
        for direction in ("request", "response"):
            rows = [row for row, entry in enumerate(entries) if entry.direction == direction]
            own = [nodes[row] for row in rows]
            versions = directed(self._schemas.graph, own, direction, for_http=self._has_http)
            for row, version in zip(rows, versions, strict=True):
                nodes[row] = version
        starts = {}
        for (name, each), entry, node in zip(found.items(), entries, nodes, strict=True):
            node = self._schemas.named(node, entry.type)
            # The example of a form or a stream is often its text, and no value of the entry.
            examples = entry.media.examples if entry.media and not each.is_further else ()
            starts[name] = Start(node, True, examples, each.is_further, entry.direction)
        order = {operation: index for index, operation in enumerate(operations)}
        return dict(sorted(starts.items(), key=lambda pair: order[found[pair[0]].entry.operation]))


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
