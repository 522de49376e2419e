"""Counts exchanges by cause and by operation, in memory that does not grow with their number."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from samewise.traffic.api import Api
from samewise.traffic.findings import Cause, Coverage, Finding, Place, Sighting, TrafficReport

MOST_CAUSES = 1000
_MOST_REASONS = 100
_MOST_SIGHTINGS = 3
_OTHER_CAUSES = Finding("", "others", None, sentence=f"Faults past the first {MOST_CAUSES} causes")


@dataclass(slots=True)
class _Cause:
    finding: Finding
    places: Counter[tuple[str, int | None]] = field(default_factory=Counter)
    sightings: list[Sighting] = field(default_factory=list)


@dataclass(slots=True)
class _Operation:
    results: Counter[str] = field(default_factory=Counter)
    seen: set[str] = field(default_factory=set)
    is_reached: bool = False
    reason: str = ""


class Tally:
    """Takes the exchanges of one run, one at a time."""

    def __init__(self, api: Api) -> None:
        self._api = api
        self._causes: dict[Finding, _Cause] = {}
        self._operations = {name: _Operation() for name in api.endpoints}
        self._unrouted = 0
        self._left_out = Counter[str]()
        self._notes: dict[str, None] = {}

    def add(
        self,
        operation: str | None,
        status: int | None,
        sighting: Sighting,
        findings: Mapping[Finding, str],
        unjudged: Iterable[str] = (),
        *,
        reaches: bool = True,
    ) -> None:
        """Counts an exchange. It passes only if it has no finding and all of it was judged.

        Each finding comes with its detail. `reaches` is false for a request whose success would
        say nothing of the operation, such as an invalid one.
        """
        reasons = [*dict.fromkeys(unjudged)]
        for reason in reasons:
            self.leave_out(reason)
        counted = {self._cause_of(finding).finding: finding for finding in findings}
        for finding in counted.values():
            self._count(finding, replace(sighting, detail=findings[finding] or sighting.detail))
        if operation is None:
            self._unrouted += bool(findings)
            return
        own = self._operations[operation]
        own.results["failed" if findings else "untested" if reasons else "passed"] += 1
        if status is not None and 100 <= status <= 599:
            own.is_reached |= reaches and 200 <= status < 400
            if reply := self._api.endpoints[operation].reply_for(status):
                own.seen.add(reply.answer.status)

    def _cause_of(self, finding: Finding) -> _Cause:
        key = replace(finding, operation="", status=None)
        if key not in self._causes and len(self._causes) >= MOST_CAUSES:
            key = finding = _OTHER_CAUSES
        return self._causes.setdefault(key, _Cause(finding))

    def _count(self, finding: Finding, sighting: Sighting) -> None:
        cause = self._cause_of(finding)
        is_other = cause.finding is _OTHER_CAUSES
        cause.places[("", None) if is_other else (finding.operation, finding.status)] += 1
        if len(cause.sightings) < _MOST_SIGHTINGS:
            cause.sightings.append(sighting)

    def leave_out(self, reason: str, count: int = 1) -> None:
        """Counts exchanges that were not made or not judged."""
        is_room = reason in self._left_out or len(self._left_out) < _MOST_REASONS
        self._left_out[reason if is_room else "for other reasons"] += count

    def explain(self, operation: str, reason: str) -> None:
        """Says why an operation was not reached, in case it is not."""
        self._operations[operation].reason = reason

    def note(self, text: str) -> None:
        self._notes[text] = None

    def report(
        self, subject: str, verb: Literal["conform", "validate"] = "conform"
    ) -> TrafficReport:
        """The causes come with leaks first, and then the commonest."""
        causes = [_finished(cause) for cause in self._causes.values()]
        causes.sort(key=lambda cause: (cause.finding.kind != "leaked-member", -cause.count))
        coverage = tuple(self._coverage(name, own) for name, own in self._operations.items())
        left_out, notes = tuple(self._left_out.most_common()), tuple(self._notes)
        return TrafficReport(
            subject, tuple(causes), coverage, left_out, notes, verb, self._unrouted
        )

    def _coverage(self, name: str, own: _Operation) -> Coverage:
        declared = [answer.status for answer in self._api.endpoints[name].exchange.answers]
        return Coverage(
            name,
            own.results["passed"],
            own.results["failed"],
            own.results["untested"],
            seen=tuple(status for status in declared if status in own.seen),
            unseen=tuple(status for status in declared if status not in own.seen),
            is_reached=own.is_reached,
            reason="" if own.is_reached else own.reason,
        )


def _finished(cause: _Cause) -> Cause:
    places = (Place(name, status, n) for (name, status), n in cause.places.most_common() if name)
    return Cause(cause.finding, cause.places.total(), tuple(cause.sightings), tuple(places))
