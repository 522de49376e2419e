"""Reads an OpenAPI document, and the files that an API is made of."""

from dataclasses import replace
from urllib.parse import urldefrag, urljoin

from samewise.frontends.graph import REF
from samewise.frontends.openapi.api import Api
from samewise.frontends.openapi.versions import VERSIONS, version_of
from samewise.frontends.protocol import Description, Keeps
from samewise.frontends.schema_objects.formats import openapi_dialect
from samewise.frontends.schema_objects.reader import SchemaObjectReader
from samewise.schema.dialects import Dialect, standard_dialect
from samewise.schema.nodes import Node, Place


class OpenApiFrontEnd(SchemaObjectReader):
    """Translates Schema Objects to plain JSON Schema as they are used, and reads operations."""

    def claims(self, top: Place, dialect: Dialect) -> bool:
        """A file that an API refers to is a part of that API, unless it names a draft."""
        is_part = dialect.is_of_api and not standard_dialect(str(top.get("$schema").value))
        return bool(version_of(top.value) or is_part)

    def open(self, top: Place, dialect: Dialect) -> Node:
        if version := version_of(top.value):
            dialect = _dialect_of(top, version)
        node = self.schemas.open(top, dialect, _base_uri(top, version))
        if not version or version >= "3.1":
            self.schemas.identify(top.document)
        return node

    def describe(self, top: Node, keeps: Keeps) -> Description:
        if self.schemas.is_api(top.document):
            return Api(self.schemas, top, keeps).description
        root = self.bundle.resolve(top, "#")
        if top.document.stem is not None and REF in root.links:
            # A pointer into an API means what the entry of that component means.
            (root.links[REF],) = self.schemas.polymorphism.dispatching([root.links[REF]])
        return Description(root)


def _dialect_of(top: Place, version: str) -> Dialect:
    """The dialect of the schemas in an API of this version. An unknown one is refused."""
    if version not in VERSIONS:
        place = top.get("openapi" if "openapi" in top.value else "swagger")
        raise place.error(f"OpenAPI {place.value} is not supported", "use 2.0, or 3.0 to 3.2")
    stated = standard_dialect(str(top.get("jsonSchemaDialect").value))
    if stated and version >= "3.1":
        return replace(stated, openapi=version)
    return openapi_dialect(version)


def _base_uri(top: Place, version: str | None) -> str:
    """What references in the file are relative to: from OpenAPI 3.2 on, its `$self`."""
    stated = top.get("$self")
    if stated.value is None or (version or "") < "3.2":
        return top.document.uri
    try:
        return urldefrag(urljoin(top.document.uri, stated.value)).url
    except (TypeError, ValueError):
        raise stated.error("this is not a URI reference") from None
