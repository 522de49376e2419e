"""Values just inside and just outside each keyword of one subschema."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice, pairwise
from typing import Any, TypeAlias

from samewise.oracle.assertions import is_number
from samewise.oracle.fields import exact_field
from samewise.oracle.formats import width_of
from samewise.oracle.paths import without
from samewise.oracle.text import WIDE, brief
from samewise.oracle.traversal import branches_of, children, conjuncts, is_idle
from samewise.oracle.validator import Site
from samewise.sampling import numbers, patterns, scalars, structure
from samewise.sampling.sampler import Goal, Sampler
from samewise.sampling.scalars import LONGEST, ONE_OF_EACH_KIND, ZEROES
from samewise.schema.subschemas import REFERENCES
from samewise.support.json import Json, type_of
from samewise.support.numbers import Exact

Probes: TypeAlias = Iterator[tuple[str, Json]]
"""Test values, each with a description of what it tests."""

_SIZED = {"Length": "string", "Items": "array", "Properties": "object"}


class Prober:
    """Makes test values for the subschema `site`, at a place where `goal` must also hold."""

    def __init__(self, sampler: Sampler, goal: Goal, site: Site, *, thorough: bool) -> None:
        self.sampler, self.goal, self.site, self.thorough = sampler, goal, site, thorough
        self.sites = conjuncts(sampler.validator, goal.must)

    def probes(self) -> Probes:
        """Values just inside and just outside each keyword of the subschema."""
        for keyword, argument in self.site.keywords.items():
            if keyword in _PROBES and not is_idle(self.site, keyword):
                yield from _PROBES[keyword](self, keyword, argument)
        if any(name == "contentEncoding" for name, _, _ in self.site.assertions):
            for value in scalars.FORMAT_SAMPLES["byte"]:
                yield f"contentEncoding with {brief(value)}", value

    def sample(self, *waived: str, **wishes: Any) -> list[Any]:
        """A list of one valid value for this place, or an empty list if none is found.

        `waived` names keywords that need not hold, and `wishes` overrides fields of the goal.
        """
        found = self.sampler.best(replace(self.goal.waiving(self.site, *waived), **wishes))
        return [] if found is None else [found.value]

    def outside(self, keyword: str, values: Iterable[Json]) -> list[Json]:
        """A list of the one value that breaks `keyword` and as little else as possible.

        The list is empty if none of `values` breaks it.
        """
        rest = self.goal.waiving(self.site, keyword)
        ranked = []
        for value in values:
            if keyword in self.sampler.validator.outcome(self.site, value).faults:
                rank = bool(self.sampler.rivals(rest, value)), not self.sampler.holds(rest, value)
                ranked.append((rank, value))
                if not any(rank):
                    break
        return [min(ranked, key=lambda pair: pair[0])[1]] if ranked else []


def _type(at: Prober, keyword: str, types: str | list[str]) -> Probes:
    for kind in structure.kinds([at.site]):
        yield from ((f"type {kind}", value) for value in at.sample(kind=kind))
    wholes = at.sample(kind="integer") if "integer" in types else []
    scalar = [kind for kind in ("integer", "number", "boolean") if kind in types]
    quoted = [brief(value) for kind in scalar[:1] for value in at.sample(kind=kind)]
    halves = (off for n in wholes for half in (0.5, -0.5) for off in numbers.plus(n, half))
    wrong = chain(halves, quoted, ONE_OF_EACH_KIND, ZEROES)
    yield from ((f"the wrong type, {brief(value)}", value) for value in at.outside(keyword, wrong))
    if "null" not in types:
        yield "null", None
    yield from (("its value in quotes", value) for value in quoted if "string" not in types)
    known = structure.known_values(at.site)
    yield from ((f"the known value {brief(value)}", value) for value in known)
    yield from ((f"the new value {brief(value + 'x')}", value + "x") for value in known[:1])


def _listed(at: Prober, keyword: str, argument: Any) -> Probes:
    values = argument if keyword == "enum" else [argument]
    yield from ((f"{keyword} value {brief(value)}", value) for value in values)
    near = [miss for value in values[: 8 if at.thorough else 1] for miss in _near(value)]
    allowed_around = (value for listed in scalars.stated(at.sites, "enum") for value in listed)
    others = at.outside(keyword, chain(near, islice(allowed_around, 50), ONE_OF_EACH_KIND))
    for miss in (*others, *(near if at.thorough else ())):
        yield f"{keyword} near miss {brief(miss)}", miss
    for value in islice(filter(is_number, values), at.thorough):
        yield from ((f"a hair off {keyword} {value}", n) for n in numbers.a_hair_from(value, 1))


def _near(value: Any) -> list[Json]:
    if isinstance(value, str):
        return [value + "x", value.swapcase(), value.title(), f" {value}", value[:-1], [value]]
    if isinstance(value, bool):
        return [not value, int(value), brief(value)]
    if is_number(value):
        loose: list[Json] = [bool(value)] if value in (0, 1) else []
        near = [numbers.beside(value, 1, whole=whole) for whole in (True, False)]
        return [*near, brief(value), *loose]
    if isinstance(value, list):
        return [[*value, None], value[::-1], value[:-1]]
    return ["null", 0] if value is None else [value | {"extra": 1}, dict(reversed(value.items()))]


def _bound(at: Prober, keyword: str, bound: Any) -> Probes:
    if not is_number(bound):
        return
    whole = "number" not in structure.kinds(at.sites)
    yield f"at {keyword} {brief(bound)}", bound
    for way, side in ((-1, "under"), (1, "over")):
        yield f"just {side} {keyword} {brief(bound)}", numbers.beside(bound, way, whole=whole)
        for step in scalars.stated(at.sites, "multipleOf"):
            for multiple in numbers.multiple_near(bound, step, way):
                yield f"a multiple {side} {keyword} {brief(bound)}", multiple
    if not whole and (at.thorough or exact_field(at.sites)):
        # On the side where the verdict is not the bound's own.
        is_exclusive = (
            keyword[0] == "e" or at.site.keywords.get(f"exclusive{keyword.title()}") is True
        )
        way = 1 if keyword.lower().endswith("maximum") != is_exclusive else -1
        for hair in numbers.a_hair_from(bound, way):
            yield f"a hair {'over' if way > 0 else 'under'} {keyword} {brief(bound)}", hair


def _multiple_of(at: Prober, keyword: str, step: float) -> Probes:
    named = f"{keyword} {brief(step)}"
    for count in (3, 7, 29, -3, 0):
        yield from ((f"{count} times {named}", n) for n in numbers.plus(0, step, count))
    for value in at.sample(kind="integer") + at.sample(kind="number"):
        if is_number(value):
            moves = (1, 1), (1, -1), (step, 0.5), (step, -0.5)
            near = chain(*(numbers.plus(value, *m) for m in moves), numbers.plus(0, step, 1.5))
            yield from ((f"off {named}", off) for off in at.outside(keyword, near))
            yield f"a hair off {named}", numbers.beside(value, 1, whole=False)


def _size(at: Prober, keyword: str, argument: float) -> Probes:
    kind, bound = _SIZED[keyword[3:]], int(argument)
    beyond = bound + (1 if keyword.startswith("max") else -1)
    for label, size in (("at", bound), ("just outside", beyond)):
        if not 0 <= size <= LONGEST:
            continue
        plain: Any = {"string": "a" * size, "array": list(range(size)), "object": {}}[kind]
        found = at.sample(keyword, kind=kind, size=size)
        yield f"{label} {keyword} {bound}", found[0] if found else plain
        if kind == "string" and (at.thorough or size == bound - keyword.startswith("min") > 0):
            yield f"{label} {keyword} {bound}, in emoji", "😀" * size
        if kind == "string" and at.thorough:
            yield f"{label} {keyword} {bound}, with combining marks", ("e\u0301" * size)[:size]


def _pattern(at: Prober, keyword: str, pattern: str) -> Probes:
    made = sorted(islice(patterns.matching(pattern), 6), key=len)
    matches = list(dict.fromkeys([*at.sample(kind="string"), *made[-1:], *made]))
    for match in matches[: 6 if at.thorough else 2]:
        yield f"pattern match {brief(match)}", match
    for match in matches[: 2 if at.thorough else 1]:
        for label, miss in islice(patterns.near_misses(match), None if at.thorough else 3):
            yield f"pattern match {brief(match)} {label}", miss
    misses = (miss for match in matches for _, miss in patterns.near_misses(match))
    forbidden = islice(patterns.forbidden(pattern), 4)
    yield from ((f"what the pattern looks out for, {brief(text)}", text) for text in forbidden)
    for wrong in at.outside(keyword, chain(misses, ("text", "! !", "0", "\n", ""))):
        yield f"pattern mismatch {brief(wrong)}", wrong


def _format(at: Prober, keyword: str, name: str) -> Probes:
    asserted = any(own == keyword for own, _, _ in at.site.assertions)
    kinds = structure.kinds([at.site])
    if width := width_of(name):
        (low, high), is_text = width, "integer" not in kinds
        edges = [low, high, low - 1, high + 1] if asserted else [low, high] * at.thorough
        others: list[Json] = ["007", "-0", "+1", "1.0"] if is_text else [1.5] * ("number" in kinds)
        for edge in (*(map(str, edges) if is_text else edges), *(others if asserted else ())):
            yield f"format {name} with {brief(edge, 44)}", edge
    elif name == "decimal" and "string" not in kinds:
        return
    elif name in scalars.FORMAT_SAMPLES and (asserted or at.thorough):
        for value in (*scalars.FORMAT_SAMPLES[name], "not % one"):
            yield f"format {name} with {brief(value)}", value


def _required(at: Prober, keyword: str, names: list[str]) -> Probes:
    values = at.sample(kind="object")
    for value in values:
        for count, name in enumerate(names):
            yield f"without required {name}", without(value, name)
            if at.thorough and count < WIDE and name.swapcase() not in value:
                renamed = {(k.swapcase() if k == name else k): v for k, v in value.items()}
                yield f"required {name} in another letter case", renamed
    if not values:
        yield "without any required member", {}


def _dependent(at: Prober, keyword: str, needs: dict[str, Any]) -> Probes:
    for name, others in needs.items():
        for value in at.sample(kind="object", member=name):
            yield f"{name} with what it depends on", value
            for other in others if isinstance(others, list) else ():
                yield f"{name} without {other}", without(value, other)
                yield f"{other} without {name}", without(value, name)


def _unique_items(at: Prober, keyword: str, _: object) -> Probes:
    for value in at.sample(kind="array"):
        for items in at.sample(kind="array", size=max(len(value), 2)) or [value * 2]:
            yield "items that all differ", items
            yield "a repeated item", [*items[:-1], *items[:1]]
    if at.thorough:
        yield "1 and 1.0 as items", [1, 1.0]
        yield "items that differ in a far digit", [0.1, Exact("0.10000000000000000001")]
        yield "1e30 and its digits as items", [Exact("1e30"), 10**30]
        yield "1 and true as items", [1, True]
        yield "items that differ only in member order", [{"a": 1, "b": 2}, {"b": 2, "a": 1}]


def _undeclared(at: Prober, keyword: str, _: object) -> Probes:
    for value in at.sample(kind="object"):
        names = (name for name in ("unknown", "Unknown 1", "!", "0") if name not in value)
        changed = [value | {name: "text"} for name in names]
        yield "an unknown member", (at.outside(keyword, changed) or changed or [value])[0]
        if changed and not at.sampler.holds(at.goal, changed[0]):
            own = at.site.keywords.get("properties", ())
            host = at.sampler.best(replace(at.goal, kind="object"))
            around = scalars.stated(host.sites if host else at.sites, "properties")
            others = (name for declared in around for name in declared)
            for name in islice((name for name in others if name not in own), 1):
                found = at.sample(kind="object", member=name)
                yield from ((f"{name}, which is declared elsewhere", each) for each in found)


def _further_item(at: Prober, keyword: str, _: object) -> Probes:
    heads = (at.site.keywords.get(name) for name in ("prefixItems", "items"))
    count = next((len(head) for head in heads if isinstance(head, list)), 0)
    for size in dict.fromkeys((count, max(count - 1, 0))):
        for value in at.sample(kind="array", size=size):
            yield f"{size} items", value
            yield from [("one more item", [*value, "text"])] if size == count else []


def _contains(at: Prober, keyword: str, _: object) -> Probes:
    validator, own = at.sampler.validator, at.site.keywords
    wanted = validator.below(at.site, keyword)
    items = structure.member_sites(validator, at.sites, len(own.get("prefixItems", ())))
    least = int(own.get("minContains", 1))
    most = int(own.get("maxContains", least))
    hits = at.sampler.several([*items, wanted], min(most, 99) + 1)
    other = at.sampler.best(Goal(tuple(items), (wanted,)))
    for count in dict.fromkeys((0, least - 1, least, most, most + 1)):
        if hits and 0 <= count <= LONGEST:
            matches = [hits[index % len(hits)] for index in range(count)]
            yield f"contains {count} matches", [other.value, *matches] if other else matches


def _one_of(at: Prober, keyword: str, _: object) -> Probes:
    branches = branches_of(at.sampler.validator, at.site, keyword)
    rest = at.goal.waiving(at.site, keyword)
    neither = at.sampler.best(replace(rest, avoid=(*branches, *rest.avoid)))
    near = [] if neither is None else [neither.value]
    for value in at.outside(keyword, chain(near, ONE_OF_EACH_KIND, ZEROES)):
        yield f"no branch of {keyword}", value
    for index, pair in enumerate(pairwise(branches[:9])):
        if both := at.sampler.best(replace(rest, must=(*rest.must, *pair))):
            yield f"{keyword} branches {index} and {index + 1} at once", both.value


def _included(at: Prober, keyword: str, _: object) -> Probes:
    """One value that breaks a `$ref` or `allOf` part, which is probed in full elsewhere."""
    validator = at.sampler.validator
    included = [site for name, site in children(validator, at.site) if name == keyword]
    for near in at.sample():
        for site in included:
            wrong = islice(structure.breakers(validator, site, near), 8)
            alike = (
                v for v in wrong if type(v) is type(near) and not at.sampler.rivals(at.goal, v)
            )
            yield from ((f"breaking its {keyword} with {brief(v)}", v) for v in islice(alike, 1))


_PROBES: dict[str, Callable[[Prober, str, Any], Probes]] = {
    "type": _type,
    **dict.fromkeys(("enum", "const"), _listed),
    **dict.fromkeys(("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"), _bound),
    "multipleOf": _multiple_of,
    **{f"{end}{measure}": _size for end in ("min", "max") for measure in _SIZED},
    "pattern": _pattern,
    "format": _format,
    "required": _required,
    **dict.fromkeys(("dependentRequired", "dependencies"), _dependent),
    "uniqueItems": _unique_items,
    **dict.fromkeys(("properties", "additionalProperties", "unevaluatedProperties"), _undeclared),
    **dict.fromkeys(("prefixItems", "items", "unevaluatedItems"), _further_item),
    "contains": _contains,
    **dict.fromkeys((*REFERENCES, "allOf"), _included),
    **dict.fromkeys(("anyOf", "oneOf"), _one_of),
}


def member_probes(at: Prober, value: Json) -> Probes:
    """Values to try at any place, whatever its keywords, starting from the valid `value`."""
    yield "an ordinary value", value
    is_covered = not at.thorough and "type" in at.site.keywords and not at.goal.avoid
    breakers = () if is_covered else structure.breakers(at.sampler.validator, at.site, value)
    for wrong in islice(breakers, 12):
        if not at.sampler.rivals(at.goal, wrong):
            yield f"the refused value {brief(wrong)}", wrong
            break
    for zero in ZEROES:
        if at.thorough or type_of(zero) == type_of(value).replace("number", "integer"):
            yield f"the empty value {brief(zero)}", zero
    yield "null", None
    if at.thorough:
        for other in ONE_OF_EACH_KIND:
            yield f"{type_of(other)} value {brief(other)}", other
        if isinstance(value, bool | int | float):
            yield "its value in quotes", brief(value)
        yield "its value in an array", [value]
        yield from (("true written as 1", 1), ("false", False)) if value is True else ()
