"""The assertions that a reader has still to enforce, narrowed by what it has learned so far."""

from collections.abc import Iterable, Sequence

from samewise.contract import checks as c
from samewise.contract.checks import ALWAYS, Assertion, CheckId, Kind
from samewise.contract.facts import Conjunction, Facts
from samewise.contract.shapes import Arm

Pending = tuple[Assertion, ...]


def pending_of(checks: Iterable[CheckId]) -> Pending:
    kept = tuple(check for check in dict.fromkeys(checks) if check != ALWAYS)
    return (c.All(kept),) if kept else ()


def narrowed(facts: Facts, pending: Pending, kinds: Kind) -> Pending:
    """For a value of these kinds: references are opened, as are choices with one branch left."""
    found: list[Assertion] = []
    for assertion in pending:
        if (way := facts.only_way(assertion, kinds)) is not None:
            found += facts.flatten(way, kinds)
        elif facts.is_open(assertion, kinds):
            found.append(assertion)
    return tuple(dict.fromkeys(found))


def within_arm(facts: Facts, pending: Pending, arm: Arm, earlier: Sequence[Arm]) -> Pending:
    """For a value that has taken this arm of a union, having missed the earlier ones."""
    missed = [other for other in earlier if arm.kinds in other.kinds]
    failed = {other.guard for other in missed if other.guard}
    ruled_out: dict[str, set[str]] = {}
    for key, values in (other.tag for other in missed if other.tag):
        ruled_out.setdefault(key, set()).update(values)

    def is_possible(way: Conjunction) -> bool:
        tags = facts.tags_of(way)
        if arm.tag and tags.get(arm.tag[0], frozenset(arm.tag[1])).isdisjoint(arm.tag[1]):
            return False
        required = facts.required_of(way) if ruled_out else frozenset()
        gone = any(
            key in required and key in tags and tags[key] <= out for key, out in ruled_out.items()
        )
        return not gone and way not in failed

    found: list[Assertion] = []
    for assertion in narrowed(facts, pending, arm.kinds):
        if isinstance(assertion, c.Choice):
            if assertion.keyword == "anyOf" and set(arm.guard).intersection(assertion.checks):
                continue
            ways = list(filter(is_possible, facts.alternatives(assertion, arm.kinds)))
            assertion = c.All(ways[0]) if len(ways) == 1 else assertion
        found.append(assertion)
    return tuple(found)
