"""Remembers the ids and other values that a service hands out, for later requests to use."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar
from urllib.parse import unquote

from samewise.oracle.fields import Undetermined
from samewise.oracle.http.endpoints import Endpoint
from samewise.oracle.http.messages import lines_of
from samewise.oracle.http.templates import Segment
from samewise.oracle.paths import Path, paths
from samewise.support.errors import SamewiseError
from samewise.support.json import Json
from samewise.traffic.api import Api
from samewise.traffic.service import names
from samewise.traffic.service.links import Success, linked_values

_KEPT = 60
_MOST_PARTS_READ = 2000
_LONGEST_VALUE = 2000
_ID_NAMES = ("id", "uuid", "guid", "key", "slug", "code", "name")

_T = TypeVar("_T")
_Collection = tuple[tuple[str, ...], ...]
"""The fixed text of the segments before a variable, which is alike however that is named."""


@dataclass(frozen=True, slots=True)
class _Resource:
    """One thing in a collection."""

    parents: tuple[Json, ...]
    """The values of the variables in its collection's path."""
    fields: dict[str, Json]
    """Its scalar members, by their spaced names."""
    is_ours: bool
    """Whether this run made it."""


@dataclass(frozen=True, slots=True)
class Binding:
    """Values that belong together in a call, such as an account and one of its entries."""

    values: dict[Path, Json]
    is_ours: bool


class Memory:
    """What the successes so far have shown. It keeps the first few values of each kind."""

    def __init__(self, api: Api, ids: Sequence[tuple[str, str]] = ()) -> None:
        """`ids` are the user's, each with the name of a parameter or member that takes it."""
        self._api, self._ids = api, {names.spaced(name): value for name, value in ids}
        self._resources: dict[_Collection, list[_Resource]] = defaultdict(list)
        self._linked: dict[str, list[Binding]] = defaultdict(list)
        self._named: dict[str, list[Json]] = defaultdict(list)
        self._keys: dict[_Collection, str] = {}
        """The member that has proved to name a collection's things, where no name said so."""
        self._deleted: set[tuple[object, ...]] = set()
        self._seen = {*self._ids.values()}
        for name, value in self._ids.items():
            self._name(name, value)

    def learn(self, success: Success) -> None:
        endpoint = success.call.endpoint
        given = success.call.values.get("path", {})
        ids = tuple(given.get(name) for name in endpoint.template.variables)
        if endpoint.method == "DELETE":
            self._deleted.add((endpoint.template.shape, *map(str, ids)))
            return
        is_made = endpoint.method == "POST" or success.response.status == 201
        for name, values in linked_values(self._api, success):
            _keep(self._linked[name], Binding(values, is_made))
        for name, value in given.items():
            self._name(names.spaced(name), value)
        self._learn_key(endpoint, given)
        self._learn_location(success, is_made)
        self._learn_resources(success, ids, is_made)
        self._learn_names(success)

    def named(self, name: str) -> Sequence[Json]:
        """The values that responses have had under this name, or for one item of it."""
        return self._named.get(names.spaced(name)) or self._named.get(names.singular(name), ())

    def has_seen(self, value: Json) -> bool:
        """Whether the service has given this value as an id, or as anything else like one."""
        return str(value) in self._seen

    def is_deleted(self, endpoint: Endpoint, path_values: dict[str, Json]) -> bool:
        """Whether the run has deleted what the path names, or something that it lies below."""
        ids = list[str]()
        for count, segment in enumerate(endpoint.template.segments, 1):
            ids += (str(path_values.get(name)) for name in segment.variables)
            if ids and (endpoint.template.shape[:count], *ids) in self._deleted:
                return True
        return False

    def bindings(self, endpoint: Endpoint) -> list[Binding]:
        """Ways to name something that exists: by links, and then by what the run has made."""
        found = [*self._linked.get(endpoint.name, ()), *self._by_path(endpoint)]
        spaced = {("path", name): names.spaced(name) for name in endpoint.template.variables}
        given: dict[Path, Json] = {p: self._ids[n] for p, n in spaced.items() if n in self._ids}
        if given:
            found = [each for each in found if _agrees(each, given)] or [Binding(given, False)]
        for binding in found:
            self._seen.update(map(str, binding.values.values()))
        return sorted(found, key=lambda binding: not binding.is_ours)

    def hunches(self, endpoint: Endpoint) -> Iterator[Binding]:
        """Other members of a listed thing that the path may take, as `{book}` may an `isbn`."""
        for _, collection in islice(_variables(endpoint), 1):
            for resource in self._resources.get(_shape(collection), [])[:2]:
                for name in _possible_keys(resource.fields):
                    yield _binding(endpoint, resource, resource.fields[name])

    def _by_path(self, endpoint: Endpoint) -> Iterator[Binding]:
        for name, collection in _variables(endpoint):
            key, noun = self._keys.get(_shape(collection)), _noun(collection)
            for resource in self._resources.get(_shape(collection), ()):
                for value in _id_of(resource.fields, names.spaced(name), noun, key):
                    yield _binding(endpoint, resource, value)

    def _learn_key(self, endpoint: Endpoint, given: dict[str, Json]) -> None:
        """Notes which member of a listed thing a read has found it by, unless that is its id."""
        if endpoint.method != "GET" or not (last := next(_variables(endpoint), None)):
            return
        name, collection = last
        shape, noun, text = _shape(collection), _noun(collection), str(given.get(name))
        listed = [each.fields for each in self._resources.get(shape, ())]
        if any(str(x) == text for each in listed for x in _id_of(each, names.spaced(name), noun)):
            return
        keys = (k for each in listed for k in _possible_keys(each) if str(each[k]) == text)
        if (key := next(keys, None)) is not None:
            self._keys.setdefault(shape, key)

    def _name(self, name: str, value: Json) -> None:
        if _is_like_an_id(value):
            _keep(self._named[name], value)

    def _learn_location(self, success: Success, is_made: bool) -> None:
        """Only the variables' values are taken from a Location. It is never itself requested."""
        for line in lines_of(success.response.headers, "location")[:1]:
            steps = re.split("[?#]", line)[0].split("/")[-20:]
            for start in range(len(steps)):
                with suppress(Undetermined):
                    for match in self._api.wire.routers[False].matches(
                        "/" + "/".join(steps[start:])
                    ):
                        template = match.endpoint.template
                        texts = [unquote(match.texts[name]) for name in template.variables]
                        if template.segments[-1].variables:
                            made = _Resource(tuple(texts[:-1]), {"": texts[-1]}, is_made)
                            _keep(self._resources[_shape(template.segments[:-1])], made)
                            return

    def _learn_resources(self, success: Success, ids: tuple[Json, ...], is_made: bool) -> None:
        segments = _trimmed(success.call.endpoint.template.segments)
        if segments and segments[-1].variables:
            if success.call.endpoint.method == "PUT":
                made = _Resource(ids[:-1], {"": ids[-1]}, is_made)
                _keep(self._resources[_shape(segments[:-1])], made)
            return
        # A client may choose a thing's name, and the response need not repeat it.
        sent = _fields(success.call.values.get("body")) if is_made else {}
        for record in _records(success.body):
            _keep(self._resources[_shape(segments)], _Resource(ids, sent | record, is_made))

    def _learn_names(self, success: Success) -> None:
        sent = {(path[-1], str(x)) for path, x in paths(success.call.values) if _is_like_an_id(x)}
        noun = _noun(success.call.endpoint.template.segments)
        for path, value in islice(paths(success.body), _MOST_PARTS_READ):
            keys = [step for step in path if isinstance(step, str)]
            if keys and _is_like_an_id(value) and (keys[-1], str(value)) not in sent:
                name = names.spaced(keys[-1])
                if name in _ID_NAMES:
                    holder = names.singular(keys[-2]) if keys[1:] else noun
                    is_wrapper = holder in ("data", "item", "result", "value", "record", "content")
                    name = f"{noun if is_wrapper else holder} {name}"
                if names.is_reference(name) or names.is_opaque(name) or names.is_identifying(name):
                    self._name(name, value)
        for line in lines_of(success.response.headers, "etag")[:1]:
            self._named["if match"] = [line]
        self._seen.update(str(value) for values in self._named.values() for value in values)


def read_ids(api: Api, texts: Sequence[str]) -> list[tuple[str, str]]:
    """The names and values of `--id`."""
    variables = {name for each in api.endpoints.values() for name in each.template.variables}
    ids = [(name.strip(), value) for name, _, value in (text.partition("=") for text in texts)]
    for name, value in ids:
        if not value:
            raise SamewiseError(f"--id {name} has no value", fix="write --id NAME=VALUE")
        if names.spaced(name) not in map(names.spaced, variables) and not names.is_reference(name):
            cause = f"--id {name} is no variable of a path, and is not named as an id is"
            raise SamewiseError(cause, fix="use the name that the API has, such as account_id")
    return ids


def next_cursor(success: Success, name: str) -> list[Json]:
    """What a page gives for the parameter of this name, to get the page after it."""
    in_url = re.compile(rf"[?&]{re.escape(name)}=([^&#>\s]+)")
    members = [
        (" ".join(names.spaced(str(step)) for step in path).split(), value)
        for path, value in _outside_arrays(success.body)
    ]
    own = names.spaced(name).split()
    later = [(key, value) for key, value in members if "next" in key or "end" in key]
    urls = [value for _, value in later]
    urls += (
        link
        for line in lines_of(success.response.headers, "link")
        for link in line.split("<")
        if re.search(r'rel="?next', link)
    )
    if found := [unquote(match[1]) for url in urls if (match := in_url.search(url))]:
        return [*found[:1]]
    if own[0] in ("before", "prev", "previous", "ending"):
        return []
    fitting = [value for key, value in later if key[-1] in (own[-1], "cursor", "next")]
    fitting += (value for key, value in members if key[-len(own) :] == own and len(key) == len(own))
    return [*islice((x for x in fitting if "://" not in x and "?" not in x), 1)]


def _outside_arrays(value: Json, path: Path = ()) -> Iterator[tuple[Path, str]]:
    for key, member in value.items() if isinstance(value, dict) and len(path) < 4 else ():
        if isinstance(member, str) and _is_like_an_id(member):
            yield (*path, key), member
        yield from _outside_arrays(member, (*path, key))


def _variables(endpoint: Endpoint) -> Iterator[tuple[str, Sequence[Segment]]]:
    """The first variable of each segment, with the segments before it. The last comes first."""
    segments = endpoint.template.segments
    for index in reversed(range(len(segments))):
        yield from ((name, segments[:index]) for name in segments[index].variables[:1])


def _binding(endpoint: Endpoint, resource: _Resource, value: Json) -> Binding:
    pairs = zip(endpoint.template.variables, (*resource.parents, value), strict=False)
    return Binding({("path", name): each for name, each in pairs}, resource.is_ours)


def _possible_keys(fields: dict[str, Json]) -> list[str]:
    """The members that may name a thing in a path, the likeliest first."""
    own = [name for name in fields if not names.is_reference(name)]
    words = [name for name in own if isinstance(x := fields[name], str) and " " not in x]
    return [*dict.fromkeys([*filter(names.is_identifying, own), *words])]


def _agrees(binding: Binding, given: dict[Path, Json]) -> bool:
    return all(str(binding.values.get(path)) == value for path, value in given.items())


def _keep(kept: list[_T], new: _T) -> None:
    if len(kept) < _KEPT and new not in kept:
        kept.append(new)


def _is_like_an_id(value: Json) -> bool:
    return type(value) is int or (type(value) is str and 0 < len(value) <= _LONGEST_VALUE)


def _trimmed(segments: Sequence[Segment]) -> Sequence[Segment]:
    """The segments, less the empty one after a final slash."""
    return segments[:-1] if segments and segments[-1].fixed == ("",) else segments


def _shape(segments: Sequence[Segment]) -> _Collection:
    return tuple(segment.fixed for segment in segments)


def _noun(segments: Sequence[Segment]) -> str:
    """What one thing at this path is called, such as `payment` for `/payments/{id}`."""
    fixed = [segment.fixed[0] for segment in segments if not segment.variables and segment.fixed[0]]
    return names.singular(fixed[-1]) if fixed else ""


def _fields(value: Json) -> dict[str, Json]:
    members = value.items() if isinstance(value, dict) else ()
    return {names.spaced(key): member for key, member in members if _is_like_an_id(member)}


def _records(body: Json, depth: int = 3) -> list[dict[str, Json]]:
    """The things that a response is about, out of the page or the wrapper that holds them."""
    if _is_like_an_id(body):
        return [{"": body}]
    fields = _fields(body)
    if "id" in fields or not depth or not isinstance(body, dict | list):
        return [fields]
    parts = body if isinstance(body, list) else [x for x in body.values() if not _is_like_an_id(x)]
    inner = [each for part in parts[: _KEPT // 3] for each in _records(part, depth - 1) if each]
    return inner if isinstance(body, list) else [fields, *inner]


def _id_of(fields: dict[str, Json], variable: str, noun: str, key: str | None = None) -> list[Json]:
    """The member that a path's variable stands for. The empty name is that of a bare id."""
    last = variable.rpartition(" ")[2]
    wanted = ("", key, variable, f"{noun} {last}", last, "id", f"{noun} id", "uuid")
    return [fields[name] for name in wanted if name is not None and name in fields][:1]
