"""Finds or makes the schemas of the bodies that are not JSON, and says what each may hold."""

import functools
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from samewise.frontends.graph import CHOICES
from samewise.frontends.openapi.entries import OperationEntry, as_member, envelope
from samewise.frontends.schema_objects.schemas import ApiSchemas
from samewise.frontends.written_facts import WrittenFacts
from samewise.ir.media_types import MediaType
from samewise.ir.operations import FileMember, Media, Response
from samewise.schema.nodes import Node, Place
from samewise.support.graphs import reachable

_IN_PLACE = ("$ref", "allOf", *CHOICES, "then", "else")
_EVENT = {"data": "string", "event": "string", "id": "string", "retry": "integer"}
_OF_BYTES = frozenset({"minLength", "maxLength", "pattern", "enum", "const", "not"})
_OF_ANY_STREAM = frozenset({"type", "items", "$ref", "allOf"})


class BodySchemas:
    """The schemas of forms, streams, text, files and headers. Each is returned settled."""

    def __init__(self, schemas: ApiSchemas, has_http: bool) -> None:
        self._schemas, self._has_http = schemas, has_http
        self.facts = WrittenFacts(functools.cache(lambda node: dict(schemas.graph.edges(node))))
        self.findings = schemas.findings

    def written(self, place: Place) -> Node:
        """The schema at a place. Where there is none, it accepts anything."""
        place = replace(place, value={}) if place.value is None else place
        return self._schemas.settle([self._schemas.schema(place)])[0]

    def made(self, schema: dict[str, Any], place: Place, step: str = "-") -> Node:
        """A schema of ours, which messages locate at `place`."""
        pointer = f"{place.pointer}/{step}"
        return self._schemas.graph.make(schema, place.document, pointer, place.pointer)

    def of(self, entry: OperationEntry) -> Node:
        """The schema of a form, or of a stream's items."""
        assert entry.media
        return self._item(entry.media) if entry.part == "item" else self._form(entry)

    # What a schema allows

    def pooled(self, nodes: Iterable[Node]) -> list[Node]:
        """The schemas that may apply to the same value as these."""
        return reachable(nodes, lambda part: self.facts.under(part, *_IN_PLACE))

    def members(self, node: Node) -> dict[str, list[Node]]:
        """Each member that the schema or one of its branches declares."""
        found: dict[str, list[Node]] = {}
        for part in self.pooled([node]):
            for key, member in self._schemas.graph.members(part):
                found.setdefault(key, []).append(member)
        return found

    def is_structured(self, node: Node) -> bool:
        """Whether the schema asks for an object or an array."""
        types = self.facts.types(node)
        has_parts = any({"properties", "items"} & p.keywords.keys() for p in self.pooled([node]))
        return not types.isdisjoint(("object", "array")) and (has_parts or len(types) < 6)

    def is_blank(self, nodes: Iterable[Node]) -> bool:
        """Whether these schemas assert nothing."""
        return all(part.keywords.keys() <= {*_IN_PLACE} for part in self.pooled(nodes))

    def is_binary(self, nodes: Iterable[Node]) -> bool:
        """Whether one of these schemas says that it stands for raw bytes."""
        for part in self.pooled(nodes):
            own, top = part.written, self._schemas.bundle.files.get(part.document)
            is_file = top is not None and top.at(part.origin).get("type").value == "file"
            is_raw = "contentMediaType" in own and "contentEncoding" not in own
            if is_file or is_raw or own.get("format") == "binary":
                return True
        return False

    def can_refuse_bytes(self, node: Node) -> bool:
        """Whether the schema of some bytes says more than that they are bytes."""
        is_limited = any(_OF_BYTES & part.keywords.keys() for part in self.pooled([node]))
        return is_limited and "string" in self.facts.types(node)

    # Forms and headers

    def _form(self, entry: OperationEntry) -> Node:
        assert entry.media
        media = entry.media
        if not media.fields:
            is_stated = media.schema.value is not None
            return (
                self.written(media.schema)
                if is_stated
                else self.made({"type": "object"}, media.schema)
            )
        members = {}
        for field in media.fields:
            is_file = field.place.get("type").value == "file"
            file = {"type": "string", "format": "binary"}
            node = self.made(file, field.place) if is_file else self._schemas.parameter(field)
            self._hint(node, f"{field.component or entry.type} {field.name}")
            members[field.name] = as_member(field, node)
        required = [field.name for field in media.fields if field.required]
        form = {"type": "object", "properties": members, "required": required}
        return self.made(form, entry.operation.place.get("parameters"), "-form")

    def files(self, media: Media, node: Node) -> tuple[FileMember, ...]:
        """The members of a multipart body that are files."""
        encodings, found = dict(media.parts.by_name), []
        for key, own in self.members(node).items():
            items = [item for part in self.pooled(own) for item in self.facts.under(part, "items")]
            stated = encodings[key].content_types if key in encodings else ()
            is_read_only = any(part.written.get("readOnly") for part in self.pooled(own))
            if not is_read_only and self._is_file(items or own, stated):
                types = (part.written.get("contentMediaType") for part in self.pooled(items or own))
                media_type = next((MediaType.parse(x) for x in types if isinstance(x, str)), None)
                found.append(FileMember(key, bool(items), media_type))
        return tuple(found)

    def _is_file(self, nodes: list[Node], stated: tuple[MediaType, ...]) -> bool:
        is_readable = all(t.essence.startswith("text/") or _is_json(t) for t in stated)
        if self.is_binary(nodes) or (self.is_blank(nodes) and not any(map(_is_json, stated))):
            return True
        parts = self.pooled(nodes)
        is_encoded = any("contentEncoding" in p.written or "format" in p.written for p in parts)
        is_text = all(self.facts.types(node) <= {"string", "null"} for node in nodes)
        return is_text and not is_readable and not is_encoded

    def fields(self, media: Media, node: Node, files: Iterable[FileMember]) -> Node | None:
        """A plain record of a form's members but its files; None if there are no others.

        It is only the type of the model. The form's own schema judges the body.
        """
        always: dict[str, list[Node]] = {}
        for key, member in self.facts.members(node):
            always.setdefault(key, []).append(member)
        members: dict[str, Any] = {}
        for key, own in self.members(node).items():
            references = [{"$ref": member} for member in always.get(key, own)]
            word = "allOf" if key in always else "anyOf"
            members[key] = references[0] if len(references) == 1 else {word: references}
        for file in files:
            del members[file.name]
        rests = [
            x for p in self.facts.parts(node) for x in self.facts.under(p, "additionalProperties")
        ]
        if not members and all(rest.contents is False for rest in rests):
            return None
        required = [key for key in members if self.facts.requires(node, key)]
        schema: dict[str, Any] = {"type": "object", "properties": members, "required": required}
        if rests and not any("patternProperties" in part.keywords for part in self.pooled([node])):
            schema["additionalProperties"] = rests[0].contents and {"$ref": rests[0]}
        return self.made(schema, media.schema, "-fields")

    def headers(self, response: Response, words: str) -> Node:
        """The object that holds a response's headers."""
        members = {}
        for header in response.headers:
            node = self._schemas.parameter(header)
            self._hint(node, f"{header.component or f'{words} {header.name}'} header")
            members[header.name] = as_member(header, node)
        required = [header.name for header in response.headers if header.required]
        schema = {"type": "object", "properties": members, "required": required}
        return self.made(envelope(schema, response.place), response.place, "-headers")

    def _hint(self, node: Node, words: str) -> None:
        self._schemas.bundle.hints.setdefault((node.document.source, node.pointer), words)

    # Streams

    def _stated_item(self, media: Media) -> tuple[Node, bool]:
        """The items' schema, and whether it is stated as theirs and not as the body's."""
        if media.item_schema:
            return self.written(media.item_schema), True
        whole = self.written(media.schema)
        if self.facts.types(whole) - {"null"} != {"array"}:
            return whole, False
        items = [x for part in self.facts.parts(whole) for x in self.facts.under(part, "items")]
        references = [{"$ref": item} for item in items]
        every = references[0] if len(items) == 1 else {"allOf": references} if items else {}
        return self.made(every, media.schema, "-item"), True

    def is_of_events(self, media: Media) -> bool:
        """Whether an item of this stream is a whole server-sent event."""
        node, is_own = self._stated_item(media)
        keys = self.members(node).keys()
        is_event = is_own and "data" in keys and keys <= _EVENT.keys()
        return media.parsed.stream == "events" and (is_event or self.is_blank([node]))

    def data_schema(self, media: Media) -> Place | None:
        """The `contentSchema` of an event's data, if the event is a plain record that has one."""
        if not (self._has_http and self.is_of_events(media)):
            return None
        *aliases, node = self._schemas.graph.aliases(self._stated_item(media)[0])
        is_plain = node.keywords.keys() <= {"type", "properties", "required"}
        top = self._schemas.bundle.files.get(node.document)
        if not (top and is_plain and all(len(alias.keywords) == 1 for alias in aliases)):
            return None
        data = top.at(node.origin).get("properties", "data")
        is_json = _is_json(MediaType.parse(str(data.get("contentMediaType").value)))
        return data.get("contentSchema") if is_json and data.get("contentSchema").value else None

    def _item(self, media: Media) -> Node:
        node = self._stated_item(media)[0]
        if self.is_of_events(media) and self.is_blank([node]):
            fields = {key: {"type": name} for key, name in _EVENT.items()}
            event = {"type": "object", "properties": fields, "required": ["data"]}
            return self.made(event, media.schema, "-event")
        if (data := self.data_schema(media)) is None:
            return node
        members = {key: {"$ref": own[0]} for key, own in self.members(node).items()}
        members["data"] = {"$ref": self.written(data)}
        required = [key for key in members if self.facts.requires(node, key)]
        event = {"type": "object", "properties": members, "required": required}
        return self.made(event, media.item_schema or media.schema, "-event")

    def limits_whole_stream(self, media: Media) -> bool:
        """Whether the schema says something of all the items together, which is not checked."""
        if not self._stated_item(media)[1]:
            return False
        parts = self.facts.parts(self.written(media.schema))
        allowed = _OF_ANY_STREAM - {"items"} if media.item_schema else _OF_ANY_STREAM
        return any(part.keywords.keys() - allowed for part in parts)


def _is_json(media_type: MediaType) -> bool:
    return media_type.is_json and media_type.essence != "*/*"
