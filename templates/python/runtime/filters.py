"""Applies pydantic's `include`, `exclude` and `exclude_none` to the JSON of a model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any


# @helper Layout
@dataclass(frozen=True, slots=True)
class Layout:
    """What a framework needs to know of a model's class."""

    names: Mapping[str, str]
    """Each field's name, by its key."""
    extras: str
    """The name of the field that holds the other members, if there is one."""
    tags: Mapping[str, list[Any]]
    """By key, the values of each member that can tell this class from another."""


# @helper is_model
def is_model(value: object) -> bool:
    return hasattr(value, "__model_fields__")


# @helper part_of
def part_of(value: Any, step: str | int) -> tuple[Any, list[str | int]]:
    """What is written at one step into the value, and each name that a filter may give it."""
    if is_model(value):
        layout: Layout = value.__codec__._layout()
        if name := layout.names.get(str(step)):
            return getattr(value, name), [step, name]
        return getattr(value, layout.extras, {}).get(step), [step, layout.extras]
    if isinstance(value, list | tuple) and isinstance(step, int):
        return value[step], [step, step - len(value)]
    return value.get(step) if isinstance(value, dict) else None, [step]


# @helper _inner_filters
def _inner_filters(filters: Sequence[Any], names: list[str | int]) -> list[Any] | None:
    """What the filters say of the inside of one part; None if they name all of it."""
    found = [
        each[name] if isinstance(each, Mapping) else True
        for each in filters
        for name in (*names, "__all__")
        if name in each
    ]
    if any(each is True or each is ... for each in found):
        return None
    return [each for each in found if each is not False]


# @helper _filtered
def _filtered(
    plain: Any, value: Any, include: list[Any] | None, exclude: list[Any], nulls: bool
) -> Any:
    if type(plain) not in (dict, list) or (include is None and not exclude and nulls):
        return plain
    kept = {}
    for step, x in plain.items() if type(plain) is dict else enumerate(plain):
        part, names = part_of(value, step)
        wanted = None if include is None else _inner_filters(include, names)
        unwanted = _inner_filters(exclude, names)
        is_dropped_null = x is None and not nulls and is_model(value)
        if wanted != [] and unwanted is not None and not is_dropped_null:
            kept[step] = _filtered(x, part, wanted, unwanted, nulls)
    return kept if type(plain) is dict else list(kept.values())


# @helper filtered
def filtered(
    plain: Any, value: Any, include: Any, exclude: Any, exclude_none: bool
) -> Any:
    """`plain` is the JSON of `value`. A filter names a member by its field or by its key."""
    wanted = None if include is None else [include]
    return _filtered(
        plain, value, wanted, [exclude] if exclude else [], not exclude_none
    )
