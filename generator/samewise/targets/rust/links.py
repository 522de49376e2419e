"""Finds the records that have to end a chain of types, by keeping their fields behind a pointer.

To drop a type, or to prove it `Send`, rustc walks depth first through all that the type holds. It
gives up 128 steps down, and only the crate's root could ask for more.
"""

from collections.abc import Iterator, Mapping

from samewise.ir import shapes as s
from samewise.support.graphs import components
from samewise.targets.rust.boxes import Boxes

_MOST_STEPS = 116
"""It leaves room for a `Result`, and for a record above that has to end the chain."""
_SHORTENED_STEPS = 96
"""For types that are past the limit. It leaves room for walks that go in another order."""
_OPTION, _BOX, _VEC, _MAP = 1, 2, 3, 3
_LEAF = 10
"""The steps within a `String` or a `JsonValue`."""


class Links:
    """It depends only on what a type holds, so every package that imports the type agrees."""

    def __init__(self, types: Mapping[s.TypeId, s.Definition], boxes: Boxes) -> None:
        self._types, self._boxes = types, boxes
        self._held = {i: [*self._steps_to_held(i)] for i in types if boxes.same[i] == i}
        self._ends: set[s.TypeId] = set()
        self._depths: dict[s.TypeId, int] = {}
        for group in components(self._held, lambda i: (other for other, _ in self._held[i])):
            self._settle(sorted(group, key=lambda i: (types[i].imported or types[i]).name))

    def ends_chain(self, type_id: s.TypeId) -> bool:
        """Whether the record keeps its fields behind a pointer."""
        return self._boxes.same[type_id] in self._ends

    def _settle(self, group: list[s.TypeId]) -> None:
        """Takes types that lead to each other, once the others that they lead to are settled."""
        if any(self._depth(start, {start}) > _MOST_STEPS for start in group):
            count = -1
            while count < len(self._ends):
                count = len(self._ends)
                for start in group:
                    self._shorten(start, {start}, _SHORTENED_STEPS)
        self._depths |= {i: self._depth(i, {i}) for i in group}

    def _depth(self, type_id: s.TypeId, seen: set[s.TypeId], above: int = 0) -> int:
        """The steps to the end of the walk, or some number past the limit."""
        deepest = above + _LEAF
        for other, steps in self._held[type_id] if type_id not in self._ends else ():
            if other in self._depths:
                deepest = max(deepest, above + steps + self._depths[other])
            elif other not in seen and deepest <= _MOST_STEPS:
                seen.add(other)
                deepest = max(deepest, self._depth(other, seen, above + steps))
        return deepest

    def _shorten(self, type_id: s.TypeId, seen: set[s.TypeId], left: int) -> None:
        """Ends each chain that takes more steps than are left, at a record of the unsettled."""
        is_record = isinstance(self._types[type_id].body, s.Record)
        is_start = len(seen) == 1
        for other, steps in self._held[type_id]:
            if other in self._ends or other in seen:
                continue
            is_too_long = steps + self._depths.get(other, 0) > left
            if is_record and is_too_long and (other in self._depths or not is_start):
                self._ends.add(type_id)
                if not is_start:
                    return
            elif other not in self._depths:
                seen.add(other)
                self._shorten(other, seen, left - steps)

    def _steps_to_held(self, owner: s.TypeId) -> Iterator[tuple[s.TypeId, int]]:
        body = self._types[owner].body
        if not isinstance(body, s.Record | s.Tuple):
            for shape in s.inner_shapes(body):
                yield from self._within(shape, 1)
            return
        for field in body.fields:
            is_wrapped = not field.required and not isinstance(field.shape, s.Nullable)
            steps = 1 + _OPTION * is_wrapped + _BOX * self._boxes.of_field(owner, field.shape)
            yield from self._within(field.shape, steps)
        if body.extras:
            yield from self._within(body.extras, 1 + _MAP)

    def _within(self, shape: s.Shape, steps: int) -> Iterator[tuple[s.TypeId, int]]:
        match shape:
            case s.Named(type_id):
                yield self._boxes.same[type_id], steps
            case s.Nullable(item):
                yield from self._within(
                    item, steps + _OPTION + _BOX * self._boxes.of_nullable(item)
                )
            case s.ListOf(item):
                yield from self._within(item, steps + _VEC)
            case s.MapOf(item):
                yield from self._within(item, steps + _MAP)
