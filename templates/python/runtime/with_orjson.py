"""Text by orjson. Whatever it refuses, or might get wrong, goes to the standard library."""

import json
from collections.abc import Callable
from typing import Any

from .text import MAX_DEPTH, _is_too_deep, _with_exponents, parse, write


# @helper orjson_parser
def orjson_parser(orjson: Any) -> Callable[[str | bytes, int], Any]:
    loads = orjson.loads

    def quickly(text: str | bytes, max_bytes: int) -> Any:
        try:
            data = text.encode() if isinstance(text, str) else text
            size = len(data)
            # A document that parses has closed all its brackets.
            if size <= max_bytes and (size <= 2 * MAX_DEPTH or not _is_too_deep(data)):
                return loads(data)
        except ValueError:
            pass
        return parse(text, max_bytes)

    return quickly


# @helper orjson_writer
def orjson_writer(orjson: Any) -> Callable[[json.JSONEncoder, object], str]:
    options = orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_PASSTHROUGH_DATETIME

    def quickly(encoder: json.JSONEncoder, value: object) -> str:
        try:
            text = orjson.dumps(value, encoder.default, options).decode()
            if "null" in text or "UNSET" in text:
                encoder.encode(
                    value
                )  # This refuses NaN and UNSET, which orjson writes so.
        except (TypeError, ValueError):
            return write(encoder, value)
        return _with_exponents(text)

    return quickly
