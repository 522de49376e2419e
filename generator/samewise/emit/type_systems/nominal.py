"""Spells types for the languages in which every named type is distinct, and a union needs one."""

from typing import ClassVar, assert_never

from samewise.code import nodes as ir
from samewise.code.catalogue.core import TypeOps
from samewise.code.catalogue.strategies import NominalOps
from samewise.code.nodes import Expr, TypeNode
from samewise.code.operations import Groups
from samewise.code.types import MaybeType, NamedType, OptionalType, ScalarType
from samewise.emit.language import Language
from samewise.ir import shapes as s


class NominalLanguage(Language):
    """A language that wraps a value which may be null or absent in a type of its own."""

    OPERATIONS: ClassVar[Groups] = (NominalOps,)

    def _type(self, shape: s.Shape) -> TypeNode:
        match shape:
            case s.AnyValue():  # The model of a null is a JsonValue too.
                return self.type(s.NULL)
            case s.Scalar(name) | s.Const(_, s.Scalar(name)):
                return ScalarType(self.op(TypeOps.SCALAR[name]), name)
            case s.ListOf(item) | s.MapOf(item):
                return self._collection_type(shape, self.type(item))
            case s.Nullable(item):
                return self._nullable_type(item)
            case s.Named(type_id):
                return NamedType(self.named(type_id), type_id)
            case _:
                assert_never(shape)

    def _nullable_type(self, item: s.Shape) -> TypeNode:
        return self.optional_type(self.type(item))

    def optional_type(self, item: TypeNode) -> TypeNode:
        """The wrapper for an item that may be null, or for one that may be absent."""
        return OptionalType(self.op(NominalOps.OPTIONAL, item), item)

    def maybe_type(self, item: TypeNode) -> TypeNode:
        """The wrapper for a member that may be absent and may also be null."""
        return MaybeType(self.op(NominalOps.MAYBE, item), item)

    def definition_type(self, type_id: s.TypeId) -> TypeNode | None:
        body = self.types[type_id].body
        return self.type(body.item) if isinstance(body, s.Alias) else None

    def variant_name(self, union: s.TypeId, variant: s.Shape) -> Expr:
        return ir.Literal(self.names.variants(union)[variant])
