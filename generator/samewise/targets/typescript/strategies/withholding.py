"""Emits the functions that take `writeOnly` members out of a response's model before it is written.

A request's object is a value of the response's type too, so the type alone keeps nothing out.
"""

import itertools
from collections.abc import Callable

from samewise.code import nodes as ir
from samewise.code.catalogue.core import ValueOps
from samewise.code.nodes import Block, Expr, Symbol, V
from samewise.emit.module import Section, shape_label
from samewise.emit.read.reader import ReaderEmitter
from samewise.ir import shapes as s
from samewise.ir.checks import Kind
from samewise.targets.typescript.operations import WithholdingOps


class Withholders:
    """Writes the function for each shape when it is first asked for."""

    def __init__(self, readers: ReaderEmitter, withholds: Callable[[s.Shape], bool]) -> None:
        self._readers, self._withholds, self._lang = readers, withholds, readers.lang

    def function(self, shape: s.Shape) -> Symbol:
        """The function for a shape that withholds a member at some depth."""
        lang = self._lang
        part = s.body_of(lang.types, shape) or shape
        if isinstance(part, s.Alias | s.Nullable):
            return self.function(part.item)
        return self._readers.module.function(
            Section.WRITERS,
            shape,
            [f"withhold {shape_label(lang.types, shape)}"],
            lambda: (lang.op(WithholdingOps.SIGNATURE), self._body(shape)),
        )

    def _body(self, shape: s.Shape) -> Block:
        op = self._lang.op
        match s.body_of(self._lang.types, shape) or shape, shape:
            case s.Union() as union, s.Named() as named:
                return self._union(named, union)
            case s.Record() | s.Tuple() as body, _:
                *first, last = self._steps(body)
                return (*(ir.Assign(V, step) for step in first), ir.Return(last))
            case s.ListOf(item), _:
                return (ir.Return(op(WithholdingOps.ITEMS, self.function(item))),)
            case s.MapOf(item), _:
                return (ir.Return(op(WithholdingOps.MEMBERS, self.function(item))),)
            case _:
                raise AssertionError(f"{shape} holds no members")

    def _steps(self, body: s.Record | s.Tuple) -> list[Expr]:
        op, is_record = self._lang.op, isinstance(body, s.Record)
        steps: list[Expr] = []
        if isinstance(body, s.Record) and body.withheld:
            steps.append(op(WithholdingOps.WITHOUT, *body.withheld))
        for field in body.fields:
            if self._withholds(field.shape):
                step = field.key if is_record else int(field.key)
                steps.append(op(WithholdingOps.AT, step, self.function(field.shape)))
        if body.extras and self._withholds(body.extras):
            rest = self.function(body.extras)
            # A member that only some branches declare may be among the extras.
            keys = [field.key for field in body.fields if field.guard is None]
            steps.append(
                op(WithholdingOps.MEMBERS, rest, *keys)
                if is_record
                else op(WithholdingOps.ITEMS, rest, len(body.fields))
            )
        return steps

    def _union(self, shape: s.Named, union: s.Union) -> Block:
        lang, readers = self._lang, self._readers
        objects = [arm for arm in union.arms if arm.kinds & Kind.OBJECT]
        arrays = [arm for arm in union.arms if arm.kinds & Kind.ARRAY]
        switch, tagged = self._by_tag(objects)
        branches = dict.fromkeys(map(self.function, filter(self._withholds, union.variants)))
        rest = objects[tagged:]
        # Applying every branch's function is right unless it could strip another branch's value.
        is_alone = len(rest) == 1 and not any(self._withholds(a.shape) for a in objects[:tagged])
        if len(arrays) <= 1 and (not rest or is_alone):
            return (*switch, ir.Return(lang.op(WithholdingOps.AS_ANY, *branches)))
        check = readers.checks.function(lang.types[shape.id].check)
        reader = readers.function(readers.planner.read(shape))
        return (*switch, ir.Return(lang.op(WithholdingOps.AS_READ, check, reader, *branches)))

    def _by_tag(self, arms: list[s.Arm]) -> tuple[Block, int]:
        """A switch for the first arms, which one tag alone selects, and how many those are."""
        lang = self._lang
        if len(arms) < 2 or arms[0].tag is None:
            return (), 0
        key = arms[0].tag[0]
        tagged = [
            *itertools.takewhile(lambda a: a.tag and a.tag[0] == key and not a.is_guarded, arms)
        ]
        results: dict[str, Expr] = {}
        for arm in tagged:
            result: Expr = V
            if self._withholds(arm.shape):
                result = lang.op(WithholdingOps.CALL, self.function(arm.shape))
            for tag in arm.tag[1] if arm.tag else ():
                results.setdefault(tag, result)
        labels: dict[Expr, list[Expr]] = {}
        for tag, result in results.items():
            labels.setdefault(result, []).append(lang.literal(tag))
        cases = tuple((tuple(tags), (ir.Return(result),)) for result, tags in labels.items())
        switch = ir.Switch(lang.op(ValueOps.TAG["any"], V, key), cases)
        return (switch,) if cases else (), len(tagged)
