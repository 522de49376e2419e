"""Finds the `anyOf` and `oneOf` that can be decided without running every branch."""

import itertools
from collections import Counter
from collections.abc import Iterable, Sequence

from samewise.emit.checks.messages import Simple
from samewise.ir import checks as c
from samewise.ir.checks import CheckId, Kind
from samewise.ir.facts import Facts, any_of
from samewise.plan.outlines import Outlines
from samewise.support.graphs import components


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


def overlapping(outlines: Outlines, checks: Sequence[CheckId]) -> list[list[CheckId]]:
    """The branches in groups, such that no value passes branches of two groups."""
    kinds = [outlines.facts.kinds(check) for check in checks]
    links: list[list[int]] = [[] for _ in checks]
    for first, second in itertools.combinations(range(len(checks)), 2):
        common = kinds[first] & kinds[second]
        if common and (common != Kind.OBJECT or outlines.may_meet(checks[first], checks[second])):
            links[first].append(second)
            links[second].append(first)
    groups = sorted(map(sorted, components(range(len(checks)), links.__getitem__)))
    return [[checks[index] for index in group] for group in groups]


def rare_members(facts: Facts, checks: Sequence[CheckId]) -> dict[CheckId, str]:
    """For each branch that takes only objects, a member that it requires and some other does not.

    Looking for that first saves going over the object's other members in vain.
    """
    objects = [check for check in checks if Kind.OBJECT in facts.kinds(check)]
    counts = Counter(key for check in objects for key in facts.required(check))
    rarest = {
        check: min(sorted(facts.required(check)), key=counts.__getitem__)
        for check in objects
        if facts.kinds(check) == Kind.OBJECT and facts.required(check)
    }
    return {check: key for check, key in rarest.items() if counts[key] < len(objects)}
