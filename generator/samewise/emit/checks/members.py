"""The two strategies for checking the members that an object's schema declares."""

from collections.abc import Mapping, Sequence
from functools import partial

from samewise.code import nodes as ir
from samewise.code.catalogue.core import CheckOps, SyntaxOps, ValueOps
from samewise.code.catalogue.strategies import TreeOps
from samewise.code.nodes import Block, Symbol, V, every, negate, when
from samewise.emit.checks.emitter import MEMBER, REFUSE, CheckEmitter, Spot, refuse_if
from samewise.ir import checks as c
from samewise.ir.checks import CheckId

_REQUIRED = Symbol("required")


class FetchingChecks(CheckEmitter):
    """Looks up each declared member, which takes a TreeSource."""

    def _named_members(
        self, members: c.Members, required: Sequence[str], rest: Block, place: CheckId
    ) -> Block:
        lines = self._fetch_members(members, required)
        if not rest:
            return lines
        declared = self.conditions.is_declared([key for key, _ in members.named], place)
        return lines + self.source.each_member(when(negate(declared), rest))

    def _fetch_members(self, members: c.Members, required: Sequence[str]) -> Block:
        """The members that can refuse a value cheaply come first."""
        lang, has, needed = self.lang, self.source.has, set(required)
        unchecked = list(required)
        lines: list[ir.Statement] = []
        for key, check in sorted(
            members.named, key=lambda pair: (pair[0] not in needed, self._simple(pair[1]) is None)
        ):
            write, simple = partial(self._fetch, key, check, key in needed), self._simple(check)
            alike = "check", key, simple, key in needed
            body = write() if simple is None else self.module.repeated(alike, write)
            if body and key in needed:
                unchecked.remove(key)
            lines += body
        if len(unchecked) == len(required):
            lacking = negate(every(has(V, key) for key in required))
            return (*refuse_if(lacking, self.source.missing("required", required)), *lines)
        report = (ir.Do(self.source.missing("required", required)),)
        lacking = negate(every(has(V, key) for key in unchecked))
        return (*when(negate(lang.op(CheckOps.IS_QUIET)), report, when(lacking, REFUSE)), *lines)

    def _fetch(self, key: str, check: CheckId, is_required: bool) -> Block:
        lang = self.lang
        if not (body := self._apply(check, Spot(ir.X, lang.literal(key)))):
            return ()
        if ir.uses(body, ir.X):
            body = (ir.Let(ir.X, lang.op(TreeOps.MEMBER, V, key)), *body)
        absent = when(lang.op(CheckOps.IS_QUIET), REFUSE) if is_required else ()
        return when(self.source.has(V, key), body, absent)


class VisitingChecks(CheckEmitter):
    """Goes once over what the object has, since real ones use few of the members that they may."""

    def _named_members(
        self, members: c.Members, required: Sequence[str], rest: Block, place: CheckId
    ) -> Block:
        lang, tallied = self.lang, members.by_key.keys() & required
        cases: dict[Block, list[str]] = {}
        for key, check in members.named:
            count = (ir.Do(lang.op(SyntaxOps.INCREMENT, _REQUIRED)),) if key in tallied else ()
            if (body := count + self._apply(check, MEMBER)) or rest:
                cases.setdefault(body, []).append(key)
        visit = (self._switch_on_key(cases, rest, place),) if cases else rest
        present = [self.source.has(V, key) for key in required if key not in tallied]
        start: Block = ()
        if tallied:
            start = (ir.Let(_REQUIRED, lang.literal(0), mutable=True, role=ir.Role.COUNT),)
            present.insert(0, lang.op(SyntaxOps.COMPARE[">="], _REQUIRED, len(tallied)))
        lacking = refuse_if(negate(every(present)), self.source.missing("required", required))
        return start + self.source.each_member(visit) + lacking

    def _switch_on_key(
        self, cases: Mapping[Block, Sequence[str]], rest: Block, place: CheckId
    ) -> ir.Switch:
        """Runs the statements that list the key that a loop is at, or else `rest`."""
        arms = tuple((tuple(map(self.lang.literal, keys)), body) for body, keys in cases.items())
        return ir.Switch(self.lang.op(ValueOps.TEXT, ir.K), arms, rest)
