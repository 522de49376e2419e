"""Reads several `if`s on one tag as the tagged choice that they amount to."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from samewise.ir import checks as c
from samewise.ir.checks import ALWAYS, CheckId, Kind, Value
from samewise.ir.facts import Conjunction, Facts
from samewise.lower.checks.table import CheckTable


@dataclass(frozen=True, slots=True)
class TagSwitch:
    """The `if`s that test nothing but one required member, whose strings are listed."""

    key: str
    values: frozenset[str]
    cases: dict[c.If, frozenset[str]]
    """Each `if`, with the strings for which its condition holds."""
    is_open: bool = False
    """Whether the tag may be another string too. That goes with those that no `if` asks for."""

    def branches(self, table: CheckTable, home: CheckId) -> dict[tuple[c.If, ...], CheckId]:
        """A branch for each set of strings that the `if`s treat alike, by those that hold."""
        groups: dict[tuple[c.If, ...], list[str]] = {}
        tested = [value for values in self.cases.values() for value in sorted(values & self.values)]
        for value in dict.fromkeys([*tested, *sorted(self.values)]):
            taken = tuple(case for case, values in self.cases.items() if value in values)
            groups.setdefault(taken, []).append(value)
        branches = {}
        for taken, values in ((groups | {(): []}) if self.is_open else groups).items():
            # A branch is named from its place, so it is put at its most particular `then`.
            like = min(taken, key=lambda case: len(self.cases[case])).then if taken else home
            tag = table.derive((c.Among("enum", tuple(map(Value.of, values))),), like)
            own: tuple[c.Assertion, c.Assertion]
            own = c.Members(((self.key, tag),), (), None), c.Required("required", (self.key,))
            if not values:
                asked = c.Among("enum", tuple(map(Value.of, dict.fromkeys(tested))))
                test = c.Members(((self.key, table.derive((asked,), like)),), (), None), own[1]
                own = c.Not(table.derive(test, like)), own[1]
            arms = (case.then if case in taken else case.otherwise for case in self.cases)
            applied = table.derive(own, like), *(arm for arm in arms if arm != ALWAYS)
            branches[taken] = table.derive((c.All(applied),), like)
        return branches


def switches(
    facts: Facts, tops: Conjunction, known: Callable[[str], Sequence[Value]]
) -> Iterator[TagSwitch]:
    """`known` gives the named values of a member whose enum is open."""
    by_key: dict[str, dict[c.If, frozenset[str]]] = {}
    for assertion in facts.flatten(tops, Kind.OBJECT):
        if isinstance(assertion, c.If) and (test := facts.tag_test(assertion.condition)):
            by_key.setdefault(test[0], {})[assertion] = test[1]
    for key, cases in by_key.items():
        values = facts.tags_of(tops).get(key, frozenset())
        if len(values) > 1 and key in facts.required_of(tops):
            yield TagSwitch(key, values, cases)
        elif not values and key in facts.required_of(tops) and known(key):
            yield TagSwitch(key, frozenset[str]().union(*cases.values()), cases, is_open=True)
