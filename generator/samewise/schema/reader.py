"""What a bundle asks of the front end that reads one of its documents."""

from typing import Protocol

from samewise.schema.dialects import Dialect
from samewise.schema.nodes import Node, Place


class SchemaReader(Protocol):
    """Turns the schemas in one kind of document into nodes of plain JSON Schema.

    It leaves the values that it is given as they are, and changes no node once it is complete.
    """

    def claims(self, top: Place, dialect: Dialect) -> bool:
        """Whether the document is its kind. `dialect` is that of the schema which refers to it."""

    def open(self, top: Place, dialect: Dialect) -> Node:
        """The node for the top of the document, which it has put among the bundle's resources."""

    def schema_at(self, resource: Node, steps: list[str]) -> Node:
        """The schema at a pointer that the user wrote. It raises LookupError if there is none."""

    def adopt(self, stray: Node) -> Node:
        """Indexes a schema under an unknown keyword, which has come to be used after all."""

    def complete(self, target: Node) -> None:
        """Finishes a node that a reference leads to, before anyone else sees it."""
