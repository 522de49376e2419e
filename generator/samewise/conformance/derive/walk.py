"""Visits each subschema at a place in a document where it decides the verdict, and probes it."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial, reduce
from itertools import chain, islice
from typing import TypeAlias

from samewise.conformance.derive import numbers, spellings
from samewise.conformance.derive.probes import Prober, Probes, member_probes
from samewise.oracle.assertions import is_number
from samewise.oracle.paths import at, paths, put, with_member, without
from samewise.oracle.text import WIDE, Verbatim, brief, write
from samewise.oracle.traversal import applied, branches_of, conjuncts
from samewise.oracle.validator import Site, Step
from samewise.sampling import patterns, structure
from samewise.sampling.sampler import Goal, Like, Sample, Sampler
from samewise.support.json import Json, type_of

THOROUGH_PLACES = 120
"""The places nearest the root get every kind of case. The rest get what their keywords need."""

_LARGE = 1024
"""A place counts as one more place for every this many characters in its document."""
_TRIES = 3
_HOLE = Verbatim("hole")


@dataclass(frozen=True, slots=True)
class CaseDraft:
    """A document that has a name, and no expected result yet."""

    group: str
    description: str
    value: Json
    about: Site | None = None


@dataclass(frozen=True, slots=True)
class ProbeSpot:
    """A place in a document at which to test a subschema.

    `embed` builds the whole document around a value, and `goal` is what that value must satisfy.
    """

    site: Site
    goal: Goal
    embed: Callable[[Json], Json]
    path: str = ""
    depth: int = 0
    is_key: bool = False

    def drafts(self, group: str, probes: Iterable[tuple[str, Json]]) -> Iterator[CaseDraft]:
        """A case for each labelled value, with the value embedded in the document."""
        for label, value in probes:
            if not self.is_key or type(value) is str:
                yield CaseDraft(
                    group, f"{self.path.strip() or 'root'}: {label}", self.embed(value), self.site
                )


_Finder: TypeAlias = Callable[[], ProbeSpot | None]


class Walk:
    """One visit to all of a schema, which drafts cases as it goes."""

    def __init__(self, sampler: Sampler) -> None:
        self._sampler, self._validator = sampler, sampler.validator
        self.spots: dict[Site, ProbeSpot] = {}
        """Where each subschema was probed."""
        self._tries: Counter[Site] = Counter()
        self._places = 0
        self._rare: set[str] = set()
        self._queue: deque[tuple[Site, _Finder]] = deque()
        # A subschema that is also used plainly is better probed there than under `not` or `if`.
        self._later: deque[tuple[Site, _Finder]] = deque()

    def drafts(self, root: Site) -> Iterator[CaseDraft]:
        """The cases for every subschema below `root` that has not been visited yet."""
        self._queue.append((root, lambda: ProbeSpot(root, Goal((root,)), lambda value: value)))
        while self._queue or self._later:
            site, find = (self._queue or self._later).popleft()
            if site not in self.spots and self._tries[site] < _TRIES:
                self._tries[site] += 1
                if spot := find():
                    yield from self._visit(spot)
                self._validator.forget(beyond=100_000)

    def _visit(self, spot: ProbeSpot) -> Iterator[CaseDraft]:
        sample = self._sampler.best(spot.goal)
        if self._places <= THOROUGH_PLACES:
            self._places += 1 + (len(write(spot.embed(sample.value))) // _LARGE if sample else 0)
        thorough = self._places <= THOROUGH_PLACES or not self.spots
        prober = partial(Prober, self._sampler, spot.goal, thorough=thorough)
        for site in conjuncts(self._validator, [spot.site]):
            if site not in self.spots:
                if sample is not None:
                    self.spots[site] = spot
                given = enumerate(structure.examples(site)[:20])
                yield from spot.drafts("examples", ((f"example {n}", value) for n, value in given))
                for place in (spot, *self._with_equal_members(spot, sample)):
                    yield from replace(place, site=site).drafts("keywords", prober(site).probes())
                self._schedule(spot, site)
        if sample is None:
            yield from spot.drafts("members", [("any value", "text")])
            return
        yield from spot.drafts("members", member_probes(prober(spot.site), sample.value))
        if thorough and not spot.is_key:
            yield from self._spellings(spot, sample)
        if not spot.is_key:
            yield from spot.drafts("numbers", self._long_numbers(spot, sample, thorough=thorough))

    def _with_equal_members(self, spot: ProbeSpot, sample: Sample | None) -> Iterator[ProbeSpot]:
        """A spot that changes this member together with equal members of the same name.

        An invariant may require them to be equal, and would mask a wrong value in only one.
        """
        if "x-invariants" not in self._validator.words or not sample or spot.is_key:
            return
        found = [*paths(spot.embed(_HOLE))]
        own = next((path for path, value in found if value is _HOLE and path), None)
        equal_paths = [
            p for p, value in found if own and p[-1:] == own[-1:] and value == sample.value
        ]
        if equal_paths and not isinstance(sample.value, dict | list):

            def embed(value: Json) -> Json:
                return reduce(
                    lambda whole, path: put(whole, path, value), equal_paths, spot.embed(value)
                )

            yield replace(spot, embed=embed, path=f"{spot.path} (and its like)")

    def _spellings(self, spot: ProbeSpot, sample: Sample) -> Iterator[CaseDraft]:
        value = sample.value
        if any(keyword in site.keywords for site in sample.sites for keyword in ("enum", "const")):
            return
        if is_number(value):
            yield from spot.drafts("numbers", spellings.of_number(value))
            yield from self._once("number", spot, spellings.BAD_NUMBERS.items())
        elif isinstance(value, str) and self._sampler.holds(spot.goal, "é中😀"):
            yield from spot.drafts("text", spellings.STRINGS.items())
            yield from self._once("string", spot, spellings.RARE_STRINGS.items())
        elif isinstance(value, dict):
            yield from spot.drafts("keys", spellings.of_object(value))
            for name in islice(
                chain(*(s.keywords.get("properties", ()) for s in sample.sites)), 30
            ):
                if host := self._sampler.best(replace(spot.goal, kind="object", member=name)):
                    other = without(host.value, name) | {name.swapcase(): host.value[name]}
                    yield from spot.drafts("keys", [(f"{name} in another letter case", other)])
            if self._sampler.holds(spot.goal, value | {"unknown": [[]]}):
                nested = spellings.nestings(spot.depth + 1)
                yield from self._once(
                    "nesting", spot, ((k, value | {"unknown": v}) for k, v in nested)
                )

    def _long_numbers(self, spot: ProbeSpot, sample: Sample, *, thorough: bool) -> Probes:
        """A few numbers for each place that keeps digits, and more for the first of each kind."""
        value, sites, is_valid = sample.value, sample.sites, partial(self._sampler.holds, spot.goal)
        if not any(site.keywords for site in sites):
            yield "long numbers", numbers.LONG_NUMBERS
        elif isinstance(value, dict) and "extras" not in self._rare:
            if is_valid(more := value | {"unknown": numbers.LONG_NUMBERS}):
                self._rare.add("extras")
                yield "an unknown member with long numbers", more
        elif is_number(value):
            yield from numbers.of_exact_field(sites, value, is_valid, thorough=thorough)
            # The edges of a type show only where the schema lets large numbers through.
            field = numbers.field_of(sites)
            if field and (kind := f"{field} edges {is_valid(10**16 + 1)}") not in self._rare:
                self._rare.add(kind)
                yield from numbers.EDGES[field].items()

    def _once(
        self, kind: str, spot: ProbeSpot, probes: Iterable[tuple[str, Json]]
    ) -> Iterator[CaseDraft]:
        if kind not in self._rare:
            self._rare.add(kind)
            yield from spot.drafts("text", probes)

    def leftovers(self) -> Iterator[CaseDraft]:
        """The text cases for which the schema had no number or string, as whole documents."""
        for kind, table in (("number", spellings.BAD_NUMBERS), ("string", spellings.RARE_STRINGS)):
            if kind not in self._rare:
                yield from (
                    CaseDraft("text", f"root: {label}", value) for label, value in table.items()
                )

    def _schedule(self, spot: ProbeSpot, site: Site) -> None:
        keywords = site.keywords
        for steps, child in applied(self._validator, site):
            keyword, last = str(steps[0]), str(steps[-1])
            find: _Finder
            match keyword:
                case "properties":
                    find = partial(self._member, spot, child, [last])
                case "patternProperties":
                    find = partial(self._member, spot, child, islice(patterns.matching(last), 6))
                case "additionalProperties" | "unevaluatedProperties":
                    find = partial(self._undeclared, spot, site, child)
                case "prefixItems" | "items" if isinstance(keywords[keyword], list):
                    find = partial(self._member, spot, child, [int(last)])
                case "items" | "additionalItems" | "unevaluatedItems":
                    head = keywords.get("prefixItems", keywords.get("items"))
                    first = len(head) if isinstance(head, list) else 0
                    find = partial(self._member, spot, child, [first, first + 1, first + 2])
                case "contains":
                    find = partial(self._contained, spot, child)
                case "propertyNames":
                    find = partial(self._key, spot, child)
                case "allOf" | "$ref" | "$dynamicRef" | "$recursiveRef":
                    continue
                case _:
                    find = partial(self._in_place, spot, site, keyword, last, child)
            (self._later if keyword in ("not", "if") else self._queue).append((child, find))

    def _member(self, spot: ProbeSpot, child: Site, steps: Iterable[Step]) -> ProbeSpot | None:
        for step in steps:
            kind = "object" if isinstance(step, str) else "array"
            host = self._sampler.best(replace(spot.goal, kind=kind, size=None))
            if host is None or kind == "array" or len(host.value) < WIDE or step not in host.value:
                host = self._sampler.best(replace(spot.goal, kind=kind, member=step, size=None))
            if host is None and kind == "object":  # Perhaps no value is allowed there.
                host = self._sampler.best(replace(spot.goal, kind=kind))
            if host is not None:
                sites = structure.member_sites(self._validator, host.sites, step)
                if child in sites:
                    held = at(host.value, (step,)) * ("x-invariants" in self._validator.words)
                    goal = Goal(tuple(sites), like=Like(held[0]) if held else None)
                    return _inside(spot, host.value, step, child, goal)
        return None

    def _undeclared(self, spot: ProbeSpot, site: Site, child: Site) -> ProbeSpot | None:
        if child.contents is False:
            return None
        spare = self._sampler.spare_names(conjuncts(self._validator, spot.goal.must))
        names = chain(islice(spare, 12), ("Extra 1", "!", "0"))
        fitting = (n for n in names if child in structure.member_sites(self._validator, [site], n))
        return self._member(spot, child, islice(fitting, 3))

    def _contained(self, spot: ProbeSpot, child: Site) -> ProbeSpot | None:
        host = self._sampler.best(replace(spot.goal, kind="array"))
        if host is None or not host.value:
            return None
        last = len(host.value) - 1
        sites = structure.member_sites(self._validator, host.sites, last)
        return _inside(spot, host.value, last, child, Goal((*sites, child)))

    def _key(self, spot: ProbeSpot, child: Site) -> ProbeSpot | None:
        host = self._sampler.best(replace(spot.goal, kind="object"))
        if host is None or spot.is_key:
            return None

        def embed(name: Json) -> Json:
            sites = structure.member_sites(self._validator, host.sites, str(name))
            member = self._sampler.best(Goal(tuple(sites)))
            return spot.embed(host.value | {name: member and member.value})

        goal = Goal((child,), kind="string")
        return ProbeSpot(child, goal, embed, f"{spot.path} (a key)", spot.depth + 1, is_key=True)

    def _in_place(
        self, spot: ProbeSpot, site: Site, keyword: str, last: str, child: Site
    ) -> ProbeSpot:
        goal, below = replace(spot.goal, must=(*spot.goal.must, child)), self._validator.below
        label = keyword
        if keyword in ("anyOf", "oneOf"):
            others = (b for b in branches_of(self._validator, site, keyword) if b is not child)
            goal = replace(goal.waiving(site, keyword), avoid=(*others, *goal.avoid))
            label = f"{keyword} {last}"
        elif keyword == "not":
            goal = goal.waiving(site, keyword)
        elif keyword == "if":
            # The condition shows only in a document that one of its two branches refuses.
            arms = [below(site, arm) for arm in ("then", "else") if arm in site.keywords]
            goal = replace(goal.waiving(site, "then", "else"), avoid=(*arms[:1], *goal.avoid))
        elif keyword == "then":
            goal = replace(goal.waiving(site, keyword), must=(*goal.must, below(site, "if")))
        elif keyword == "else":
            goal = replace(goal.waiving(site, keyword), avoid=(below(site, "if"), *goal.avoid))
        else:
            goal = replace(goal, kind="object", triggers=(*goal.triggers, last))
            label = f"with {last}"
        return replace(spot, site=child, goal=goal, path=f"{spot.path} ({label})")


def _inside(spot: ProbeSpot, host: Json, step: Step, child: Site, goal: Goal) -> ProbeSpot | None:
    if spot.is_key:
        return None  # A key has no members, whatever its schema says of them.

    def embed(value: Json) -> Json:
        is_same = any(member is value for member in at(host, (step,)))
        return spot.embed(host if is_same else with_member(host, step, value))

    if type_of(host) == "array" or not str(step).replace("-", "_").isidentifier():
        path = f"{spot.path}[{brief(step)}]"
    else:
        path = f"{spot.path}.{step}" if spot.path else str(step)
    return ProbeSpot(child, goal, embed, path, spot.depth + 1)
