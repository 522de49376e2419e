"""Says whether each URL at which an operation or a channel was served still serves it."""

import functools
import itertools
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from samewise.diff.changes import Change, noted
from samewise.diff.classes import ChangeClass
from samewise.ir.access import Server, ServerVariable

_URL = re.compile(r"(?:([A-Za-z{][\w+.{}-]*):(?=/))?(?://([^/]*))?(.*)", re.DOTALL)
_VARIABLE = re.compile(r"\{([^{}]*)\}")
_ANY_VALUE = "{}"
"""Stands in a URL for every value of a variable that lists none."""
_DEFAULT_PORTS = {"http": ":80", "https": ":443", "ws": ":80", "wss": ":443"}
_MOST_URLS = 10_000


@dataclass(frozen=True, slots=True)
class _Url:
    """A server's URL, in which a part that is not stated is empty."""

    scheme: str
    host: str
    path: str

    @staticmethod
    def parse(text: str) -> "_Url":
        found = _URL.fullmatch(text.strip())
        scheme, host, path = found.groups("") if found else ("", "", text)
        host = host.lower().removesuffix(_DEFAULT_PORTS.get(scheme.lower(), ""))
        return _Url(scheme.lower(), host, path.rstrip("/"))


def server_changes(before: tuple[Server, ...], after: tuple[Server, ...]) -> Iterator[Change]:
    """A change for each old URL that is no longer offered. Its message has no subject yet."""
    if [(s.url, s.variables) for s in before] == [(s.url, s.variables) for s in after]:
        return
    offered = _offered(after)
    if not before:
        # It was served at the root of a host that the document did not name, and now may.
        if not any(host or not path for host, path in offered):
            yield noted("server-removed", after[0].place, "is no longer served at /")
        return
    for server in before:
        if any((server.url, server.variables) == (each.url, each.variables) for each in after):
            continue
        if (urls := _expanded(server)) is None:
            words = f"was served at {server.url}, which has too many values to compare"
            yield noted("not-compared", server.place, words, ChangeClass.UNPROVEN)
        elif gone := [url for url in urls if not _is_offered(_Url.parse(url), offered)]:
            shown = server.url if _ANY_VALUE in gone[0] else gone[0]
            now = ", ".join(each.url for each in after) or "/"
            words = f"is no longer served at {shown}, and has the servers {now}"
            yield noted("server-removed", server.place, words)


def _offered(servers: tuple[Server, ...]) -> dict[tuple[str, str], set[str]]:
    """The schemes with which each host and path are served."""
    found: dict[tuple[str, str], set[str]] = {}
    for text in (
        [url for server in servers for url in _expanded(server) or ()] if servers else ["/"]
    ):
        url = _Url.parse(text)
        found.setdefault((url.host, url.path), set()).add(url.scheme)
    return found


def _is_offered(url: _Url, offered: dict[tuple[str, str], set[str]]) -> bool:
    """Whether the URL is still served. A URL with no scheme matches any scheme."""
    schemes = offered.get((url.host, url.path), set())
    return bool(schemes) and (not url.scheme or not schemes.isdisjoint(("", url.scheme)))


@functools.lru_cache(maxsize=64)
def _expansions(url: str, variables: tuple[ServerVariable, ...]) -> list[str] | None:
    used = [variable for variable in variables if f"{{{variable.name}}}" in url]
    choices = [dict.fromkeys((v.default, *(v.choices or [_ANY_VALUE]))) for v in used]
    if math.prod(map(len, choices)) > _MOST_URLS:
        return None

    def filled(values: tuple[str, ...]) -> str:
        by_name = {variable.name: value for variable, value in zip(used, values, strict=True)}
        return _VARIABLE.sub(lambda found: by_name.get(found[1], _ANY_VALUE), url)

    return list(map(filled, itertools.product(*choices)))


def _expanded(server: Server) -> list[str] | None:
    """Each URL that the server stands for, the default first; None if there are too many."""
    return _expansions(server.url, server.variables)
