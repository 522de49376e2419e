"""Lists the entries that an API always has: its parameters, JSON bodies, forms and items."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from samewise.frontends.graph import SchemaGraph
from samewise.ir.media_types import FORM_DATA, URLENCODED
from samewise.ir.operations import Body, Media, Operation, Parameter
from samewise.schema.nodes import Envelope, Node, Place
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
    part: Literal["json", "form", "item"] = "json"

    @property
    def selectors(self) -> list[str]:
        """What `--only` may call it."""
        operation = self.operation
        return [self.name, *filter(None, [operation.id]), *(f"tag:{t}" for t in operation.tags)]


def entries_of(operation: Operation) -> Iterator[OperationEntry]:
    """The operation's entries: its parameters, and each distinct JSON body."""
    lead, stem = f"{operation.method} {operation.path}", operation.words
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


def further_entries(operation: Operation) -> Iterator[OperationEntry]:
    """An entry for each distinct form of the operation, and for the items of each stream."""
    for status, body in operation.bodies:
        lead = f"{operation.method} {operation.path} {status or 'request'}"
        direction, typed = "response" if status else "request", _distinct(body)
        for media in (media for media in body.media if is_form(media, status)):
            if not any(is_alike(media, other) for other in typed):
                kind = ("Multipart" if media.parsed.is_multipart else "Form") if typed else ""
                name = f"{lead} {media.type}" if typed else lead
                words = operation.words + kind + pascal(direction)
                yield OperationEntry(name, words, operation, direction, media, status, "form")
                typed.append(media)
        streams: list[Media] = []
        for media in (media for media in body.media if media.parsed.stream):
            if not any(is_alike(media, other) for other in streams):
                name = f"{lead} item {media.type}" if streams else f"{lead} item"
                kind = "Event" if media.parsed.stream == "events" else "Item"
                words = operation.words + ("" if status else "Request") + kind
                words += str(len(streams) + 1) if streams and kind == "Item" else ""
                yield OperationEntry(name, words, operation, direction, media, status, "item")
                streams.append(media)


def is_form(media: Media, status: str | None) -> bool:
    """Whether it is read member by member. A multipart response is not, nor one with no schema."""
    is_described = bool(media.fields) or media.schema.value is not None
    essence = media.parsed.essence
    return essence == URLENCODED or (essence == FORM_DATA and is_described and not status)


def is_alike(first: Media, second: Media) -> bool:
    """Whether one entry serves both media types, as they state the same schema."""

    def stated(media: Media) -> object:
        return media.fields or (media.item_schema or media.schema).value

    return first is second or (stated(first) is not None and stated(first) == stated(second))


def without_types(operation: Operation) -> Iterator[str]:
    """A line for each body of the operation that has no entry."""
    for status, body in operation.bodies:
        if not (_distinct(body) or any(is_form(m, status) or m.parsed.stream for m in body.media)):
            types = ", ".join(media.type for media in body.media)
            yield f"{operation.method} {operation.path} {status or 'request'} is {types}"


def _distinct(body: Body) -> list[Media]:
    """The plain entry's media type, then the other JSON ones whose schemas differ from its."""
    found = [media for media in body.media if media.parsed.is_json]
    found.sort(key=lambda m: (m.parsed.essence != "application/json", m.type != "application/json"))
    return [m for m in found if m is found[0] or m.schema.value != found[0].schema.value]


def parameters_schema(
    graph: SchemaGraph, entry: OperationEntry, schema_of: Callable[[Parameter], Node], closed: bool
) -> Node:
    """An object with a member for each group. One with nothing required may be absent."""
    groups: dict[str, Any] = {}
    for parameter in entry.operation.parameters:
        node, group = schema_of(parameter), parameter.group.removesuffix("string")
        owner = parameter.component or f"{entry.operation.words} {parameter.name}"
        graph.bundle.hints.setdefault((node.document.source, node.pointer), f"{owner} param")
        member = as_member(parameter, node)
        if parameter.group == "querystring":  # Its schema is that of the whole query.
            groups[group] = member | ({"required": []} if parameter.required else {})
            continue
        schema = groups.setdefault(group, {"type": "object", "properties": {}})
        schema.setdefault("properties", {})[parameter.name] = member
        if parameter.required:
            schema.setdefault("required", []).append(parameter.name)
    required = [group for group, schema in groups.items() if "required" in schema]
    place: Place = entry.operation.place.get("parameters")
    whole: dict[str, Any] = {"type": "object", "properties": groups, "required": required}
    if closed:
        for group, schema in groups.items():
            groups[group] = schema if "$ref" in schema else envelope(schema, place)
        whole = envelope(whole, place)
    # The pointer past the list's end is no parameter's own.
    return graph.make(whole, place.document, join_pointer(place.pointer, "-"), place.pointer)


def as_member(parameter: Parameter, node: Node) -> dict[str, Any]:
    """The schema of the member that stands for a parameter, a header or a field of a form."""
    notes = {key: parameter.place.get(key).value for key in ("description", "deprecated")}
    return {"$ref": node} | {key: value for key, value in notes.items() if value}


def envelope(schema: dict[str, Any], place: Place) -> Envelope:
    """The object, closed, since a member that it does not declare could not be sent."""
    return Envelope(place.pointer, schema | {"additionalProperties": False})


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
