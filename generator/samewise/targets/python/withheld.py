"""Finds the keys that a codec has to look out for, since its type withholds them."""

from collections import defaultdict

from samewise.ir import shapes as s
from samewise.ir.contract import Contract
from samewise.support.graphs import reachable


class WithheldKeys:
    """A model is written by its class, so a request's model in a response would bring its own."""

    def __init__(self, contract: Contract) -> None:
        holders = defaultdict[s.TypeId, list[s.TypeId]](list)
        withholding = defaultdict[str, list[s.TypeId]](list)
        for type_id, definition in contract.types.items():
            for held in _named_in(definition.body):
                holders[held].append(type_id)
            for key in definition.body.withheld if isinstance(definition.body, s.Record) else ():
                withholding[key].append(type_id)
        self._types_by_key = {
            key: set(reachable(records, holders.__getitem__))
            for key, records in sorted(withholding.items())
        }

    def within(self, shape: s.Shape) -> list[str]:
        """The keys that are withheld anywhere in a value of the shape."""
        named = _named_in(shape)
        return [key for key, types in self._types_by_key.items() if not types.isdisjoint(named)]


def _named_in(part: s.Shape | s.Body) -> list[s.TypeId]:
    if isinstance(part, s.Named):
        return [part.id]
    return [type_id for inner in s.inner_shapes(part) for type_id in _named_in(inner)]
