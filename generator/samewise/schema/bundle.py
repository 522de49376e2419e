"""A contract's schema files and all that they refer to, with dialects and references resolved."""

import json
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urljoin

from jsonschema_specifications import REGISTRY as METASCHEMAS

from samewise.schema.dialects import DIALECTS, Dialect, standard_dialect
from samewise.schema.files import FileCache, file_uri, path_of
from samewise.schema.index import Index
from samewise.schema.keywords import unread
from samewise.schema.neighbours import find_by_id
from samewise.schema.nodes import Derived, Document, Node, Place, Start
from samewise.schema.pointed_roots import pointed_root
from samewise.schema.reader import SchemaReader
from samewise.schema.root_paths import last_steps, split_root
from samewise.schema.settings import Settings
from samewise.schema.subschemas import DEFINITIONS, Steps
from samewise.schema.text.reading import Source, parse, read_source
from samewise.support.errors import SamewiseError
from samewise.support.json import join_pointer, split_pointer, value_at, with_value_at

BUNDLED = "x-bundled"
"""The member under which `vendor` puts an API's other files, each by its path."""

_MOST_DETOURS = 64

GivenNames = Mapping[str, Mapping[str, str]]
"""By a document's URI and a pointer into it: the `x-name` to read that schema with."""


class Bundle:
    """The schemas of one contract. A file is opened when a reference to it is first followed.

    The first of `readers` that claims a document reads it.
    """

    def __init__(self, settings: Settings, cache: FileCache, names: GivenNames) -> None:
        self.settings, self._cache, self._names = settings, cache, names
        self.readers: Sequence[SchemaReader] = ()
        self.index = Index(lambda node, uri: self.resolve(node, uri, "$schema"))
        self.roots: list[Node] = []
        self.entries: dict[str, Start] = {}
        """The places where a document may start, by name, besides the first root."""
        self.unread_entries: dict[str, str] = {}
        """The entries that there would be, each with the format that keeps it from being read."""
        self.components: dict[Node, Sequence[Node]] = {}
        """For each root that stands for an API and accepts nothing: the API's named schemas."""
        self.documents: list[Node] = []
        """The top node of each file read so far."""
        self.files: dict[Document, Place] = {}
        """Each document's contents."""
        self.references: dict[Place, Place] = {}
        """Each reference that has been followed, and where it led."""
        self.hints: dict[tuple[Source, str], str] = {}
        """By file and pointer: words for the type there, where its place gives none."""
        self.made: set[Node] = set()
        """The nodes that a front end has put together or revised, and that are complete."""
        self.types_only_json = False
        """Whether an API's other bodies get no entries, as its reader takes them untyped."""
        self.warnings: list[str] = []
        self.unenforced: list[str] = []
        """Each constraint or schema that is not read. The warnings say or count them too."""
        self.notes: list[str] = []
        self._read_by: dict[Source, SchemaReader] = {}
        self._carried: dict[tuple[Document, str], Node] = {}
        self._carriers: dict[Source, Node] = {}
        self._revised: dict[Node, Node] = {}

    # What the compiler and the oracle ask

    @property
    def is_rootless(self) -> bool:
        """Whether the root is an API's that accepts nothing, so that documents need an entry."""
        return self.is_empty_root(self.roots[0])

    def is_empty_root(self, node: Node) -> bool:
        """Whether it is a root that was made for an API, and accepts nothing."""
        return node in self.components

    def child(self, node: Node, *steps: str | int) -> Node:
        """The subschema at `steps` below `node`."""
        return self.current(node.links.get(steps) or self._written_child(node, steps))

    def resolve(self, node: Node, reference: str, *steps: str | int) -> Node:
        """Where `reference`, written at `steps` below `node`, points before dynamic scope."""
        target = self.find(node, reference, steps)
        self.reader_of(target).complete(target)
        return self.current(target)

    def definitions(self, node: Node) -> list[Node]:
        """The named definitions directly under a root."""
        found = [self.current(component) for component in self.components.get(node, ())]
        for keyword in DEFINITIONS:
            if isinstance(holder := node.written.get(keyword), dict):
                names = [name for name, item in holder.items() if isinstance(item, dict | bool)]
                found += [self.child(node, keyword, name) for name in sorted(names)]
        return found

    def dynamic_anchors(self, node: Node) -> dict[str, Node]:
        """The dynamic anchors of the schema resource that holds `node`."""
        anchors = self.index.dynamic.get(node.base_uri, {})
        return anchors and {name: self.current(anchor) for name, anchor in anchors.items()}

    def contents_at(self, document: Document, steps: list[str]) -> Any:
        """What the nearest subschema around these steps holds there, or None."""
        for count in range(len(steps), -1, -1):
            if node := self.index.nodes.get((document, join_pointer("", *steps[:count]))):
                with suppress(LookupError, ValueError, TypeError):
                    return value_at(self.current(node).contents, steps[count:])
        return None

    def current(self, node: Node) -> Node:
        """The node's revision, if it has one."""
        return self._revised.get(node, node)

    # What the front ends ask

    def open_root(self, path: Path) -> Node:
        """The top of a root file, or the schema at `FILE#/pointer`."""
        file, pointer = split_root(path)
        dialect = DIALECTS[self.settings.dialect]
        return self._open_at(file, pointer) if pointer else self._open(file, None, dialect)

    def add_document(self, document: Document, contents: Any, dialect: Dialect) -> Node:
        """Has the document read. `dialect` applies unless the document states its own."""
        for pointer, name in self._names.get(document.uri, {}).items():
            contents = with_value_at(contents, [*split_pointer(pointer), "x-name"], name)
        top = self.files[document] = Place(document, "", contents)
        reader = next(reader for reader in self.readers if reader.claims(top, dialect))
        self._read_by[document.source] = reader
        return reader.open(top, dialect)

    def open_text(self, referrer: Node, address: str) -> None:
        """Opens a file that is neither JSON nor YAML, if it is on disk. Its value is its text."""
        uri = urljoin(referrer.base_uri, address)
        path = path_of(uri, address, referrer.document.path, self.settings.ref_maps)
        if uri not in self.index.resources and path and os.path.isfile(path):
            source = read_source(path)
            text = source.text.replace("\r\n", "\n")
            top = self.add_document(Document(source, path, uri), text, referrer.dialect)
            self.documents.append(top)

    def reader_of(self, node: Node) -> SchemaReader:
        """The front end that has claimed the node's document."""
        return self._read_by[node.document.source]

    def locate(self, node: Node, reference: str, steps: Steps) -> tuple[Node, str]:
        """The document or identified subschema that a reference names, and its fragment.

        In AsyncAPI a pointer may pass through other references. A 3.x operation has no other way to
        name a message of a channel that lies in another file.
        """
        resource, fragment = self._locate(node, reference, steps)
        for _ in range(_MOST_DETOURS):
            if not (resource.dialect.asyncapi and (detour := self._detour(resource, fragment))):
                return resource, fragment
            passed, rest = detour
            holder = replace(self.index.resources[passed.document.uri], pointer=passed.pointer)
            resource, fragment = self._locate(holder, passed.value["$ref"], ("$ref",))
            fragment += rest
        raise node.error("these references lead round in a circle", *steps)

    def _detour(self, resource: Node, fragment: str) -> tuple[Place, str] | None:
        """The reference at which a pointer runs out of members, and the rest of the pointer."""
        place = self.files[resource.document].at(resource.origin)
        steps = split_pointer(fragment) if fragment.startswith("/") else []
        for count, step in enumerate(steps):
            if place.get(step).value is None:
                is_reference = isinstance(place.get("$ref").value, str)
                return (place, join_pointer("", *steps[count:])) if is_reference else None
            place = place.get(step)
        return None

    def _locate(self, node: Node, reference: str, steps: Steps) -> tuple[Node, str]:
        address, _, fragment = reference.partition("#")
        base = node if address else self._carriers.get(node.document.source, node)
        try:
            uri = urljoin(base.base_uri, address) if address else base.base_uri
        except ValueError as error:
            raise node.error(f"{reference!r} is not a URI reference: {error}", *steps) from None
        resource = self.index.resources.get(uri) or self._fetch(uri, address, node, steps)
        return self._within_carried(resource, unquote(fragment), node.dialect)

    def find(self, node: Node, reference: str, steps: Steps) -> Node:
        """The target of a reference, which its front end has not yet been asked to complete."""
        if steps in node.links:
            return node.links[steps]
        resource, fragment = self.locate(node, reference, steps)
        try:
            if fragment and not fragment.startswith("/"):
                target = self.index.anchors[resource.base_uri, fragment]
            else:
                target = self.reader_of(resource).schema_at(resource, split_pointer(fragment))
        except (LookupError, ValueError, TypeError):
            fix = f"check it against what {resource.document.source.name} defines"
            raise node.error(f"{reference!r} points at nothing", *steps, fix=fix) from None
        if steps:
            written = Place(node.document, join_pointer(node.origin, *steps), reference)
            self.references[written] = Place(target.document, target.origin, None)
        return target

    def is_carried(self, document: Document) -> bool:
        """Whether the document lies under `x-bundled` in another."""
        return document.source in self._carriers

    def register(self, node: Node) -> Node:
        """Takes in a node that a front end has put together."""
        self.index.nodes.setdefault((node.document, node.pointer), node)
        self.made.add(node)
        return node

    def revise(self, node: Node, contents: dict[str, Any], links: Mapping[Steps, Node]) -> None:
        """Puts a new node wherever this one is reached, with these contents and further links."""
        if contents is not node.contents:
            kind = type(node.contents) if isinstance(node.contents, Derived) else Derived
            contents = kind(node.origin, contents)
        revision = self._revised[node] = replace(node, contents=contents)
        revision.links.update({**node.links, **links})
        self.made.add(revision)

    def warn_of_unread(self, place: Place, schema: dict[str, Any], dialect: Dialect) -> None:
        """Warns of each member of the schema that looks like a keyword and has no effect."""
        for found in unread(schema, dialect):
            member = Place(place.document, join_pointer(place.pointer, found.keyword), None)
            self.warnings.append(str(member.error(found.cause, found.fix)))
            if found.constrains:
                self.unenforced.append(self.warnings[-1])

    def _written_child(self, node: Node, steps: Steps) -> Node:
        contents, pointer = value_at(node.contents, steps), node.pointer
        if known := self.index.nodes.get((node.document, join_pointer(pointer, *steps))):
            return known
        for step in steps:
            pointer = join_pointer(pointer, step)
            node = self.index.nodes.get((node.document, pointer), node)
        if node.pointer == pointer:
            return node
        if not isinstance(contents, (dict, bool)):
            raise node.document.source.error(pointer, "this value is not a schema")
        return self.reader_of(node).adopt(replace(node, contents=contents, pointer=pointer))

    def _within_carried(self, resource: Node, fragment: str, dialect: Dialect) -> tuple[Node, str]:
        """A fragment that leads under `x-bundled` names a document of its own."""
        head = split_pointer(fragment)[:2] if fragment.startswith(f"/{BUNDLED}/") else None
        if head is None or (written := self.files[resource.document].get(*head)).value is None:
            return resource, fragment
        if (key := (resource.document, head[1])) not in self._carried:
            source = replace(resource.document.source, prefix=written.pointer)
            document = Document(source, Path(head[1]), f"urn:samewise:/{quote(head[1])}")
            self._carriers[source] = resource
            self._carried[key] = self.add_document(document, written.value, dialect)
        return self._carried[key], fragment.removeprefix(written.pointer)

    def _fetch(self, uri: str, address: str, node: Node, steps: Steps) -> Node:
        resources, standard = self.index.resources, standard_dialect(uri)
        if standard or uri in METASCHEMAS:
            known = standard.uri if standard else uri
            if known not in resources:
                source = Source(known, json.dumps(METASCHEMAS.contents(known)))
                self.add_document(Document(source, None, known), parse(source), node.dialect)
            return resources[known]
        path = path_of(uri, address, node.document.path, self.settings.ref_maps)
        if path is None or not os.path.isfile(path):
            neighbours = (*(r.document.path for r in self.roots), *self.settings.neighbours)
            if found := find_by_id(filter(None, neighbours), uri, address, node):
                resources[uri] = self._open(found, None, node.dialect)
                return resources[uri]
        if path is None:
            prefix = uri[: uri.rfind("/") + 1] or uri
            fix = f"save it in a folder and pass --ref-map {prefix}=FOLDER"
            raise node.error(f"{uri} is remote, and samewise opens no network", *steps, fix=fix)
        if not os.path.isfile(path):
            raise node.error(f"{address!r} leads to {path}, which is not a file", *steps)
        resources[uri] = self._open(path, uri, node.dialect)
        return resources[uri]

    def _open(self, path: Path, uri: str | None, dialect: Dialect) -> Node:
        if (own_uri := file_uri(path)) not in self.index.resources:
            source, contents = self._cache.read(path)
            document = Document(source, path, uri or own_uri)
            try:
                top = self.add_document(document, contents, dialect)
            except SamewiseError:
                # A caller may pass over the fault. The next must meet it, and not a half-read file.
                self.index.resources.pop(document.uri, None)
                raise
            self.index.resources[own_uri] = top
            self.documents.append(top)
        return self.index.resources[own_uri]

    def _open_at(self, path: Path, pointer: str) -> Node:
        """The schema at a pointer, as a document of its own that lies beside its file."""
        if (uri := file_uri(path) + quote(f"#{pointer}", safe="")) not in self.index.resources:
            source, whole = self._cache.read(path)
            contents, dialect = pointed_root(source, whole, pointer, self.settings.dialect)
            own = replace(source, prefix=pointer)
            document = Document(own, path, uri, stem=last_steps(pointer))
            self.documents.append(self.add_document(document, contents, dialect))
        return self.index.resources[uri]
