"""The Contract: all that a target needs, in no language's terms."""

from collections.abc import Mapping
from dataclasses import dataclass

from samewise.ir.checks import Check, CheckId
from samewise.ir.rules import Decision, Invariant
from samewise.ir.shapes import Definition, Entry, NativeName, TypeId


@dataclass(frozen=True, slots=True)
class Contract:
    """A compiled schema: its checks, its types and its rules."""

    name: str
    checks: tuple[Check, ...]
    memoized: frozenset[CheckId]
    """The checks that must remember their verdicts while one document is read."""
    types: Mapping[TypeId, Definition]
    """In the order to print them."""
    entries: tuple[Entry, ...]
    """The root first."""
    by_name: Mapping[str, Entry]
    """By what users call them: `Pet`, `POST /pets request`. Several names may share one."""
    invariants: Mapping[TypeId, tuple[Invariant, ...]]
    decision: Decision | None
    natives: frozenset[NativeName]
    """The formats that some type holds natively."""
    index_signatures: bool
    """Whether a record's type admits undeclared keys, where a language has that choice."""
    warnings: tuple[str, ...]
    notes: tuple[str, ...]
    """Where a type is looser than its schema, and why."""

    @property
    def names(self) -> set[str]:
        """Every name that it gives to a type."""
        return {d.name for d in self.types.values()} | {entry.name for entry in self.entries}

    @property
    def root(self) -> Entry:
        return self.entries[0]
