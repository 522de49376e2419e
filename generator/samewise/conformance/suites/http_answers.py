"""Puts an HTTP case to the oracle, and checks a written one against its answers."""

from dataclasses import replace

from samewise.conformance.suites.http_cases import HttpAnswer, HttpCase, Op
from samewise.conformance.suites.http_differences import describe_http, http_difference
from samewise.oracle import text
from samewise.oracle.fields import Undetermined
from samewise.oracle.http.messages import Refusal, Request
from samewise.oracle.http.wire import Wire


def answer_of(wire: Wire, http: HttpCase, op: Op) -> HttpAnswer:
    """What `wire` makes of the case's call or message. It may raise Undetermined."""
    name, message = http.operation or "", http.message
    if op == "receive":
        assert message is not None
        if isinstance(message, Request):
            return wire.receive_request(message, webhooks=http.is_webhook)
        return wire.receive_response(name, message)
    assert http.call is not None
    if http.status is None:
        return wire.send_request(name, http.call, http.media)
    return wire.send_response(name, http.status, http.call, http.media)


def reconcile_http(http: HttpCase, wire: Wire) -> tuple[HttpCase, str | None]:
    """The case with what the oracle adds to it, and any contradiction between the two."""
    if http.operation is not None:
        http = replace(http, is_webhook=wire.endpoints[http.operation].is_webhook)
    for op in http.ops:
        try:
            written = http.expected(op)
            known = answer_of(wire, http, op)
        except text.TextRefused:
            return http, "a call that is received is JSON"
        except Undetermined:
            continue
        if difference := http_difference(known, written):
            detail = "" if difference.subject == "verdict" else f" ({difference.words})"
            return http, f"to `{op}`, it answers: {describe_http(known)}{detail}"
        if isinstance(known, Refusal) and known.errors is not None:
            http = replace(http, refusal=known)
    return http, None
