"""Says what a service's answer to one probe comes to."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from samewise.oracle.http.endpoints import Endpoint
from samewise.oracle.http.messages import Fault, Response
from samewise.oracle.http.scalars import read_json
from samewise.support.json import Json
from samewise.traffic.api import Api
from samewise.traffic.findings import Finding
from samewise.traffic.judging import judge_response
from samewise.traffic.reading import content_type_of
from samewise.traffic.service.probes import Probe
from samewise.traffic.service.sender import Answer
from samewise.traffic.service.spots import pointer_of

MALFORMED = (400, 405, 415, 422)
"""The statuses that say a request is wrong in itself."""
UNTESTED = (401, 403, 404, 409, 429)
"""The statuses that any valid request may get, whatever the contract declares."""
_TOO_LARGE = (413, 414, 431)
_OF_GATEWAYS = (401, 403, 405, *_TOO_LARGE)
"""The refusals that often come before any handler runs, and that `default` does not bind."""
_PREDICATES = {
    "required": ("is missing", "is left out"),
    "type": ("has the wrong type", "has another value of its type"),
    "given": ("is given", "is given"),
    "syntax": ("is not JSON", ""),
    "contentType": ("has a media type that is not declared", ""),
    "additionalProperties": ("has an undeclared member", "has an undeclared member"),
    "x-invariants": ("breaks an invariant", ""),
    **dict.fromkeys(("anyOf", "oneOf", "if"), ("fits no one branch", "takes another branch")),
}
"""How a keyword is spoken of in an invalid request, and in a valid one."""
_OCCASIONS = {
    "unknown": "names nothing",
    "deleted": "names what was deleted",
    "page": "is the one that the last page gave",
    "digits": "has many digits",
    "extreme": "has an extreme value",
    "malformed": "does not have its format",
}
"""How each probe that tests no keyword is spoken of."""


@dataclass(frozen=True, slots=True)
class Verdict:
    """An exchange passes if it has no finding, and no reason for being untested."""

    findings: Mapping[Finding, str] = field(default_factory=dict)
    untested: tuple[str, ...] = ()
    is_taken: bool = False
    """Whether the service has carried out a valid request."""
    body: Json = None
    is_stock_refusal: bool = False
    """Whether it is a generated server's own refusal, where the contract declares another body."""


@dataclass(frozen=True, slots=True)
class Standing:
    """What earlier exchanges have shown."""

    twin: int | None
    """The status of the operation's valid request, if that was not taken."""
    is_address_right: bool
    """Whether any operation has been reached."""


def verdict_of(
    api: Api, endpoint: Endpoint, probe: Probe, answer: Answer, standing: Standing
) -> Verdict:
    if answer.response is None or answer.fault:
        sentence = f"The service gives no whole response: {answer.fault}"
        return Verdict({Finding(endpoint.name, "no-response", None, sentence=sentence): ""})
    status = answer.response.status

    def fault(kind: str, words: str) -> Verdict:
        pointer, sentence = pointer_of(probe.path), f"The service {words} {_request(probe)}"
        return Verdict({Finding(endpoint.name, kind, status, pointer, probe.keyword, sentence): ""})

    if probe.keyword == "method" and (400 <= status < 500 or status == 501):
        return Verdict()
    if status >= 500:
        return fault("server-error", "fails on")
    if probe.expectation == "refused":
        is_about_access = status == 401 and not probe.lacks_credentials
        is_sent_to_log_in = 300 <= status < 400 and probe.lacks_credentials
        if status in (standing.twin, 429) or is_about_access or is_sent_to_log_in:
            return Verdict(untested=(f"an invalid request got {status}, which proves nothing",))
        if status < 400:
            kind = "accepted-without-credentials" if probe.lacks_credentials else "accepted-invalid"
            return fault(kind, "accepts")
        return _judged_if_declared(api, endpoint, answer)
    if status in MALFORMED and (probe.expectation == "taken" or status == 405):
        return fault("refused-valid", "refuses")
    if status in MALFORMED and probe.keyword == "malformed":
        return _judged_if_declared(api, endpoint, answer)
    if status in MALFORMED:
        reason = f"a request that a service may fairly refuse got {status}"
        return replace(_judged_if_declared(api, endpoint, answer), untested=(reason,))
    reply = endpoint.reply_for(status)
    is_redirect = 300 <= status < 400 and (not reply or reply.answer.status == "default")
    if status < 400 and not is_redirect:
        judged = _judged(api, endpoint, answer)
        lenient = ("a value was taken that breaks a format or encoding which only annotates",)
        untested = lenient if probe.keyword == "malformed" else judged.untested
        return replace(judged, untested=untested, is_taken=True)
    reason = f"a valid request got {status}" + ", and redirects are not followed" * is_redirect
    # A gateway may send these, so `default` binds only those that must come from a handler.
    is_handled = status in (404, 409) and reply and standing.twin is None and probe.path
    is_bound = standing.is_address_right and (is_handled or _names(endpoint, status))
    if (status in (*UNTESTED, *_TOO_LARGE) and not is_bound) or (is_redirect and reply):
        return Verdict(untested=(reason,))
    judged = _judged(api, endpoint, answer)
    return replace(judged, untested=judged.untested if judged.findings else (reason,))


def _judged_if_declared(api: Api, endpoint: Endpoint, answer: Answer) -> Verdict:
    """A refusal needs no declaring. One that is declared must be as it is declared."""
    assert answer.response
    status = answer.response.status
    is_from_the_server = status in _OF_GATEWAYS and not _names(endpoint, status)
    is_declared = endpoint.reply_for(status) and not is_from_the_server
    judged = _judged(api, endpoint, answer) if is_declared else Verdict()
    is_stock = judged.findings and _is_stock_refusal(answer.response)
    return Verdict(is_stock_refusal=True) if is_stock else judged


def _is_stock_refusal(response: Response) -> bool:
    """Whether it is, in every part, the RFC 9457 problem with which a generated server refuses."""
    try:
        body: Any = read_json(response.body)
    except Fault:
        return False
    if _media_of(response) != "application/problem+json" or not isinstance(body, dict):
        return False
    errors = body.get("errors")
    return (
        body.get("status") == response.status
        and all(isinstance(body.get(name), str) for name in ("type", "title", "detail"))
        and isinstance(errors, list)
        and all(isinstance(x, dict) and {*x} == {"pointer", "detail", "keyword"} for x in errors)
    )


def _media_of(response: Response) -> str:
    return content_type_of(response).partition(";")[0].strip().lower()


def _names(endpoint: Endpoint, status: int) -> bool:
    return any(answer.status == str(status) for answer in endpoint.exchange.answers)


def _request(probe: Probe) -> str:
    """The request in words that hold no value and no operation, so that like faults are one."""
    if probe.lacks_credentials:
        return "a request with no credentials"
    if probe.keyword == "method":
        return "a method that the path does not declare"
    is_invalid, keyword = probe.expectation == "refused", probe.keyword
    if not keyword or not probe.path:
        return "an invalid request" if is_invalid else "a valid request"
    usual = f"breaks `{keyword}`", f"is within `{keyword}`"
    predicate = _PREDICATES.get(keyword, usual)[not is_invalid]
    if keyword in _OCCASIONS:
        return f"a request in which {pointer_of(probe.path)} {_OCCASIONS[keyword]}"
    if probe.expectation == "either":
        return f"a request in which {pointer_of(probe.path)} has a made-up value"
    lead = "a request" if is_invalid else "a valid request"
    return f"{lead} in which {pointer_of(probe.path)} {predicate}"


def _judged(api: Api, endpoint: Endpoint, answer: Answer) -> Verdict:
    assert answer.response
    response, unknown = answer.response, {"/body": answer.gap} if answer.gap else {}
    if answer.gap and (items := _whole_items(endpoint, response)):
        response, unknown = replace(response, body=items), {}
    found = judge_response(api, endpoint.name, response, unknown)
    body = (found.call or {}).get("body")
    return Verdict(found.findings, found.unjudged, body=body)


def stream_types(endpoint: Endpoint) -> dict[str, str]:
    """The format of each media type in which the operation may answer with a stream."""
    bodies = (body for answer in endpoint.exchange.answers for body in answer.bodies)
    carriers = (each for body in bodies if body.kind == "stream" for each in body.carriers)
    return {each.media.parsed.essence: each.format for each in carriers}


def _whole_items(endpoint: Endpoint, response: Response) -> bytes:
    """The first items of a stream that was cut off, or nothing for any other body."""
    if (format_ := stream_types(endpoint).get(_media_of(response))) is None:
        return b""
    start = response.body[: 256 * 1024]
    if format_ == "json-seq":
        return start.rpartition(b"\x1e")[0]
    return start[: start.rfind(b"\n") + 1]
