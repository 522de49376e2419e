"""Looks for documents that one version accepts and the other refuses, as the oracle judges."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice

from samewise.conformance.derive.probes import Prober
from samewise.diff.changes import Change, Location, Witness
from samewise.diff.classes import ChangeClass
from samewise.diff.documents import minimal, undeclared
from samewise.diff.near_numbers import beside
from samewise.diff.proof.constraints import Known, OtherKey, Step
from samewise.diff.proof.gaps import Gap, Route
from samewise.diff.proof.graph import matches
from samewise.diff.proof.pattern_inclusion import candidate
from samewise.diff.proof.prover import Prover
from samewise.diff.proof.writers import Writer
from samewise.diff.versions import Version, as_document
from samewise.ir import checks as c
from samewise.lower.checks.formats import INTEGER_FORMATS
from samewise.oracle.expectations import Accepted, Refused
from samewise.oracle.paths import Path, put, with_member
from samewise.oracle.traversal import children, conjuncts
from samewise.oracle.validator import Outcome, Site
from samewise.sampling import patterns, structure
from samewise.sampling.sampler import Goal
from samewise.sampling.scalars import stated
from samewise.support.graphs import reachable
from samewise.support.json import Json

_CANDIDATES = 600
_PLANTED = 12
_HOSTS = 6
_CONTESTED = ("oneOf", "not", "if")
"""The keywords that a value can break by passing one of their subschemas."""
_SPARE_KEYS = ("unknown", "Unknown 1", "!", "0")

Blame = Callable[[Outcome], bool]
"""Whether a failure is the one that is being looked for."""


def witnessed(
    name: str, at: Location, sentence: str, witness: Witness | None, *, narrowed: bool
) -> Change:
    """A change in what is valid, which is `unproven` if no witness was found."""
    if witness:
        kind = ChangeClass.REFUSES if narrowed else ChangeClass.ADMITS
        return Change(name, kind, at, sentence, witness)
    doubt = "refuses a document that was valid" if narrowed else "admits one that was refused"
    message = f"there is neither a witness nor a disproof that it {doubt}: {sentence}"
    return Change(name, ChangeClass.UNPROVEN, at, message)


class Search:
    """Searches for witnesses: values that `top` accepts in one version and `other` refuses."""

    def __init__(
        self,
        prover: Prover,
        accepting: Version,
        top: Site,
        refusing: Version,
        other: Site,
        writer: Writer | None,
    ) -> None:
        self.accepting, self.top, self.refusing, self.other = accepting, top, refusing, other
        self.prover, self._writer = prover, writer

    def refusal(self, document: Json) -> Refused | None:
        """The refusing version's errors if the document is a witness, or else None."""
        refused = self.refusing.verdict(self.other, document)
        if not isinstance(refused, Refused):
            return None
        is_valid = isinstance(self.accepting.verdict(self.top, document), Accepted)
        return refused if is_valid and not self._undeclared(document) else None

    def _undeclared(self, document: Json) -> list[Path]:
        if self._writer is None:
            return []
        outcome = self.accepting.validator.outcome(self.top, document)
        return [*undeclared(document, [outcome], self._writer.unwritten)]

    def first(self, documents: Iterable[Json], shows: Callable[[Json], bool]) -> Witness | None:
        """The first document that is a witness and `shows` the change, with needless parts cut."""
        for document in documents:
            for path in self._undeclared(document):
                document = put(document, path)
            if self.refusal(document) and shows(document):
                return Witness(minimal(document, lambda d: bool(self.refusal(d)) and shows(d)))
        return None

    def for_gaps(self, gaps: Sequence[Gap], blame: Blame, *, thorough: bool) -> Witness | None:
        """A witness aimed at one of the gaps, or if `thorough` one from the derived cases."""

        def documents() -> Iterator[Json]:
            for gap in gaps:
                yield from self.planted(gap.route, islice(self._faulty(gap, blame), _PLANTED))
                aimed = self._breaking(gap, blame, self._aimed(gap))
                yield from self.planted(gap.route, islice(aimed, _PLANTED))
            if thorough:
                yield from (d for d, failed in self._derived if any(map(blame, failed)))

        found = self.first(documents(), lambda d: any(map(blame, self._failures(d))))
        return found and replace(found, path=self._fault_path(found.value, blame))

    def _fault_path(self, document: Json, blame: Blame) -> Path:
        ways: dict[Outcome, Path] = {self.refusing.validator.outcome(self.other, document): ()}
        for failure in self._failures(document):
            if blame(failure):
                return ways[failure]
            for _, step, part in failure.parts:
                ways.setdefault(part, ways[failure] + (() if step is None else (step,)))
        return ()

    @cached_property
    def _derived(self) -> list[tuple[Json, list[Outcome]]]:
        ours, theirs = self.accepting.validator, self.refusing.validator

        def parts_them(document: Json) -> bool:
            is_refused = not theirs.outcome(self.other, document).valid
            return is_refused and ours.outcome(self.top, document).valid

        probes = self.accepting.probes(self.top), self.refusing.probes(self.other)
        return [(d, self._failures(d)) for each in probes for d in each.that(parts_them)]

    def _failures(self, value: Json, site: Site | None = None) -> list[Outcome]:
        top = self.refusing.validator.outcome(site or self.other, value)
        return reachable(
            [] if top.valid else [top], lambda o: [part for _, _, part in o.parts if not part.valid]
        )

    def _goal(self, known: Known) -> Goal:
        sites = self.accepting.sites
        goal = Goal(sites(known.passes), sites(known.fails))
        return (
            replace(goal, kind="object", triggers=(*sorted(known.present),))
            if known.present
            else goal
        )

    def _faulty(self, gap: Gap, blame: Blame) -> Iterator[Json]:
        candidates = self._candidates(self._goal(gap.known), self.refusing.site(gap.check))
        return self._breaking(gap, blame, islice(candidates, _CANDIDATES))

    def _aimed(self, gap: Gap) -> Iterator[Json]:
        """Values that are worked out from the limits of both versions, however close those are."""
        facts = self.prover.facts(gap.known.passing(gap.check))
        match gap.assertion:
            case c.Bound() | c.MultipleOf():
                units = (each.divisor for each in facts.all(c.MultipleOf))
                yield from beside((bound.limit for bound in facts.all(c.Bound)), units)
            case c.Format(name) if name in INTEGER_FORMATS:
                yield from map(str, beside(INTEGER_FORMATS[name]))
            case c.Format("byte" | "decimal"):
                yield "not so!"

    def _breaking(self, gap: Gap, blame: Blame, values: Iterable[Json]) -> Iterator[Json]:
        """Those that fit at the gap in one version, and break its keyword in the other."""
        goal, site = self._goal(gap.known), self.refusing.site(gap.check)
        for value in values:
            for read in as_document(value):
                fits = self.accepting.sampler.holds(goal, read)
                if fits and any(map(blame, self._failures(read, site))):
                    yield read

    def _candidates(self, goal: Goal, site: Site) -> Iterator[Json]:
        ours, theirs = self.accepting.sampler, self.refusing.sampler
        sites = conjuncts(ours.validator, goal.must)
        samples = (ours.best(replace(goal, kind=k)) for k in structure.kinds(sites, goal.kind))
        plain = [sample.value for sample in samples if sample]
        yield from plain
        if "pattern" in site.keywords:
            yield candidate((*stated(sites, "pattern"),), (site.keywords["pattern"],))
        for _, value in Prober(theirs, Goal((site,)), site, thorough=True).probes():
            yield value
            yield from (p | value for p in plain if type(p) is dict and isinstance(value, dict))
        for keyword, branch in children(theirs.validator, site):
            for inner in conjuncts(theirs.validator, [branch]) if keyword in _CONTESTED else ():
                probes = Prober(theirs, Goal((branch,)), inner, thorough=False).probes()
                yield from (value for _, value in islice(probes, 12))
        for own in sites:
            yield from (value for _, value in Prober(ours, goal, own, thorough=True).probes())
        for near in plain:
            yield from islice(structure.breakers(theirs.validator, site, near), 30)
        yield from (sample.value for sample in islice(ours.samples(goal), 40))

    def planted(self, route: Route, values: Iterable[Json]) -> Iterator[Json]:
        """Documents that have one of `values` at the end of `route`."""
        for value in values:
            for document in islice(self._around(route, value, (self.top,)), _HOSTS):
                yield from as_document(document)

    def _around(self, route: Route, value: Json, sites: Sequence[Site]) -> Iterator[Json]:
        if not route:
            yield value
            return
        (known, step), sampler = route[0], self.accepting.sampler
        goal = self._goal(known)
        goal = replace(goal, must=tuple(dict.fromkeys((*sites, *goal.must))))
        for member in islice(self._members(goal, step), 3):
            kind = "array" if isinstance(member, int) else "object"
            if host := sampler.best(replace(goal, kind=kind, member=member)):
                inner = structure.member_sites(sampler.validator, host.sites, member)
                for found in islice(self._around(route[1:], value, inner), 2):
                    yield with_member(host.value, member, found)

    def _members(self, goal: Goal, step: Step) -> Iterator[str | int]:
        if not isinstance(step, OtherKey):
            yield step
            return
        sites = conjuncts(self.accepting.validator, goal.must)
        made = (islice(patterns.matching(pattern), 6) for pattern in step.patterns)
        for key in dict.fromkeys(
            chain(
                [candidate(step.patterns, step.missed) or "a"],
                *made,
                islice(self.accepting.sampler.spare_names(sites), 2),
                _SPARE_KEYS,
            )
        ):
            named = any(key in site.keywords.get("properties", ()) for site in sites)
            named |= any(matches(pattern, key) for pattern in step.missed)
            if not named and all(matches(pattern, key) for pattern in step.patterns):
                yield key
