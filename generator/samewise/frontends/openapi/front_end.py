"""Reads an OpenAPI document, and the files that it is made of."""

from samewise.frontends.graph import REF
from samewise.frontends.openapi.api import Api
from samewise.frontends.openapi.schemas import ApiSchemas
from samewise.frontends.openapi.translation import version_of
from samewise.frontends.protocol import Description, Keeps
from samewise.schema.bundle import Bundle
from samewise.schema.dialects import Dialect, standard_dialect
from samewise.schema.nodes import Node, Place


class OpenApiFrontEnd:
    """Translates Schema Objects to plain JSON Schema as they are used, and reads operations."""

    def __init__(self, bundle: Bundle) -> None:
        self._bundle, self._schemas = bundle, ApiSchemas(bundle)

    def claims(self, top: Place, dialect: Dialect) -> bool:
        """A file that an API refers to is a part of that API, unless it names a draft."""
        is_part = dialect.openapi and not standard_dialect(str(top.get("$schema").value))
        return bool(version_of(top.value) or is_part)

    def open(self, top: Place, dialect: Dialect) -> Node:
        return self._schemas.open(top, dialect)

    def schema_at(self, resource: Node, steps: list[str]) -> Node:
        return self._schemas.at(resource, steps)

    def adopt(self, stray: Node) -> Node:
        return self._bundle.index.add(stray, identify=False)[0]

    def complete(self, target: Node) -> None:
        if not self._schemas.is_settled(target):
            self._schemas.settle([target])
            self._schemas.findings.raise_any()

    def describe(self, top: Node, keeps: Keeps) -> Description:
        if self._schemas.is_api(top.document):
            return Api(self._schemas, top, keeps).description
        root = self._bundle.resolve(top, "#")
        if top.document.stem is not None and REF in root.links:
            # A pointer into an API means what the entry of that component means.
            (root.links[REF],) = self._schemas.polymorphism.dispatching([root.links[REF]])
        return Description(root)
