"""The codec plan: how each shape is read, decided once and in no language's terms."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from samewise.ir import shapes as s
from samewise.ir.checks import ANYTHING, Assertion, CheckId, Kind, Value
from samewise.plan.outlines import Probe

Residual = tuple[Assertion, ...]
"""The assertions that a reader has still to enforce."""


@dataclass(frozen=True, slots=True)
class Key:
    """What one reader function reads: a shape, and the checks that are still due on the value."""

    shape: s.Shape
    residual: Residual = ()


@dataclass(frozen=True, slots=True)
class Test:
    """The value must be of these kinds and pass these assertions."""

    kinds: Kind
    assertions: Residual = ()
    known: Kind = ANYTHING
    """The kinds that it is already known to be among."""


@dataclass(frozen=True, slots=True)
class Read:
    """How one value is read: the tests that fuse with it, then the building of its model."""

    key: Key
    build: Build
    tests: tuple[Test, ...] = ()


@dataclass(frozen=True, slots=True)
class Keep:
    """The parsed value is its own model."""


@dataclass(frozen=True, slots=True)
class Convert:
    """A scalar or a JsonValue, as the language holds it. An integer's width is tested here."""

    scalar: s.ScalarName | Literal["any"]
    tests_kind: bool = False
    """Whether converting refuses a value of the wrong kind, and so comes before the tests."""


@dataclass(frozen=True, slots=True)
class Fixed:
    """A `const` that has passed its test."""

    value: Value


@dataclass(frozen=True, slots=True)
class Wrap:
    """An enum's member or an alias's value, from the plain value beneath."""

    type: s.TypeId
    inner: Read


@dataclass(frozen=True, slots=True)
class Elements:
    """A list or map, one element at a time."""

    kind: Kind
    item: Read


@dataclass(frozen=True, slots=True)
class OrNull:
    """Null, or else the item."""

    null: Read
    item: Read


@dataclass(frozen=True, slots=True)
class Delegate:
    """A call to the reader for a key. Every named container, and so all recursion, goes by it."""

    key: Key


@dataclass(frozen=True, slots=True)
class FieldRead:
    """One field of a record or tuple."""

    field: s.Field
    read: Read
    plain: s.Scalar | None = None
    """A scalar of which every value is valid here, and is its own model."""


@dataclass(frozen=True, slots=True)
class Fields:
    """A record or tuple: its fields, then the rest, then its invariants and defaults."""

    type: s.TypeId
    keyed: bool
    fields: tuple[FieldRead, ...]
    rest: Read | None
    """One undeclared member or further item, after the checks; None if there can be none."""
    extras: Read | None = None
    """All the undeclared members as a map, where checking is part of reading."""
    extras_tests: tuple[Test, ...] = ()
    """What those must pass before any guarded field is taken out of them."""

    @property
    def defaults(self) -> list[s.Field]:
        """The fields whose defaults can be written into a model."""
        return [each.field for each in self.fields if each.field.default and each.field.fills]


@dataclass(frozen=True, slots=True)
class Selector:
    """What a value of the right kind has to pass to take a branch."""

    probes: tuple[Probe, ...] = ()
    tries: tuple[CheckId, ...] = ()
    """Checks to run on the value, where nothing cheaper tells."""
    doubts: tuple[Probe, ...] = ()
    """Marks of the rivals that the probes leave. An object with none of them is not tried."""
    contests: tuple[s.Contest, ...] = ()
    """What an object that is tried must also win."""


@dataclass(frozen=True, slots=True)
class Branch:
    """One way into a union."""

    read: Read
    kinds: Kind
    selector: Selector = Selector()


@dataclass(frozen=True, slots=True)
class Branches:
    """A union. A value takes the first branch that selects it."""

    type: s.TypeId
    branches: tuple[Branch, ...]
    known: Kind
    """The kinds that the value is known to be among."""


Build = Keep | Convert | Fixed | Wrap | Elements | OrNull | Delegate | Fields | Branches
