"""Puts the parts of a `multipart/form-data` body together, and takes them apart."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from samewise.ir.media_types import MediaType
from samewise.oracle.fields import Undetermined
from samewise.oracle.http.messages import Fault
from samewise.oracle.http.scalars import as_bytes, as_text

_ESCAPES = {'"': "%22", "\r": "%0D", "\n": "%0A", "\\": "\\\\"}
_UNESCAPES = {'\\"': '"', **{written: plain for plain, written in _ESCAPES.items()}}
_ESCAPED = re.compile("|".join(map(re.escape, _UNESCAPES)))
_PARAMETER = re.compile(r'[ \t]*;[ \t]*([\w*-]+)=(?:"((?:[^"\\]|\\.)*)"|([^\s;"]+))')
_DISPOSITION = re.compile(f"(?i:form-data)(?:{_PARAMETER.pattern})*")
_LINE = re.compile("[A-Za-z0-9-]+:[^\r\n\udc80-\udcff]*")
_AFTER_THE_LAST = re.compile(rb"[ \t]*(\r\n|\Z)")


@dataclass(frozen=True, slots=True)
class Part:
    """One part of a body."""

    name: str
    content: bytes
    filename: str | None = None
    content_type: str | None = None


def write_parts(parts: Sequence[Part]) -> tuple[str, bytes]:
    """A boundary that occurs in no part, and the body."""
    written = [as_bytes(_head(part)) + part.content for part in parts]
    candidates = (f"samewise-{n}-boundary".encode() for n in count())
    boundary = next(each for each in candidates if not any(each in part for part in written))
    body = b"".join(b"--%b\r\n%b\r\n" % (boundary, part) for part in written)
    return boundary.decode(), body + b"--%b--\r\n" % boundary


def _head(part: Part) -> str:
    def quoted(word: str) -> str:
        return f'"{word.translate(str.maketrans(_ESCAPES))}"'

    filename = "" if part.filename is None else f"; filename={quoted(part.filename)}"
    content_type = "" if part.content_type is None else f"Content-Type: {part.content_type}\r\n"
    return (
        f"Content-Disposition: form-data; name={quoted(part.name)}{filename}\r\n{content_type}\r\n"
    )


def read_parts(content_type: str, body: bytes) -> list[Part]:
    """The parts of a body, by RFC 2046. What is before the first and after the last is dropped."""
    if content_type.lower().count("boundary=") > 1 or content_type.count('"') % 2:
        raise Undetermined("the boundary of a malformed content type is left open")
    boundary = as_bytes(dict(MediaType.parse(content_type).parameters).get("boundary", ""))
    if not boundary:
        raise Fault.of("syntax")
    whole, parts, start = b"\r\n" + body, list[Part](), None
    for found in re.finditer(rb"\r\n--%b(?:(--)|[ \t]*(?=\r\n))" % re.escape(boundary), whole):
        if start is not None:
            parts.append(_part(whole[start : found.start()]))
        if found[1] and not _AFTER_THE_LAST.match(whole, found.end()):
            raise Undetermined("whether text may follow the last delimiter is left open")
        if found[1]:
            return parts
        start = found.end()
    raise Fault.of("syntax")


def _part(written: bytes) -> Part:
    """`written` starts with the line end of its delimiter."""
    head, blank, content = written.partition(b"\r\n\r\n")
    if not blank and not written.endswith(b"\r\n"):
        raise Undetermined("what is made of a part whose headers have no end is left open")
    lines = [line.partition(":") for line in as_text(head).removesuffix("\r\n").split("\r\n")[1:]]
    headers = {name.lower(): value.strip() for name, _, value in lines}
    is_regular = len(headers) == len(lines) and all(_LINE.fullmatch("".join(x)) for x in lines)
    if not (is_regular and _DISPOSITION.fullmatch(headers.get("content-disposition", "form-data"))):
        raise Undetermined("what is made of a part whose headers are malformed is left open")
    found = _PARAMETER.findall(headers.get("content-disposition", ""))
    stated = {
        key.lower(): _ESCAPED.sub(lambda escape: _UNESCAPES[escape[0]], quoted or bare)
        for key, quoted, bare in found
    }
    if len(stated) < len(found):
        raise Undetermined("which of a part's two names or filenames counts is left open")
    if "name" not in stated:
        raise Fault.of("syntax")
    return Part(stated["name"], content, stated.get("filename"), headers.get("content-type"))
