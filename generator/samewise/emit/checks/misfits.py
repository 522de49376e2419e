"""Emits the counts that say which branches of a wide choice are worth explaining.

An object's misfits with a branch are the members that it lacks and those that it must not have.
Counting them reads no member but a tag. A value that passes a branch has none.
"""

import functools
from collections import Counter
from collections.abc import Callable, Iterable

from samewise.code import nodes as ir
from samewise.code.catalogue.core import CheckOps, SyntaxOps
from samewise.code.nodes import Block, Expr, Symbol, V, every, negate, when
from samewise.emit.checks.conditions import Conditions
from samewise.emit.module import Section
from samewise.ir import checks as c
from samewise.ir.checks import CheckId, Kind
from samewise.ir.facts import Conjunction, Facts

_MOST_ALL_EXPLAINED = 4
_MOST_KEYS_TESTED = 32
_WRONG_TAG, _WRONG_KIND = 1_000_000_000, 2_000_000_000
"""Each is more than the members of any object, and fits 32 bits."""
_MISFITS = Symbol("misfits")


class Misfits:
    """Writes each branch's counting function when it is first asked for."""

    def __init__(self, conditions: Conditions, facts: Facts) -> None:
        self._conditions, self._facts, self._lang = conditions, facts, conditions.lang
        self._allowed: Callable[[Conjunction], frozenset[str] | None]
        self._allowed = functools.cache(self._allowed_keys)

    def counts(self, choice: c.Choice) -> Expr | None:
        """The misfits of `v` with each branch, or None if every branch is to be explained."""
        objects = self._facts.alternatives(choice, Kind.OBJECT)
        if len(objects) <= _MOST_ALL_EXPLAINED or self._has_uncounted_tag(objects):
            return None
        return self._lang.op(CheckOps.MISFIT_LIST, *map(self._count, choice.checks))

    def _has_uncounted_tag(self, branches: Iterable[Conjunction]) -> bool:
        """Whether a constant that is no string tells branches apart. It outweighs any count."""
        facts = self._facts
        keys = Counter(
            key
            for branch in branches
            for assertion in facts.flatten(branch, Kind.OBJECT)
            if isinstance(assertion, c.Members)
            for key, member in assertion.named
            if facts.values(member, c.NUMBER | Kind.BOOLEAN)
        )
        return any(count > 1 for count in keys.values())

    def _count(self, check: CheckId) -> Expr:
        match self._facts.assertions(check):
            case (c.All((target,)),):  # The function is named after what a `$ref` refers to.
                return self._count(target)
        lang, conditions = self._lang, self._conditions
        is_object, zero = conditions.is_kind(V, Kind.OBJECT), (ir.Return(lang.literal(0)),)
        names: Iterable[str] = conditions.places.labels(check, "count {} misfits")
        if Kind.OBJECT not in self._facts.kinds(check):
            names, body = ["count kind misfits"], ir.Block([ir.Return(lang.literal(_WRONG_KIND))])
        elif (body := self._of_object(check)) == zero:
            return lang.literal(0)
        function = conditions.module.function(
            Section.CHECKS,
            (_MISFITS, body),
            names,
            lambda: (lang.op(CheckOps.MISFITS_SIGNATURE), when(negate(is_object), zero) + body),
        )
        return lang.op(CheckOps.MISFITS, function)

    def _of_object(self, check: CheckId) -> Block:
        lang, conditions, source = self._lang, self._conditions, self._conditions.source
        owner = next(conditions.places.labels(check, "{}"))
        wrong_tag = ir.some(
            every([source.has(V, key), negate(conditions.has_tag(key, sorted(tags), owner))])
            for key, tags in sorted(self._facts.tags(check).items())[:_MOST_KEYS_TESTED]
        )
        lines = when(wrong_tag, (ir.Return(lang.literal(_WRONG_TAG)),))
        required = sorted(self._facts.required(check))[:_MOST_KEYS_TESTED]
        absent = [negate(source.has(V, key)) for key in required]
        count = lang.op(SyntaxOps.COUNT_TRUE, *absent) if absent else lang.literal(0)
        if (allowed := self._allowed((check,))) is None:
            return (*lines, ir.Return(count))
        is_undeclared = negate(conditions.is_declared(sorted(allowed), check))
        tally = when(is_undeclared, (ir.Do(lang.op(SyntaxOps.INCREMENT, _MISFITS)),))
        start = ir.Let(_MISFITS, count, mutable=True, role=ir.Role.COUNT)
        return (*lines, start, *source.each_member(tally), ir.Return(_MISFITS))

    def _allowed_keys(self, conjunction: Conjunction) -> frozenset[str] | None:
        """All the keys that an object which passes can have, if they are listed."""
        facts, lists = self._facts, list[frozenset[str]]()
        for assertion in facts.flatten(conjunction, Kind.OBJECT):
            ways = [self._allowed(way) for way in facts.alternatives(assertion, Kind.OBJECT)]
            if ways and None not in ways:
                lists.append(frozenset(key for keys in ways for key in keys or ()))
            match assertion:
                case c.Members(named, (), int(rest)) if not facts.kinds(rest):
                    lists.append(frozenset(key for key, _ in named))
        return frozenset.intersection(*lists) if lists else None
