"""Makes the probes that each differ in one thing from a call which the service has taken."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from typing import Literal

from samewise.oracle.http.messages import Request
from samewise.oracle.paths import Path, at
from samewise.oracle.text import write
from samewise.oracle.traversal import branches_of
from samewise.sampling import patterns
from samewise.sampling.sampler import Sampler
from samewise.support.json import Json
from samewise.traffic.api import Api
from samewise.traffic.service import names
from samewise.traffic.service.composer import Composer
from samewise.traffic.service.containers import container_edges
from samewise.traffic.service.edges import Edge, scalar_edges
from samewise.traffic.service.memory import Memory
from samewise.traffic.service.spots import DEEPEST, Call, Sites, Spot, pointer_of

Expectation = Literal["taken", "refused", "either"]
"""What a faithful service does with a request. With `either`, only a crash is a fault."""

_UNRESERVED = re.compile(r"[\w.~:@-]+", re.ASCII)
_MOST_EXAMPLES = 5
_VARIED = 4


@dataclass(frozen=True, slots=True)
class Probe:
    """One request to make. Its call is made only when its turn comes."""

    rank: int
    description: str
    make: Callable[[], list[Call]]
    expectation: Expectation = "taken"
    path: Path = ()
    """Where it differs from the call that was taken. It is empty for a whole new call."""
    keyword: str = ""
    opens: bool = False
    """Whether it has new places, which are probed in their turn if it is taken."""
    bend: Callable[[Request], Request] | None = None
    """A change to the request that no call can express."""
    lacks_credentials: bool = False
    is_sequel: bool = False
    """Whether it is about one certain thing, which an earlier request made or changed."""

    @staticmethod
    def of(call: Call, description: str, rank: int = 0) -> "Probe":
        """A probe that sends a valid call as it is."""
        return Probe(rank, description, lambda: [call])


class Explorer:
    """Knows which places of which operations have had their probes made."""

    def __init__(self, api: Api, composer: Composer, memory: Memory) -> None:
        self._composer, self._memory = composer, memory
        self._sampler = Sampler(api.oracle.validator)
        self._seen: set[Hashable] = set()
        self._uses = Counter[Hashable]()

    def _is_first(self, call: Call, *key: Hashable) -> bool:
        whole = call.endpoint.name, *key
        is_new = whole not in self._seen
        self._seen.add(whole)
        return is_new

    def has_probed(self, call: Call, path: Path) -> bool:
        return (call.endpoint.name, "place", pointer_of(path)) in self._seen

    def probes(self, call: Call) -> Iterator[Probe]:
        """The probes of each place in the call that no earlier call of its operation had."""
        if self._is_first(call, "call"):
            yield from self._of_call(call)
        media = call.offer.carrier.media.type if call.offer else ""
        if call.offer and self._is_first(call, "body", media):
            yield from self._of_body(call)
        for spot in self._composer.spots(call):
            later = sum(step != 0 for step in spot.path if isinstance(step, int))
            key = spot.pointer, min(later, 1), media * (spot.path[0] == "body"), spot.applied
            self._is_first(call, "place", spot.pointer)
            if self._is_first(call, *key):
                # A schema that is used in several places is likely to be checked by the same code.
                delay = min(self._uses[spot.applied[-1]], 1) + 2 * bool(later) + len(spot.path) // 5
                self._uses[spot.applied[-1]] += 1
                found = self._of_spot(call, spot, is_later_item=bool(later))
                yield from (replace(each, rank=each.rank + delay) for each in found)

    def _of_call(self, call: Call) -> Iterator[Probe]:
        composer, endpoint = self._composer, call.endpoint
        yield Probe(0, "all that is optional", lambda: [composer.fullest(call)], opens=True)
        for spot in filter(composer.is_ours, composer.parameters(endpoint)):
            if not at(call.values, spot.path):
                yield self._adding(call, spot, partial(composer.parameter, endpoint, spot))
        for offer in endpoint.offers.all if endpoint.method not in ("GET", "HEAD") else ():
            count = min(len(offer.carrier.media.examples), _MOST_EXAMPLES)
            for attempt in range(offer is call.offer, count + 1):
                make = partial(composer.with_body, call, offer, attempt)
                what = f"example {attempt + 1}" if attempt < count else "a least body"
                description = f"{what} as {offer.carrier.media.type}"
                yield Probe(2, description, make, path=("body",), opens=True)
        for _ in range(_VARIED):
            yield Probe(5, "other values", partial(composer.varied, call), opens=True)
        if any(names.is_single_use(top.name) for top in composer.tops(call)):
            again = Probe.of(call, "an idempotency key that is used again", rank=3)
            yield replace(again, expectation="either", keyword="repeated")

    def _of_body(self, call: Call) -> Iterator[Probe]:
        assert call.offer
        bends: list[tuple[str, str, Callable[[Request], Request]]] = []
        if call.endpoint.operation.needs_body:
            bends.append(("is missing", "required", partial(_retyped, None)))
            bends.append(("is of an undeclared type", "contentType", partial(_retyped, "text/csv")))
        if call.offer.carrier.format == "json":
            bends.append(("is not JSON", "syntax", lambda r: replace(r, body=r.body[:-1] + b",")))
        for description, keyword, bend in bends:
            probe = Probe.of(call, f"/body {description}", rank=2)
            yield replace(probe, expectation="refused", path=("body",), keyword=keyword, bend=bend)
        if self._is_first(call, "fullest", call.offer.carrier.media.type) and any(
            offer is not call.offer for offer in call.endpoint.offers.all
        ):
            description = f"all that is optional as {call.offer.carrier.media.type}"
            yield Probe(2, description, lambda: [self._composer.fullest(call)], opens=True)

    def _adding(self, call: Call, spot: Spot, make: Callable[[], list[Json]]) -> Probe:
        def added() -> list[Call]:
            return [call.having(spot.path, value) for value in make()]

        return Probe(1, f"{spot.pointer} is given", added, "taken", spot.path, "given", opens=True)

    def _of_spot(self, call: Call, spot: Spot, *, is_later_item: bool) -> Iterator[Probe]:
        seen = {write(spot.value)}
        # An edge of a secret would be most of that secret, in a form that is not looked for.
        scalars = () if self._composer.is_secret(spot.value) else scalar_edges(spot)
        edges = chain(scalars, container_edges(spot, self._sampler))
        for edge in sorted(edges, key=lambda each: each.rank):
            is_wanted = not is_later_item or (edge.rank == 1 and not edge.is_valid)
            if is_wanted and write(edge.value) not in seen and _is_portable(spot, edge.value):
                seen.add(write(edge.value))
                yield from self._of_edge(call, spot, edge)
        if is_later_item:
            return
        if spot.path[0] != "path" and isinstance(spot.path[-1], str) and spot.path[1:]:
            yield self._removing(call, spot)
        yield from self._branches(call, spot)
        if isinstance(spot.value, dict) and len(spot.path) < DEEPEST:
            yield from self._members(call, spot)
        elif isinstance(spot.value, list) and len(spot.value) < 2:
            item = spot.below(len(spot.value))
            make = partial(self._composer.value, item, is_full=not spot.value)
            yield replace(self._adding(call, item, make), rank=1 + len(spot.value), keyword="items")

    def _of_edge(self, call: Call, spot: Spot, edge: Edge) -> Iterator[Probe]:
        expectation: Expectation = "taken" if edge.is_valid else "refused"
        keyword = edge.keyword
        if edge.is_valid:
            if names.is_single_use(spot.name) or _may_name_anothers(call, spot, edge.value):
                return
            if edge.may_be_refused or (spot.must_be_real and self._memory.has_seen(spot.value)):
                expectation = "either"
        elif spot.passes(edge.value) and edge.keyword == "format" and isinstance(edge.value, str):
            if _may_name_anothers(call, spot, edge.value):
                return
            expectation, keyword = "either", "malformed"  # Formats only annotate in this contract.
        description = f"{spot.pointer} {edge.description}"
        probe = Probe.of(call.having(spot.path, edge.value), description, edge.rank)
        yield replace(probe, expectation=expectation, path=spot.path, keyword=keyword)

    def _removing(self, call: Call, spot: Spot) -> Probe:
        less = call.having(spot.path)
        if spot.field and len(spot.path) == 2:
            is_valid = not spot.field.required
        else:
            tops = (t for t in self._composer.tops(call) if t.path == spot.path[: len(t.path)])
            is_valid = all(top.passes(x) for top in tops for x in at(less.values, top.path))
        probe = Probe.of(less, f"{spot.pointer} is missing", rank=5 if is_valid else 1)
        expectation: Expectation = "taken" if is_valid else "refused"
        return replace(probe, expectation=expectation, path=spot.path, keyword="required")

    def _members(self, call: Call, spot: Spot) -> Iterator[Probe]:
        composer = self._composer
        matches = (
            islice(patterns.matching(p), 1) for x in spot.stated("patternProperties") for p in x
        )
        undeclared = [*chain.from_iterable(matches)]
        if any(isinstance(rest, dict) for rest in spot.stated("additionalProperties")):
            undeclared += islice(self._sampler.spare_names(spot.applied), 1)
        for name in (*spot.declared, *undeclared):
            if name not in spot.value:
                member = spot.below(name)
                yield self._adding(call, member, partial(composer.value, member, is_full=True))
        if spot.path[1:] and (least := composer.pared(spot)) != spot.value:
            probe = Probe.of(
                call.having(spot.path, least), f"{spot.pointer} has no more than it must", 2
            )
            yield replace(probe, path=spot.path, keyword="required")

    def _branches(self, call: Call, spot: Spot) -> Iterator[Probe]:
        """A probe for each branch of a union or a condition that the value does not take."""
        for site in spot.applied:
            below, wanted = partial(site.validator.below, site), list[tuple[str, str, Sites]]()
            for keyword in {"anyOf", "oneOf"}.intersection(site.keywords):
                branches = enumerate(branches_of(site.validator, site, keyword), 1)
                wanted += ((keyword, f"takes branch {n} of {keyword}", (x,)) for n, x in branches)
            if {"if", "then"} <= site.keywords.keys():
                wanted.append(("if", "meets its condition", (below("if"), below("then"))))
            if {"if", "else"} <= site.keywords.keys():
                wanted.append(("if", "misses its condition", (below("else"),)))
            for keyword, what, branch in sorted(wanted, key=lambda each: each[0]):
                if branch[-1] not in spot.applied and self._is_first(call, spot.pointer, branch):
                    make = partial(self._in_branch, spot, branch)
                    probe = self._adding(call, spot, make)
                    yield replace(probe, description=f"{spot.pointer} {what}", keyword=keyword)

    def _in_branch(self, spot: Spot, branch: Sites) -> list[Json]:
        found = self._composer.value(spot, is_full=True, branch=branch)
        return [value for value in found if value is not None or not spot.is_text]


def _retyped(media: str | None, request: Request) -> Request:
    """The request with another media type, or with no body at all."""
    others = tuple(pair for pair in request.headers if pair[0] != "content-type")
    if media is None:
        return replace(request, headers=others, body=b"")
    return replace(request, headers=(*others, ("content-type", media)))


def _is_portable(spot: Spot, value: Json) -> bool:
    """Whether frameworks agree on what the value is, once it is written as text in this place."""
    if not spot.is_text or isinstance(value, bool | int | float):
        return True
    if not isinstance(value, str):
        return bool(value)
    is_in_list = any(isinstance(step, int) for step in spot.path) or len(spot.path) > 2
    if spot.path[0] in ("path", "cookie") or (is_in_list and spot.field and not spot.field.explode):
        return (
            bool(_UNRESERVED.fullmatch(value.replace("!", "").replace(" ", "") or "a"))
            and (" " not in value or spot.path[0] == "path")
            and bool(value.strip("."))
        )
    return bool(value)


def _may_name_anothers(call: Call, spot: Spot, value: Json) -> bool:
    """Whether a request would change something that exists, and that the run did not choose."""
    is_safe = call.endpoint.method in ("GET", "HEAD", "OPTIONS")
    is_far = isinstance(value, int) and value >= 2**31 - 1
    is_listed = bool(spot.stated("enum")) and call.endpoint.method != "DELETE"
    return spot.path[0] == "path" and not (is_safe or is_far or is_listed)
