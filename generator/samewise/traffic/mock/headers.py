"""Gives a value to each header that a response declares."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from random import Random

from samewise.oracle.contract import Oracle
from samewise.oracle.expectations import Accepted
from samewise.oracle.fields import Undetermined
from samewise.oracle.http import parameters
from samewise.oracle.http.endpoints import Reply
from samewise.oracle.http.fields import Field
from samewise.oracle.http.messages import Fault, Headers
from samewise.oracle.traversal import conjuncts
from samewise.oracle.validator import Site
from samewise.sampling.believable.improviser import Improviser
from samewise.sampling.structure import member_sites
from samewise.schema.nodes import Place
from samewise.support.json import Json
from samewise.traffic.mock.examples import schema_examples, stated_values

_ATTEMPTS = 4
_FRAMING: Mapping[str, tuple[Json, ...]] = {
    "connection": ("keep-alive", "close"),
    "content-encoding": ("identity", "gzip"),
    "content-length": (),
    "transfer-encoding": ("chunked",),
}
"""What a client acts on, with the values that the mock can live up to."""
_A_DATE = "Mon, 15 Jan 2024 09:30:00 GMT"
_USUAL: Mapping[str, Json] = {
    "cache-control": "no-store",
    "content-disposition": 'attachment; filename="synthetic"',
    "content-language": "en",
    "date": _A_DATE,
    "etag": '"synthetic"',
    "expires": _A_DATE,
    "last-modified": _A_DATE,
    "link": '<https://example.com/synthetic>; rel="related"',
    "location": "https://example.com/synthetic",
    "retry-after": "1",
    "set-cookie": "session=synthetic; Path=/",
    "www-authenticate": 'Bearer realm="api"',
}
"""For headers that have a syntax of their own, which a schema seldom states."""


class HeaderMaker:
    """Writes the declared headers of one API's responses."""

    def __init__(self, oracle: Oracle, improviser: Improviser) -> None:
        self._oracle, self._improviser = oracle, improviser

    def lines(
        self, reply: Reply, random: Random, known: Mapping[str, Json], *, dynamic: bool
    ) -> Headers:
        """Each that a value is found for. Those that are `known` come before any sample."""
        entry, response = reply.answer.headers_entry, reply.answer.response
        if entry is None or response is None:
            return ()
        validator, lines = self._oracle.validator, list[tuple[str, str]]()
        holders = conjuncts(validator, [self._oracle.at(entry).root])
        for field, declared in zip(reply.headers, response.headers, strict=True):
            name, sites = field.name.lower(), tuple(member_sites(validator, holders, field.name))
            if not field.required and (name in _FRAMING or name.startswith("access-control-")):
                continue
            shown = [] if dynamic else _examples(declared.place, sites)
            usual = [each[name] for each in (known, _USUAL) if name in each]
            values = self._values(field, sites, random, [*shown, *usual])
            written = (self._written(field, sites, value) for value in _FRAMING.get(name, values))
            lines += next(filter(None, written), ())
        return tuple(lines)

    def _values(
        self, field: Field, sites: tuple[Site, ...], random: Random, first: list[Json]
    ) -> Iterator[Json]:
        yield from first
        for _ in range(_ATTEMPTS):
            yield from self._improviser.value(sites, random, field.name)
        yield "synthetic"
        yield ["synthetic"]
        yield {"synthetic": "data"}

    def _written(self, field: Field, sites: tuple[Site, ...], value: Json) -> Headers:
        """The header's lines, or none if its schema refuses the value or it cannot carry that."""
        with suppress(Fault, Undetermined):
            if all(isinstance(self._oracle.admit(site, value), Accepted) for site in sites):
                return parameters.write_headers([field], {field.name: value})
        return ()


def _examples(header: Place, sites: tuple[Site, ...]) -> list[Json]:
    named = header.get("examples")
    names = named.value if isinstance(named.value, dict) else ()
    found = [header.get("example").value, *(x for n in names for x in stated_values(named.get(n)))]
    found += (example for site in sites for example in schema_examples(site))
    return [example for example in found if example is not None]
