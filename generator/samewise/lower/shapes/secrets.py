"""Finds the values that must not be printed, and the members that a response never carries."""

from collections.abc import Iterable

from samewise.ir import checks as c
from samewise.ir.checks import CheckId
from samewise.lower.checks.table import CheckTable
from samewise.schema.nodes import WITHHELD
from samewise.support.graphs import reachable


class Secrets:
    """Reads `writeOnly` and `format: password`."""

    def __init__(self, table: CheckTable) -> None:
        self._table = table
        self._marked = {check for check in range(len(table.checks)) if self._is_marked(check)}
        self._withholding = {
            check for check in range(len(table.checks)) if table.written(check, WITHHELD)
        }
        self._honoured: set[CheckId] = set()

    def _is_marked(self, check: CheckId) -> bool:
        written = self._table.written
        return written(check, "writeOnly") is True or written(check, "format") == "password"

    def is_secret(self, checks: Iterable[CheckId]) -> bool:
        """Whether the value may be a secret, or a list or map of them.

        A record's own members do not count, since the record masks those itself.
        """
        if not self._marked:
            return False
        checks = tuple(checks)
        if len(checks) == 1 and c.is_leaf(self._table.checks[checks[0]].assertions):
            return self._table.copies.get(checks[0], checks[0]) in self._marked
        found = (self._table.copies.get(check, check) for check in reachable(checks, self._inner))
        return not self._marked.isdisjoint(found)

    def _inner(self, check: CheckId) -> list[CheckId]:
        found: list[CheckId] = []
        assertions = self._table.checks[check].assertions
        is_record = any(isinstance(a, c.Members) and a.named for a in assertions)
        for assertion in assertions:
            if isinstance(assertion, c.Items) or (
                isinstance(assertion, c.Members) and not is_record
            ):
                found += c.below(assertion)
            elif not isinstance(assertion, c.Not):
                found += c.in_place(assertion)
        return found

    def withheld(self, parts: Iterable[CheckId]) -> tuple[str, ...]:
        """The keys that a record made of these checks neither keeps nor writes."""
        found = self._withholding.intersection(self._table.copies.get(x, x) for x in parts)
        self._honoured |= found
        return tuple(sorted({key for x in found for key in self._table.annotation(x, WITHHELD)}))

    def unhonoured(self, entries: Iterable[CheckId]) -> list[CheckId]:
        """The schemas that withhold a member and have no record to leave it out.

        One that lies inside a withheld member needs none.
        """
        found = self._withholding - self._honoured
        return sorted(found.intersection(reachable(entries, self._kept_inside))) if found else []

    def _kept_inside(self, check: CheckId) -> list[CheckId]:
        own, keys = self._table.checks[check], self._table.written(check, WITHHELD)
        members = (a for a in own.assertions if isinstance(a, c.Members))
        inside = own.children
        for key, member in (pair for each in members for pair in each.named):
            if isinstance(keys, list) and key in keys:
                inside.remove(member)
        return inside
