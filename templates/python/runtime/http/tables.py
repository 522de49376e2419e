"""The tables that say how each operation is written on the wire."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from ..codec import Codec

Style: TypeAlias = Literal[
    "simple", "form", "matrix", "deep", "lines", "json", "json-items", "file", "files"
]
Format: TypeAlias = Literal[
    "json",
    "form",
    "multipart",
    "text",
    "bytes",
    "json-lines",
    "json-seq",
    "events",
    "event-data",
]


@dataclass(slots=True, eq=False)
class Outline:
    """What a value may be, as far as is needed to read it from text."""

    boolean: bool = False
    integer: bool = False
    number: bool = False
    string: bool = False
    items: Outline | None = None
    """That of the items after the prefix, if it may be an array."""
    prefix: Sequence[Outline] = ()
    rest: Outline | None = None
    """That of the undeclared members, if it may be an object."""
    members: Mapping[str, Outline] = field(default_factory=dict)

    @property
    def is_scalar(self) -> bool:
        return self.boolean or self.integer or self.string

    def item(self, index: int) -> Outline:
        return self.prefix[index] if index < len(self.prefix) else self.items or TEXT

    def member(self, key: str) -> Outline:
        return self.members.get(key) or self.rest or TEXT


TEXT = Outline(string=True)


@dataclass(slots=True, eq=False)
class Field:
    """A parameter, a response's header, or a member of a form."""

    name: str
    """The empty name stands for the whole query."""
    style: Style
    outline: Outline = TEXT
    required: bool = False
    explode: bool = False
    delimiters: str = ","
    """What joins items or members, and then those of each inner array."""
    is_raw: bool = False
    """Whether it has no percent-encoding."""
    keeps: str = ""
    """The reserved characters that are not encoded. `%` stands for a whole `%XX`."""
    allow_empty: bool = False
    is_unread: bool = False
    is_open: bool = False
    """Whether, as an exploded object, it takes every pair that is not foreign."""
    foreign: Sequence[str] = ()
    content_type: str = ""
    accepts: Sequence[str] = ()
    is_judged: bool = False
    """Whether the codec has to see a file's bytes."""

    @property
    def is_file(self) -> bool:
        return self.style in ("file", "files")

    @property
    def is_exploded_object(self) -> bool:
        """Whether its members may be pairs, each under its own name."""
        is_paired = self.style in ("form", "matrix")
        return is_paired and self.explode and self.outline.rest is not None

    def takes_member(self, name: str) -> bool:
        """Whether, as an exploded object, it takes the pairs of this name."""
        if name in self.foreign:
            return False
        if name in self.outline.members:
            return True
        return self.is_open and name.partition("[")[0] not in self.foreign


@dataclass(slots=True, eq=False)
class Pair:
    """A name and its text."""

    name: str
    text: str


@dataclass(slots=True, eq=False)
class Media:
    """One media type of a body."""

    format: Format
    content_type: str
    accepts: str
    """A type in lower case with no parameters. One `*` in it matches any text."""
    parameters: Sequence[Pair] = ()
    rank: int = 0
    fields: Sequence[Field] = ()
    rest: Field | None = None
    """How the undeclared members of a form are written."""
    outline: Outline | None = None
    """That of a text, or of an event's data where that is not JSON."""


@dataclass(slots=True, eq=False)
class Payload:
    """One type that a body may have in a program, with the media types that carry it."""

    kind: Literal["value", "stream", "bytes"]
    media: Sequence[Media]
    entry: Codec[Any] | None = None
    """The model's, or each item's."""
    judge: Codec[Any] | None = None
    """For bytes or a form with files: that of the whole body, with strings for bytes."""


@dataclass(slots=True, eq=False)
class Response:
    """What an operation answers with, under the statuses that no earlier response has."""

    least: int
    most: int
    headers: Sequence[Field] = ()
    headers_entry: Codec[Any] | None = None
    payloads: Sequence[Payload] = ()
    is_success: bool = False


@dataclass(slots=True, eq=False)
class Segment:
    """What lies between two slashes: `texts[0]`, a variable, `texts[1]`, and so on."""

    texts: Sequence[str]
    variables: Sequence[str] = ()


Template: TypeAlias = Sequence[str | Segment]
"""A path. A segment with no variable is its text."""


@dataclass(slots=True, eq=False)
class Mark:
    """A query parameter or header that tells a route from others of its method and path."""

    in_query: bool
    name: str
    text: str | None = None


@dataclass(slots=True, eq=False)
class Scheme:
    """How one credential travels."""

    name: str
    """Its field in the package's Credentials."""
    kind: Literal["token", "basic", "header", "query", "cookie"]
    key: str = ""
    """The word before a token, or the name of an API key."""


@dataclass(slots=True, eq=False)
class Requirement:
    """Credentials that are enough together. With none, anybody is let in."""

    schemes: Sequence[Scheme] = ()
    scopes: Sequence[str] = ()


@dataclass(slots=True, eq=False)
class Route:
    """All that the wire needs to know of one operation."""

    name: str
    method: str
    template: Template
    shadows: Sequence[Template] = ()
    """The paths of other routes that would take some of this one's requests."""
    marks: Sequence[Mark] = ()
    fixed_query: str = ""
    params_entry: Codec[Any] | None = None
    path: Sequence[Field] = ()
    query: Sequence[Field] = ()
    query_rest: Field | None = None
    """As `Media.rest`, where the whole query is a form."""
    header: Sequence[Field] = ()
    cookie: Sequence[Field] = ()
    payloads: Sequence[Payload] = ()
    needs_body: bool = False
    responses: Sequence[Response] = ()
    accept: str = ""
    refusal_status: int = 400
    security: Sequence[Requirement] = ()
    server: str = ""

    def response(self, status: int) -> Response | None:
        return next((x for x in self.responses if x.least <= status <= x.most), None)
