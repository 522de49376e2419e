"""Everything that one run of `conform` found."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from samewise.conformance.mutants.strength import Strength
from samewise.conformance.runner.results import Result, Status
from samewise.conformance.suites.cases import Case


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

    def counts(self, port: str) -> Counter[Status]:
        return Counter(result.status for result in self.results[port])

    def rows(self) -> Iterator[tuple[Case, dict[str, Result]]]:
        for index, case in enumerate(self.cases):
            yield case, {port: column[index] for port, column in self.results.items()}

    @property
    def ok(self) -> bool:
        bad = any(result.status.is_bad for column in self.results.values() for result in column)
        return not (bad or self.stale or (self.not_run and self.must_all_run))
