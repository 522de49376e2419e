"""Converts between the text on the wire and JSON, with no number passing through a float.

Text from the wire is UTF-8, in which each byte that is not stands as a lone surrogate.
"""

import functools
import json
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar
from urllib.parse import quote, unquote_to_bytes

from ..codec import Codec
from ..findings import MAX_ERRORS
from ..text import make_parser
from ..values import ValidationError, Violation, pointer, refusal
from .tables import Outline

T = TypeVar("T")

WHITE_SPACE = " \t"
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*+)((?:\.[0-9]++)?(?:[eE][-+]?[0-9]++)?)")
_ESCAPE = re.compile("(%[0-9A-Fa-f]{2})")
_BROKEN_ESCAPE = re.compile("%(?![0-9A-Fa-f]{2})")
_HEADER_TEXT = re.compile("[\t -~]*")
_PARSE = make_parser()


class Json(str):
    """JSON text, such as a number's literal, that stands for its value."""

    __slots__ = ()


class Faults:
    """Gathers the errors of steps that are judged apart."""

    def __init__(self) -> None:
        self.errors: list[Violation] = []
        self._truncated = False

    def attempt(self, path: str, step: Callable[..., T], *arguments: Any) -> T | None:
        """The step's result, or None if it is refused. Its errors are beneath `path`."""
        try:
            return step(*arguments)
        except ValidationError as error:
            self.add(path, error)
            return None

    def add(self, path: str, error: ValidationError) -> None:
        kept = error.errors[: MAX_ERRORS - len(self.errors)]
        self.errors += (_moved(path, each) for each in kept)
        self._truncated |= error.truncated or len(kept) < len(error.errors)

    def check(self) -> None:
        if self.errors:
            raise ValidationError(self.errors, self._truncated)


def _moved(path: str, fault: Violation) -> Violation:
    causes = [_moved(path, cause) for cause in fault.causes]
    return replace(fault, path=path + fault.path, causes=causes)


def beneath(path: str, step: Callable[..., T], *arguments: Any) -> T:
    """The step's result. If it is refused, the errors are beneath `path`."""
    try:
        return step(*arguments)
    except ValidationError as error:
        moved = [_moved(path, each) for each in error.errors]
        raise ValidationError(moved, error.truncated) from None


def at(key: str) -> str:
    return pointer("", key)


def checked(codec: Codec[Any], value: object) -> str:
    """The JSON that may be sent for a model, or a ValidationError."""
    if type(value) is Json:
        return codec.encode(decode(codec, str(value)))
    return codec.encode(codec.from_value(value))


def decode(codec: Codec[T], text: str | bytes, defaults: bool = False) -> T:
    """Whoever read the text has limited its size."""
    return codec.decode(text, defaults=defaults, max_bytes=sys.maxsize)


loads: Callable[[str], Any] = json.JSONDecoder(parse_float=Json, parse_int=Json).decode
"""Parses what a codec wrote. Each number stays as its literal."""


def dumps(value: object) -> str:
    if type(value) is Json:
        return value
    if isinstance(value, str):
        return json.encoder.encode_basestring(value)
    if isinstance(value, list):
        return array(map(dumps, value))
    if isinstance(value, dict):
        return record({key: dumps(x) for key, x in value.items()})
    return json.dumps(value)


def array(items: Iterable[str]) -> str:
    return f"[{','.join(items)}]"


def record(members: Mapping[str, str]) -> str:
    return "{" + ",".join(f"{dumps(key)}:{x}" for key, x in members.items()) + "}"


def whole_json(text: str) -> str:
    """Text that has been found to be one JSON value, and so can be part of another."""
    _PARSE(text, sys.maxsize)
    return text.removeprefix("\ufeff")


def write_scalar(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if not isinstance(value, str):
        raise refusal("style", "can hold only a string, a number or a boolean here")
    return str(value)


def read_scalar(text: str, outline: Outline) -> str:
    """The JSON for a text, by the types that are allowed."""
    if outline.boolean and text in ("true", "false"):
        return text
    number = _NUMBER.fullmatch(text) if outline.integer else None
    if number and (outline.number or not outline.string or not number[1]):
        return text
    return dumps(text)


def from_bytes(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def utf8(text: str | bytes) -> str:
    try:
        data = text if isinstance(text, bytes) else text.encode()
        return data.decode()
    except UnicodeError:
        raise refusal("syntax", "is not valid UTF-8") from None


def escape(text: str, keeps: str = "") -> str:
    """Percent-encodes all but unreserved characters and `keeps`."""
    if "%" not in keeps:
        return quote(text, keeps)
    safe, pieces = keeps.replace("%", ""), _ESCAPE.split(text)
    return "".join(x if i % 2 else quote(x, safe) for i, x in enumerate(pieces))


def unescape(text: str) -> str:
    if "%" not in text:
        return utf8(text)
    if _BROKEN_ESCAPE.search(text):
        raise refusal("syntax", "has a % that two hexadecimal digits do not follow")
    return utf8(unquote_to_bytes(text.encode("utf-8", "surrogatepass")))


def unescaped(text: str) -> str | None:
    """The decoded text, or None if it is broken."""
    try:
        return unescape(text)
    except ValidationError:
        return None


@functools.cache
def delimiter_pattern(delimiter: str, is_raw: bool) -> re.Pattern[str]:
    """Encoding hides a comma, and no other delimiter."""
    bare = re.escape(delimiter)
    is_only_bare = is_raw or delimiter == ","
    return re.compile(bare if is_only_bare else f"(?i){bare}|%{ord(delimiter):02X}")


def is_header_text(text: str) -> bool:
    return bool(_HEADER_TEXT.fullmatch(text)) and text == text.strip(WHITE_SPACE)
