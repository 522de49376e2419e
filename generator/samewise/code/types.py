"""The type nodes of the code IR. Ask these what a type is, and never its printed text."""

from dataclasses import dataclass

from samewise.code.nodes import TypeNode
from samewise.ir.shapes import ScalarName, TypeId


@dataclass(frozen=True, slots=True, eq=False)
class ScalarType(TypeNode):
    """The type that holds a scalar."""

    name: ScalarName


@dataclass(frozen=True, slots=True, eq=False)
class ListType(TypeNode):
    """A list."""

    item: TypeNode


@dataclass(frozen=True, slots=True, eq=False)
class MapType(TypeNode):
    """A map, whose keys are strings or an enum's members."""

    item: TypeNode


@dataclass(frozen=True, slots=True, eq=False)
class OptionalType(TypeNode):
    """A wrapper around a value that may be null or absent."""

    item: TypeNode


@dataclass(frozen=True, slots=True, eq=False)
class MaybeType(TypeNode):
    """A wrapper around a member that keeps null and absent apart."""

    item: TypeNode


@dataclass(frozen=True, slots=True, eq=False)
class NamedType(TypeNode):
    """One of the contract's definitions."""

    id: TypeId


@dataclass(frozen=True, slots=True, eq=False)
class UnionType(TypeNode):
    """`A | B`, in a language that can write a union without naming it."""

    options: tuple[TypeNode, ...]


def options_of(type_: TypeNode) -> tuple[TypeNode, ...]:
    """The types that this one is a union of; or itself alone."""
    return type_.options if isinstance(type_, UnionType) else (type_,)
