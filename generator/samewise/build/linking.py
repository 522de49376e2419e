"""Finds the types that a contract can take from the contracts that own their files."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from samewise.ir import shapes as s
from samewise.ir.contract import Contract

Links = dict[s.TypeId, tuple[str, s.TypeId]]
"""Each imported type, with the contract that declares it and its id there."""


def link(
    contract: Contract, owners: Mapping[Path, Contract], links: Mapping[str, Links]
) -> tuple[Links, list[str]]:
    """The links, and the names of the owned types that have to be copied all the same."""
    found, copied = Links(), []
    origins: dict[s.Origin | None, list[s.TypeId]] = {}
    for file, owner in owners.items():
        for type_id, definition in owner.types.items():
            if definition.origin and definition.origin.file == file:
                origins.setdefault(definition.origin, []).append(type_id)
    for type_id, definition in contract.types.items():
        if type_id in found or not definition.origin or definition.origin not in origins:
            continue
        owner = owners[definition.origin.file]
        for candidate in origins[definition.origin]:
            pairs = _paired(contract, owner, type_id, candidate)
            homes = [(ours, links[owner.name].get(i, (owner.name, i))) for ours, i in pairs]
            joined = dict(homes) | found
            if homes and all(joined[ours] == home for ours, home in homes):
                found = joined
                break
        else:
            copied.append(type_id)
    return found, [contract.types[i].name for i in copied if i not in found]


def _paired(
    ours: Contract, theirs: Contract, first: s.TypeId, second: s.TypeId
) -> list[tuple[s.TypeId, s.TypeId]]:
    """The two types and all that they hold, in pairs; none if any pair is declared differently."""
    pairs, seen = [(first, second)], {(first, second)}
    for own, other in pairs:
        bodies = ours.types[own].body, theirs.types[other].body
        if _outline(bodies[0]) != _outline(bodies[1]):
            return []
        for pair in zip(*map(s.mentions, bodies), strict=True):
            if pair not in seen:
                seen.add(pair)
                pairs.append(pair)
    return pairs


def _outline(part: s.Shape | s.Body) -> object:
    """All that a declaration says, but for which named types it holds."""
    own: object = None
    match part:
        case s.Record(fields) | s.Tuple(fields):
            keys = [(f.key, f.name, f.required, f.guard is None, f.is_secret) for f in fields]
            own = keys, isinstance(part, s.Record) and part.withheld
        case s.Enum():
            own = replace(part, values=tuple((value, s.Doc()) for value, _ in part.values))
        case s.Union(inline=own):
            pass
        case s.AnyValue() | s.Scalar() | s.Const():
            own = part
    return type(part), own, [*map(_outline, s.inner_shapes(part))]
