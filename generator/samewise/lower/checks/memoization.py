"""Finds the checks that could run on one value exponentially often, so that they remember."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from samewise.ir import checks as c
from samewise.ir.checks import CheckId, Kind
from samewise.ir.facts import Facts
from samewise.support.graphs import components

_MAX_REPEATS = 256
_ANY_MEMBER, _ANY_ITEM = 0, 1


def memoized_checks(facts: Facts, roots: Iterable[CheckId]) -> frozenset[CheckId]:
    """The checks that nested unions could run exponentially often on one value."""

    @cache
    def children(check: CheckId) -> list[CheckId]:
        """Those that apply others. The rest weigh 1, and never have to remember."""
        return [i for i in facts.children(check) if not c.is_leaf(facts.assertions(i))]

    roots = list(roots)
    groups = components(roots, children)
    uses = Counter(child for group in groups for check in group for child in children(check))
    uses.update(roots)
    remembering: set[CheckId] = set()
    weights: dict[CheckId, int] = {}
    for group in groups:
        shared = [check for check in group if uses[check] > 1]
        if len(group) > 1 and _forks(facts, set(group)):
            remembering.update(shared)
        for check in group:
            # A bound on how often one run of this check runs any one check on any one value.
            calls = [
                sum(weights.get(i, 1) for i in c.in_place(assertion))
                + _heaviest(assertion, weights)
                for assertion in facts.assertions(check)
            ]
            doubled = any(isinstance(a, c.Unevaluated) for a in facts.assertions(check))
            weights[check] = max(1, sum(calls)) * (1 + doubled)
            if weights[check] > _MAX_REPEATS and (check in shared or doubled):
                remembering.add(check)
                weights[check] = 1
    # Working out what has been evaluated runs the branches again, whoever else uses them.
    for check in list(remembering):
        if any(isinstance(a, c.Unevaluated) for a in facts.assertions(check)):
            remembering.update(i for a in facts.assertions(check) for i in c.in_place(a))
    return frozenset(remembering - {c.ALWAYS})


def _heaviest(assertion: c.Assertion, weights: dict[CheckId, int]) -> int:
    inner = [weights.get(check, 1) for check in c.below(assertion)]
    overlapping = isinstance(assertion, c.Members) and assertion.patterns
    return sum(inner) if overlapping else max(inner, default=0)


def _forks(facts: Facts, cycle: set[CheckId]) -> bool:
    """Whether some check of a recursive group can re-enter the group twice by one member."""
    forked = False

    @cache
    def doors(check: CheckId) -> frozenset[str | int]:
        nonlocal forked
        found: list[frozenset[str | int]] = []
        for assertion in facts.assertions(check):
            inner = [doors(i) for i in c.in_place(assertion) if i in cycle]
            tagged = isinstance(assertion, c.Choice) and _is_dispatched(facts, assertion)
            if tagged or isinstance(assertion, c.Unevaluated):
                forked = forked or (not tagged and any(found))
                inner = [frozenset().union(*inner)]
            found += inner
            if isinstance(assertion, c.Members):
                named: set[str | int] = {key for key, i in assertion.named if i in cycle}
                found.append(
                    frozenset(named | ({_ANY_MEMBER} if assertion.rest in cycle else set()))
                )
                found += [frozenset({_ANY_MEMBER}) for _, i in assertion.patterns if i in cycle]
            elif not isinstance(assertion, c.Keys) and cycle.intersection(c.below(assertion)):
                array = c.subject(assertion) == Kind.ARRAY
                found.append(frozenset({_ANY_ITEM if array else _ANY_MEMBER}))
        every = frozenset[str | int]().union(*found)
        by_member = [door for door in found if door - {_ANY_ITEM}]
        overlap = _ANY_MEMBER in every and len(by_member) > 1
        forked = forked or overlap or sum(map(len, found)) > len(every)
        return every

    for check in cycle:
        doors(check)
    return forked


def _is_dispatched(facts: Facts, choice: c.Choice) -> bool:
    """Whether a tag picks the one branch to try, for every value that has members or items."""
    ways = facts.alternatives(choice, Kind.OBJECT)
    key = facts.tag_key(ways)
    tagged = key is not None and all(key in facts.required_of(way) for way in ways)
    return tagged and len(facts.alternatives(choice, Kind.ARRAY)) <= 1
