"""The tables that drive generated clients and servers. docs/wire.md says what they must do.

Whatever can be decided before a request exists is decided in these, so that a language's runtime
knows nothing of OpenAPI. An entry is given by its name in `Contract.by_name`. Most fields have a
default, which a printed table leaves out.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NewType

from samewise.ir.operations import Format
from samewise.ir.shapes import Doc

EntryName = NewType("EntryName", str)
Style = Literal["simple", "form", "matrix", "deep", "lines", "json", "json-items", "file", "files"]
"""`simple` is one text with no name, as in a path or header. The others are pairs of a name and a
text, but for `json`, which is whichever its place holds. `label` is `simple` after a fixed dot,
and `lines` is the Set-Cookie header, which is repeated and never split."""


@dataclass(frozen=True, slots=True)
class Outline:
    """What a value may be, as far as is needed to read it from text. The codec judges the rest."""

    boolean: bool = False
    integer: bool = False
    number: bool = False
    """Whether it may have a fraction. `integer` is then set too."""
    string: bool = False
    items: Outline | None = None
    """That of the items after the prefix, if it may be an array."""
    prefix: tuple[Outline, ...] = ()
    rest: Outline | None = None
    """That of the undeclared members, if it may be an object."""
    members: tuple[Member, ...] = ()
    """In their declared order."""

    @property
    def is_scalar(self) -> bool:
        """Whether it may be a boolean, a number or a string."""
        return self.boolean or self.integer or self.string


@dataclass(frozen=True, slots=True)
class Member:
    """A declared member of an object."""

    key: str
    outline: Outline


TEXT = Outline(string=True)


@dataclass(frozen=True, slots=True)
class Field:
    """A parameter, a response's header, or a member of a form."""

    name: str
    """As it is declared. The empty name stands for the whole query, and for its whole group."""
    style: Style
    outline: Outline = TEXT
    required: bool = False
    explode: bool = False
    delimiters: str = ","
    """What joins items or members. A second character joins those of an inner array, and so on.
    For an exploded array of pairs the first is not used."""
    is_raw: bool = False
    """Whether its text is written and read with no percent-encoding."""
    keeps: str = ""
    """The reserved characters that are not encoded. `%` stands for a whole `%XX`."""
    allow_empty: bool = False
    """Whether a pair with no text is as good as absent."""
    is_unread: bool = False
    """Whether a receiver passes it over, as it does Accept and Content-Type."""
    is_open: bool = False
    """Whether, as an exploded object, it takes every pair that is not foreign."""
    foreign: tuple[str, ...] = ()
    """For an exploded object, the names that belong to other fields and to credentials."""
    content_type: str = ""
    """That of its parts in a multipart body. A file may bring its own."""
    accepts: tuple[str, ...] = ()
    """The types that a file may have, as patterns like `Media.accepts`. With none, any."""
    is_judged: bool = False
    """Whether the codec has to see a file's bytes. If not, it is shown an empty string."""


@dataclass(frozen=True, slots=True)
class Media:
    """One media type of a body."""

    format: Format
    content_type: str
    """What a sender writes. For a range it is a type within that range."""
    accepts: str
    """A type in lower case with no parameters. One `*` in it matches any text."""
    parameters: tuple[Pair, ...] = ()
    """Those that a received type must have, where only they tell it from another of the body."""
    rank: int = 0
    """Of a body's media that match a received type, the first of the highest rank is taken."""
    fields: tuple[Field, ...] = ()
    """The members of a form or multipart body, files among them."""
    rest: Field | None = None
    """How its undeclared members are written. Each has its own name in place of this one's."""
    outline: Outline | None = None
    """For `text`, the body's. For events, that of the data where it is text, and not JSON."""


@dataclass(frozen=True, slots=True)
class Pair:
    """A name and its text."""

    name: str
    text: str


@dataclass(frozen=True, slots=True)
class Payload:
    """One type that a body may have in a program, with the media types that carry it."""

    kind: Literal["value", "stream", "bytes"]
    media: tuple[Media, ...]
    """A sender uses the first, unless it is answering a request that accepts only another."""
    entry: EntryName | None = None
    """The model's, or each item's. It is None for bytes, and for a form of nothing but files."""
    judge: EntryName | None = None
    """For bytes or a form with files: the entry of the whole body, in which bytes are strings."""

    @property
    def files(self) -> list[Field]:
        """The members that are files, which travel beside the model."""
        return [each for each in self.media[0].fields if each.style in ("file", "files")]


@dataclass(frozen=True, slots=True)
class Response:
    """What an operation answers with under one status."""

    least: int
    most: int
    """It covers the statuses from `least` to `most` that no earlier response of its route does."""
    headers: tuple[Field, ...] = ()
    headers_entry: EntryName | None = None
    payloads: tuple[Payload, ...] = ()
    is_success: bool = False
    """Whether a client returns it. Even so, it raises a status of 400 or more."""


@dataclass(frozen=True, slots=True)
class Segment:
    """What lies between two slashes: `texts[0]`, a variable, `texts[1]`, and so on."""

    texts: tuple[str, ...]
    """As a sender writes them, with the dot or semicolon that starts a label or a matrix."""
    variables: tuple[str, ...] = ()
    """The names of path fields. There is one fewer than there are texts."""


@dataclass(frozen=True, slots=True)
class Template:
    """A path. `/` is one empty segment."""

    segments: tuple[Segment, ...]


@dataclass(frozen=True, slots=True)
class Mark:
    """A query parameter or header that tells a route from others of the same method and path."""

    in_query: bool
    name: str
    text: str | None = None
    """None where it is enough that it is there."""


@dataclass(frozen=True, slots=True)
class Scheme:
    """How one credential travels."""

    name: str
    kind: Literal["token", "basic", "header", "query", "cookie"]
    """A `token` follows `key` and a space in the Authorization header. The last three are keys."""
    key: str = ""
    """The word before a token, such as `Bearer`, or the name of an API key."""


@dataclass(frozen=True, slots=True)
class Requirement:
    """Credentials that are enough together. With none, anybody is let in."""

    schemes: tuple[Scheme, ...] = ()
    scopes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Route:
    """All that a runtime knows of one operation."""

    name: str
    """As the protocol has it: `GET /pets/{id}`."""
    method: str
    template: Template
    shadows: tuple[Template, ...] = ()
    """The paths of other routes that would take some of this one's requests."""
    marks: tuple[Mark, ...] = ()
    fixed_query: str = ""
    """What follows a `?` in the operation's own path. It comes before the parameters."""
    params_entry: EntryName | None = None
    path: tuple[Field, ...] = ()
    query: tuple[Field, ...] = ()
    query_rest: Field | None = None
    """As `Media.rest`, where the whole query is a form. Credentials' names are `foreign` to it."""
    header: tuple[Field, ...] = ()
    cookie: tuple[Field, ...] = ()
    payloads: tuple[Payload, ...] = ()
    needs_body: bool = False
    responses: tuple[Response, ...] = ()
    """The most specific first."""
    accept: str = ""
    """The Accept header that a client sends."""
    refusal_status: int = 400
    security: tuple[Requirement, ...] = ()
    """Any one is enough, and an empty one comes last. With none, no credentials are needed."""
    server: str = ""
    """Its own base URL, where that is not the API's."""


@dataclass(frozen=True, slots=True)
class Reply:
    """One answer that a handler can give: a response with one of its payloads."""

    label: str
    """Unique in its operation, to end a type's name with: `201`, `4XX`, `Default`, `200Csv`."""
    response: int
    payload: int | None
    """Indexes into the route's responses and that response's payloads."""
    doc: Doc


@dataclass(frozen=True, slots=True)
class Method:
    """A method of a client and of a server. An operation has one for each type of request body."""

    words: str
    """In PascalCase. No two of a contract are alike, whatever their letter case."""
    payload: int | None
    """An index into the route's payloads."""


@dataclass(frozen=True, slots=True)
class Endpoint:
    """An operation as a program sees it."""

    route: Route
    methods: tuple[Method, ...]
    """The first has the operation's own name, and takes a request that has no body."""
    replies: tuple[Reply, ...]
    returns: Literal["nothing", "body", "reply"]
    """What a client's method gives: `body` if every success has the same type of body."""
    doc: Doc
    group: str = ""
    """Its tag in PascalCase, if the API has so many operations that they are grouped."""

    @property
    def words(self) -> str:
        return self.methods[0].words

    def response(self, reply: Reply) -> Response:
        return self.route.responses[reply.response]

    def payload(self, reply: Reply) -> Payload | None:
        return None if reply.payload is None else self.response(reply).payloads[reply.payload]

    @property
    def successes(self) -> list[Reply]:
        return [reply for reply in self.replies if self.response(reply).is_success]

    @property
    def failures(self) -> list[Reply]:
        """The replies that a client may raise. `default` can be among these and the successes."""
        pairs = ((reply, self.response(reply)) for reply in self.replies)
        return [reply for reply, own in pairs if not own.is_success or own.most >= 400]


@dataclass(frozen=True, slots=True)
class Interface:
    """The operations that one side serves and the other calls: an API's, or its webhooks."""

    prefix: str
    """What starts the names of its client and server: nothing, or `Webhook`."""
    endpoints: tuple[Endpoint, ...]
    """In the order of the document."""
    routing: tuple[int, ...]
    """Indexes of the endpoints, in the order in which a receiver tries their routes."""
    has_client: bool
    has_server: bool
    base_url: str = ""
    """The first server's, with no final slash, if the document gives a whole URL."""

    @property
    def is_webhooks(self) -> bool:
        """Whether a client sends to the very URL that it is given, and adds no path."""
        return bool(self.prefix)


@dataclass(frozen=True, slots=True)
class Http:
    """What `http` adds to a package."""

    interfaces: tuple[Interface, ...]
    schemes: tuple[Scheme, ...]
    """Every scheme that an operation uses."""

    @property
    def endpoints(self) -> list[Endpoint]:
        return [endpoint for each in self.interfaces for endpoint in each.endpoints]
