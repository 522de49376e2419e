"""The Contract: all that a target needs, in no language's terms."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from samewise.ir.checks import Check, CheckId
from samewise.ir.descriptors import Descriptor
from samewise.ir.http import Http
from samewise.ir.operations import Service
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
    """The named types, in the order to print them."""
    root: Entry
    entries: tuple[Entry, ...]
    """The root first, unless it accepts nothing and is left out."""
    by_name: Mapping[str, Entry]
    """The entries by the names that users give, such as `POST /pets request`. Some share one."""
    invariants: Mapping[TypeId, tuple[Invariant, ...]]
    decision: Decision | None
    service: Service
    """Its operations, if it is an API."""
    natives: frozenset[NativeName]
    """The formats that some type holds natively."""
    has_decimals: bool
    """Whether some type holds a number as a decimal, and so needs the text of its literal."""
    index_signatures: bool
    """Whether a record's type admits undeclared keys, where a language has that choice."""
    warnings: tuple[str, ...]
    unenforced: tuple[str, ...]
    """Each constraint or schema that is not read. The warnings say or count them too."""
    notes: tuple[str, ...]
    """Where a type is looser than its schema, and why."""
    files: frozenset[Path]
    """The schema files that it is made from."""
    fragments: frozenset[Path]
    """Those of its files that hold schemas, and are themselves no schema and no API."""
    runtime: str | None = None
    """How the language names the package of helpers; None if this one holds its own."""
    options: tuple[tuple[str, str], ...] = ()
    """The language's own settings, where they are not at their defaults."""
    http: Http | None = None
    """The tables for its clients and servers, if it is an API and `http` asks for any."""
    descriptors: tuple[Descriptor, ...] = ()
    """The table of each channel, if it is an event API."""

    @property
    def names(self) -> set[str]:
        """Every name that it gives to a type."""
        return {named.name for group in (self.types.values(), self.entries) for named in group}

    @property
    def has_root(self) -> bool:
        """Whether documents can start at the root. An API's cannot, and need an entry."""
        return self.entries[0] == self.root
