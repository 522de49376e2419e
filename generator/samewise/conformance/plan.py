"""Gathers the cases of a run: each contract's derived cases and fixtures, and any suite files."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from samewise.conformance.derive.http.suite import derive_http
from samewise.conformance.derive.suite import derive
from samewise.conformance.mutants.strength import Prover, Strength, measure, with_http
from samewise.conformance.suites.cases import Case, with_unique_names
from samewise.conformance.suites.fixtures import Contracts, written_cases
from samewise.sampling.structure import reachable
from samewise.schema.settings import ContractSpec
from samewise.support.garbage_collection import rare_collections
from samewise.support.recursion import deep


@dataclass(frozen=True, slots=True)
class Plan:
    """The cases to run, with what they leave untested and how many mutants they catch."""

    cases: list[Case]
    gaps: list[str]
    strengths: list[Strength]
    warnings: list[str]


@deep
@rare_collections()
def gather(
    contracts: Contracts,
    derive_from: Sequence[ContractSpec],
    fixtures: Mapping[str, Sequence[Path]],
    suites: Sequence[Path] = (),
    *,
    mutants: Prover | None = None,
    entry: str | None = None,
    http: bool = False,
    advance: Callable[[int], None] = lambda _: None,
) -> Plan:
    """Collects written cases, and derives those of `derive_from`.

    With `entry`, it keeps only that entry's cases. With `mutants`, it also scores each suite.
    Without `http`, it gives only cases that are documents, and none of `send` and `receive`.
    """
    cases = list(written_cases(suites, contracts, entry))
    gaps, strengths, warnings = [], [], list[str]()
    for spec in derive_from:
        oracle = contracts.oracle(spec).at(entry)
        reachable(oracle)  # A broken schema stops the run here, and is not blamed on a fixture.
        written = [*written_cases(fixtures.get(spec.name, ()), contracts, entry)]
        own = (case for case in (*written, *cases) if case.contract == spec.name)
        seeds = [case.probe for case in own if not case.http]
        derivation = derive(oracle, spec.name, seeds)
        cases += [*written, *derivation.cases]
        gaps += derivation.gaps
        warnings += (*oracle.bundle.unenforced, *derivation.warnings)
        strengths += [measure(oracle, spec.name, derivation, mutants)] if mutants else []
        if http and spec.settings.http and entry is None:
            more = derive_http(wire := contracts.wire(spec.name), spec.name, derivation.sampler)
            cases += more.cases
            gaps += more.gaps
            strengths += [with_http(strengths.pop(), wire, more.cases)] if mutants else []
        advance(1)
    cases = [case for case in cases if http or not case.http]
    return Plan(with_unique_names(cases), gaps, strengths, [*dict.fromkeys(warnings)])
