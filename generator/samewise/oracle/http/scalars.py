"""Writes a scalar or a JSON value as text, and reads it back."""

import re

from samewise.oracle import text
from samewise.oracle.fields import Undetermined, number_kind
from samewise.oracle.http.messages import Fault
from samewise.oracle.http.types import Types
from samewise.support.json import SAFE_MAX, Json
from samewise.support.numbers import NumberRefused, double_text, read_number

_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?")
_WHOLE = re.compile(r"-?[0-9]+")


def write_scalar(value: Json, types: Types) -> str:
    """The text of a string, number or boolean. Anything else is a `style` fault."""
    if value is None or isinstance(value, list | dict):
        raise Fault.of("style")
    if isinstance(value, str):
        return value
    return text.write(value) if isinstance(value, bool) else _as_a_codec_writes(value, types)


def _as_a_codec_writes(number: int | float, types: Types) -> str:
    literal = repr(number)
    if number and abs(number) <= SAFE_MAX and literal == double_text(number) and "e" not in literal:
        return literal
    numeric = [s for s in types.sites if _is_numeric(s.keywords.get("type", ()))]
    sites = [site for site in types.sites if site in numeric or "type" not in site.keywords]
    kind = number_kind(sites, sites[0].validator.bundle.settings) if len(numeric) == 1 else None
    if kind == "decimal" or literal == "0":
        return literal
    if kind == "integer":
        return str(int(number))
    if kind in ("number", "rounded"):
        return double_text(number)
    raise Undetermined(f"how a codec spells {literal} here is left open")


def _is_numeric(stated: str | list[str]) -> bool:
    return "number" in stated or "integer" in stated


def read_scalar(word: str, types: Types) -> Json:
    """The boolean or number that the text spells, if its schema allows that, or else the text."""
    kinds = types.kinds
    if word in ("true", "false") and "boolean" in kinds:
        return word == "true"
    if "integer" not in kinds or not _NUMBER.fullmatch(word):
        return word
    if "string" in kinds and "number" not in kinds and not _WHOLE.fullmatch(word):
        return word
    try:
        return read_number(word)
    except NumberRefused:
        raise Undetermined("the error of a number that is past the limits is left open") from None


def read_json(document: bytes) -> Json:
    """The value of a JSON text. One that is no document is a fault."""
    try:
        return text.read(document)
    except text.TextRefused as refusal:
        raise Fault.of(refusal.keyword) from None


def read_utf8(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        raise Fault.of("syntax") from None


def bytes_of(value: Json) -> bytes:
    """The bytes that a call gives as a string, with one character for each."""
    if not isinstance(value, str):
        raise Fault.of("type")
    try:
        return value.encode("latin-1")
    except UnicodeEncodeError:
        raise Fault.of("style") from None


def as_text(data: bytes) -> str:
    """Bytes as text that `as_bytes` turns back, to be split before they are judged."""
    return data.decode("utf-8", "surrogateescape")


def as_bytes(word: str) -> bytes:
    return word.encode("utf-8", "surrogateescape")
