"""Prints routes.ts, and the formats that a client's or a server's routes use."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import assert_never

from samewise.emit.http_tables import Choice, HttpTables, Items, Row, Shared, Value
from samewise.ir import http as h
from samewise.ir import shapes as s
from samewise.support.identifiers import word_set
from samewise.targets.typescript.http.layout import Nest, laid_out, prefixed
from samewise.targets.typescript.literals import key, string

_FIELD_STEMS: Mapping[str, str] = {
    "simple": "Simple",
    "form": "Form",
    "matrix": "Matrix",
    "deep": "Deep",
    "lines": "Lines",
    "json": "JsonField",
    "json-items": "JsonItems",
}
_BODY_STEMS: Mapping[str, str] = {
    "json": "Json",
    "form": "FormBody",
    "multipart": "Multipart",
    "text": "Text",
    "bytes": "Bytes",
}
"""What follows `write` and `read` in the names of the helpers for each style and format."""
_EVENTS = word_set("events event-data")

Use = tuple[str, str, str]
"""A member of the runtime's `Formats`, a style or format, and the helper for it."""


def lowered(words: str) -> str:
    """Words in PascalCase as a value's name. A capital run, as in `HTTPGet`, is lowered whole."""
    run = next((i for i, c in enumerate(words) if not c.isupper()), len(words))
    count = run - 1 if run > 1 and words[run : run + 1].islower() else run
    return words[:count].lower() + words[count:]


def route_name(endpoint: h.Endpoint) -> str:
    """What routes.ts calls an endpoint's route."""
    return f"{endpoint.words}Route"


class RoutePrinter:
    """Prints the tables of one contract, and notes the entries that they name."""

    def __init__(self, tables: HttpTables) -> None:
        self.entries: dict[str, s.Entry] = {}
        """By the name that codec.ts has to give to each one's judge."""
        shared = (self._constant("const", words, row) for words, row in tables.shared.items())
        routes = (self._constant("export const", w, row) for w, row in tables.routes.items())
        self.declarations = [*shared, *routes]

    def _constant(self, keyword: str, words: str, row: Row) -> str:
        return laid_out(prefixed(f"{keyword} {words}: http.{row.type} = ", self._value(row)), ";")

    def _value(self, value: Value) -> Nest | str:
        match value:
            case Row(_, cells):
                parts = (prefixed(f"{_cell_name(c.name)}: ", self._value(c.value)) for c in cells)
                return Nest("{", tuple(parts), "}")
            case Items(_, values):
                return Nest("[", tuple(map(self._value, values)), "]")
            case Shared(words):
                return words
            case s.Entry(name):
                self.entries[f"{name}Judge"] = value
                return f"codec.{name}Judge"
            case Choice(_, text) | (str() as text):
                return string(text)
            case int():
                return str(value).lower()
        assert_never(value)


def _cell_name(name: str) -> str:
    first, *others = name.split("_")
    return first + "".join(map(str.title, others))


def request_uses(route: h.Route, payloads: Sequence[h.Payload], verb: str) -> set[Use]:
    """What it takes to `write` or to `read` a route's requests that have one of these payloads."""
    fields = [*route.path, *route.query, route.query_rest, *route.header, *route.cookie]
    return {*_field_uses(fields, verb), *_body_uses(payloads, verb)}


def response_uses(route: h.Route, verb: str) -> set[Use]:
    """What it takes to `write` or to `read` a route's responses."""
    fields = (field for response in route.responses for field in response.headers)
    payloads = (payload for response in route.responses for payload in response.payloads)
    return {*_field_uses(fields, verb), *_body_uses(payloads, verb)}


def _field_uses(fields: Iterable[h.Field | None], verb: str) -> Iterator[Use]:
    for field in fields:
        if field and field.style in _FIELD_STEMS:
            member = "fieldWriters" if verb == "write" else "fieldReaders"
            yield member, field.style, verb + _FIELD_STEMS[field.style]


def _body_uses(payloads: Iterable[h.Payload], verb: str) -> Iterator[Use]:
    for media in (media for payload in payloads for media in payload.media):
        yield from _field_uses([*media.fields, media.rest], verb)
        is_events = media.format in _EVENTS
        if stem := _BODY_STEMS.get(media.format):
            yield "bodyWriters" if verb == "write" else "bodyReaders", media.format, verb + stem
        elif verb == "write":
            yield "bodyWriters", media.format, "writeEvent" if is_events else "writeJsonLine"
        else:
            yield "itemParsers", media.format, "parseEvents" if is_events else "parseJsonLines"


def printed_formats(name: str, uses: Iterable[Use]) -> str:
    """A constant of the runtime's `Formats`."""
    members: dict[str, list[str]] = {}
    for member, choice, helper in sorted(uses):
        members.setdefault(member, []).append(f"{key(choice)}: http.{helper}")
    parts = (Nest(f"{member}: {{", tuple(own), "}") for member, own in members.items())
    return laid_out(Nest(f"const {name}: http.Formats = {{", tuple(parts), "}"), ";")
