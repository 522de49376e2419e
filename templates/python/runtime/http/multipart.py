"""Writes and reads the parts of a multipart/form-data body."""

import os
import re
from collections.abc import Iterator, Sequence

from ..values import refusal
from .media import File, parse_type
from .reading import lines_of
from .text import from_bytes, utf8

_ESCAPES = {'"': "%22", "\r": "%0D", "\n": "%0A"}
_QUOTING = str.maketrans({**_ESCAPES, "\\": "\\\\"})


def write_parts(parts: Sequence[tuple[str, File]]) -> tuple[str, bytes]:
    """The boundary and the body."""
    pieces = []
    for name, part in parts:
        head = f'Content-Disposition: form-data; name="{name.translate(_QUOTING)}"'
        if part.filename is not None:
            head += f'; filename="{part.filename.translate(_QUOTING)}"'
        if part.content_type:
            head += f"\r\nContent-Type: {part.content_type}"
        # A name from the file system may hold bytes that are not UTF-8.
        pieces.append((f"\r\n{head}\r\n\r\n".encode(errors="replace"), part.content))
    boundary = os.urandom(16).hex()  # No content can have been made to hold this.
    line = f"--{boundary}".encode()
    chunks = (x for head, content in pieces for x in (line, head, content, b"\r\n"))
    return boundary, b"".join([*chunks, line, b"--\r\n"])


def read_parts(body: bytes, boundary: str) -> Iterator[tuple[str, File]]:
    """Each part under its name."""
    if not boundary or len(boundary) > 200 or not boundary.isascii():
        raise refusal("syntax", "has no boundary")
    line, start, position = f"\r\n--{boundary}".encode(), None, 0
    body = b"\r\n" + body
    while (index := body.find(line, position)) >= 0:
        position = index + len(line)
        if not (end := _LINE_END.match(body, position)):
            continue
        if start is not None:
            yield _part(body[start:index])
        if end[1]:
            return
        start = position = end.end()
    raise refusal("syntax", "has no last delimiter")


_LINE_END = re.compile(rb"(--)?[ \t]*+(?=\r\n|\Z)")


def _part(data: bytes) -> tuple[str, File]:
    """The data starts with the end of the delimiter's line."""
    head, _, content = data.partition(b"\r\n\r\n")
    fields = (line.partition(":") for line in from_bytes(head).split("\r\n"))
    lines = lines_of((name, value) for name, _, value in fields)
    _, given = parse_type(lines.get("content-disposition", [""])[0])
    if "name" not in given:
        raise refusal("syntax", "has a part with no name")
    filename = given.get("filename")
    if filename is not None:
        filename = _last_step(_unquoted(filename))
    content_type = lines.get("content-type", [""])[0] or None
    return utf8(_unquoted(given["name"])), File(content, filename, content_type)


def _unquoted(text: str) -> str:
    for character, escaped in _ESCAPES.items():
        text = text.replace(escaped, character)
    return text


def _last_step(filename: str) -> str:
    step = filename.replace("\\", "/").rpartition("/")[2]
    return "" if step in (".", "..") else step.encode(errors="replace").decode()
