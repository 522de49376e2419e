"""The assertions that a reader has still to enforce, narrowed by what it has learned so far."""

import functools
from collections.abc import Callable, Iterable, Sequence

from samewise.ir import checks as c
from samewise.ir.checks import ALWAYS, Assertion, CheckId, Kind
from samewise.ir.facts import Conjunction, Facts
from samewise.plan.nodes import Residual, Selector
from samewise.plan.outlines import Outline, Outlines, Probe
from samewise.plan.selection import Way


def residual_of(checks: Iterable[CheckId]) -> Residual:
    """The assertions that are due on a value which must pass all these checks."""
    kept = tuple(check for check in dict.fromkeys(checks) if check != ALWAYS)
    return (c.All(kept),) if kept else ()


def narrowed(facts: Facts, residual: Residual, kinds: Kind) -> Residual:
    """For a value of these kinds: references are opened, as are choices with one branch left."""
    found: list[Assertion] = []
    for assertion in residual:
        if (way := facts.only_way(assertion, kinds)) is not None:
            found += facts.flatten(way, kinds)
        elif facts.is_open(assertion, kinds):
            found.append(assertion)
    return tuple(dict.fromkeys(found))


class WithinArm:
    """What is known of a value that one arm's selector has taken, and the earlier ones missed."""

    def __init__(
        self,
        outlines: Outlines,
        way: Way,
        selector: Selector,
        earlier: Sequence[tuple[Way, Selector]],
    ) -> None:
        self._outlines, self._facts = outlines, outlines.facts
        self._kinds, self._guard = way.arm.kinds, way.arm.guard
        guard = self._facts.flatten(self._guard, self._kinds)
        is_tried = selector.tries and not selector.doubts
        self._due = [] if is_tried else guard
        self._settled = {*way.own, *(guard if is_tried else ())}
        missed = [(other, own) for other, own in earlier if self._kinds in other.arm.kinds]
        self._failed = {
            other.arm.guard
            for other, own in missed
            if other.arm.guard
            and not own.contests
            and all(probe.is_sure(outlines.of(other.arm.guard)) for probe in own.probes)
        }
        untried = (own for _, own in missed if not (own.tries or own.contests))
        lone = (own.probes[0] for own in untried if len(own.probes) == 1)
        probes = [*selector.probes, *(~probe for probe in lone)]
        self._settled_keys = outlines.stated(self._settled).required.union(
            probe.key for probe in probes if not probe.negated
        )
        # This rests on nothing that it will be used to leave out.
        self._outline = Outline.all_of([way.outline, *(probe.outline() for probe in probes)])
        # Nested unions can reach one check by exponentially many routes.
        self._is_possible: Callable[[Conjunction], bool] = functools.cache(self._may_hold)
        self._opened: Callable[[Conjunction], Residual] = functools.cache(self._open)

    def left_of(self, residual: Residual) -> Residual:
        """What the arm's reader has to enforce beside its record's own assertions."""
        if not residual:
            return ()
        return self._all_reduced([*narrowed(self._facts, residual, self._kinds), *self._due])

    def _open(self, way: Conjunction) -> Residual:
        return self._all_reduced(self._facts.flatten(way, self._kinds))

    def _all_reduced(self, assertions: Iterable[Assertion]) -> Residual:
        return tuple(dict.fromkeys(left for each in assertions for left in self._reduced(each)))

    def _is_sure(self, way: Conjunction) -> bool:
        is_guard = set(way) <= set(self._guard)
        return is_guard or self._settled.issuperset(self._facts.flatten(way, self._kinds))

    def _may_hold(self, way: Conjunction) -> bool:
        if way in self._failed or not self._facts.kinds_of(way) & self._kinds:
            return False
        if self._kinds != Kind.OBJECT:
            return True
        if self._outline.excludes(self._outlines.of(way)):
            return False
        inner = (a for a in self._facts.flatten(way, Kind.OBJECT) if isinstance(a, c.Choice))
        return all(any(self._is_possible((check,)) for check in a.checks) for a in inner)

    def _reduced(self, assertion: Assertion) -> Sequence[Assertion]:
        if assertion in self._settled:
            return []
        match assertion:
            case c.Choice(keyword, checks):
                left = [check for check in checks if self._is_possible((check,))]
                if len(left) == 1:
                    return self._opened((left[0],))
                sure = next((check for check in left if self._is_sure((check,))), None)
                if sure is None:
                    return [c.Choice(keyword, tuple(left)) if left else assertion]
                left.remove(sure)
                return [c.Not(check) for check in left if keyword == "oneOf"]
            case c.Not(check) if not self._is_possible((check,)):
                return []
            case c.If(condition, then, otherwise):
                if not self._is_possible((condition,)):
                    return self._opened((otherwise,))
                if self._is_sure((condition,)) or self._has_tag_of(condition):
                    return self._opened((then,))
            case c.Required(_, keys) if self._settled_keys.issuperset(keys):
                return []
        return [assertion]

    def _has_tag_of(self, condition: CheckId) -> bool:
        test = self._facts.tag_test(condition) if self._kinds == Kind.OBJECT else None
        return test is not None and Probe(test[0], tuple(test[1])).is_sure(self._outline)
