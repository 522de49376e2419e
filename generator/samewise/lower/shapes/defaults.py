"""Finds the defaults that can be written into a model. Real schemas have many that cannot."""

from dataclasses import replace

from samewise.ir import shapes as s
from samewise.ir.checks import kind_of
from samewise.ir.evaluation import Evaluator
from samewise.lower.checks.table import CheckTable
from samewise.support.graphs import components
from samewise.support.json import Json
from samewise.support.numbers import ROUNDS_BELOW, is_held_as_double


def mark_fillable(table: CheckTable, bodies: dict[s.TypeId, s.Body]) -> dict[s.TypeId, s.Body]:
    """The definitions, with `fills` set on each field whose default can be written in."""
    records = {i: body for i, body in bodies.items() if isinstance(body, s.Record)}
    if not any(field.default for body in records.values() for field in body.fields):
        return bodies
    evaluator = Evaluator(lambda check: table.checks[check].assertions)
    cycles = components(bodies, lambda type_id: s.mentions(bodies[type_id]))
    cycle_of = {type_id: index for index, cycle in enumerate(cycles) for type_id in cycle}

    def fills(owner: s.TypeId, field: s.Field) -> bool:
        if field.default is None or field.guard is not None:
            return False
        value = field.default.json
        # Filling a default that holds its own record would never end.
        endless = _holds_object(value) and cycle_of[owner] in map(
            cycle_of.get, s.mentions(field.shape)
        )
        is_valid = all(evaluator.admits(check, value) for check in field.checks)
        return is_valid and not endless and _fits(value, field.shape, bodies)

    def marked(owner: s.TypeId, record: s.Record) -> s.Record:
        fields = (replace(f, fills=fills(owner, f)) if f.default else f for f in record.fields)
        return replace(record, fields=tuple(fields))

    return bodies | {i: marked(i, body) for i, body in records.items()}


def _fits(value: Json, shape: s.Shape | None, bodies: dict[s.TypeId, s.Body]) -> bool:
    """Whether each number in a valid value is within the range of the field that holds it."""
    if shape is None or not _holds_wide_number(value):
        return True
    match bodies[shape.id] if isinstance(shape, s.Named) else shape, value:
        case s.Nullable(item) | s.Alias(item), _:
            return _fits(value, item, bodies)
        case s.ListOf(item), list():
            return all(_fits(each, item, bodies) for each in value)
        case s.MapOf(item), dict():
            return all(_fits(each, item, bodies) for each in value.values())
        case s.Record(fields, rest) | s.Tuple(fields, rest), dict() | list():
            shapes = {field.key: field.shape for field in fields}
            members = value.items() if isinstance(value, dict) else enumerate(value)
            return all(_fits(x, shapes.get(str(step), rest), bodies) for step, x in members)
        case s.Union(arms), _:
            possible = (arm.shape for arm in arms if kind_of(value) in arm.kinds)
            return all(_fits(value, variant, bodies) for variant in possible)
        case s.Scalar(name), int() | float() if name in s.INTEGER_RANGES:
            return s.INTEGER_RANGES[name][0] <= value <= s.INTEGER_RANGES[name][1]
        case s.Scalar("number"), int() | float() as number:
            return is_held_as_double(number)
        case _:
            return True


def _holds_object(value: Json) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and any(map(_holds_object, value)))


def _holds_wide_number(value: Json) -> bool:
    if isinstance(value, dict | list):
        return any(map(_holds_wide_number, value.values() if isinstance(value, dict) else value))
    return isinstance(value, int | float) and abs(value) >= ROUNDS_BELOW
