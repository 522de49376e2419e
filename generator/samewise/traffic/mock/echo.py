"""Makes a sample agree with the request that it answers, as far as it then stays valid."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import TypeAlias

from samewise.oracle.http.templates import Template
from samewise.oracle.http.types import Types
from samewise.support.json import Json

_Wish: TypeAlias = tuple[str, list[Json]]
"""A member's name, and the values to try there in turn."""

_MOST_ITEMS = 100
_ID = re.compile(r"(?:^|[a-z_-])(?:Id|ID)$|(?:^|[_-])id$")


def echoed(
    sample: Json,
    types: Types,
    template: Template,
    call: Mapping[str, Json],
    is_valid: Callable[[Json], bool],
) -> Json:
    """The sample, with the path's variables and the body's members where it declares them."""
    path, body = call.get("path"), call.get("body")
    if isinstance(sample, list) and isinstance(body, list):
        return whole if is_valid(whole := _merged(sample, body, types)) else sample
    if not isinstance(sample, dict):
        return sample
    if (key := _envelope_key(sample, types, body)) is not None:

        def is_valid_inside(inner: Json) -> bool:
            return is_valid({**sample, key: inner})

        return {**sample, key: echoed(sample[key], types.at(key), template, call, is_valid_inside)}
    given = body if isinstance(body, dict) else {}
    wishes: list[_Wish] = [
        (name, [_merged(sample.get(name), value, types.at(name))])
        for name, value in given.items()
        if name in types.members
    ]
    wishes += _of_the_path(path if isinstance(path, dict) else {}, template, types)
    return _granted(sample, wishes, is_valid)


def with_status(sample: Json, status: int, is_valid: Callable[[Json], bool]) -> Json:
    """The sample of a failure, with the response's own status where it shows one."""
    if not isinstance(sample, dict):
        return sample
    shown = (key for key in sample if _plain(key) in ("status", "statuscode", "httpstatus", "code"))
    return _granted(sample, [(k, [status]) for k in shown if type(sample[k]) is int], is_valid)


def _granted(
    sample: dict[str, Json], wishes: list[_Wish], is_valid: Callable[[Json], bool]
) -> dict[str, Json]:
    """All are tried together first, since an invariant may tie one member to another."""
    if not wishes or is_valid(whole := sample | {name: values[0] for name, values in wishes}):
        return whole if wishes else sample
    for name, values in wishes:
        sample = next(filter(is_valid, (sample | {name: value} for value in values)), sample)
    return sample


def _envelope_key(sample: dict[str, Json], types: Types, body: Json) -> str | None:
    """The one member that holds the resource, as in `{"data": {…}}`."""
    given = body if isinstance(body, dict) else {}
    if "id" in types.members or any(name in types.members for name in given):
        return None
    objects = [key for key, member in sample.items() if isinstance(member, dict)]
    return "data" if "data" in objects else objects[0] if len(objects) == len(sample) == 1 else None


def _merged(sample: Json, given: Json, types: Types) -> Json:
    """What was given, with those members of the sample that a response must have besides."""
    if isinstance(given, list):
        made = sample if isinstance(sample, list) and sample else [None]
        items = enumerate(given[:_MOST_ITEMS])
        return [_merged(made[n % len(made)], item, types.at(n)) for n, item in items]
    if not isinstance(given, dict) or not types.members:
        return given
    own = sample if isinstance(sample, dict) else {}
    kept = {name: member for name, member in own.items() if name in types.required}
    declared = (name for name in given if name in types.members)
    return kept | {name: _merged(own.get(name), given[name], types.at(name)) for name in declared}


def _of_the_path(path: dict[str, Json], template: Template, types: Types) -> Iterator[_Wish]:
    """A variable goes to its namesake. One that ends the path is also the resource's `id`."""
    members = {_plain(name): name for name in types.members}
    last = next((each for each in template.segments[::-1] if each.fixed != ("",)), None)
    for name, value in path.items():
        values = [value, *_respelled(value)]
        is_own_id = last is not None and name in last.variables and _ID.search(name)
        for key in dict.fromkeys([_plain(name), *(["id"] if is_own_id else [])]):
            if key in members:
                yield members[key], values


def _respelled(value: Json) -> list[Json]:
    """A path's id and a body's often differ in type."""
    if isinstance(value, str) and re.fullmatch("0|[1-9][0-9]{0,18}", value):
        return [int(value)]
    return [str(value)] if type(value) is int else []


def _plain(name: str) -> str:
    return re.sub("[_-]", "", name).lower()
