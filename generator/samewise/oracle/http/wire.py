"""Says what sending a call, or receiving a message, must come to."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, Self

from samewise.ir.operations import Exchange
from samewise.oracle.contract import Oracle
from samewise.oracle.fields import Undetermined
from samewise.oracle.http import parameters, styles
from samewise.oracle.http.bodies import Offers, Unsupported
from samewise.oracle.http.codecs import Codecs
from samewise.oracle.http.endpoints import GROUPS, Endpoint, Reply
from samewise.oracle.http.fields import Field, decode_or_none
from samewise.oracle.http.forms import Form
from samewise.oracle.http.messages import (
    Fault,
    Faults,
    Headers,
    Message,
    Received,
    Refusal,
    Request,
    Response,
    under,
)
from samewise.oracle.http.pairs import split_pairs
from samewise.oracle.http.routing import Match, Router
from samewise.oracle.http.scalars import read_json
from samewise.support.json import Json, join_pointer

BODY_LIMIT = 10 * 1024 * 1024
_UNREAD_HEADERS = ("accept", "content-type")
_UNDECLARED_STATUS = Refusal((("/status", "enum"),))


class Wire:
    """Sends and receives the requests and responses of one contract that has `http`.

    An operation goes by its name, such as `GET /pets/{id}`, and a call is given as JSON text. Each
    method raises Undetermined where docs/wire.md allows more than one answer. Call them under
    `recursion.deep`.
    """

    def __init__(
        self,
        exchanges: Iterable[Exchange],
        codecs: Codecs,
        router: Callable[[Iterable[Endpoint]], Router] = Router,
    ) -> None:
        self.codecs = codecs
        self.endpoints = {exchange.name: Endpoint(exchange, codecs) for exchange in exchanges}
        self.routers = {
            webhooks: router(e for e in self.endpoints.values() if e.is_webhook == webhooks)
            for webhooks in (False, True)
        }
        """That of the webhooks and callbacks under True, and that of the API under False."""

    @classmethod
    def of(cls, oracle: Oracle) -> Self:
        return cls(oracle.service.exchanges, Codecs(oracle))

    def send_request(
        self, operation: str, call: bytes, media: str | None = None
    ) -> Request | Refusal:
        """The request for a call. `media` chooses the body's type, as a Content-Type would."""
        endpoint, faults = self.endpoints[operation], Faults()
        for groups in faults.attempt("", partial(_read_call, call)):
            body = [groups.pop("body")] if "body" in groups else []
            is_due = endpoint.operation.needs_body
            written = faults.attempt("", partial(_write_body, endpoint.offers, body, media, is_due))
            heads = faults.attempt("", partial(self._write_parameters, endpoint, groups))
            if not faults.errors:
                headers, content = _with_body(heads[0].headers, written[0])
                request = Request(endpoint.method, heads[0].target, headers, content)
                faults.attempt("", partial(self._check_route, endpoint, request))
                if not faults.errors:
                    return request
        return faults.refusal()

    def receive_request(
        self, request: Request, *, webhooks: bool = False, limit: int = BODY_LIMIT
    ) -> Received | Refusal:
        """The operation and call that a request stands for, or how a server refuses it."""
        match = self.routers[webhooks].route(request)
        if isinstance(match, int) or len(request.body) > limit:
            return Refusal((), match if isinstance(match, int) else 413)
        endpoint, faults = match.endpoint, Faults()
        try:
            is_due = endpoint.operation.needs_body
            body = faults.attempt("", partial(_read_body, endpoint.offers, request, is_due))
        except Unsupported:
            return Refusal((), 415)
        groups = faults.attempt("", partial(self._read_parameters, match, request))
        if not faults.errors:
            return Received(endpoint.name, groups[0] | body[0])
        declared = {reply.answer.status for reply in endpoint.replies}
        return faults.refusal(422 if "422" in declared and "400" not in declared else 400)

    def send_response(
        self, operation: str, status: int, call: bytes, media: str | None = None
    ) -> Response | Refusal:
        """The response of this status whose document is `{"header": {…}, "body": …}`."""
        endpoint, faults = self.endpoints[operation], Faults()
        if (reply := endpoint.reply_for(status)) is None:
            return _UNDECLARED_STATUS
        for members in faults.attempt("", partial(_read_call, call)):
            body = [members.pop("body")] if "body" in members else []
            is_due = endpoint.may_have_body(status)
            if body and reply.offers.all and not is_due:
                raise Undetermined("whether a body is dropped or refused here is left open")
            written = faults.attempt("", partial(_write_body, reply.offers, body, media, is_due))
            own = members.pop("header", {}) if reply.answer.headers_entry else {}
            faults.attempt("", partial(_require_empty, members))
            headers = faults.attempt("/header", partial(self._write_headers, reply, own))
            if not faults.errors:
                return Response(status, *_with_body(headers[0], written[0]))
        return faults.refusal()

    def receive_response(self, operation: str, response: Response) -> Received | Refusal:
        """The document that a response to this operation stands for."""
        endpoint, faults = self.endpoints[operation], Faults()
        if (reply := endpoint.reply_for(response.status)) is None:
            return _UNDECLARED_STATUS
        body: list[dict[str, Json]] = [{}]
        try:
            if endpoint.may_have_body(response.status):
                body = faults.attempt("", partial(_read_body, reply.offers, response, True))
        except Unsupported:
            faults.errors.append(("/body", "contentType"))
        headers = faults.attempt("/header", partial(self._read_headers, reply, response))
        if faults.errors:
            return faults.refusal()
        call: dict[str, Json] = {"header": headers[0]} if headers[0] else {}
        return Received(operation, call | body[0])

    def _write_headers(self, reply: Reply, given: Json) -> Headers:
        entry = reply.answer.headers_entry
        values: Any = self.codecs.judge(entry, given) if entry else {}
        return parameters.write_headers(reply.headers, values)

    def _read_headers(self, reply: Reply, response: Response) -> Json:
        values = parameters.read_headers(reply.headers, response.headers)
        return self.codecs.judge(entry, values) if (entry := reply.answer.headers_entry) else {}

    def _write_parameters(self, endpoint: Endpoint, given: dict[str, Json]) -> Request:
        """The request, less its body."""
        groups: Any = {}
        if entry := endpoint.exchange.params_entry:
            groups = self.codecs.judge(entry, given)
        else:
            _require_empty(given)
        faults, fields = Faults(), endpoint.fields
        path, header, cookie = (groups.get(group, {}) for group in ("path", "header", "cookie"))
        texts = faults.attempt("/path", partial(parameters.write_path, fields["path"], path))
        query = faults.attempt("/query", partial(_write_query, endpoint, groups))
        lines = faults.attempt(
            "/header", partial(parameters.write_headers, fields["header"], header)
        )
        pairs = faults.attempt("/cookie", partial(parameters.write_pairs, endpoint.cookies, cookie))
        if misread := [name for own in texts for name in _misread(endpoint, own)]:
            if faults.errors:
                raise Undetermined("whether a path is checked after another fault is left open")
            raise _at_variables(misread)
        faults.raise_any()
        if pairs[0] and "cookie" in dict(lines[0]):
            raise Undetermined("how a Cookie header and cookies are joined is left open")
        cookies = (("cookie", "; ".join(pairs[0])),) if pairs[0] else ()
        whole = "&".join(filter(None, [endpoint.template.query, query[0]]))
        target = endpoint.template.filled(texts[0]) + f"?{whole}" * bool(whole)
        return Request(endpoint.method, target, lines[0] + cookies)

    def _check_route(self, endpoint: Endpoint, request: Request) -> None:
        match = self.routers[endpoint.is_webhook].route(request)
        if isinstance(match, int) or match.endpoint is not endpoint:
            rival = None if isinstance(match, int) else match.endpoint.template
            if rival is None or rival.shape == endpoint.template.shape:
                raise Undetermined("whether a call is sent that looks like its twin's is left open")
            raise _at_variables(endpoint.template.variables)

    def _read_parameters(self, match: Match, request: Request) -> dict[str, Json]:
        endpoint, faults = match.endpoint, Faults()
        if (entry := endpoint.exchange.params_entry) is None:
            return {}
        fields, query = endpoint.fields, request.target.partition("?")[2]
        read = [f for f in fields["header"] if f.required or f.name.lower() not in _UNREAD_HEADERS]
        readers: dict[str, Callable[[], Json]] = {
            "path": partial(parameters.read_path, fields["path"], match.texts),
            "query": partial(_read_query, endpoint, query),
            "header": partial(parameters.read_headers, read, request.headers),
            "cookie": partial(parameters.read_cookies, endpoint.cookies, request.headers),
        }
        is_text = isinstance(endpoint.whole_query, Field)
        groups = [group for group in GROUPS if group in endpoint.types.members]
        groups = [group for group in groups if query or group != "query" or not is_text]
        values = {g: value for g in groups for value in faults.attempt(f"/{g}", readers[g])}
        faults.raise_any()
        judged: Any = self.codecs.judge(entry, values)
        if is_text and judged.get("query") == {}:
            raise Undetermined("whether a query of `{}` is an empty group is left open")
        return {group: value for group, value in judged.items() if value != {}}


def _read_call(call: bytes) -> dict[str, Json]:
    if not isinstance(value := read_json(call), dict):
        raise Fault.of("type")
    return value


def _require_empty(members: dict[str, Json]) -> None:
    """Checks the members of a call that have no entry to judge them."""
    if any(member != {} for member in members.values()):
        raise Fault.of("additionalProperties")


def _write_query(endpoint: Endpoint, groups: dict[str, Any]) -> str:
    whole = endpoint.whole_query
    if "query" not in groups:
        return ""
    if whole is None:
        return "&".join(parameters.write_pairs(endpoint.query, groups["query"]))
    if isinstance(whole, Form):
        return whole.write(groups["query"])
    if styles.is_left_out(whole, groups["query"]):
        return ""
    if not (written := styles.write_text(whole, groups["query"])) and whole.required:
        raise Undetermined("whether a required query may be sent empty is left open")
    return written


def _read_query(endpoint: Endpoint, query: str) -> Json:
    if (whole := endpoint.whole_query) is not None:
        return whole.read(query) if isinstance(whole, Form) else styles.read_text(whole, query)
    fixed = (decode_or_none(name) for name, _ in split_pairs(endpoint.template.query))
    return parameters.read_query(endpoint.query, query, [*filter(None, fixed)])


def _misread(endpoint: Endpoint, texts: dict[str, str]) -> list[str]:
    """The variables of each segment from which a receiver would not get these texts back."""
    return [
        name
        for segment in endpoint.template.segments
        if segment.match(segment.filled(texts)) != {name: texts[name] for name in segment.variables}
        for name in segment.variables
    ]


def _at_variables(names: Sequence[str]) -> Fault:
    return Fault((join_pointer("/path", name), "style") for name in names)


def _write_body(
    offers: Offers, body: list[Json], media: str | None, is_due: bool
) -> tuple[str, bytes] | None:
    if body and not offers.all:
        raise Fault.of("additionalProperties")
    if body:
        return under("/body", partial(offers.write, body[0], media))
    if is_due and offers.all:
        raise Fault.of("required")
    return None


def _with_body(headers: Headers, body: tuple[str, bytes] | None) -> tuple[Headers, bytes]:
    if body is None:
        return headers, b""
    others = (header for header in headers if header[0] != "content-type")
    return (*others, ("content-type", body[0])), body[1]


def _read_body(offers: Offers, message: Message, is_due: bool) -> dict[str, Json]:
    found = under("/body", partial(offers.read, message))
    if not found and is_due and offers.all:
        raise Fault.of("required")
    return {"body": found[0]} if found else {}
