"""Reads an AsyncAPI document."""

import re
from dataclasses import replace

from samewise.frontends.asyncapi.description import described
from samewise.frontends.asyncapi.document import EventDocument
from samewise.frontends.asyncapi.names import schema_words
from samewise.frontends.protocol import Description, Keeps
from samewise.frontends.schema_objects.reader import SchemaObjectReader
from samewise.schema.bundle import Bundle
from samewise.schema.dialects import DIALECTS, Dialect
from samewise.schema.nodes import Document, Node, Place
from samewise.schema.recognition import is_asyncapi

VERSIONS = ("2.0", "2.1", "2.2", "2.3", "2.4", "2.5", "2.6", "3.0", "3.1")


class AsyncApiFrontEnd(SchemaObjectReader):
    """Reads channels and their messages. The document's other files are read as an API's parts."""

    def __init__(self, bundle: Bundle) -> None:
        super().__init__(bundle)
        self._documents: dict[Document, EventDocument] = {}

    def claims(self, top: Place, dialect: Dialect) -> bool:
        return is_asyncapi(top.value)

    def open(self, top: Place, dialect: Dialect) -> Node:
        own = replace(DIALECTS["7"], asyncapi=_version_of(top))
        return self.schemas.open(top, own, top.document.uri)

    def schema_at(self, resource: Node, steps: list[str]) -> Node:
        self._read(resource.document)
        return super().schema_at(resource, steps)

    def describe(self, top: Node, keeps: Keeps) -> Description:
        stated = self.bundle.files[top.document].get("asyncapi")
        if top.dialect.asyncapi not in VERSIONS:
            fix = "use 2.0 to 2.6, 3.0 or 3.1"
            if str(top.dialect.asyncapi).startswith("1."):
                fix = "convert it to 2.0 or later, or name one schema in it as FILE#/pointer"
            raise stated.error(f"AsyncAPI {stated.value} is not supported", fix)
        return described(self.schemas, self._read(top.document), keeps)

    def _read(self, document: Document) -> EventDocument:
        """Its messages come before any of its schemas, since they say what format those are in."""
        if document not in self._documents:
            top = self.bundle.files[document]
            read = self._documents[document] = EventDocument(top, _version_of(top), self.schemas)
            read.survey()
            named = self.schemas.components(document)
            self.schemas.words |= {named[key]: x for key, x in schema_words(named).items()}
            self.schemas.identify(document)
        return self._documents[document]


def _version_of(top: Place) -> str:
    """The major and minor version that the document states, as `3.0`."""
    found = re.match(r"(\d+)(?:\.(\d+))?", str(top.value["asyncapi"]))
    return f"{found[1]}.{found[2] or 0}" if found else "unknown"
