"""Makes the table of one operation."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from urllib.parse import parse_qsl

from samewise.ir import http as h
from samewise.ir.contract import Contract
from samewise.ir.media_types import URLENCODED
from samewise.ir.operations import Answer, Exchange, Media, Parameter, Serialization
from samewise.lower.http.access import requirements
from samewise.lower.http.fields import Fields
from samewise.lower.http.outlines import Outliner, Schemas
from samewise.lower.http.payloads import Payloads
from samewise.lower.http.routing import escaped, template_of

_LEADS = {"label": ".", "matrix": ";"}


class Routes:
    """Makes the routes of one contract. Each has all its marks, and no shadows yet."""

    def __init__(self, contract: Contract, outliner: Outliner, warnings: list[str]) -> None:
        self._entries, self._warnings = contract.by_name, warnings
        self._outliner = outliner
        self._fields = Fields(self._outliner, warnings)
        self._payloads = Payloads(contract.by_name, self._outliner, self._fields)

    def _value(self, entry: str | None) -> Schemas:
        return Schemas((self._entries[entry].check,) if entry else ())

    def of(self, exchange: Exchange) -> h.Route:
        operation = exchange.operation
        path, _, fixed_query = exchange.path.partition("?")
        fixed = parse_qsl(fixed_query, keep_blank_values=True)
        security = requirements(operation, self._warnings)
        groups = self._outliner.members(self._value(exchange.params_entry))

        def taken(group: str) -> list[str]:
            keys = (x.key for each in security for x in each.schemes if x.kind == group)
            return [*dict.fromkeys([*keys, *(name for name, _ in fixed if group == "query")])]

        def fields(group: str) -> tuple[h.Field, ...]:
            own = [each for each in operation.parameters if each.group == group]
            return self._fields.parameters(own, groups[group], taken(group)) if own else ()

        query, rest = fields("query"), None
        for whole in (each for each in operation.parameters if each.group == "querystring"):
            query, rest = self._whole_query(whole, groups["query"], taken("query"))
        statuses = [answer.status for answer in exchange.answers]
        responses = tuple(self._response(answer, statuses) for answer in exchange.answers)
        leads = {each.name: _lead(each) for each in operation.parameters if each.group == "path"}
        route = h.Route(
            name=exchange.name,
            method=operation.method,
            template=template_of(path, leads),
            fixed_query=escaped(fixed_query, "/?"),
            params_entry=h.EntryName(exchange.params_entry) if exchange.params_entry else None,
            path=fields("path"),
            query=query,
            query_rest=rest,
            header=fields("header"),
            cookie=fields("cookie"),
            payloads=self._payloads.of(exchange.bodies),
            needs_body=operation.needs_body and bool(exchange.bodies),
            responses=responses,
            accept=_accept(responses),
            refusal_status=422 if "422" in statuses and "400" not in statuses else 400,
            security=security,
        )
        marks = [*(h.Mark(True, name, text or None) for name, text in fixed)]
        marks += self._marks(route.query, groups.get("query", Schemas()), in_query=True)
        marks += self._marks(route.header, groups.get("header", Schemas()), in_query=False)
        return replace(route, marks=tuple(marks))

    def _whole_query(
        self, parameter: Parameter, value: Schemas, reserved: list[str]
    ) -> tuple[tuple[h.Field, ...], h.Field | None]:
        way = parameter.written_as
        if isinstance(way, Media) and way.parsed.essence == URLENCODED:
            return self._fields.form(way, value, (), reserved)
        return (replace(self._fields.parameter(parameter, value), name=""),), None

    def _marks(self, fields: Sequence[h.Field], group: Schemas, in_query: bool) -> Iterator[h.Mark]:
        values = self._outliner.members(group)
        for field in fields:
            is_scalar = not (field.outline.items or field.outline.rest)
            if field.required and field.name and (is_scalar or not in_query):
                only = (
                    None
                    if field.style == "json"
                    else self._outliner.only_string(values[field.name])
                )
                yield h.Mark(in_query, field.name if in_query else field.name.lower(), only)

    def _response(self, answer: Answer, statuses: Sequence[str]) -> h.Response:
        status = answer.status
        least, most = (
            (int(status.replace("XX", end)) for end in ("00", "99"))
            if status != "default"
            else (100, 599)
        )
        best = min(each[0] for each in statuses if each[0] in "23d")
        headers = answer.response.headers if answer.response else ()
        fields = self._fields.parameters(headers, self._value(answer.headers_entry))
        return h.Response(
            least,
            most,
            tuple(replace(field, is_unread=False) for field in fields),
            h.EntryName(answer.headers_entry) if answer.headers_entry else None,
            self._payloads.of(answer.bodies),
            is_success=status[0] == best,
        )


def _lead(parameter: Parameter) -> str:
    way = parameter.written_as
    return _LEADS.get(way.style, "") if isinstance(way, Serialization) else ""


def _accept(responses: Sequence[h.Response]) -> str:
    """Every type that an answer may have, with those of a success first."""
    ordered = sorted(responses, key=lambda response: not response.is_success)
    every = (media for each in ordered for payload in each.payloads for media in payload.media)
    types = (m.content_type if "*" not in m.accepts else _range(m.accepts) for m in every)
    return ", ".join(dict.fromkeys(types))


def _range(pattern: str) -> str:
    """The nearest range that an Accept header can state."""
    kind = pattern.partition("/")[0]
    return f"{kind}/*" if kind.isascii() and kind.isalpha() else "*/*"
