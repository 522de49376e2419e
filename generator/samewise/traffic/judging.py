"""Judges one request or one response by the contract."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any
from urllib.parse import unquote

from samewise.ir.media_types import MediaType, is_token
from samewise.ir.operations import Media
from samewise.oracle.fields import AppliedValue, Undetermined
from samewise.oracle.http.bodies import Offer, Offers, Unsupported
from samewise.oracle.http.messages import Fault, Message, Request, Response
from samewise.oracle.http.routing import Match
from samewise.oracle.patterns import UNSETTLED
from samewise.oracle.rules import broken_invariants
from samewise.oracle.validator import Outcome
from samewise.support.causes import folded_key
from samewise.support.json import Json, join_pointer, split_pointer
from samewise.support.recursion import deep
from samewise.traffic import sentences
from samewise.traffic.api import Api
from samewise.traffic.findings import Finding
from samewise.traffic.flaws import Flaw, Flaws
from samewise.traffic.reading import content_type_of
from samewise.traffic.secrets import (
    HIDDEN,
    is_sensitive,
    looks_secret,
    marked_values,
    scalars_in,
    shown,
)

Unknown = Mapping[str, str]
"""The pointers of the parts that a message is known to lack, such as `/body`, each with why."""

_MOST_STEPS_NAMED = 12


@dataclass(frozen=True, slots=True)
class Judgement:
    """What the contract makes of one message."""

    operation: str | None
    """None for a request that is not routed."""
    findings: Mapping[Finding, str]
    """Each with the value at fault, where that is short and is no secret."""
    call: dict[str, Json] | None = None
    """The parts that could be read, whether or not they are valid. No member is dropped."""
    unjudged: tuple[str, ...] = ()
    """Each reason for which some part was not judged."""
    secrets: frozenset[str] = frozenset()
    """The values in it that are `writeOnly`, or are passwords."""

    @property
    def is_valid(self) -> bool:
        return not self.findings and not self.unjudged


@deep
def judge_request(api: Api, request: Request, unknown: Unknown | None = None) -> Judgement:
    """The request's target is relative to the server's URL, and its body is not compressed."""
    try:
        match = api.reader.routers[False].route(request)
    except Undetermined as doubt:
        return Judgement(None, {}, unjudged=(str(doubt),))
    if not isinstance(match, Match):
        return Judgement(None, {_unrouted(api, request, match): ""})
    endpoint = match.endpoint
    judge = _Judge(api, endpoint.name, None, unknown or {})
    with judge.reading(""):
        if entry := endpoint.exchange.params_entry:
            groups = api.reader.parameters(match, request)
            judge.call |= {name: group for name, group in groups.items() if group != {}}
            judge.value(entry, groups)
    operation = endpoint.operation
    judge.body(endpoint.offers, operation.body.media, request, is_due=operation.needs_body)
    return judge.judgement()


@deep
def judge_response(
    api: Api, operation: str, response: Response, unknown: Unknown | None = None
) -> Judgement:
    """The response's body is not compressed, whatever its `Content-Encoding` says."""
    endpoint, status = api.reader.endpoints[operation], response.status
    if not 100 <= status <= 599 or (reply := endpoint.reply_for(status)) is None:
        sentence = f"The status {status} is not declared"
        finding = Finding(operation, "undeclared-status", status, "/status", "enum", sentence)
        return Judgement(operation, {finding: ""})
    judge = _Judge(api, operation, status, unknown or {})
    with judge.reading("/header"):
        if entry := reply.answer.headers_entry:
            headers = api.reader.headers(reply, response)
            judge.call |= {"header": headers} if headers else {}
            judge.value(entry, headers, "header")
    if endpoint.may_have_body(status) and reply.answer.response:
        judge.body(reply.offers, reply.answer.response.body.media, response, is_due=True)
    return judge.judgement()


def folded_path(target: str) -> str:
    """A path that no operation has, with `*` for each segment that may be an id or a secret."""

    def folded(segment: str) -> str:
        is_data = "*" in map(folded_key, filter(None, segment.split(".")))
        return "*" if is_data or looks_secret(segment) else segment

    segments = target.partition("?")[0].split("/")
    more = "/…" * (len(segments) > _MOST_STEPS_NAMED)
    return "/".join(folded(unquote(each)) for each in segments[:_MOST_STEPS_NAMED]) + more


def _unrouted(api: Api, request: Request, status: int) -> Finding:
    method, path = request.method, folded_path(request.target)
    if status == 404:
        sentence = f"No operation has the path {path}"
        return Finding(f"{method} {path}", "undeclared-path", None, sentence=sentence)
    router = api.reader.routers[False]
    closest = max(router.matches(request.target.partition("?")[0]), key=router.rank)
    path = closest.endpoint.exchange.path
    sentence = f"The path {path} has no {method} operation"
    return Finding(f"{method} {path}", "undeclared-method", None, sentence=sentence)


class _Judge:
    """Gathers the findings of one message. Its status is None for a request."""

    def __init__(self, api: Api, operation: str, status: int | None, unknown: Unknown) -> None:
        self._api, self._operation, self._status = api, operation, status
        self._unknown = {pointer.lower(): reason for pointer, reason in unknown.items()}
        self._flaws: list[Flaw] = []
        self._unjudged: list[str] = []
        self._secrets: set[str] = set()
        self.call: dict[str, Json] = {}

    @contextmanager
    def reading(self, pointer: str) -> Iterator[None]:
        """Notes what the wire refuses in one part, or leaves open."""
        try:
            yield
        except Fault as fault:
            for path, keyword in fault.errors:
                steps = tuple(split_pointer(pointer + path))
                folded = tuple(map(folded_key, steps)) if pointer == "/body" else steps
                self._flaws.append(Flaw(steps, folded, keyword, sentences.of_the_wire(keyword)))
        except Undetermined as doubt:
            self._unjudged.append(str(doubt))
        finally:
            self._api.oracle.validator.forget()

    def body(
        self, offers: Offers, declared: Sequence[Media], message: Message, *, is_due: bool
    ) -> None:
        """Judges the body, if the contract declares one."""
        with self.reading("/body"):
            try:
                if offers.all and not self._has_content(offers, declared, message) and is_due:
                    raise Fault.of("required")
            except Unsupported:
                self._refuse_media(MediaType.parse(content_type_of(message)).essence, declared)

    def _has_content(self, offers: Offers, declared: Sequence[Media], message: Message) -> bool:
        """Judges what the body holds, and says whether it holds anything."""
        stated = content_type_of(message)
        offer = offers.matching(stated) if stated else None
        if stated and (message.body or "/body" in self._unknown):
            given = MediaType.parse(stated)
            if not any(MediaType(m.parsed.essence).covers(given) for m in declared):
                # A client reads any JSON type where one is declared, so the value is still kept.
                with suppress(Fault, Undetermined):
                    for value in self._api.reader.body(offers, offer, message) if offer else ():
                        self.call["body"] = value
                raise Unsupported
            if not offer or offer.body.is_unread:
                raise Undetermined("no schema can be applied to a body's media type, such as XML")
        if "/body" in self._unknown:
            raise Undetermined(self._unknown["/body"])
        found = self._api.reader.body(offers, offer, message)
        if found and offer:
            self._content(offer, found[0])
        return bool(found)

    def _refuse_media(self, given: str, declared: Sequence[Media]) -> None:
        is_named = len(given) < 80 and all(map(is_token, given.split("/")))
        found = given if is_named else "of no media type"
        wanted = sentences.either([each.parsed.essence for each in declared])
        predicate = f"is {found}, and should be {wanted}"
        self._flaws.append(Flaw(("body",), ("body",), "contentType", predicate))

    def _content(self, offer: Offer, value: Any) -> None:
        self.call["body"] = value
        if offer.body.entry and offer.body.kind == "stream":
            for index, item in enumerate(value):
                self.value(offer.body.entry, item, "body", index)
                self._api.oracle.validator.forget()
        elif offer.body.entry:
            self.value(offer.body.entry, value, "body")

    def value(self, entry: str, value: Json, *at: str | int) -> None:
        """Judges a value that lies at these steps of the call."""
        oracle = self._api.oracle.at(entry)
        outcome = oracle.validator.outcome(oracle.root, value)
        self._secrets.update(marked_values(outcome))
        if UNSETTLED and not UNSETTLED.isdisjoint(scalars_in(value)):
            raise Undetermined("a pattern runs out of steps on a value")
        folded = tuple(step if isinstance(step, str) else "*" for step in at)
        flaws = Flaws(is_response=self._status is not None).of(outcome)
        for flaw in chain(flaws, _broken_rules(outcome) if outcome.valid else ()):
            self._flaws.append(replace(flaw, path=at + flaw.path, folded=folded + flaw.folded))

    def judgement(self) -> Judgement:
        findings: dict[Finding, str] = {}
        for flaw in self._flaws:
            if reason := self._reason_to_doubt(flaw):
                self._unjudged.append(reason)
            else:
                findings.setdefault(self._finding(flaw), self._detail(flaw))
        unjudged = tuple(dict.fromkeys(self._unjudged))
        return Judgement(self._operation, findings, self.call, unjudged, frozenset(self._secrets))

    def _reason_to_doubt(self, flaw: Flaw) -> str | None:
        """Why the part at fault is not known. A body that is not known still has a media type."""
        pointer = join_pointer("", *flaw.path).lower()
        reasons = (why for at, why in self._unknown.items() if f"{pointer}/".startswith(f"{at}/"))
        return None if flaw.keyword == "contentType" else next(reasons, None)

    def _finding(self, flaw: Flaw) -> Finding:
        side = "request" if self._status is None else "response"
        kind = "leaked-member" if flaw.keyword == "writeOnly" else f"invalid-{side}"
        pointer = join_pointer("", *flaw.folded)
        sentence = f"In the {side}, {pointer or 'the call'} {flaw.predicate}"
        return Finding(self._operation, kind, self._status, pointer, flaw.keyword, sentence)

    def _detail(self, flaw: Flaw) -> str:
        if not flaw.found or not (text := shown(flaw.found[0])):
            return ""
        security = self._api.reader.endpoints[self._operation].operation.security
        keys = {each.scheme.key.lower() for every in security.alternatives for each in every}
        is_named = any(is_sensitive(str(step)) or str(step).lower() in keys for step in flaw.path)
        is_marked = not self._secrets.isdisjoint(scalars_in(flaw.found[0]))
        return HIDDEN if is_named or is_marked else text


def _broken_rules(outcome: Outcome) -> Iterator[Flaw]:
    """The invariants that a value breaks, which its checks accept."""
    validator = outcome.site.validator
    if "x-invariants" in validator.words:
        place = AppliedValue.of(outcome.value, [outcome])
        for path, site, index in broken_invariants(validator, place):
            rule = site.written["x-invariants"][index]
            words = ": ".join(str(rule[key]) for key in ("id", "message") if key in rule)
            folded = tuple(folded_key(str(step)) for step in path)
            yield Flaw(path, folded, "x-invariants", f"breaks the rule {words or rule['rule']}")
