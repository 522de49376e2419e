"""The operations of an HTTP API, whichever front end and version they were read from.

The model holds all that bears on the wire, with every default filled in and all that an operation
inherits resolved. A `Place` is either a schema, or where something is written.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from samewise.ir.access import Security, Server
from samewise.ir.channels import Channel
from samewise.ir.media_types import MediaType
from samewise.schema.nodes import Place
from samewise.support.errors import SamewiseError
from samewise.support.identifiers import pascal

Group = Literal["path", "query", "header", "cookie", "querystring"]
Format = Literal[
    "json", "form", "multipart", "text", "bytes", "json-lines", "json-seq", "events", "event-data"
]
"""An item of `events` is the whole event, and an item of `event-data` is only its data."""


def is_cookie_name(text: str) -> bool:
    """Whether it can stand before the `=` of a cookie."""
    return bool(text) and all("!" <= each <= "~" and each not in ";=" for each in text)


@dataclass(frozen=True, slots=True)
class Serialization:
    """How a value is written as text. Swagger's `collectionFormat` is given in these terms."""

    style: str
    """One of OpenAPI 3's styles, or `tabDelimited` for Swagger's `tsv`."""
    explode: bool
    allow_reserved: bool = False
    allow_empty: bool = False
    nested: tuple[str, ...] = ()
    """The style of each array inside an array, outermost first, which only Swagger can state."""


@dataclass(frozen=True, slots=True)
class Parameter:
    """A value in a request's path, query, headers or cookies, or a header of a response or part."""

    name: str
    group: Group
    required: bool
    place: Place
    schema: Place
    """In Swagger 2.0, the parameter itself."""
    component: str | None
    """Its key, where it is declared once for several operations."""
    written_as: Serialization | Media

    @property
    def is_set_elsewhere(self) -> bool:
        """Whether it is a request header that media types or security schemes decide."""
        names = "accept", "content-type", "authorization"
        return self.group == "header" and self.name.lower() in names


@dataclass(frozen=True, slots=True)
class Encoding:
    """How one member of a form, or one part of a multipart body, is written."""

    place: Place
    content_types: tuple[MediaType, ...] = ()
    """Empty where the member's schema decides."""
    serialization: Serialization | None = None
    """Where there is one, it outranks the content types."""
    headers: tuple[Parameter, ...] = ()
    parts: Parts = field(default_factory=lambda: Parts())


@dataclass(frozen=True, slots=True)
class Parts:
    """The encodings that are stated for the members or items of one value."""

    by_name: tuple[tuple[str, Encoding], ...] = ()
    by_position: tuple[Encoding, ...] = ()
    others: Encoding | None = None
    """That of each item after those that have one by position."""


@dataclass(frozen=True, slots=True)
class Media:
    """A body in one media type."""

    type: str
    """The media type or range, as it is written."""
    schema: Place
    """Its value is None where the document gives no schema."""
    examples: tuple[Place, ...] = ()
    item_schema: Place | None = None
    """The schema of each item of a stream."""
    parts: Parts = Parts()
    fields: tuple[Parameter, ...] = ()
    """The members of a form that has no schema of its own, as Swagger's `formData` gives them."""
    named_examples: tuple[tuple[str, Place], ...] = field(default=(), compare=False)
    """Each Example Object under its key, with any `$ref` followed."""

    @property
    def parsed(self) -> MediaType:
        return MediaType.parse(self.type)


@dataclass(frozen=True, slots=True)
class Body:
    """The body of a request or response. With no media types, there is none."""

    media: tuple[Media, ...]
    component: str | None
    """Its key, where it is declared once for several operations."""


@dataclass(frozen=True, slots=True)
class Response:
    """What an operation answers with under one status."""

    status: str
    """A code, a range such as `4XX`, or `default`."""
    place: Place
    headers: tuple[Parameter, ...]
    body: Body
    described_at: Place
    """Where its `$ref` leads, or else its own place."""


@dataclass(frozen=True, slots=True, eq=False)
class Operation:
    """One method of a path, a webhook or a callback. Operations compare by identity."""

    method: str
    path: str
    """For a webhook or callback, its name."""
    kind: Literal["path", "webhook", "callback"]
    expression: str | None
    """The runtime expression that gives a callback its URL."""
    id: str | None
    tags: tuple[str, ...]
    place: Place
    servers: tuple[Server, ...]
    """Empty where none is stated, and for a webhook or callback, whose URL the client gives."""
    security: Security
    parameters: tuple[Parameter, ...]
    body: Body
    needs_body: bool
    responses: tuple[Response, ...]
    callbacks: tuple[Operation, ...]
    faults: tuple[SamewiseError, ...]
    """What could not be read, and stops its types from being made."""
    unread: tuple[SamewiseError, ...]
    """What could not be read, and has no part in any type."""

    @property
    def is_sent_by_api(self) -> bool:
        """Whether the API sends the request, and the client answers it."""
        return self.kind != "path"

    @property
    def words(self) -> str:
        """Its id, or else its method and path, in PascalCase."""
        path = self.path.replace("{", " by ").replace("}", " ")
        own = pascal(path) if any(map(str.isalnum, path)) else "Root"
        return pascal(self.id) if self.id else pascal(self.method.lower()) + own

    @property
    def bodies(self) -> list[tuple[str | None, Body]]:
        """Each body that it has, with its status, or with None for the request's."""
        every = [(None, self.body), *((each.status, each.body) for each in self.responses)]
        return [(status, body) for status, body in every if body.media]


Part = tuple[Operation, str | None, str]
"""An operation with a status (None for its request) and a media type, or with `params` and ""."""


@dataclass(frozen=True, slots=True)
class Carrier:
    """One media type of a body, and how it is read."""

    media: Media
    format: Format
    has_json_data: bool = False
    """Whether an event's `data` is JSON by its `contentSchema`, which the entry has as its type."""


@dataclass(frozen=True, slots=True)
class FileMember:
    """A member of a multipart body that is a file, or a list of them."""

    name: str
    is_list: bool
    media_type: MediaType | None = None
    """Its schema's `contentMediaType`."""


@dataclass(frozen=True, slots=True)
class TypedBody:
    """One type that a body may have, with the media types that carry it, the preferred first."""

    kind: Literal["value", "stream", "bytes"]
    carriers: tuple[Carrier, ...]
    entry: str | None
    """That of the whole body, or of each item. Bytes have one only if it can refuse some."""
    files: tuple[FileMember, ...] = ()
    fields_entry: str | None = None
    """Where there are files and other members too, the entry of those others."""
    is_unread: bool = False
    """Whether it is bytes only because its schema cannot be applied, as with XML for an object."""


@dataclass(frozen=True, slots=True)
class Answer:
    """A response that a client or server knows. Its status is a code, `4XX` or `default`."""

    status: str
    response: Response | None
    """None for the `2XX` of an operation that declares no success."""
    headers_entry: str | None
    bodies: tuple[TypedBody, ...]


@dataclass(frozen=True, slots=True)
class Exchange:
    """An operation as clients and servers have it, with the entries that judge its parts."""

    name: str
    """As the protocol has it: `GET /pets/{id}`. A repeated one ends in a number, as in ` (2)`."""
    operation: Operation
    path: str
    """Its template, with any query but no fragment. That of a webhook is made from its name."""
    params_entry: str | None
    bodies: tuple[TypedBody, ...]
    """Those of its request, the preferred first."""
    answers: tuple[Answer, ...]
    """Codes, then ranges, and then `default`."""


@dataclass(frozen=True, slots=True)
class Service:
    """The operations and channels of a contract, and the entries that give their parts a type."""

    operations: tuple[Operation, ...] = ()
    entries: Mapping[Part, str] = field(default_factory=dict)
    """The name of the entry of each part that has one. Several parts may share an entry."""
    exchanges: tuple[Exchange, ...] = ()
    """One for each operation if `http` is set, and otherwise none."""
    channels: tuple[Channel, ...] = ()

    @staticmethod
    def joined(services: Sequence[Service]) -> Service:
        operations = tuple(operation for each in services for operation in each.operations)
        entries = dict(pair for each in services for pair in each.entries.items())
        exchanges = tuple(exchange for each in services for exchange in each.exchanges)
        channels = tuple(channel for each in services for channel in each.channels)
        return Service(operations, entries, exchanges, channels)
