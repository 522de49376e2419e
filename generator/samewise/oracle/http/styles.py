"""Writes one value as one text, or as pairs, by its style, and reads it back."""

from collections.abc import Sequence
from typing import TypeAlias

from samewise.oracle import text
from samewise.oracle.fields import Undetermined
from samewise.oracle.http.fields import Field, decode_or_none
from samewise.oracle.http.messages import Fault
from samewise.oracle.http.scalars import as_bytes, read_json, read_scalar, write_scalar
from samewise.oracle.http.types import Types
from samewise.support.json import Json

Pair: TypeAlias = tuple[str, str]
"""A name, which is not escaped, and a text as it is written."""


def is_empty(value: Json) -> bool:
    """Whether it is null, an empty array, or an object of nothing but nulls."""
    if isinstance(value, dict):
        return all(member is None for member in value.values())
    return value is None or value == []


def is_left_out(field: Field, value: Json) -> bool:
    """Whether nothing is written for the value. That is a fault if the field is required."""
    field.require_known_layout()
    if field.layout == "json" or not is_empty(value):
        return False
    if field.required:
        raise Fault.of("style")
    return True


def write_text(field: Field, value: Json) -> str:
    """The value as one text, without the name or prefix that its style puts before it."""
    if field.layout in ("json", "json-items"):
        written = text.write(value)
        if field.is_in_header and not (written.isascii() and written.isprintable()):
            raise Undetermined("whether a codec escapes what a header cannot hold is left open")
        return field.escape(written)
    if field.layout == "text" or not isinstance(value, list | dict):
        return field.escape(write_scalar(value, field.types))
    if isinstance(value, list):
        return _write_list(field, value, field.types, field.delimiters)
    if field.types.allows_array:
        raise Undetermined("whether an object is sent where it reads as an array is left open")
    delimiter = field.delimiters[0]
    pieces = []
    for key, member in members_of(field, value):
        if field.explode and field.is_raw and "=" in key:
            raise Fault.of("style")
        both = [_write_leaf(field, word, [delimiter]) for word in (key, member)]
        pieces += ["=".join(both)] if field.explode else both
    return field.write_delimiter(delimiter).join(pieces)


def members_of(field: Field, value: dict[str, Json]) -> list[tuple[str, str]]:
    """The keys and texts of a flat object, in order and not yet escaped."""
    types = field.types
    if not types.allows_object:
        raise Fault.of("style")
    if any(member is not None and is_empty(member) for member in value.values()):
        raise Undetermined("whether an empty member is left out or refused is left open")
    keys = types.in_order(key for key, member in value.items() if member is not None)
    return [(key, write_scalar(value[key], types.at(key))) for key in keys]


def _write_list(
    field: Field, items: list[Json], types: Types, delimiters: Sequence[str], depth: int = 0
) -> str:
    if not types.allows_array or not items:
        raise Fault.of("style")
    if len(items) == 1 and types.allows_scalar:
        raise Undetermined("whether one item is sent where it reads as a scalar is left open")
    pieces = (
        write_item(field, item, types.at(n), delimiters, depth + 1) for n, item in enumerate(items)
    )
    return field.write_delimiter(delimiters[depth]).join(pieces)


def write_item(
    field: Field, item: Json, types: Types, delimiters: Sequence[str], depth: int
) -> str:
    """An item that lies inside the first `depth` of the delimiters."""
    if isinstance(item, list) and depth < len(delimiters):
        return _write_list(field, item, types, delimiters, depth)
    return _write_leaf(field, write_scalar(item, types), delimiters[:depth])


def _write_leaf(field: Field, word: str, delimiters: Sequence[str]) -> str:
    written = field.escape(word)
    for delimiter in delimiters:
        if delimiter in word and (delimiter != "," or field.is_raw):
            raise Fault.of("style")
        if len(field.split(written, delimiter)) > 1:
            raise Undetermined("whether allowReserved keeps an encoded delimiter is left open")
    return written


def read_text(field: Field, written: str) -> Json:
    """The value that one text stands for."""
    field.require_known_layout()
    types = field.types
    if field.layout in ("json", "json-items"):
        return read_json(as_bytes(field.unescape(written)))
    if field.layout == "text":
        return read_scalar(field.unescape(written), types)
    if types.allows_array or not types.allows_object:
        return read_item(field, written, types, field.delimiters)
    pieces = field.split(written, field.delimiters[0])
    if types.allows_scalar and len(pieces) == 1:
        if field.explode and "=" in written:
            raise Undetermined("whether one key and value are an object or a scalar is left open")
        return read_scalar(field.unescape(written), types)
    if not written:
        return {}
    if field.explode:
        if not all("=" in piece for piece in pieces):
            raise _lacks_a_value(field, written)
        pieces = [half for piece in pieces for half in piece.split("=", 1)]
    if len(pieces) % 2:
        raise _lacks_a_value(field, written)
    return read_members(field, [*zip(map(field.unescape, pieces[::2]), pieces[1::2], strict=True)])


def _lacks_a_value(field: Field, written: str) -> Exception:
    if not field.is_raw and decode_or_none(written) is None:
        return Undetermined("which of a text's two faults is reported is left open")
    return Fault.of("style")


def read_members(field: Field, pairs: Sequence[Pair]) -> Json:
    """The flat object that has these keys and texts."""
    found = {key: read_scalar(field.unescape(word), field.types.at(key)) for key, word in pairs}
    if len(found) < len(pairs):
        raise Fault.of("type")
    return found


def read_item(field: Field, written: str, types: Types, delimiters: Sequence[str]) -> Json:
    """A scalar, or an array if one is allowed and there is a delimiter left to part its items."""
    pieces = field.split(written, delimiters[0]) if delimiters and types.allows_array else []
    if not pieces or (len(pieces) == 1 and types.allows_scalar):
        return read_scalar(field.unescape(written), types)
    if not written and "string" not in types.at(0).kinds:
        return []
    return [read_item(field, piece, types.at(n), delimiters[1:]) for n, piece in enumerate(pieces)]
