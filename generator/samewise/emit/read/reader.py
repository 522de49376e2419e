"""Emits the readers, which turn a parsed value into its model as the codec plan says."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import ClassVar

from samewise.code import nodes as ir
from samewise.code.catalogue.core import ReadOps, ValueOps
from samewise.code.catalogue.variants import Leaf
from samewise.code.nodes import Block, Expr, Symbol, V, every, negate, when
from samewise.code.operations import Groups
from samewise.emit.checks.contests import wins
from samewise.emit.checks.emitter import CheckEmitter
from samewise.emit.module import Section, shape_label
from samewise.emit.rules.functions import InvariantFunction
from samewise.ir import shapes as s
from samewise.ir.checks import ALWAYS
from samewise.plan import nodes as p
from samewise.plan.outlines import Probe
from samewise.plan.planner import Planner

Sink = Callable[[Expr], ir.Statement]
"""What to do with a model once it is built: return it, or store it in a field."""
Invariants = Mapping[s.TypeId, Sequence[InvariantFunction]]


class ReaderEmitter(ABC):
    """Writes each reader when it is first asked for. All strategies pick a union's branch alike."""

    OPERATIONS: ClassVar[Groups] = (ReadOps,)

    def __init__(self, checks: CheckEmitter, planner: Planner, invariants: Invariants) -> None:
        self.checks, self.planner, self._invariants = checks, planner, invariants
        self.module, self.lang, self.conditions = checks.module, checks.lang, checks.conditions
        self.source = checks.source

    def function(self, read: p.Read) -> Symbol:
        """A function that does the read."""
        match read:
            case p.Read(_, p.Convert(leaf), ()) if helper := self._leaf_reader(leaf):
                return helper
            case p.Read(_, p.Delegate(key), ()):
                return self._function(key)
            case _:
                return self._function(read.key)

    @abstractmethod
    def store(self, read: p.Read, value: Expr, sink: Sink) -> Block:
        """Reads the value and hands its model to the sink."""

    @abstractmethod
    def _leaf_reader(self, leaf: Leaf) -> Symbol | None:
        """The helper that reads a scalar or a JsonValue, if there is one."""

    @abstractmethod
    def _definition(self, key: p.Key) -> tuple[Expr, Block]:
        """The signature and body of the reader for a key."""

    def _function(self, key: p.Key) -> Symbol:
        return self.module.function(
            Section.READERS, key, self._names(key), lambda: self._definition(key)
        )

    def _names(self, key: p.Key) -> Iterator[str]:
        """The names to try for a reader, the best first."""
        yield f"read {shape_label(self.lang.types, key.shape)}"

    def _give(self, model: Expr) -> ir.Statement:
        return ir.Return(model)

    def held_to_invariants(self, record: s.TypeId) -> Block:
        """The statements that hold the model `m` to each invariant of its record."""
        return tuple(
            ir.Do(self.lang.op(ReadOps.HOLD[each.certainty], each.symbol, each.id, each.message))
            for each in self._invariants.get(record, ())
        )

    def fits(self, field: s.Field, value: Expr) -> Expr:
        """Whether a member goes in its field. One that only some branches declare may not."""
        return self.checks.passes(field.guard or ALWAYS, value)

    def _step(self, plan: p.Fields, field: s.Field) -> Expr:
        return self.lang.literal(field.key if plan.keyed else int(field.key))

    def _union(self, union: p.Branches) -> Block:
        """Neighbouring branches for one kind of value share the test of it."""
        lines: Block = ()
        for kinds, group in itertools.groupby(union.branches, lambda branch: branch.kinds):
            is_kind = self.conditions.is_kind(V, kinds, union.known)
            lines += when(is_kind, self._branches(union.type, list(group)))
        return lines

    def _branches(self, union: s.TypeId, branches: list[p.Branch]) -> Block:
        """Those at the head that start by testing one tag become a switch."""
        lang, key = self.lang, _first_tag(branches[0])
        tagged = list(itertools.takewhile(lambda b: key and _first_tag(b) == key, branches))
        if not key or len(tagged) < 2:
            return self._in_turn(union, branches)
        by_tag: dict[str, list[int]] = {}
        for index, branch in enumerate(tagged):
            for tag in branch.selector.probes[0].tags or ():
                by_tag.setdefault(tag, []).append(index)
        labels: dict[tuple[int, ...], list[Expr]] = {}
        for tag, indexes in by_tag.items():
            labels.setdefault(tuple(indexes), []).append(lang.literal(tag))
        cases = tuple(
            (tuple(tags), self._in_turn(union, [tagged[i] for i in indexes], skip=1))
            for indexes, tags in labels.items()
        )
        switch = ir.Switch(lang.op(ValueOps.TAG["object"], V, key), cases)
        return (switch, *self._in_turn(union, branches[len(tagged) :]))

    def _in_turn(self, union: s.TypeId, branches: list[p.Branch], skip: int = 0) -> Block:
        """The first `skip` probes of each have passed."""
        lines: Block = ()
        for branch in branches:
            selector, owner = branch.selector, shape_label(self.lang.types, branch.read.key.shape)
            passed = (self.checks.passes(check, V, branch.kinds) for check in selector.tries)
            won = (wins(self.checks, x, self.lang.types[union].name) for x in selector.contests)
            tried = every([*passed, *won])
            if selector.doubts:
                tried = ir.some([every(self._probe(~d, "rival") for d in selector.doubts), tried])
            probes = (self._probe(probe, owner) for probe in selector.probes[skip:])
            lines += when(every([*probes, tried]), self._variant(union, branch))
            if lines and ir.leaves(lines[-1]):
                break
        return lines

    def _probe(self, probe: Probe, owner: str) -> Expr:
        if probe.tags is not None:
            found = self.conditions.has_tag(probe.key, probe.tags, owner)
        else:
            found = self.source.has_member(V, probe.key)
        return negate(found) if probe.negated else found

    def _variant(self, union: s.TypeId, branch: p.Branch) -> Block:
        def sink(model: Expr) -> ir.Statement:
            return self._give(self.lang.as_variant(model, union, branch.read.key.shape))

        return self.store(branch.read, V, sink)


def _first_tag(branch: p.Branch) -> str | None:
    match branch.selector.probes:
        case (Probe(key, tags, False), *_) if tags:
            return key
    return None
