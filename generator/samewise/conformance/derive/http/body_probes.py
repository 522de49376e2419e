"""Probes each kind of body in full, once in each contract."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from samewise.conformance.derive.http.collector import Collector, Draft
from samewise.conformance.derive.http.slots import parts_of, with_content, with_parts
from samewise.conformance.derive.http.values import Sites, Values
from samewise.oracle import text
from samewise.oracle.http.bodies import Offer
from samewise.oracle.http.framing import BYTE_ORDER_MARK, RECORD_SEPARATOR
from samewise.oracle.http.messages import Message, lines_of
from samewise.oracle.http.multipart import Part
from samewise.support.json import Json

AWKWARD_BYTES = "\x00\xff\xe9\r\n--a\r\n"
"""They are not UTF-8, and start a line as the delimiter of a multipart body does."""
_NOT_BYTES: tuple[Json, ...] = ("\u0100", 7)
_TEXTS = ("", "plain", " é😀\r\n", "10")
_UNDECLARED = "example/undeclared"


class BodyProbes:
    """Changes the body of a valid call, and of its message, in each way that can go wrong."""

    def __init__(
        self, cases: Collector, values: Values, base: Draft, offer: Offer, sites: Sites
    ) -> None:
        self._cases, self._values, self._base = cases, values, base
        self._offer, self._sites, self._format = offer, sites, offer.carrier.format

    def run(self, message: Message) -> None:
        """`message` is that of the base call."""
        offer, base = self._offer, self._base
        is_range = "*" in offer.carrier.media.parsed.essence
        has_json_data = offer.body.kind == "stream" and offer.stream.has_json_data
        lists = frozenset(file.is_list for file in offer.body.files)
        is_due = base.status is not None or base.endpoint.operation.needs_body
        if self._cases.is_first("absence", self._format, base.status is None, is_due):
            self._cases.invalid("no body", base.without("body"))
            self._receive("no body", with_content(message, None, b""))
            self._receive("an empty body", replace(message, body=b""))
        kind = self._format, base.status is None, is_range, has_json_data, lists
        if self._cases.is_first("body", *kind):
            self._probe_calls()
            for what, changed in (*self._retyped(message), *self._rewritten(message)):
                if changed != message:
                    self._receive(what, changed)

    def _receive(self, what: str, message: Message | None) -> None:
        self._cases.message(f"{self._offer.carrier.media.type}: {what}", self._base, message)

    def _try(self, what: str, body: Json) -> None:
        description, draft = (
            f"{self._offer.carrier.media.type}: {what}",
            self._base.having(body=body),
        )
        if not self._cases.invalid(description, draft):
            self._cases.valid(description, draft)
        elif self._format != "bytes":
            self._receive(what, self._cases.unchecked(draft))

    def _probe_calls(self) -> None:
        body = self._base.call["body"]
        self._cases.invalid("an undeclared media type", replace(self._base, media=_UNDECLARED))
        if self._format == "bytes" and "*" in (declared := self._offer.carrier.media.type):
            within = declared.replace("*", "example")
            self._cases.valid(f"{declared}: {within}", replace(self._base, media=within))
        if self._offer.body.kind == "stream" and isinstance(body, list):
            self._probe_items(body)
            return
        for value in {"bytes": ("", *_NOT_BYTES), "text": _TEXTS}.get(self._format, ()):
            self._try(text.brief(value), value)
        if self._format in ("form", "multipart") and isinstance(body, dict):
            self._try("undeclared members", body | {"zz": "a b", 'Z"y': ["1", "2"]})
            self._try("its members in another order", dict(reversed(body.items())))
            for file in self._offer.body.files[:1]:
                for content in ("", _NOT_BYTES[0]):
                    value = [content] if file.is_list else content
                    self._try(f"the file {text.brief(content)}", body | {file.name: value})
        wrongs = self._values.invalid(self._sites, body)
        for wrong in islice((x for x in wrongs if self._format == "json" or _is_like(x, body)), 1):
            self._try("an invalid body", wrong)

    def _probe_items(self, items: list[Json]) -> None:
        self._try("no items", [])
        self._cases.invalid("a stream that is no array", self._base.having(body={}))
        for wrong in islice(self._values.invalid(self._sites, items[0]), 1):
            self._try("a bad second item", [items[0], wrong, wrong])
        first = items[0]
        if self._format == "event-data" and isinstance(first, str):
            self._try("several lines", [" a\n\nb\n", "", "[DONE]", "c"])
            self._try("a carriage return", ["a\rb"])
        if self._format == "events" and isinstance(first, dict):
            self._try("every field", [first | {"retry": 5, "id": "7", "event": "a b"}, first])
            self._try("a line feed in an id", [first | {"id": "a\nb"}])
            self._try("several lines", [first | {"data": " a\n\nb"}])

    def _retyped(self, message: Message) -> Iterator[tuple[str, Message]]:
        stated = lines_of(message.headers, "content-type")[0]
        essence, mark, rest = stated.partition(";")
        yield "a type in capitals", with_content(message, f"{essence.upper()}{mark}{rest}")
        yield "a type with a parameter", with_content(message, f"{stated}; extra=1")
        yield "no type", with_content(message, None)
        yield "an undeclared type", with_content(message, _UNDECLARED)
        for coding in ("gzip", "identity"):
            headers = (*message.headers, ("Content-Encoding", coding))
            yield f"the encoding {coding}", replace(message, headers=headers)

    def _rewritten(self, message: Message) -> Iterator[tuple[str, Message]]:
        body, stated = message.body, lines_of(message.headers, "content-type")[0]
        if self._format == "multipart":
            yield from self._other_parts(message, stated)
        elif self._format == "json":
            yield "another JSON type", with_content(message, "application/other+json")
        elif self._format == "text":
            latin = f"{stated.partition(';')[0]}; charset=iso-8859-1"
            yield "Latin-1", with_content(message, latin, b"caf\xe9")
            yield "ASCII in another charset", with_content(message, latin, b"cafe")
        for what, changed in _other_bodies(self._format, body):
            yield what, replace(message, body=changed)

    def _other_parts(self, message: Message, stated: str) -> Iterator[tuple[str, Message]]:
        body, parts = message.body, parts_of(message)
        head, _, boundary = stated.rpartition("boundary=")
        yield "a quoted boundary", with_content(message, f'{head}boundary="{boundary}"')
        yield "no boundary", with_content(message, head.rstrip("; "))
        yield "a preamble and an epilogue", replace(message, body=b"before\r\n" + body + b"after")
        yield "no last delimiter", replace(message, body=body[: -len(boundary) - 6])
        lower = body.replace(b"Content-Disposition", b"content-disposition")
        yield "part headers in lower case", replace(message, body=lower)
        yield "a part with no name", replace(message, body=body.replace(b"; name=", b"; other=", 1))
        yield "an undeclared file", with_parts(message, [*parts, Part("undeclared", b"\xff", "a")])
        for file in [part for part in parts if part.filename][:1]:
            others = [part for part in parts if part is not file]
            yield "a file twice", with_parts(message, [*parts, file])
            yield "a file with no filename", with_parts(message, [*others, Part(file.name, b"a")])
            retyped = replace(file, content_type=_UNDECLARED)
            yield "a file of another type", with_parts(message, [*others, retyped])


def _is_like(value: Json, other: Json) -> bool:
    return type(value) is type(other)


def _other_bodies(format_: str, body: bytes) -> Iterator[tuple[str, bytes]]:
    if format_ == "json":
        yield "white space", b" \r\n" + body + b"\n"
        yield "text that is not JSON", body + b"}"
    elif format_ == "text":
        yield "bytes that are not UTF-8", b"caf\xe9"
    elif format_ == "form":
        yield "a name that cannot be decoded", body + b"&%zz=1"
    elif format_ in ("json-lines", "json-seq"):
        start = RECORD_SEPARATOR * (format_ == "json-seq")
        yield "a byte order mark", BYTE_ORDER_MARK + body
        yield "CRLF and blank lines", body.replace(b"\n", b"\r\n\r\n")
        yield "no last line feed", body[:-1]
        yield "a last item that is not JSON", body + start + b"{\n"
    elif format_ in ("events", "event-data"):
        yield "a byte order mark", BYTE_ORDER_MARK + body
        yield "CRLF", body.replace(b"\n", b"\r\n")
        yield "CR alone", body.replace(b"\n", b"\r") + b": end\n"
        yield "no space after a colon", body.replace(b"data: ", b"data:")
        yield "a comment and an event with no data", b": a\n\nevent: ping\nother: 1\n\n" + body
        yield "an unfinished last event", body[:-1]
        yield "[DONE]", body + b"data: [DONE]\n\n" + body
        yield "bytes that are not UTF-8", body + b"data: \xff\n\n"
