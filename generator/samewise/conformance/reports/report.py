"""Everything that one run of `conform` found."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from samewise.conformance.diagnosis.causes import Cause
from samewise.conformance.mutants.strength import Strength
from samewise.conformance.runner.results import NONE, VERDICTS, Aspect, Result, Status
from samewise.conformance.suites.cases import Case

STATUSES = [status for status in Status if status is not Status.ELSEWHERE]


@dataclass(frozen=True, slots=True)
class Score:
    """How a port did in one aspect."""

    right: int
    judged: int
    advice: int
    """How many of the wrong answers are only advice."""
    untested: int


@dataclass(frozen=True, slots=True)
class Report:
    """Each case's result on each port."""

    cases: list[Case]
    results: dict[str, list[Result]]
    """For each port, a result for each case."""
    not_run: dict[str, str] = field(default_factory=dict)
    must_all_run: bool = False
    stale: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)
    """What the derivation could not reach."""
    strengths: list[Strength] = field(default_factory=list)

    causes: list[Cause] = field(default_factory=list)

    def counts(self, port: str) -> Counter[Status]:
        """How many of the port's cases have each status."""
        return Counter(r.status for r in self.results[port] if r.status is not Status.ELSEWHERE)

    def scores(self, port: str) -> dict[str, Score]:
        """The port's score for each aspect. A case with no answer counts as a wrong verdict."""
        marks = Counter(map(_marks, self.results[port]))
        scores = {}
        for aspect in Aspect:
            judged, wrong, advice, untested = (
                sum(count for mark, count in marks.items() if aspect in mark[n]) for n in range(4)
            )
            scores[str(aspect.name).lower()] = Score(judged - wrong, judged, advice, untested)
        return scores

    def rows(self) -> Iterator[tuple[Case, dict[str, Result]]]:
        """Each case, with the result of each port that it is for."""
        for index, case in enumerate(self.cases):
            found = {port: column[index] for port, column in self.results.items()}
            yield case, {port: r for port, r in found.items() if r.status is not Status.ELSEWHERE}

    def cause_numbers(self) -> dict[tuple[str, int], int]:
        """Maps a port's name and a case's index to the index of its cause in `causes`."""
        return {(c.port, row): number for number, c in enumerate(self.causes) for row in c.rows}

    @property
    def outdated(self) -> dict[str, list[Case]]:
        """The cases whose stored result is outdated, keyed by the command that renews them."""
        found: dict[str, list[Case]] = {}
        for case in self.cases:
            if case.outdated:
                found.setdefault(case.outdated.renewal, []).append(case)
        return found

    @property
    def ok(self) -> bool:
        """Whether the run passes, and so exits with 0."""
        bad = any(result.status.is_bad for column in self.results.values() for result in column)
        return not (bad or self.stale or (self.not_run and self.must_all_run))


def _marks(result: Result) -> tuple[Aspect, ...]:
    """The aspects of a result that were judged, wrong, advice and untested, in that order."""
    judged, wrong = result.judged, result.wrong
    if not judged and result.status not in (Status.UNTESTED, Status.ELSEWHERE):
        judged = wrong = VERDICTS
    return judged, wrong, wrong if result.status is Status.ADVICE else NONE, result.untested
