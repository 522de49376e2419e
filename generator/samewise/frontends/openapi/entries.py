"""Derives an API's entries: one for each JSON body, and one for each operation's parameters."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from samewise.frontends.graph import SchemaGraph
from samewise.ir.operations import Body, Media, Operation, Parameter
from samewise.schema.nodes import Node, Place
from samewise.support.identifiers import pascal
from samewise.support.json import join_pointer


@dataclass(frozen=True, slots=True)
class OperationEntry:
    """An entry whose schema has not been read yet."""

    name: str
    type: str
    """Words for its type, unless it is a reference to a named one."""
    operation: Operation
    direction: str
    media: Media | None
    """The body that it stands for; None if it stands for the parameters."""
    status: str | None = None

    @property
    def selectors(self) -> list[str]:
        """What `--only` may call it."""
        operation = self.operation
        return [self.name, *filter(None, [operation.id]), *(f"tag:{t}" for t in operation.tags)]


def entries_of(operation: Operation) -> Iterator[OperationEntry]:
    """The operation's entries: its parameters, and each distinct JSON body."""
    lead, stem = f"{operation.method} {operation.path}", _stem(operation)
    if operation.parameters:
        yield OperationEntry(f"{lead} params", f"{stem}Params", operation, "request", None)
    responses = [status for status, body in operation.bodies if status and _distinct(body)]
    for status, body in operation.bodies:
        direction = "response" if status else "request"
        suffix = pascal(status) if status and len(responses) > 1 else ""
        own = pascal(body.component) if body.component else stem + suffix
        for index, media in enumerate(_distinct(body)):
            name = f"{lead} {status or 'request'}{f' {media.type}' if index else ''}"
            essence = media.parsed.essence
            subtype = pascal(essence.partition("/")[2].replace("*", "any")) if index else ""
            is_said = body.component and not index and own.endswith((pascal(direction), "Body"))
            words = own if is_said else own + subtype + pascal(direction)
            yield OperationEntry(name, words, operation, direction, media, status)


def not_json(operation: Operation) -> Iterator[str]:
    """A line for each body of the operation that has no JSON media type, and so no entry."""
    for status, body in operation.bodies:
        if not _distinct(body):
            types = ", ".join(media.type for media in body.media)
            yield f"{operation.method} {operation.path} {status or 'request'} is {types}"


def _stem(operation: Operation) -> str:
    path = operation.path.replace("{", " by ").replace("}", " ")
    own = pascal(path) if any(map(str.isalnum, path)) else "Root"
    return pascal(operation.id) if operation.id else pascal(operation.method.lower()) + own


def _distinct(body: Body) -> list[Media]:
    """The plain entry's media type, then the other JSON ones whose schemas differ from its."""
    found = [media for media in body.media if media.parsed.is_json]
    found.sort(key=lambda m: (m.parsed.essence != "application/json", m.type != "application/json"))
    return [m for m in found if m is found[0] or m.schema.value != found[0].schema.value]


def parameters_schema(
    graph: SchemaGraph, entry: OperationEntry, schema_of: Callable[[Parameter], Node]
) -> Node:
    """An object with a member for each group. One with nothing required may be absent."""
    groups: dict[str, Any] = {}
    for parameter in entry.operation.parameters:
        node, group = schema_of(parameter), parameter.group.removesuffix("string")
        owner = parameter.component or f"{_stem(entry.operation)} {parameter.name}"
        graph.bundle.hints.setdefault((node.document.source, node.pointer), f"{owner} param")
        notes = {key: parameter.place.get(key).value for key in ("description", "deprecated")}
        member = {"$ref": node} | {key: value for key, value in notes.items() if value}
        if parameter.group == "querystring":  # Its schema is that of the whole query.
            groups[group] = member | ({"required": []} if parameter.required else {})
            continue
        schema = groups.setdefault(group, {"type": "object", "properties": {}})
        schema.setdefault("properties", {})[parameter.name] = member
        if parameter.required:
            schema.setdefault("required", []).append(parameter.name)
    required = [group for group, schema in groups.items() if "required" in schema]
    place: Place = entry.operation.place.get("parameters")
    whole = {"type": "object", "properties": groups, "required": required}
    # The pointer past the list's end is no parameter's own.
    return graph.make(whole, place.document, join_pointer(place.pointer, "-"), place.pointer)


def with_unique_names(entries: Sequence[OperationEntry]) -> dict[str, OperationEntry]:
    """Callbacks of several operations may share a name. The later ones are numbered."""
    found: dict[str, OperationEntry] = {}
    for entry in entries:
        name, count = entry.name, 1
        while name in found:
            count += 1
            name = f"{entry.name} ({count})"
        found[name] = entry
    return found
