"""Runs a contract's derived cases against each of its mutants."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from samewise.conformance.derive import rule_mutants as rules
from samewise.conformance.derive.coverage import PASSED, REFUSED, Coverage, where
from samewise.conformance.derive.mutant import ANYWHERE, Mutant, MutantTester
from samewise.conformance.derive.suite import Derivation
from samewise.conformance.mutants import keywords, slips
from samewise.conformance.mutants.http_slips import HttpMutant, http_mutants_of
from samewise.conformance.suites.cases import Case, Probe
from samewise.conformance.suites.http_cases import HttpCase
from samewise.conformance.suites.http_differences import http_difference
from samewise.oracle.contract import Oracle
from samewise.oracle.http.wire import Wire
from samewise.oracle.validator import REPORT_THEMSELVES
from samewise.sampling import structure
from samewise.support.garbage_collection import rare_collections
from samewise.support.recursion import deep

_SAMPLED_BEYOND = 2000
_SAMPLE = 100

Prover = Callable[[Oracle], Callable[[Mutant], bool]]
"""Given a contract's oracle, makes a function that proves a mutant equivalent."""


@dataclass(frozen=True, slots=True)
class Strength:
    """How many of a contract's mutants its derived cases tell from the original."""

    contract: str
    killed: tuple[tuple[str, str], ...]
    """Each mutant, with the first case that tells it apart."""
    equivalent: tuple[tuple[str, str], ...]
    """Each mutant that no document could tell apart, with the reason."""
    survived: tuple[str, ...]


def mutants_of(oracle: Oracle) -> Iterator[Mutant]:
    """The mutants of every subschema that a document can reach, and of every rule."""
    reported = {site.node for site in structure.reachable(oracle, REPORT_THEMSELVES)}
    plain = {site.node for site in structure.reachable(oracle, ("if", "not", "contains"))}
    for site in {site.node: site for site in structure.reachable(oracle)}.values():
        if oracle.bundle.is_empty_root(site.node):
            continue
        yield from keywords.of_site(
            oracle.validator, site, errors_are_reported=site.node in reported
        )
        yield from slips.of_site(oracle.validator, site) if site.node in plain else ()
        yield from rules.of_invariants(oracle, site) if "x-invariants" in site.written else ()
    yield from rules.of_decision(oracle)


@deep
@rare_collections()
def measure(
    oracle: Oracle, contract: str, derivation: Derivation, prover: Prover | None = None
) -> Strength:
    """Sorts a contract's mutants into killed, equivalent and surviving ones."""
    is_harmless = prover(oracle) if prover else lambda _: False
    cases = {case.probe: case for case in derivation.cases}
    tester = MutantTester(oracle)
    killed, equivalent = {}, {}
    survived: dict[str, None] = {}
    for mutant in mutants_of(oracle):
        name = f"{where(oracle, mutant.node)}: {mutant.change}"
        if mutant.equivalent:
            equivalent[name] = mutant.equivalent
            continue
        fails = tester.test(mutant)
        documents = cases if mutant.event == ANYWHERE else _suspects(mutant, derivation.coverage)
        suspects = (cases[document] for document in documents if document in cases)
        killer = next((c for c in suspects if fails(c.probe, c.expected)), None)
        if killer:
            killed[name] = killer.name
        elif is_harmless(mutant):
            equivalent[name] = "it is proven to accept the same documents"
        else:
            survived[name] = None
    return Strength(contract, tuple(killed.items()), tuple(equivalent.items()), tuple(survived))


@deep
@rare_collections()
def with_http(strength: Strength, wire: Wire, cases: Sequence[Case]) -> Strength:
    """The strength, with the mutants of the contract's clients and servers scored too."""
    killed, survived = [*strength.killed], [*strength.survived]
    for mutant in (mutant for mutant in http_mutants_of(wire) if mutant.can_show):
        name = f"{mutant.operation or 'http'}: slip: it {mutant.deed}"
        if killer := next((c for c in cases if c.http and _fails(mutant, c.http)), None):
            killed.append((name, killer.name))
        else:
            survived.append(name)
    return replace(strength, killed=tuple(killed), survived=tuple(survived))


def _fails(mutant: HttpMutant, case: HttpCase) -> bool:
    answers = ((op, mutant.answer(case, op)) for op in case.ops)
    return any(answer and http_difference(case.expected(op), answer) for op, answer in answers)


def _suspects(mutant: Mutant, coverage: Coverage) -> Iterator[Probe]:
    """The documents that could show `mutant`, the likeliest first."""
    events = (REFUSED, PASSED) if mutant.event is None else (mutant.event,)
    aimed = coverage.aimed[mutant.node]
    yield from aimed
    for documents in sorted((coverage.seen.get((mutant.node, e), []) for e in events), key=len):
        # A condition near the root of a vast schema sees every document. Sampling them can only
        # understate the suite.
        step = len(documents) // _SAMPLE if len(documents) > _SAMPLED_BEYOND else 1
        yield from sorted((d for d in documents[::step] if d not in aimed), key=lambda d: len(d[1]))
