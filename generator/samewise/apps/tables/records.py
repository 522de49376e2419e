"""Reads the objects of a JSON or JSON Lines file, each with its line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from samewise.apps.tables.source import TableFile
from samewise.support.documents import MAX_BYTES
from samewise.support.errors import SamewiseError

_SPACE = re.compile(r"\s*")
_DECODER = json.JSONDecoder()
_FIX = "write one object on each line, or one array of objects"

Record = dict[str, Any]


def read_records(source: TableFile) -> Iterator[tuple[int, Record]]:
    """Each JSON object of the file, with the line on which it starts."""
    for line, value in _values(source):
        if not isinstance(value, dict):
            raise SamewiseError("this is not a JSON object", file=source.name, line=line, fix=_FIX)
        yield line, value


def as_cell(value: object) -> str:
    """A JSON value as a spreadsheet would hold it."""
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _values(source: TableFile) -> Iterator[tuple[int, object]]:
    with source.lines() as lines:
        is_first = True
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            if is_first and not (line.lstrip().startswith("{") and line.rstrip().endswith("}")):
                if source.path.stat().st_size > MAX_BYTES:
                    cause = f"a JSON document is limited to {MAX_BYTES >> 20} MiB"
                    raise SamewiseError(cause, file=source.name, fix="write it as JSON Lines")
                yield from _scan(source, line + "".join(lines), number)
                return
            is_first = False
            yield from _scan(source, line.rstrip(), number)


def _scan(source: TableFile, text: str, first_line: int) -> Iterator[tuple[int, object]]:
    """The values in `text`, or the items if it is an array."""
    at, counted, line = _skip(text, 0), 0, first_line
    try:
        is_array = text.startswith("[", at)
        if is_array:
            json.loads(text)  # After this, brackets and commas need only be stepped over.
            at, text = _skip(text, at + 1), text.rstrip()[:-1]
        while at < len(text):
            line, counted = line + text.count("\n", counted, at), at
            value, end = _DECODER.raw_decode(text, at)
            yield line, value
            at = _skip(text, _skip(text, end) + is_array)
    except (ValueError, RecursionError) as error:
        if isinstance(error, json.JSONDecodeError):
            line, cause = first_line + error.lineno - 1, f"{error.msg}, at column {error.colno}"
        else:
            cause = "a value is too long or too deeply nested"
        raise SamewiseError(f"not JSON: {cause}", file=source.name, line=line, fix=_FIX) from None


def _skip(text: str, at: int) -> int:
    found = _SPACE.match(text, at)
    return found.end() if found else at
