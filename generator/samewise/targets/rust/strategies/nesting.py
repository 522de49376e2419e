"""Finds the types whose readers can lie so deep within each other that they must mind the stack."""

import math
from collections.abc import Mapping

from samewise.ir import shapes as s
from samewise.support.graphs import components

_MOST_LEVELS = 5
"""So many readers of the widest records fit on a small stack, even in a debug build."""


def deeply_nested(types: Mapping[s.TypeId, s.Definition]) -> set[s.TypeId]:
    """The types that lead to a cycle, or to a long chain of other types."""

    def held(type_id: s.TypeId) -> list[s.TypeId]:
        return s.mentions(types[type_id].body)

    levels: dict[s.TypeId, float] = {}
    for group in components(types, held):
        for type_id in group:
            below = (levels.get(other, math.inf) for other in held(type_id))
            levels[type_id] = 1 + max(below, default=0)
    return {type_id for type_id, count in levels.items() if count > _MOST_LEVELS}
