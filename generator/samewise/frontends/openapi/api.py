"""Reads one OpenAPI document into its bundle: its components, its operations and its root."""

from collections.abc import Callable
from dataclasses import replace

from samewise.frontends.graph import REF
from samewise.frontends.openapi.bundle import ApiBundle
from samewise.frontends.openapi.directions import directed
from samewise.frontends.openapi.entries import (
    OperationEntry,
    entries_of,
    not_json,
    parameters_schema,
    with_unique_names,
)
from samewise.frontends.openapi.operations import OperationReader
from samewise.schema.locations import is_definition
from samewise.schema.nodes import Node, Place, Start
from samewise.support.graphs import reachable


class Api:
    """The parts of one document that are kept. `keeps` is asked with each part's names."""

    def __init__(self, bundle: ApiBundle, top: Node, keeps: Callable[[list[str]], bool]) -> None:
        self._bundle, document = bundle, top.document
        version = str(top.dialect.openapi)
        reader = OperationReader(bundle.files[document], version, bundle.follow, self._locate)
        operations = reader.operations()
        listed = with_unique_names([e for operation in operations for e in entries_of(operation)])
        self._entries = {n: e for n, e in listed.items() if keeps([n, *e.selectors])}
        with_entries = {entry.operation for entry in self._entries.values()}
        kept = [o for o in operations if o in with_entries or not bundle.settings.only]
        bundle.operations += kept
        bundle.served |= self._entries
        bundle.findings.faults += (*reader.faults, *(f for o in kept for f in o.faults))
        if others := [line for operation in kept for line in not_json(operation)]:
            count = f"{len(others)} {'body is' if len(others) == 1 else 'bodies are'}"
            notice = f"{count} not JSON, and left without a type (see --verbose)"
            bundle.warnings.append(f"{document.source.name}: {notice}")
            bundle.notes += (f"{document.source.name}: {line}" for line in others)
        places = bundle.components(document)
        chosen = [bundle.schema(place) for name, place in places.items() if keeps([name])]
        self._nodes = bundle.settle([*map(self._schema, self._entries.values()), *chosen])
        if bundle.settings.only:
            starts = [*self._nodes, *bundle.polymorphism.dispatching(self._nodes)]
            found = reachable(starts, lambda node: (n for _, n in bundle.graph.edges(node)))
            used = {(node.document.source, node.pointer) for node in found}
            places = {n: p for n, p in places.items() if (document.source, p.pointer) in used}
        components = bundle.settle(map(bundle.schema, places.values()))
        bodies = self._nodes[: len(self._entries)]
        both = bundle.polymorphism.dispatching([*bodies, *components])
        bodies, components = both[: len(bodies)], both[len(bodies) :]
        self.operations = self._operations(bodies)
        self.root = bundle.make_root(document, components)

    def _locate(self, uri: Place) -> Place:
        """Follows a URI that is written as a key, and so is not one for `vendor` to rewrite."""
        target = self._bundle.follow(uri)
        del self._bundle.references[uri]
        return target

    def _schema(self, entry: OperationEntry) -> Node:
        if entry.media is None:
            return parameters_schema(self._bundle.graph, entry, self._bundle.parameter)
        place = entry.media.schema
        return self._bundle.schema(replace(place, value={}) if place.value is None else place)

    def _operations(self, nodes: list[Node]) -> dict[str, Start]:
        """Each entry, with the version of its schema that its direction calls for."""
        bundle, entries = self._bundle, list(self._entries.values())
        for direction in ("request", "response"):
            rows = [row for row, entry in enumerate(entries) if entry.direction == direction]
            versions = directed(bundle.graph, [nodes[row] for row in rows], direction)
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
