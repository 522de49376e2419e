"""Derives a contract's cases from its schema. Every expected result is the oracle's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from samewise.conformance.derive import spellings, structure
from samewise.conformance.derive.coverage import Coverage
from samewise.conformance.derive.rules import RuleCases
from samewise.conformance.derive.sampler import Goal, Sampler
from samewise.conformance.derive.walk import Draft, Walk
from samewise.conformance.suites.cases import Case, with_unique_names
from samewise.oracle import text
from samewise.oracle.contract import Oracle
from samewise.oracle.expectations import Accepted
from samewise.oracle.fields import Undetermined
from samewise.support.garbage_collection import rare_collections
from samewise.support.json import Json
from samewise.support.recursion import deep

_GROUPS = ("examples", "rules", "keywords", "members", "keys", "numbers", "text")


@dataclass(frozen=True, slots=True)
class Derivation:
    """The cases derived from a schema, and what they leave untested."""

    cases: list[Case]
    gaps: list[str]
    """What no case reaches."""
    coverage: Coverage


@deep
@rare_collections()
def derive(oracle: Oracle, contract: str, seeds: Sequence[bytes] = ()) -> Derivation:
    """The same cases on every run. Documents in `seeds` serve as starting points."""
    gaps: list[str] = []
    cases: dict[bytes, Case] = {}
    coverage = Coverage(oracle)
    left_open = []
    for draft in _drafts(oracle, seeds, gaps):
        document = text.encode(draft.value)
        if draft.about:
            coverage.aimed[draft.about.node].add(document)
        # A rule's case keeps its name even where a plainer case has the same document.
        if document in cases and (draft.group != "rules" or cases[document].group == "rules"):
            continue
        try:
            expected = oracle.expect(document)
        except Undetermined as why:
            left_open.append(why)
            continue
        if document not in cases:
            coverage.record(document)
        cases[document] = Case(
            contract, draft.group, draft.description, contract, document, expected
        )
    ordered = sorted(cases.values(), key=lambda case: _GROUPS.index(case.group))
    if not any(isinstance(case.expected.roundtrip, Accepted) for case in ordered):
        gaps.append("no valid document was found; add one to the schema's `examples`")
    gaps += coverage.gaps()
    if left_open:
        gaps.append(
            f"{len(left_open)} cases have no one right answer; in the first, {left_open[0]}"
        )
    return Derivation(with_unique_names(ordered), [f"{contract}: {gap}" for gap in gaps], coverage)


def _drafts(oracle: Oracle, seeds: Sequence[bytes], gaps: list[str]) -> Iterator[Draft]:
    sampler = Sampler(oracle.validator)
    starts = [*structure.examples(oracle.root), *_values(seeds)]
    for start in starts:
        for outcome in structure.outcomes_within(oracle.validator.outcome(oracle.root, start)):
            if outcome.valid:
                sampler.known.setdefault(outcome.site, outcome.value)
    walk = Walk(sampler)
    yield from walk.drafts(oracle.root)
    if oracle.decision:
        yield from walk.drafts(oracle.decision.input)
    yield from walk.leftovers()
    plain = sampler.best(Goal((oracle.root,)))
    for label, value in spellings.of_document({} if plain is None else plain.value):
        yield Draft("text", label, value)
    yield from RuleCases(oracle, sampler, gaps).drafts(walk.spots, starts)


def _values(documents: Sequence[bytes]) -> Iterator[Json]:
    for document in documents:
        try:
            yield text.read(document)
        except text.TextRefused:
            continue
