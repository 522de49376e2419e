"""Recovers a body from what a recorder kept of it, and says which parts it did not keep."""

import base64
import json
import re
from dataclasses import dataclass, field
from urllib.parse import urlencode

from samewise.ir.media_types import FORM_DATA, URLENCODED, MediaType
from samewise.oracle.fields import Undetermined
from samewise.oracle.http.messages import Fault, Headers, lines_of
from samewise.oracle.http.multipart import Part, read_parts, write_parts
from samewise.support.json import join_pointer
from samewise.traffic.har.fields import Fields
from samewise.traffic.reading import without_charset

ABSENT = "a body is not in the recording"
CUT_SHORT = "a body is cut short in the recording"
COMPRESSED = "a body is still compressed in the recording"
FILES = "an uploaded file is not in the recording byte for byte"
_MARK_BYTES = 3
"""A recorder drops a byte order mark from the text, and still counts it in the size."""


@dataclass(frozen=True, slots=True)
class Body:
    """A body as far as it was recorded."""

    content_type: str
    content: bytes = b""
    unknown: dict[str, str] = field(default_factory=dict)
    """The pointer of each part that was not recorded as it was sent, with the reason."""


def request_body(request: Fields, headers: Headers, *, is_by_proxy: bool) -> Body:
    """`is_by_proxy` says that mitmproxy made the recording."""
    posted, length, size = request.object("postData"), _length(headers), request.integer("bodySize")
    stated, expected = _content_type(posted, headers), max(length or 0, size or 0)
    if posted.text("text"):
        body = _of_text(posted, stated, size if is_by_proxy else None)
        if MediaType.parse(stated).essence == FORM_DATA:
            return _of_multipart(body, expected, is_exact=len(body.content) == length)
        if _is_encoded(headers) and not is_by_proxy and not _is_whole_json(body.content):
            return Body(stated, unknown={"/body": COMPRESSED})
        return _unless_cut(body, posted, len(body.content) + _MARK_BYTES < expected)
    if posted.optional("params", list):
        return _of_parameters(posted, stated)
    is_said_empty = 0 in (length, size) or "text" in posted.members
    is_sent = expected or lines_of(headers, "transfer-encoding") or (stated and not is_said_empty)
    return Body(stated, unknown={"/body": ABSENT} if is_sent else {})


def response_body(response: Fields, headers: Headers, *, is_by_proxy: bool) -> Body:
    """Its text is already decompressed and decoded, whatever the headers say."""
    content, length = response.object("content"), _length(headers)
    stated, size = _content_type(content, headers), content.integer("size") or 0
    if is_by_proxy:  # It gives the size on the wire, where the others give the whole.
        size += content.integer("compression") or 0
    expected, text = max(size, length or 0), content.optional("text", str)
    if not text:
        is_empty = not expected and (length == 0 or text == "") and not content.text("comment")
        return Body(stated, unknown={} if is_empty else {"/body": ABSENT})
    body = _of_text(content, stated, size if is_by_proxy else None)
    if content.text("encoding") and _is_encoded(headers) and not _is_utf8(body.content):
        return Body(stated, unknown={"/body": COMPRESSED})
    has_failed = bool(response.members.get("_error"))
    return _unless_cut(body, content, has_failed or len(body.content) + _MARK_BYTES < expected)


def _content_type(holder: Fields, headers: Headers) -> str:
    stated = next(iter(lines_of(headers, "content-type")), holder.text("mimeType"))
    return "" if stated == "x-unknown" else stated


def _is_encoded(headers: Headers) -> bool:
    return not {*map(str.lower, lines_of(headers, "content-encoding"))} <= {"", "identity"}


def _length(headers: Headers) -> int | None:
    """The length that the headers give to a body that is not compressed."""
    stated = next(iter(lines_of(headers, "content-length")), "")
    return int(stated) if re.fullmatch("[0-9]{1,18}", stated) and not _is_encoded(headers) else None


def _of_text(holder: Fields, stated: str, exact_size: int | None) -> Body:
    """mitmproxy reads some bodies as Latin-1, which shows in a size of one byte per character."""
    text, encoding = holder.text("text"), holder.text("encoding").lower()
    if encoding == "base64":
        try:
            return Body(stated, base64.b64decode("".join(text.split()), validate=True))
        except ValueError:
            return Body(stated, unknown={"/body": "a body is not the base64 that it is said to be"})
    if len(text) == exact_size and max(text) <= "\xff":
        return Body(stated, text.encode("latin-1"))
    return Body(without_charset(stated), _as_bytes(text))


def _as_bytes(text: str) -> bytes:
    """A lone surrogate stands for bytes that were no UTF-8, and stays none."""
    return text.encode("utf-8", "surrogatepass")


def _unless_cut(body: Body, holder: Fields, is_short: bool) -> Body:
    """A whole JSON document is judged even if its size is off, as it is after an edit."""
    is_suspect = is_short or "truncat" in holder.text("comment").lower()
    if is_suspect and not body.unknown and not _is_whole_json(body.content, body.content_type):
        return Body(body.content_type, unknown={"/body": CUT_SHORT})
    return body


def _is_whole_json(content: bytes, content_type: str = "") -> bool:
    """The first item of a stream is not the whole of it, nor are the first digits of a number."""
    try:
        value = json.loads(content, parse_int=len)  # `int` refuses very long literals.
    except (ValueError, RecursionError):
        return False
    return isinstance(value, dict | list | str) and not MediaType.parse(content_type).stream


def _is_utf8(content: bytes) -> bool:
    return content.decode("utf-8", "ignore").encode() == content


def _of_multipart(body: Body, expected: int, *, is_exact: bool) -> Body:
    """Browsers keep the headers of a file's part, and drop or garble its bytes."""
    if is_exact or body.unknown:
        return body
    try:
        return Body(
            body.content_type, body.content, _files(read_parts(body.content_type, body.content))
        )
    except (Fault, Undetermined):
        is_short = len(body.content) < expected
        return Body(body.content_type, unknown={"/body": CUT_SHORT}) if is_short else body


def _files(parts: list[Part]) -> dict[str, str]:
    return {join_pointer("/body", part.name): FILES for part in parts if part.filename is not None}


def _of_parameters(posted: Fields, stated: str) -> Body:
    """A form that was recorded as its members alone is put together again."""
    essence = MediaType.parse(stated).essence
    if essence == URLENCODED:
        pairs = [(_as_bytes(name), _as_bytes(value)) for name, value in posted.pairs("params")]
        return Body(without_charset(stated), urlencode(pairs).encode())
    if essence != FORM_DATA:
        return Body(stated, unknown={"/body": ABSENT})
    parts = [_part(each) for each in posted.objects("params")]
    boundary, content = write_parts(parts)
    return Body(f"{FORM_DATA}; boundary={boundary}", content, _files(parts))


def _part(parameter: Fields) -> Part:
    """Chrome has `(binary)` in place of a file, with no name for it."""
    name, value, kind = (
        _as_bytes(text).decode("utf-8", "replace")
        for text in (
            parameter.required("name", str),
            parameter.value,
            parameter.text("contentType"),
        )
    )
    is_file = parameter.optional("fileName", str) is not None or value == "(binary)"
    return Part(name, value.encode(), "file" if is_file else None, " ".join(kind.split()) or None)
