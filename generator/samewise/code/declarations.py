"""The type declarations of the code IR, which each target prints as its models."""

from dataclasses import dataclass

from samewise.code.catalogue.variants import Holding
from samewise.code.nodes import TypeNode
from samewise.ir import shapes as s
from samewise.ir.checks import Value


@dataclass(frozen=True, slots=True)
class DeclaredType:
    """What the declaration of every definition has."""

    id: s.TypeId
    name: str
    doc: s.Doc
    imported: s.Import | None
    """With this, another contract's package declares the type, and this one only names it."""


@dataclass(frozen=True, slots=True)
class StructField:
    """One field of a struct."""

    name: str
    type: TypeNode
    """As the struct holds it, with any wrapper for an absent member."""
    holding: Holding
    member: s.Field
    """The member or position that it stands for."""

    @property
    def preset(self) -> s.Const | None:
        """The one value of a required member that can have no other, and so need not be set."""
        shape = self.member.shape
        return shape if self.member.required and isinstance(shape, s.Const) else None


@dataclass(frozen=True, slots=True)
class ExtrasField:
    """The map of a record's undeclared members, or the list of a tuple's further items."""

    name: str
    type: TypeNode
    item: TypeNode


@dataclass(frozen=True, slots=True)
class StructDeclaration(DeclaredType):
    """A record, or a tuple whose positions are fields."""

    is_record: bool
    fields: tuple[StructField, ...]
    """All of them, those that it shares with a base included."""
    extras: ExtrasField | None
    bases: tuple[s.TypeId, ...]


@dataclass(frozen=True, slots=True)
class EnumMember:
    """One of the values that an enum lists."""

    name: str
    value: Value
    doc: s.Doc


@dataclass(frozen=True, slots=True)
class EnumDeclaration(DeclaredType):
    """A list of strings, or of numbers."""

    base: s.Scalar
    members: tuple[EnumMember, ...]
    is_open: bool
    """Whether it holds any other string too."""


@dataclass(frozen=True, slots=True)
class UnionVariant:
    """One of the things that a union can hold."""

    name: str
    type: TypeNode
    shape: s.Shape


@dataclass(frozen=True, slots=True)
class UnionDeclaration(DeclaredType):
    """A union whose variants have names."""

    variants: tuple[UnionVariant, ...]


@dataclass(frozen=True, slots=True)
class AliasDeclaration(DeclaredType):
    """A name for a type that the language can also write out."""

    type: TypeNode
    body: s.Body


@dataclass(frozen=True, slots=True)
class Synonym:
    """The name of an entry that has no definition of its own. It makes no new type."""

    name: str
    doc: s.Doc
    type: TypeNode
    shape: s.Shape


TypeDeclaration = StructDeclaration | EnumDeclaration | UnionDeclaration | AliasDeclaration


@dataclass(frozen=True, slots=True)
class ModelDeclarations:
    """All the types of one package, in the contract's order."""

    types: tuple[TypeDeclaration, ...]
    synonyms: tuple[Synonym, ...]
