"""Finds the fields that need a `Box`: those that recursion goes through, and the enormous."""

import functools
from collections.abc import Mapping

from samewise.ir import shapes as s
from samewise.plan.cycles import ValueCycles

_MOST_BYTES = 16_384
"""Records within records multiply in size, until one overflows the stack or cannot be compiled."""


class Boxes:
    """Decides what is boxed. That depends only on what a type holds, so its importers agree."""

    def __init__(self, types: Mapping[s.TypeId, s.Definition]) -> None:
        self._types = types
        self._cycles = ValueCycles(types, _held_by_value)
        self.same = self._cycles.same
        self._size = functools.cache(self._bytes)
        self._looped = {
            self.same[field.shape.item.id]
            for owner, definition in types.items()
            if isinstance(definition.body, s.Record | s.Tuple)
            for field in definition.body.fields
            if isinstance(field.shape, s.Nullable) and isinstance(field.shape.item, s.Named)
            if self._cycles.leads_back(owner, field.shape.item)
        }

    def of_field(self, owner: s.TypeId, shape: s.Shape) -> bool:
        """Whether a field of the owner keeps the shape in a `Box`."""
        return isinstance(shape, s.Named) and (
            self._cycles.leads_back(owner, shape) or self._size(shape) > _MOST_BYTES
        )

    def of_nullable(self, item: s.Shape) -> bool:
        """Whether the item, where it may be null, is an `Option<Box<T>>`."""
        return isinstance(item, s.Named) and (
            self.same[item.id] in self._looped or self._size(item) > _MOST_BYTES
        )

    def is_ever_boxed(self, shape: s.Shape) -> bool:
        """Whether some field or Option may keep the shape in a `Box`."""
        return isinstance(shape, s.Named) and (
            self._cycles.is_recursive(shape.id) or self._size(shape) > _MOST_BYTES
        )

    def _bytes(self, shape: s.Shape) -> int:
        """Roughly how many bytes a value of the shape takes."""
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


def _held_by_value(body: s.Body) -> list[s.Shape]:
    inner = s.inner_shapes(body)
    if isinstance(body, s.Record | s.Tuple):
        inner = inner[: len(body.fields)]  # The extras are in a collection.
    return [shape.item if isinstance(shape, s.Nullable) else shape for shape in inner]
