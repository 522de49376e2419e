"""JSON values, their text, and JSON Pointers."""

import json
import re
import uuid
from collections.abc import Iterable, Sequence
from copy import copy
from typing import Any, TypeAlias

from samewise.support.numbers import Exact, read_number

Json: TypeAlias = "bool | int | float | str | list[Json] | dict[str, Json] | None"

SAFE_MAX = 2**53 - 1
INT64_MIN = -(2**63)
INT64_MAX = 2**63 - 1
UINT64_MAX = 2**64 - 1

_MARK = uuid.uuid4().hex
"""Stands before a number's literal while the standard encoder writes it as a string."""
_MARKED = re.compile(f'"{_MARK}([^"]*)"')


def loads(text: str | bytes, **options: Any) -> Any:
    """As `json.loads`, with exact numbers. One past the limits raises NumberRefused."""
    return json.loads(text, parse_int=read_number, parse_float=read_number, **options)


def dumps(value: Any, **options: Any) -> str:
    """As `json.dumps`, which would round an `Exact`."""
    if not _holds_exact(value):
        return json.dumps(value, **options)
    return _MARKED.sub(r"\1", json.dumps(_marked(value), **options))


def _holds_exact(value: Any) -> bool:
    if type(value) is str:
        return False
    if isinstance(value, (dict, list, tuple)):
        return any(map(_holds_exact, value.values() if isinstance(value, dict) else value))
    return isinstance(value, Exact)


def _marked(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _marked(member) for key, member in value.items()}
    if isinstance(value, list | tuple):
        return [_marked(item) for item in value]
    return _MARK + value.text if isinstance(value, Exact) else value


def join_pointer(pointer: str, *steps: str | int) -> str:
    """Appends keys and indexes to a JSON Pointer, escaping them."""
    for step in steps:
        pointer = f"{pointer}/{str(step).replace('~', '~0').replace('/', '~1')}"
    return pointer


def split_pointer(pointer: str) -> list[str]:
    """The unescaped steps of a JSON Pointer."""
    steps = pointer.split("/")[1:]
    return [s.replace("~1", "/").replace("~0", "~") for s in steps] if "~" in pointer else steps


def value_at(value: Any, steps: Iterable[str | int]) -> Any:
    """The part of `value` that these keys and indexes lead to."""
    for step in steps:
        value = value[int(step) if isinstance(value, list) else step]
    return value


def type_of(value: Json) -> str:
    """JSON Schema's narrowest name for the value's type: 1.0 is an "integer"."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return "integer" if value == int(value) else "number"
    names = {str: "string", bool: "boolean", list: "array", dict: "object", type(None): "null"}
    return next(name for kind, name in names.items() if isinstance(value, kind))


def with_value_at(holder: Any, steps: Sequence[str], value: Any) -> Any:
    """A copy of `holder` with `value` at the path `steps`. Unchanged parts are shared."""
    step: Any = int(steps[0]) if isinstance(holder, list) else steps[0]
    changed = copy(holder)
    changed[step] = with_value_at(holder[step], steps[1:], value) if steps[1:] else value
    return changed
