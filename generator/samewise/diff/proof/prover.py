"""The rules of inference. Each answers True only with a proof, and False for anything else."""

import functools
from collections.abc import Callable, Iterator
from dataclasses import replace

from samewise.diff.proof.constraints import Known, KnownConstraints, evaluators, spelled_out
from samewise.diff.proof.graph import CheckGraph
from samewise.diff.proof.pattern_inclusion import candidate
from samewise.ir import checks as c
from samewise.ir.checks import Assertion, CheckId, Kind, kind_of
from samewise.ir.evaluation import COMPARE
from samewise.lower.checks.formats import INTEGER_FORMATS
from samewise.support.numbers import divides

_STEPS = 20_000
"""The step budget for one question. Counting steps gives every machine the same answer."""
_SPLITS = 4
_EMPTY_DEPTH = 3

Claim = tuple[Known, CheckId]


class _OutOfSteps(Exception):
    """The proof has used up its budget of steps."""


class Prover:
    """Proves that every value which passes some checks passes, or fails, another."""

    def __init__(self, graph: CheckGraph) -> None:
        self.graph = graph
        self.facts = functools.cache(functools.partial(KnownConstraints, graph))
        self._empty = functools.cache(self._is_empty)
        self._proven: dict[Claim, None] = {}
        """The proven claims in order, so that those based on a false assumption can be undone."""
        self._unproven: set[Claim] = set()
        self._assumed: dict[Claim, bool] = {}
        """The claims that are being proven, and whether the proof has assumed each of them."""
        self._active: set[Claim] = set()
        self._steps = 0

    def implies(self, known: Known, check: CheckId) -> bool:
        """Whether every value in `known` is proven to pass the check."""
        return self._ask(lambda: self._implies_by_induction(known, check))

    def holds(self, known: Known, assertion: Assertion) -> bool:
        """Whether every value in `known` is proven to pass the assertion.

        For `unevaluated*`, this assumes that the other assertions of its check hold.
        """
        return self._ask(lambda: self._holds(known, assertion))

    def excludes(self, known: Known, check: CheckId) -> bool:
        """Whether every value in `known` is proven to fail the check."""
        return self._ask(lambda: self._excludes(known, check))

    def is_empty(self, known: Known) -> bool:
        """Whether `known` is proven to contain no value."""
        return self._ask(lambda: self._empty(known, _EMPTY_DEPTH))

    def _ask(self, question: Callable[[], bool]) -> bool:
        self._steps, self._assumed, self._active = _STEPS, {}, set()
        count = len(self._proven)
        try:
            return question()
        except _OutOfSteps:
            self._retract(count)
            return False

    def _step(self) -> None:
        self._steps -= 1
        if self._steps < 0:
            raise _OutOfSteps

    def _retract(self, count: int) -> None:
        while len(self._proven) > count:
            self._proven.popitem()

    def _implies_by_induction(self, known: Known, check: CheckId) -> bool:
        """Proves a claim by induction: members are smaller, so it may be assumed for them."""
        claim = known, check
        if claim in self._assumed:
            self._assumed[claim] = True
            return True
        count, outer = len(self._proven), self._active
        self._assumed[claim], self._active = False, set()
        proven = self._implies(known, check)
        self._active = outer
        if self._assumed.pop(claim) and not proven:
            self._retract(count)
        return proven

    def _implies(self, known: Known, check: CheckId) -> bool:
        claim, classes = (known, check), self.graph.classes
        if any(classes[own] == classes[check] for own in known.passes) or claim in self._proven:
            return True
        if claim in self._unproven or claim in self._active:
            return False
        self._active.add(claim)
        proven = classes[check] in self.facts(known).passed or all(
            self._holds(known, assertion) for assertion in self.graph.checks[check]
        )
        self._active.remove(claim)
        if proven:
            self._proven[claim] = None
        else:
            self._unproven.add(claim)
        return proven

    def _holds(self, known: Known, wanted: Assertion) -> bool:
        self._step()
        known = known.within(c.subject(wanted))
        facts = self.facts(known)
        if not facts.kinds or self.graph.signature(wanted) in facts.signatures:
            return True
        if facts.scalars is not None:
            return all(self.graph.allows(wanted, value) for value in facts.scalars)
        if self._follows(known, facts, wanted):
            return True
        cases = [] if isinstance(wanted, c.All) else [*self._cases(known, wanted)]
        return bool(cases) and all(self._holds(case, wanted) for case in cases)

    def _cases(self, known: Known, wanted: Assertion) -> Iterator[Known]:
        """Smaller sets that together cover `known`, or nothing."""
        facts, deeper = self.facts(known), replace(known, splits=known.splits + 1)
        settled = facts.passed | facts.failed
        conditions = [a for a in facts.all(c.If) if self.graph.classes[a.condition] not in settled]
        if known.splits < _SPLITS and facts.open_choices:
            yield from map(deeper.passing, facts.open_choices[0].checks)
        elif len(facts.kinds) > 1 and c.subject(wanted) in (c.ANYTHING, c.NUMBER):
            yield from map(known.within, facts.kinds)
        elif known.splits < _SPLITS and conditions:
            yield deeper.passing(conditions[0].condition)
            yield deeper.failing(conditions[0].condition)

    def _follows(self, known: Known, facts: KnownConstraints, wanted: Assertion) -> bool:
        match wanted:
            case c.Members() | c.Items():
                return all(
                    self._implies_by_induction(d.known, d.check) for d in facts.duties(wanted)
                )
            case c.Keys(check) if facts.declared and facts.declared.is_closed:
                written = (key for key in facts.declared.names if not self._lacks(facts, key))
                return all(self.graph.admits(check, key) for key in written)
            case c.Keys(check):
                keys = Known.of(*(a.check for a in facts.all(c.Keys))).within(Kind.STRING)
                return self._implies_by_induction(keys, check)
            case c.Contains():
                return self._contains(facts, wanted)
            case c.Unevaluated():
                return self._unevaluated(known, facts, wanted)
            case c.All(checks):
                return all(self._implies(known, check) for check in checks)
            case c.Choice(keyword, checks):
                return self._choice(known, checks, alone=keyword == "oneOf")
            case c.Not(check):
                return self._excludes(known, check)
            case c.If(condition, then, otherwise):
                return all(
                    self._implies(case, arm) or self._is_ruled_out(case)
                    for case, arm in (
                        (known.passing(condition), then),
                        (known.failing(condition), otherwise),
                    )
                )
            case c.Dependent(key, check):
                return self._lacks(facts, key) or self._implies(known.having(key), check)
            case c.Required(_, keys, when) if when is not None:
                needed = self.facts(known.having(when)).required
                return self._lacks(facts, when) or needed.issuperset(keys)
            case c.Never() | c.Type() if self._empty(known, _EMPTY_DEPTH):
                return True
        return _is_plain_consequence(facts, wanted)

    def _lacks(self, facts: KnownConstraints, key: str) -> bool:
        return self._empty(facts.member(key), _EMPTY_DEPTH)

    def _choice(self, known: Known, checks: tuple[CheckId, ...], *, alone: bool) -> bool:
        facts = self.facts(known)
        if facts.open_choices and known.splits < _SPLITS:
            return False  # Case by case is far shorter, and proves no less.
        likely = sorted(checks, key=lambda check: self.graph.classes[check] not in facts.passed)
        taken = next((check for check in likely if self._implies(known, check)), None)
        others = (check for check in checks if alone and check != taken)
        return taken is not None and all(self._excludes(known, check) for check in others)

    def _contains(self, facts: KnownConstraints, wanted: c.Contains) -> bool:
        own = facts.all(c.Contains)
        enough = not wanted.least or any(
            a.least >= wanted.least and self._implies_by_induction(Known.of(a.check), wanted.check)
            for a in own
        )
        if not enough or wanted.most is None or facts.sizes(Kind.ARRAY)[1] <= wanted.most:
            return enough
        fewer = (a for a in own if a.most is not None and a.most <= wanted.most)
        return any(self._implies_by_induction(Known.of(wanted.check), a.check) for a in fewer)

    def _unevaluated(self, known: Known, facts: KnownConstraints, wanted: c.Unevaluated) -> bool:
        stricter = spelled_out(self.graph, wanted, surely=True)
        if stricter is None or self._follows(known, facts, stricter):
            return True
        marks = self._marks(wanted)
        return any(
            own.kind == wanted.kind
            and self._marks(own) <= marks
            and self._implies_by_induction(Known.of(own.check), wanted.check)
            for own in facts.all(c.Unevaluated)
        )

    def _marks(self, assertion: c.Unevaluated) -> set[object]:
        """What makes members count as evaluated. A superset evaluates at least the same members."""
        marks: set[object] = set()
        for other in evaluators(self.graph, assertion, surely=True):
            match other:
                case c.Members(named, patterns, None):
                    marks.update(key for key, _ in (*named, *patterns))
                case c.Items(prefix, None):
                    marks.update(range(len(prefix)))
                case _ if not isinstance(other, c.All) and (c.in_place(other) or c.below(other)):
                    marks.add(self.graph.signature(other))
        return marks

    def _excludes(self, known: Known, check: CheckId) -> bool:
        failed = self.graph.classes[check] in self.facts(known).failed
        return failed or self._is_ruled_out(known.passing(check))

    def _is_ruled_out(self, known: Known) -> bool:
        if self._empty(known, _EMPTY_DEPTH):
            return True
        return any(self._implies(known, check) for check in sorted(self.facts(known).fails))

    def _is_empty(self, known: Known, depth: int) -> bool:
        self._step()
        facts = self.facts(known)
        if not facts.kinds or facts.scalars is not None:
            return not facts.scalars
        if len(facts.kinds) > 1:
            return all(self._empty(known.within(kind), depth) for kind in facts.kinds)
        low, high = facts.integers if facts.kinds == Kind.INTEGER else facts.sizes(facts.kinds)
        if low > high or (facts.kinds == Kind.FRACTION and _bounds_cross(facts)):
            return True
        if facts.kinds == Kind.STRING and candidate(facts.patterns, ()) is None:
            return True
        if not depth:
            return False
        inner = [facts.member(key) for key in sorted(facts.required) if facts.kinds == Kind.OBJECT]
        inner += [facts.item(0)] if facts.kinds == Kind.ARRAY and low else []
        return any(self._empty(member, depth - 1) for member in inner) or any(
            all(self._empty(known.passing(check), depth - 1) for check in choice.checks)
            for choice in facts.open_choices
        )


def _bounds_cross(facts: KnownConstraints) -> bool:
    lows, highs = ([a for a in facts.all(c.Bound) if a.op[0] == side] for side in "><")
    return any(
        not (COMPARE[low.op](high.limit, low.limit) and COMPARE[high.op](low.limit, high.limit))
        for low in lows
        for high in highs
    )


def _is_within(own: str, wanted: str) -> bool:
    """Whether each string of one format is of another: the same one, or a wider integer."""
    if own not in INTEGER_FORMATS or wanted not in INTEGER_FORMATS:
        return own == wanted
    (least, most), (low, high) = INTEGER_FORMATS[own], INTEGER_FORMATS[wanted]
    return low <= least and most <= high


def _is_plain_consequence(facts: KnownConstraints, wanted: Assertion) -> bool:
    """Whether the facts imply an assertion that contains no other check."""
    match wanted:
        case c.Type(kinds):
            return facts.kinds in kinds
        case c.Among(_, values):
            return any(
                {v for v in own.values if kind_of(v.json) in facts.kinds}.issubset(values)
                for own in facts.all(c.Among)
            )
        case c.Bound(_, op, limit) if facts.kinds == Kind.INTEGER:
            return bool(COMPARE[op](facts.integers[op[0] == "<"], limit))
        case c.Bound(_, op, limit):
            return any(
                COMPARE[op](own.limit, limit) or (own.limit == limit and "=" not in own.op)
                for own in facts.all(c.Bound)
                if own.op[0] == op[0]
            )
        case c.MultipleOf(divisor):
            units = [own.divisor for own in facts.all(c.MultipleOf)]
            if facts.kinds == Kind.INTEGER:
                units.append(1)
            return any(divides(divisor, unit) for unit in units)
        case c.Size(_, kind, op, limit):
            return bool(COMPARE[op](facts.sizes(kind)[op[0] == "<"], limit))
        case c.Matches(pattern):
            return candidate(facts.patterns, (pattern.source,)) is None
        case c.Format(name):
            return any(_is_within(own.name, name) for own in facts.all(c.Format))
        case c.Unique():
            return facts.sizes(Kind.ARRAY)[1] <= 1
        case c.Required(_, keys, None):
            return facts.required.issuperset(keys)
    return False
