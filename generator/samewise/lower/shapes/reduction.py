"""Decides which of the checks on a value bear on its type, and which choices become unions."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from samewise.ir import checks as c
from samewise.ir.checks import ANYTHING, NOTHING, Assertion, CheckId, Kind
from samewise.ir.evaluation import applied_to
from samewise.ir.facts import Conjunction, Facts
from samewise.lower.checks.table import CheckTable
from samewise.lower.shapes.open_enums import KnownStrings
from samewise.lower.shapes.scalars import number_shape, string_shape
from samewise.lower.shapes.secrets import Secrets
from samewise.lower.shapes.tagged_ifs import switches
from samewise.schema.locations import is_definition
from samewise.schema.nodes import UNKNOWN_TAG, WITHHELD
from samewise.support.graphs import reachable

CONTAINERS = Kind.OBJECT | Kind.ARRAY
_STRUCTURAL = (c.Members, c.Items, c.Unevaluated)
MAX_MERGED = 8
"""How many separate schemas one type may be merged from."""
MAX_COMBINATIONS = 32
"""Several choices on one value become a union only if it has no more variants than this."""


@dataclass(frozen=True, slots=True)
class Fork:
    """A choice whose branches get a type each."""

    holder: CheckId
    choice: Assertion
    replaces: Collection[Assertion]
    """The assertions that are settled once a branch is taken."""


class Reducer:
    """Cuts the checks on a value down to those that decide its type."""

    def __init__(self, table: CheckTable, facts: Facts) -> None:
        self.table, self.facts = table, facts
        self.remainders: set[CheckId] = set()
        """The branches for those values of a tag that no `if` asks for."""
        self.known_strings = KnownStrings(table, facts)
        self.secrets = Secrets(table)
        self.is_definition: Callable[[CheckId], bool] = cache(self._is_definition)
        self.matters: Callable[[CheckId, Kind], bool] = cache(self._matters)
        self.spread: Callable[[CheckId, Kind], list[CheckId]] = cache(self._spread)
        self._peel: Callable[[CheckId, Kind], CheckId] = cache(self._peeled)

    def has_invariants(self, check: CheckId) -> bool:
        return self.table.written(check, "x-invariants") is not None

    def _has_rules(self, check: CheckId) -> bool:
        decision = self.table.written(check, "x-decision")
        return self.has_invariants(check) or (
            isinstance(decision, dict) and "input" not in decision
        )

    def is_typed(self, check: CheckId) -> bool:
        """Whether the check says enough to give a value any type other than JsonValue."""
        return bool(self.facts.stated(check)) or self.is_structured(check)

    def is_structured(self, check: CheckId) -> bool:
        """Whether the check, or any branch of it, describes members or items."""
        return any(self.has_structure(p, CONTAINERS) for p in self.spread(check, CONTAINERS))

    def has_structure(self, check: CheckId, kinds: Kind) -> bool:
        """Whether the check's own keywords describe members or items."""
        for a in self.facts.assertions(check):
            if (isinstance(a, _STRUCTURAL) or self.lists_keys(a)) and c.subject(a) & kinds:
                return True
        return Kind.OBJECT in kinds and self.has_invariants(check)

    def lists_keys(self, assertion: Assertion) -> bool:
        """Whether it is a `propertyNames` that allows only some listed strings."""
        is_of_keys = isinstance(assertion, c.Keys)
        return is_of_keys and bool(self.facts.values_of(c.below(assertion), Kind.STRING))

    def named_record(self, conjunction: Conjunction) -> CheckId | None:
        """A definition to which the other checks add no member, and narrow only strings."""
        facts, kinds = self.facts, Kind.OBJECT
        parts = facts.parts(conjunction, kinds)
        for part in filter(self.is_definition, reversed(parts)):
            base = facts.parts([part], kinds)
            others = [other for other in parts if other not in base]
            declared = {
                key
                for a in (a for inner in base for a in facts.assertions(inner))
                if isinstance(a, c.Members)
                for key in a.by_key
            }
            needed = facts.required_of(conjunction) - facts.required(part)
            if not (declared and declared >= needed):
                continue
            if not self._adds(others, base, kinds, narrowing=~Kind.STRING, besides=part):
                return part
        return None

    def reduce(self, conjunction: Conjunction, kinds: Kind) -> Conjunction:
        """The fewest checks that give the same type, so that equal types are found equal."""
        if len(conjunction) == 1:
            (only,) = conjunction
            return (self._peel(only, kinds),) if self.matters(only, kinds) else ()
        peeled = (self._peel(check, kinds) for check in conjunction if self.matters(check, kinds))
        tops = list(dict.fromkeys(peeled))
        for top in sorted(tops, key=lambda top: (self.is_definition(top), -tops.index(top))):
            others = [other for other in tops if other != top]
            if others and not self._adds([top], self.facts.parts(others, kinds), kinds):
                tops = others
        return tuple(tops)

    def member_checks(self, parts: Iterable[CheckId], key: str) -> Conjunction:
        """What these checks' own keywords apply to the member called `key`."""
        found: list[CheckId] = []
        for part in parts:
            for assertion in self.facts.assertions(part):
                if isinstance(assertion, c.Members):
                    found += applied_to(assertion, key)
        return tuple(dict.fromkeys(found))

    def choice(self, tops: Conjunction, kinds: Kind) -> Fork | None:
        """The choice, if any, whose branches deserve a type each."""
        parts = self.facts.parts(tops, kinds)
        options = [
            (part, assertion, ways)
            for part in parts
            for assertion in self.facts.assertions(part)
            if len(ways := self.facts.alternatives(assertion, kinds)) > 1
            and any(self.matters(way[-1], kinds) for way in ways)
        ]
        # Rules read members, which a record has more of than a union.
        ruled = any(map(self._has_rules, parts))
        bare = not ruled and not any(self.has_structure(part, kinds) for part in parts)

        def deserves(assertion: Assertion, ways: list[Conjunction]) -> bool:
            if isinstance(assertion, c.If):
                return bare and len(options) == 1
            branches = [way[-1] for way in ways]
            if bare or any(self.has_invariants(p) for b in branches for p in self.spread(b, kinds)):
                return True
            tagged = kinds == Kind.OBJECT and self.facts.tag_key(ways) is not None
            return not ruled and (tagged or self._adds(branches, parts, kinds, narrowing=NOTHING))

        worthy = [Fork(part, a, (a,)) for part, a, ways in options if deserves(a, ways)]
        if kinds == Kind.OBJECT and not ruled:
            worthy += self._switches(tops, parts)
        sizes = (len(self.facts.alternatives(fork.choice, kinds)) for fork in worthy)
        if len(worthy) > 1 and math.prod(sizes) > MAX_COMBINATIONS:
            return None
        return worthy[0] if worthy else None

    def _switches(self, tops: Conjunction, parts: list[CheckId]) -> Iterator[Fork]:
        """The tags on which at least two `if`s bring members of their own."""

        def known(key: str) -> tuple[c.Value, ...]:
            checks = self.member_checks(parts, key)
            is_text = self.facts.kinds_of(checks) == Kind.STRING
            return self.known_strings(checks) if is_text else ()

        for switch in switches(self.facts, tops, known):
            thens = ([case.then] for case in switch.cases)
            if sum(self._adds(then, parts, Kind.OBJECT, narrowing=NOTHING) for then in thens) > 1:
                branches = switch.branches(self.table, tops[-1])
                if () in branches:
                    self.remainders.add(self._peel(branches[()], Kind.OBJECT))
                yield Fork(tops[-1], c.Choice("anyOf", tuple(branches.values())), switch.cases)

    def without(self, conjunction: Conjunction, fork: Fork, kinds: Kind) -> Conjunction:
        """The conjunction with one choice taken out. Parts that do not lead to it stay whole."""
        leads: set[CheckId] = set()
        result: list[CheckId] = []
        for part in self.facts.parts(conjunction, kinds):
            inner = self.facts.conjuncts(part, kinds)
            holds = any(assertion in fork.replaces for assertion in self.facts.assertions(part))
            if holds or leads.intersection(inner):
                leads.add(part)
                kept = tuple(
                    assertion
                    for assertion in self.facts.assertions(part)
                    if assertion not in fork.replaces
                    and len(self.facts.alternatives(assertion, kinds)) != 1
                )
                copy = self.table.derive(kept, part)
                if part in self.table.copies or part not in self.table.derived:
                    self.table.copies[copy] = self.table.copies.get(part, part)
                result += (*(check for check in inner if check not in leads), copy)
            elif part in conjunction:
                result.append(part)
        return tuple(dict.fromkeys(result))

    def _is_definition(self, check: CheckId) -> bool:
        if check in self.table.derived:
            return False
        if is_definition(self.table.node(check)):
            return True
        # On a scalar member, x-name names the member alone.
        return self.table.written(check, "x-name") is not None and self.is_structured(check)

    def _spread(self, check: CheckId, kinds: Kind) -> list[CheckId]:
        """The check, and all inside it that may describe the same value."""
        return reachable([check], lambda part: self.branches(part, kinds))

    def branches(self, check: CheckId, kinds: Kind) -> list[CheckId]:
        """The checks directly inside this one that may apply to the same value."""
        found: list[CheckId] = []
        for assertion in self.facts.assertions(check):
            ways = self.facts.alternatives(assertion, kinds)
            found += ways[0] if len(ways) == 1 else [way[-1] for way in ways]
            if isinstance(assertion, c.Dependent) and Kind.OBJECT in kinds:
                found.append(assertion.check)
        return found

    def _matters(self, check: CheckId, kinds: Kind) -> bool:
        return (
            self._matters_itself(check, kinds)
            or (self.is_definition(check) and bool(self.facts.stated(check) & kinds))
            or any(self.matters(inner, kinds) for inner in self.branches(check, kinds))
        )

    def _matters_itself(self, check: CheckId, kinds: Kind) -> bool:
        if Kind.STRING in kinds and self.known_strings.written(check):
            return True
        return self.has_structure(check, kinds) or any(
            isinstance(assertion, c.Among)
            or (
                isinstance(assertion, c.Choice)
                and len(self.facts.alternatives(assertion, kinds & c.NUMBER)) > 1
            )
            for assertion in self.facts.assertions(check)
        )

    def _peeled(self, check: CheckId, kinds: Kind) -> CheckId:
        """The innermost check that gives the same type: `$ref` beside a bound is the target."""
        inner = [k for k in self.facts.conjuncts(check, kinds) if self.matters(k, kinds)]
        if not inner:
            return check
        core = max((self._peel(k, kinds) for k in inner), key=self.is_definition)
        base = self.facts.parts([core], kinds)
        if self.is_definition(check) and Kind.OBJECT in kinds:
            stricter = self.facts.required(check) != self.facts.required(core)
            if self.has_structure(check, kinds) or (stricter and self.is_structured(core)):
                return check
        return check if self._adds([check], base, kinds, besides=core) else core

    def _adds(
        self,
        checks: Sequence[CheckId],
        base: list[CheckId],
        kinds: Kind,
        *,
        narrowing: Kind = ANYTHING,
        besides: CheckId | None = None,
    ) -> bool:
        """Whether `checks` say anything about the type that the parts in `base` do not.

        To narrow a member that `base` declares counts only for the kinds in `narrowing`.
        """
        known = {*base, *(self.spread(besides, kinds) if besides else ())}
        bare = not any(self.has_structure(part, kinds) for part in base)
        items = [a for p in base for a in self.facts.assertions(p) if isinstance(a, c.Items)]
        for part in dict.fromkeys(p for check in checks for p in self.spread(check, kinds)):
            if part in known or not self._matters_itself(part, kinds):
                continue
            is_marked = any(self.table.written(part, word) for word in (UNKNOWN_TAG, WITHHELD))
            if bare or self.has_invariants(part) or is_marked:
                return True
            for assertion in self.facts.assertions(part):
                pairs: list[tuple[CheckId, Conjunction]] = []
                if isinstance(assertion, c.Members) and Kind.OBJECT in kinds:
                    pairs = [(m, self.member_checks(base, key)) for key, m in assertion.named]
                    pairs += [(m, ()) for m in c.below(assertion)[len(assertion.named) :]]
                elif isinstance(assertion, c.Items) and Kind.ARRAY in kinds:
                    rests = tuple(a.rest for a in items if a.rest is not None and not a.prefix)
                    pairs = [(item, rests) for item in c.below(assertion)]
                elif isinstance(assertion, c.Among | c.Choice) and kinds not in CONTAINERS:
                    return True
                if any(self._refines(new, old, narrowing) for new, old in pairs):
                    return True
        return False

    def _refines(self, new: CheckId, old: Conjunction, narrowing: Kind) -> bool:
        if not (kinds := self.facts.kinds_of((*old, new))):
            return False
        if kinds & narrowing and self._reading(old) != self._reading((*old, new)):
            return True
        if not self.is_typed(new):
            return False
        if not any(map(self.is_typed, old)):
            return True
        if self.is_structured(new):
            known = {part for check in old for part in self.spread(check, CONTAINERS)}
            fresh = [part for part in self.spread(new, CONTAINERS) if part not in known]
            if any(self.has_structure(part, CONTAINERS) for part in fresh):
                return True
        return False

    def _reading(self, checks: Conjunction) -> tuple[object, ...]:
        """What a member's field and the rules depend on, its own members and items aside."""
        facts, kinds = self.facts, self.facts.kinds_of(checks)
        defaults = (
            self.table.written(part, "default") for part in facts.parts(checks, ANYTHING)[::-1]
        )
        default = next((value for value in defaults if value is not None), None)
        stated = kinds if facts.stated_of(checks) else ANYTHING
        return (
            stated,
            facts.values_of(checks, ANYTHING) or self.known_strings(checks),
            number_shape(self.table, facts, checks, kinds),
            string_shape(self.table, facts, checks, kinds),
            default,
            self.secrets.is_secret(checks),
        )
