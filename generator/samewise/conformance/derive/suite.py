"""Derives a contract's cases from its schema. Every expected result is the oracle's."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from samewise.conformance.derive import spellings
from samewise.conformance.derive.coverage import Coverage
from samewise.conformance.derive.rules import Mender, RuleCases
from samewise.conformance.derive.walk import CaseDraft, Walk
from samewise.conformance.suites.cases import DERIVED_GROUPS, Case, Probe, with_unique_names
from samewise.oracle import text
from samewise.oracle.contract import Oracle
from samewise.oracle.expectations import Accepted
from samewise.oracle.fields import Undetermined
from samewise.sampling import structure
from samewise.sampling.sampler import Goal, Sampler
from samewise.schema.nodes import Place
from samewise.support.garbage_collection import rare_collections
from samewise.support.json import Json
from samewise.support.recursion import deep


@dataclass(frozen=True, slots=True)
class Derivation:
    """The cases derived from a schema, and what they leave untested."""

    cases: list[Case]
    gaps: list[str]
    """What no case reaches."""
    coverage: Coverage
    warnings: list[str]
    sampler: Sampler
    """It remembers the values that it has found."""


@deep
@rare_collections()
def derive(oracle: Oracle, contract: str, seeds: Sequence[Probe] = ()) -> Derivation:
    """Derives a contract's cases, the same on every run. `seeds` serve as starting points.

    The root's oracle gives cases for every entry, and an entry's for that alone. A subschema is
    probed in full only from the first entry that reaches it.
    """
    gaps: list[str] = []
    coverage, sampler = Coverage(oracle), Sampler(oracle.validator)
    sampler.mend = Mender(oracle, sampler)
    walk, left_open, cases = Walk(sampler), list[Undetermined](), list[Case]()
    entries = oracle.bundle.entries
    for entry in _in_order(oracle):
        here, found = oracle.at(entry), dict[bytes, Case]()
        if oracle.bundle.is_empty_root(here.root.node):
            continue
        given = entries[entry].examples if entry is not None else ()
        starts = _values([document for start, document in seeds if start == entry])
        is_first = not cases
        repeated: tuple[object, bytes] = object(), b""
        for draft in _drafts(
            here, walk, sampler, [p.value for p in given], [*starts], gaps, is_first
        ):
            document = repeated[1] if draft.value is repeated[0] else text.encode(draft.value)
            if document in found:  # One copy of it is enough, and it will come again.
                repeated = draft.value, (document := found[document].document)
            if draft.about:
                coverage.aimed[draft.about.node][entry, document] = None
            # A rule's case keeps its name even where a plainer case has the same document.
            if document in found and (draft.group != "rules" or found[document].group == "rules"):
                continue
            try:
                with suppress(text.TextRefused):
                    here.read(document, draft.value)
                expected = here.expect(document)
            except Undetermined as why:
                left_open.append(why)
                continue
            if document not in found:
                coverage.record(here, document)
            found[document] = Case(
                contract, draft.group, draft.description, contract, document, expected, None, entry
            )
        ordered = sorted(found.values(), key=lambda case: DERIVED_GROUPS.index(case.group))
        if not any(isinstance(case.expected.roundtrip, Accepted) for case in ordered):
            where = "" if entry is None else f" for {entry}"
            gaps.append(f"no valid document was found{where}; add one to the schema's `examples`")
        if entry is not None:
            ordered = [replace(case, group=f"{entry}: {case.group}") for case in ordered]
        cases += ordered
    gaps += coverage.gaps()
    if left_open:
        gaps.append(
            f"{len(left_open)} cases have no one right answer; in the first, {left_open[0]}"
        )
    gaps = [f"{contract}: {gap}" for gap in gaps]
    return Derivation(
        with_unique_names(cases), gaps, coverage, [*_refused_examples(oracle)], sampler
    )


def _in_order(oracle: Oracle) -> list[str | None]:
    """The root, and then the entries, of which an API's operations come first."""
    if oracle.entry is not None:
        return [oracle.entry]
    entries = oracle.bundle.entries
    named = sorted(entries, key=lambda entry: not entries[entry].is_operation)
    return [None, *named]


def _drafts(
    oracle: Oracle,
    walk: Walk,
    sampler: Sampler,
    examples: list[Json],
    seeds: list[Json],
    gaps: list[str],
    is_first: bool,
) -> Iterator[CaseDraft]:
    root, validator, probed = oracle.root, oracle.validator, len(walk.spots)
    starts = [*examples, *structure.examples(root), *seeds]
    for start in starts:
        for outcome in structure.outcomes_within(validator.outcome(root, start)):
            if outcome.valid:
                sampler.known.setdefault(outcome.site, outcome.value)
    yield from (CaseDraft("examples", f"the API's example {n}", x) for n, x in enumerate(examples))
    yield from walk.drafts(root)
    if oracle.decision:
        yield from walk.drafts(oracle.decision.input)
    plain = sampler.best(Goal((root,)))
    if is_first:
        yield from walk.leftovers()
        for label, value in spellings.of_document({} if plain is None else plain.value):
            yield CaseDraft("text", label, value)
    else:
        yield from [CaseDraft("members", "root: a plain value", plain.value)] if plain else ()
        for wrong in islice(structure.breakers(validator, root, plain.value if plain else None), 2):
            yield CaseDraft("members", f"root: {text.brief(wrong)}", wrong)
    spots = dict(islice(walk.spots.items(), probed, None))
    yield from RuleCases(oracle, sampler, gaps).drafts(spots, starts)


def _refused_examples(oracle: Oracle) -> Iterator[str]:
    """A warning for each example in an API that its own schema refuses."""
    given = [
        (oracle.at(entry).root, place.value, place.error)
        for entry, start in oracle.bundle.entries.items()
        for place in start.examples
        if oracle.entry in (None, entry)
    ]
    for site in structure.reachable(oracle):
        node = site.node
        if node.dialect.is_of_api and "example" in node.written and node.document.version == "{}":
            place = Place(node.document, f"{node.origin}/example", node.written["example"])
            given.append((site, place.value, place.error))
    for site, value, error in given:
        for path, keyword in oracle.validator.outcome(site, value).errors()[:1]:
            yield str(error(f"its schema refuses this example: `{keyword}` at {path or 'its top'}"))


def _values(documents: Sequence[bytes]) -> Iterator[Json]:
    for document in documents:
        try:
            yield text.read(document)
        except text.TextRefused:
            continue
