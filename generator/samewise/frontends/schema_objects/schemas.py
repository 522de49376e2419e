"""Keeps the schemas of a bundle's OpenAPI and AsyncAPI files, each translated when it is used."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePosixPath
from urllib.parse import quote

from samewise.frontends.graph import REF, SchemaGraph
from samewise.frontends.schema_objects.formats import Formats, unwrapped
from samewise.frontends.schema_objects.polymorphism import Polymorphism, mapped
from samewise.frontends.schema_objects.translation import Borrowed, Findings, Translator
from samewise.ir.operations import Parameter
from samewise.schema.bundle import Bundle
from samewise.schema.dialects import Dialect, standard_dialect
from samewise.schema.locations import is_definition
from samewise.schema.nodes import Derived, Document, Node, Place
from samewise.schema.recognition import is_api, require_schema
from samewise.schema.subschemas import COMPONENTS, DEFINITIONS, HOLDING, Steps
from samewise.support.errors import SamewiseError
from samewise.support.graphs import reachable
from samewise.support.json import join_pointer, split_pointer

_OF_THE_PARAMETER = ("name", "in", "required", "collectionFormat", "allowEmptyValue", "content")
_IDENTIFIERS = ("$id", "$anchor", "$dynamicAnchor")
_ONWARD = HOLDING | {"$ref", "discriminator"}


def is_bare_reference(node: Node) -> bool:
    """Whether it accepts just what the schema that it refers to does."""
    return [*node.keywords] == ["$ref"] and "x-invariants" not in node.written


class ApiSchemas:
    """The top node of an API's file is an empty schema, which only says where the file is."""

    def __init__(self, bundle: Bundle) -> None:
        self.bundle, self.settings = bundle, bundle.settings
        self.findings = Findings(
            self.settings.strict, bundle.warnings, bundle.unenforced, bundle.warn_of_unread
        )
        self.graph = SchemaGraph(bundle)
        self._tops: dict[Document, Node] = {}
        self.polymorphism = Polymorphism(self.graph, self._extensions)
        self.formats = Formats(bundle, self._tops)
        self.words: dict[Place, str] = {}
        """The `x-name` of each schema whose place would name it badly, unless it has its own."""
        self._files = bundle.files
        self._written: dict[tuple[Document, str], Node] = {}
        self._settled: set[Node] = set()
        self._read_again: dict[tuple[Node, str], Node] = {}

    # Files

    def open(self, top: Place, dialect: Dialect, base_uri: str) -> Node:
        """The top node of an API's document, or of a file that is a part of one."""
        document, resources = top.document, self.bundle.index.resources
        node = self._tops[document] = Node({}, document, "", base_uri, dialect)
        resources[document.uri] = resources[base_uri] = node
        return node

    def identify(self, document: Document) -> None:
        """Reads the schemas that a reference may name by `$id` before anything has led to them."""
        top = self._files[document]
        if any(word in document.source.text for word in _IDENTIFIERS):
            if self.is_api(document):
                for place in self.components(document).values():
                    self.schema(place)
            elif any(top.get(word).value for word in (*_IDENTIFIERS, "$defs")):
                self.schema(top)

    def has(self, document: Document) -> bool:
        """Whether the document is an API or a part of one, as against plain JSON Schema."""
        return document in self._tops

    def is_api(self, document: Document) -> bool:
        """Whether the document is an API, as against a file that is only a part of one."""
        return document in self._tops and is_api(self._files[document].value)

    def components(self, document: Document) -> dict[str, Place]:
        """The API's named schemas as written, by key, less those in a format such as Avro."""
        holder = self._files[document]
        for step in self._components_at(document):
            holder = holder.get(step)
            if self._tops[document].dialect.asyncapi and isinstance(holder.get("$ref").value, str):
                holder = self.follow(holder.get("$ref"))
        if holder.value and not isinstance(holder.value, dict):
            raise holder.error("this must be an object of schemas")
        places = {name: holder.get(name) for name in sorted(holder.value or ())}
        return {name: place for name, place in places.items() if not self.formats.unread(place)}

    def components_used(self, document: Document, nodes: list[Node]) -> dict[str, Place]:
        """The API's named schemas that these settled schemas lead to."""
        starts = [*nodes, *self.polymorphism.dispatching(nodes)]
        reached = reachable(starts, lambda node: (inner for _, inner in self.graph.edges(node)))
        used = {(node.document.source, node.pointer) for node in reached}
        places = self.components(document).items()
        return {name: x for name, x in places if (x.document.source, x.pointer) in used}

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
        node = self.translated(unwrapped(place, self._tops[place.document].dialect), place.pointer)
        if place in self.words and isinstance(node.contents, Derived):
            node.contents.setdefault("x-name", self.words[place])
        nodes = self.bundle.index.add(node, identify=True)
        for each in reversed(nodes):  # Of two with one origin, the outer comes last.
            if isinstance(each.contents, Derived):
                self._written[each.document, each.origin] = each
        return self._written.setdefault((place.document, place.pointer), nodes[0])

    def translated(self, place: Place, pointer: str, dialect: Dialect | None = None) -> Node:
        """A new node at `pointer` for the schema at a place. The caller indexes it."""
        top, stated = self._tops[place.document], dialect or self.formats.of(place)
        if isinstance(stated, str):
            cause = f"JSON Schema refers to this schema, which is in {stated}"
            self.findings.faults.append(place.error(cause, "write both in one format"))
            return replace(top, contents=True, pointer=pointer)
        own = standard_dialect(str(place.get("$schema").value))
        if own and stated.openapi not in ("2.0", "3.0"):
            stated = replace(own, openapi=stated.openapi, asyncapi=stated.asyncapi)
        contents = Translator(stated, self.findings, self.settings, self.formats.peek).schema(place)
        return replace(top, contents=contents, pointer=pointer, dialect=stated)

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
        top = self._files[document]
        # AsyncAPI's tools pass over an `$id`, so its documents write pointers from their top.
        if not (resource.dialect.asyncapi and top.at(resource.origin).get(*steps).value is None):
            steps = [*split_pointer(resource.origin), *steps]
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
            is_message = resource.dialect.asyncapi and top.get("payload").value
            is_schema = not (is_message or self.is_api(document))
            outer = top if is_inside and is_schema else top.get(*steps)
        if top.get(*steps).value is None:
            raise LookupError
        self.schema(outer)
        return self.schema(top.get(*steps))

    def named(self, node: Node, words: str) -> Node:
        """The definition that an entry's schema only refers to. Else its type gets these words."""
        if is_bare_reference(node) and is_definition(node.links[REF]):
            return node.links[REF]
        self.bundle.hints.setdefault((node.document.source, node.pointer), words)
        return node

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
        likely = (p for p in places if any(p.get(w).value for w in ("allOf", "$ref", "schema")))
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
                    written_at = () if isinstance(node.contents, Borrowed) else steps
                    target = self.bundle.find(node, reference, written_at)
                    node.links[steps] = self._as_read_by(node, target)
                except SamewiseError as error:
                    self.findings.faults.append(error)
                    node.links[steps] = Node(True, node.document, "/-", node.base_uri, node.dialect)
            return [*(inner for _, inner in self.graph.edges(node)), *node.links.values()]

        starts = list(starts)
        fresh = [node for node in reachable(starts, onward) if not self.is_settled(node)]
        self._settled.update(fresh)
        self.polymorphism.settle(fresh)
        return starts

    def _as_read_by(self, referrer: Node, target: Node) -> Node:
        """A second version of a schema that means something else in the referrer's format."""
        dialect, written = referrer.dialect, Place(target.document, target.origin, None)
        if dialect.title == target.dialect.title or written not in self.formats.ambiguous:
            return target
        if (key := (target, dialect.title)) not in self._read_again:
            place = self._files[target.document].at(target.origin)
            node = self.translated(place, target.pointer, dialect)
            word = "openapi" if dialect.openapi else f"draft {dialect.name.partition('-')[0]}"
            node = replace(node, document=self.graph.version(target.document, f"{{}} {word}"))
            self._read_again[key] = self.bundle.index.add(node, identify=False)[0]
        return self._read_again[key]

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
