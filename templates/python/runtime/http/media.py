"""Parses media types, and matches them with those that a body declares."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from .tables import Media, Payload
from .text import WHITE_SPACE

_PARAMETER = re.compile(
    r';[ \t]*+([^;= \t]++)[ \t]*+=[ \t]*+(?:"((?:[^"\\]|\\.)*+)"|([^;]*+))'
)
_QUOTED_PAIR = re.compile(r'\\([\\"])')
_ZERO = re.compile(r"0(?:\.0*)?")


@dataclass(frozen=True, slots=True, repr=False)
class File:
    """The bytes of a file or of a whole body, with what is said of them."""

    content: bytes
    filename: str | None = None
    content_type: str | None = None

    def __repr__(self) -> str:
        size = f"<{len(self.content)} bytes>"
        return f"File({size}, {self.filename!r}, {self.content_type!r})"


def parse_type(text: str) -> tuple[str, dict[str, str]]:
    """A Content-Type or Content-Disposition: its first word in lower case, and the rest."""
    parameters: dict[str, str] = {}
    for name, quoted, bare in _PARAMETER.findall(text):
        value = _QUOTED_PAIR.sub(r"\1", quoted) or bare.rstrip(WHITE_SPACE)
        parameters.setdefault(name.lower(), value)
    return text.partition(";")[0].strip(WHITE_SPACE).lower(), parameters


def covers(pattern: str, essence: str) -> bool:
    """Whether a type with no parameters matches a pattern, in which one `*` is any text."""
    start, star, end = pattern.partition("*")
    if not star or "/" not in essence:
        return pattern == essence
    return essence.startswith(start) and essence[len(start) :].endswith(end)


def _has_parameters(media: Media, given: dict[str, str]) -> bool:
    return all(
        given.get(pair.name, "").lower() == pair.text.lower()
        for pair in media.parameters
    )


def find_media(
    payloads: Sequence[Payload], content_type: str
) -> tuple[Payload, Media] | None:
    """The most specific of a body's media types that covers the given one."""
    essence, given = parse_type(content_type)
    found = (
        (payload, media)
        for payload in payloads
        for media in payload.media
        if covers(media.accepts, essence) and _has_parameters(media, given)
    )
    return max(found, key=lambda pair: pair[1].rank, default=None)


def find_json(
    payloads: Sequence[Payload], content_type: str
) -> tuple[Payload, Media] | None:
    """The first of a body's JSON types, if the given one is JSON of any kind."""
    essence = parse_type(content_type)[0]
    if essence != "application/json" and not covers("*+json", essence):
        return None
    found = (
        (x, media) for x in payloads for media in x.media if media.format == "json"
    )
    return next(found, None)


def accepted_media(payload: Payload, accept: Sequence[str]) -> Media:
    """The first media type that Accept names, or else the first that it does not refuse."""
    if len(payload.media) == 1:
        return payload.media[0]
    ranges = [parse_type(text) for line in accept for text in line.split(",")]

    def liking(media: Media) -> int:
        own = parse_type(media.content_type)[0]
        for essence, given in ranges:
            if essence == own and _has_parameters(media, given):
                return -1 if _ZERO.fullmatch(given.get("q", "1")) else 1
        return 0

    return max(payload.media, key=liking)
