"""Probes how requests are routed, and what is refused before any codec is asked."""

from dataclasses import replace
from urllib.parse import unquote

from samewise.conformance.derive.http.collector import Collector, Draft
from samewise.conformance.derive.http.slots import with_content
from samewise.oracle.http.endpoints import Endpoint
from samewise.oracle.http.messages import Request
from samewise.support.json import Json

_METHODS = ("DELETE", "PUT", "PATCH", "POST", "GET")


def probe_route(cases: Collector, base: Draft, request: Request) -> None:
    """Adds the cases that start from one operation's valid request, if none like it came before."""
    endpoint = base.endpoint
    path, mark, query = request.target.partition("?")

    def at(what: str, other: str) -> None:
        if other != path:
            cases.message(what, base, replace(request, target=other + mark + query))

    if cases.is_first("route", endpoint.is_webhook, bool(endpoint.template.variables)):
        at("an unknown path", f"/no-such-path{path}/no/such/path")
        at("a path that differs by a last slash", path[:-1] if path[1:][-1:] == "/" else f"{path}/")
        at("a path in capitals", path.upper())
        if path[1:2].isalnum():
            at("an encoded letter in the path", f"/%{ord(path[1]):02X}{path[2:]}")
        taken = {each.method for each in cases.wire.endpoints.values() if _is_twin(each, endpoint)}
        for method in [method for method in _METHODS if method not in taken][:1]:
            cases.message("an undeclared method", base, replace(request, method=method))
        for name in endpoint.template.variables[-1:]:
            texts = endpoint.template.match(path) or {}
            at("an encoded dot segment", endpoint.template.filled(texts | {name: "%2e%2E"}))
    if cases.is_first("call", bool(endpoint.exchange.params_entry)):
        cases.invalid("a call that is not JSON", base, b"{")
        cases.invalid("a call that is no object", base, b"[]")
        cases.invalid("an undeclared parameter", base.having(query={"undeclared": 1}))
        undeclared = replace(request, target=f"{path}?{query}&undeclared=1")
        cases.message("an undeclared parameter", base, undeclared)
    if not endpoint.offers.all and cases.is_first("no body"):
        cases.invalid("an undeclared body", base.having(body="a"))
        cases.message("an undeclared body", base, with_content(request, "text/plain", b"a"))
    if endpoint.template.variables and not cases.has_seen("rival"):
        _probe_rival(cases, base)


def _is_twin(first: Endpoint, second: Endpoint) -> bool:
    return first.template.shape == second.template.shape


def _probe_rival(cases: Collector, base: Draft) -> None:
    """Tries to send, for a variable, the fixed segment that another operation has in its place."""
    own, values = base.endpoint.template.segments, base.call.get("path")
    for other in cases.wire.endpoints.values():
        theirs = other.template.segments
        if other.method != base.endpoint.method or len(theirs) != len(own):
            continue
        differing = [(a, b) for a, b in zip(own, theirs, strict=True) if a.fixed != b.fixed]
        for ours, fixed in differing if len(differing) == 1 else ():
            if ours.fixed == ("", "") and not fixed.variables and isinstance(values, dict):
                before = len(cases.cases)
                rival: dict[str, Json] = {ours.variables[0]: unquote(fixed.fixed[0])}
                cases.awkward("another operation's path", base.having(path=values | rival))
                if len(cases.cases) > before:
                    cases.is_first("rival")
                    return
