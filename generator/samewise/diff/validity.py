"""The changes in which documents are valid: each is proven harmless, witnessed, or unproven."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, pairwise

from samewise.diff import widths
from samewise.diff.changes import Change, Location
from samewise.diff.keywords import Demand
from samewise.diff.near_numbers import literals, nudged
from samewise.diff.proof.constraints import Known
from samewise.diff.proof.gaps import Gap, GapFinder
from samewise.diff.proof.graph import CheckGraph
from samewise.diff.proof.prover import Prover
from samewise.diff.proof.writers import Writer
from samewise.diff.rule_equivalence import Meanings
from samewise.diff.stages import Doubt, Held, Stages
from samewise.diff.versions import Version
from samewise.diff.witnesses import Search, witnessed
from samewise.ir.checks import NUMBER, CheckId, Required
from samewise.ir.rules import Invariant
from samewise.ir.shapes import DOUBLES, Entry
from samewise.oracle.fields import AppliedValue, Undetermined
from samewise.oracle.rules import Evaluation, RuleError, invariants
from samewise.oracle.text import brief
from samewise.sampling.structure import outcomes_within
from samewise.schema.nodes import Node
from samewise.support.json import Json

_ROUTES = 4
_NUDGES = 600


@dataclass(frozen=True, slots=True)
class End:
    """A type with a codec of its own, in one version."""

    version: Version
    entry: Entry

    @property
    def check(self) -> int:
        """The id of the type's check, in the table that the versions share."""
        return self.entry.check + self.version.offset

    @property
    def held(self) -> Held:
        """The type with its check, as the comparison of widths and invariants takes it."""
        return Held(self.version, self.entry.shape, (self.check,))


@dataclass(frozen=True, slots=True)
class Question:
    """Asks whether `wanted` accepts every document that `had` accepts."""

    had: End
    wanted: End
    narrowed: bool
    """Whether `had` is the old version, so that a no means that the schema was narrowed."""
    unwritten: str | None = None
    """The keyword on members that the writer omits. With None, every valid document counts."""
    matters: bool = True
    """Whether the answer no is a breaking change."""


@dataclass(frozen=True, slots=True)
class PendingChange:
    """A reason to answer no. Calling `change` searches for its witness, which is slow."""

    cause: Hashable
    change: Callable[[], Change]


class Validity:
    """Compares the documents that versions accept."""

    def __init__(self, *versions: Version) -> None:
        for before, version in pairwise(versions):
            version.offset = before.checks.stop
        self.graph = CheckGraph(*(version.table.checks for version in versions))
        self.prover, self.meanings = Prover(self.graph), Meanings(self.graph)
        self.stages = Stages(self.prover, self.meanings)

        def pointer(check: CheckId) -> str:
            return next(v for v in reversed(versions) if check >= v.offset).node(check).pointer

        self._finder = GapFinder(self.prover, pointer)

    def changes(self, old: End, new: End, seen: set[object]) -> Iterator[Change]:
        """The changes in both directions. It skips the causes in `seen`, and adds new ones."""
        for question in (Question(old, new, narrowed=True), Question(new, old, narrowed=False)):
            for finding in self.findings(question):
                if finding.cause not in seen:
                    seen.add(finding.cause)
                    yield finding.change()

    def findings(self, question: Question) -> Iterator[PendingChange]:
        """Each reason for which the answer to the question is not proven to be yes."""
        had, wanted, narrowed = question.had, question.wanted, question.narrowed
        ours, theirs = had.version, wanted.version
        writer = None if question.unwritten is None else Writer(ours.checks, question.unwritten)
        tops = ours.site(had.check), theirs.site(wanted.check)
        search = Search(self.prover, ours, tops[0], theirs, tops[1], writer)
        found = self._finder.find(replace(Known.of(had.check), writer=writer), wanted.check)
        found = [gap for gap in found if not widths.is_closed_by_width(gap, ours)]
        doubts = self.stages.doubts(had.held, wanted.held, writer)
        doubts = [doubt for doubt in doubts if _is_reported(doubt, question, has_gaps=bool(found))]
        too_narrow = (d for d in doubts if not d.invariant and d.wanted.scalar not in DOUBLES)
        ranged = {p for d in too_narrow for p in self.graph.facts.parts(d.wanted.checks, NUMBER)}
        demands: dict[Demand, list[Gap]] = {}
        for gap in _without_implied(found) if writer else found:
            # The change in a field's width also speaks for its integer format.
            if not (gap.check in ranged and widths.is_format_bound(gap.assertion)):
                demands.setdefault(Demand.of(gap, theirs), []).append(gap)
        for demand, gaps in demands.items():
            source = demand.node.document.source  # A schema's second versions share their origin.
            place = source.name, source.prefix + demand.node.origin
            cause = narrowed, *place, demand.keyword, demand.member
            yield PendingChange(cause, partial(_of_demand, search, demand, gaps, question))
        for doubt in doubts:
            if doubt.invariant:
                change = partial(_of_invariant, search, doubt.invariant, narrowed)
                yield PendingChange((narrowed, doubt.invariant), change)
            else:
                of = widths.of_precision if doubt.wanted.scalar in DOUBLES else widths.of_width
                change = partial(of, search, doubt, narrowed=narrowed)
                yield PendingChange(doubt.wanted, change)


def _is_reported(doubt: Doubt, question: Question, *, has_gaps: bool) -> bool:
    """Whether a doubt says something that no change of a keyword, or of the API, says."""
    if doubt.invariant:
        return True
    if doubt.is_retyped and has_gaps:
        return False
    if question.narrowed or doubt.wanted.scalar not in DOUBLES:
        return True
    # An old double could never keep all that its schema allowed, so a decimal in its place is only
    # a new type. And a writer that holds doubles writes none that an old double would refuse.
    is_written = question.unwritten is not None
    return doubt.had.scalar != "decimal" and not (is_written and doubt.had.scalar in DOUBLES)


def _without_implied(gaps: list[Gap]) -> list[Gap]:
    """Drops the gap in a new member's schema if that member is also reported as required."""
    required = {
        (*(step for _, step in gap.route), *gap.assertion.keys)
        for gap in gaps
        if isinstance(gap.assertion, Required)
    }
    return [
        gap
        for gap in gaps
        if gap.assertion or gap.known.passes or (*(step for _, step in gap.route),) not in required
    ]


def _of_demand(search: Search, demand: Demand, gaps: list[Gap], question: Question) -> Change:
    gap, ours, narrowed = gaps[0], search.accepting, question.narrowed
    witness = search.for_gaps(gaps[:_ROUTES], demand.is_broken_in, thorough=question.matters)
    sentence = demand.sentence(gap, ours, narrowed=narrowed)
    name, step = demand.id(gap, narrowed=narrowed), gap.route[-1][1] if gap.route else None
    member = step if demand.keyword is None and isinstance(step, str) else demand.member
    change = witnessed(name, demand.location(gap, ours), sentence, witness, narrowed=narrowed)
    if not (witness or question.matters):
        change = replace(change, message=sentence)
    return replace(change, member=member)


def _of_invariant(search: Search, invariant: Invariant, narrowed: bool) -> Change:
    node, index = written_at(search.refusing, invariant)
    validator = search.refusing.validator

    def breaks(document: Json) -> bool:
        for outcome in outcomes_within(validator.outcome(search.other, document)):
            if outcome.site.node is node and outcome.valid and isinstance(outcome.value, dict):
                rules, place = invariants(outcome.site), AppliedValue.of(outcome.value, [outcome])
                try:
                    if not Evaluation(validator, outcome.site, place, rules).holds(rules[index]):
                        return True
                except RuleError:
                    return True
                except Undetermined:
                    continue
        return False

    def documents() -> Iterator[Json]:
        for version in (search.refusing, search.accepting):
            yield from version.cases
        yield from islice(nudged(search.accepting.cases, literals([invariant.rule])), _NUDGES)

    others = (rule for rules in search.accepting.contract.invariants.values() for rule in rules)
    rule, now = brief(invariant.source, 120), "now" if narrowed else "no longer"
    is_kept = any((other.id, other.source) == (invariant.id, invariant.source) for other in others)
    aside = "; its text is the same, but what it reads is not" if is_kept else ""
    return witnessed(
        f"invariant-{'narrowed' if narrowed else 'widened'}",
        Location.of(node, "x-invariants", index),
        f"the invariant {brief(invariant.id)} {now} requires {rule}{aside}",
        search.first(documents(), breaks),
        narrowed=narrowed,
    )


def written_at(version: Version, invariant: Invariant) -> tuple[Node, int]:
    """The subschema that declares an invariant, and its index in `x-invariants`."""
    return next(
        (node, index)
        for node in filter(None, version.table.nodes)
        if isinstance(node.contents, dict) and isinstance(node.contents.get("x-invariants"), list)
        for index, item in enumerate(node.contents["x-invariants"])
        if (item["id"], item["rule"]) == (invariant.id, invariant.source)
    )
