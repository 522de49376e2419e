"""Reads a vendored `schema.json` as the files that it was joined from, so that names agree."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from samewise.frontends.jsonschema.front_end import JsonSchemaFrontEnd
from samewise.frontends.protocol import Description, Keeps
from samewise.schema.bundle import Bundle
from samewise.schema.dialects import Dialect
from samewise.schema.nodes import Document, Node, Place
from samewise.schema.subschemas import DEFINITIONS


def is_vendored(path: Path) -> bool:
    """Whether the file is the schema that `vendor` wrote into a package."""
    return path.name == "schema.json" and path.with_name("samewise.lock").exists()


class VendoredFrontEnd(JsonSchemaFrontEnd):
    """Each definition with a `$schema` and an identifier was a file: a root, if named as a type."""

    def __init__(self, bundle: Bundle) -> None:
        super().__init__(bundle)
        self._roots: list[Node] = []

    def claims(self, top: Place, dialect: Dialect) -> bool:
        return len(self.bundle.files) == 1 and bool(_address(top.value))

    def open(self, top: Place, dialect: Dialect) -> Node:
        own, files = dict(top.value), list[tuple[str, Place]]()
        for keyword in (keyword for keyword in DEFINITIONS if keyword in own):
            files += ((k, top.get(keyword, k)) for k, x in own[keyword].items() if _address(x))
            own[keyword] = {k: x for k, x in own[keyword].items() if not _address(x)}
        node = super().open(replace(top, value=own), dialect)
        for name, place in files:
            address, is_root = _address(place.value), "." not in name
            path = Path(address.removeprefix("urn:samewise:") if is_root else name.rstrip("_"))
            document = Document(replace(top.document.source, prefix=place.pointer), path, address)
            inner = self.bundle.add_document(document, place.value, node.dialect)
            self._roots += [inner] if is_root else []
        return node

    def describe(self, top: Node, keeps: Keeps) -> Description:
        return Description(top, further_roots=tuple(self._roots))


def _address(schema: Any) -> str:
    is_resource = isinstance(schema, dict) and "$schema" in schema
    return str(schema.get("$id", schema.get("id", ""))) if is_resource else ""
