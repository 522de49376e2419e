"""A parameter, a header or a member of a form: its layout, and how its text is escaped."""

import re
from dataclasses import dataclass, replace
from typing import Literal
from urllib.parse import quote, unquote_to_bytes

from samewise.ir.media_types import MediaType
from samewise.ir.operations import Encoding, Media, Parameter, Serialization
from samewise.oracle.fields import Undetermined
from samewise.oracle.http.messages import Fault
from samewise.oracle.http.scalars import as_bytes, read_utf8
from samewise.oracle.http.types import Types

Location = Literal["path", "query", "header", "cookie", "form", "multipart"]
Layout = Literal[
    "simple", "label", "matrix", "form", "deep", "text", "json", "json-items", "unknown"
]
"""`text` is one scalar, and `unknown` a style that has no meaning where it is used."""

_DELIMITERS = {"pipeDelimited": "|", "spaceDelimited": " ", "tabDelimited": "\t"}
_LAYOUTS: dict[tuple[Location, str], Layout] = {
    ("path", "simple"): "simple",
    ("path", "label"): "label",
    ("path", "matrix"): "matrix",
    ("header", "simple"): "simple",
    ("cookie", "form"): "form",
    ("cookie", "cookie"): "form",
    ("query", "form"): "form",
    ("query", "deepObject"): "deep",
    **{("path", style): "simple" for style in _DELIMITERS},
    **{("header", style): "simple" for style in _DELIMITERS},
    **{("query", style): "form" for style in _DELIMITERS},
}
_RESERVED = {
    "query": ":/?@!$'()*,;=[]",
    "form": ":/?@!$'()*,;=[]",
    "path": ":@!$&'()*+,;=",
    "cookie": ":/?@!$&'()*+,=[]#",
}
_TRIPLET = re.compile("(%[0-9A-Fa-f]{2})")
_BROKEN = re.compile("%(?![0-9A-Fa-f]{2})")
_HEADER_TEXT = re.compile(r"[\t -~]*")


@dataclass(frozen=True, slots=True)
class Field:
    """One named value of a message, other than a whole body."""

    name: str
    location: Location
    layout: Layout
    types: Types
    required: bool = False
    explode: bool = False
    delimiters: tuple[str, ...] = (",",)
    """What parts the items of a list, and then those of each list inside it."""
    is_raw: bool = False
    """Whether its text goes without percent-encoding."""
    allow_reserved: bool = False
    allow_empty: bool = False
    content_types: tuple[MediaType, ...] = ()
    """Those that its encoding lists."""

    @staticmethod
    def of_parameter(parameter: Parameter, types: Types) -> "Field":
        group = parameter.group
        location: Location = "query" if group == "querystring" else group
        field = Field(parameter.name, location, "text", types, parameter.required)
        field = replace(field, is_raw=location == "header")
        if isinstance(parameter.written_as, Media):
            return replace(field, layout="json") if parameter.written_as.parsed.is_json else field
        return field._styled(parameter.written_as)

    @staticmethod
    def of_member(
        name: str, location: Location, types: Types, encoding: Encoding | None, required: bool
    ) -> "Field":
        """A member of a form or of a multipart body."""
        field = Field(name, location, "form", types, required, True, is_raw=location == "multipart")
        if encoding and encoding.serialization:
            return field._styled(encoding.serialization)
        stated = encoding.content_types if encoding else ()
        is_json = bool(stated) and stated[0].is_json
        layout: Layout = "json" if is_json or types.allows_object else "form"
        is_list = types.allows_array and not types.allows_object
        if is_list and (is_json or types.at(0).allows_container):
            layout = "unknown" if types.allows_scalar else "json-items"
        return replace(field, layout=layout, content_types=stated)

    def _styled(self, how: Serialization) -> "Field":
        place = "query" if self.location in ("form", "multipart") else self.location
        layout = _LAYOUTS.get((place, how.style), "unknown")
        first = "." if layout == "label" and how.explode else _DELIMITERS.get(how.style, ",")
        return replace(
            self,
            layout=layout,
            explode=how.explode,
            delimiters=(first, *(_DELIMITERS.get(style, ",") for style in how.nested)),
            is_raw=self.is_raw or how.style == "cookie",
            allow_reserved=how.allow_reserved,
            allow_empty=how.allow_empty,
        )

    def require_known_layout(self) -> None:
        used = self.delimiters[self.explode and self.layout == "form" :]
        if self.layout == "unknown" or len(set(used)) < len(used):
            raise Undetermined(f"the style of {self.name!r} has no one meaning in its place")

    @property
    def is_spread(self) -> bool:
        """Whether it may be an object whose members are pairs of their own."""
        return self.explode and self.layout in ("form", "matrix") and self.types.allows_object

    @property
    def is_in_header(self) -> bool:
        return self.is_raw and self.location != "multipart"

    def escape_name(self, name: str) -> str:
        """The name of a pair. `allowReserved` is for values."""
        return name if self.is_raw else quote(name, safe="")

    def escape(self, word: str) -> str:
        """A scalar, item, key or member as it is written."""
        if self.is_in_header:
            is_split = self.location == "cookie" and ";" in word
            if is_split or not _HEADER_TEXT.fullmatch(word) or word != word.strip(" \t"):
                raise Fault.of("style")
        if self.is_raw or not self.allow_reserved:
            return self.escape_name(word)
        kept = _RESERVED[self.location]
        if self.types.allows_container or self.layout == "matrix":
            kept = re.sub("[,;=]", "", kept)
        pieces = _TRIPLET.split(word)
        return "".join(piece if n % 2 else quote(piece, kept) for n, piece in enumerate(pieces))

    def unescape(self, written: str) -> str:
        """A scalar, item, key or member that has been split from the rest."""
        if self.is_in_header and not written.isascii():
            raise Undetermined("the charset of a header that is not ASCII is left open")
        if self.is_raw:
            word = read_utf8(as_bytes(written))
            return word.strip(" \t") if self.location == "header" else word
        return decode(written, plus_is_space=self.location in ("query", "form"))

    def write_delimiter(self, delimiter: str) -> str:
        return delimiter if delimiter == "," or self.is_raw else quote(delimiter)

    def split(self, written: str, delimiter: str) -> list[str]:
        """The pieces between the delimiters. Only a comma differs from its encoded form."""
        if delimiter == "," or self.is_raw:
            return written.split(delimiter)
        if delimiter == "." and "%2e" in written.lower():
            raise Undetermined("whether an encoded dot parts the items of a label is left open")
        plus = r"|\+" if delimiter == " " and self.location in ("query", "form") else ""
        return re.split(f"(?i){re.escape(delimiter)}|%{ord(delimiter):02X}{plus}", written)


def decode(written: str, *, plus_is_space: bool = False) -> str:
    """Undoes percent-encoding. A broken `%XX`, or bytes that are not UTF-8, are a fault."""
    if _BROKEN.search(written):
        raise Fault.of("syntax")
    spaced = written.replace("+", " ") if plus_is_space else written
    return read_utf8(unquote_to_bytes(as_bytes(spaced)))


def decode_or_none(written: str, *, plus_is_space: bool = False) -> str | None:
    try:
        return decode(written, plus_is_space=plus_is_space)
    except Fault:
        return None
