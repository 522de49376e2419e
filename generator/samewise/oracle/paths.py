"""Reads and replaces the parts of a JSON value, leaving the original as it is."""

from collections.abc import Collection, Iterator
from typing import Any

from samewise.oracle.validator import Step
from samewise.support.json import Json

Path = tuple[Step, ...]


def steps_of(value: Json) -> Collection[Step]:
    """The keys of an object or the indexes of an array. A scalar has none."""
    return value if isinstance(value, dict) else range(len(value) if isinstance(value, list) else 0)


def with_member(value: Any, step: Step, member: Json) -> Any:
    """A copy of the object or array, with this member or item."""
    if isinstance(value, dict):
        return value | {step: member}
    return [*value[: int(step)], member, *value[int(step) + 1 :]]


def without(value: Any, step: Step) -> Any:
    """A copy of the object or array that lacks this member or item."""
    if isinstance(value, dict):
        rest = dict(value)
        rest.pop(step, None)
        return rest
    return [member for index, member in enumerate(value) if index != step]


def paths(value: Any, path: Path = ()) -> Iterator[tuple[Path, Json]]:
    """Every part of `value`, each before its own parts."""
    yield path, value
    for step in steps_of(value):
        yield from paths(value[step], (*path, step))


def at(value: Any, path: Path) -> list[Any]:
    """The value at `path`, if there is one."""
    for step in path:
        if step not in steps_of(value):
            return []
        value = value[step]
    return [value]


def put(value: Any, path: Path, *member: Json) -> Json:
    """`value` with `member` at `path`, whose parent exists; or with nothing there."""
    if not path:
        return member[0]
    if len(path) > 1:
        member = (put(value[path[0]], path[1:], *member),)
    changed: Json = with_member(value, path[0], *member) if member else without(value, path[0])
    return changed


def distinct(members: Collection[Json]) -> Collection[Json]:
    """Each object once. In a wide record, a few values fill most members."""
    return dict(zip(map(id, members), members, strict=True)).values()
