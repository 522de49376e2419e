"""Writes and reads `deepObject`, whose names hold the steps to each scalar."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from samewise.oracle.fields import Undetermined
from samewise.oracle.http.fields import Field
from samewise.oracle.http.messages import Fault
from samewise.oracle.http.scalars import read_scalar, write_scalar
from samewise.oracle.http.styles import Pair, is_empty
from samewise.oracle.http.types import Types
from samewise.support.json import Json

_MOST_LEVELS = 8
_STEPS = re.compile(r"(\[[^\[\]]*\])*")
_INDEX = re.compile("[0-9]+")

_Leaf: TypeAlias = tuple[list[str], str]
"""The steps that are still to be taken, and the text at their end."""


def write_deep(field: Field, value: Json) -> list[Pair]:
    return [*_pairs(field, field.name, value, [field.types])]


def _pairs(field: Field, name: str, value: Json, levels: list[Types]) -> Iterator[Pair]:
    types = levels[-1]
    if not isinstance(value, list | dict):
        yield name, field.escape(write_scalar(value, types))
        return
    _require_level(levels)
    if isinstance(value, list):
        if not types.allows_array or any(map(is_empty, value)):
            raise Fault.of("style")
        for index, item in enumerate(value):
            inner = [*_pairs(field, f"{name}[{index}]", item, [*levels, types.at(index)])]
            if not inner:
                raise Fault.of("style")
            yield from inner
        return
    if not types.allows_object:
        raise Fault.of("style")
    for key in types.in_order(key for key, member in value.items() if not is_empty(member)):
        if not key or "[" in key or "]" in key:
            raise Fault.of("style")
        if types.allows_array and _INDEX.fullmatch(key):
            raise Undetermined("whether a key is sent where it reads as an index is left open")
        yield from _pairs(field, f"{name}[{key}]", value[key], [*levels, types.at(key)])


def _require_level(levels: list[Types]) -> None:
    """Checks that the last of these may hold other values."""
    if len(levels) > _MOST_LEVELS:
        raise Fault.of("style")
    above = {site for types in levels[:-1] for site in types.sites if site.applicators}
    if not above.isdisjoint(levels[-1].sites):
        raise Undetermined("the level at which a recursive deepObject stops is left open")


def read_deep(field: Field, pairs: Sequence[Pair]) -> Json:
    """The value of the pairs whose names start with the field's."""
    leaves = []
    for name, written in pairs:
        steps = name[len(field.name) :]
        if not _STEPS.fullmatch(steps):
            raise Fault.of("style")
        leaves.append((re.findall(r"\[([^\]]*)\]", steps), written))
    return _value(field, leaves, [field.types])


def _value(field: Field, leaves: list[_Leaf], levels: list[Types]) -> Json:
    types = levels[-1]

    def items() -> Json:
        texts = (field.unescape(written) for _, written in leaves)
        return [read_scalar(word, types.at(n)) for n, word in enumerate(texts)]

    if not any(steps for steps, _ in leaves):
        if len(leaves) == 1 and (types.allows_scalar or not types.allows_array):
            return read_scalar(field.unescape(leaves[0][1]), types)
        if not types.allows_array:
            raise Fault.of("type")
        return items()
    if not all(steps for steps, _ in leaves):
        raise Fault.of("style")
    _require_level(levels)
    if types.allows_array and all(steps == [""] for steps, _ in leaves):
        return items()
    below: dict[str, list[_Leaf]] = {}
    for (step, *rest), written in leaves:
        below.setdefault(step, []).append((rest, written))
    indexes = [step for step in below if _INDEX.fullmatch(step)] if types.allows_array else []
    if len(indexes) == len(below):
        if any(step != "0" and step.startswith("0") for step in indexes):
            raise Undetermined("whether an index may have a leading zero is left open")
        if set(below) != {*map(str, range(len(below)))}:
            raise Fault.of("style")
        return [_value(field, below[str(n)], [*levels, types.at(n)]) for n in range(len(below))]
    if "" in below or not types.allows_object:
        raise Fault.of("style")
    if indexes:
        raise Undetermined("whether indexes beside keys are an object's is left open")
    return {key: _value(field, inner, [*levels, types.at(key)]) for key, inner in below.items()}
