"""What is quick to test of an object that passes a check: its members, and their tags."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from operator import and_, or_

from samewise.ir import checks as c
from samewise.ir.checks import Assertion, CheckId, Kind
from samewise.ir.facts import Conjunction, Facts


@dataclass(frozen=True, slots=True)
class Domain:
    """Some values, among which are all that a member can hold."""

    others: int
    """The bits of the kinds besides strings."""
    strings: frozenset[str] = frozenset()
    inverted: bool = False
    """Whether it has every string but those."""

    def __bool__(self) -> bool:
        return bool(self.others or self.strings or self.inverted)

    def __invert__(self) -> Domain:
        return Domain(_OTHERS & ~self.others, self.strings, not self.inverted)

    def __and__(self, other: Domain) -> Domain:
        kinds = self.others & other.others
        if self.inverted and other.inverted:
            return Domain(kinds, self.strings | other.strings, inverted=True)
        if self.inverted:
            return other & self
        kept = self.strings - other.strings if other.inverted else self.strings & other.strings
        return Domain(kinds, kept)

    def __or__(self, other: Domain) -> Domain:
        return ~(~self & ~other)

    @property
    def is_tags(self) -> bool:
        """Whether it is a list of strings, and nothing else."""
        return bool(self.strings) and not (self.others or self.inverted)


_OTHERS = (~Kind.STRING).value
ANY, NONE = Domain(_OTHERS, inverted=True), Domain(0)


class Outline:
    """The members that some objects all have, and what each can hold. Others may fit it too."""

    def __init__(self, required: Iterable[str], member: Callable[[str], Domain]) -> None:
        self.required, self.member = frozenset(required), functools.cache(member)

    @staticmethod
    def all_of(parts: Sequence[Outline]) -> Outline:
        """The outline of the objects that fit every part."""
        return Outline(
            (key for part in parts for key in part.required),
            lambda key: functools.reduce(and_, (part.member(key) for part in parts), ANY),
        )

    @staticmethod
    def any_of(parts: Sequence[Outline]) -> Outline:
        """The outline of the objects that fit at least one part."""
        return Outline(
            frozenset.intersection(*(part.required for part in parts)),
            lambda key: functools.reduce(or_, (part.member(key) for part in parts)),
        )

    def excludes(self, other: Outline) -> bool:
        """Whether no object fits both."""
        keys = self.required | other.required
        return not all(self.member(key) & other.member(key) for key in keys)


@dataclass(frozen=True, slots=True)
class Probe:
    """A quick test: the object has the member, and with `tags`, it holds one of those strings."""

    key: str
    tags: tuple[str, ...] | None = None
    negated: bool = False

    def __invert__(self) -> Probe:
        return Probe(self.key, self.tags, not self.negated)

    @property
    def _domain(self) -> Domain:
        return ANY if self.tags is None else Domain(0, frozenset(self.tags))

    def outline(self) -> Outline:
        """The outline of the objects that pass the probe."""
        held = ~self._domain if self.negated else self._domain
        required = () if self.negated else (self.key,)
        return Outline(required, lambda key: held if key == self.key else ANY)

    def is_sure(self, outline: Outline) -> bool:
        """Whether every object of the outline passes."""
        held = outline.member(self.key)
        if self.negated:
            return not held & self._domain
        return self.key in outline.required and not held & ~self._domain


def marks(outline: Outline) -> list[Probe]:
    """The probes for a member that every object of the outline passes. Tags come first."""
    held = {key: outline.member(key) for key in sorted(outline.required)}
    tagged = (Probe(key, tuple(sorted(d.strings))) for key, d in held.items() if d.is_tags)
    return [*tagged, *map(Probe, held)]


class Outlines:
    """Works out the outline of each check, and remembers it."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.of: Callable[[Conjunction], Outline] = functools.cache(self._of)
        self._cases: Callable[[CheckId], list[Outline]] = functools.cache(self._cases_of)
        self._domain: Callable[[CheckId], Domain] = functools.cache(self._domain_of)

    def stated(self, assertions: Iterable[Assertion]) -> Outline:
        """The outline that follows from `required` and the members' schemas alone."""
        listed = list(assertions)
        members = [a for a in listed if isinstance(a, c.Members)]

        def member(key: str) -> Domain:
            checks = (a.by_key.get(key, None if a.patterns else a.rest) for a in members)
            return functools.reduce(and_, (self._domain(i) for i in checks if i is not None), ANY)

        always = (a for a in listed if isinstance(a, c.Required) and a.when is None)
        return Outline((key for a in always for key in a.keys), member)

    def may_meet(self, first: CheckId, second: CheckId) -> bool:
        """Whether an object might pass both."""
        if self.of((first,)).excludes(self.of((second,))):
            return False
        return not all(a.excludes(b) for a in self._cases(first) for b in self._cases(second))

    def _cases_of(self, check: CheckId) -> list[Outline]:
        """Outlines of which each passing object fits one: a branch's, if the check is a union."""
        whole, flat = self.of((check,)), self.facts.flatten([check], Kind.OBJECT)
        choice = next((a for a in flat if isinstance(a, c.Choice)), None)
        ways = self.facts.alternatives(choice, Kind.OBJECT) if choice else ()
        return [Outline.all_of([whole, self.of(way)]) for way in ways] or [whole]

    def _of(self, conjunction: Conjunction) -> Outline:
        assertions = self.facts.flatten(conjunction, Kind.OBJECT)
        choices = (self.facts.alternatives(a, Kind.OBJECT) for a in assertions)
        either = (Outline.any_of([*map(self.of, ways)]) for ways in choices if ways)
        barred = [Probe(key, (*tags,)) for key, tags in self.facts.barred(conjunction).items()]
        for assertion in (a for a in assertions if isinstance(a, c.Not)):
            match self.facts.flatten([assertion.check], Kind.OBJECT):
                case [c.Required(_, (key,), None)]:
                    barred.append(Probe(key))
        return Outline.all_of([self.stated(assertions), *either, *((~p).outline() for p in barred)])

    def _domain_of(self, check: CheckId) -> Domain:
        facts = self.facts
        others = facts.kinds(check).value & _OTHERS
        if Kind.STRING not in facts.kinds(check):
            return Domain(others)
        if (values := facts.values(check, Kind.STRING)) is not None:
            return Domain(others, _strings(values))
        barred: list[c.Value] = []
        for assertion in facts.flatten([check], Kind.STRING):
            match isinstance(assertion, c.Not) and facts.flatten([assertion.check], Kind.STRING):
                case [c.Among(_, listed)]:
                    barred += listed
        return Domain(others, _strings(barred), inverted=True)


def _strings(values: Iterable[c.Value]) -> frozenset[str]:
    return frozenset(value.json for value in values if isinstance(value.json, str))
