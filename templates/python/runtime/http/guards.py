"""Finds the credentials of a request, and words what a server says when it refuses one."""

import base64
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from http.client import responses

from ..values import Violation
from .operations import Basic
from .paths import Refusal
from .reading import Pairs
from .tables import Route, Scheme
from .text import is_header_text, unescaped
from .wire import Arrival


@dataclass(frozen=True, slots=True)
class Problem:
    """Why a request gets no reply from a handler."""

    status: int
    detail: str
    errors: Sequence[Violation] = ()

    def to_json(self) -> str:
        """As RFC 9457 has it."""
        errors = [
            {"pointer": each.path, "detail": each.message, "keyword": each.keyword}
            for each in self.errors
        ]
        title = responses.get(self.status, "Error")
        head = {"type": "about:blank", "title": title, "status": self.status}
        whole = {**head, "detail": self.detail, "errors": errors}
        return json.dumps(whole, separators=(",", ":"))


def _credential(scheme: Scheme, arrival: Arrival) -> str | Basic | None:
    """One that is empty, malformed or given twice is missing."""
    texts: Sequence[str]
    if scheme.kind == "query":
        texts = arrival.query.decoded.get(scheme.key, ())
        return unescaped(texts[0]) if len(texts) == 1 else None
    if scheme.kind == "cookie":
        texts = Pairs.of_cookies(arrival.lines).raw.get(scheme.key, ())
    else:
        name = scheme.key.lower() if scheme.kind == "header" else "authorization"
        texts = arrival.lines.get(name, ())
    if len(texts) != 1 or not is_header_text(texts[0]):
        return None
    if scheme.kind in ("header", "cookie"):
        return texts[0]
    word, _, token = texts[0].partition(" ")
    if word.lower() != (scheme.key or "Basic").lower():
        return None
    return token.strip() if scheme.kind == "token" else _basic(token.strip())


def _basic(token: str) -> Basic | None:
    try:
        text = base64.b64decode(token, validate=True).decode()
    except ValueError:
        return None
    username, colon, password = text.partition(":")
    return Basic(username, password) if colon and text != ":" else None


def credentials_of(arrival: Arrival) -> tuple[Mapping[str, object], Sequence[str]]:
    """Those of the first requirement that is met, and its scopes; or a Refusal."""
    for requirement in arrival.route.security:
        given = {x.name: _credential(x, arrival) for x in requirement.schemes}
        if all(given.values()):
            return given, requirement.scopes
    missing = Refusal(401, "The request lacks the credentials that it needs.")
    raise with_challenge(missing, arrival.route)


def with_challenge(refused: Refusal, route: Route) -> Refusal:
    """The refusal, with the WWW-Authenticate header that a 401 must have."""
    if refused.status != 401 or "www-authenticate" in dict(refused.headers):
        return refused
    schemes = (scheme for each in route.security for scheme in each.schemes)
    line = "www-authenticate", ", ".join(dict.fromkeys(map(_challenge, schemes)))
    return Refusal(401, refused.detail, [*refused.headers, line], refused.errors)


def _challenge(scheme: Scheme) -> str:
    if scheme.kind == "basic":
        return 'Basic realm="api", charset="UTF-8"'
    return scheme.key if scheme.kind == "token" else "ApiKey"
