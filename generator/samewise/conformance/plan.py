"""Gathers the cases of a run: each contract's derived cases and fixtures, and any suite files."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from samewise.conformance.cases import Case, with_unique_names
from samewise.conformance.fixtures import Contracts, written_cases
from samewise.conformance.report import Strength
from samewise.schema.settings import ContractSpec
from samewise.stack import deep


@dataclass(frozen=True, slots=True)
class Plan:
    cases: list[Case]
    gaps: list[str]
    strengths: list[Strength]


@deep
def gather(
    contracts: Contracts,
    derive_from: Sequence[ContractSpec],
    fixtures: Mapping[str, Sequence[Path]],
    suites: Sequence[Path] = (),
    *,
    mutants: bool = False,
    advance: Callable[[int], None] = lambda _: None,
) -> Plan:
    cases = list(written_cases(suites, contracts))
    for spec in derive_from:
        cases += written_cases(fixtures.get(spec.name, ()), contracts)
    return Plan(with_unique_names(cases), [], [])
