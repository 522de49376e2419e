"""Says how each operation's bodies are read, and adds the entries that only `http` needs."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from urllib.parse import quote

from samewise.frontends.openapi.bodies import BodySchemas
from samewise.frontends.openapi.entries import OperationEntry, is_alike, is_form
from samewise.frontends.openapi.sendable import template_of
from samewise.ir.operations import (
    Answer,
    Body,
    Carrier,
    Exchange,
    Format,
    Media,
    Operation,
    Response,
    TypedBody,
)
from samewise.schema.nodes import Node
from samewise.support.identifiers import pascal

_STATUS = re.compile(r"[1-5](?:\d\d|XX)|DEFAULT", re.ASCII)
_WITHOUT_BODY = re.compile(r"1..|204|205|304")
_PREFERRED = ("json", "files", "form", "multipart", "text", "stream", "bytes")


@dataclass(frozen=True, slots=True)
class Found:
    """An entry with its schema. It `is_further` unless it is for parameters or a JSON body."""

    entry: OperationEntry
    node: Node
    is_further: bool = False


class Exchanges:
    """Describes the operations of one document. It adds what they need to `found`."""

    def __init__(self, bodies: BodySchemas, found: dict[str, Found]) -> None:
        self._bodies, self._found = bodies, found
        self._own: dict[tuple[Operation, str | None], list[str]] = {}
        for name, each in found.items():
            self._own.setdefault((each.entry.operation, each.entry.status), []).append(name)
        self.unchecked: list[str] = []
        """A line for each body whose schema is not enforced in full."""

    def of(self, operations: Sequence[Operation]) -> tuple[Exchange, ...]:
        counts, found = Counter[str](), []
        for operation in operations:
            name = f"{operation.method} {operation.path}"
            counts[name] += 1
            path = template_of(operation)
            if operation.is_sent_by_api:
                path = f"/{quote(operation.path, safe='')}" + f"/{counts[name]}" * (
                    counts[name] > 1
                )
            name += f" ({counts[name]})" * (counts[name] > 1)
            own = self._own.get((operation, None), ())
            params = next((each for each in own if self._found[each].entry.media is None), None)
            bodies = self._typed(operation, None, operation.body)
            found.append(Exchange(name, operation, path, params, bodies, self._answers(operation)))
        return tuple(found)

    def _answers(self, operation: Operation) -> tuple[Answer, ...]:
        found = [answer for each in operation.responses for answer in self._answer(operation, each)]
        if not any(answer.status[0] in "23d" for answer in found):
            found.append(Answer("2XX", None, None, ()))
        return tuple(sorted(found, key=lambda a: (a.status == "default", "X" in a.status)))

    def _answer(self, operation: Operation, response: Response) -> Iterator[Answer]:
        if not _STATUS.fullmatch(status := response.status.upper()):
            fix = "write a code, a range such as 4XX, or default"
            self._bodies.findings.slip(response.place, "this is no status, and is left out", fix)
            return
        headers = None
        if response.headers:
            node = self._bodies.headers(response, operation.words)
            owner = pascal(response.body.component or operation.words + pascal(status))
            headers = self._add(operation, response.status, "headers", f"{owner}Headers", node)
        has_body = operation.method != "HEAD" and not _WITHOUT_BODY.fullmatch(status)
        bodies = self._typed(operation, response.status, response.body) if has_body else ()
        yield Answer(status.replace("DEFAULT", "default"), response, headers, bodies)

    def _add(
        self, operation: Operation, status: str | None, end: str, words: str, node: Node
    ) -> str:
        wish = f"{operation.method} {operation.path} {status or 'request'} {end}".rstrip()
        name, count = wish, 1
        while name in self._found:
            name = f"{wish} ({(count := count + 1)})"
        direction = "response" if status else "request"
        entry = OperationEntry(name, words, operation, direction, None, status)
        self._found[name] = Found(entry, node, is_further=True)
        return name

    def _typed(self, operation: Operation, status: str | None, body: Body) -> tuple[TypedBody, ...]:
        """The body's types. Media types that share an entry are one."""
        read = [(media, self._format(media, status)) for media in body.media]
        is_any_read = any(format_ for _, format_ in read)
        singles = []
        for media, format_ in read:
            if format_ or not is_any_read:
                single = self._single(operation, status, media, format_ or "bytes")
                singles.append(replace(single, is_unread=not format_))
        label = f"{operation.method} {operation.path} {status or 'request'}"
        if read and not is_any_read:
            self.unchecked.append(f"{label} is {read[0][0].type}, and is passed as bytes")
        for each in singles:
            if reason := self._unchecked_part(each):
                self.unchecked.append(f"{label}: {reason}")
        joined: dict[object, TypedBody] = {}
        for each in sorted(singles, key=_preference):
            first = joined.setdefault(key := (each.kind, each.entry, each.files), each)
            if first is not each:
                joined[key] = replace(first, carriers=first.carriers + each.carriers)
        return tuple(joined.values())

    def _unchecked_part(self, body: TypedBody) -> str:
        media = body.carriers[0].media
        if body.kind == "stream" and self._bodies.limits_whole_stream(media):
            return "each item is checked, but not the stream as a whole"
        has_headers = any(encoding.headers for _, encoding in media.parts.by_name)
        return "the headers of its parts are neither written nor read" if has_headers else ""

    def _format(self, media: Media, status: str | None) -> Format | None:
        """How the media type is read; None if its schema describes what we take only as bytes."""
        bodies, parsed = self._bodies, media.parsed
        if parsed.stream == "events":
            return "events" if bodies.is_of_events(media) else "event-data"
        if parsed.stream:
            return parsed.stream
        if media.fields:  # Its `schema` has the place of its first field, which is not the form's.
            return "multipart" if parsed.is_multipart else "form"
        node = bodies.written(media.schema)
        is_blank, is_structured = bodies.is_blank([node]), bodies.is_structured(node)
        if is_form(media, status) and "object" in bodies.facts.types(node):
            return "multipart" if parsed.is_multipart else "form"
        if bodies.is_binary([node]) and not is_structured:
            return "bytes"
        if parsed.essence == "*/*" and not is_structured:
            is_text = bodies.facts.types(node) <= {"string", "null"}
            return "bytes" if is_blank else "text" if is_text else "json"
        if parsed.is_json or parsed.essence == "text/json":
            return "json"
        if is_structured:
            return None
        is_markup = parsed.is_xml or parsed.essence.endswith("yaml")
        return (
            "text"
            if parsed.essence.startswith("text/") or (is_markup and not is_blank)
            else "bytes"
        )

    def _single(
        self, operation: Operation, status: str | None, media: Media, format_: Format
    ) -> TypedBody:
        bodies, carriers = self._bodies, (Carrier(media, format_),)
        if format_ == "bytes" and not bodies.can_refuse_bytes(bodies.written(media.schema)):
            return TypedBody("bytes", carriers, None)
        entry = self._entry(operation, status, media, format_)
        if media.parsed.stream:
            has_json_data = bodies.data_schema(media) is not None
            return TypedBody("stream", (Carrier(media, format_, has_json_data),), entry)
        if format_ == "text" and media.parsed.essence == "*/*":
            json = Carrier(replace(media, type="application/json"), "json")
            return TypedBody("value", (*carriers, json), entry)
        node = self._found[entry].node
        if format_ != "multipart" or not (files := bodies.files(media, node)):
            return TypedBody("bytes" if format_ == "bytes" else "value", carriers, entry)
        fields, words = bodies.fields(media, node, files), f"{operation.words}Fields"
        own = self._add(operation, status, "fields", words, fields) if fields else None
        return TypedBody("value", carriers, entry, files, own)

    def _entry(
        self, operation: Operation, status: str | None, media: Media, format_: Format
    ) -> str:
        """The entry of the media type, or of one with its schema. It is added if there is none."""
        names = self._own.setdefault((operation, status), [])
        is_stream, is_stated = bool(media.parsed.stream), media.schema.value is not None
        entries = [(name, self._found[name].entry) for name in names]
        bodies = [(n, e.media) for n, e in entries if e.media and (e.part == "item") == is_stream]
        for name, other in sorted(bodies, key=lambda pair: pair[1] is not media):
            are_blank = format_ == "json" and other.parsed.is_json and other.schema.value is None
            if is_alike(media, other) or (are_blank and not is_stated):
                return name
        blank = {"type": "string"} if format_ == "text" else {}
        own = self._bodies
        node = own.written(media.schema) if is_stated else own.made(blank, media.schema)
        kind = pascal(format_) if bodies else ""
        words = operation.words + (
            f"{pascal(status)}{kind}Response" if status else f"{kind}Request"
        )
        names.append(name := self._add(operation, status, media.type * bool(bodies), words, node))
        self._found[name] = Found(replace(self._found[name].entry, media=media), node, True)
        return name


def _preference(body: TypedBody) -> tuple[int, bool, bool]:
    carrier = body.carriers[0]
    word = "files" if body.files else "stream" if body.kind == "stream" else carrier.format
    essence = carrier.media.parsed.essence
    return _PREFERRED.index(word), "*" in essence, essence != "application/json"
