"""Finds the types that would hold themselves by value, which no struct can do."""

from collections.abc import Callable, Iterable, Mapping

from samewise.ir import shapes as s
from samewise.support.graphs import components


class ValueCycles:
    """`by_value` gives the shapes that a language stores inside a type, and not behind a pointer.

    The result depends only on what a type holds, so every package that imports the type agrees.
    """

    def __init__(
        self,
        types: Mapping[s.TypeId, s.Definition],
        by_value: Callable[[s.Body], Iterable[s.Shape]],
    ) -> None:
        first = {d.imported or i: i for i, d in reversed([*types.items()])}
        self.same = {i: first[d.imported or i] for i, d in types.items()}
        """For each type, the first of those that are imports of one declaration."""
        held = {
            i: [self.same[x.id] for x in by_value(types[i].body) if isinstance(x, s.Named)]
            for i in first.values()
        }
        cycles = components(held, held.__getitem__)
        self._cycle = {type_id: index for index, cycle in enumerate(cycles) for type_id in cycle}
        self._recursive = {i for cycle in cycles for i in cycle if len(cycle) > 1 or i in held[i]}

    def leads_back(self, owner: s.TypeId, held: s.Shape) -> bool:
        """Whether a shape that the owner holds by value would in turn hold the owner."""
        if not isinstance(held, s.Named):
            return False
        return self._cycle[self.same[owner]] == self._cycle[self.same[held.id]]

    def is_recursive(self, type_id: s.TypeId) -> bool:
        """Whether the type lies on a cycle."""
        return self.same[type_id] in self._recursive
