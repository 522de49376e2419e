"""A bundle whose files may be OpenAPI documents. Their schemas are translated as they are used."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote, urldefrag, urljoin

from samewise.frontends.graph import REF, SchemaGraph
from samewise.frontends.openapi.entries import OperationEntry
from samewise.frontends.openapi.polymorphism import Polymorphism, mapped
from samewise.frontends.openapi.translation import Findings, Translator, dialect_of, version_of
from samewise.ir.operations import Operation, Parameter
from samewise.schema.bundle import Bundle
from samewise.schema.dialects import Dialect, standard_dialect
from samewise.schema.nodes import Derived, Document, Node, Place
from samewise.schema.settings import Settings
from samewise.schema.subschemas import COMPONENTS, DEFINITIONS, Steps
from samewise.schema.text.reading import Source
from samewise.support.errors import SamewiseError
from samewise.support.graphs import reachable
from samewise.support.json import join_pointer, split_pointer

BUNDLED = "x-bundled"
"""The member under which `vendor` puts an API's other files, each by its path."""
_OF_THE_PARAMETER = ("name", "in", "required", "collectionFormat", "allowEmptyValue", "content")
_IDENTIFIERS = ("$id", "$anchor", "$dynamicAnchor")


class ApiBundle(Bundle):
    """The top node of an API's file is an empty schema, which only says where the file is."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.findings = Findings(settings.strict, self.warnings, self.warn_of_unread)
        self.graph = SchemaGraph(self, self._register)
        self.polymorphism = Polymorphism(self.graph, self._extensions)
        self.files: dict[Document, Place] = {}
        """Each file's contents, as the user wrote them."""
        self.references: dict[Place, Place] = {}
        """Each reference that has been followed, and where it led."""
        self.operations: list[Operation] = []
        self.served: dict[str, OperationEntry] = {}
        """The entries that belong to operations, by name."""
        self._tops: dict[Document, Node] = {}
        self._written: dict[tuple[Document, str], Node] = {}
        self._settled: set[Node] = set()
        self._bundled: dict[tuple[Document, str], Node] = {}
        self._components: dict[Node, list[Node]] = {}
        self._holders: dict[Document, Node] = {}

    # Files

    def add_root(self, path: Path, source: Source | None = None) -> None:
        """A file that an API has already opened as a part of itself may be a root too."""
        super().add_root(path, source)
        if (top := self.roots[-1]).document in self._tops and not self.is_api(top.document):
            self.roots[-1] = self.resolve(top, "#")

    def _add(self, document: Document, contents: Any, dialect: Dialect) -> Node:
        top = self.files[document] = Place(document, "", contents)
        if version := version_of(contents):
            dialect = dialect_of(top, version)
        elif not dialect.openapi or standard_dialect(str(top.get("$schema").value)):
            return super()._add(document, contents, dialect)
        else:
            self._note_if_no_schema(document, contents)
        node = self._tops[document] = Node({}, document, "", _base_uri(top, version), dialect)
        self._resources[document.uri] = self._resources[node.base_uri] = node
        if any(word in document.source.text for word in _IDENTIFIERS):
            # References may name these before anything else has led to them.
            if version and version >= "3.1":
                for place in self.components(document).values():
                    self.schema(place)
            elif not version and any(top.get(word).value for word in (*_IDENTIFIERS, "$defs")):
                self.schema(top)
        return node

    def is_empty_root(self, node: Node) -> bool:
        return node.links.keys() == {("not",)} and not node.pointer and self.is_api(node.document)

    def is_api(self, document: Document) -> bool:
        return document in self._tops and version_of(self.files[document].value) is not None

    def components(self, document: Document) -> dict[str, Place]:
        holder = self.files[document].get(*self._components_at(document))
        if holder.value and not isinstance(holder.value, dict):
            raise holder.error("this must be an object of schemas")
        return {name: holder.get(name) for name in sorted(holder.value or ())}

    def _components_at(self, document: Document) -> Steps:
        return ("definitions",) if self._tops[document].dialect.openapi == "2.0" else COMPONENTS

    def _resource(self, node: Node, reference: str, steps: Steps) -> tuple[Node, str]:
        if reference.startswith("#") and node.document in self._holders:
            resource, fragment = super()._resource(self._holders[node.document], reference, steps)
        else:
            resource, fragment = super()._resource(node, reference, steps)
        head = split_pointer(fragment)[:2]
        written = self.files[resource.document].get(*head) if head[:1] == [BUNDLED] else None
        if written is None or written.value is None or len(head) < 2:
            return resource, fragment
        if (resource.document, head[1]) not in self._bundled:
            source = replace(resource.document.source, prefix=written.pointer)
            document = Document(source, Path(head[1]), f"urn:samewise:/{quote(head[1])}")
            self._holders[document] = resource
            top = self._add(document, written.value, node.dialect)
            self._bundled[resource.document, head[1]] = top
        return self._bundled[resource.document, head[1]], fragment.removeprefix(written.pointer)

    def follow(self, reference: Place) -> Place:
        """Where a reference to something other than a schema leads."""
        top = self._tops[reference.document]
        holder = replace(top, pointer=reference.pointer.removesuffix("/$ref"))
        resource, fragment = self._resource(holder, reference.value, REF)
        target = self.files[resource.document].get(*split_pointer(fragment))
        if target.value is None or resource.document not in self._tops:
            fix = f"check it against what {resource.document.source.name} defines"
            raise reference.error(f"{reference.value!r} points at nothing", fix)
        self.references[reference] = target
        return target

    # Schemas

    def schema(self, place: Place) -> Node:
        """The translation of a Schema Object. Its references have yet to be followed."""
        if known := self._written.get((place.document, place.pointer)):
            return known
        top = self._tops[place.document]
        dialect, is_modern = top.dialect, str(top.dialect.openapi) >= "3.1"
        if is_modern and (own := standard_dialect(str(place.get("$schema").value))):
            dialect = replace(own, openapi=dialect.openapi)
        contents = Translator(dialect, self.findings, self.settings.nullable).schema(place)
        node = replace(top, contents=contents, pointer=place.pointer, dialect=dialect)
        node = self._index(node, identify=True)
        return self._written.setdefault((place.document, place.pointer), node)

    def parameter(self, parameter: Parameter) -> Node:
        place = parameter.schema
        if place == parameter.place:
            own = {
                k: v for k, v in place.value.items() if k not in (*_OF_THE_PARAMETER, "examples")
            }
            place = replace(place, value=own)
        return self.settle([self.schema(place)])[0]

    def _index(self, node: Node, *, identify: bool) -> Node:
        node = super()._index(node, identify=identify)
        if isinstance(node.contents, Derived):  # Of two with one origin, the outer comes last.
            self._written[node.document, node.origin] = node
        return node

    def _register(self, node: Node) -> Node:
        self._nodes.setdefault((node.document, node.pointer), node)
        self._settled.add(node)
        return node

    def _prepare(self, node: Node) -> Node:
        return node if node.document in self._tops else super()._prepare(node)

    def _descend(self, resource: Node, steps: list[str]) -> Node:
        document = resource.document
        if document not in self._tops:
            return super()._descend(resource, steps)
        steps, top = [*split_pointer(resource.origin), *steps], self.files[document]
        if not steps and self.is_api(document):
            known = self._written.get((document, ""))
            places = self.components(document).values()
            return known or self.make_root(document, self.settle(map(self.schema, places)))
        # What holds the place is translated first, so that there is one node for it.
        count = len(holder := self._components_at(document))
        if self.is_api(document) and tuple(steps[:count]) == holder:
            outer = top.get(*steps[: count + 1])
        else:
            is_inside = steps and steps[0] in (*resource.dialect.keywords, *DEFINITIONS)
            outer = top if is_inside and not self.is_api(document) else top.get(*steps)
        if top.get(*steps).value is None:
            raise LookupError
        self.schema(outer)
        return self.schema(top.get(*steps))

    def make_root(self, document: Document, components: list[Node]) -> Node:
        """The root of an API, which holds its components and accepts nothing."""
        root = self.graph.make({"not": {}}, document, "", "")
        self._components[root], self._written[document, ""] = components, root
        return root

    def definitions(self, node: Node) -> list[Node]:
        return self._components[node] if node in self._components else super().definitions(node)

    def _extensions(self) -> list[Node]:
        """The components that may extend another."""
        places = (
            p for d in list(self._tops) if self.is_api(d) for p in self.components(d).values()
        )
        likely = (p for p in places if p.get("allOf").value or p.get("$ref").value)
        return self.settle(map(self.schema, likely))

    # References

    def resolve(self, node: Node, reference: str, *steps: str | int) -> Node:
        target = self._follow(node, reference, steps)
        if target.document in self._tops and target not in self._settled:
            self.settle([target])
            self.findings.raise_any()
        return target

    def _follow(self, node: Node, reference: str, steps: Steps) -> Node:
        target = super().resolve(node, reference, *steps)
        if steps and steps not in node.links:
            written = Place(node.document, join_pointer(node.origin, *steps), reference)
            self.references[written] = Place(target.document, target.origin, None)
        return target

    def settle(self, starts: Iterable[Node]) -> list[Node]:
        """Follows every reference from these, and reads the discriminators that they reach."""

        def onward(node: Node) -> list[Node]:
            if node in self._settled:
                return []
            references = {s: self._as_reference(node, to) for s, to in mapped(node).items()}
            if "$ref" in node.keywords:
                references[REF] = node.contents["$ref"]
            for steps, reference in references.items():
                try:
                    node.links[steps] = self._follow(node, reference, steps)
                except SamewiseError as error:
                    self.findings.faults.append(error)
                    node.links[steps] = Node(True, node.document, "/-", node.base_uri, node.dialect)
            return [*(inner for _, inner in self.graph.edges(node)), *node.links.values()]

        starts = list(starts)
        fresh = [node for node in reachable(starts, onward) if node not in self._settled]
        self._settled.update(fresh)
        self.polymorphism.settle(fresh)
        return starts

    def _as_reference(self, node: Node, target: str) -> str:
        """A mapping's value is a reference, or the name of one of the API's components."""
        is_file = PurePosixPath(target).suffix.lower() in (".json", ".yaml", ".yml")
        if is_file or "/" in target or "#" in target:
            return target
        apis = [document for document in (node.document, *self._tops) if self.is_api(document)]
        home = apis[0] if apis else node.document
        pointer = quote(join_pointer("", *self._components_at(home), target))
        is_here = home is node.document or node.document in self._holders
        return f"{'' if is_here and node.base_uri == node.document.uri else home.uri}#{pointer}"


def _base_uri(top: Place, version: str | None) -> str:
    """What references in the file are relative to: from OpenAPI 3.2 on, its `$self`."""
    stated = top.get("$self")
    if stated.value is None or (version or "") < "3.2":
        return top.document.uri
    try:
        return urldefrag(urljoin(top.document.uri, stated.value)).url
    except (TypeError, ValueError):
        raise stated.error("this is not a URI reference") from None
