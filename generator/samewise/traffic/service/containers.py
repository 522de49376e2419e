"""Arrays and objects at the edge of what one place allows, on either side of it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, cycle, islice

from samewise.conformance.derive.probes import Prober
from samewise.oracle.paths import without
from samewise.sampling import numbers
from samewise.sampling.sampler import Goal, Sampler
from samewise.support.json import Json
from samewise.traffic.service.edges import Edge, faults_of
from samewise.traffic.service.spots import Spot

_MOST_IN_BODY = 1000
_MOST_IN_HEAD = 100
_RARE = frozenset({
    "contains", "minContains", "maxContains", "dependentRequired", "dependencies", "oneOf",
    "prefixItems", "additionalItems", "unevaluatedItems",
})  # fmt: skip
"""The keywords whose values are made as for the conformance suite."""
_ODD_NAMES = ("unknown_member", "Not a name!", "0", "n" * 300)


def container_edges(spot: Spot, sampler: Sampler) -> Iterator[Edge]:
    """Values to put in place of the spot's own. The oracle has yet to confirm each."""
    if isinstance(spot.value, list):
        yield from _arrays(spot, sampler)
    elif isinstance(spot.value, dict):
        yield from _objects(spot, sampler)
    if not spot.is_text or spot.path == ("body",):
        yield from _rare(spot, sampler)


def _sizes(spot: Spot, measure: str) -> Iterator[tuple[bool, str, str, int]]:
    """Each size at a bound and just past it: whether it is valid, the keyword, and its words."""
    most = _MOST_IN_BODY if spot.path[0] == "body" else _MOST_IN_HEAD
    for keyword, way in ((f"max{measure}", 1), (f"min{measure}", -1)):
        for bound in (int(n) for n in numbers.limits(spot.applied, keyword) if 0 < n <= most):
            yield False, keyword, f"is just past its {keyword} {bound}", bound + way
            yield True, keyword, f"is at its {keyword} {bound}", bound


def _arrays(spot: Spot, sampler: Sampler) -> Iterator[Edge]:
    items: list[Json] = spot.value
    is_unique = any(spot.stated("uniqueItems"))
    for is_valid, keyword, description, size in _sizes(spot, "Items"):
        more = sampler.several(spot.below(len(items)).sites, size) if is_unique or not items else []
        pool = [*items, *(each for each in more if each not in items)]
        if len(sized := [*islice(pool if is_unique else cycle(pool), size)]) == size:
            yield Edge(1, is_valid, keyword, description, sized)
    if items and is_unique:
        kept = items if spot.passes([*items, None]) or len(items) == 1 else items[:-1]
        yield Edge(1, False, "uniqueItems", "has an item twice", [*kept, items[0]])
    elif items and not spot.stated("maxItems"):
        yield Edge(5, True, "maxItems", "has 30 items", [*islice(cycle(items), 30)])
    if not spot.is_text:
        yield Edge(2, True, "minItems", "is empty", [])


def _objects(spot: Spot, sampler: Sampler) -> Iterator[Edge]:
    members: dict[str, Json] = spot.value
    for is_valid, keyword, description, size in _sizes(spot, "Properties"):
        sized = dict(members)
        for name in reversed(members):
            if len(sized) > size and not faults_of(spot, without(sized, name)) - {keyword}:
                del sized[name]
        spare = (name for name in sampler.spare_names(spot.applied) if name not in sized)
        for name in islice(spare, max(size - len(sized), 0)):
            sized |= ((name, value) for value in _member(spot, name, sampler))
        if len(sized) == size:
            yield Edge(1, is_valid, keyword, description, sized)
    if spot.is_text:  # What becomes of an undeclared pair is not the contract's to say.
        return
    for name in _ODD_NAMES if spot.stated("propertyNames") else _ODD_NAMES[:1]:
        changed = members | {name: next(iter(_member(spot, name, sampler)), "text")}
        keyword = min(faults_of(spot, changed), default="additionalProperties")
        is_valid = spot.passes(changed)
        if not is_valid or name == _ODD_NAMES[0]:
            yield Edge(1 + is_valid, is_valid, keyword, "has an undeclared member", changed)


def _member(spot: Spot, name: str, sampler: Sampler) -> list[Json]:
    found = sampler.best(Goal(spot.below(name).sites))
    return [found.value] if found else []


def _rare(spot: Spot, sampler: Sampler) -> Iterator[Edge]:
    goal, validator = Goal(spot.applied), sampler.validator
    for site in spot.applied:
        if "not" in site.keywords:
            ruled_out = (*goal.must, validator.below(site, "not"))
            if found := sampler.best(replace(goal.waiving(site, "not"), must=ruled_out)):
                yield Edge(2, False, "not", "is of a kind that is ruled out", found.value)
        if own := _RARE.intersection(site.keywords):
            probes = Prober(sampler, Goal(spot.sites), site, thorough=False).probes()
            for description, value in probes:
                outcome = validator.outcome(site, value)
                is_ambiguous = sum(k == "oneOf" and p.valid for k, _, p in outcome.parts) > 1
                broken = [*outcome.faults] if is_ambiguous or "oneOf" not in own else []
                others = (k for k, step, p in outcome.parts if step is not None and not p.valid)
                if broken and _RARE.union(["items"]).issuperset(chain(broken, others)):
                    yield Edge(2, False, broken[0], f"has {description}", value)
