"""Small checks of an object as one condition, for languages where a call costs more."""

import functools
from collections.abc import Iterable, Sequence

from samewise.codegen import code as ir
from samewise.codegen.code import TRUE, Expr, every, negate, some
from samewise.codegen.conditions import Conditions
from samewise.ir import checks as c
from samewise.ir.checks import Assertion, CheckId, Kind
from samewise.ir.facts import Facts

_MOST_TESTS = 8
_MOST_DEPTH = 4


class Inliner:
    """Each method gives None where a call is the better way."""

    def __init__(self, conditions: Conditions, facts: Facts) -> None:
        self.conditions, self.lang, self.facts = conditions, conditions.lang, facts
        self._check = functools.cache(self._inline)

    def check(self, check: CheckId, value: Expr, known: Kind) -> Expr | None:
        return self._check(check, value, 0) if self._applies(known) else None

    def assertions(self, assertions: Sequence[Assertion], value: Expr, known: Kind) -> Expr | None:
        return self._all(assertions, value, 0) if self._applies(known) else None

    def _applies(self, known: Kind) -> bool:
        return self.lang.STYLE.inlines_objects and known == Kind.OBJECT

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
        return every([*(self.lang.has(value, key) for key in present), *found])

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
            self.lang.op("member", value, key), strings, c.ANYTHING, check
        )
        return among if key in present else some([negate(self.lang.has(value, key)), among])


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
