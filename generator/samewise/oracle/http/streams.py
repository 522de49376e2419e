"""Writes and reads the items of a stream. Faults' paths start at the list of items."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count

from samewise.ir.operations import Carrier
from samewise.oracle import text
from samewise.oracle.assertions import is_number
from samewise.oracle.http import framing
from samewise.oracle.http.codecs import Codecs
from samewise.oracle.http.messages import Fault, under
from samewise.oracle.http.scalars import read_json, read_scalar, write_scalar
from samewise.oracle.http.types import Types
from samewise.support.json import Json

_LAST_DATA = "[DONE]"


@dataclass(frozen=True, slots=True)
class Stream:
    """One media type of a stream, with the entry of its items."""

    carrier: Carrier
    entry: str
    codecs: Codecs

    def write(self, items: Json) -> bytes:
        if not isinstance(items, list):
            raise Fault.of("type")
        return b"".join(under(f"/{n}", partial(self._write, item)) for n, item in enumerate(items))

    def read(self, body: bytes) -> Json:
        found: list[Json] = []
        documents = self._documents(body)
        for index in count():
            if (document := under(f"/{index}", partial(next, documents, None))) is None:
                break
            found.append(under(f"/{index}", partial(self.codecs.judge_text, self.entry, document)))
        return found

    @property
    def _data_types(self) -> Types:
        types = self.codecs.types(self.entry)
        return types.at("data") if self.carrier.format == "events" else types

    @property
    def has_json_data(self) -> bool:
        types = self._data_types
        return self.carrier.has_json_data or "string" not in types.kinds or types.allows_container

    def _write(self, given: Json) -> bytes:
        item, format_ = self.codecs.judge(self.entry, given), self.carrier.format
        if format_ in ("json-lines", "json-seq"):
            return framing.RECORD_SEPARATOR * (format_ == "json-seq") + text.encode(item) + b"\n"
        event = item if format_ == "events" else {"data": item}
        if not isinstance(event, dict) or not event.keys() <= {*framing.EVENT_FIELDS}:
            raise Fault.of("style")
        stated = {name: v for name, v in event.items() if v is not None or name == "data"}
        return framing.write_event({name: self._field(name, v) for name, v in stated.items()})

    def _field(self, name: str, value: Json) -> str:
        if name == "data":
            return (
                text.write(value) if self.has_json_data else write_scalar(value, self._data_types)
            )
        if name == "retry" and is_number(value) and value == int(value) >= 0:
            return str(int(value))
        if name == "retry" or not isinstance(value, str):
            raise Fault.of("style")
        return value

    def _documents(self, body: bytes) -> Iterator[bytes]:
        """The JSON text of each item."""
        format_ = self.carrier.format
        if format_ in ("json-lines", "json-seq"):
            separator = framing.RECORD_SEPARATOR if format_ == "json-seq" else b"\n"
            yield from framing.split_records(body, separator)
            return
        for fields in framing.read_events(body):
            if not self.has_json_data:
                data = read_scalar(fields["data"], self._data_types)
            elif fields["data"] == _LAST_DATA:
                return
            else:
                data = read_json(fields["data"].encode())
            retry = {"retry": int(fields["retry"])} if "retry" in fields else {}
            yield text.encode({**fields, **retry, "data": data} if format_ == "events" else data)
