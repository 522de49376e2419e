"""Turns a body into its media type and bytes, and back."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ..values import UNSET, refusal
from .media import File, covers, find_json, find_media, parse_type
from .multipart import read_parts, write_parts
from .paths import Refusal
from .reading import Lines, Pairs, is_claimed, read_pairs
from .streams import ItemReader, write_item
from .tables import TEXT, Field, Media, Payload
from .text import (
    Faults,
    Json,
    at,
    checked,
    decode,
    dumps,
    from_bytes,
    is_header_text,
    loads,
    read_scalar,
    record,
    utf8,
    write_scalar,
)
from .writing import write_form, write_pairs

_PLAIN_BYTES = bytes(range(1, 128))


@dataclass(slots=True)
class Body:
    """A body as a program has it."""

    payload: Payload
    media: Media
    value: Any = UNSET
    """A model, a File, or the items of a stream. A form of nothing but files has none."""
    files: dict[str, File | Sequence[File]] = field(default_factory=dict)


def write_body(body: Body) -> tuple[str, bytes]:
    """The Content-Type and the bytes, or a ValidationError."""
    payload, media = body.payload, body.media
    if payload.kind == "bytes":
        return _write_bytes(payload, media, body.value)
    if payload.kind == "stream":
        items = enumerate(body.value)
        return media.content_type, b"".join(
            write_item(payload, media, *x) for x in items
        )
    if media.format == "multipart":
        boundary, data = write_parts(_parts(body))
        return f"{media.content_type}; boundary={boundary}", data
    assert payload.entry
    text, content_type = checked(payload.entry, body.value), media.content_type
    if media.format == "form":
        text = write_form(media.fields, media.rest, loads(text))
    elif media.format == "text":
        text = write_scalar(loads(text))
        if not text.isascii() and "charset" not in parse_type(content_type)[1]:
            content_type += "; charset=utf-8"
    return content_type, text.encode()


def _as_file(value: object) -> File:
    file = File(value) if isinstance(value, bytes) else value
    if not (isinstance(file, File) and isinstance(file.content, bytes)):
        raise refusal("type", "must be bytes, or a File of bytes")
    return file


def _write_bytes(payload: Payload, media: Media, value: object) -> tuple[str, bytes]:
    file = _as_file(value)
    if payload.judge:
        payload.judge.from_value(file.content.decode("latin-1"))
    stated = file.content_type
    if stated and not (is_header_text(stated) and find_media([payload], stated)):
        raise refusal("contentType", "has a media type that is not declared")
    return stated or media.content_type, file.content


def _stand_in(member: Field, value: object) -> str:
    """The JSON that a codec judges in place of a file, or of several."""

    def text(file: object) -> str:
        content = _as_file(file).content
        return content.decode("latin-1") if member.is_judged else ""

    is_many = isinstance(value, list | tuple)
    return dumps([text(x) for x in _listed(value)] if is_many else text(value))


def _listed(value: Any) -> Sequence[Any]:
    return value if isinstance(value, list | tuple) else [value]


def _check_type(member: Field, file: File) -> None:
    if file.content_type and member.accepts:
        essence = parse_type(file.content_type)[0]
        if not any(covers(pattern, essence) for pattern in member.accepts):
            raise refusal("contentType", "has a media type that is not declared")


def _file_parts(member: Field, value: object) -> list[tuple[str, File]]:
    files = [_as_file(each) for each in _listed(value)]
    if member.required and not files:
        raise refusal("style", "is required, and so cannot be empty")
    parts = []
    for file in files:
        _check_type(member, file)
        content_type = file.content_type or member.content_type
        if not is_header_text(content_type):
            raise refusal("contentType", "has a media type that no header can hold")
        named = File(file.content, file.filename or member.name, content_type)
        parts.append((member.name, named))
    return parts


def _checked_with_files(body: Body) -> Any:
    """The members of a form, with a stand-in for each file."""
    entry, judge, text = body.payload.entry, body.payload.judge, body.value
    if judge is None:
        assert entry
        return loads(checked(entry, body.value))
    if type(text) is not Json:
        text = entry.encode(text) if entry and text is not UNSET else "{}"
    if isinstance(members := loads(text), dict):
        faults = Faults()
        for member in (each for each in body.media.fields if each.is_file):
            members.pop(member.name, None)
            if (given := body.files.get(member.name)) is not None:
                stand_in = faults.attempt(at(member.name), _stand_in, member, given)
                members[member.name] = Json(stand_in)
        faults.check()
    return loads(checked(judge, Json(dumps(members))))


def _parts(body: Body) -> list[tuple[str, File]]:
    media, members, faults = body.media, _checked_with_files(body), Faults()
    files = {
        x.name: faults.attempt(at(x.name), _file_parts, x, body.files[x.name])
        for x in media.fields
        if x.name in body.files
    }
    written = faults.attempt("", write_pairs, media.fields, media.rest, members, "part")
    faults.check()
    parts: list[tuple[str, File]] = []
    for member, pairs in written or ():
        parts += files.get(member.name) or ()
        parts += ((k, File(x.encode(), None, member.content_type)) for k, x in pairs)
    return parts


def media_of(
    payloads: Sequence[Payload],
    lines: Lines,
    data: bytes | None,
    is_response: bool = False,
) -> tuple[Payload, Media] | None:
    """What a body is to be read as: None if it is absent, or a Refusal with 415.

    With no `data`, the body is still to come.
    """
    content_type = lines.get("content-type", [""])[0]
    found = find_media(payloads, content_type)
    if is_response and not found:
        found = find_json(payloads, content_type)
    is_never_empty = not found or found[1].format in ("json", "multipart")
    if not payloads or (data == b"" and is_never_empty):
        return None
    if not found:
        raise Refusal(415, "The body's media type is missing, or is not declared.")
    codings = ",".join(lines.get("content-encoding", ())).lower().split(",")
    if any(coding.strip() not in ("", "identity") for coding in codings):
        raise Refusal(415, "The body cannot have a content encoding.")
    if found[1].format == "text" and data and data.translate(None, _PLAIN_BYTES):
        charset = parse_type(content_type)[1].get("charset", "utf-8")
        if charset.lower() not in ("utf-8", "utf8"):
            raise Refusal(415, "The body must be in UTF-8.")
    return found


def read_body(
    payload: Payload, media: Media, lines: Lines, data: bytes, defaults: bool
) -> Body:
    body, content_type = Body(payload, media), lines["content-type"][0]
    text: str | bytes = data
    if payload.kind == "bytes":
        if payload.judge:
            payload.judge.from_value(data.decode("latin-1"))
        body.value = File(data, None, content_type)
        return body
    if payload.kind == "stream":
        reader = ItemReader(payload, media, sys.maxsize, defaults)
        body.value = list(reader.push(data, is_last=True))
        return body
    if media.format == "multipart":
        text = _read_multipart(body, data, parse_type(content_type)[1])
    elif media.format == "form":
        pairs = Pairs.of_form(from_bytes(data))
        text = record(read_pairs(media.fields, media.rest, pairs))
    elif media.format == "text":
        text = read_scalar(utf8(data), media.outline or TEXT)
    if payload.entry:
        body.value = decode(payload.entry, text, defaults)
    return body


def _received_files(member: Field, files: list[File]) -> File | list[File]:
    if member.style == "file" and len(files) > 1:
        raise refusal("type", "must be given only once")
    for file in files:
        _check_type(member, file)
    return files[0] if member.style == "file" else files


def _read_multipart(body: Body, data: bytes, parameters: dict[str, str]) -> str:
    """Gives the body its files, and returns the JSON of the other members."""
    media, faults, pairs = body.media, Faults(), []
    files = {each.name: list[File]() for each in media.fields if each.is_file}
    for name, part in read_parts(data, parameters.get("boundary", "")):
        if name in files:
            files[name].append(part)
        elif part.filename is None or is_claimed(name, media.fields):
            pairs.append((name, from_bytes(part.content)))
    members = faults.attempt("", read_pairs, media.fields, media.rest, Pairs(pairs))
    stand_ins = {}
    for member in (each for each in media.fields if files.get(each.name)):
        name = member.name
        if own := faults.attempt(at(name), _received_files, member, files[name]):
            body.files[name], stand_ins[name] = own, _stand_in(member, own)
    faults.check()
    if body.payload.judge:
        decode(body.payload.judge, record((members or {}) | stand_ins))
    return record(members or {})
