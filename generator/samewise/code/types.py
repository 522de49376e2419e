"""The type nodes of the code IR. Ask these what a type is, and never its printed text."""

from dataclasses import dataclass

from samewise.code.nodes import Type
from samewise.ir.shapes import ScalarName, TypeId


@dataclass(frozen=True, slots=True, eq=False)
class ScalarType(Type):
    """The type that holds a scalar."""

    name: ScalarName


@dataclass(frozen=True, slots=True, eq=False)
class ListType(Type):
    """A list."""

    item: Type


@dataclass(frozen=True, slots=True, eq=False)
class MapType(Type):
    """A map, whose keys are strings or an enum's members."""

    item: Type


@dataclass(frozen=True, slots=True, eq=False)
class OptionalType(Type):
    """A wrapper around a value that may be null or absent."""

    item: Type


@dataclass(frozen=True, slots=True, eq=False)
class MaybeType(Type):
    """A wrapper around a member that keeps null and absent apart."""

    item: Type


@dataclass(frozen=True, slots=True, eq=False)
class NamedType(Type):
    """One of the contract's definitions."""

    id: TypeId


@dataclass(frozen=True, slots=True, eq=False)
class UnionType(Type):
    """`A | B`, in a language that can write a union without naming it."""

    options: tuple[Type, ...]


def options_of(type_: Type) -> tuple[Type, ...]:
    """The types that this one is a union of; or itself alone."""
    return type_.options if isinstance(type_, UnionType) else (type_,)
