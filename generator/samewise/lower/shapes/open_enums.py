"""Finds the strings that have names, in a place that allows any other string too."""

import functools
from collections.abc import Iterable

from samewise.ir import checks as c
from samewise.ir.checks import CheckId, Kind, Value
from samewise.ir.facts import Conjunction, Facts
from samewise.lower.checks.table import CheckTable
from samewise.schema.nodes import KNOWN_VALUES

Values = tuple[Value, ...]


class KnownStrings:
    """Several schemas on one value narrow the list, and the branches of a choice join theirs."""

    def __init__(self, table: CheckTable, facts: Facts) -> None:
        self._table, self._facts = table, facts
        self._of = functools.cache(self._find)

    def __call__(self, conjunction: Conjunction) -> Values:
        return _narrowest(map(self._of, conjunction))

    def written(self, check: CheckId) -> Values:
        """The strings that the check's own `x-extensible-enum` lists."""
        listed = self._table.written(check, KNOWN_VALUES)
        if not isinstance(listed, list):
            return ()
        # Some style guides list objects, each with a `value` and its description.
        values = (item.get("value") if isinstance(item, dict) else item for item in listed)
        return tuple(dict.fromkeys(Value.of(value) for value in values if isinstance(value, str)))

    def _find(self, check: CheckId) -> Values:
        facts, lists = self._facts, [self.written(check)]
        for assertion in facts.assertions(check):
            ways = [] if isinstance(assertion, c.If) else facts.alternatives(assertion, Kind.STRING)
            closed = [facts.values_of(way, Kind.STRING) for way in ways]
            found = [values or self(way) for way, values in zip(ways, closed, strict=True)]
            lists.append(tuple(dict.fromkeys(v for each in found for v in each)))
        return _narrowest(lists)


def _narrowest(lists: Iterable[Values]) -> Values:
    first, *others = [values for values in lists if values] or [()]
    shared = set(first).intersection(*others)
    return tuple(value for value in first if value in shared)
