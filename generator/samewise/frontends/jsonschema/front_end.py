"""Reads a file of plain JSON Schema."""

from dataclasses import replace

from samewise.frontends import nullable
from samewise.frontends.implied_types import with_implied_type
from samewise.frontends.jsonschema.metaschema import check_schema
from samewise.frontends.protocol import Description, Keeps
from samewise.schema.bundle import Bundle
from samewise.schema.dialects import Dialect
from samewise.schema.nodes import Node, Place
from samewise.schema.recognition import is_no_schema, require_schema
from samewise.schema.subschemas import mapped, subschemas
from samewise.support.json import join_pointer


class JsonSchemaFrontEnd:
    """Holds each schema to its metaschema, and reads it as the settings ask."""

    def __init__(self, bundle: Bundle) -> None:
        self.bundle, self._index = bundle, bundle.index

    def claims(self, top: Place, dialect: Dialect) -> bool:
        return True

    def open(self, top: Place, dialect: Dialect) -> Node:
        document = top.document
        node = Node(top.value, document, "", document.uri, dialect)
        self._index.resources[document.uri] = node  # A metaschema may be its own `$schema`.
        if is_no_schema(top.value):
            self._index.nodes[document, ""] = node  # A pointer may still lead to a schema inside.
            return node
        node = self._read(replace(node, dialect=self._index.dialect_of(node)), identify=True)
        self._index.resources[document.uri] = node
        return node

    def schema_at(self, resource: Node, steps: list[str]) -> Node:
        if not (steps or resource.pointer):
            require_schema(self.bundle.files[resource.document])
        if self.bundle.settings.nullable:
            steps = nullable.moved_steps(resource.contents, steps)
        return self.bundle.child(resource, *steps)

    def adopt(self, stray: Node) -> Node:
        """No metaschema has looked at it yet, and an `$id` there names nothing."""
        return self._read(stray, identify=False)

    def complete(self, target: Node) -> None:
        """A node is complete as soon as it is read, since its references are followed on demand."""

    def describe(self, top: Node, keeps: Keeps) -> Description:
        return Description(self.schema_at(top, []))

    def _read(self, node: Node, *, identify: bool) -> Node:
        is_standard = node.document.path is None
        if is_standard or not isinstance(node.contents, dict):
            return self._index.add(node, identify=identify)[0]
        settings, source = self.bundle.settings, node.document.source
        check_schema(node.contents, node.dialect, source, node.pointer)
        contents = node.contents
        if settings.implied_types is True:
            contents = mapped(
                contents, node.dialect, node.pointer, lambda s, _: with_implied_type(s)
            )
        if settings.nullable:
            contents = nullable.honoured(contents, node.dialect, node.pointer)
        nodes = self._index.add(replace(node, contents=contents), identify=identify)
        for each in nodes:
            place = Place(each.document, each.origin, None)
            self.bundle.warn_of_unread(place, each.written, each.dialect)
            if each.dialect.ref_stands_alone and "$defs" in each.written:
                self._check_definitions(each)
        return nodes[0]

    def _check_definitions(self, holder: Node) -> None:
        """The metaschemas of the older drafts do not look inside `$defs`."""
        for steps, inner in subschemas({"$defs": holder.contents["$defs"]}, holder.dialect):
            pointer = join_pointer(holder.pointer, *steps)
            check_schema(inner, holder.dialect, holder.document.source, pointer)
