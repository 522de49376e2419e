"""Finds the records that hold an operation's parameters, for a method's signature."""

from dataclasses import dataclass

from samewise.ir import http as h
from samewise.ir import shapes as s
from samewise.ir.contract import Contract


@dataclass(frozen=True, slots=True)
class Group:
    """The parameters of one place: `path`, `query`, `header` or `cookie`."""

    holder: s.TypeId
    """The record of the operation's `params` entry."""
    field: s.Field
    """The holder's field for this group. Its key is the place."""
    type: s.TypeId | None
    """The group's record; None where the whole query is one value."""
    fields: tuple[s.Field, ...]
    """That record's fields. Those of the path are in the order of the path."""


def record_of(contract: Contract, shape: s.Shape) -> s.TypeId | None:
    """The record that the shape is, or is another name for."""
    while isinstance(body := s.body_of(contract.types, shape), s.Alias):
        shape = body.item
    return shape.id if isinstance(shape, s.Named) and isinstance(body, s.Record) else None


def groups_of(contract: Contract, route: h.Route) -> list[Group]:
    """The groups that the operation has, with the path first."""
    if route.params_entry is None:
        return []
    holder = record_of(contract, contract.by_name[route.params_entry].shape)
    assert holder is not None
    is_query_whole = route.query_rest is not None or any(not f.name for f in route.query)
    variables = [name for segment in route.template.segments for name in segment.variables]
    found = []
    for field in s.record_of(contract.types, holder).fields:
        own = None if field.key == "query" and is_query_whole else record_of(contract, field.shape)
        fields = [] if own is None else [*s.record_of(contract.types, own).fields]
        if field.key == "path":
            fields.sort(key=lambda each: variables.index(each.key))
        found.append(Group(holder, field, own, tuple(fields)))
    return sorted(found, key=lambda g: ("path", "query", "header", "cookie").index(g.field.key))
