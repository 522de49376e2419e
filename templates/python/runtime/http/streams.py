"""Writes and reads the items of JSON Lines, JSON text sequences and server-sent events."""

import re
from collections.abc import Iterator
from typing import Any

from ..codec import Codec
from ..values import ValidationError, refusal
from .tables import Media, Payload
from .text import (
    Json,
    beneath,
    checked,
    decode,
    dumps,
    loads,
    read_scalar,
    record,
    utf8,
    whole_json,
    write_scalar,
)

_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_BLANK = b" \t\r\n"
_EVENT_LINE_END = re.compile(rb"\r\n?|\n")
_ENDS = {"json-lines": re.compile(b"\n"), "json-seq": re.compile(b"\x1e")}


def write_item(payload: Payload, media: Media, index: int, item: object) -> bytes:
    """One item's bytes. Its errors are at its index."""
    assert payload.entry
    return beneath(f"/{index}", _item_text, payload.entry, media, item).encode()


def _item_text(codec: Codec[Any], media: Media, item: object) -> str:
    text = checked(codec, item)
    if media.format == "json-lines":
        return f"{text}\n"
    if media.format == "json-seq":
        return f"\x1e{text}\n"
    event = loads(text) if media.format == "events" else {"data": loads(text)}
    if not isinstance(event, dict) or "data" not in event:
        raise refusal("style", "must be an event with data")
    data = event.pop("data")
    data = write_scalar(data) if media.outline else dumps(data)
    if "\r" in data:
        raise refusal("style", "cannot hold a carriage return in its data")
    fields = [(name, event.pop(name, None)) for name in ("event", "id", "retry")]
    if event:
        raise refusal("style", "can have no members but event, id, retry and data")
    lines = [_event_line(name, value) for name, value in fields if value is not None]
    return "".join([*lines, *(f"data: {line}\n" for line in data.split("\n")), "\n"])


def _event_line(name: str, value: object) -> str:
    if name == "retry":
        if not (type(value) is Json and value.isdigit()):
            raise refusal("style", "must have a whole number from 0 up as its retry")
    elif type(value) is not str or any(x in value for x in "\r\n\0"):
        raise refusal("style", f"must have one line of text as its {name}")
    return f"{name}: {value}\n"


class ItemReader:
    """Turns the chunks of a stream into models, and holds one item's bytes at a time."""

    def __init__(
        self, payload: Payload, media: Media, max_bytes: int, defaults: bool = False
    ) -> None:
        assert payload.entry
        self._codec, self._media, self._defaults = payload.entry, media, defaults
        self._max_bytes, self._index = max_bytes, 0
        self._end = _ENDS.get(media.format, _EVENT_LINE_END)
        self._start: bytes | None = b""
        """The first bytes, for as long as they may be a byte order mark."""
        self._pending = bytearray()
        self._follows_return = self._was_tried = self._was_given = False
        self._fields: dict[str, str] = {}
        self._data: list[str] = []
        self._data_size = 0
        self.is_done = False
        """Whether the stream has said that it is over."""

    def push(self, chunk: bytes, is_last: bool = False) -> Iterator[Any]:
        """The items that this chunk completes. A bad one raises, with errors at its index."""
        texts = self._texts(chunk, is_last)
        while (text := beneath(f"/{self._index}", next, texts, None)) is not None:
            yield beneath(f"/{self._index}", decode, self._codec, text, self._defaults)
            self._index += 1

    def _texts(self, chunk: bytes, is_last: bool) -> Iterator[str | bytes]:
        if self._start is not None:
            chunk = self._start + chunk
            if len(chunk) < 3 and _BYTE_ORDER_MARK.startswith(chunk) and not is_last:
                self._start = chunk
                return
            chunk, self._start = chunk.removeprefix(_BYTE_ORDER_MARK), None
        has_events = self._end is _EVENT_LINE_END
        position = 1 if self._follows_return and chunk.startswith(b"\n") else 0
        if chunk and has_events:
            self._follows_return = chunk.endswith(b"\r")
        for end in self._end.finditer(chunk, position):
            self._hold(chunk[position : end.start()])
            position = end.end()
            text = self._event_text(self._take()) if has_events else self._json_text()
            self._was_tried = self._was_given = False
            if self.is_done:
                return
            if text is not None:
                yield text
        self._hold(chunk[position:])
        if not has_events and (is_last or self._is_whole_early()):
            if text := self._json_text():
                yield text
            self._was_given = True

    def _hold(self, data: bytes) -> None:
        if len(self._pending) + len(data) + self._data_size > self._max_bytes:
            raise refusal("limit", f"is larger than {self._max_bytes} bytes")
        self._pending += data

    def _take(self) -> bytes:
        data = bytes(self._pending)
        self._pending.clear()
        return data

    def _json_text(self) -> bytes | None:
        text = self._take().strip(_BLANK)
        if text and self._was_given:
            raise refusal("syntax", "has no separator before it")
        return text or None

    def _is_whole_early(self) -> bool:
        """An item of a sequence need not wait for the next one. One try keeps this linear."""
        if self._was_tried or not self._pending.endswith(b"\n"):
            return False
        self._was_tried = True
        try:
            whole_json(utf8(bytes(self._pending)))
        except ValidationError:
            return False
        return True

    def _event_text(self, line: bytes) -> str | None:
        """Takes one line, and gives the item if that ends an event."""
        if line:
            name, _, value = utf8(line).partition(":")
            value = value.removeprefix(" ")
            if name == "data":
                self._data.append(value)
                self._data_size += len(line)
            elif name == "event" or (name == "id" and "\0" not in value):
                self._fields[name] = dumps(value)
            elif name == "retry" and value.isascii() and value.isdigit():
                self._fields[name] = value.lstrip("0") or "0"
            return None
        fields, lines = self._fields, self._data
        self._fields, self._data, self._data_size = {}, [], 0
        data, outline = "\n".join(lines), self._media.outline
        self.is_done = outline is None and data == "[DONE]"
        if self.is_done or not lines:
            return None
        if self._media.format == "event-data":
            return read_scalar(data, outline) if outline else data
        fields["data"] = read_scalar(data, outline) if outline else whole_json(data)
        return record(fields)
