"""What follows for a value, and for its members, from the checks that it passes and fails."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from samewise.diff.proof.graph import CheckGraph, matches
from samewise.diff.proof.pattern_inclusion import candidate
from samewise.diff.proof.writers import Declared, Writer
from samewise.ir import checks as c
from samewise.ir.checks import ALWAYS, Assertion, CheckId, Kind, kind_of
from samewise.regex.tree import Pattern
from samewise.support.graphs import reachable
from samewise.support.json import Json

A = TypeVar("A")
_FEW = 64


@dataclass(frozen=True, slots=True)
class Known:
    """A set of JSON values, described by the checks that they pass and fail."""

    passes: frozenset[CheckId] = frozenset()
    fails: frozenset[CheckId] = frozenset()
    kinds: Kind = c.ANYTHING
    present: frozenset[str] = frozenset()
    """The members that each object in the set has."""
    splits: int = 0
    """How many case splits a proof has made to reach this set."""
    writer: Writer | None = None
    """If given, the set holds only the values that this writer can send."""
    maybe: frozenset[CheckId] = frozenset()
    """More of the writer's checks, which only some of the values pass."""

    @staticmethod
    def of(*checks: CheckId) -> "Known":
        """The values that pass all of these checks."""
        return Known(frozenset(checks))

    def passing(self, *checks: CheckId) -> "Known":
        """The subset that also passes these checks."""
        return replace(self, passes=self.passes.union(checks))

    def failing(self, check: CheckId) -> "Known":
        """The subset that fails this check."""
        return replace(self, fails=self.fails | {check})

    def within(self, kinds: Kind) -> "Known":
        """The subset whose values are of these kinds."""
        return replace(self, kinds=self.kinds & kinds)

    def having(self, key: str) -> "Known":
        """The subset that are objects with the member `key`."""
        return replace(self.within(Kind.OBJECT), present=self.present | {key})


@dataclass(frozen=True, slots=True)
class OtherKey:
    """Any key that no `properties` names, and that matches some patterns and misses others."""

    patterns: tuple[str, ...] = ()
    missed: tuple[str, ...] = ()


Step = str | int | OtherKey


@dataclass(frozen=True, slots=True)
class Duty:
    """A proof obligation: the values at one step below a container must pass a check."""

    step: Step
    known: Known
    check: CheckId


class KnownConstraints:
    """What is known of a value: its kinds, its bounds, and the assertions that it passes."""

    def __init__(self, graph: CheckGraph, known: Known) -> None:
        self.graph, self.kinds, self._known = graph, known.kinds, known
        self.checks: dict[CheckId, None] = {}
        self.assertions: list[Assertion] = []
        self.passed = {graph.classes[ALWAYS]}
        """The classes of `checks`."""
        self.fails = set(known.fails)
        self.required = set(known.present)
        pending = sorted(known.passes)
        while pending:
            for check in pending:
                if check not in self.checks:
                    self.checks[check] = None
                    self.passed.add(graph.classes[check])
                    self.assertions += graph.checks[check]
                    self.kinds &= graph.kinds(check)
            size = len(self.fails), len(self.required)
            pending = [check for check in self._consequences() if check not in self.checks]
            if not pending and size != (len(self.fails), len(self.required)):
                pending = [*self.checks][:1]
        self.failed = {graph.classes[check] for check in self.fails}
        if self.passed & self.failed:
            self.kinds = c.NOTHING

    def _consequences(self) -> Iterator[CheckId]:
        classes = self.graph.classes
        failed = {classes[check] for check in self.fails}
        for assertion in self.assertions:
            match assertion:
                case c.All(checks):
                    yield from checks
                case c.Not(check):
                    self.fails.add(check)
                case c.Required(_, keys, when) if when is None or when in self.required:
                    self.required.update(keys)
                case c.Dependent(key, check) if key in self.required and self.kinds == Kind.OBJECT:
                    yield check
                case c.If(condition, then, _) if classes[condition] in self.passed:
                    yield then
                case c.If(condition, _, otherwise) if classes[condition] in failed:
                    yield otherwise
                case c.Choice("oneOf", checks):
                    for taken in [check for check in checks if check in self.checks][:1]:
                        self.fails.update(check for check in checks if check != taken)

    def all(self, kind: type[A]) -> list[A]:
        """The assertions of this class that every value in the set passes."""
        return [assertion for assertion in self.assertions if isinstance(assertion, kind)]

    @cached_property
    def signatures(self) -> set[Assertion]:
        """The structural signatures of the assertions that every value passes."""
        return set(map(self.graph.signature, self.assertions))

    @property
    def patterns(self) -> tuple[str, ...]:
        """The patterns that every string in the set matches."""
        return tuple(a.pattern.source for a in self.all(c.Matches))

    @property
    def open_choices(self) -> list[c.Choice]:
        """The `anyOf` and `oneOf` assertions with no branch that is known to pass."""
        return [a for a in self.all(c.Choice) if self.checks.keys().isdisjoint(a.checks)]

    @cached_property
    def scalars(self) -> list[Json] | None:
        """Every value of the set if they are few and all scalar, or else None."""
        listed: list[Json] = [None, True, False]
        if amongs := self.all(c.Among):
            listed = [value.json for value in amongs[0].values]
        elif self.kinds & ~(Kind.NULL | Kind.BOOLEAN | Kind.INTEGER):
            return None
        elif Kind.INTEGER in self.kinds:
            low, high = self.integers
            if math.inf in (-low, high) or high - low >= _FEW:
                return None
            listed += range(int(low), int(high) + 1)
        listed = [value for value in listed if kind_of(value) in self.kinds]
        if any(isinstance(value, dict | list) for value in listed):
            return None
        return [
            value
            for value in listed
            if all(self.graph.allows(a, value) for a in self.assertions)
            and not any(self.graph.admits(check, value) for check in self.fails)
        ]

    @cached_property
    def integers(self) -> tuple[float, float]:
        """The least and the greatest integer that the bounds allow."""
        lows: list[float] = [-math.inf]
        highs: list[float] = [math.inf]
        for bound in self.all(c.Bound):
            if bound.op[0] == ">":
                lows.append(
                    math.floor(bound.limit) + 1 if bound.op == ">" else math.ceil(bound.limit)
                )
            else:
                highs.append(
                    math.ceil(bound.limit) - 1 if bound.op == "<" else math.floor(bound.limit)
                )
        return max(lows), min(highs)

    def sizes(self, kind: Kind) -> tuple[float, float]:
        """The least and the greatest size of a string, array or object."""
        sizes = [size for size in self.all(c.Size) if size.kind == kind]
        lows = [0, *(size.limit for size in sizes if size.op == ">=")]
        highs = [math.inf, *(size.limit for size in sizes if size.op == "<=")]
        if kind == Kind.OBJECT:
            lows.append(len(self.required))
            closed = (m for m in self._members if not m.patterns and self._is_never(m.rest))
            highs += (len(members.named) for members in closed)
            highs += [len(self.declared.names)] if self.declared and self.declared.is_closed else []
        elif kind == Kind.ARRAY:
            lows += (contains.least for contains in self.all(c.Contains))
            highs += (len(items.prefix) for items in self._items if self._is_never(items.rest))
        return max(lows), min(highs)

    def _is_never(self, check: CheckId | None) -> bool:
        return check is not None and not self.graph.kinds(check)

    @cached_property
    def _spelled_out(self) -> list[Assertion]:
        loose = (spelled_out(self.graph, a, surely=False) for a in self.all(c.Unevaluated))
        return [*self.assertions, *filter(None, loose)]

    @cached_property
    def _members(self) -> list[c.Members]:
        return [a for a in self._spelled_out if isinstance(a, c.Members)]

    @cached_property
    def _items(self) -> list[c.Items]:
        return [a for a in self._spelled_out if isinstance(a, c.Items)]

    @cached_property
    def declared(self) -> Declared | None:
        """The members that the writer may send, or None if no writer limits the set."""
        if (writer := self._known.writer) is None:
            return None
        found = Declared(self.graph, writer, self.checks, self._known.maybe, self.failed)
        return None if found.is_literal else found

    def _inner(self, step: str | int | None, checks: Iterable[CheckId]) -> Known:
        known = Known.of(*checks)
        if self.declared is None:
            return known
        maybe = frozenset(self.declared.below(step)) - known.passes
        return replace(known, writer=self._known.writer, maybe=maybe)

    def member(self, key: str) -> Known:
        """The set of values that the member `key` can have."""
        if not all(self.graph.admits(keys.check, key) for keys in self.all(c.Keys)):
            return Known(kinds=c.NOTHING)
        checks = [check for members in self._members for check in _at_key(members, key)]
        if self.declared and not self.declared.writes(key, () if key in self.required else checks):
            return Known(kinds=c.NOTHING)
        return self._inner(key, checks)

    def item(self, index: int) -> Known:
        """The set of values that the item at `index` can have."""
        if index >= self.sizes(Kind.ARRAY)[1]:
            return Known(kinds=c.NOTHING)
        return self._inner(
            index, (check for items in self._items for check in _at_index(items, index))
        )

    def duties(self, wanted: c.Members | c.Items) -> Iterator[Duty]:
        """The obligations on members or items that together prove `wanted`."""
        if isinstance(wanted, c.Items):
            lengths = [len(items.prefix) for items in (wanted, *self._items)]
            for index in range(max(*lengths, self.declared.length if self.declared else 0) + 1):
                yield from (Duty(index, self.item(index), to) for to in _at_index(wanted, index))
            return
        named = dict.fromkeys(key for m in (wanted, *self._members) for key, _ in m.named)
        for key in named | (self.declared.names if self.declared else {}):
            yield from (Duty(key, self.member(key), check) for check in _at_key(wanted, key))
        for pattern, check in wanted.patterns:
            yield from self._other_keys(check, (pattern.source,), ())
        if wanted.rest is not None:
            yield from self._other_keys(
                wanted.rest, (), tuple(p.source for p, _ in wanted.patterns)
            )

    def _other_keys(
        self, check: CheckId, matched: tuple[str, ...], missed: tuple[str, ...]
    ) -> Iterator[Duty]:
        sure: list[CheckId] = []
        forks: list[list[tuple[tuple[str, ...], CheckId]]] = []
        for members in self._members:
            ways: list[tuple[tuple[str, ...], CheckId]] = [
                ((p.source,), to) for p, to in members.patterns if p.source not in missed
            ]
            rest = ALWAYS if members.rest is None else members.rest
            if certain := [to for patterns, to in ways if patterns == matched]:
                sure += certain
            elif ways:
                forks.append([*ways, ((), rest)])
            else:
                sure.append(rest)
        # One fork covers every key. Leaving the others out only forgets something.
        fork = forks[0] if forks else [((), ALWAYS)]
        everything = tuple(pattern for patterns, _ in fork for pattern in patterns)
        naming = KnownConstraints(
            self.graph, Known.of(*(keys.check for keys in self.all(c.Keys)))
        ).patterns
        for patterns, inner in fork:
            keys = OtherKey(
                (*naming, *matched, *patterns), missed + (() if patterns else everything)
            )
            is_written = not self.declared or self.declared.writes_others(
                keys.patterns, keys.missed
            )
            if is_written and candidate(keys.patterns, keys.missed) is not None:
                yield Duty(keys, self._inner(None, (*sure, inner)), check)


def _at_key(members: c.Members, key: str) -> list[CheckId]:
    found = [members.by_key[key]] if key in members.by_key else []
    found += (check for pattern, check in members.patterns if matches(pattern.source, key))
    return found or ([] if members.rest is None else [members.rest])


def _at_index(items: c.Items, index: int) -> list[CheckId]:
    return [*items.prefix[index : index + 1]] or ([] if items.rest is None else [items.rest])


def evaluators(graph: CheckGraph, assertion: c.Unevaluated, *, surely: bool) -> list[Assertion]:
    """The assertions that surely, or possibly, mark members as evaluated for `assertion`."""

    def inner(check: CheckId) -> list[CheckId]:
        kept = (a for a in graph.checks[check] if isinstance(a, c.All) or not surely)
        return [found for a in kept if not isinstance(a, c.Not) for found in c.in_place(a)]

    checks = reachable([assertion.owner], inner)
    return [a for check in checks for a in graph.checks[check] if a != assertion]


def spelled_out(
    graph: CheckGraph, assertion: c.Unevaluated, *, surely: bool
) -> c.Members | c.Items | None:
    """Rewrites `unevaluated*` as an ordinary assertion on members or items.

    It constrains those that are not surely evaluated, or without `surely` those that cannot be. It
    is None if all of them count as evaluated.
    """
    named: dict[str, CheckId] = {}
    patterns: dict[Pattern, CheckId] = {}
    prefix = 0
    for other in evaluators(graph, assertion, surely=surely):
        match other if c.subject(other) == assertion.kind else None:
            case c.Unevaluated() | c.Members(rest=int()) | c.Items(rest=int()):
                return None
            case c.Contains(evaluates=True) if not surely:
                return None
            case c.Members() as members:
                named |= dict.fromkeys(members.by_key, ALWAYS)
                patterns |= {pattern: ALWAYS for pattern, _ in members.patterns}
            case c.Items() as items:
                prefix = max(prefix, len(items.prefix))
    if assertion.kind == Kind.ARRAY:
        return c.Items((ALWAYS,) * prefix, assertion.check, "unevaluatedItems")
    return c.Members(tuple(named.items()), tuple(patterns.items()), assertion.check)
