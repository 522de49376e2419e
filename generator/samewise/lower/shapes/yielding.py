"""Lets a branch of an `anyOf` whose numbers are too narrow for a value yield to a later one."""

from collections.abc import Sequence

from samewise.ir import checks as c
from samewise.ir import shapes as s
from samewise.ir.checks import ALWAYS, CheckId, Kind
from samewise.ir.facts import Conjunction
from samewise.lower.shapes.reduction import Reducer
from samewise.lower.shapes.scalars import number_shape

_MOST_DEPTH = 3
_MOST_RIVALS = 8


def fitting(
    reducer: Reducer, own: Conjunction, later: Sequence[Conjunction], kinds: Kind, depth: int = 0
) -> CheckId | None:
    """A check that the value's numbers fit `own`, wherever a later branch declares wider ones."""
    facts = reducer.facts
    kinds &= facts.kinds_of(own)
    found: list[c.Assertion] = []
    for kind in (Kind.INTEGER, Kind.ARRAY, Kind.OBJECT):
        rivals = [way for way in later if kind in facts.kinds_of(way)][:_MOST_RIVALS]
        if kind not in kinds or not rivals:
            continue
        if kind == Kind.INTEGER:
            found += _widths(reducer, own, rivals)
        elif depth < _MOST_DEPTH:
            found += _within(reducer, own, rivals, kind, depth + 1)
    return reducer.table.derive(tuple(found), ALWAYS) if found else None


def _widths(reducer: Reducer, own: Conjunction, rivals: list[Conjunction]) -> list[c.Assertion]:
    facts = reducer.facts
    held, *others = (
        number_shape(reducer.table, facts, way, facts.kinds_of(way)) for way in (own, *rivals)
    )
    if held is None or set(others) == {held} or facts.values_of(own, c.NUMBER):
        return []
    if held == s.NUMBER:  # It takes all that a plain integer field does.
        return [] if {*others} <= {s.NUMBER, s.INTEGER} else [c.HeldAsDouble()]
    if held.name not in s.INTEGER_RANGES:
        return []
    least, most = s.INTEGER_RANGES[held.name]
    stated = [a for a in facts.flatten(own, c.NUMBER) if isinstance(a, c.Bound)]
    floored = any(bound.op[0] == ">" and bound.limit >= least for bound in stated)
    capped = any(bound.op[0] == "<" and bound.limit <= most for bound in stated)
    bounds = (floored, c.Bound("minimum", ">=", least)), (capped, c.Bound("maximum", "<=", most))
    return [bound for is_kept, bound in bounds if not is_kept]


def _within(
    reducer: Reducer, own: Conjunction, rivals: list[Conjunction], kind: Kind, depth: int
) -> list[c.Assertion]:
    """Assertions that the numbers among an object's members or an array's items fit `own`."""
    facts = reducer.facts
    ours, *theirs = (facts.parts(way, kind) for way in (own, *rivals))

    def stated(parts: list[CheckId]) -> list[c.Assertion]:
        return [a for part in parts for a in facts.assertions(part) if c.subject(a) == kind]

    def applied(parts: list[CheckId], step: str | int | None) -> Conjunction:
        """With no step: what applies to the members or items that are not declared."""
        if isinstance(step, str):
            return reducer.member_checks(parts, step)
        checks = (
            a.prefix[step]
            if isinstance(a, c.Items) and step is not None and step < len(a.prefix)
            else a.rest
            for a in stated(parts)
            if isinstance(a, c.Items | c.Members)
        )
        return tuple(check for check in checks if check is not None)

    def at(step: str | int | None) -> CheckId:
        inner = (applied(parts, step) for parts in theirs)
        declared = [way for way in inner if any(map(reducer.is_typed, way))]
        return fitting(reducer, applied(ours, step), declared, c.ANYTHING, depth) or ALWAYS

    rest = at(None)
    if kind == Kind.ARRAY:
        length = max((len(a.prefix) for a in stated(ours) if isinstance(a, c.Items)), default=0)
        prefix = tuple(map(at, range(length)))
        return [c.Items(prefix, rest, "items")] if rest or any(prefix) else []
    keys = dict.fromkeys(k for a in stated(ours) if isinstance(a, c.Members) for k in a.by_key)
    named = tuple((key, check) for key in keys if (check := at(key)) or rest)
    return [c.Members(named, (), rest or None)] if named or rest else []
