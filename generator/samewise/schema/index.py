"""Keeps the subschemas that have been read, by their place, their URI and their anchors."""

from collections.abc import Callable
from dataclasses import replace
from urllib.parse import urldefrag, urljoin

from samewise.schema.dialects import VOCABULARIES, Dialect, standard_dialect
from samewise.schema.nodes import Document, Node
from samewise.schema.subschemas import HOLDING, subschemas
from samewise.support.json import join_pointer

RECURSIVE_ANCHOR = ""
"""The name under which `$recursiveAnchor` is kept among a resource's dynamic anchors."""
_IDENTIFIERS = frozenset({"$id", "id", "$anchor", "$dynamicAnchor"})


class Index:
    """The tables of one bundle. `metaschema` follows the `$schema` of a node to a custom one."""

    def __init__(self, metaschema: Callable[[Node, str], Node]) -> None:
        self._metaschema = metaschema
        self.nodes: dict[tuple[Document, str], Node] = {}
        """Every subschema, by its document and pointer."""
        self.resources: dict[str, Node] = {}
        """The top of each document, and each subschema with an identifier, by its URI."""
        self.anchors: dict[tuple[str, str], Node] = {}
        """The subschemas that have an anchor, by their base URI and its name."""
        self.dynamic: dict[str, dict[str, Node]] = {}
        """The dynamic anchors of each resource, by its URI and their names."""

    def add(self, node: Node, *, identify: bool) -> list[Node]:
        """Records the node and the subschemas below it, and gives them, each before its own.

        With `identify`, their identifiers and anchors count, and may give them another base URI.
        What is already known is given without the subschemas below it.
        """
        found: list[Node] = []
        pending = [node]
        while pending:
            node = pending.pop()
            if known := self.nodes.get((node.document, node.pointer)):
                found.append(known)
                continue
            contents = node.contents if isinstance(node.contents, dict) else None
            is_named = contents is not None and not (
                node.pointer and _IDENTIFIERS.isdisjoint(contents)
            )
            if identify and is_named:
                node = self._identified(node)
            self.nodes[node.document, node.pointer] = node
            found.append(node)
            if contents and not HOLDING.isdisjoint(contents):
                document, pointer, uri = node.document, node.pointer, node.base_uri
                pending += [
                    Node(child, document, join_pointer(pointer, *steps), uri, node.dialect)
                    for steps, child in subschemas(contents, node.dialect)
                ][::-1]
        return found

    def dialect_of(self, node: Node) -> Dialect:
        """The dialect that the node's `$schema` names, or else the one that it has inherited."""
        uri = node.written.get("$schema")
        if not isinstance(uri, str) or uri.rstrip("#").endswith("//json-schema.org/schema"):
            return node.dialect
        if standard := standard_dialect(uri):
            return standard
        if "//json-schema.org/" in uri:
            fix = "use draft 2020-12, 2019-09, 7, 6 or 4"
            raise node.error(f"the dialect {uri} is not supported", "$schema", fix=fix)
        meta = self._metaschema(node, uri)
        listed = meta.written.get("$vocabulary")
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

    def _identified(self, node: Node) -> Node:
        contents = node.contents
        if node.pointer and "$schema" in contents and ("$id" in contents or "id" in contents):
            node = replace(node, dialect=self.dialect_of(node))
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
            if not node.pointer or base not in self.resources:
                self.resources[base] = node
            if node.dialect.name == "2019-09" and contents.get("$recursiveAnchor") is True:
                self.dynamic.setdefault(base, {})[RECURSIVE_ANCHOR] = node
        for name in anchors:
            self.anchors.setdefault((base, name), node)
        if node.dialect.name == "2020-12" and "$dynamicAnchor" in contents:
            self.dynamic.setdefault(base, {})[contents["$dynamicAnchor"]] = node
        return node
