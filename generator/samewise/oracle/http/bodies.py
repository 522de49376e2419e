"""Chooses among the media types of a body, and writes and reads it in one of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from samewise.ir.media_types import OCTETS, MediaType, is_token
from samewise.ir.operations import Carrier, TypedBody
from samewise.oracle import text
from samewise.oracle.fields import Undetermined
from samewise.oracle.http.codecs import Codecs
from samewise.oracle.http.forms import Form
from samewise.oracle.http.messages import Fault, Message, lines_of
from samewise.oracle.http.multipart import read_parts, write_parts
from samewise.oracle.http.scalars import as_text, bytes_of, read_scalar, read_utf8, write_scalar
from samewise.oracle.http.streams import Stream
from samewise.oracle.http.types import Types
from samewise.support.json import Json

_FOR_A_RANGE = {"json": "application/json", "text": "text/plain", "bytes": OCTETS}


class Unsupported(Exception):
    """A message's media type, charset or encoding is not one that can be read."""


@dataclass(frozen=True)
class Offer:
    """One media type that a body may have. Faults' paths start at the body."""

    body: TypedBody
    carrier: Carrier
    codecs: Codecs

    @property
    def types(self) -> Types:
        """Those of the whole body, or of each item of a stream."""
        return self.codecs.types(self.body.entry) if self.body.entry else Types()

    @cached_property
    def form(self) -> Form:
        return Form(self.types, self.carrier.media, self.body.files)

    @property
    def stream(self) -> Stream:
        assert self.body.entry
        return Stream(self.carrier, self.body.entry, self.codecs)

    def _judged(self, value: Json) -> Json:
        judged = self.codecs.judge(self.body.entry, value) if self.body.entry else value
        is_only_files = self.body.files and self.body.fields_entry is None
        if is_only_files and isinstance(judged, dict) and judged.keys() - self.form.files:
            raise Undetermined("whether a body of only files keeps other members is left open")
        return judged

    def write(self, value: Json, asked: str | None) -> tuple[str, bytes]:
        """The content type and the bytes. `asked` is the type by which this offer was chosen."""
        match self.carrier.format:
            case "bytes":
                content = bytes_of(value)
                self._judged(value)
                return asked or self.content_type, content
            case "json":
                content = text.encode(self._judged(value))
            case "form":
                content = self.form.write(self._judged(value)).encode()
            case "multipart":
                boundary, content = write_parts(self.form.write_parts(self._judged(value)))
                return f"{self.content_type}; boundary={boundary}", content
            case "text":
                content = write_scalar(self._judged(value), self.types).encode()
                if not content.isascii():
                    return f"{self.content_type}; charset=utf-8", content
            case _:
                content = self.stream.write(value)
        return self.content_type, content

    @property
    def content_type(self) -> str:
        """What a sender writes for the declared type or range."""
        declared = self.carrier.media.parsed
        essence, usual = declared.essence, _FOR_A_RANGE.get(self.carrier.format, "")
        if "*" in essence:
            is_covered = MediaType(essence).covers(MediaType(usual))
            essence = usual if is_covered else essence.replace("*", "unknown")
        parameters = [
            f"{name}={value}" if is_token(value) else f'{name}="{value}"'
            for name, value in sorted(declared.parameters)
            if name not in ("charset", "boundary")
        ]
        return "; ".join([essence, *parameters])

    def read(self, content_type: str, content: bytes) -> Json:
        format_ = self.carrier.format
        is_plain = content.isascii() and b"\0" not in content
        if format_ != "bytes" and _has_other_charset(content_type) and not is_plain:
            if format_ != "text":
                raise Undetermined("whether a charset counts for more than text is left open")
            raise Unsupported
        match format_:
            case "bytes":
                return self._judged(content.decode("latin-1"))
            case "json":
                assert self.body.entry
                return self.codecs.judge_text(self.body.entry, content)
            case "form":
                return self._judged(self.form.read(as_text(content)))
            case "multipart":
                return self._judged(self.form.read_parts(read_parts(content_type, content)))
            case "text":
                return self._judged(read_scalar(read_utf8(content), self.types))
            case _:
                return self.stream.read(content)


def _has_other_charset(content_type: str) -> bool:
    return "charset" in dict(MediaType.parse(content_type).parameters)


class Offers:
    """The media types of one request or response, the preferred first."""

    def __init__(self, bodies: Sequence[TypedBody], codecs: Codecs, *, is_response: bool) -> None:
        self.all = [Offer(body, carrier, codecs) for body in bodies for carrier in body.carriers]
        self._is_response = is_response

    def matching(self, content_type: str) -> Offer | None:
        """The most specific offer that covers a message's type."""
        given = MediaType.parse(content_type)
        if "*" in given.essence or "/" not in given.essence:
            if any("*" in offer.carrier.media.type for offer in self.all):
                raise Undetermined("whether a range covers what is no media type is left open")
            return None
        found = [(self._telling(offer), offer) for offer in self.all]
        if covering := [pair for pair in found if pair[0].covers(given)]:
            return max(covering, key=lambda pair: pair[0].specificity)[1]
        of_json = (offer for offer in self.all if offer.carrier.format == "json")
        return next(of_json, None) if self._is_response and given.is_json else None

    def _telling(self, offer: Offer) -> MediaType:
        """The offer's type, with its parameters only if they tell it from another."""
        own = offer.carrier.media.parsed
        alike = {
            m for other in self.all if (m := other.carrier.media.parsed).essence == own.essence
        }
        return own if len(alike) > 1 else MediaType(own.essence)

    def write(self, value: Json, asked: str | None) -> tuple[str, bytes]:
        """The content type and bytes of a body, in the type that is asked for, or in the first."""
        if (offer := self.all[0] if asked is None else self.matching(asked)) is None:
            raise Fault.of("contentType")
        return offer.write(value, asked)

    def read(self, message: Message) -> list[Json]:
        """The value of the message's body, or nothing if it has none. It may raise Unsupported."""
        if not self.all:
            return []
        stated = lines_of(message.headers, "content-type")
        if len(stated) > 1:
            raise Undetermined("which of two content types counts is left open")
        offer = self.matching(stated[0]) if stated else None
        encodings = {line.lower() for line in lines_of(message.headers, "content-encoding")}
        is_encoded = not encodings <= {"identity", ""}
        if not message.body and _is_absent(offer, stated):
            if is_encoded:
                raise Undetermined("whether the encoding of no body counts is left open")
            return []
        if offer is None or is_encoded:
            raise Unsupported
        return [offer.read(stated[0], message.body)]


def _is_absent(offer: Offer | None, stated: Sequence[str]) -> bool:
    """Whether an empty body of this type stands for none."""
    if offer is None or offer.carrier.format in ("json", "multipart"):
        return True
    if (given := MediaType.parse(stated[0])).is_json or given.is_multipart:
        raise Undetermined("whether empty bytes that claim to be JSON are a body is left open")
    return False
