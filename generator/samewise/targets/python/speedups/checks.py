"""The table's rows for checks. speedups/src/checks.rs reads them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import assert_never

from samewise.ir import checks as c
from samewise.ir.checks import ANYTHING, Assertion, CheckId, Kind
from samewise.ir.contract import Contract
from samewise.ir.facts import Facts
from samewise.regex.tree import Pattern
from samewise.targets.python.speedups.patterns import pattern_row
from samewise.targets.python.speedups.rows import Cells, Rows, exactly

_QUICK = (c.Required, c.Size, c.Bound, c.Among)
"""These are tested first, so that a branch that fails is seldom gone into."""


class CheckRows:
    """Gives a row to each check and pattern that is asked for."""

    def __init__(self, contract: Contract, facts: Facts) -> None:
        self.checks, self.patterns = Rows(), Rows()
        self._contract, self._facts = contract, facts
        self._numbers: dict[CheckId, int] = {}

    def number(self, check: CheckId) -> int:
        """The row of a check. A bare reference has that of what it refers to."""
        if (found := self._numbers.get(check)) is None:
            found = self._numbers[check] = self._number(check)
        return found

    def numbers(self, checks: Iterable[CheckId]) -> list[int]:
        return list(map(self.number, checks))

    def optional(self, check: CheckId | None) -> int | None:
        return None if check is None else self.number(check)

    def tests(self, kinds: Kind, assertions: Sequence[Assertion]) -> Cells:
        """The kinds that can pass, and a list of the other assertions."""
        quick: list[Cells] = []
        slow: list[Cells] = []
        for assertion in assertions:
            if isinstance(assertion, c.Type):
                kinds &= assertion.kinds
            elif isinstance(assertion, c.Never):
                kinds = c.NOTHING
            else:
                (quick if isinstance(assertion, _QUICK) else slow).extend(self._cells(assertion))
        return kinds.value, quick + slow

    def members(self, members: c.Members) -> Cells:
        named = [cell for key, check in members.named for cell in (key, self.number(check))]
        pairs = ((self._pattern(p), self.number(check)) for p, check in members.patterns)
        return named, [cell for pair in pairs for cell in pair], self.optional(members.rest)

    def _number(self, check: CheckId) -> int:
        checks, memoized = self._contract.checks, self._contract.memoized
        while check not in memoized:
            match checks[check].assertions:
                case (c.All((target,)),):
                    check = target
                case _:
                    break
        if checks[check].children:
            return self.checks.promise(check, partial(self._row, check))
        return self.checks.add(self._row(check))

    def _row(self, check: CheckId) -> Cells:
        assertions = self._contract.checks[check].assertions
        return check in self._contract.memoized, *self.tests(ANYTHING, assertions)

    def _pattern(self, pattern: Pattern) -> int:
        return self.patterns.promise(pattern, partial(pattern_row, pattern))

    def _cells(self, assertion: Assertion) -> Sequence[Cells]:
        number, cells = self.number, list[Cells]()
        match assertion:
            case c.Type() | c.Never():
                pass
            case c.Among(_, values):
                cells = [("among", [exactly(value.json) for value in values])]
            case c.Bound(_, op, limit):
                cells = [("bound", op, exactly(limit))]
            case c.MultipleOf(divisor):
                cells = [("multiple", exactly(divisor))]
            case c.HeldAsDouble():
                cells = [("double",)]
            case c.Size(_, kind, op, limit):
                cells = [("size", kind.value, op, limit)]
            case c.Matches(pattern):
                cells = [("matches", self._pattern(pattern))]
            case c.Format(_, pattern, most, has_leap_second):
                cells += [("size", Kind.STRING.value, "<=", most)] if most else []
                cells += [("matches", self._pattern(pattern))]
                cells += [("leap",)] if has_leap_second else []
            case c.Unique():
                cells = [("unique",)]
            case c.Required(_, keys, when):
                cells = [("required", keys, when)]
            case c.Members():
                cells = [("members", *self.members(assertion))]
            case c.Keys(check):
                cells = [("keys", number(check))]
            case c.Items(prefix, rest):
                cells = [("items", self.numbers(prefix), self.optional(rest))]
            case c.Contains(check, least, most, evaluates):
                cells = [("contains", number(check), least, most, evaluates)]
            case c.All(checks):
                cells = [("all", self.numbers(checks))]
            case c.Choice(keyword, checks):
                cells = [(keyword, self.numbers(checks), switch([*map(self._facts.tags, checks)]))]
            case c.Not(check):
                cells = [("not", number(check))]
            case c.If(condition, then, otherwise):
                cells = [("if", *self.numbers((condition, then, otherwise)))]
            case c.Dependent(key, check):
                cells = [("dependent", key, number(check))]
            case c.Unevaluated(kind, check, owner):
                cells = [("unevaluated", kind.value, number(check), number(owner))]
            case _:
                assert_never(assertion)
        return cells


def switch(options: Sequence[Mapping[str, Iterable[str]]]) -> Cells | None:
    """The key that best tells a union's options apart, and the tags that each has there."""
    distinct = {(key, frozenset(tags)): None for option in options for key, tags in option.items()}
    counts = Counter(key for key, _ in distinct)
    key = max(sorted(counts), key=counts.__getitem__, default=None)
    if key is None or counts[key] < 2:
        return None
    return key, *(sorted(option[key]) if key in option else None for option in options)
