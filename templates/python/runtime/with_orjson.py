"""Text by orjson. Whatever it refuses, or might get wrong, goes to the standard library."""

import json
import re
from collections.abc import Callable
from typing import Any

from .numbers import Exact
from .text import MAX_DEPTH, Parser, _is_too_deep
from .writing import respelled, unmarked, write

# @helper _NUMERALS
_NUMERALS = bytes.maketrans(b"123456789.E", b"0000000000e")


# @helper _RISKY_EXPONENT
_RISKY_EXPONENT = re.compile(rb"0e(?:\+?0+|-000+)[\s,\]}]")


# @helper may_round
def may_round(data: bytes) -> bool:
    """Whether an array or object may hold a literal that no plain float stands for."""
    outline = data.translate(_NUMERALS)
    if outline.find(b"0000000000000000") >= 0:
        return True
    return outline.rfind(b"0e") >= 0 and _RISKY_EXPONENT.search(outline) is not None


# @helper _ODD_SPELLINGS
_ODD_SPELLINGS = [
    re.compile(rb"\.\d*0[\s,\]}]"),
    re.compile(rb"-(?:0|(?<=\d[eE]-)\d+)[\s,\]}]"),
]


# @helper may_respell
def may_respell(data: bytes) -> bool:
    """As `may_round`, for a contract with decimals, which keep their spelling."""
    return any(pattern.search(data) for pattern in _ODD_SPELLINGS) or may_round(data)


# @helper orjson_parser
def orjson_parser(
    orjson: Any, slowly: Parser, is_unsafe: Callable[[bytes], bool]
) -> Parser:
    loads = orjson.loads

    def quickly(text: str | bytes, max_bytes: int) -> tuple[Any, list[Exact] | None]:
        try:
            data = text.encode() if isinstance(text, str) else text
            size = len(data)
            # A document that parses has closed all its brackets.
            if size <= max_bytes and (size <= 2 * MAX_DEPTH or not _is_too_deep(data)):
                value = None if is_unsafe(data) else loads(data)
                if type(value) is dict or type(value) is list:
                    return value, None
        except ValueError:
            pass
        return slowly(text, max_bytes)

    return quickly


# @helper orjson_writer
def orjson_writer(orjson: Any) -> Callable[[json.JSONEncoder, object], str]:
    options = orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_PASSTHROUGH_DATETIME

    def quickly(encoder: json.JSONEncoder, value: object) -> str:
        try:
            text = orjson.dumps(value, encoder.default, options).decode()
            if "null" in text:
                encoder.encode(value)  # This refuses NaN, which orjson writes so.
        except (TypeError, ValueError):
            return write(encoder, value)
        text = respelled(text)
        return unmarked(text) if "\x7f" in text else text

    return quickly
