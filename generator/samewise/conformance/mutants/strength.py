"""Puts each mutant of a contract to its derived cases."""

from collections.abc import Iterator

from samewise.conformance.derive import structure
from samewise.conformance.derive.coverage import PASSED, REFUSED, where
from samewise.conformance.derive.suite import Derivation
from samewise.conformance.memory import rare_collections
from samewise.conformance.mutants import keywords, rules
from samewise.conformance.mutants.mutant import ANYWHERE, Bender, Mutant
from samewise.conformance.oracle import Oracle
from samewise.conformance.report import Strength
from samewise.schema.validator import REPORT_THEMSELVES
from samewise.stack import deep


def mutants_of(oracle: Oracle) -> Iterator[Mutant]:
    """The mutants of every subschema that a document can reach, and of every rule."""
    heard = {site.node for site in structure.reachable(oracle, REPORT_THEMSELVES)}
    for site in {site.node: site for site in structure.reachable(oracle)}.values():
        yield from keywords.of_site(oracle.validator, site, is_heard=site.node in heard)
        yield from rules.of_invariants(oracle, site) if "x-invariants" in site.written else ()
    yield from rules.of_decision(oracle)


@deep
@rare_collections()
def measure(oracle: Oracle, contract: str, derivation: Derivation) -> Strength:
    cases = {case.document: case for case in derivation.cases}
    seen, bender = derivation.coverage.seen, Bender(oracle)
    killed, equivalent = {}, {}
    survived: dict[str, None] = {}
    for mutant in mutants_of(oracle):
        name = f"{where(oracle, mutant.node)}: {mutant.change}"
        if mutant.equivalent:
            equivalent[name] = mutant.equivalent
            continue
        events = (REFUSED, PASSED) if mutant.event is None else (mutant.event,)
        documents = [d for e in events for d in seen.get((mutant.node, e), ()) if d in cases]
        if mutant.event == ANYWHERE:
            documents += cases
        fails = bender.test(mutant)
        aimed = derivation.coverage.aimed[mutant.node]
        likeliest = sorted(dict.fromkeys(documents), key=lambda d: (d not in aimed, len(d)))
        suspects = (cases[document] for document in likeliest)
        killer = next((c for c in suspects if fails(c.document, c.expected)), None)
        if killer:
            killed[name] = killer.name
        else:
            survived[name] = None
    return Strength(contract, tuple(killed.items()), tuple(equivalent.items()), tuple(survived))
