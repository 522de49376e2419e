"""Keeps the schemas of a bundle's OpenAPI files, each of which is translated when it is used."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePosixPath
from urllib.parse import quote, urldefrag, urljoin

from samewise.frontends.graph import REF, SchemaGraph
from samewise.frontends.openapi.polymorphism import Polymorphism, mapped
from samewise.frontends.openapi.translation import Findings, Translator, dialect_of, version_of
from samewise.ir.operations import Parameter
from samewise.schema.bundle import Bundle
from samewise.schema.dialects import Dialect, standard_dialect
from samewise.schema.nodes import Derived, Document, Node, Place
from samewise.schema.recognition import require_schema
from samewise.schema.subschemas import COMPONENTS, DEFINITIONS, HOLDING, Steps
from samewise.support.errors import SamewiseError
from samewise.support.graphs import reachable
from samewise.support.json import join_pointer, split_pointer

_OF_THE_PARAMETER = ("name", "in", "required", "collectionFormat", "allowEmptyValue", "content")
_IDENTIFIERS = ("$id", "$anchor", "$dynamicAnchor")
_ONWARD = HOLDING | {"$ref", "discriminator"}


class ApiSchemas:
    """The top node of an API's file is an empty schema, which only says where the file is."""

    def __init__(self, bundle: Bundle) -> None:
        self.bundle, self.settings = bundle, bundle.settings
        self.findings = Findings(self.settings.strict, bundle.warnings, bundle.warn_of_unread)
        self.graph = SchemaGraph(bundle)
        self.polymorphism = Polymorphism(self.graph, self._extensions)
        self._files = bundle.files
        self._tops: dict[Document, Node] = {}
        self._written: dict[tuple[Document, str], Node] = {}
        self._settled: set[Node] = set()

    # Files

    def open(self, top: Place, dialect: Dialect) -> Node:
        """The top node of an API's document, or of a file that is a part of one."""
        document, resources = top.document, self.bundle.index.resources
        if version := version_of(top.value):
            dialect = dialect_of(top, version)
        node = self._tops[document] = Node({}, document, "", _base_uri(top, version), dialect)
        resources[document.uri] = resources[node.base_uri] = node
        if any(word in document.source.text for word in _IDENTIFIERS):
            # References may name these before anything else has led to them.
            if version and version >= "3.1":
                for place in self.components(document).values():
                    self.schema(place)
            elif not version and any(top.get(word).value for word in (*_IDENTIFIERS, "$defs")):
                self.schema(top)
        return node

    def is_api(self, document: Document) -> bool:
        """Whether the document is an API, as against a file that is only a part of one."""
        return document in self._tops and version_of(self._files[document].value) is not None

    def components(self, document: Document) -> dict[str, Place]:
        """The API's named schemas as they are written, by key."""
        holder = self._files[document].get(*self._components_at(document))
        if holder.value and not isinstance(holder.value, dict):
            raise holder.error("this must be an object of schemas")
        return {name: holder.get(name) for name in sorted(holder.value or ())}

    def _components_at(self, document: Document) -> Steps:
        return ("definitions",) if self._tops[document].dialect.openapi == "2.0" else COMPONENTS

    def follow(self, reference: Place) -> Place:
        """Where a reference to something other than a schema leads."""
        top = self._tops[reference.document]
        holder = replace(top, pointer=reference.pointer.removesuffix("/$ref"))
        resource, fragment = self.bundle.locate(holder, reference.value, REF)
        target = self._files[resource.document].get(*split_pointer(fragment))
        if target.value is None or resource.document not in self._tops:
            fix = f"check it against what {resource.document.source.name} defines"
            raise reference.error(f"{reference.value!r} points at nothing", fix)
        self.bundle.references[reference] = target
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
        contents = Translator(dialect, self.findings, self.settings).schema(place)
        node = replace(top, contents=contents, pointer=place.pointer, dialect=dialect)
        nodes = self.bundle.index.add(node, identify=True)
        for each in reversed(nodes):  # Of two with one origin, the outer comes last.
            if isinstance(each.contents, Derived):
                self._written[each.document, each.origin] = each
        return self._written.setdefault((place.document, place.pointer), nodes[0])

    def parameter(self, parameter: Parameter) -> Node:
        """The schema of a parameter or header, with its references followed."""
        place = parameter.schema
        if place == parameter.place:
            own = {
                k: v for k, v in place.value.items() if k not in (*_OF_THE_PARAMETER, "examples")
            }
            place = replace(place, value=own)
        return self.settle([self.schema(place)])[0]

    def at(self, resource: Node, steps: list[str]) -> Node:
        """The translation of the schema at these steps below a document or identified schema."""
        document = resource.document
        steps, top = [*split_pointer(resource.origin), *steps], self._files[document]
        if not steps and self.is_api(document):
            known = self._written.get((document, ""))
            places = self.components(document).values()
            return known or self.make_root(document, self.settle(map(self.schema, places)))
        if not steps:
            require_schema(top)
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
        self.bundle.components[root], self._written[document, ""] = components, root
        return root

    def _extensions(self) -> list[Node]:
        """The components that may extend another."""
        places = (
            p for d in list(self._tops) if self.is_api(d) for p in self.components(d).values()
        )
        likely = (p for p in places if p.get("allOf").value or p.get("$ref").value)
        return self.settle(map(self.schema, likely))

    # References

    def is_settled(self, node: Node) -> bool:
        """Whether the node's references have been followed and its discriminator read."""
        return node in self._settled or node in self.bundle.made

    def settle(self, starts: Iterable[Node]) -> list[Node]:
        """Follows every reference from these, and reads the discriminators that they reach."""

        def onward(node: Node) -> list[Node]:
            if self.is_settled(node) or (not node.links and _ONWARD.isdisjoint(node.written)):
                return []
            references = {s: self._as_reference(node, to) for s, to in mapped(node).items()}
            if "$ref" in node.keywords:
                references[REF] = node.contents["$ref"]
            for steps, reference in references.items():
                try:
                    node.links[steps] = self.bundle.find(node, reference, steps)
                except SamewiseError as error:
                    self.findings.faults.append(error)
                    node.links[steps] = Node(True, node.document, "/-", node.base_uri, node.dialect)
            return [*(inner for _, inner in self.graph.edges(node)), *node.links.values()]

        starts = list(starts)
        fresh = [node for node in reachable(starts, onward) if not self.is_settled(node)]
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
        is_here = home is node.document or self.bundle.is_carried(node.document)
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
