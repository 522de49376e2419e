"""The checks of two contracts in one table, where those that are built alike share a class."""

import functools
import operator
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from samewise.contract import checks as c
from samewise.contract.checks import Assertion, Check, CheckId, Kind
from samewise.schema.assertions import is_number
from samewise.schema.formats import FORMATS
from samewise.schema.json import Json
from samewise.schema.regex import compiled

COMPARE = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class Graph:
    def __init__(self, *tables: Sequence[Check]) -> None:
        self.checks: list[tuple[Assertion, ...]] = []
        for table in tables:
            shift = functools.partial(operator.add, len(self.checks))
            self.checks += [tuple(mapped(a, shift) for a in check.assertions) for check in table]
        self.classes = _classes(self.checks)
        self.kinds = functools.cache(self._kinds)

    def add(self, *assertions: Assertion) -> CheckId:
        self.classes.append(len(self.checks))
        self.checks.append(assertions)
        return len(self.checks) - 1

    def signature(self, assertion: Assertion) -> Assertion:
        """Equal for assertions that are built alike."""
        return mapped(assertion, self.classes.__getitem__)

    def _kinds(self, check: CheckId) -> Kind:
        """The kinds of value that may pass."""
        kinds = c.ANYTHING
        for assertion in self.checks[check]:
            match assertion:
                case c.Never():
                    kinds = c.NOTHING
                case c.Type(allowed):
                    kinds &= allowed
                case c.Among(_, values):
                    kinds &= either([kind_of(value.json) for value in values])
                case c.MultipleOf(divisor) if divisor == int(divisor):
                    kinds &= ~Kind.FRACTION
                case c.All(checks):
                    kinds = functools.reduce(operator.and_, map(self.kinds, checks), kinds)
                case c.Choice(_, checks):
                    kinds &= either([*map(self.kinds, checks)])
                case c.Not(inner) if not self.checks[inner]:
                    kinds = c.NOTHING
        return kinds

    def admits(self, check: CheckId, scalar: Json) -> bool:
        return all(self.allows(assertion, scalar) for assertion in self.checks[check])

    def allows(self, assertion: Assertion, scalar: Any) -> bool:
        if kind_of(scalar) not in c.subject(assertion):
            return True
        match assertion:
            case c.Never():
                return False
            case c.Type(kinds):
                return kind_of(scalar) in kinds
            case c.Among(_, values):
                return c.Value.of(scalar) in values
            case c.Bound(_, op, limit):
                return bool(COMPARE[op](scalar, limit))
            case c.MultipleOf(divisor):
                return divides(divisor, scalar)
            case c.Size(_, _, op, limit):
                return bool(COMPARE[op](len(scalar), limit))
            case c.Matches(pattern):
                return matches(pattern.source, scalar)
            case c.Format(name):
                return FORMATS[name](scalar)
            case c.All(checks):
                return all(self.admits(check, scalar) for check in checks)
            case c.Choice(keyword, checks):
                passed = sum(self.admits(check, scalar) for check in checks)
                return passed == 1 if keyword == "oneOf" else passed > 0
            case c.Not(check):
                return not self.admits(check, scalar)
            case c.If(condition, then, otherwise):
                return self.admits(then if self.admits(condition, scalar) else otherwise, scalar)
        raise AssertionError(f"{scalar!r} is not a scalar")


def either(kinds: Sequence[Kind]) -> Kind:
    return functools.reduce(operator.or_, kinds, c.NOTHING)


def kind_of(value: Json) -> Kind:
    if is_number(value):
        return Kind.INTEGER if value == int(value) else Kind.FRACTION
    return c.Value("", value).kind


def divides(divisor: float, number: float) -> bool:
    return Fraction(repr(number)) % Fraction(repr(divisor)) == 0


def matches(pattern: str, text: str) -> bool:
    return compiled(pattern).find(text) is not None


def mapped(assertion: Assertion, to: Callable[[CheckId], CheckId]) -> Assertion:
    """The assertion with other checks in place of its own, and its members in order."""
    match assertion:
        case c.Members(named, patterns, rest):
            return c.Members(
                tuple(sorted((key, to(check)) for key, check in named)),
                tuple(sorted(((p, to(check)) for p, check in patterns), key=lambda x: x[0].source)),
                None if rest is None else to(rest),
            )
        case c.Items(prefix, rest, keyword):
            return c.Items(tuple(map(to, prefix)), None if rest is None else to(rest), keyword)
        case c.All(checks) | c.Choice(_, checks):
            return replace(assertion, checks=tuple(map(to, checks)))
        case c.Keys(check) | c.Contains(check) | c.Not(check) | c.Dependent(_, check):
            return replace(assertion, check=to(check))
        case c.If(condition, then, otherwise):
            return c.If(to(condition), to(then), to(otherwise))
        case c.Unevaluated(kind, check, owner):
            return c.Unevaluated(kind, to(check), to(owner))
        case _:
            return assertion


def _classes(checks: list[tuple[Assertion, ...]]) -> list[int]:
    """Starts from one class and splits until nothing tells two of a class apart, cycles and all."""

    def target(check: CheckId) -> CheckId:
        match checks[check]:
            case (c.All((only,)),):
                return target(only)
        return check

    labels: dict[Assertion, int] = {}

    def outline(assertion: Assertion) -> tuple[int, bool, list[CheckId]]:
        inner = [*c.in_place(assertion), *c.below(assertion)]
        inner += [assertion.owner] if isinstance(assertion, c.Unevaluated) else []
        label = labels.setdefault(mapped(assertion, lambda _: 0), len(labels))
        return label, isinstance(assertion, c.All | c.Choice), inner

    outlines = [[*map(outline, checks[target(check)])] for check in range(len(checks))]
    classes, count = [0] * len(checks), 1
    while True:
        found: dict[Hashable, int] = {}
        of = classes.__getitem__
        keys = [
            frozenset(
                (label, *(sorted(map(of, inner)) if unordered else map(of, inner)))
                for label, unordered, inner in parts
            )
            for parts in outlines
        ]
        classes = [found.setdefault(key, len(found)) for key in zip(classes, keys, strict=True)]
        if len(found) == count:
            return classes
        count = len(found)
