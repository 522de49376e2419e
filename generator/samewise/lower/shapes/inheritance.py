"""Finds the named records that a record soundly extends."""

from samewise.ir import shapes as s
from samewise.ir.checks import Kind
from samewise.lower.shapes.shaper import Shaper


def bases_of(shaper: Shaper, type_id: s.TypeId) -> list[s.TypeId]:
    """The nearest definitions in its `allOf` whose every field it has, as it is or narrower."""
    reducer, facts, containers = shaper.reducer, shaper.facts, shaper.containers
    record, found, covered = containers.body(type_id), [], set[int]()
    if not isinstance(record, s.Record) or record.extras not in (s.ANY, None):
        return []
    fields = {field.key: field for field in record.fields}
    for part in reversed(facts.parts(shaper.drafts[type_id].tops, Kind.OBJECT)):
        if part in covered or not (reducer.is_definition(part) and reducer.is_structured(part)):
            continue
        shape = shaper.plain_record(part)
        base = containers.body(shape.id) if shape and shape.id != type_id else None
        if not (shape and isinstance(base, s.Record) and base.fields):
            continue
        fits = (f.key in fields and _narrows(shaper, fields[f.key], f) for f in base.fields)
        if base.extras == record.extras and all(fits):
            found.append(shape.id)
            covered.update(facts.parts([part], Kind.OBJECT))
    # A base is made of fewer schemas, so that no two types extend each other.
    own = len(facts.parts(shaper.drafts[type_id].tops, Kind.OBJECT))
    smaller = (i for i in found if len(facts.parts(shaper.drafts[i].tops, Kind.OBJECT)) < own)
    return list(dict.fromkeys(smaller))[::-1]


def _narrows(shaper: Shaper, field: s.Field, inherited: s.Field) -> bool:
    if field.guard != inherited.guard or (inherited.required and not field.required):
        return False
    if not isinstance(field.shape, s.Const) or field.shape == inherited.shape:
        return field.shape == inherited.shape
    wider = inherited.shape
    body = shaper.containers.body(wider.id) if isinstance(wider, s.Named) else None
    listed = isinstance(body, s.Enum) and field.shape.value in dict(body.values)
    return listed or wider == field.shape.base
