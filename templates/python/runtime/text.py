"""Reads and writes JSON text by the same rules as the other languages."""

import json
import math
import re
from collections.abc import Callable
from typing import Any

from .values import refusal

MAX_BYTES = 64 * 1024 * 1024


MAX_DEPTH = 128


def _constant(name: str) -> Any:
    raise refusal("syntax", f"{name} is not JSON")


_scan: Callable[[str, int], tuple[Any, int]] = vars(
    json.JSONDecoder(parse_constant=_constant)
)["scan_once"]


# Digits become 0, E becomes e and braces become brackets, so that a few substring
# searches can rule out the rare cases.
_OUTLINE = bytes.maketrans(b"123456789E+{}", b"000000000e0[]")


_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]"'))


def parse(text: str | bytes, max_bytes: int = MAX_BYTES) -> Any:
    """The JSON value of a document, or a ValidationError with one error."""
    try:
        data = text.encode() if isinstance(text, str) else text
        if len(data) > max_bytes:
            raise refusal("limit", f"is larger than {max_bytes} bytes")
        source = text if isinstance(text, str) else str(text, "utf-8")
    except UnicodeError:
        raise refusal("syntax", "is not valid UTF-8") from None
    outline = data.translate(_OUTLINE)
    if outline.count(b"[") > MAX_DEPTH and _is_too_deep(outline):
        raise refusal("limit", f"is nested deeper than {MAX_DEPTH}")
    if outline.find(b"0e000") < 0 and outline.find(b"0000000000000000000") < 0:
        try:
            value, end = _scan(source, 0)
        except (StopIteration, ValueError):
            return _parse_slowly(source)
        if end == len(source) or not source[end:].strip(" \t\r\n"):
            if "\\" in source:
                _refuse_lone_surrogates(source)
            return value
    return _parse_slowly(source)


def _is_too_deep(outline: bytes) -> bool:
    if b"\\" in outline:
        outline = outline.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = outline.translate(None, _NOT_STRUCTURE).replace(b'""', b"")
    marks = b"".join(marks.split(b'"')[::2]) if b'"' in marks else marks
    # Each round strips the innermost pairs. A few rounds settle real documents.
    rest = marks
    for _ in range(16):
        rest = rest.replace(b"[]", b"")
        if len(rest) <= MAX_DEPTH - 16:
            return False
    depth = 0
    for mark in marks:
        depth += 1 if mark == 0x5B else -1
        if depth > MAX_DEPTH:
            return True
    return False


def _parse_slowly(source: str) -> Any:
    overflows: list[str] = []

    def real(literal: str) -> float:
        number = float(literal)
        if math.isinf(number):
            overflows.append(literal)
        return number

    def integer(literal: str) -> int | float:
        exact = len(literal) <= 20 and -(2**63) <= int(literal) < 2**64
        return int(literal) if exact else real(literal)

    decoder = json.JSONDecoder(
        parse_float=real, parse_int=integer, parse_constant=_constant
    )
    try:
        value = decoder.decode(source.removeprefix("\ufeff"))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise refusal("syntax", f"is not JSON: {error.msg}: {place}") from None
    _refuse_lone_surrogates(source)
    if overflows:
        raise refusal("range", f"holds {overflows[0][:40]}, which no binary64 can")
    return value


_SURROGATES = re.compile(
    r"\\u[dD](?:[89abAB]..\\u[dD][c-fC-F]|([89a-fA-F]))",
)


def _refuse_lone_surrogates(source: str) -> None:
    if "\\u" in source and any(_SURROGATES.findall(source.replace("\\\\", "__"))):
        raise refusal("syntax", "holds half a surrogate pair")


_LARGE_DOUBLE = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.])(9\d{15}\.0)(?!\d)')


_LARGE_DOUBLE_HINT = re.compile(r"9\d{15}\.0")


def write(encoder: json.JSONEncoder, value: object) -> str:
    """JSON text, or a ValidationError if the value holds what JSON cannot."""
    try:
        text = encoder.encode(value)
        if not text.isascii():
            text.encode()
    except RecursionError:
        raise refusal("limit", "is nested too deeply, or holds itself") from None
    except (TypeError, ValueError) as error:
        raise refusal("syntax", f"cannot be written as JSON: {error}") from None
    if _LARGE_DOUBLE_HINT.search(text):
        # Python starts using exponents at 1e16, a little above 2**53.
        return _LARGE_DOUBLE.sub(_with_exponent, text)
    return text


def _with_exponent(found: re.Match[str]) -> str:
    large = found[1] and float(found[1]) >= 2**53
    return f"{found[1][0]}.{found[1][1:16]}e+15" if large else found[0]
