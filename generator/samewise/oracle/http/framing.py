"""The framing of streams: JSON Lines, JSON text sequences and server-sent events."""

import re
from collections.abc import Iterator, Mapping

from samewise.oracle.http.messages import Fault
from samewise.oracle.http.scalars import read_utf8

BYTE_ORDER_MARK = b"\xef\xbb\xbf"
RECORD_SEPARATOR = b"\x1e"
EVENT_FIELDS = ("event", "id", "retry", "data")
"""In the order in which they are written."""

_LINE_END = re.compile(rb"\r\n|\r|\n")


def split_records(body: bytes, separator: bytes) -> list[bytes]:
    """The texts between the separators, less the blank ones."""
    pieces = body.removeprefix(BYTE_ORDER_MARK).split(separator)
    return [piece for piece in pieces if piece.strip(b" \t\r\n")]


def write_event(fields: Mapping[str, str]) -> bytes:
    """One event. Its data may have several lines."""
    if "data" not in fields or "\r" in fields["data"]:
        raise Fault.of("style")
    if any(re.search("[\r\n\0]", fields.get(name, "")) for name in ("event", "id")):
        raise Fault.of("style")
    named = (name for name in EVENT_FIELDS if name in fields)
    lines = (f"{name}: {line}\n" for name in named for line in fields[name].split("\n"))
    return "".join((*lines, "\n")).encode()


def read_events(body: bytes) -> Iterator[dict[str, str]]:
    """The fields of each event, by the HTML standard. Bytes that are not UTF-8 are a fault."""
    fields: dict[str, str] = {}
    for line in map(read_utf8, _LINE_END.split(body.removeprefix(BYTE_ORDER_MARK))[:-1]):
        name, _, value = line.partition(":")
        value = value.removeprefix(" ")
        if not line:
            yield from [fields] if "data" in fields else []
            fields = {}
        elif name == "data":
            fields[name] = f"{fields[name]}\n{value}" if name in fields else value
        elif _is_kept(name, value):
            fields[name] = value


def _is_kept(name: str, value: str) -> bool:
    if name == "retry":
        return value.isascii() and value.isdigit()
    return name == "event" or (name == "id" and "\0" not in value)
