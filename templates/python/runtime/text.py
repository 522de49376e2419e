"""Reads and writes JSON text by the same rules as the other languages."""

import json
import math
import re
from collections.abc import Callable
from typing import Any

from .values import clipped, pointer, refusal

# @helper MAX_BYTES
MAX_BYTES = 64 * 1024 * 1024


# @helper MAX_DEPTH
MAX_DEPTH = 128


# @helper _constant
def _constant(name: str) -> Any:
    raise refusal("syntax", f"{name} is not JSON")


# @helper _real
def _real(literal: str) -> float:
    number = float(literal)
    if math.isinf(number):
        raise OverflowError(literal[:40])
    return number


# @helper _integer
def _integer(literal: str) -> int | float:
    if len(literal) < 19 or (len(literal) < 21 and -(2**63) <= int(literal) < 2**64):
        return int(literal)
    return _real(literal)


# @helper _EXACT
_EXACT = json.JSONDecoder(
    parse_float=_real, parse_int=_integer, parse_constant=_constant
)


# @helper _scan
_scan: Callable[[str, int], tuple[Any, int]] = vars(
    json.JSONDecoder(parse_float=_real, parse_constant=_constant)
)["scan_once"]


# @helper _DIGITS
_DIGITS = bytes.maketrans(b"123456789", b"000000000")


# @helper parse
def parse(text: str | bytes, max_bytes: int = MAX_BYTES) -> Any:
    """The JSON value of a document, or a ValidationError with one error."""
    try:
        data = text.encode() if isinstance(text, str) else text
        if len(data) > max_bytes:
            raise refusal("limit", f"is larger than {max_bytes} bytes")
        source = text if isinstance(text, str) else str(text, "utf-8")
    except UnicodeError:
        raise refusal("syntax", "is not valid UTF-8") from None
    if len(data) > MAX_DEPTH and _is_too_deep(data):
        raise refusal("limit", f"is nested deeper than {MAX_DEPTH}")
    # An integer beyond 64 bits has 19 digits or more, and so four among every fourth byte.
    may_be_long = data[::4].translate(_DIGITS).find(b"0000") >= 0
    if may_be_long and data.translate(_DIGITS).find(b"0" * 19) >= 0:
        return _parse_slowly(source)
    try:
        value, end = _scan(source, 0)
    except (StopIteration, ValueError, OverflowError):
        return _parse_slowly(source)
    if end < len(source) and source[end:].strip(" \t\r\n"):
        return _parse_slowly(source)
    if "\\" in source:
        _refuse_lone_surrogates(source)
    return value


# @helper _BRACES
_BRACES = bytes.maketrans(b"{}", b"[]")


# @helper _NOT_MARKS
_NOT_MARKS = bytes(set(range(256)) - set(b'"[]{}'))


# @helper _QUOTING
_QUOTING = re.compile(rb'\\[\\"]')


# @helper _is_too_deep
def _is_too_deep(data: bytes) -> bool:
    if len(data) < 16_000:  # Taking a byte out is faster than counting it.
        others = data.replace(b"{", b"", 129).replace(b"[", b"", 129)
        if len(data) - len(others) <= MAX_DEPTH:
            return False
    if 0x5C in data:
        data = _QUOTING.sub(b"", data)
    quoted = data.translate(_BRACES, _NOT_MARKS)
    marks = quoted.translate(None, b'"')
    if marks.count(b"[") <= MAX_DEPTH:
        return False
    if len(quoted) - len(marks) != 2 * quoted.count(b'""'):  # A string holds brackets.
        marks = b"".join(quoted.replace(b'""', b"").split(b'"')[::2])
    # Each round strips the innermost pairs. A few rounds settle real documents.
    rest = marks
    for stripped in range(1, 17):
        rest = rest.replace(b"[]", b"")
        if rest.count(b"[") + stripped <= MAX_DEPTH:
            return False
    depth = 0
    for mark in marks:
        depth += 1 if mark == 0x5B else -1
        if depth > MAX_DEPTH:
            return True
    return False


# @helper _parse_slowly
def _parse_slowly(source: str, decoder: json.JSONDecoder = _EXACT) -> Any:
    try:
        value = decoder.decode(source.removeprefix("\ufeff"))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise refusal("syntax", f"is not JSON: {error.msg}: {place}") from None
    except OverflowError as error:
        # A fault of syntax further on comes first.
        _parse_slowly(source, json.JSONDecoder(parse_int=len, parse_constant=_constant))
        raise refusal("range", f"holds {error}, which no binary64 can") from None
    if "\\" in source:
        _refuse_lone_surrogates(source)
    return value


# @helper _SURROGATES
_SURROGATES = re.compile(
    r"\\u[dD](?:[89abAB]..\\u[dD][c-fC-F]|([89a-fA-F]))",
)


# @helper _refuse_lone_surrogates
def _refuse_lone_surrogates(source: str) -> None:
    part = source[source.find("\\") : source.rfind("\\") + 6]
    if _SURROGATES.search(part) and any(
        _SURROGATES.findall(part.replace("\\\\", "__"))
    ):
        raise refusal("syntax", "holds half a surrogate pair")


# @helper _LARGE_DOUBLE
_LARGE_DOUBLE = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.])(9\d{15}\.0)(?!\d)')


# @helper _LARGE_DOUBLE_HINT
_LARGE_DOUBLE_HINT = re.compile(r"9\d{15}\.0")


# @helper _COERCED_KEY_HINT
# The json module writes 1, True and None as keys, which may then repeat another.
_COERCED_KEY_HINT = re.compile(
    r'"(?=[-0-9tfn])(?:-?[0-9]++(?:\.[0-9]+)?(?:e[-+][0-9]+)?|true|false|null)":'
)


# @helper _has_other_keys
def _has_other_keys(encoder: json.JSONEncoder, root: object) -> bool:
    """For a value that can be written."""
    values: list[Any] = [root]
    for value in values:
        if isinstance(value, dict):
            if not all(isinstance(key, str) for key in value):
                return True
            values += value.values()
        elif isinstance(value, (list, tuple)):
            values += value
        elif not (value is None or isinstance(value, (str, int, float))):
            values.append(encoder.default(value))
    return False


# @helper _refuse_unwritable
def _refuse_unwritable(encoder: json.JSONEncoder, root: object) -> None:
    """Raises at the first value that JSON cannot hold, if there is one."""
    stack: list[tuple[int, str | int, Any]] = [(0, "", root)]
    steps: list[str | int] = []
    while stack:
        depth, step, value = stack.pop()
        steps[depth:] = [step]
        try:
            if isinstance(value, dict):
                for key in value:
                    if not isinstance(key, str):
                        shown = clipped(repr(key), 100)
                        raise TypeError(f"the key {shown} is not a string")
                    key.encode()
                stack += ((depth + 1, k, x) for k, x in reversed(value.items()))
            elif isinstance(value, list | tuple):
                stack += reversed([(depth + 1, i, x) for i, x in enumerate(value)])
            elif isinstance(value, str):
                value.encode()
            elif isinstance(value, float) and not math.isfinite(value):
                raise ValueError(f"{value} is not finite")
            elif not (value is None or isinstance(value, int | float)):
                stack.append((depth, step, encoder.default(value)))
        except (TypeError, ValueError) as error:
            keyword = "type" if isinstance(error, TypeError) else "syntax"
            message = f"cannot be written as JSON: {error}"
            path = "".join(pointer("", step) for step in steps[1:])
            raise refusal(keyword, message, path) from None


# @helper write
def write(encoder: json.JSONEncoder, value: object) -> str:
    """JSON text, or a ValidationError if the value holds what JSON cannot."""
    try:
        text = encoder.encode(value)
        if not text.isascii():
            text.encode()
    except RecursionError:
        raise refusal("limit", "is nested too deeply, or holds itself") from None
    except (TypeError, ValueError) as error:
        _refuse_unwritable(encoder, value)
        raise refusal("syntax", f"cannot be written as JSON: {error}") from None
    if _COERCED_KEY_HINT.search(text) and _has_other_keys(encoder, value):
        _refuse_unwritable(encoder, value)
    return _with_exponents(text)


# @helper _with_exponents
def _with_exponents(text: str) -> str:
    if _LARGE_DOUBLE_HINT.search(text):
        # Python starts using exponents at 1e16, a little above 2**53.
        return _LARGE_DOUBLE.sub(_with_exponent, text)
    return text


# @helper _with_exponent
def _with_exponent(found: re.Match[str]) -> str:
    large = found[1] and float(found[1]) >= 2**53
    return f"{found[1][0]}.{found[1][1:16]}e+15" if large else found[0]
