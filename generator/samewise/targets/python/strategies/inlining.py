"""Small checks of an object as one condition, since in Python a call costs more."""

import functools
from collections.abc import Iterable, Sequence

from samewise.code import nodes as ir
from samewise.code.catalogue.core import CheckOps
from samewise.code.catalogue.strategies import TreeOps
from samewise.code.nodes import TRUE, Block, Expr, every, negate, some
from samewise.emit.checks.conditions import Conditions
from samewise.emit.checks.emitter import HERE
from samewise.emit.checks.members import FetchingChecks
from samewise.ir import checks as c
from samewise.ir.checks import ANYTHING, Assertion, CheckId, Kind
from samewise.ir.facts import Facts
from samewise.plan.outlines import Outlines
from samewise.targets.python.language import Python

_MOST_TESTS = 8
_MOST_DEPTH = 4


class InliningChecks(FetchingChecks):
    """Also tests the assertions that a fused reader has left over."""

    lang: Python

    def __init__(self, conditions: Conditions, outlines: Outlines) -> None:
        super().__init__(conditions, outlines)
        self._inliner = _Inliner(conditions, self.facts)

    def passes(self, check: CheckId, value: Expr, known: Kind = ANYTHING) -> Expr:
        return self._inliner.check(check, value, known) or super().passes(check, value, known)

    def all_hold(self, assertions: Sequence[Assertion], value: Expr, known: Kind) -> Expr:
        """Whether the value meets assertions that may come from several checks."""
        if inline := self._inliner.assertions(assertions, value, known):
            return inline
        known = known if known in (Kind.OBJECT, Kind.ARRAY, Kind.STRING) else ANYTHING
        place = self.conditions.places.owner(assertions[0], self.conditions.place)
        names = self.conditions.places.labels(place, "check {} constraints")

        def body() -> Block:
            if known == ANYTHING:
                return self._body(assertions, HERE, top=True)
            left = [a for a in assertions if self.facts.is_open(a, known)]
            return self._of_kind(left, HERE, known)

        function = self._declare((tuple(assertions), known), names, place, body)
        return self.lang.op(CheckOps.PASSES, function, value)

    def _if_test(self, check: CheckId, value: Expr, known: Kind) -> Expr:
        return self._inliner.check(check, value, known) or super()._if_test(check, value, known)

    def _finish(self, body: Block) -> tuple[Expr, Block]:
        signature, body = super()._finish(body)
        return signature, self.lang.with_prologue(body)


class _Inliner:
    """Writes a check of an object as a condition. Each method gives None where a call is better."""

    def __init__(self, conditions: Conditions, facts: Facts) -> None:
        self.conditions, self.lang, self.facts = conditions, conditions.lang, facts
        self._check = functools.cache(self._inline)

    def check(self, check: CheckId, value: Expr, known: Kind) -> Expr | None:
        return self._check(check, value, 0) if known == Kind.OBJECT else None

    def assertions(self, assertions: Sequence[Assertion], value: Expr, known: Kind) -> Expr | None:
        return self._all(assertions, value, 0) if known == Kind.OBJECT else None

    def _inline(self, check: CheckId, value: Expr, depth: int) -> Expr | None:
        if depth > _MOST_DEPTH or check in self.lang.contract.memoized:
            return None
        return self._all(self.facts.flatten([check], Kind.OBJECT), value, depth + 1)

    def _all(self, assertions: Sequence[Assertion], value: Expr, depth: int) -> Expr | None:
        always = (a for a in assertions if isinstance(a, c.Required) and a.when is None)
        present = [key for required in always for key in required.keys]
        found = _few(self._one(a, value, depth, present) for a in assertions)
        if found is None:
            return None
        return every([*(self.conditions.source.has(value, key) for key in present), *found])

    def _one(
        self, assertion: Assertion, value: Expr, depth: int, present: Sequence[str]
    ) -> Expr | None:
        match assertion:
            case c.Required(_, _, None):
                return TRUE
            case c.Required() | c.Size() | c.Type() | c.Never():
                return self.conditions.holds(assertion, value, Kind.OBJECT)
            case c.Members(named, (), None):
                found = _few(self._tag(value, key, check, present) for key, check in named)
                return None if found is None else every(found)
            case c.Not(check):
                inner = self._check(check, value, depth)
                return inner and negate(inner)
            case c.Choice("anyOf", checks):
                found = _few(self._check(check, value, depth) for check in checks)
                return None if found is None else some(found)
            case _:
                return None

    def _tag(self, value: Expr, key: str, check: CheckId, present: Sequence[str]) -> Expr | None:
        """For a member that must be one of some strings, and no more."""
        assertions = self.facts.flatten([check], Kind.STRING)
        if self.facts.kinds(check) != Kind.STRING or len(assertions) != 1:
            return None
        if not isinstance(listed := assertions[0], c.Among):
            return None
        strings = [each for each in listed.values if each.kind == Kind.STRING]
        among = self.conditions.among(
            self.lang.op(TreeOps.MEMBER, value, key), strings, c.ANYTHING, check
        )
        return (
            among
            if key in present
            else some([negate(self.conditions.source.has(value, key)), among])
        )


def _few(conditions: Iterable[Expr | None]) -> list[Expr] | None:
    """The conditions, if there is one for everything and together they are short."""
    found: list[Expr] = []
    for condition in conditions:
        if condition is None:
            return None
        found.append(condition)
        if sum(isinstance(node, ir.Op) for node in ir.walk(found)) > _MOST_TESTS:
            return None
    return found
