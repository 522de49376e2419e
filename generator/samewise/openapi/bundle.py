"""A bundle whose files may be OpenAPI documents."""

from pathlib import Path
from typing import Any

from samewise.openapi.discriminators import discriminate
from samewise.openapi.document import as_schema, is_document, translate
from samewise.schema.bundle import Bundle, Document, Node
from samewise.schema.dialects import Dialect
from samewise.schema.reading import Source
from samewise.support.json import join_pointer


class ApiBundle(Bundle):
    """Rewrites OpenAPI's own keywords as standard ones while it loads."""

    def add_root(self, path: Path, source: Source | None = None) -> None:
        super().add_root(path, source)
        if self.roots[-1].dialect.openapi:
            self._settle_discriminators()

    def _settle_discriminators(self) -> None:
        """Follow every reference, so that all are found before anyone reads the schemas."""
        followed = 0
        while nodes := list(self._nodes.values())[followed:]:
            followed += len(nodes)
            for node in nodes:
                if isinstance(reference := node.keywords.get("$ref"), str):
                    self.resolve(node, reference, "$ref")
        for node in reversed([*self._nodes.values()]):
            if not (node.dialect.openapi and "discriminator" in _written(node)):
                continue
            for steps in discriminate(self, node):
                del self._nodes[node.document, join_pointer(node.pointer, *steps)]

    def _read(self, document: Document, dialect: Dialect) -> tuple[Any, Dialect]:
        contents, dialect = super()._read(document, dialect)
        if isinstance(contents, dict) and is_document(contents):
            return as_schema(contents, document.source)
        return contents, dialect

    def _prepare(self, node: Node) -> None:
        if node.dialect.openapi:
            translate(node.contents, node.dialect)
        super()._prepare(node)


def _written(node: Node) -> dict[str, Any]:
    return node.contents if isinstance(node.contents, dict) else {}
