"""Derives cases for x-decision and x-invariants: each result, edge, default and mutant."""

import copy
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import Any

from samewise.conformance.derive import rule_mutants as rule_mutants
from samewise.conformance.derive.comparison_edges import comparisons
from samewise.conformance.derive.margins import Margins, side_of
from samewise.conformance.derive.mutant import Mutant, MutantTester
from samewise.conformance.derive.rule_inputs import Inputs
from samewise.conformance.derive.walk import CaseDraft, ProbeSpot
from samewise.oracle import text
from samewise.oracle.contract import Oracle
from samewise.oracle.expectations import Accepted, Decided, Expectation
from samewise.oracle.fields import AppliedValue, Undetermined
from samewise.oracle.paths import Path, at, put
from samewise.oracle.rules import Evaluation, Rule, invariants
from samewise.oracle.validator import Site
from samewise.sampling.sampler import Goal, Sample, Sampler
from samewise.support.json import Json

_TRIALS = 300
_MOST_TRIALS = 4000
_VARIED = 100
_BASES = 24
_ROUNDS = 3
_FAR_BASES = 4
_BEYOND_FAR = 10**24
"""Past any product of a far decimal and a usual number."""


class RuleCases:
    """Searches for documents that drive a contract's rules each way."""

    def __init__(self, oracle: Oracle, sampler: Sampler, gaps: list[str]) -> None:
        self._oracle, self._sampler, self._gaps = oracle, sampler, gaps

    def drafts(
        self, spots: Mapping[Site, ProbeSpot], starts: Sequence[Json]
    ) -> Iterator[CaseDraft]:
        """Cases for the invariants at `spots` and for the decision, which also tries `starts`."""
        oracle = self._oracle
        for site, spot in spots.items():
            if invariants(site):
                search = _of_invariants(oracle, self._sampler, spot, site, self._gaps)
                yield from search.drafts(
                    _results(site), rule_mutants.of_invariants(oracle, site), []
                )
        if decision := oracle.decision:
            # Documents that the root accepts too say more, but the decision's input is what counts.
            both = Goal(tuple(dict.fromkeys((oracle.root, decision.input))))
            goal = both if self._sampler.best(both) else Goal((decision.input,))
            spot = ProbeSpot(decision.input, goal, lambda value: value, "decision")
            search = _Search(
                oracle, self._sampler, spot, decision.rules, decision.start, self._gaps
            )
            results = [f"case {name}" for name, _, _ in decision.cases]
            yield from search.drafts(results, rule_mutants.of_decision(oracle), starts)


class Mender:
    """Replaces a sample that breaks an invariant, since that would mask what a case tests."""

    def __init__(self, oracle: Oracle, sampler: Sampler) -> None:
        self._oracle, self._sampler = oracle, sampler
        self._accepted: dict[Site, list[Any]] = {}

    def __call__(self, goal: Goal, sample: Sample) -> Sample:
        ruled = [site for site in sample.sites if "x-invariants" in site.written]
        if not ruled or self._passes(ruled, sample.value):
            return sample
        for value in (sample.value | known for site in ruled for known in self._known(site)):
            if self._sampler.meets(goal, value) and self._passes(ruled, value):
                return replace(sample, value=value)
        return sample

    def _passes(self, sites: Sequence[Site], value: Json) -> bool:
        with suppress(Undetermined):
            return all(isinstance(self._oracle.admit(site, value), Accepted) for site in sites)
        return True

    def _known(self, site: Site) -> list[Any]:
        if site not in self._accepted:
            self._accepted[site] = []  # The search asks for samples in its turn.
            alone = copy.copy(self._oracle)
            alone.root, alone.decision = site, None
            spot = ProbeSpot(site, Goal((site,), kind="object"), lambda value: value)
            self._accepted[site] = _of_invariants(alone, self._sampler, spot, site, []).accepted()
        return self._accepted[site]


def _results(site: Site) -> list[str]:
    return ["accepted", *(f"breaks {name}" for name in _ids(site))]


def _of_invariants(
    oracle: Oracle, sampler: Sampler, spot: ProbeSpot, site: Site, gaps: list[str]
) -> "_Search":
    rules, validator = invariants(site), oracle.validator

    def start(value: Json) -> Evaluation:
        return Evaluation(
            validator, site, AppliedValue.of(value, [validator.outcome(site, value)]), rules
        )

    return _Search(oracle, sampler, replace(spot, site=site), rules, start, gaps)


@dataclass(frozen=True, slots=True, eq=False)
class _Trial:
    """One document that was tried, and what the rules made of it."""

    value: Json
    document: bytes
    expected: Expectation
    result: str
    sides: tuple[object, ...]
    """How each comparison in the rules comes out."""
    broken: int
    """How many invariants it breaks."""
    edge: list[tuple[str, "_Trial"]] = field(default_factory=list)
    """For a trial on an edge: all the trials around that edge, with their names."""


class _Search:
    """Tries many values on one set of rules, and keeps the ones that each show something."""

    def __init__(
        self,
        oracle: Oracle,
        sampler: Sampler,
        spot: ProbeSpot,
        rules: Sequence[Rule],
        start: Callable[[Json], Evaluation],
        gaps: list[str],
    ) -> None:
        self._oracle, self._sampler, self._spot = oracle, sampler, spot
        self._rules, self._start, self._gaps = rules, start, gaps
        self._is_decision = bool(oracle.decision) and rules[0][0][0] == "x-decision"
        self._inputs = Inputs(sampler, [rule for _, rule in rules])
        found = (comparison for _, rule in rules for comparison in comparisons(rule))
        self._comparisons = list({comparison.operands: comparison for comparison in found}.values())
        self._trials: dict[bytes, _Trial] = {}
        self._kept: set[object] = set()

    def accepted(self) -> list[Json]:
        """Values that pass the invariants, smallest first.

        Those with an empty array come last, since they would leave its items untested.
        """
        self._explore(["accepted"], [])
        found = [t for t in self._trials.values() if t.result == "accepted"]
        found.sort(key=lambda t: (b"[]" in t.document, len(t.document)))
        return [trial.value for trial in found[:_VARIED]]

    def _explore(self, results: Sequence[str], starts: Sequence[Json]) -> list[tuple[str, _Trial]]:
        """Makes the trials, and returns those on edges."""
        for value in chain(starts, (self._inputs.make(self._spot.goal) for _ in range(_TRIALS))):
            self._try(value)
        bases = self._varied()[:_BASES]
        edges = list(self._edges(bases))
        self._reach_results(results)
        # A rule shows its edge only in a document that passes the others.
        for _ in range(_ROUNDS):
            later = [
                t for t in self._varied() if t not in bases and not (t.edge and self._is_decision)
            ]
            later = sorted(later, key=lambda trial: trial.broken)[:_BASES]
            edges += self._edges(later)
            self._try_equal_members([*bases, *later])
            bases += later
            if self._is_decision or len(self._trials) > _MOST_TRIALS:
                break
        return edges

    def drafts(
        self, results: Sequence[str], mutants: Iterator[Mutant], starts: Sequence[Json]
    ) -> Iterator[CaseDraft]:
        """Cases for each of `results`, each comparison's edge, each default and each mutant."""
        edges = self._explore(results, starts)
        chosen = [(trial.result, trial) for trial in self._one_for_each_result()]
        chosen += [*edges, *self._defaults(), *self._beyond_doubles()]
        chosen += self._mutant_killers(mutants, [trial for _, trial in chosen])
        for trial in self._varied()[:_VARIED]:
            shown = ", ".join(
                f"{path[-1]} {text.brief(value)}"
                for path in islice(filter(None, self._inputs.scalars), 8)
                for value in at(trial.value, path)
            )
            chosen.append((f"{trial.result} for {shown or text.brief(trial.value)}", trial))
        reached = {trial.result for trial in self._trials.values()}
        reached |= {part for result in reached for part in result.split(" and ")}
        place = self._spot.path.strip() or "root"
        self._gaps += [f"{place}: no document gives {r}" for r in results if r not in reached]
        for index, comparison in enumerate(self._comparisons):
            if len({trial.sides[index] for trial in self._trials.values()} - {None}) < 2:
                self._gaps.append(f"{place}: {comparison.label} only ever comes out one way")
        yield from self._spot.drafts("rules", ((label, trial.value) for label, trial in chosen))

    def _try(self, value: Json) -> _Trial | None:
        document = text.encode(self._spot.embed(value))
        if document not in self._trials:
            if not self._sampler.passes(self._spot.site, value):
                return None
            try:
                expected = self._oracle.expect(document)
                evaluation = self._start(value)
                broken = [] if self._is_decision else self._broken(evaluation)
            except Undetermined:
                return None
            if self._is_decision and not isinstance(expected.decide, Decided):
                return None
            sides = tuple(side_of(evaluation, comparison) for comparison in self._comparisons)
            name = self._name(expected)
            if name == "refused" and broken:
                name = " and ".join(f"breaks {each}" for each in broken)
            self._trials[document] = _Trial(value, document, expected, name, sides, len(broken))
        return self._trials[document]

    def _broken(self, evaluation: Evaluation) -> list[str]:
        pairs = zip(_ids(self._spot.site), self._rules, strict=True)
        return [name for name, rule in pairs if evaluation.breaks(rule)]

    def _try_equal_members(self, bases: Sequence[_Trial]) -> None:
        """Tries each member absent, and equal to each other string, which chance seldom does."""
        limit = len(self._trials) + _TRIALS
        for base in sorted(bases, key=lambda trial: trial.broken):
            held = [v for path in self._inputs.scalars for v in at(base.value, path)]
            words = [*dict.fromkeys(v for v in held if isinstance(v, str))]
            for path, choices in self._inputs.scalars.items():
                if len(self._trials) > limit:
                    return
                if path and _can_set(base.value, path):
                    self._try(put(base.value, path))
                    for word in (word for word in words if word in choices.usual):
                        self._try(put(base.value, path, word))

    def _name(self, expected: Expectation) -> str:
        if not self._is_decision:
            return "accepted" if isinstance(expected.roundtrip, Accepted) else "refused"
        decision: Any = expected.decide.decision if isinstance(expected.decide, Decided) else {}
        return next((f"{k} {decision[k]}" for k in ("case", "error") if k in decision), "refused")

    def _reach_results(self, results: Sequence[str]) -> None:
        """Change one member at a time in the most varied trials, until each result is reached."""
        tried: set[_Trial] = set()
        while set(results) - {trial.result for trial in self._trials.values()}:
            fresh = [trial for trial in self._varied()[::-1] if trial not in tried]
            fresh = sorted(fresh, key=lambda trial: trial.broken)[
                : None if self._is_decision else 4
            ]
            if not fresh:
                return
            for trial in fresh:
                tried.add(trial)
                for path, choices in list(self._inputs.scalars.items()):
                    for value in choices.usual if _can_set(trial.value, path) else ():
                        if len(self._trials) >= _MOST_TRIALS:
                            return
                        self._try(put(trial.value, path, value))
                if not set(results) - {trial.result for trial in self._trials.values()}:
                    return

    def _one_for_each_result(self) -> list[_Trial]:
        simple = (trial for trial in self._trials.values() if trial.broken <= 2)
        ordered = sorted(simple, key=lambda trial: -len(trial.document))
        return sorted({t.result: t for t in ordered}.values(), key=lambda trial: trial.result)

    def _varied(self) -> list[_Trial]:
        """Trials that are the first to show a result, or a result with one side of a comparison.

        After them come those that only combine the sides in a new way.
        """
        seen: set[object] = set()
        tiers: tuple[list[_Trial], ...] = ([], [], [])
        for trial in self._trials.values():
            singles = {(trial.result, *side) for side in enumerate(trial.sides)}
            features: tuple[set[Any], ...] = (
                {trial.result},
                singles,
                {(trial.result, trial.sides)},
            )
            for tier, shown in zip(tiers, features, strict=True):
                if not seen.issuperset(shown):
                    tier.append(trial)
                    break
            seen.update(*features)
        return [trial for tier in tiers for trial in tier]

    def _edges(self, bases: Sequence[_Trial]) -> Iterator[tuple[str, _Trial]]:
        """Moves each number of each base across each comparison. One edge of each sort is kept."""
        for base in bases:
            for path, choices in self._inputs.scalars.items():
                axis, values = choices.axis, (*choices.usual, *at(base.value, path))
                numbers = [n for n in map(axis.position, values) if n is not None]
                if not (numbers and _can_set(base.value, path)):
                    continue
                if axis.unit:
                    numbers += [axis.position(way * _BEYOND_FAR) or 0 for way in (1, -1)]
                elif axis.steps:  # Past any value that the other members have.
                    numbers += [
                        min(numbers) - 2 * axis.steps[-1],
                        max(numbers) + 2 * axis.steps[-1],
                    ]
                else:
                    reach = [scale * max(map(abs, numbers)) for scale in (-1000, 1000)]
                    numbers += [n for n in reach if abs(n) < 1e15]
                steps = sorted({int(n) if axis.whole else float(n) for n in numbers})
                if not (start := self._evaluation(put(base.value, path, axis.value(numbers[0])))):
                    continue
                margins = Margins(start, path, axis)
                for comparison in self._comparisons:
                    for points in margins.edges(comparison, steps):
                        around = [
                            (x, self._try(put(base.value, path, axis.value(x)))) for x in points
                        ]
                        label = comparison.label
                        named = [
                            (f"{label}, {margins.side(comparison, x)}: {trial.result}", trial)
                            for x, trial in around
                            if trial
                        ]
                        for _, trial in named:
                            trial.edge[:] = named
                        # An edge that changes only the output is left to `_mutant_killers`.
                        turns = len({trial.result for _, trial in named}) > 1
                        sort = frozenset(name for name, _ in named) if turns else comparison
                        if len(named) > 1 and sort not in self._kept:
                            self._kept.add(sort)
                            yield from named

    def _beyond_doubles(self) -> Iterator[tuple[str, _Trial]]:
        """For each result, trials that a port fails if it computes with doubles for decimals.

        One has the amounts found so far, and another is so far up that a double loses a cent.
        """
        if not any(choices.axis.unit for choices in self._inputs.scalars.values()):
            return
        # Rounding seldom shows in the simplest documents, which are the ones moved to edges so far.
        fuller = (trial for trial in self._trials.values() if b"[]" not in trial.document)
        deque(self._edges(sorted(fuller, key=lambda trial: trial.broken)[:_BASES]), maxlen=0)
        usual, far = [*self._trials.values()], self._far_trials()
        holder = self._oracle.root if self._is_decision else self._spot.site
        fails = MutantTester(self._oracle).test(rule_mutants.in_doubles(holder, self._rules, ""))
        for where, trials in (("", usual), (" far up", far)):
            shown: set[str] = set()
            for trial in sorted(trials, key=lambda t: (not t.edge, len(t.document))):
                probe = self._oracle.entry, trial.document
                if trial.result not in shown and trial.broken < 2 and fails(probe, trial.expected):
                    shown.add(trial.result)
                    yield f"{trial.result}{where}, unlike in doubles", trial
                    yield from ((f"{name}{where}", other) for name, other in trial.edge)

    def _far_trials(self) -> list[_Trial]:
        """Makes each decimal very large in turn, and moves the other members to the edges."""
        known = len(self._trials)
        for base in sorted(self._varied(), key=lambda trial: trial.broken)[:_FAR_BASES]:
            for path, choices in list(self._inputs.scalars.items()):
                if at(base.value, path) and len(self._trials) < known + _MOST_TRIALS // 4:
                    moved = (self._try(put(base.value, path, far)) for far in choices.far)
                    deque(self._edges([trial for trial in moved if trial]), maxlen=0)
        return [*self._trials.values()][known:]

    def _evaluation(self, value: Json) -> Evaluation | None:
        try:
            return self._start(value) if self._sampler.passes(self._spot.site, value) else None
        except Undetermined:
            return None

    def _defaults(self) -> Iterator[tuple[str, _Trial]]:
        """Each default left out, written, and replaced by values for which that matters."""
        trials = self._varied()
        for path, default in self._inputs.defaults.items():
            name = ".".join(map(str, path))
            choices = self._inputs.scalars[path].usual if path in self._inputs.scalars else []
            # A zero comes first: `value or default` is the usual way to get this wrong.
            others = sorted((value for value in choices if value != default), key=bool)[:2]
            bases = [t.value for t in trials if _can_set(t.value, path)]
            for other in others or [default]:
                for base in bases:
                    absent, given = self._try(put(base, path)), self._try(put(base, path, other))
                    if absent and given and (other is default or _effect(absent) != _effect(given)):
                        yield f"{name} left out: {absent.result}", absent
                        yield f"{name} written as {text.brief(other)}: {given.result}", given
                        if written := self._try(put(base, path, default)):
                            yield f"{name} written as its default: {written.result}", written
                        break

    def _mutant_killers(
        self, mutants: Iterator[Mutant], chosen: list[_Trial]
    ) -> list[tuple[str, _Trial]]:
        """For each mutant that the `chosen` trials do not kill, a trial that does."""
        found: list[tuple[str, _Trial]] = []
        rest = sorted(self._trials.values(), key=lambda trial: not trial.edge)
        killers: list[_Trial] = []  # Neighbouring mistakes tend to show in the same trial.
        tester = MutantTester(self._oracle)
        for mutant in mutants:
            fails = tester.test(mutant)
            trials = dict.fromkeys((*killers, *chosen, *rest))
            entry = self._oracle.entry
            trial = next((t for t in trials if fails((entry, t.document), t.expected)), None)
            killers = [trial, *killers] if trial else killers
            if trial and trial not in chosen:
                found += trial.edge or [(f"{trial.result}, unlike with {mutant.change}", trial)]
                chosen += [other for _, other in trial.edge] or [trial]
        return found


def _can_set(value: Json, path: Path) -> bool:
    """Whether `path` exists in the value, or could be added to an object in it."""
    return bool(at(value, path)) or any(isinstance(v, dict) for v in at(value, path[:-1]))


def _effect(trial: _Trial) -> object:
    return trial.result, trial.expected.decide


def _ids(site: Site) -> list[str]:
    return [str(item.get("id", n)) for n, item in enumerate(site.written["x-invariants"])]
