"""The changes in which documents are valid: each is proven harmless, witnessed, or unproven."""

from collections.abc import Iterator
from dataclasses import dataclass

from samewise.conformance.derive.structure import outcomes_within
from samewise.diff.changes import Change, Location, Witness
from samewise.diff.classes import ChangeClass
from samewise.diff.keywords import Demand, path_of
from samewise.diff.proof.gaps import Gap, GapFinder
from samewise.diff.proof.graph import Graph
from samewise.diff.proof.prover import Prover
from samewise.diff.rule_equivalence import Meanings
from samewise.diff.stages import RANGES, Doubt, Held, Stages
from samewise.diff.versions import Version
from samewise.diff.witnesses import Search
from samewise.ir.rules import Invariant
from samewise.ir.shapes import Entry
from samewise.oracle.fields import Place, Undetermined
from samewise.oracle.rules import Evaluation, RuleError, invariants
from samewise.oracle.text import brief
from samewise.schema.nodes import Node
from samewise.support.json import Json

_ROUTES = 4


@dataclass(frozen=True, slots=True)
class End:
    """A type with a codec of its own, in one version."""

    version: Version
    entry: Entry

    @property
    def check(self) -> int:
        return self.entry.check + self.version.offset

    @property
    def held(self) -> Held:
        return Held(self.version, self.entry.shape, (self.check,))


class Validity:
    """Compares the documents that two versions accept."""

    def __init__(self, old: Version, new: Version) -> None:
        self.graph = Graph(old.contract.checks, new.contract.checks)
        self.prover, self.meanings = Prover(self.graph), Meanings(self.graph)
        self.stages = Stages(self.prover, self.meanings)
        self._finder = GapFinder(
            self.prover, lambda i: (old if i < new.offset else new).node(i).pointer
        )

    def changes(self, old: End, new: End, told: set[object]) -> Iterator[Change]:
        """`told` holds the causes that are already reported, and gains those reported here."""
        yield from self._one_way(old, new, told, narrowed=True)
        yield from self._one_way(new, old, told, narrowed=False)

    def _one_way(
        self, had: End, wanted: End, told: set[object], *, narrowed: bool
    ) -> Iterator[Change]:
        ours, theirs = had.version, wanted.version
        search = Search(ours, ours.site(had.check), theirs, theirs.site(wanted.check))
        demands: dict[Demand, list[Gap]] = {}
        for gap in self._finder.find(had.check, wanted.check):
            demands.setdefault(Demand.of(gap, theirs), []).append(gap)
        for demand, gaps in demands.items():
            if demand not in told:
                told.add(demand)
                yield _change(
                    demand.id(narrowed=narrowed),
                    demand.location(gaps[0], ours),
                    demand.sentence(gaps[0], ours, narrowed=narrowed),
                    search.for_gaps(gaps[:_ROUTES], demand.is_broken_in),
                    narrowed,
                )
        for doubt in self.stages.doubts(had.held, wanted.held):
            cause = theirs, doubt.invariant or doubt.wanted
            # A value that becomes an integer is already among the changes of its type.
            is_retyped = demands and not doubt.invariant and doubt.had.scalar not in RANGES
            if cause not in told and not is_retyped:
                told.add(cause)
                if doubt.invariant:
                    yield _of_invariant(search, doubt.invariant, narrowed)
                else:
                    yield _of_width(search, doubt, narrowed)


def _change(
    name: str, at: Location, sentence: str, witness: Witness | None, narrowed: bool
) -> Change:
    if witness:
        kind = ChangeClass.REFUSES if narrowed else ChangeClass.ADMITS
        return Change(name, kind, at, sentence, witness)
    doubt = "refuses a document that was valid" if narrowed else "admits one that was refused"
    message = f"there is neither a witness nor a disproof that it {doubt}: {sentence}"
    return Change(name, ChangeClass.UNPROVEN, at, message)


def _of_width(search: Search, doubt: Doubt, narrowed: bool) -> Change:
    low, high = RANGES[doubt.wanted.scalar or ""]
    documents = search.planted(doubt.route, [high + 1, low - 1, 2**62, -(2**62), 10**18])
    refusals = ((d, search.refusal(d)) for d in documents)
    found = (d for d, why in refusals if why and "range" in dict(why.errors or ()).values())
    sites = search.refusing.sites(doubt.wanted.checks) or [search.other]
    now = "now" if narrowed else "no longer"
    return _change(
        f"width-{'narrowed' if narrowed else 'widened'}",
        Location.of(sites[-1].node),
        f"{path_of(doubt.route)} {now} has to be from {low} to {high}, to fit its integer field",
        next(map(Witness, found), None),
        narrowed,
    )


def _of_invariant(search: Search, invariant: Invariant, narrowed: bool) -> Change:
    node, index = written_at(search.refusing, invariant)
    validator = search.refusing.validator

    def breaks(document: Json) -> bool:
        for outcome in outcomes_within(validator.outcome(search.other, document)):
            if outcome.site.node is node and outcome.valid and isinstance(outcome.value, dict):
                rules, place = invariants(outcome.site), Place.of(outcome.value, [outcome])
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

    found = (d for d in documents() if search.refusal(d) and breaks(d))
    now = "now" if narrowed else "no longer"
    return _change(
        f"invariant-{'narrowed' if narrowed else 'widened'}",
        Location.of(node, "x-invariants", index),
        f"the invariant {brief(invariant.id)} {now} requires {brief(invariant.source, 120)}",
        next(map(Witness, found), None),
        narrowed,
    )


def written_at(version: Version, invariant: Invariant) -> tuple[Node, int]:
    return next(
        (node, index)
        for node in filter(None, version.table.nodes)
        if isinstance(node.contents, dict) and isinstance(node.contents.get("x-invariants"), list)
        for index, item in enumerate(node.contents["x-invariants"])
        if (item["id"], item["rule"]) == (invariant.id, invariant.source)
    )
