"""Lets the pages of some origins call the mock from a browser."""

import ipaddress
import re
from collections.abc import Iterable
from dataclasses import replace

from samewise.ir.media_types import is_token
from samewise.oracle.http.messages import Headers, Request, Response, lines_of
from samewise.support.errors import SamewiseError
from samewise.traffic.mock.problems import Problem

_ORIGIN = re.compile(r"([a-z][a-z0-9+.-]*)://([a-z0-9._-]+|\[[0-9a-f:.]+\])(?::([0-9]{1,5}))?")
_USUAL_PORTS = {"http": "80", "https": "443"}
_PREFIX = "access-control-"


class Cors:
    """Allows the origins on loopback, and those that are named. `*` names them all."""

    def __init__(self, origins: Iterable[str] = ()) -> None:
        self._named = {*map(_as_browsers_write_it, origins)}

    def preflight(self, request: Request) -> Response | None:
        """The answer, if the request is a preflight.

        It allows any path and method, so that the page can then read the 404 or 405 itself.
        """
        methods = _tokens(request, "access-control-request-method")
        if request.method != "OPTIONS" or not (methods and lines_of(request.headers, "origin")):
            return None
        if self._allowed_origin(request) is None:
            detail = "Pages of this origin may not call the mock. Name it with --origin."
            raise Problem(403, detail, "Origin")
        granted = {
            "allow-methods": methods[0],
            "allow-headers": ", ".join(_tokens(request, "access-control-request-headers")),
            "allow-private-network": "true"
            * bool(_tokens(request, "access-control-request-private-network")),
        }
        return Response(204, tuple((_PREFIX + k, value) for k, value in granted.items() if value))

    def shared(self, request: Request, response: Response) -> Response:
        """The response, with the headers that let an allowed origin read all of it."""
        headers: Headers = (*response.headers, ("vary", "Origin"))
        if lines_of(request.headers, "origin"):
            # What the contract declares of these would overrule the origins that are allowed.
            decided = ("allow-origin", "allow-credentials", "expose-headers")
            headers = tuple(x for x in headers if x[0].removeprefix(_PREFIX) not in decided)
        if origin := self._allowed_origin(request):
            names = dict.fromkeys(name for name, _ in headers if not name.startswith(_PREFIX))
            headers += (
                (f"{_PREFIX}allow-origin", origin),
                (f"{_PREFIX}allow-credentials", "true"),
                (f"{_PREFIX}expose-headers", ", ".join(names)),
            )
        return replace(response, headers=headers)

    def _allowed_origin(self, request: Request) -> str | None:
        if len(lines := lines_of(request.headers, "origin")) != 1:
            return None
        origin, parts = lines[0], _ORIGIN.fullmatch(lines[0])
        is_named = origin in self._named or ("*" in self._named and (parts or origin == "null"))
        return origin if is_named or (parts and _is_loopback(parts[2])) else None


def _tokens(request: Request, name: str) -> list[str]:
    words = (word.strip() for line in lines_of(request.headers, name) for word in line.split(","))
    return [*filter(is_token, words)]


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def _as_browsers_write_it(origin: str) -> str:
    if origin in ("*", "null"):
        return origin
    if not (parts := _ORIGIN.fullmatch(origin.strip().lower().removesuffix("/"))):
        fix = "write a scheme, a host and any port, as in https://shop.example:8443"
        raise SamewiseError(f"--origin {origin!r} is not an origin", fix=fix)
    scheme, host, port = parts.groups()
    return f"{scheme}://{host}" + f":{port}" * (port not in (None, _USUAL_PORTS.get(scheme)))
