"""Finds values that pass some subschemas and fail others: proposes, checks, and repairs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

from samewise.oracle.assertions import identity
from samewise.oracle.paths import steps_of, with_member
from samewise.oracle.traversal import branches_of, conjuncts
from samewise.oracle.validator import REPORT_THEMSELVES, Outcome, Site, Step, Validator
from samewise.sampling import numbers, scalars, structure
from samewise.sampling.patterns import matching
from samewise.sampling.scalars import LONGEST, stated
from samewise.support.json import Json, type_of

_BRANCH_CHOICES = 48
_PROPOSALS = 24
_REPAIRS = 3
_DEEPEST = 40
_CONDITIONS = ("then", "else", "dependentSchemas", "dependencies")


@dataclass(frozen=True, slots=True, eq=False)
class Like:
    """Wraps a JSON value so that it hashes by identity, and so can be part of a Goal."""

    value: Json


@dataclass(frozen=True, slots=True)
class Goal:
    """What a value is wanted for: the subschemas that it must pass, and those it should fail."""

    must: tuple[Site, ...]
    avoid: tuple[Site, ...] = ()
    """Subschemas that it should fail if possible, such as the other branches of a union."""
    waived: frozenset[tuple[Site, str]] = frozenset()
    """Keywords that need not hold."""
    kind: str | None = None
    member: Step | None = None
    """A member that the object or array must have."""
    size: int | None = None
    triggers: tuple[str, ...] = ()
    """More members that an object must have, to set off its dependent schemas."""
    like: Like | None = None
    """A value to stay close to, because an enclosing object's invariant may depend on it."""

    def waiving(self, site: Site, *keywords: str) -> "Goal":
        """This goal, without requiring these keywords of `site` to hold."""
        return replace(self, waived=self.waived | {(site, keyword) for keyword in keywords})


@dataclass(frozen=True, slots=True)
class Sample:
    """A value that meets a goal, and the subschemas that apply to it."""

    value: Any
    sites: Sequence[Site]
    """The subschemas that it was made for, with a branch chosen in each union."""


class Sampler:
    """Makes values that meet goals."""

    def __init__(self, validator: Validator) -> None:
        self.validator = validator
        self.known: dict[Site, Json] = {}
        """A value that each site is known to accept, from fixtures and examples."""
        self.mend: Callable[[Goal, Sample], Sample] = lambda _, sample: sample
        """Makes a sample meet its invariants too, where it can."""
        self._best: dict[Goal, Sample | None] = {}
        self._several: dict[object, list[Json]] = {}
        self._required: dict[tuple[Site, ...], dict[str, Json]] = {}
        self._depth = 0
        self._provisional: list[Goal] = []

    def passes(self, site: Site, value: Json) -> bool:
        return self.validator.outcome(site, value).valid

    def holds(self, goal: Goal, value: Json) -> bool:
        """Whether the value passes the goal's subschemas, apart from waived keywords."""
        # A branch comes after its union, and failing it spares the judging of all the others.
        sites = reversed(goal.must)
        return all(_holds(self.validator.outcome(site, value), goal) for site in sites)

    def meets(self, goal: Goal, value: Json) -> bool:
        """Whether the value passes the goal's subschemas, and has its kind, size and members."""
        return _has_shape(goal, value) and self.holds(goal, value)

    def rivals(self, goal: Goal, value: Json) -> list[Site]:
        """The subschemas that the goal wants to avoid, but that the value passes."""
        return [site for site in goal.avoid if self.passes(site, value)]

    def best(self, goal: Goal) -> Sample | None:
        """A value that meets `goal`, and fails `goal.avoid` if possible. None if none is found."""
        if goal in self._best or self._depth > _DEEPEST:
            return self._best.get(goal)
        self._best[goal] = None  # So that a recursive schema takes another branch.
        self._depth += 1
        found = None
        for tried, sample in enumerate(islice(self.samples(goal), 8)):
            if not self.rivals(goal, sample.value):
                found = sample
                break
            found = found or sample
            if tried and isinstance(sample.value, dict | list):
                break  # Each of these has been through a search of its own.
        self._depth -= 1
        if found and isinstance(found.value, dict):
            self._best[goal] = found
            found = self.mend(goal, found)
        self._best[goal] = found
        if found is None and self._depth:
            self._provisional.append(goal)  # It may have failed only for being inside itself.
        while self._provisional and not self._depth:
            del self._best[self._provisional.pop()]
        return found

    def several(self, sites: Sequence[Site], count: int) -> list[Json]:
        """Up to `count` different values that pass `sites`."""
        if self.best(Goal(tuple(sites))) is None or self._depth > _DEEPEST // 4:
            return []
        if (key := (*sites, count)) in self._several:
            return self._several[key]
        self._depth += 1
        found: dict[object, Json] = {}
        for sample in islice(self.samples(Goal(tuple(sites))), count * 3):
            found.setdefault(identity(sample.value), sample.value)
            if len(found) == count:
                break
        self._depth -= 1
        return self._several.setdefault(key, list(found.values()))

    def samples(self, goal: Goal) -> Iterator[Sample]:
        """Values that meet `goal`, trying each choice of union branches in turn."""
        start = conjuncts(self.validator, goal.must)
        for sites in islice(self._branch_choices(goal, start, 0), _BRANCH_CHOICES):
            yield from self._attempts(goal, sites, _REPAIRS)
        for site in start:
            if site in self.known and _has_shape(goal, value := self.known[site]):
                yield from [Sample(value, start)] if self.holds(goal, value) else []

    def _branch_choices(self, goal: Goal, sites: list[Site], decided: int) -> Iterator[list[Site]]:
        """Each way to extend `sites` with a branch of every union after the first `decided`."""
        if not structure.kinds(sites, goal.kind):
            return
        unions = [(s, k) for s in sites for k in ("anyOf", "oneOf") if k in s.keywords]
        if decided == len(unions):
            yield sites
            return
        branches = branches_of(self.validator, *unions[decided])
        if unions[decided] in goal.waived or not set(sites).isdisjoint(branches):
            yield from self._branch_choices(goal, sites, decided + 1)
            return
        for branch in branches:
            more = [s for s in conjuncts(self.validator, [branch]) if s not in sites]
            yield from self._branch_choices(goal, sites + more, decided + 1)

    def _attempts(self, goal: Goal, sites: list[Site], repairs: int) -> Iterator[Sample]:
        repaired = False
        for value in islice(self._proposals(goal, sites), _PROPOSALS):
            if self.holds(goal, value):
                yield Sample(
                    self._changed_to_fail(self.rivals(goal, value), goal, sites, value), sites
                )
            elif isinstance(value, dict | list) and repairs and not repaired:
                repaired = True
                yield from self._repairs(goal, sites, value, repairs)

    def _repairs(self, goal: Goal, sites: list[Site], value: Json, left: int) -> Iterator[Sample]:
        """Satisfies the conditions that `value` triggers, or changes it to avoid them."""
        unmet: list[Site] = []
        unwanted: list[Site] = []
        for site in sites:
            outcome = self.validator.outcome(site, value)
            failed = {k for k, _, part in outcome.parts if not part.valid} | {*outcome.faults}
            for keyword, _, part in outcome.parts:
                if (site, keyword) in goal.waived or part.site in sites:
                    continue
                if not part.valid and (
                    keyword in _CONDITIONS or (keyword == "if" and "else" in failed)
                ):
                    unmet += [part.site] if keyword != "if" or left < _REPAIRS else []
                elif part.valid and (
                    keyword in outcome.faults or (keyword == "if" and "then" in failed)
                ):
                    unwanted.append(part.site)
        if unmet:
            wider = conjuncts(self.validator, [*sites, *unmet])
            for reading in islice(self._branch_choices(goal, wider, 0), 4):
                yield from self._attempts(goal, reading, left - 1)
        if unwanted:
            loose = replace(goal, must=tuple(sites))
            lax = {(site, k) for site in sites for k in ("oneOf", "anyOf", "not", "then", "else")}
            value = self._changed_to_fail(
                unwanted, replace(loose, waived=goal.waived | lax), sites, value
            )
            if self.holds(goal, value):
                yield Sample(value, sites)
            elif left > 1:
                yield from self._repairs(goal, sites, value, left - 1)

    def _changed_to_fail(
        self, rivals: list[Site], goal: Goal, sites: list[Site], value: Json
    ) -> Json:
        """`value`, changed so as to fail each of `rivals` where that leaves `goal` met."""
        beaten: list[Site] = []
        for rival in rivals[:_BRANCH_CHOICES]:
            if not isinstance(value, dict | list):
                break  # Perhaps since getting away from the last rival.
            for changed in islice(self._variations(goal, rival, sites, value), 60):
                lost = not any(self.passes(site, changed) for site in (rival, *beaten))
                if lost and _has_shape(goal, changed) and self.holds(goal, changed):
                    value = changed
                    beaten.append(rival)
                    break
        return value

    def _variations(self, goal: Goal, rival: Site, sites: list[Site], value: Any) -> Iterator[Json]:
        yield value
        theirs = conjuncts(self.validator, [rival])
        steps: Iterable[Step] = [0]
        if isinstance(value, dict):
            names = (islice(members, 6) for members in stated([*theirs, *sites], "properties"))
            steps = dict.fromkeys(chain(*names, islice(self.spare_names(sites), 1)))
        for step in steps:
            if step != goal.member:
                ours = structure.member_sites(self.validator, sites, step)
                for member in self.several(ours, 4):
                    yield with_member(value, step, member)
        yield from structure.breakers(self.validator, rival, value)

    def _proposals(self, goal: Goal, sites: list[Site]) -> Iterator[Json]:
        if goal.like and _has_shape(goal, goal.like.value):
            yield goal.like.value
        listed = [[value] for value in stated(sites, "const")] or stated(sites, "enum")
        if listed:
            usable = (v for v in min(listed, key=len) if _has_shape(goal, v))
            yield from (v for v in usable if self.holds(goal, v))
            return
        known = (v for site in sites for v in structure.known_values(site)[:2])
        yield from (v for v in known if _has_shape(goal, v))
        kinds = structure.kinds(sites, goal.kind)
        made = [self._of_kind(kind, goal, sites) for kind in kinds]
        # A few of each kind come first, so that one hopeless kind does not use up the attempts.
        yield from chain.from_iterable(islice(values, 3) for values in made)
        yield from (v for site in sites for v in structure.examples(site) if _has_shape(goal, v))
        yield from chain.from_iterable(made)

    def _of_kind(self, kind: str, goal: Goal, sites: list[Site]) -> Iterator[Json]:
        match kind:
            case "object":
                yield from self._objects(goal, sites)
            case "array":
                yield from self._arrays(goal, sites)
            case "string":
                yield from scalars.strings(sites, goal.size)
            case "integer" | "number":
                yield from numbers.candidates(sites, whole=kind == "integer")
            case _:
                yield from (True, False) if kind == "boolean" else (None,)

    def _member(self, sites: list[Site], step: Step, *more: Site) -> Sample | None:
        return self.best(Goal((*structure.member_sites(self.validator, sites, step), *more)))

    def spare_names(self, sites: Sequence[Site]) -> Iterator[str]:
        """Member names that `sites` allow: undeclared ones first, and then declared ones."""
        rules = [
            self.validator.below(s, "propertyNames") for s in sites if "propertyNames" in s.keywords
        ]
        names = chain(
            ["extra"],
            (s.value for s in islice(self.samples(Goal(tuple(rules), kind="string")), 8)),
            *(islice(matching(p), 8) for ps in stated(sites, "patternProperties") for p in ps),
            *stated(sites, "properties"),
            (f"extra{number}" for number in range(LONGEST)),
        )
        for name in islice(names, LONGEST):
            members = structure.member_sites(self.validator, sites, name)
            allowed = all(member.contents is not False for member in members)
            if allowed and all(self.passes(rule, name) for rule in rules):
                yield name
            elif name == "extra1":
                return

    def _objects(self, goal: Goal, sites: list[Site]) -> Iterator[Json]:
        value = dict(self._required.get(tuple(sites), ()))

        def add(name: str) -> bool:
            if name in value:
                return True
            if (member := self._member(sites, name)) is None:
                return False
            value[name] = member.value
            needs = stated(sites, "dependentRequired") + stated(sites, "dependencies")
            return all(add(n) for need in needs if type(need.get(name)) is list for n in need[name])

        wished = [*goal.triggers, *([] if goal.member is None else [goal.member])]
        if not value:
            if not all(map(add, chain(*stated(sites, "required")))):
                return
            self._required[tuple(sites)] = dict(value)
        like = goal.like.value if goal.like and goal.size is None else None
        if isinstance(like, dict) and self.holds(replace(goal, must=tuple(sites)), value | like):
            value |= like
        size = (
            int(max(stated(sites, "minProperties"), default=0)) if goal.size is None else goal.size
        )
        if size > LONGEST or not all(add(str(name)) for name in wished):
            return
        spare = self.spare_names(sites)
        while len(value) < size:
            if (name := next(spare, None)) is None:
                return
            add(name)
        yield dict(value)
        base = dict(value)
        for name in islice(chain(*stated(sites, "properties")), 4) if goal.size is None else ():
            if name != goal.member:
                others = self.several(structure.member_sites(self.validator, sites, name), 2)
                yield from (base | {name: other} for other in others[name in base :])

    def _arrays(self, goal: Goal, sites: list[Site]) -> Iterator[Json]:
        wanted = [
            self.validator.below(site, "contains")
            for site in sites
            if "contains" in site.keywords and (site, "contains") not in goal.waived
            for _ in range(min(int(site.keywords.get("minContains", 1)), LONGEST))
        ]
        least = int(max(*stated(sites, "minItems"), len(wanted), int(goal.member or 0) + 1, 1))
        sizes = [least, least + 1, 0] if goal.size is None else [goal.size]
        for size in (size for size in sizes if size <= LONGEST and (size or goal.member is None)):
            items: list[Json] = []
            spares: dict[tuple[Site, ...], Iterator[Json]] = {}
            for index in range(size):
                extra = wanted[size - 1 - index : size - index]
                if (item := self._member(sites, index, *extra)) is None:
                    break
                items.append(item.value)
                if index and any(stated(sites, "uniqueItems")):
                    key = (*structure.member_sites(self.validator, sites, index), *extra)
                    if key not in spares:
                        spares[key] = iter(self.several(key, size + 1))
                    items[-1] = next((v for v in spares[key] if v not in items[:-1]), item.value)
            else:
                yield items


def _has_shape(goal: Goal, value: Any) -> bool:
    """Whether the value has the kind, members and size that the goal asks for."""
    if goal.kind is not None and goal.kind != type_of(value):
        return False
    if not all(name in steps_of(value) for name in goal.triggers):
        return False
    if goal.member is not None and goal.member not in steps_of(value):
        return False
    return goal.size is None or len(value) == goal.size


def _holds(outcome: Outcome, goal: Goal) -> bool:
    if outcome.valid or not goal.waived:
        return outcome.valid
    if any((outcome.site, keyword) not in goal.waived for keyword in outcome.faults):
        return False
    return all(
        part.valid
        or keyword in REPORT_THEMSELVES
        or (outcome.site, keyword) in goal.waived
        or (step is None and _holds(part, goal))
        for keyword, step, part in outcome.parts
    )
