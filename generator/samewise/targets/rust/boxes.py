"""Finds the fields that need a `Box`: those that recursion goes through, and the enormous."""

import functools
from collections.abc import Mapping

from samewise.ir import shapes as s
from samewise.support.graphs import components

_MOST_BYTES = 16_384
"""Records within records multiply in size, until one overflows the stack or cannot be compiled."""


class Boxes:
    """It depends only on what a type holds, so every package that imports the type agrees."""

    def __init__(self, types: Mapping[s.TypeId, s.Definition]) -> None:
        self._types = types
        first = {d.imported or i: i for i, d in reversed([*types.items()])}
        self.same = {i: first[d.imported or i] for i, d in types.items()}
        cycles = components(first.values(), self._held)
        self._cycle = {type_id: index for index, cycle in enumerate(cycles) for type_id in cycle}
        self._recursive = {
            i for cycle in cycles for i in cycle if len(cycle) > 1 or i in self._held(i)
        }
        self._size = functools.cache(self._bytes)
        self._looped = {
            self.same[field.shape.item.id]
            for owner, definition in types.items()
            if isinstance(definition.body, s.Record | s.Tuple)
            for field in definition.body.fields
            if isinstance(field.shape, s.Nullable) and isinstance(field.shape.item, s.Named)
            if self._leads_back(owner, field.shape.item)
        }

    def of_field(self, owner: s.TypeId, shape: s.Shape) -> bool:
        return isinstance(shape, s.Named) and (
            self._leads_back(owner, shape) or self._size(shape) > _MOST_BYTES
        )

    def of_nullable(self, item: s.Shape) -> bool:
        """Whether the item, where it may be null, is an `Option<Box<T>>`."""
        return isinstance(item, s.Named) and (
            self.same[item.id] in self._looped or self._size(item) > _MOST_BYTES
        )

    def is_ever_boxed(self, shape: s.Shape) -> bool:
        return isinstance(shape, s.Named) and (
            self.same[shape.id] in self._recursive or self._size(shape) > _MOST_BYTES
        )

    def _leads_back(self, owner: s.TypeId, held: s.Named) -> bool:
        return self._cycle[self.same[owner]] == self._cycle[self.same[held.id]]

    def _held(self, type_id: s.TypeId) -> list[s.TypeId]:
        body = self._types[type_id].body
        inner = s.inner_shapes(body)
        if isinstance(body, s.Record | s.Tuple):
            inner = inner[: len(body.fields)]  # The extras are in a collection.
        solid = (shape.item if isinstance(shape, s.Nullable) else shape for shape in inner)
        return [self.same[shape.id] for shape in solid if isinstance(shape, s.Named)]

    def _bytes(self, shape: s.Shape) -> int:
        """Roughly."""
        match s.body_of(self._types, shape) or shape, shape:
            case s.Record(fields) | s.Tuple(fields), s.Named(owner):
                sizes = (
                    8 if self.of_field(owner, f.shape) else self._size(f.shape) for f in fields
                )
                return 24 + sum(sizes)
            case s.Nullable(item), _:
                return 8 if self.of_nullable(item) else self._size(item)
            case s.Union() | s.Alias() as body, _:
                return max(map(self._size, s.inner_shapes(body)))
            case _:
                return 24
