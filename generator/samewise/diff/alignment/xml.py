"""Compares the XML nodes that two versions of a schema give one value."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from samewise.diff.alignment.walk import Alignment, Position
from samewise.diff.changes import Change, Location
from samewise.diff.classes import ChangeClass
from samewise.diff.schema_view import Schemas, SchemaView, definition_name, holder_of
from samewise.ir.checks import Kind

_NAMED = ("element", "attribute")


@dataclass(frozen=True, slots=True)
class _XmlNode:
    """A node, as OpenAPI 3.2 describes one."""

    type: str
    name: str | None
    """The node's name, or None if the API gives it none."""
    namespace: str
    prefix: str

    def __str__(self) -> str:
        if self.type not in _NAMED:
            return "no node of its own" if self.type == "none" else f"a {self.type} node"
        name = ":".join(filter(None, [self.prefix, self.name]))
        words = f"the {self.type} {name}" if name else f"an {self.type}"
        return f"{words} in {self.namespace}" if self.namespace else words


def changed_nodes(sides: Alignment, at: Position) -> Iterator[Change]:
    """A change if the value's XML node type, name, namespace or prefix differs."""
    old, new = _nodes(sides, at)
    if None in (old.name, new.name):
        old, new = replace(old, name=None), replace(new, name=None)
    if str(old) != str(new):
        holder = holder_of((*at.new, *at.old), "xml")
        place = Location.of(holder, "xml") if holder else Location.of(at.new[0])
        message = f"in XML, {at.name} was {old}, and is {new}"
        yield Change("xml-changed", ChangeClass.REFUSES, place, message, answer=True)


def naming_items(sides: Alignment, at: Position) -> Position:
    """The position, with the names that an array passes on to its items."""
    old, new = (
        node.name if node.type == "element" and inferred else inferred
        for node, inferred in zip(_nodes(sides, at), at.xml_names, strict=True)
    )
    return replace(at, xml_names=(old, new))


def _nodes(sides: Alignment, at: Position) -> tuple[_XmlNode, _XmlNode]:
    return (
        _node(sides.old.outline, at.old, at.xml_names[0]),
        _node(sides.new.outline, at.new, at.xml_names[1]),
    )


def _node(outline: SchemaView, parts: Schemas, inferred: str | None) -> _XmlNode:
    said: dict[str, Any] = {}
    for part in parts[::-1]:
        said |= part.written["xml"] if isinstance(part.written.get("xml"), dict) else {}
    is_bare_array = outline.kinds(parts) & ~Kind.NULL == Kind.ARRAY and not said.get("wrapped")
    usual = "attribute" if said.get("attribute") else "none" if is_bare_array else "element"
    name = said.get("name") or inferred or definition_name(parts)
    return _XmlNode(
        str(said.get("nodeType") or usual),
        str(name) if name else None,
        str(said.get("namespace") or ""),
        str(said.get("prefix") or ""),
    )
