"""The assertions that a reader has still to enforce, narrowed by what it has learned so far."""

from collections.abc import Iterable, Mapping, Sequence

from samewise.ir import checks as c
from samewise.ir import shapes as s
from samewise.ir.checks import ALWAYS, Assertion, CheckId, Kind
from samewise.ir.facts import Conjunction, Facts, Tags
from samewise.ir.shapes import Arm

Residual = tuple[Assertion, ...]


def residual_of(checks: Iterable[CheckId]) -> Residual:
    kept = tuple(check for check in dict.fromkeys(checks) if check != ALWAYS)
    return (c.All(kept),) if kept else ()


def narrowed(facts: Facts, residual: Residual, kinds: Kind) -> Residual:
    """For a value of these kinds: references are opened, as are choices with one branch left."""
    found: list[Assertion] = []
    for assertion in residual:
        if (way := facts.only_way(assertion, kinds)) is not None:
            found += facts.flatten(way, kinds)
        elif facts.is_open(assertion, kinds):
            found.append(assertion)
    return tuple(dict.fromkeys(found))


def tags_held(facts: Facts, arm: Arm) -> Tags:
    """The members that every value on this arm has, each with the strings that it can be."""
    if arm.tag:
        return {arm.tag[0]: frozenset(arm.tag[1])}
    required = facts.required_of(arm.guard) if arm.kinds == Kind.OBJECT else frozenset()
    return {key: values for key, values in facts.tags_of(arm.guard).items() if key in required}


def telling_member(
    facts: Facts, types: Mapping[s.TypeId, s.Definition], arm: Arm, later: Sequence[Arm]
) -> str | None:
    """A member that a guarded arm requires, and that no later arm for objects can hold.

    An object that has it can take only this arm, and one that lacks it cannot, so the guard need
    not be tried.
    """
    if not arm.guard or arm.kinds != Kind.OBJECT:
        return None
    telling = set(facts.required_of(arm.guard))
    for rival in (s.body_of(types, other.shape) for other in later if Kind.OBJECT in other.kinds):
        if not isinstance(rival, s.Record) or rival.extras:
            return None
        telling -= {field.key for field in rival.fields}
    return min(telling, default=None)


def within_arm(facts: Facts, residual: Residual, arm: Arm, earlier: Sequence[Arm]) -> Residual:
    """For a value that has taken this arm of a union, having missed the earlier ones."""
    missed = [other for other in earlier if arm.kinds in other.kinds]
    failed = {other.guard for other in missed if other.guard}
    ruled_out: dict[str, set[str]] = {}
    for key, values in (other.tag for other in missed if other.tag):
        ruled_out.setdefault(key, set()).update(values)

    held = tags_held(facts, arm)

    def is_possible(way: Conjunction) -> bool:
        tags = facts.tags_of(way)
        if any(tags.get(key, values).isdisjoint(values) for key, values in held.items()):
            return False
        required = facts.required_of(way) if ruled_out else frozenset()
        gone = any(
            key in required and key in tags and tags[key] <= out for key, out in ruled_out.items()
        )
        return not gone and way not in failed

    found: list[Assertion] = []
    for assertion in narrowed(facts, residual, arm.kinds):
        if isinstance(assertion, c.Choice):
            passed = [check for check in assertion.checks if check in arm.guard]
            if passed and assertion.keyword == "anyOf":
                continue
            ways = list(filter(is_possible, facts.alternatives(assertion, arm.kinds)))
            if len(passed) == 1 and len(ways) > 1:
                found += (c.Not(check) for (check,) in ways if check not in passed)
                continue
            assertion = c.All(ways[0]) if len(ways) == 1 else assertion
        elif isinstance(assertion, c.If) and (test := facts.tag_test(assertion.condition)):
            outcomes = {value in test[1] for value in held.get(test[0], ())}
            if len(outcomes) == 1:
                assertion = c.All((assertion.then if True in outcomes else assertion.otherwise,))
        found.append(assertion)
    return tuple(found)
