"""Mutants that make the common mistakes of a hand-written client or server."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

from samewise.conformance.suites.http_answers import answer_of
from samewise.conformance.suites.http_cases import HttpAnswer, HttpCase, Op
from samewise.ir.operations import Serialization
from samewise.oracle.fields import Undetermined, exact_field
from samewise.oracle.http.codecs import Codecs
from samewise.oracle.http.endpoints import Endpoint
from samewise.oracle.http.fields import Field
from samewise.oracle.http.messages import Refusal, Request
from samewise.oracle.http.routing import Match, Router
from samewise.oracle.http.scalars import read_json
from samewise.oracle.http.types import Types
from samewise.oracle.http.wire import Wire
from samewise.sampling import structure
from samewise.schema.nodes import WITHHELD
from samewise.support.json import Json

_Change = Callable[[Request], Request]
_LIMITS = ("enum", "const", "pattern", "format", "maxLength")


@dataclass(frozen=True)
class HttpMutant:
    """A port that is right but for one mistake."""

    deed: str
    """What it does, in words that follow a port's name."""
    wire: Callable[[], Wire]
    can_show: bool
    """Whether the contract has a place where the mistake matters."""
    operation: str | None = None
    """The one operation that it gets wrong, if there is only one."""
    sent: _Change | None = None
    """What it does to each request that it sends."""
    received: _Change | None = None
    """What it does to each request before it reads it."""
    statuses: tuple[int, int] | None = None
    """A status of refusal, and the one that it gives instead."""

    @cached_property
    def _wire(self) -> Wire:
        return self.wire()

    def answer(self, case: HttpCase, op: Op) -> HttpAnswer | None:
        """What it makes of the case, or None if that is not known."""
        # A mutant of one operation knows no other, and another may be the cause of a refusal.
        if self.operation and (case.refusal or case.operation != self.operation):
            return None
        if op == "receive" and self.received and isinstance(case.message, Request):
            case = replace(case, message=self.received(case.message))
        try:
            found = answer_of(self._wire, case, op)
        except Undetermined:
            return None
        if isinstance(found, Refusal) and self.statuses and found.status == self.statuses[0]:
            return replace(found, status=self.statuses[1])
        return self.sent(found) if self.sent and isinstance(found, Request) else found


def http_mutants_of(wire: Wire) -> Iterator[HttpMutant]:
    """Those of the whole contract, and then one for each parameter whose `explode` matters."""
    yield from _of_text(wire)
    yield from _of_structure(wire)
    for endpoint in wire.endpoints.values():
        for field in _fields(endpoint):
            if _depends_on_explode(field):
                deed = f"gets `explode` wrong for the {field.location} parameter {field.name}"
                yield HttpMutant(
                    deed, partial(_flipped, wire, endpoint, field), True, endpoint.name
                )


def _fields(endpoint: Endpoint) -> list[Field]:
    return [field for fields in endpoint.fields.values() for field in fields]


def _of_text(wire: Wire) -> Iterator[HttpMutant]:
    fields = [field for endpoint in wire.endpoints.values() for field in _fields(endpoint)]
    free = [field for field in fields if _takes_any_text(field) and not field.allow_reserved]
    in_path, in_query = (any(f.location == at for f in free) for at in ("path", "query"))
    lists = (f for f in free if f.location == "query" and f.layout == "form" and not f.explode)
    has_list = any(field.types.allows_array and field.delimiters[0] == "," for field in lists)
    wide = (f for f in fields if f.location in ("path", "query") and f.types.kinds == {"integer"})
    has_long = any(exact_field(f.types.sites) and not f.types.stated("maximum") for f in wide)
    for deed, can_show, change in (
        ("leaves a slash in a path's variable unescaped", in_path, _in_path("%2F", "/")),
        ("writes + for a space in a path", in_path, _in_path("%20", "+")),
        ("leaves + in a query unescaped", in_query, _in_query("%2B", "+")),
        ("leaves & in a query's text unescaped", in_query, _in_query("%26", "&")),
        ("encodes the commas between items", has_list, _in_query(",", "%2C")),
        ("writes a long integer as its nearest double", has_long, _rounded),
    ):
        yield HttpMutant(deed, lambda: wire, can_show, sent=change)
    has_header = any(field.location == "header" and field.required for field in fields)
    for deed, can_show, change in (
        ("decodes a path before it splits it", in_path, _in_path("%2F", "/")),
        ("reads + in a path as a space", in_path, _in_path("+", "%20")),
        ("decodes a path twice", in_path, _in_path("%25", "%")),
        ("decodes a query before it splits it", in_query, _in_query("%26", "&")),
        ("does not read + in a query as a space", in_query, _in_query("+", "%2B")),
        ("decodes a list before it splits it", has_list, _in_query("%2C", ",")),
        ("takes the last of a parameter that is given twice", in_query, _with_last_pairs),
        ("reads a long integer as its nearest double", has_long, _rounded),
        ("misses a header whose name is in capitals", has_header, _without_capitals),
    ):
        yield HttpMutant(deed, lambda: wire, can_show, received=change)


def _takes_any_text(field: Field) -> bool:
    def is_free(types: Types) -> bool:
        return "string" in types.kinds and not any(map(types.stated, _LIMITS))

    is_list = field.types.allows_array and not field.types.stated("enum")
    return is_free(field.types.at(0) if is_list else field.types)


def _in_path(old: str, new: str) -> _Change:
    def change(request: Request) -> Request:
        path, mark, query = request.target.partition("?")
        return replace(request, target=path.replace(old, new) + mark + query)

    return change


def _in_query(old: str, new: str) -> _Change:
    def change(request: Request) -> Request:
        path, mark, query = request.target.partition("?")
        return replace(request, target=path + mark + query.replace(old, new))

    return change


def _rounded(request: Request) -> Request:
    long = r"(?<=[/=])[1-9][0-9]{15,19}(?=[/?&]|$)"
    return replace(request, target=re.sub(long, lambda n: str(int(float(n[0]))), request.target))


def _with_last_pairs(request: Request) -> Request:
    path, mark, query = request.target.partition("?")
    last = {pair.partition("=")[0]: pair for pair in query.split("&")}
    return replace(request, target=path + mark + "&".join(last.values()))


def _without_capitals(request: Request) -> Request:
    return replace(
        request, headers=tuple(each for each in request.headers if not each[0].isupper())
    )


class _TemplatesFirst(Router):
    def rank(self, match: Match) -> tuple[float, ...]:
        return tuple(-rank for rank in super().rank(match))


class _Keeping(Codecs):
    """Checks the members that these entries withhold, and then keeps them."""

    def __init__(self, codecs: Codecs, entries: set[str]) -> None:
        super().__init__(codecs.oracle)
        self._entries = entries

    def judge_text(self, entry: str, document: bytes) -> Json:
        judged = super().judge_text(entry, document)
        return read_json(document) if entry in self._entries else judged


def _of_structure(wire: Wire) -> Iterator[HttpMutant]:
    codecs, exchanges = wire.codecs, wire.codecs.oracle.service.exchanges
    misrouting = partial(Wire, exchanges, codecs, _TemplatesFirst)
    yield HttpMutant("prefers a template to a fixed segment", misrouting, _has_overlap(wire))
    requests = [body for each in exchanges for body in each.bodies]
    responses = [body for each in exchanges for answer in each.answers for body in answer.bodies]
    for deed, bodies in (
        ("keeps the readOnly members of a request", requests),
        ("keeps the writeOnly members of a response", responses),
    ):
        entries = {body.entry for body in bodies if body.entry}
        sites = (site for name in entries for site in structure.reachable(codecs.oracle.at(name)))
        can_show = any(WITHHELD in site.written for site in sites)
        yield HttpMutant(deed, partial(Wire, exchanges, _Keeping(codecs, entries)), can_show)
    for deed, can_show, statuses in (
        ("answers 404 for a method that a path does not have", bool(exchanges), (405, 404)),
        ("answers 400 for a media type that is not declared", bool(requests), (415, 400)),
    ):
        yield HttpMutant(deed, lambda: wire, can_show, statuses=statuses)


def _has_overlap(wire: Wire) -> bool:
    """Whether one operation's path, with its variables filled in, matches another's as well."""
    for endpoint in wire.endpoints.values():
        template = endpoint.template
        path = template.filled(dict.fromkeys(template.variables, "x"))
        rivals = (match.endpoint for match in wire.routers[endpoint.is_webhook].matches(path))
        if any(r.method == endpoint.method and r.template.rank < template.rank for r in rivals):
            return True
    return False


def _depends_on_explode(field: Field) -> bool:
    has_items = field.types.allows_array and field.layout in ("label", "matrix", "form")
    has_members = field.types.allows_object and field.layout in (
        "simple",
        "label",
        "matrix",
        "form",
    )
    return (has_items or has_members) and len(field.delimiters) == 1


def _flipped(wire: Wire, endpoint: Endpoint, field: Field) -> Wire:
    """The wire of this one operation, with the other `explode` for the field."""
    parameters = []
    for each in endpoint.operation.parameters:
        how, is_it = each.written_as, (each.group, each.name) == (field.location, field.name)
        if is_it and isinstance(how, Serialization):
            each = replace(each, written_as=replace(how, explode=not how.explode))
        parameters.append(each)
    operation = replace(endpoint.operation, parameters=tuple(parameters))
    return Wire([replace(endpoint.exchange, operation=operation)], wire.codecs)
