"""Finds the `anyOf` and `oneOf` that are no more than a list of types and values."""

from collections.abc import Iterable

from samewise.codegen.messages import Simple
from samewise.ir import checks as c
from samewise.ir.facts import any_of


def plain_options(
    choice: c.Choice, branches: Iterable[tuple[Simple, ...] | None]
) -> list[c.Type | c.Among] | None:
    """The branches as bare types and values, if that is all they are and any one will do."""
    options: list[c.Type | c.Among] = []
    for branch in branches:
        match branch:
            case (c.Type() | c.Among() as option,):
                options.append(option)
            case (c.Type(kinds), c.Among() as option) if all(
                v.kind in kinds for v in option.values
            ):
                options.append(option)
            case _:
                return None
    by_kind = [kind for option in options if isinstance(option, c.Type) for kind in option.kinds]
    listed = [value for option in options if isinstance(option, c.Among) for value in option.values]
    taken = [*by_kind, *listed]
    apart = len(taken) == len(set(taken)) and not any(v.kind & any_of(by_kind) for v in listed)
    return options if apart or choice.keyword == "anyOf" else None
