"""A contract's schema files and all that they refer to, with dialects and references resolved."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urldefrag, urljoin, urlsplit
from urllib.request import url2pathname

from jsonschema_specifications import REGISTRY as METASCHEMAS

from samewise.schema import nullable, recognition
from samewise.schema.dialects import DIALECTS, VOCABULARIES, Dialect, standard_dialect
from samewise.schema.keywords import unread
from samewise.schema.metaschema import check_schema
from samewise.schema.neighbours import find_by_id
from samewise.schema.nodes import Document, Node, Place, Start
from samewise.schema.pointed_roots import pointed_root
from samewise.schema.root_paths import last_steps, split_root
from samewise.schema.settings import Settings
from samewise.schema.subschemas import DEFINITIONS, Steps, subschemas
from samewise.schema.text.reading import Source, parse, read_source
from samewise.support.json import join_pointer, split_pointer, value_at

RECURSIVE_ANCHOR = ""
"""The name under which `$recursiveAnchor` is kept among a resource's dynamic anchors."""


class Bundle:
    """Loads root files, then each referenced file when a reference to it is first followed."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.roots: list[Node] = []
        self.documents: list[Node] = []
        """The top node of each file read so far."""
        self.entries: dict[str, Start] = {}
        """By name. The first root is not among them."""
        self.hints: dict[tuple[Source, str], str] = {}
        """By file and pointer: words for the type there, where its place gives none."""
        self.warnings: list[str] = []
        self.notes: list[str] = []
        self.unenforced: list[str] = []
        """Those of the warnings that are about a constraint which is not read."""
        self._files: dict[str, tuple[Source, Any]] = {}
        self._not_schemas: dict[Document, Any] = {}
        self._nodes: dict[tuple[Document, str], Node] = {}
        self._resources: dict[str, Node] = {}
        self._anchors: dict[tuple[str, str], Node] = {}
        self._dynamic: dict[str, dict[str, Node]] = {}

    @property
    def is_rootless(self) -> bool:
        """Whether the root is an API's that accepts nothing, so that documents need an entry."""
        return self.is_empty_root(self.roots[0])

    def is_empty_root(self, node: Node) -> bool:
        """Whether it is a root that was made for an API, and accepts nothing."""
        return False

    def add_root(self, path: Path, source: Source | None = None) -> None:
        """Add a root file. With `source`, that text is read in place of the file's."""
        file, pointer = split_root(path)
        dialect = DIALECTS[self.settings.dialect]
        top = self._open_at(file, pointer) if pointer else self._open(file, None, dialect, source)
        self._require_schema(top)
        self.roots.append(top)

    def _require_schema(self, top: Node) -> None:
        if top.document in self._not_schemas and not top.pointer:
            raise recognition.refusal(top.document.source, self._not_schemas[top.document])

    def warn_of_unread(self, place: Place, schema: dict[str, Any], dialect: Dialect) -> None:
        """Warns of each member of the schema that looks like a keyword and has no effect."""
        for found in unread(schema, dialect):
            member = Place(place.document, join_pointer(place.pointer, found.keyword), None)
            self.warnings.append(str(member.error(found.cause, found.fix)))
            if found.constrains:
                self.unenforced.append(self.warnings[-1])

    def child(self, node: Node, *steps: str | int) -> Node:
        """The subschema at `steps` below `node`."""
        if steps in node.links:
            return node.links[steps]
        contents, pointer = value_at(node.contents, steps), node.pointer
        for step in steps:
            pointer = join_pointer(pointer, step)
            node = self._nodes.get((node.document, pointer), node)
        if node.pointer == pointer:
            return node
        if not isinstance(contents, dict | bool):
            raise node.document.source.error(pointer, "this value is not a schema")
        # Under an unknown keyword, no metaschema has looked yet and `$id` names nothing.
        stray = replace(node, contents=contents, pointer=pointer)
        if isinstance(contents, dict):
            stray = self._prepare(stray)
        return self._index(stray, identify=False)

    def definitions(self, node: Node) -> list[Node]:
        """The named definitions directly under a root."""
        found = []
        for keyword in DEFINITIONS:
            if isinstance(holder := node.written.get(keyword), dict):
                names = [name for name, item in holder.items() if isinstance(item, dict | bool)]
                found += [self.child(node, keyword, name) for name in sorted(names)]
        return found

    def contents_at(self, document: Document, steps: list[str]) -> Any:
        """What the nearest subschema around these steps holds there, or None."""
        for count in range(len(steps), -1, -1):
            if node := self._nodes.get((document, join_pointer("", *steps[:count]))):
                with suppress(LookupError, ValueError, TypeError):
                    return value_at(node.contents, steps[count:])
        return None

    def identified(self) -> list[Node]:
        """The subschemas, read so far, that have an `$id`."""
        return [node for node in self._nodes.values() if isinstance(node.written.get("$id"), str)]

    def dynamic_anchors(self, node: Node) -> dict[str, Node]:
        """The dynamic anchors of the schema resource that holds `node`."""
        return self._dynamic.get(node.base_uri, {})

    def resolve(self, node: Node, reference: str, *steps: str | int) -> Node:
        """Where `reference`, written at `steps` below `node`, points before dynamic scope."""
        if steps in node.links:
            return node.links[steps]
        resource, fragment = self._resource(node, reference, steps)
        if not fragment:
            self._require_schema(resource)
        try:
            if fragment and not fragment.startswith("/"):
                return self._anchors[resource.base_uri, fragment]
            return self._descend(resource, split_pointer(fragment))
        except (LookupError, ValueError, TypeError):
            fix = f"check it against what {resource.document.source.name} defines"
            raise node.error(f"{reference!r} points at nothing", *steps, fix=fix) from None

    def _resource(self, node: Node, reference: str, steps: Steps) -> tuple[Node, str]:
        """The file or identified subschema that a reference names, and its fragment."""
        address, _, fragment = reference.partition("#")
        try:
            uri = urljoin(node.base_uri, address) if address else node.base_uri
        except ValueError as error:
            raise node.error(f"{reference!r} is not a URI reference: {error}", *steps) from None
        return self._resources.get(uri) or self._fetch(uri, address, node, steps), unquote(fragment)

    def _descend(self, resource: Node, steps: list[str]) -> Node:
        if self.settings.nullable:
            steps = nullable.moved_steps(resource.contents, steps)
        return self.child(resource, *steps)

    def _fetch(self, uri: str, address: str, node: Node, steps: tuple[str | int, ...]) -> Node:
        standard = standard_dialect(uri)
        if standard or uri in METASCHEMAS:
            known = standard.uri if standard else uri
            if known not in self._resources:
                source = Source(known, json.dumps(METASCHEMAS.contents(known)))
                self._add(Document(source, None, known), parse(source), node.dialect)
            return self._resources[known]
        path = self._locate(uri, address, node)
        if path is None or not os.path.isfile(path):
            neighbours = (*(r.document.path for r in self.roots), *self.settings.neighbours)
            if found := find_by_id(filter(None, neighbours), uri, address, node):
                self._resources[uri] = self._open(found, None, node.dialect)
                return self._resources[uri]
        if path is None:
            prefix = uri[: uri.rfind("/") + 1] or uri
            fix = f"save it in a folder and pass --ref-map {prefix}=FOLDER"
            raise node.error(f"{uri} is remote, and samewise opens no network", *steps, fix=fix)
        if not os.path.isfile(path):
            raise node.error(f"{address!r} leads to {path}, which is not a file", *steps)
        self._resources[uri] = self._open(path, uri, node.dialect)
        return self._resources[uri]

    def _locate(self, uri: str, address: str, referrer: Node) -> Path | None:
        mapped = None
        for prefix, folder in sorted(self.settings.ref_maps, key=lambda item: -len(item[0])):
            rest = unquote(uri.removeprefix(prefix)).lstrip("/")
            if uri.startswith(prefix) and ".." not in Path(rest).parts:
                mapped = folder / rest
                break
        if mapped is not None:
            # Schema hosts commonly serve name.json under the bare name too.
            bare = not os.path.isfile(mapped) and os.path.isfile(f"{mapped}.json")
            if bare or os.path.isfile(mapped):
                return Path(f"{mapped}.json") if bare else mapped
        if uri.startswith("file:"):
            mapped = Path(os.path.relpath(url2pathname(urlsplit(uri).path)))
            if os.path.isfile(mapped):
                return mapped
        # A file whose $id puts it elsewhere still means its neighbour on disk by "other.json".
        if referrer.document.path and not urlsplit(address).scheme and address[:1] != "/":
            neighbour = referrer.document.path.parent / unquote(address)
            if os.path.isfile(neighbour):
                return neighbour
        return mapped

    def _open(
        self, path: Path, uri: str | None, dialect: Dialect, source: Source | None = None
    ) -> Node:
        if (file_uri := _file_uri(path)) not in self._resources:
            source, contents = self._read(path, source)
            document = Document(source, path, uri or file_uri)
            self._resources[file_uri] = self._add(document, contents, dialect)
            self.documents.append(self._resources[file_uri])
        return self._resources[file_uri]

    def _read(self, path: Path, source: Source | None = None) -> tuple[Source, Any]:
        if (file_uri := _file_uri(path)) not in self._files:
            source = source or read_source(path)
            self._files[file_uri] = source, parse(source)
        return self._files[file_uri]

    def _open_at(self, path: Path, pointer: str) -> Node:
        """The schema at a pointer, as a document of its own that lies beside its file."""
        if (uri := _file_uri(path) + quote(f"#{pointer}", safe="")) not in self._resources:
            source, whole = self._read(path)
            contents, dialect = pointed_root(source, whole, pointer, self.settings.dialect)
            own = replace(source, prefix=pointer)
            document = Document(own, path, uri, stem=last_steps(pointer))
            self.documents.append(self._add(document, contents, dialect))
        return self._resources[uri]

    def _add(self, document: Document, contents: Any, dialect: Dialect) -> Node:
        node = Node(contents, document, "", document.uri, dialect)
        self._resources[document.uri] = node  # A metaschema may be its own `$schema`.
        if self._note_if_no_schema(document, contents):
            self._nodes[document, ""] = node  # A pointer may still lead to a schema inside.
            return node
        node = replace(node, dialect=self._dialect_of(node))
        if document.path is not None:
            node = self._prepare(node)
        self._resources[document.uri] = self._index(node, identify=True)
        return self._resources[document.uri]

    def _note_if_no_schema(self, document: Document, contents: Any) -> bool:
        if recognition.is_no_schema(contents):
            self._not_schemas[document] = contents
        return document in self._not_schemas

    def _prepare(self, node: Node) -> Node:
        """Holds a schema that has just been read to its metaschema, and applies `nullable`."""
        check_schema(node.contents, node.dialect, node.document.source, node.pointer)
        if not (self.settings.nullable and isinstance(node.contents, dict)):
            return node
        return replace(node, contents=nullable.honoured(node.contents, node.dialect, node.pointer))

    def _dialect_of(self, node: Node) -> Dialect:
        uri = node.contents.get("$schema") if isinstance(node.contents, dict) else None
        if not isinstance(uri, str) or uri.rstrip("#").endswith("//json-schema.org/schema"):
            return node.dialect
        if standard := standard_dialect(uri):
            return standard
        if "//json-schema.org/" in uri:
            fix = "use draft 2020-12, 2019-09, 7, 6 or 4"
            raise node.error(f"the dialect {uri} is not supported", "$schema", fix=fix)
        meta = self.resolve(node, uri, "$schema")
        listed = meta.contents.get("$vocabulary") if isinstance(meta.contents, dict) else None
        if not isinstance(listed, dict) or meta.dialect.ref_stands_alone:
            return meta.dialect
        for name, required in listed.items():
            if required and name not in VOCABULARIES:
                raise meta.error(f"the vocabulary {name} is required, and unknown", "$vocabulary")
        core = VOCABULARIES[f"https://json-schema.org/draft/{meta.dialect.name}/vocab/core"]
        return replace(
            meta.dialect,
            keywords=core.union(*(VOCABULARIES.get(name, ()) for name in listed)),
            asserts_formats=any(name.endswith("/format-assertion") for name in listed),
        )

    def _index(self, node: Node, *, identify: bool) -> Node:
        """Record `node` and the subschemas below it, with their base URIs and anchors."""
        if (node.document, node.pointer) in self._nodes:
            return self._nodes[node.document, node.pointer]
        contents = node.contents
        if isinstance(contents, dict):
            implied = self.settings.implied_types
            implied = bool(node.dialect.openapi) if implied == "openapi" else implied
            if implied and node.document.path is not None:
                _imply_type(contents)
            if identify:
                node = self._identify(node)
            if node.document.path is not None and not node.dialect.openapi:
                self.warn_of_unread(Place(node.document, node.origin, None), contents, node.dialect)
        self._nodes[node.document, node.pointer] = node
        for steps, child in subschemas(contents, node.dialect):
            inner = replace(node, contents=child, pointer=join_pointer(node.pointer, *steps))
            if steps[0] == "$defs" and node.dialect.ref_stands_alone:
                self._prepare(inner)  # The metaschema does not look inside these.
            self._index(inner, identify=identify)
        return node

    def _identify(self, node: Node) -> Node:
        contents = node.contents
        if node.pointer and "$schema" in contents and ("$id" in contents or "id" in contents):
            node = replace(node, dialect=self._dialect_of(node))
        specification = node.dialect.specification
        try:
            address = urldefrag(specification.id_of(contents) or "").url
            base = urljoin(node.base_uri, address) if address else node.base_uri
            anchors = [anchor.name for anchor in specification.anchors_in(contents)]
        except (ValueError, AttributeError):
            raise node.error("its identifier is not a URI reference") from None
        node = replace(node, base_uri=base)
        if address or not node.pointer:
            # Of two subschemas with one $id, the first keeps it; a file's top outranks both.
            if not node.pointer or base not in self._resources:
                self._resources[base] = node
            if node.dialect.name == "2019-09" and contents.get("$recursiveAnchor") is True:
                self._dynamic.setdefault(base, {})[RECURSIVE_ANCHOR] = node
        for name in anchors:
            self._anchors.setdefault((base, name), node)
        if node.dialect.name == "2020-12" and "$dynamicAnchor" in contents:
            self._dynamic.setdefault(base, {})[contents["$dynamicAnchor"]] = node
        return node


def _file_uri(path: Path) -> str:
    return Path(os.path.abspath(path)).as_uri()


def _imply_type(schema: dict[str, Any]) -> None:
    hints = {"object": ("properties",), "array": ("items", "prefixItems")}
    implied = [name for name, keywords in hints.items() if any(k in schema for k in keywords)]
    if implied and "type" not in schema:
        schema["type"] = implied[0] if len(implied) == 1 else implied
