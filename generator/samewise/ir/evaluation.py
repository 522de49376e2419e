"""Runs checks on a value that is known while compiling, such as a default or a listed value."""

import operator
from collections.abc import Callable, Iterator
from typing import Any, assert_never

from samewise.ir import checks as c
from samewise.ir.checks import Assertion, CheckId, Kind, kind_of
from samewise.regex.search import matches
from samewise.support.json import Json
from samewise.support.numbers import divides, is_held_as_double

COMPARE = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class Evaluator:
    """An interpreter of checks: `Evaluator(facts.assertions).admits(check, 3)`."""

    def __init__(self, assertions: Callable[[CheckId], tuple[Assertion, ...]]) -> None:
        self._assertions = assertions
        self._verdicts: dict[tuple[CheckId, str], bool] = {}

    def admits(self, check: CheckId, value: Json) -> bool:
        """Whether the value passes the check."""
        key = check, repr(value)
        if key not in self._verdicts:
            self._verdicts[key] = all(self.allows(a, value) for a in self._assertions(check))
        return self._verdicts[key]

    def allows(self, assertion: Assertion, value: Any) -> bool:
        """Whether the value passes one assertion."""
        admits = self.admits
        if kind_of(value) not in c.subject(assertion):
            return True
        match assertion:
            case c.Never():
                return False
            case c.Type(kinds):
                return kind_of(value) in kinds
            case c.Among(_, values):
                return c.Value.of(c.whole(value)) in values
            case c.Bound(_, op, limit):
                return bool(COMPARE[op](value, limit))
            case c.MultipleOf(divisor):
                return divides(divisor, value)
            case c.HeldAsDouble():
                return is_held_as_double(value)
            case c.Size(_, _, op, limit):
                return bool(COMPARE[op](len(value), limit))
            case c.Matches(pattern):
                return matches(pattern, value)
            case c.Format(_, pattern, most, leap_second):
                is_formed = len(value) <= (most or len(value)) and matches(pattern, value)
                return is_formed and (not leap_second or _is_leap_second_right(value))
            case c.Unique():
                return len({c.Value.of(c.whole(item)) for item in value}) == len(value)
            case c.Required(_, keys, when):
                return (when is not None and when not in value) or value.keys() >= set(keys)
            case c.Members() | c.Items():
                return all(admits(check, value[at]) for at, check in _applied(assertion, value))
            case c.Keys(check):
                return all(admits(check, key) for key in value)
            case c.Contains(check, least, most):
                count = sum(admits(check, item) for item in value)
                return least <= count and (most is None or count <= most)
            case c.All(checks):
                return all(admits(check, value) for check in checks)
            case c.Choice(keyword, checks):
                passed = sum(admits(check, value) for check in checks)
                return passed == 1 if keyword == "oneOf" else passed > 0
            case c.Not(check):
                return not admits(check, value)
            case c.If(condition, then, otherwise):
                return admits(then if admits(condition, value) else otherwise, value)
            case c.Dependent(key, check):
                return key not in value or admits(check, value)
            case c.Unevaluated(_, check, owner):
                seen = set(self._evaluated(owner, value, assertion))
                return all(admits(check, value[step]) for step in _steps(value) if step not in seen)
            case _:
                assert_never(assertion)

    def _evaluated(self, check: CheckId, value: Any, asking: Assertion) -> Iterator[str | int]:
        """The keys or indexes that a check has evaluated, for `unevaluated*`."""
        for assertion in self._assertions(check):
            inner: tuple[CheckId, ...] = ()
            match assertion if kind_of(value) in c.subject(assertion) else None:
                case c.Members() | c.Items() as applicator:
                    yield from (step for step, _ in _applied(applicator, value))
                case c.Contains(wanted, evaluates=True):
                    yield from (i for i, item in enumerate(value) if self.admits(wanted, item))
                case c.Unevaluated() if assertion != asking:
                    yield from _steps(value)
                case c.All(checks) | c.Choice(_, checks):
                    inner = checks
                case c.If(condition, then, otherwise):
                    inner = (condition, then) if self.admits(condition, value) else (otherwise,)
                case c.Dependent(key, dependent) if key in value:
                    inner = (dependent,)
            for part in inner:
                if self.admits(part, value):
                    yield from self._evaluated(part, value, asking)


def applied_to(members: c.Members, key: str) -> list[CheckId]:
    """The checks that one `properties`, `patternProperties` and their rest apply to a member."""
    found = [members.by_key[key]] if key in members.by_key else []
    found += [check for pattern, check in members.patterns if matches(pattern, key)]
    return found if found or members.rest is None else [members.rest]


def _steps(value: Any) -> list[Any]:
    return list(value if kind_of(value) == Kind.OBJECT else range(len(value)))


def _applied(assertion: c.Members | c.Items, value: Any) -> Iterator[tuple[Any, CheckId]]:
    """Each key or index of the value, with each check that applies there."""
    for step in _steps(value):
        if isinstance(assertion, c.Members):
            yield from ((step, check) for check in applied_to(assertion, step))
        elif step < len(assertion.prefix):
            yield step, assertion.prefix[step]
        elif assertion.rest is not None:
            yield step, assertion.rest


def _is_leap_second_right(text: str) -> bool:
    """Whether a well-formed time at the text's end has second 60 only at 23:59 UTC."""
    clock = text[text.index(":") - 2 :]
    offset = 0 if text[-1] in "Zz" else int(text[-6:-3]) * 60 + int(text[-6] + text[-2:])
    return clock[6:8] != "60" or (int(clock[:2]) * 60 + int(clock[3:5]) - offset) % 1440 == 1439
