"""Gives a Contract its clients and servers: their routes, methods and replies, all named."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from samewise.ir import http as h
from samewise.ir.contract import Contract
from samewise.ir.operations import Exchange
from samewise.ir.shapes import Doc
from samewise.lower.http.access import base_url
from samewise.lower.http.arguments import record_of
from samewise.lower.http.outlines import Outliner, Schemas
from samewise.lower.http.routes import Routes
from samewise.lower.http.routing import indistinct, routed
from samewise.schema.nodes import Place
from samewise.support.identifiers import exported, in_ascii, pascal

_MOST_UNGROUPED = 40
_LONGEST = 80
"""Some languages name a file after a method, and add to its name."""
_FORMAT_WORDS = {"json-lines": "Lines", "json-seq": "Items", "event-data": "Events"}


class _Names:
    """Hands out names in ASCII that differ in more than their letter case."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def claim(self, words: str) -> str:
        name, count = words, 1
        while name.lower() in self._taken:
            name = f"{words}{(count := count + 1)}"
        self._taken.add(name.lower())
        return name


def _plain(words: str) -> str:
    return exported(words if words.isascii() else pascal(in_ascii(words)), "Op")[:_LONGEST]


def with_http(contract: Contract, parts: Sequence[str]) -> Contract:
    """The contract with its tables. `parts` says which of `client` and `server` are wanted."""
    warnings, names, interfaces = list[str](), _Names(), []
    outliner, exchanges = Outliner(contract.checks), contract.service.exchanges
    routes = Routes(contract, outliner, warnings)
    usable = [each for each in exchanges if _is_usable(contract, outliner, each, warnings)]
    for prefix, (sends, receives) in (
        ("", ("client", "server")),
        ("Webhook", ("server", "client")),
    ):
        if own := [each for each in usable if each.operation.is_sent_by_api == bool(prefix)]:
            urls = [base_url(each.operation) for each in own]
            usual = Counter(urls).most_common(1)[0][0]
            pairs = zip(map(routes.of, own), urls, strict=True)
            found, order = routed([replace(r, server="" if u == usual else u) for r, u in pairs])
            if receives in parts:
                warnings += _unreachable(own, found)
            each = zip(own, found, _groups(own), strict=True)
            endpoints = tuple(_endpoint(contract, *three, names) for three in each)
            has = sends in parts, receives in parts
            interfaces.append(h.Interface(prefix, endpoints, order, *has, usual))
    every = (way for each in interfaces for e in each.endpoints for way in e.route.security)
    schemes = tuple(dict.fromkeys(scheme for way in every for scheme in way.schemes))
    http = h.Http(tuple(interfaces), schemes) if interfaces else None
    return replace(contract, http=http, warnings=(*contract.warnings, *dict.fromkeys(warnings)))


def _is_usable(
    contract: Contract, outliner: Outliner, exchange: Exchange, warnings: list[str]
) -> bool:
    """Whether a call can be valid, and its parameters and headers have records."""
    entries = [exchange.params_entry, *(answer.headers_entry for answer in exchange.answers)]
    records = [record_of(contract, contract.by_name[each].shape) for each in entries if each]
    groups = outliner.members(Schemas((contract.by_name[entries[0]].check,) if entries[0] else ()))
    required = (p for p in exchange.operation.parameters if p.required and p.group in groups)
    values = (outliner.members(groups[each.group])[each.name] for each in required)
    if None not in records and all(map(outliner.can_be_valid, values)):
        return True
    cause = "no value is valid for a required parameter or header, so this operation has no method"
    warnings.append(str(exchange.operation.place.error(cause)))
    return False


def _unreachable(exchanges: Iterable[Exchange], routes: list[h.Route]) -> list[str]:
    places = {each.name: each.operation.place for each in exchanges}
    cause = "a server cannot tell this operation from {}, which gets its requests"
    return [str(places[r.name].error(cause.format(first.name))) for first, r in indistinct(routes)]


def _groups(exchanges: Sequence[Exchange]) -> list[str]:
    tags = [next(iter(each.operation.tags), "other") for each in exchanges]
    if len(tags) <= _MOST_UNGROUPED or len({*tags}) < 2:
        return [""] * len(tags)
    names: dict[str, str] = {}
    return [names.setdefault((own := _plain(pascal(tag))).lower(), own) for tag in tags]


def _endpoint(
    contract: Contract, exchange: Exchange, route: h.Route, group: str, names: _Names
) -> h.Endpoint:
    words = names.claim(_plain(exchange.operation.words))
    methods = [h.Method(words, 0 if route.payloads else None)]
    for index, payload in [*enumerate(route.payloads)][1:]:
        methods.append(h.Method(names.claim(f"{words}With{_words_for(payload)}"), index))
    labels, replies = _Names(), []
    for index, (answer, response) in enumerate(zip(exchange.answers, route.responses, strict=True)):
        status = answer.status.replace("default", "Default")
        doc = _doc(answer.response.described_at) if answer.response else Doc("A success.")
        replies.append(h.Reply(labels.claim(status), index, 0 if response.payloads else None, doc))
        for other, payload in [*enumerate(response.payloads)][1:]:
            replies.append(h.Reply(labels.claim(status + _words_for(payload)), index, other, doc))
    doc = _doc(exchange.operation.place)
    endpoint = h.Endpoint(route, tuple(methods), tuple(replies), "reply", doc, group)
    payloads = [endpoint.payload(reply) for reply in endpoint.successes]
    types = {p and (p.kind, p.entry and contract.by_name[p.entry].name) for p in payloads}
    if len(types) > 1:
        return endpoint
    return replace(endpoint, returns="nothing" if types == {None} else "body")


def _words_for(payload: h.Payload) -> str:
    """What tells a body's type from the first."""
    media = payload.media[0]
    subtype = media.accepts.rpartition("/")[2].removeprefix("x-").removeprefix("vnd.")
    is_telling = "*" not in subtype and subtype not in ("", "plain", "octet-stream")
    if media.format in ("json", "text", "bytes") and is_telling:
        return pascal(in_ascii(subtype))[:30]
    return _FORMAT_WORDS.get(media.format) or pascal(media.format)


def _doc(place: Place) -> Doc:
    stated = (place.get(key).value for key in ("summary", "description"))
    texts = dict.fromkeys(text.strip() for text in stated if isinstance(text, str) and text.strip())
    return Doc("\n\n".join(texts), place.get("deprecated").value is True)
