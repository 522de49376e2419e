"""Decides which of a recording's hosts are the API's, and what comes before its paths there."""

from collections import Counter
from collections.abc import Sequence
from urllib.parse import urlsplit

from samewise.support.errors import SamewiseError
from samewise.traffic.api import ROOT, Api
from samewise.traffic.har.entries import Entry, origin_of
from samewise.traffic.servers import Base, Origin, base_of

Hosts = dict[Origin, list[Base]]


def chosen_hosts(api: Api, urls: Sequence[str]) -> Hosts:
    """The servers that the user names. One with no path may have the document's prefix, or none."""
    hosts: Hosts = {}
    for url in urls:
        try:
            parts = urlsplit(url if "://" in url else f"http://{url}")
            origin = origin_of(parts)
        except ValueError:
            origin = None
        if origin is None:
            fix = "write it as http://localhost:8000 or https://staging.example.com/v1"
            raise SamewiseError("--server takes an HTTP URL", fix=fix)
        bases = [base_of(parts.path, {})] if parts.path.strip("/") else [*api.bases, ROOT]
        hosts.setdefault(origin, []).extend(bases)
    return hosts


def declared_hosts(api: Api, entries: Sequence[Entry]) -> Hosts:
    """The recorded hosts that a server's URL names."""
    origins = dict.fromkeys(entry.origin for entry in entries if entry.origin)
    found = {origin: [base for base in api.bases if base.is_at(origin)] for origin in origins}
    return {origin: bases for origin, bases in found.items() if bases}


def likeliest_hosts(api: Api, entries: Sequence[Entry], bases: Sequence[Base]) -> Hosts:
    """The host that got the most requests of the API under these prefixes, and any equal to it.

    A browser's own request for a page counts only if no program made one, since every site has `/`.
    """
    counts = Counter[tuple[bool, Origin]]()
    for entry in entries if bases else ():
        if entry.origin and (request := api.under(bases, entry.head)) and api.routes(request):
            counts[not entry.is_for_a_page, entry.origin] += 1
    scores = {origin: (is_call, count) for (is_call, origin), count in sorted(counts.items())}
    best = max(scores.values(), default=None)
    return {origin: [*bases] for origin, score in scores.items() if score == best}
