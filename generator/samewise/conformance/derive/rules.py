"""Cases for x-decision and x-invariants: each result, each edge, each default, each slip."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise
from typing import Any

from samewise.conformance.derive import rule_mutants as rule_mutants
from samewise.conformance.derive.comparison_edges import Contest, contests, edge, sign
from samewise.conformance.derive.mutant import Bender, Mutant
from samewise.conformance.derive.rule_inputs import Inputs
from samewise.conformance.derive.sampler import Goal, Sampler
from samewise.conformance.derive.walk import Draft, Spot
from samewise.oracle import cel_interpreter, text
from samewise.oracle.assertions import is_number
from samewise.oracle.contract import Oracle
from samewise.oracle.expectations import Accepted, Decided, Expectation
from samewise.oracle.fields import Place, Undetermined
from samewise.oracle.paths import Path, at, put
from samewise.oracle.rules import Evaluation, Rule, RuleError, invariants
from samewise.oracle.validator import Site
from samewise.support.json import Json

_TRIALS = 300
_MOST_TRIALS = 4000
_VARIED = 100
_BASES = 24
_SIDES = {-1: "just under", 0: "at", 1: "just over"}


class RuleCases:
    """Searches for documents that drive a contract's rules each way."""

    def __init__(self, oracle: Oracle, sampler: Sampler, gaps: list[str]) -> None:
        self._oracle, self._sampler, self._gaps = oracle, sampler, gaps

    def drafts(self, spots: Mapping[Site, Spot], starts: Sequence[Json]) -> Iterator[Draft]:
        oracle, validator = self._oracle, self._oracle.validator
        for site, spot in spots.items():
            if rules := invariants(site):

                def start(value: Json, site: Site = site, rules: list[Rule] = rules) -> Evaluation:
                    place = Place.of(value, [validator.outcome(site, value)])
                    return Evaluation(validator, site, place, rules)

                mutants = rule_mutants.of_invariants(oracle, site)
                search = _Search(oracle, self._sampler, spot, rules, start, self._gaps)
                yield from search.drafts(["accepted", "refused"], mutants, [])
        if decision := oracle.decision:
            # Documents that the root accepts too say more, but the decision's input is what counts.
            both = Goal(tuple(dict.fromkeys((oracle.root, decision.input))))
            goal = both if self._sampler.best(both) else Goal((decision.input,))
            spot = Spot(decision.input, goal, lambda value: value, "decision")
            search = _Search(
                oracle, self._sampler, spot, decision.rules, decision.start, self._gaps
            )
            results = [f"case {name}" for name, _, _ in decision.cases]
            yield from search.drafts(results, rule_mutants.of_decision(oracle), starts)


@dataclass(frozen=True, slots=True, eq=False)
class _Trial:
    """One document that was tried, and what the rules made of it."""

    value: Json
    document: bytes
    expected: Expectation
    result: str
    sides: tuple[object, ...]
    """How each contest comes out."""
    edge: list[tuple[str, "_Trial"]] = field(default_factory=list)
    """For a trial on an edge: all the trials around that edge, with their names."""


class _Search:
    """Tries many values on one set of rules, and keeps the ones that each show something."""

    def __init__(
        self,
        oracle: Oracle,
        sampler: Sampler,
        spot: Spot,
        rules: Sequence[Rule],
        start: Callable[[Json], Evaluation],
        gaps: list[str],
    ) -> None:
        self._oracle, self._sampler, self._spot = oracle, sampler, spot
        self._start, self._gaps = start, gaps
        self._is_decision = bool(oracle.decision) and rules[0][0][0] == "x-decision"
        self._inputs = Inputs(sampler, [rule for _, rule in rules])
        found = (contest for _, rule in rules for contest in contests(rule))
        self._contests = list({contest.operands: contest for contest in found}.values())
        self._trials: dict[bytes, _Trial] = {}

    def drafts(
        self, results: Sequence[str], mutants: Iterator[Mutant], starts: Sequence[Json]
    ) -> Iterator[Draft]:
        for value in chain(starts, (self._inputs.make(self._spot.goal) for _ in range(_TRIALS))):
            self._try(value)
        bases = self._varied()[:_BASES]
        edges = list(self._edges(bases))
        self._climb(results)
        edges += self._edges([t for t in self._varied()[:_BASES] if t not in bases and not t.edge])
        chosen = [(trial.result, trial) for trial in self._one_for_each_result()]
        chosen += [*edges, *self._defaults()]
        chosen += self._slips(mutants, [trial for _, trial in chosen])
        for trial in self._varied()[:_VARIED]:
            shown = ", ".join(
                f"{path[-1]} {text.brief(value)}"
                for path in islice(filter(None, self._inputs.scalars), 8)
                for value in at(trial.value, path)
            )
            chosen.append((f"{trial.result} for {shown or text.brief(trial.value)}", trial))
        reached = {trial.result for trial in self._trials.values()}
        place = self._spot.path.strip() or "root"
        self._gaps += [f"{place}: no document gives {r}" for r in results if r not in reached]
        for index, contest in enumerate(self._contests):
            if len({trial.sides[index] for trial in self._trials.values()} - {None}) < 2:
                self._gaps.append(f"{place}: {contest.label} only ever comes out one way")
        yield from self._spot.drafts("rules", ((label, trial.value) for label, trial in chosen))

    def _try(self, value: Json) -> _Trial | None:
        document = text.encode(self._spot.embed(value))
        if document not in self._trials:
            if not self._sampler.passes(self._spot.site, value):
                return None
            try:
                expected = self._oracle.expect(document)
                evaluation = self._start(value)
            except Undetermined:
                return None
            if self._is_decision and not isinstance(expected.decide, Decided):
                return None
            sides = tuple(_side(_operands(evaluation, contest)) for contest in self._contests)
            self._trials[document] = _Trial(value, document, expected, self._name(expected), sides)
        return self._trials[document]

    def _name(self, expected: Expectation) -> str:
        if not self._is_decision:
            return "accepted" if isinstance(expected.roundtrip, Accepted) else "refused"
        decision: Any = expected.decide.decision if isinstance(expected.decide, Decided) else {}
        return next((f"{k} {decision[k]}" for k in ("case", "error") if k in decision), "refused")

    def _climb(self, results: Sequence[str]) -> None:
        """Change one member at a time in the most varied trials, until each result is reached."""
        tried: set[_Trial] = set()
        while set(results) - {trial.result for trial in self._trials.values()}:
            fresh = [trial for trial in self._varied()[::-1] if trial not in tried]
            if not fresh:
                return
            for trial in fresh:
                tried.add(trial)
                for path, choices in list(self._inputs.scalars.items()):
                    for value in choices.usual if _has_room(trial.value, path) else ():
                        if len(self._trials) >= _MOST_TRIALS:
                            return
                        self._try(put(trial.value, path, value))
                if not set(results) - {trial.result for trial in self._trials.values()}:
                    return

    def _one_for_each_result(self) -> list[_Trial]:
        ordered = sorted(self._trials.values(), key=lambda trial: -len(trial.document))
        return sorted({t.result: t for t in ordered}.values(), key=lambda trial: trial.result)

    def _varied(self) -> list[_Trial]:
        """Trials that each show a result, or a result with a side of a contest, for the first time.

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
        """Slide each number of each base across each contest. One edge of each sort is kept."""
        kept: set[object] = set()
        for base in bases:
            for path, choices in self._inputs.scalars.items():
                numbers = [n for n in (*choices.usual, *at(base.value, path)) if is_number(n)]
                if not (numbers and _has_room(base.value, path)):
                    continue
                reach = [scale * max(map(abs, numbers)) for scale in (-1000, 1000)]
                numbers += [n for n in reach if abs(n) < 1e15]
                steps = sorted({int(n) if choices.whole else float(n) for n in numbers})
                if not (start := self._evaluation(put(base.value, path, numbers[0]))):
                    continue
                margins = _Margins(start, path)
                for contest in self._contests:
                    for points in margins.edges(contest, steps):
                        around = [(x, self._try(put(base.value, path, x))) for x in points]
                        named = [
                            (f"{contest.label}, {margins.side(contest, x)}: {trial.result}", trial)
                            for x, trial in around
                            if trial
                        ]
                        for _, trial in named:
                            trial.edge[:] = named
                        # Where only an output turns on the edge, `_slips` finds where it does.
                        turns = len({trial.result for _, trial in named}) > 1
                        sort = frozenset(name for name, _ in named) if turns else contest
                        if len(named) > 1 and sort not in kept:
                            kept.add(sort)
                            yield from named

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
            bases = [t.value for t in trials if _has_room(t.value, path)]
            for other in others or [default]:
                for base in bases:
                    absent, given = self._try(put(base, path)), self._try(put(base, path, other))
                    if absent and given and (other is default or _effect(absent) != _effect(given)):
                        yield f"{name} left out: {absent.result}", absent
                        yield f"{name} written as {text.brief(other)}: {given.result}", given
                        if written := self._try(put(base, path, default)):
                            yield f"{name} written as its default: {written.result}", written
                        break

    def _slips(self, mutants: Iterator[Mutant], chosen: list[_Trial]) -> list[tuple[str, _Trial]]:
        """For each small mistake in the rules that `chosen` would miss, a trial that shows it."""
        found: list[tuple[str, _Trial]] = []
        rest = sorted(self._trials.values(), key=lambda trial: not trial.edge)
        telling: list[_Trial] = []  # Neighbouring mistakes tend to show in the same trial.
        bender = Bender(self._oracle)
        for mutant in mutants:
            fails = bender.test(mutant)
            trials = dict.fromkeys((*telling, *chosen, *rest))
            entry = self._oracle.entry
            trial = next((t for t in trials if fails((entry, t.document), t.expected)), None)
            telling = [trial, *telling] if trial else telling
            if trial and trial not in chosen:
                found += trial.edge or [(f"{trial.result}, unlike with {mutant.change}", trial)]
                chosen += [other for _, other in trial.edge] or [trial]
        return found


class _Margins:
    """How far each contest is from a tie, as one number in a value moves."""

    def __init__(self, start: Evaluation, path: Path) -> None:
        self._start, self._path = start, path
        self._evaluations: dict[float, Evaluation] = {}

    def margin(self, contest: Contest, number: float) -> float | None:
        if number not in self._evaluations and math.isfinite(number):
            view = put(self._start.variables["self"], self._path, number)
            self._evaluations[number] = self._start.about(view)
        evaluation = self._evaluations.get(number)
        return _margin(_operands(evaluation, contest)) if evaluation else None

    def side(self, contest: Contest, number: float) -> str:
        return _SIDES[sign(self.margin(contest, number) or 0)]

    def edges(self, contest: Contest, steps: Sequence[float]) -> Iterator[list[float]]:
        known = [(x, found) for x in steps if (found := self.margin(contest, x)) is not None]
        crossings = ((a, b) for (a, m), (b, n) in pairwise(known) if m and sign(m) != sign(n))
        for low, high in islice(crossings, 2):
            yield edge(lambda number: self.margin(contest, number), low, high)


def _has_room(value: Json, path: Path) -> bool:
    return bool(at(value, path)) or any(isinstance(v, dict) for v in at(value, path[:-1]))


def _effect(trial: _Trial) -> object:
    return trial.result, trial.expected.decide


def _operands(evaluation: Evaluation, contest: Contest) -> list[Any]:
    try:
        return list(cel_interpreter.evaluate(contest.operands, evaluation.variables))
    except (RuleError, cel_interpreter.BadRule, Undetermined):
        return []


def _margin(operands: list[Any]) -> float | None:
    if not (operands and all(map(is_number, operands))):
        return None
    margin: float = operands[0] - operands[1]
    return None if math.isnan(margin) else margin


def _side(operands: list[Any]) -> object:
    if (margin := _margin(operands)) is not None:
        return sign(margin)
    if not operands:
        return None
    left, right = operands
    if isinstance(left, str) and isinstance(right, str):
        return (left > right) - (left < right)
    return left in list(right) if isinstance(right, list | dict) else left == right
