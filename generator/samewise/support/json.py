"""JSON values and JSON Pointers."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import Any, TypeAlias

Json: TypeAlias = "bool | int | float | str | list[Json] | dict[str, Json] | None"

SAFE_MAX = 2**53 - 1
INT64_MIN = -(2**63)
INT64_MAX = 2**63 - 1
UINT64_MAX = 2**64 - 1


def join_pointer(pointer: str, *steps: str | int) -> str:
    """Appends keys and indexes to a JSON Pointer, escaping them."""
    return pointer + "".join("/" + str(s).replace("~", "~0").replace("/", "~1") for s in steps)


def split_pointer(pointer: str) -> list[str]:
    """The unescaped steps of a JSON Pointer."""
    return [step.replace("~1", "/").replace("~0", "~") for step in pointer.split("/")[1:]]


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
