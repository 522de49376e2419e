"""Lowers checks to shapes, one kind of value at a time, and joins the kinds into unions."""

from collections.abc import Hashable
from dataclasses import replace

from samewise.ir import checks as c
from samewise.ir import shapes as s
from samewise.ir.checks import Kind
from samewise.ir.facts import Conjunction
from samewise.lower.shapes.containers import Containers
from samewise.lower.shapes.contests import Contests
from samewise.lower.shapes.drafts import TypeDraft
from samewise.lower.shapes.enums import enum_of
from samewise.lower.shapes.reduction import CONTAINERS, MAX_MERGED, Fork, Reducer
from samewise.lower.shapes.scalars import number_shape, string_shape
from samewise.lower.shapes.unions import ArmDraft, settle, with_yielding
from samewise.lower.shapes.yielding import fitting
from samewise.schema.locations import is_definition
from samewise.schema.nodes import KNOWN_VALUES, UNKNOWN_TAG
from samewise.support.json import SAFE_MAX

_GROUPS = (Kind.OBJECT, Kind.ARRAY, Kind.STRING, c.NUMBER, Kind.BOOLEAN)


class _Explosion(Exception):
    """Nested choices multiply faster than the schema grows."""


class Shaper:
    """Works out the shape for each set of checks, once."""

    def __init__(self, reducer: Reducer) -> None:
        self.reducer, self.facts = reducer, reducer.facts
        self.drafts: list[TypeDraft] = []
        self.containers = Containers(reducer, self.drafts, self.place)
        self._contests = Contests(self.facts)
        self._shapes: dict[Hashable, s.Shape | None] = {}
        self._routes: dict[Hashable, list[ArmDraft]] = {}
        self._shared: dict[Hashable, s.Named] = {}
        self._plain: dict[Hashable, s.Shape] = {}

    def place(self, conjunction: Conjunction) -> s.Shape:
        """The shape of a value that passes all these checks."""
        key = self._plain_key(conjunction[0]) if len(conjunction) == 1 else None
        if key is None:
            return self._place(conjunction)
        if (shape := self._plain.get(key)) is None:
            shape = self._plain[key] = self._place(conjunction)
        return shape

    def _plain_key(self, check: c.CheckId) -> Hashable:
        """All that decides the check's shape, or None if its place or its parts have a say."""
        table = self.reducer.table
        assertions, node = table.checks[check].assertions, table.node(check)
        if check in table.derived or not c.is_leaf(assertions) or c.Among in map(type, assertions):
            return None
        written = node.written
        if "x-invariants" in written or KNOWN_VALUES in written or is_definition(node):
            return None
        return assertions, str(written.get("format"))

    def _place(self, conjunction: Conjunction) -> s.Shape:
        kinds = self.facts.kinds_of(conjunction)
        if kinds == Kind.NULL:
            return s.NULL
        if not any(map(self.reducer.is_typed, conjunction)):
            return s.ANY
        shape = self._non_null_shape(conjunction, kinds & ~Kind.NULL)
        if isinstance(shape, s.AnyValue):
            return s.ANY
        return s.Nullable(shape) if kinds & Kind.NULL else shape

    def _draft(self, draft: TypeDraft, key: Hashable = None) -> s.Named:
        if key is None or key not in self._shared:
            self._shared[key] = s.Named(len(self.drafts))
            self.drafts.append(draft)
        return self._shared[key]

    def _profile(self, conjunction: Conjunction, kinds: Kind) -> Hashable:
        """What decides a shape besides the checks that `reduce` keeps."""
        stated = self.facts.stated_of(conjunction) & kinds
        given = self.reducer.table, self.facts, conjunction, kinds
        return kinds, stated, number_shape(*given), string_shape(*given)

    def _non_null_shape(self, conjunction: Conjunction, kinds: Kind) -> s.Shape:
        """The shape of the values of these kinds, null not among them."""
        tops, profile = self.reducer.reduce(conjunction, kinds), self._profile(conjunction, kinds)
        key = tops, profile
        if key in self._shapes:
            # None means that a list or union holds itself, and so needs a name after all.
            self._shapes[key] = self._shapes[key] or self._draft(TypeDraft(tops))
            return self._shapes[key] or s.ANY
        self._shapes[key] = None
        groups = [kinds & group for group in _GROUPS if kinds & group]
        groups = [group for group in groups if self.facts.values_of(conjunction, group) != ()]
        routes = [r for group in groups for r in self._routes_of(conjunction, group, kinds)]
        arms = settle(routes, self.facts)
        plain = not any(arm.is_guarded or arm.tag for arm in arms)
        if any(route.fits for route in routes):
            arms = settle(with_yielding(routes), self.facts)
        union = s.Union(arms, inline=False)
        single = (union.variants or (s.ANY,))[0] if len(union.variants) <= 1 else None
        own_kinds = self.facts.kinds_of(tops) & ~Kind.NULL
        named = len(tops) == 1 and self.reducer.is_definition(tops[0])
        named = named and profile == self._profile(tops, own_kinds)
        shape = self._shapes[key]
        if isinstance(shape, s.Named):
            self.drafts[shape.id].body = s.Alias(single) if single else union
        elif single:
            aliased = named and not isinstance(single, s.Named | s.AnyValue)
            # Under another name, these would lose their methods.
            aliased = aliased and not s.native_name(single) and single != s.DECIMAL
            shape = self._draft(TypeDraft(tops, s.Alias(single))) if aliased else single
        else:
            shape = self._union(tops or conjunction[-1:], union, named, plain)
        self._shapes[key] = shape
        return shape

    def _union(self, tops: Conjunction, union: s.Union, named: bool, plain: bool) -> s.Shape:
        beside_fallback = len(union.arms) == 2 and isinstance(union.arms[1].shape, s.AnyValue)
        # A definition with no `type` gives its name to the record, not to record-or-other.
        unnamed = not named or (beside_fallback and isinstance(union.arms[0].shape, s.Named))
        if plain and unnamed:
            return self._draft(
                TypeDraft(tops, replace(union, inline=True), shared=True), union.arms
            )
        return self._draft(TypeDraft(tops, union))

    def _routes_of(self, conjunction: Conjunction, kinds: Kind, within: Kind) -> list[ArmDraft]:
        """The variants for one group of kinds, out of those in `within`."""
        tops = self.reducer.reduce(conjunction, kinds)
        size = len({part for top in tops for part in self.reducer.spread(top, kinds)})
        try:
            routes = self._expand(conjunction, kinds, [64 + 4 * size])
        except _Explosion:
            routes = None
        if routes:
            return routes
        alone = within == kinds
        shape = (
            self._leaf(conjunction, kinds) if alone else self._non_null_shape(conjunction, kinds)
        )
        return [ArmDraft(shape, kinds)]

    def _choice(self, conjunction: Conjunction, kinds: Kind) -> Fork | None:
        if kinds in CONTAINERS:
            return self.reducer.choice(self.reducer.reduce(conjunction, kinds), kinds)
        if kinds not in c.NUMBER:
            return None
        listed = self.facts.values_of(conjunction, kinds) is not None
        for part in () if listed else self.facts.parts(conjunction, kinds):
            for assertion in self.facts.assertions(part):
                several = len(self.facts.alternatives(assertion, kinds)) > 1
                if several and isinstance(assertion, c.Choice) and self.facts.stated(part) & kinds:
                    return Fork(part, assertion, (assertion,))
        return None

    def _expand(
        self, conjunction: Conjunction, kinds: Kind, fuel: list[int]
    ) -> list[ArmDraft] | None:
        """One route for each branch of the choice that deserves it; None if none does."""
        tops = self.reducer.reduce(conjunction, kinds)
        key = tops, self._profile(conjunction, kinds)
        if key in self._routes:
            return self._routes[key]
        fork = self._choice(conjunction, kinds)
        if fork is None:
            return None
        base = self.reducer.without(conjunction, fork, kinds)
        routes: list[ArmDraft] = []
        ways = self.facts.alternatives(fork.choice, kinds)
        overlap = isinstance(fork.choice, c.Choice) and fork.choice.keyword == "anyOf"
        is_ours = (
            fork.holder in self.reducer.table.derived
            and fork.holder not in self.reducer.table.copies
        )
        is_contested = overlap and kinds == Kind.OBJECT and not is_ours
        contests, fits_of = self._contests_of(ways, base) if is_contested else ({}, {})
        overlap = overlap and not (kinds == Kind.OBJECT and self.facts.tag_key(ways))
        for index, way in enumerate(ways):
            merged, narrowed = (*base, *way), kinds & self.facts.kinds_of(way)
            if self._is_unreachable_unknown(way, base):
                continue
            known = self.reducer.reduce(merged, narrowed)
            inner = self._expand(merged, narrowed, fuel)
            guard = tuple(check for check in way if narrowed not in self.facts.certain(check))
            if inner is None:
                inner = [ArmDraft(self._variant(merged, narrowed), narrowed, (), known)]
            elif self._only_chooses(way, narrowed, base):
                guard = ()  # Its own branches' guards say as much.
            later = [(*base, *other) for other in ways[index + 1 :]] if overlap else []
            fit = fits_of.get(way[0]) or fitting(self.reducer, merged, later, narrowed)
            fits, own = () if fit is None else (fit,), contests.get(way[0], ())
            routes += (
                replace(r, guard=guard + r.guard, fits=fits + r.fits, contests=own + r.contests)
                for r in inner
            )
            fuel[0] -= 1
            if fuel[0] < 0 or len(known) > MAX_MERGED:
                raise _Explosion
        routes = list(dict.fromkeys(routes))
        if len(routes) > fuel[0] + 4 * sum(len(self.reducer.spread(top, kinds)) for top in tops):
            raise _Explosion
        if is_ours and kinds in c.NUMBER and len({route.shape for route in routes}) > 1:
            # Which branch applies depends on more than the number, so it stays exact.
            routes = [ArmDraft(s.AnyValue(kinds), kinds)]
        self._routes[key] = routes
        return routes

    def _contests_of(
        self, ways: list[Conjunction], base: Conjunction
    ) -> tuple[dict[c.CheckId, tuple[s.Contest, ...]], dict[c.CheckId, c.CheckId | None]]:
        """For each branch of an `anyOf`: the contest that it must win, and its width check."""
        branches = [way[0] for way in ways]
        rivalries = self._contests.rivalries(branches)
        winners = {rival for rivals in rivalries.values() for rival in rivals}
        fits: dict[c.CheckId, c.CheckId | None] = {}
        claims: list[s.BranchClaim] = []
        for rival in filter(winners.__contains__, branches):
            others = [(*base, other) for other in branches if other != rival]
            fits[rival] = fitting(self.reducer, (*base, rival), others, Kind.OBJECT)
            needed = (rival, *filter(None, [fits[rival]]))
            claims += (replace(x, checks=needed + x.checks) for x in self._contests.claims(rival))
        own = {branch: tuple(self._contests.claims(branch)) for branch in rivalries}
        keys = [frozenset(claim.keys) for group in (claims, *own.values()) for claim in group]
        rivals = s.Rivals(tuple(claims), frozenset.intersection(*keys) if keys else frozenset())
        return {branch: (s.Contest(own[branch], rivals),) for branch in own}, fits

    def _is_unreachable_unknown(self, way: Conjunction, base: Conjunction) -> bool:
        """Whether it is an inner union's Unknown branch, and the outer one allows no such tag."""
        key = self.reducer.table.written(way[-1], UNKNOWN_TAG)
        tags = self.facts.tags_of(base).get(key) if isinstance(key, str) else None
        return tags is not None and tags <= self.facts.barred(way).get(str(key), frozenset())

    def _variant(self, conjunction: Conjunction, kinds: Kind) -> s.Shape:
        if kinds in c.NUMBER:
            return number_shape(self.reducer.table, self.facts, conjunction, kinds) or s.AnyValue(
                kinds
            )
        if kinds == Kind.OBJECT:
            named = self.reducer.named_record(conjunction)
            if named is not None and (record := self.plain_record(named)):
                return record
        return self._non_null_shape(conjunction, kinds)

    def plain_record(self, definition: c.CheckId) -> s.Named | None:
        """The type of a definition's objects, unless that is a map or a union."""
        if self._choice((definition,), Kind.OBJECT):
            return None
        tops = self.reducer.reduce((definition,), Kind.OBJECT)
        is_record = self.containers.is_named(self.facts.parts(tops, Kind.OBJECT), Kind.OBJECT)
        shape = self.containers.shape(tops, Kind.OBJECT, stated=True) if is_record else None
        return shape if isinstance(shape, s.Named) else None

    def _only_chooses(self, way: Conjunction, kinds: Kind, base: Conjunction) -> bool:
        left = self.facts.flatten(way, kinds)
        alone = self._choice(base, kinds) is None and self._choice(way, kinds) is not None
        if not (alone and len(left) == 1 and isinstance(left[0], c.Choice)):
            return False
        # To pass one branch of a `oneOf` is not to pass it, if another may pass too.
        ways = self.facts.alternatives(left[0], kinds)
        is_tagged = kinds == Kind.OBJECT and self.facts.tag_key(ways) in self.facts.required_of(way)
        return left[0].keyword == "anyOf" or is_tagged

    def _leaf(self, conjunction: Conjunction, kinds: Kind) -> s.Shape:
        """The shape for one group of kinds, with no choice left to make."""
        tops = self.reducer.reduce(conjunction, kinds)
        stated = bool(self.facts.stated_of(conjunction) & kinds)
        if kinds in CONTAINERS:
            return self.containers.shape(tops, kinds, stated)
        base = s.BOOLEAN
        if kinds == Kind.STRING:
            base = string_shape(self.reducer.table, self.facts, conjunction, kinds)
        if kinds in c.NUMBER:
            number = number_shape(self.reducer.table, self.facts, conjunction, kinds)
            stated, base = number is not None, number or s.NUMBER
        if not stated:
            return s.AnyValue(kinds)
        values = self.facts.values_of(conjunction, kinds) or ()
        if base == s.STRING and not values and (known := self.reducer.known_strings(tops)):
            body = replace(enum_of(self.reducer, tops, base, known), is_open=True)
            return self._draft(TypeDraft(tops, body), (tops, known, "open"))
        if base.name in s.INTEGERS:
            values = tuple(value for value in values if isinstance(value.json, int))
            if base != s.INTEGER or any(abs(int(value.text)) > SAFE_MAX for value in values):
                return base
        if not values or base == s.DECIMAL or (base == s.BOOLEAN and len(values) > 1):
            return base
        if base == s.NUMBER:
            is_small = all(abs(float(value.text)) <= SAFE_MAX for value in values)
            if len(values) == 1 or not is_small:
                return base
        defined = len(tops) == 1 and self.reducer.is_definition(tops[0])
        if len(values) == 1 and (base == s.BOOLEAN or not defined):
            return s.Const(values[0], base)
        body = enum_of(self.reducer, tops, base, values)
        return self._draft(TypeDraft(tops, body), (tops, values))
