"""Finds the types that have to print themselves, because fmt and slog would show a secret."""

from collections.abc import Mapping

from samewise.ir import shapes as s
from samewise.support.graphs import reachable


def has_own_secret(definition: s.Definition) -> bool:
    """Whether the type is a secret, or a field or undeclared member of its own may be one."""
    body = definition.body
    if definition.is_secret:
        return True
    if isinstance(body, s.Record) and body.extras and (body.withheld or body.has_secret_extras):
        return True
    return isinstance(body, s.Record | s.Tuple) and any(field.is_secret for field in body.fields)


def holders_of_secrets(types: Mapping[s.TypeId, s.Definition]) -> set[s.TypeId]:
    """The types that have a secret at any depth."""
    users: dict[s.TypeId, list[s.TypeId]] = {type_id: [] for type_id in types}
    for type_id, definition in types.items():
        for used in s.mentions(definition.body):
            users[used].append(type_id)
    return set(reachable((i for i in types if has_own_secret(types[i])), users.__getitem__))


def stray_secrets(record: s.Record) -> tuple[str, ...]:
    """The keys of the secret fields whose values may be read into the extras instead."""
    return tuple(f.key for f in record.fields if f.is_secret and f.guard is not None)
