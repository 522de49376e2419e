"""What can be known of a value from the checks alone, without seeing it."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, reduce
from operator import and_, or_

from samewise.ir import checks as c
from samewise.ir.checks import ANYTHING, NOTHING, Assertion, Check, CheckId, Kind, Value
from samewise.schema import tags
from samewise.schema.tags import Tags, telling_keys

Conjunction = tuple[CheckId, ...]
"""Checks that all apply to one value."""

_MAX_UNTAGGED = 3
_APPLICATORS = frozenset({c.All, c.Choice, c.If})


def any_of(kinds: Iterable[Kind]) -> Kind:
    """The kinds that are in at least one of these sets."""
    return reduce(or_, kinds, NOTHING)


def all_of(kinds: Iterable[Kind]) -> Kind:
    """The kinds that are in every one of these sets."""
    return reduce(and_, kinds, ANYTHING)


class Facts:
    """Cached answers about checks. Each is safe rather than exact: it holds of all that passes.

    Whole and fractional numbers part only by `type`, as the choice of a field's type needs.
    With `split_numbers`, listed values and `multipleOf` part them too.
    """

    def __init__(
        self, assertions: Callable[[CheckId], tuple[Assertion, ...]], *, split_numbers: bool = False
    ) -> None:
        self.assertions, self._split_numbers = assertions, split_numbers
        self.kinds: Callable[[CheckId], Kind] = cache(self._kinds)
        self.certain: Callable[[CheckId], Kind] = cache(self._certain)
        self.stated: Callable[[CheckId], Kind] = cache(self._stated)
        self.values: Callable[[CheckId, Kind], tuple[Value, ...] | None] = cache(self._values)
        self.required: Callable[[CheckId], frozenset[str]] = cache(self._required)
        self.tags: Callable[[CheckId], Tags] = cache(self._tags)

    @staticmethod
    def of(checks: Sequence[Check]) -> "Facts":
        return Facts(lambda check: checks[check].assertions)

    def children(self, check: CheckId) -> list[CheckId]:
        return c.children(self.assertions(check))

    def kinds_of(self, conjunction: Iterable[CheckId]) -> Kind:
        """The kinds of value that can pass all of these checks."""
        return reduce(and_, map(self.kinds, conjunction), ANYTHING)

    def stated_of(self, conjunction: Iterable[CheckId]) -> Kind:
        """The kinds that one of these checks asks for by name, in `type`, `enum` or `const`."""
        return any_of(map(self.stated, conjunction))

    def values_of(self, conjunction: Iterable[CheckId], kinds: Kind) -> tuple[Value, ...] | None:
        """The values of these kinds that can pass all the checks; None if none lists any."""
        return _common(self.values(check, kinds) for check in conjunction)

    def required_of(self, conjunction: Iterable[CheckId]) -> frozenset[str]:
        """The keys that every object which passes these checks has."""
        return frozenset[str]().union(*map(self.required, conjunction))

    def tags_of(self, conjunction: Iterable[CheckId]) -> Tags:
        """The members that these checks limit to a few strings, each with those strings."""
        return tags.of_all(map(self.tags, conjunction))

    def alternatives(self, assertion: Assertion, kinds: Kind) -> list[Conjunction]:
        """The ways in which a value of these kinds can satisfy an applicator."""
        ways: list[Conjunction] = []
        if type(assertion) not in _APPLICATORS:
            return ways
        match assertion:
            case c.All(checks):
                return [checks]
            case c.Choice(_, checks):
                ways = [(check,) for check in checks]
            case c.If(condition, then, otherwise):
                ways = [(condition, then), (otherwise,)][
                    : 1 + (kinds not in self.certain(condition))
                ]
        return [way for way in ways if self.kinds_of(way) & kinds]

    def conjuncts(self, check: CheckId, kinds: Kind) -> list[CheckId]:
        """The checks directly inside this one that a value of these kinds cannot avoid."""
        found: list[CheckId] = []
        for assertion in self.assertions(check):
            if type(assertion) in _APPLICATORS:
                ways = self.alternatives(assertion, kinds)
                found += ways[0] if len(ways) == 1 else ()
        return found

    def parts(self, conjunction: Iterable[CheckId], kinds: Kind) -> list[CheckId]:
        """Every check that a value of these kinds must pass, each after those it builds on."""
        found: dict[CheckId, None] = {}
        self._gather(conjunction, kinds, found)
        return list(found)

    def _gather(self, checks: Iterable[CheckId], kinds: Kind, found: dict[CheckId, None]) -> None:
        for check in checks:
            if check not in found:
                if inner := self.conjuncts(check, kinds):
                    self._gather(inner, kinds, found)
                found[check] = None

    def flatten(self, conjunction: Iterable[CheckId], kinds: Kind) -> list[Assertion]:
        """What is left to assert of a value that is known to be of these kinds."""
        left = [
            assertion
            for part in self.parts(conjunction, kinds)
            for assertion in self.assertions(part)
            if self.is_open(assertion, kinds) and self.only_way(assertion, kinds) is None
        ]
        return list(dict.fromkeys(left)) if len(left) > 1 else left

    def only_way(self, assertion: Assertion, kinds: Kind) -> Conjunction | None:
        """The checks that an applicator comes down to for these kinds, if it leaves no choice."""
        if type(assertion) is c.All:
            return assertion.checks
        ways = self.alternatives(assertion, kinds)
        if isinstance(assertion, c.If) and ways == [(assertion.otherwise,)]:
            # With a `then` that cannot pass, the condition has still to be false.
            return None if self.kinds(assertion.condition) & kinds else ways[0]
        return ways[0] if len(ways) == 1 else None

    @staticmethod
    def is_open(assertion: Assertion, kinds: Kind) -> bool:
        """Whether knowing the value's kind leaves the assertion anything to decide."""
        if type(assertion) is c.Type:
            return kinds not in assertion.kinds
        return c.subject(assertion) & kinds is not NOTHING

    def _kinds(self, check: CheckId) -> Kind:
        """The kinds of value that can pass."""
        assertions = self.assertions(check)
        if len(assertions) == 1 and type(only := assertions[0]) is c.Type:
            return only.kinds

        def allowed(assertion: Assertion) -> Kind:
            match assertion:
                case c.Type(kinds):
                    return kinds
                case c.Never():
                    return NOTHING
                case c.Among(_, values) if self._split_numbers:
                    return any_of(c.kind_of(value.json) for value in values)
                case c.MultipleOf(divisor) if self._split_numbers and divisor == int(divisor):
                    return ~Kind.FRACTION
                case c.Among(_, values):
                    return any_of(value.kind for value in values)
                case c.All() | c.Choice():
                    return any_of(map(self.kinds_of, self.alternatives(assertion, ANYTHING)))
                case c.Not(inner):
                    return self._excluding(inner)
                case c.If(condition, then, otherwise):
                    rest = self.kinds(otherwise) & self._excluding(condition)
                    return self.kinds_of((condition, then)) | rest
                case _:
                    return ANYTHING

        return all_of(map(allowed, assertions))

    def _excluding(self, check: CheckId) -> Kind:
        left = ~self.certain(check)
        return left | c.NUMBER if Kind.FRACTION in left else left

    def _certain(self, check: CheckId) -> Kind:
        """The kinds of which every value passes."""

        def passed(assertion: Assertion) -> Kind:
            match assertion:
                case c.Type(kinds):
                    return kinds
                case c.All(checks):
                    return all_of(map(self.certain, checks))
                case c.Choice("anyOf", checks):
                    return any_of(map(self.certain, checks))
                case _:
                    return ~c.subject(assertion)

        return all_of(map(passed, self.assertions(check)))

    def _stated(self, check: CheckId) -> Kind:
        """The kinds that the schema asks for by name, as against those that it fails to forbid."""
        kinds = NOTHING
        for assertion in self.assertions(check):
            if isinstance(assertion, c.Type | c.Among):
                return self.kinds(check)
            if isinstance(assertion, c.If):
                kinds |= self._stated_by_arms(assertion)
            else:
                kinds |= any_of(map(self.stated_of, self.alternatives(assertion, ANYTHING)))
        return kinds & self.kinds(check)

    def _stated_by_arms(self, assertion: c.If) -> Kind:
        """A number field rounds, so numbers count only if each arm that they can reach asks."""
        kinds = self.stated_of((assertion.then, assertion.otherwise))
        ways = self.alternatives(assertion, c.NUMBER)
        return kinds if all(self.stated(way[-1]) & c.NUMBER for way in ways) else kinds & ~c.NUMBER

    def _values(self, check: CheckId, kinds: Kind) -> tuple[Value, ...] | None:
        """The values of these kinds that can pass, if they are listed."""

        def listed(assertion: Assertion) -> tuple[Value, ...] | None:
            if isinstance(assertion, c.Among):
                return tuple(value for value in assertion.values if value.kind & kinds)
            lists = [self.values_of(way, kinds) for way in self.alternatives(assertion, kinds)]
            if not lists or None in lists:
                return None
            return tuple(dict.fromkeys(value for values in lists for value in values or ()))

        return _common(map(listed, self.assertions(check)))

    def _required(self, check: CheckId) -> frozenset[str]:
        keys: set[str] = set()
        for assertion in self.assertions(check):
            if isinstance(assertion, c.Required) and assertion.when is None:
                keys.update(assertion.keys)
            elif ways := self.alternatives(assertion, Kind.OBJECT):
                keys.update(frozenset.intersection(*map(self.required_of, ways)))
        return frozenset(keys)

    def _tags(self, check: CheckId) -> Tags:
        found: list[Tags] = []
        for assertion in self.assertions(check):
            if isinstance(assertion, c.Members):
                for key, member in assertion.named:
                    only_strings = self.kinds(member) == Kind.STRING
                    if only_strings and (values := self.values(member, Kind.STRING)):
                        found.append({key: frozenset(str(value.json) for value in values)})
            elif ways := list(map(self.tags_of, self.alternatives(assertion, Kind.OBJECT))):
                found.append(tags.of_any(ways))
        return tags.of_all(found)

    def tag_key(self, ways: Sequence[Conjunction]) -> str | None:
        """A member whose value tells every one of these alternatives from the others."""
        if len(ways) < 2:
            return None
        *leading, last = map(self.tags_of, ways)
        whole, barred = dict(telling_keys([*leading, last])), self.barred(ways[-1])
        for key, groups in telling_keys(leading):
            # The last may have no tag of its own, and take those that the others leave.
            takes_rest = (
                key not in last and key in barred and tags.of_any(leading)[key] <= barred[key]
            )
            if whole.get(key) == len(ways) or (takes_rest and groups == len(leading)):
                return key
        return None

    def barred(self, conjunction: Conjunction) -> Tags:
        """Members, each with the strings that it cannot be: those of a union's other branches."""
        found: Tags = {}
        for part in self.parts(conjunction, Kind.OBJECT):
            for assertion in self.assertions(part):
                if isinstance(assertion, c.Not) and (test := self.tag_test(assertion.check)):
                    is_of_objects = Kind.OBJECT in self.kinds(assertion.check)
                    found |= {test[0]: test[1]} if is_of_objects else {}
        return found

    def tag_test(self, condition: CheckId) -> tuple[str, frozenset[str]] | None:
        """The member and its strings, if they alone decide the condition where it is a string."""
        assertions = self.flatten((condition,), Kind.OBJECT)
        match [a for a in assertions if not isinstance(a, c.Required)]:
            case [c.Members(named=[(key, member)], patterns=(), rest=None)]:
                needed = {k for a in assertions if isinstance(a, c.Required) for k in a.keys}
                listed = all(isinstance(a, c.Among) for a in self.flatten((member,), Kind.STRING))
                values = self.values(member, Kind.STRING)
                if needed <= {key} and listed and values:
                    return key, frozenset(str(value.json) for value in values)
        return None

    def dispatch(self, choice: c.Choice) -> tuple[str | None, dict[Conjunction, list[str]]]:
        """A member that narrows the choice, and its values by the branches that they leave."""
        ways = self.alternatives(choice, Kind.OBJECT)
        counts = Counter(key for (check,) in ways for key in self.tags(check))
        key = self.tag_key(ways) or max(counts, key=counts.__getitem__, default="")
        others = [check for (check,) in ways if key not in self.tags(check)]
        if counts[key] < 2 or len(others) > _MAX_UNTAGGED:
            return None, {}
        by_value: dict[str, list[CheckId]] = {}
        for (check,) in ways:
            for value in sorted(self.tags(check).get(key, ())):
                by_value.setdefault(value, []).append(check)
        candidates: dict[Conjunction, list[str]] = {}
        barred = {check: self.barred((check,)).get(key, ()) for check in others}
        for value, checks in by_value.items():
            rivals = (check for check in others if value not in barred[check])
            candidates.setdefault((*checks, *rivals), []).append(value)
        return key, candidates


def _common(lists: Iterable[tuple[Value, ...] | None]) -> tuple[Value, ...] | None:
    known = [values for values in lists if values is not None]
    shared = set(known[0]).intersection(*known[1:]) if known else set()
    return tuple(value for value in known[0] if value in shared) if known else None
