"""Generates the Python server of an API in memory, a few operations at a time.

A large API takes a minute to generate whole. A section has only the requests of its operations,
and it routes a request as the whole server would if it has every operation of that path.
"""

import copy
import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from types import ModuleType
from typing import Any

from samewise.build.packages import compiled_from
from samewise.build.renaming import as_named_in
from samewise.ir.operations import Exchange, Service
from samewise.lower.contract import lower
from samewise.oracle.fields import Undetermined
from samewise.oracle.http.endpoints import Endpoint
from samewise.support.errors import SamewiseError
from samewise.support.garbage_collection import rare_collections
from samewise.support.recursion import deep
from samewise.targets.registry import IN_PROCESS, RESERVED_TYPES
from samewise.traffic.api import Api

SECTION_SIZE = 32
_SERIALS = itertools.count()


@dataclass(frozen=True, slots=True)
class Section:
    """The generated server of some operations."""

    operations: frozenset[str]
    server: ModuleType
    app: Any
    """An ASGI app with no handlers, which answers 501 to each request that it does not refuse."""


class Sections:
    """The sections of one API that have been generated so far. There is always one."""

    def __init__(self, api: Api, size: int = SECTION_SIZE) -> None:
        self._api, self._size = api, size
        self._made = [_generate(api, [*api.endpoints.values()][:size])]

    def serving(self, path: str) -> Section:
        """A section with each operation that may have this path, which has no server's prefix."""
        endpoints = [*self._api.endpoints.values()]
        needed = [each for each in endpoints if _may_match(each, path)]
        for section in self._made:
            if section.operations.issuperset(each.name for each in needed):
                return section
        start = endpoints.index(needed[0]) // self._size * self._size
        served = {name for section in self._made for name in section.operations}
        near = {each.name for each in endpoints[start : start + self._size]} - served
        try:
            made = _generate(self._api, [e for e in endpoints if e in needed or e.name in near])
        except SamewiseError:  # The fault may be a neighbour's.
            made = _generate(self._api, needed)
        self._made.append(made)
        return made


def _may_match(endpoint: Endpoint, path: str) -> bool:
    try:
        return endpoint.template.match(path) is not None
    except Undetermined:
        return True


@deep
@rare_collections()
def _generate(api: Api, endpoints: Sequence[Endpoint]) -> Section:
    exchanges = tuple(_without_responses(each.exchange) for each in endpoints)
    entries = {name for each in exchanges for name in _request_entries(each)}
    bundle = copy.copy(api.oracle.bundle)
    bundle.entries = {name: start for name, start in bundle.entries.items() if name in entries}
    # A language's options change no verdict, and may need what is not installed here.
    bundle.settings = replace(bundle.settings, http=("server",), options=())
    spec = replace(api.spec, settings=bundle.settings, templates=None)
    service = Service(tuple(each.operation for each in exchanges), exchanges=exchanges)
    contract = lower(spec.name, bundle, RESERVED_TYPES, service)
    if contract.http is None:
        raise endpoints[0].operation.place.error("no request to this operation can be valid")
    named = {IN_PROCESS.name: as_named_in(IN_PROCESS, contract, "mock")}
    files = compiled_from(spec, named, contract).packages[IN_PROCESS.name]
    server = IN_PROCESS.load_server(f"mock{next(_SERIALS)}", files)
    names = frozenset(each.name for each in endpoints)
    return Section(names, server, server.create_app(server.Partial()))


def _without_responses(exchange: Exchange) -> Exchange:
    """The statuses stay, since they decide between 400 and 422."""
    bare = (replace(a, response=None, headers_entry=None, bodies=()) for a in exchange.answers)
    return replace(exchange, answers=tuple(bare))


def _request_entries(exchange: Exchange) -> list[str]:
    of_bodies = (name for body in exchange.bodies for name in (body.entry, body.fields_entry))
    return [*filter(None, [exchange.params_entry, *of_bodies])]
