"""Works out how an object that passes several branches of an `anyOf` picks one.

It takes the branch that declares most of its members, and of equals the first. A branch declares
what its `properties` name, with those of its references, `allOf` parts and conditions. Where the
branch is itself one choice, only an inner branch that the object passes counts.
"""

import functools
from collections.abc import Callable, Sequence

from samewise.ir import checks as c
from samewise.ir import shapes as s
from samewise.ir.checks import CheckId, Kind
from samewise.ir.facts import Conjunction, Facts
from samewise.support.graphs import reachable

_MOST_NESTED = 3
"""Below this many inner choices, a choice declares what any of its branches does."""


class Contests:
    """Finds, for the branches of one `anyOf`, which later ones may declare more of an object."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._anywhere: Callable[[CheckId], frozenset[str]] = functools.cache(self._keys_anywhere)

    def rivalries(self, branches: Sequence[CheckId]) -> dict[CheckId, list[CheckId]]:
        """The branches that can lose an object which they pass, each with those that can win it."""
        found = {}
        for index, branch in enumerate(branches):
            if self._closed_to(branch) is not None and len(self.claims(branch)) == 1:
                continue  # It declares every member of an object that it passes.
            sure = frozenset.intersection(*(frozenset(c.keys) for c in self.claims(branch)))
            later = (other for other in branches[index + 1 :] if self._anywhere(other) - sure)
            if rivals := [other for other in later if self._may_both_pass(branch, other)]:
                found[branch] = rivals
        return found

    def claims(self, branch: CheckId, depth: int = 0) -> list[s.BranchClaim]:
        """The ways in which the branch declares members. Their checks are of inner branches."""
        choices, keys = [], set[str]()
        for assertion in self._conjoined(branch):
            declared = frozenset[str]().union(*map(self._anywhere, _declaring(assertion)))
            if isinstance(assertion, c.Choice) and declared:
                choices.append(assertion)
            elif isinstance(assertion, c.Members):
                keys |= assertion.by_key.keys()
            elif not isinstance(assertion, c.All):
                keys |= declared
        if len(choices) != 1 or depth == _MOST_NESTED:
            return [s.BranchClaim((), tuple(sorted(self._anywhere(branch))))]
        return [
            s.BranchClaim((inner, *claim.checks), tuple(sorted(keys.union(claim.keys))))
            for inner in choices[0].checks
            if Kind.OBJECT in self._facts.kinds(inner)
            for claim in self.claims(inner, depth + 1)
        ]

    def _conjoined(self, check: CheckId) -> list[c.Assertion]:
        def parts(part: CheckId) -> Conjunction:
            own = self._facts.assertions(part)
            return tuple(inner for a in own if isinstance(a, c.All) for inner in a.checks)

        return [a for part in reachable([check], parts) for a in self._facts.assertions(part)]

    def _keys_anywhere(self, check: CheckId) -> frozenset[str]:
        own = self._facts.assertions(check)
        named = (key for a in own if isinstance(a, c.Members) for key in a.by_key)
        return frozenset(named).union(*(self._anywhere(i) for a in own for i in _declaring(a)))

    def _closed_to(self, check: CheckId) -> frozenset[str] | None:
        """The only keys that an object which passes can have, if they are listed."""
        for assertion in self._conjoined(check):
            match assertion:
                case c.Members(_, (), int(rest)) if not self._facts.kinds(rest):
                    return frozenset(assertion.by_key)
        return None

    def _may_both_pass(self, first: CheckId, second: CheckId) -> bool:
        facts = self._facts
        required = facts.required_of((first, second))
        ours, theirs = facts.tags(first), facts.tags(second)
        if any(ours[key].isdisjoint(theirs[key]) for key in required & ours.keys() & theirs.keys()):
            return False
        allowed = self._closed_to(second)
        return allowed is None or required <= allowed


def _declaring(assertion: c.Assertion) -> Conjunction:
    """The checks inside an assertion whose members count as the holder's. A test's do not."""
    if isinstance(assertion, c.If):
        return assertion.then, assertion.otherwise
    return () if isinstance(assertion, c.Not) else c.in_place(assertion)
