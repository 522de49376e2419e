"""Decides which request goes next, so that a bounded number of them tells the most."""

import heapq
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, count, islice
from random import Random

from samewise.oracle.http.endpoints import Endpoint
from samewise.oracle.http.messages import Request
from samewise.oracle.text import write
from samewise.traffic.api import Api
from samewise.traffic.service.composer import Composer
from samewise.traffic.service.credentials import Given
from samewise.traffic.service.links import Success
from samewise.traffic.service.memory import Memory, next_cursor
from samewise.traffic.service.probes import Explorer, Probe
from samewise.traffic.service.sequels import sequels
from samewise.traffic.service.session import Result, Session
from samewise.traffic.service.spots import Call
from samewise.traffic.service.verdicts import MALFORMED

REREAD = "a valid call, after the others"
_ATTEMPTS = 4
_MOST_HUNCHES = 6
_MOST_PAGES = 3
_MOST_PAGES_REREAD = 10
_MOST_REREAD = 10
_LAST_RANK = 5
_NOT_THERE = (403, 404, 409, 410)
_METHOD_ORDER = ("POST", "PUT", "GET")


class Campaign:
    """Reaches each operation, probes them in turn, reads back what was made, and deletes last."""

    def __init__(
        self,
        api: Api,
        session: Session,
        memory: Memory,
        given: Sequence[Given],
        seed: int,
        nonce: str,
    ) -> None:
        self._api, self._session, self._memory = api, session, memory
        self._nonce = f"{seed} {nonce}"
        self._composer = Composer(api, self._memory, given, Random(seed))
        self._explorer = Explorer(api, self._composer, self._memory)
        self._validator = api.oracle.validator
        self.queue: list[tuple[int, int, int, Probe, Call]] = []
        """Each probe that is still to be sent, after its place in the order and before its twin."""
        self.reasons: dict[str, str] = {}
        """Why each operation that was tried, and not reached, was not."""
        self._turns, self._order = Counter[tuple[str, int]](), count()
        self._pages, self._conflicts = Counter[str](), Counter[str]()
        self._taken: dict[str, Call] = {}
        """The first call of each operation that the service took, as it was sent."""
        self._tried: dict[str, Call] = {}
        self._sent: set[tuple[str, str]] = set()
        self._shapes: set[object] = set()
        # With `only`, a method that seems undeclared may be one that was left out.
        spare = () if api.spec.settings.only else ("GET", "POST", "PUT", "PATCH")
        self._spare_methods = [each for each in spare if each in session.sender.limits.methods]

    def run(self, endpoints: Sequence[Endpoint]) -> None:
        """It may end in Stopped."""
        deletes = [each for each in endpoints if each.method == "DELETE"]
        others = sorted((each for each in endpoints if each.method != "DELETE"), key=_order)
        self._reach_all(others)
        reads = [each for each in others if each.method == "GET"]
        reserve = min(self._session.sender.left // 6, 8 * len(deletes) + _MOST_REREAD * len(reads))
        self._drain(until=reserve)
        self._reread(reads, until=min(reserve // 2, 8 * len(deletes)))
        self._drain(until=min(reserve // 2, 8 * len(deletes)))
        self._reach_all(sorted(deletes, key=lambda each: -len(each.template.segments)))
        self._drain(until=0)

    def _reach_all(self, endpoints: Sequence[Endpoint]) -> None:
        """An operation is tried again for as long as others' answers give new ids."""
        session, pending = self._session, list(endpoints)
        for attempts in (1, _ATTEMPTS, _ATTEMPTS):
            before = len(session.reached)
            for endpoint in pending:
                self._reach(endpoint, attempts)
            left = (e for e in pending if e.name not in session.reached | session.resting)
            pending = [e for e in left if session.twins.get(e.name, 400) not in (None, 401, 429)]
            if attempts > 1 and len(session.reached) == before:
                break
        for endpoint in pending if session.reached else ():
            if session.twins.get(endpoint.name) in (404, 409):
                call = self._tried[endpoint.name]
                invalid = (p for p in self._explorer.probes(call) if p.expectation == "refused")
                self._enqueue(call, (replace(p, rank=p.rank + 2) for p in invalid if p.rank < 3))

    def _reach(self, endpoint: Endpoint, attempts: int) -> None:
        name, bindings = endpoint.name, self._memory.bindings(endpoint)
        if endpoint.method == "DELETE":
            bindings.sort(key=lambda each: not each.is_ours)
        for attempt in range(attempts):
            least = self._composer.least(endpoint, attempt)
            if isinstance(least, str):
                self.reasons.setdefault(name, least)
                continue
            found = [c for each in bindings for c in [self._composer.bound(least, each)] if c]
            found = [each for each in found if not self._is_deleted(each)]
            is_missing = self._session.twins.get(name) in _NOT_THERE
            call = next(iter(found[attempt * is_missing :]), least)
            if attempt == _ATTEMPTS - 1 and not is_missing:
                call = self._composer.fullest(call)
            if (key := (name, write(call.values))) in self._sent and name not in self._conflicts:
                continue
            self._sent.add(key)
            if (
                result := self._try(replace(Probe.of(call, "a valid call"), opens=True), call)
            ) is None:
                self.reasons.setdefault(name, self._session.why_not)
            elif result.verdict.is_taken:
                return
            else:
                self._tried[name], self._session.twins[name] = call, result.status
                self.reasons[name] = self._reason(result, call)
                if result.status in (None, 401, 405, 429) or name in self._session.resting:
                    return
        is_lost = self._session.twins.get(name) in (400, 404, 422)
        if attempts > 1 and is_lost and endpoint.method == "GET" and endpoint.template.variables:
            self._reach_by_hunch(endpoint)

    def _reach_by_hunch(self, endpoint: Endpoint) -> None:
        """Reads by the path's examples and a listed thing's other members, which may be refused."""
        # Listed ids have taken the turns that the examples would have had.
        turns = _ATTEMPTS if self._memory.bindings(endpoint) else 0
        plain = (self._composer.least(endpoint, attempt) for attempt in range(turns))
        tried = self._tried[endpoint.name]
        bound = (self._composer.bound(tried, each) for each in self._memory.hunches(endpoint))
        hunches = islice(filter(None, bound), _MOST_HUNCHES)
        for call in chain((each for each in plain if isinstance(each, Call)), hunches):
            if (key := (endpoint.name, write(call.values))) not in self._sent:
                self._sent.add(key)
                probe = replace(Probe.of(call, "a valid call"), opens=True, expectation="either")
                self._try(probe, call)
                if endpoint.name in self._session.reached | self._session.resting:
                    return

    def _reason(self, result: Result, call: Call) -> str:
        if result.status is None:
            return "it gave no response"
        guesses = [spot.pointer for spot in self._composer.guesses(call)]
        if guesses and result.status in (*MALFORMED, 404):
            return f"it answered {result.status}, and no real value is known for {guesses[0]}"
        return f"it answered {result.status}"

    def _enqueue(self, call: Call, probes: Iterable[Probe]) -> None:
        """Within a rank, the operations take turns."""
        for probe in probes:
            turn = self._turns[key := (call.endpoint.name, probe.rank)]
            self._turns[key] += 1
            heapq.heappush(self.queue, (probe.rank, turn, next(self._order), probe, call))

    def _drain(self, until: int) -> None:
        while self.queue and self._session.sender.left > until:
            *_, probe, twin = heapq.heappop(self.queue)
            is_known = probe.keyword == "given" and self._explorer.has_probed(twin, probe.path)
            if is_known and probe.rank < _LAST_RANK - 1:
                self._enqueue(twin, [replace(probe, rank=_LAST_RANK - 1)])
            elif twin.endpoint.name not in self._session.resting:
                for call in probe.make():
                    if call.values != twin.values or not probe.opens:
                        self._probe(probe, call)
            self._validator.forget(beyond=100_000)

    def _probe(self, probe: Probe, call: Call) -> None:
        """Sends it, and once more if what it names has gone or what it makes is there already."""
        name = call.endpoint.name
        for _ in range(2):
            if (moved := self._moved(probe, call)) is None:
                return
            conflicts = self._conflicts[name]
            if not self._try(probe, moved) or conflicts == self._conflicts[name] or conflicts > 8:
                return

    def _moved(self, probe: Probe, call: Call) -> Call | None:
        """The call with the ids of another thing, if its own is deleted or has led to conflicts."""
        endpoint, is_deleted = call.endpoint, self._is_deleted(call)
        turn = self._conflicts.get(endpoint.name, 0)
        if probe.path[:1] == ("path",) or probe.is_sequel or not (is_deleted or turn):
            return call
        # Only what the run has made is deleted more than once.
        is_spent = endpoint.method == "DELETE" and probe.expectation != "refused"
        bindings = (b for b in self._memory.bindings(endpoint) if b.is_ours or not is_spent)
        found = (self._composer.bound(call, each, but=probe.path) for each in bindings)
        living = [each for each in found if each and not self._is_deleted(each)]
        return living[turn % len(living)] if living else call

    def _is_deleted(self, call: Call) -> bool:
        return self._memory.is_deleted(call.endpoint, call.values.get("path", {}))

    def _try(self, probe: Probe, call: Call) -> Result | None:
        name, session = call.endpoint.name, self._session
        if probe.keyword != "repeated":
            # Two requests have one idempotency key only if they are the same request.
            random = Random(f"{self._nonce} {len(session.results)} {name} {write(call.values)}")
            is_wary = name in self._conflicts
            call = self._composer.renewed(call, random, probe.path, is_after_conflict=is_wary)
        is_new = probe.opens and probe.expectation == "taken"
        if is_new and self._is_doubtful(call, probe):
            probe = replace(probe, expectation="either")
        if (confirmed := session.confirmed(probe, call)) is None:
            return None
        result, success = session.send(confirmed[0], call, confirmed[1])
        is_gone = result.status in (404, 410) and name in session.reached and "path" in call.values
        is_meant = probe.path[:1] == ("path",) or probe.keyword == "repeated" or probe.is_sequel
        if (result.status == 409 or is_gone) and not is_meant:
            self._conflicts[name] += 1
        if success:
            self._follow(probe, success)
        return result

    def _is_doubtful(self, call: Call, probe: Probe) -> bool:
        """Whether what is new in the call has a value that a service may fairly refuse."""
        name, offer = call.endpoint.name, call.offer
        known = self._composer.guesses(self._taken[name]) if name in self._taken else []
        guesses = {spot.path for spot in self._composer.guesses(call, probe.path)}
        if guesses.difference(spot.path for spot in known):
            return True
        if offer is None or probe.path[:1] not in ((), ("body",)):
            return False
        return offer.carrier.format == "bytes" and "octet-stream" not in offer.carrier.media.type

    def _follow(self, probe: Probe, success: Success) -> None:
        call, name = success.call, success.call.endpoint.name
        if probe.expectation == "taken" or probe.opens:
            self._memory.learn(success)
        if name not in self._taken:
            self._taken[name] = call
            self._enqueue(call, self._of_operation(call))
        if probe.opens:
            self._enqueue(call, self._explorer.probes(call))
        if call.endpoint.method == "GET":
            self._turn_the_page(success)
        elif probe.keyword not in ("repeated", "deleted"):
            for sequel, own in sequels(self._api, self._composer, self._taken, probe, success):
                self._enqueue(own, [replace(sequel, is_sequel=True)])

    def _turn_the_page(self, success: Success) -> None:
        call, name = success.call, success.call.endpoint.name
        for spot in self._composer.parameters(call.endpoint):
            is_wanted = spot.path[0] == "query" and self._pages[name] < _MOST_PAGES
            for cursor in next_cursor(success, spot.name) if is_wanted else ():
                page = call.having(spot.path, cursor)
                if spot.holding(cursor).must_be_real and page != call:
                    self._pages[name] += 1
                    probe = Probe.of(page, "the next page")
                    self._enqueue(call, [replace(probe, path=spot.path, keyword="page")])

    def _of_operation(self, call: Call) -> Iterable[Probe]:
        if self._session.credentials(call.endpoint):
            probe = Probe.of(call, "no credentials")
            yield replace(probe, expectation="refused", lacks_credentials=True)
        for spot in (top for top in self._composer.tops(call) if top.path[0] == "path"):
            make = partial(self._composer.with_unknown, call, spot)
            probe = Probe(
                1, f"{spot.pointer} names nothing", make, path=spot.path, keyword="unknown"
            )
            yield replace(probe, expectation="either") if spot.must_be_real else probe
        if (shape := call.endpoint.template.shape) not in self._shapes:
            self._shapes.add(shape)
            for method in self._spare_methods:
                probe = Probe.of(call, f"the undeclared method {method}", _LAST_RANK)
                bend = partial(_with_method, method)
                yield replace(probe, expectation="refused", keyword="method", bend=bend)

    def _reread(self, reads: Sequence[Endpoint], until: int) -> None:
        """Reads again, since a response may be wrong only for some of what the probes have made."""
        waiting: list[tuple[int, Probe, Call]] = []
        for call in (self._taken[each.name] for each in reads if each.name in self._taken):
            self._pages[call.endpoint.name] = _MOST_PAGES - _MOST_PAGES_REREAD
            bound = (self._composer.bound(call, b) for b in self._memory.bindings(call.endpoint))
            others = {write(each.values): each for each in bound if each and each != call}
            found = [*others.values()]
            spread = [*found[:4], *found[4 :: max(len(found) // 5, 1)]]
            for turn, each in enumerate([call, *spread][:_MOST_REREAD]):
                waiting.append((turn, Probe.of(each, REREAD), each))
        for _, probe, call in sorted(waiting, key=lambda each: each[0]):
            if (
                self._session.sender.left > until
                and call.endpoint.name not in self._session.resting
            ):
                self._try(probe, call)


def _order(endpoint: Endpoint) -> tuple[int, bool, int]:
    """What makes or lists a thing comes before what names it, and an action on it after that."""
    method, template = endpoint.method, endpoint.template
    rank = _METHOD_ORDER.index(method) if method in _METHOD_ORDER else len(_METHOD_ORDER)
    return len(template.variables), not template.segments[-1].variables, rank


def _with_method(method: str, request: Request) -> Request:
    return replace(request, method=method, body=b"" if method == "GET" else request.body)
