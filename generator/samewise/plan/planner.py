"""Makes the codec plan from a Contract. The planner is the strategy for when a target checks.

This one plans for checks that have run first, so that reading tests nothing. A target that checks
while it reads, or reads only what it must, extends it.
"""

import functools

from samewise.ir import shapes as s
from samewise.ir.checks import ANYTHING, CheckId, Kind
from samewise.ir.contract import Contract
from samewise.ir.facts import any_of
from samewise.plan import nodes as p
from samewise.plan.nodes import Key, Read
from samewise.plan.outlines import Outlines
from samewise.plan.selection import decision_tree


class Planner:
    """Plans each reader when it is asked for, for values that have passed their checks."""

    def __init__(self, contract: Contract, outlines: Outlines) -> None:
        self.types, self.facts, self.outlines = contract.types, outlines.facts, outlines
        self._tree = functools.cache(functools.partial(decision_tree, outlines, self.types))
        self._reads: dict[s.Shape, Read] = {}

    def entry(self, shape: s.Shape, check: CheckId) -> Read:
        """How a whole document is read, which has the shape and must pass the check."""
        return self.read(shape)

    def reader(self, key: Key) -> Read:
        """The body of the function that a Delegate calls."""
        match s.body_of(self.types, key.shape), key.shape:
            case s.Record() | s.Tuple() as body, s.Named(type_id):
                return Read(key, self._fields(type_id, body))
            case s.Union() as union, s.Named(type_id):
                return Read(key, self._union(type_id, union))
            case s.Alias(item), s.Named(type_id):
                return Read(key, p.Wrap(type_id, self.read(item)))
            case None, s.Nullable(item):
                return Read(key, p.OrNull(self.read(s.NULL), self.read(item)))
            case None, s.ListOf() | s.MapOf() as container:
                return Read(key, self._elements(container))
            case _:
                return self.read(key.shape)

    def read(self, shape: s.Shape) -> Read:
        """How a value is read where it stands, which may be by a call."""
        if (known := self._reads.get(shape)) is None:
            known = self._reads[shape] = self._read(shape)
        return known

    def _read(self, shape: s.Shape) -> Read:
        key = Key(shape)
        match s.body_of(self.types, shape) or shape, shape:
            case s.AnyValue(), _:
                return Read(key, p.Convert("any"))
            case s.Scalar(name) | s.Const(_, s.Scalar(name)), _:
                return Read(key, p.Convert(name))
            case s.Enum(base), s.Named(type_id):
                return Read(key, p.Wrap(type_id, Read(Key(base), p.Convert(base.name))))
            case s.Alias(s.Scalar() | s.Const() as item), s.Named(type_id):
                return Read(key, p.Wrap(type_id, self.read(item)))
            case s.ListOf() | s.MapOf() as container, _:
                return Read(key, self._elements(container))
            case _:
                return Read(key, p.Delegate(key))

    def _elements(self, shape: s.ListOf | s.MapOf) -> p.Elements:
        kind, item = Kind.ARRAY if isinstance(shape, s.ListOf) else Kind.OBJECT, Key(shape.item)
        if is_read_apart(shape.item):
            return p.Elements(kind, Read(item, p.Delegate(item)))
        return p.Elements(kind, self.read(shape.item))

    def _fields(self, type_id: s.TypeId, body: s.Record | s.Tuple) -> p.Fields:
        fields = tuple(p.FieldRead(field, self.read(field.shape)) for field in body.fields)
        rest = self.read(body.extras) if body.extras else None
        return p.Fields(type_id, isinstance(body, s.Record), fields, rest)

    def _union(self, type_id: s.TypeId, union: s.Union) -> p.Branches:
        branches = [
            p.Branch(self.read(way.arm.shape), way.arm.kinds, selector)
            for way, selector in self._tree(union)
        ]
        kinds = any_of(arm.kinds for arm in union.arms)
        return p.Branches(type_id, tuple(self._trimmed(branches)), kinds)

    def _trimmed(self, branches: list[p.Branch]) -> list[p.Branch]:
        """A valid value that no earlier branch takes must take the last, which so tests nothing."""
        return [*branches[:-1], p.Branch(branches[-1].read, ANYTHING)]


def is_read_apart(item: s.Shape) -> bool:
    """Whether a collection's item gets a reader of its own, since loops may nest only so deep."""
    return isinstance(item, s.ListOf | s.MapOf | s.Nullable)
