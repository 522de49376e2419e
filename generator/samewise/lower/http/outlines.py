"""Works out from the checks what a value may be, as far as reading it from text needs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from samewise.ir import checks as c
from samewise.ir.checks import CheckId, Kind
from samewise.ir.facts import Facts, any_of
from samewise.ir.http import Member, Outline
from samewise.support.graphs import reachable

DEEPEST = 8
_MOST_PARTS = 5_000


@dataclass(frozen=True, slots=True)
class Schemas:
    """The checks on one value: those that always apply, and those that a branch applies."""

    always: tuple[CheckId, ...] = ()
    maybe: tuple[CheckId, ...] = ()


class _TooLarge(Exception):
    """Types that hold each other many times over would make a table of millions of rows."""


class Outliner:
    """Looks into the checks of one contract. The types of all branches are pooled."""

    def __init__(self, checks: Sequence[c.Check]) -> None:
        self._checks, self._facts = checks, Facts.of(checks)
        self._parts_left = 0
        self.is_cut = False
        """Whether the last outline is less deep than was asked, since it was too large."""

    def _assertions(self, value: Schemas, kind: Kind) -> Iterator[tuple[c.Assertion, bool]]:
        """Each assertion that may apply to a value of this kind, and whether it always does."""
        always = self._facts.parts(value.always, kind)
        others = reachable([*always, *value.maybe], self._in_place)
        for check in dict.fromkeys([*always, *others]):
            if check in always or self._facts.kinds(check) & kind:
                yield from ((each, check in always) for each in self._checks[check].assertions)

    def _in_place(self, check: CheckId) -> list[CheckId]:
        found: list[CheckId] = []
        for assertion in self._checks[check].assertions:
            if isinstance(assertion, c.If):
                found += assertion.then, assertion.otherwise
            elif isinstance(assertion, c.All | c.Choice):
                found += assertion.checks
        return found

    def kinds(self, value: Schemas) -> Kind:
        """The kinds that text is read as."""
        facts = self._facts
        allowed = facts.kinds_of(value.always)
        if value.maybe and not facts.stated_of(value.always):
            allowed &= any_of(map(facts.kinds, value.maybe))
        named = implied = c.NOTHING
        for assertion, _ in self._assertions(value, c.ANYTHING):
            match assertion:
                case c.Type(kinds):
                    named |= kinds
                case c.Among(_, values):
                    named |= any_of(c.kind_of(each.json) for each in values)
                case c.Items():
                    implied |= Kind.ARRAY
                case c.Members(members) if members:
                    implied |= Kind.OBJECT
        is_only_implied = implied and not named & ~Kind.NULL
        return allowed & (implied if is_only_implied else named | implied | Kind.STRING)

    def members(self, value: Schemas) -> dict[str, Schemas]:
        """The declared members, in order."""
        found: dict[str, list[tuple[CheckId, bool]]] = {}
        for assertion, is_always in self._assertions(value, Kind.OBJECT):
            for key, check in assertion.named if isinstance(assertion, c.Members) else ():
                found.setdefault(key, []).append((check, is_always))
        return {key: _schemas(checks) for key, checks in found.items()}

    def rest(self, value: Schemas) -> Schemas:
        """The undeclared members, as far as a schema lets them be."""
        found: list[tuple[CheckId, bool]] = []
        for assertion, is_always in self._assertions(value, Kind.OBJECT):
            if isinstance(assertion, c.Members):
                found += ((check, False) for _, check in assertion.patterns)
                if assertion.rest is not None and self._facts.kinds(assertion.rest):
                    found.append((assertion.rest, is_always and not assertion.patterns))
        return _schemas(found)

    def is_open(self, value: Schemas) -> bool:
        """Whether the object is there to hold members that it does not name."""
        return self.rest(value) != Schemas() or not self.members(value)

    def can_be_valid(self, value: Schemas) -> bool:
        """Whether there is a kind of value that the checks do not rule out."""
        return bool(self._facts.kinds_of(value.always))

    def is_typed(self, value: Schemas) -> bool:
        """Whether some schema names the value's type."""
        return bool(self._facts.stated_of((*value.always, *value.maybe)))

    def required(self, value: Schemas) -> frozenset[str]:
        return self._facts.required_of(value.always)

    def items(self, value: Schemas) -> list[Schemas]:
        """Each item of the array's prefix, and last the items after those."""
        found = [(a, x) for a, x in self._assertions(value, Kind.ARRAY) if isinstance(a, c.Items)]
        positions = []
        for index in range(max((len(items.prefix) for items, _ in found), default=0) + 1):
            own = ((a.prefix[index] if index < len(a.prefix) else a.rest, x) for a, x in found)
            positions.append(_schemas((check, x) for check, x in own if check is not None))
        return positions

    def only_string(self, value: Schemas) -> str | None:
        """The one value that can pass, if there is one and it is a string."""
        values = [each.json for each in self._facts.values_of(value.always, c.ANYTHING) or ()]
        return values[0] if len(values) == 1 and isinstance(values[0], str) else None

    def is_limited(self, value: Schemas) -> bool:
        """Whether some string, or list of strings, would fail for what its text is."""
        limits = (c.Among, c.Matches, c.Unique, c.Not, c.If)
        every = [a for v in (value, *self.items(value)) for a, _ in self._assertions(v, c.ANYTHING)]
        return any(
            isinstance(a, limits) or (isinstance(a, c.Size) and a.kind == Kind.STRING)
            for a in every
        )

    def outline(self, value: Schemas, depth: int, *, nests_objects: bool = True) -> Outline:
        """The value's outline, with arrays and objects at most `depth` deep."""
        self.is_cut = False
        while True:
            self._parts_left = _MOST_PARTS if depth > 1 else -1
            try:
                return self._outline(value, depth, nests_objects, ())
            except _TooLarge:
                self.is_cut, depth = True, depth - 1

    def _outline(
        self, value: Schemas, depth: int, nests_objects: bool, holders: tuple[object, ...]
    ) -> Outline:
        self._parts_left -= 1
        if self._parts_left == 0:
            raise _TooLarge
        kinds = self.kinds(value)
        may_be_object = depth and Kind.OBJECT in kinds and (nests_objects or not holders)
        members = self.members(value) if may_be_object else {}
        rest = [self.rest(value)] if may_be_object else []
        items = self.items(value) if depth and Kind.ARRAY in kinds else []
        if (own := (members, rest, items)) in holders:
            members, rest, items = {}, [], []

        def inner(part: Schemas, depth: int = depth - 1) -> Outline:
            return self._outline(part, depth, nests_objects, (*holders, own))

        below = depth - 1 if nests_objects else 0
        return Outline(
            boolean=Kind.BOOLEAN in kinds,
            integer=bool(kinds & c.NUMBER),
            number=Kind.FRACTION in kinds,
            string=Kind.STRING in kinds,
            items=inner(items[-1]) if items else None,
            prefix=tuple(map(inner, items[:-1])),
            rest=inner(rest[0], below) if rest else None,
            members=tuple(Member(key, inner(each, below)) for key, each in members.items()),
        )


def _schemas(checks: Iterable[tuple[CheckId, bool]]) -> Schemas:
    listed = dict.fromkeys(checks)
    always, maybe = (tuple(x for x, is_always in listed if is_always == y) for y in (True, False))
    return Schemas(always, maybe)
