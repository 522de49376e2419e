"""Reads a vendored `schema.json` as the files that it was joined from, so that names agree."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from samewise.frontends.openapi.bundle import ApiBundle
from samewise.schema.dialects import Dialect
from samewise.schema.nodes import Document, Node, Place
from samewise.schema.settings import ContractSpec
from samewise.schema.subschemas import DEFINITIONS
from samewise.support.json import join_pointer


def is_vendored(spec: ContractSpec) -> bool:
    return spec.roots[0].name == "schema.json" and spec.roots[0].with_name("samewise.lock").exists()


class JoinedBundle(ApiBundle):
    """Each definition with a `$schema` and an identifier was a file: a root, if named as a type."""

    _inner_roots: tuple[Node, ...] = ()

    def add_root(self, path: Path, source: Any = None) -> None:
        super().add_root(path, source)
        self.roots += self._inner_roots

    def _add(self, document: Document, contents: Any, dialect: Dialect) -> Node:
        is_joined = not self.files and isinstance(contents, dict) and _address(contents)
        files = []
        for keyword in DEFINITIONS if is_joined else ():
            for name, inner in [*contents.get(keyword, {}).items()]:
                if isinstance(inner, dict) and _address(inner):
                    del contents[keyword][name]
                    files.append((name, Place(document, join_pointer("", keyword, name), inner)))
        top = super()._add(document, contents, dialect)
        for name, place in files:
            address, source = _address(place.value), replace(document.source, prefix=place.pointer)
            is_root = "." not in name
            path = Path(address.removeprefix("urn:samewise:") if is_root else name.rstrip("_"))
            node = super()._add(Document(source, path, address), place.value, top.dialect)
            self._inner_roots += (node,) * is_root
        return top


def _address(schema: dict[str, Any]) -> str:
    return str(schema.get("$id", schema.get("id", ""))) if "$schema" in schema else ""
