"""Spells types for the languages that write a union as `A | B`."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from typing import ClassVar, assert_never

from samewise.code.catalogue.strategies import ImportOps, StructuralOps
from samewise.code.nodes import Expr, TypeNode
from samewise.code.operations import Groups
from samewise.code.types import NamedType, ScalarType, UnionType
from samewise.emit.language import Language
from samewise.ir import shapes as s
from samewise.ir.checks import ANYTHING, Kind
from samewise.support.json import Json

_NAMED = {
    ANYTHING: "JsonValue",
    ~Kind.OBJECT & ~Kind.NULL: "NonObject",
    ~Kind.ARRAY & ~Kind.NULL: "NonArray",
}
ItemType = Callable[[s.Shape], TypeNode]
"""Gives the type of a container's item."""


class StructuralLanguage(Language):
    """A language whose types are lists of options, and whose values need no wrappers."""

    OPERATIONS: ClassVar[Groups] = (StructuralOps, ImportOps)

    def _type(self, shape: s.Shape) -> TypeNode:
        return self.union(self.options(shape, self.type))

    def definition_type(self, type_id: s.TypeId) -> TypeNode:
        return self.union(self.options(self.types[type_id].body, self.type))

    def union(self, options: Iterable[TypeNode]) -> TypeNode:
        """The type that admits any of the options."""
        first, *others = kept = tuple(dict.fromkeys(options))
        spelling: Expr = first
        for option in others:
            spelling = self.op(StructuralOps.UNION, spelling, option)
        return UnionType(spelling, kept) if others else first

    def is_inline(self, type_id: s.TypeId) -> bool:
        """Whether the definition is a union that is written out wherever it is used."""
        body = self.types[type_id].body
        return isinstance(body, s.Union) and body.inline

    def options(self, part: s.Shape | s.Body, item_type: ItemType) -> list[TypeNode]:
        """The types that a shape or body is a union of. There may be only one."""
        match part:
            case s.AnyValue(kinds) if kinds in _NAMED:
                return [TypeNode(self.helper(_NAMED[kinds]))]
            case s.Scalar(name):
                return [ScalarType(self._scalar_spelling(name), name)]
            case s.Const(value):
                return [self._literal_type(value.json)]
            case s.Enum(_, values, is_open=is_open):
                known = [self._literal_type(value.json) for value, _ in values]
                return [*known, TypeNode(self.op(StructuralOps.OTHER_STRING))] if is_open else known
            case s.ListOf(item) | s.MapOf(item):
                return [self._collection_type(part, item_type(item))]
            case s.Named(type_id) if not self.is_inline(type_id):
                return [NamedType(self.named(type_id), type_id)]
            case s.AnyValue() | s.Nullable() | s.Named() | s.Alias() | s.Union():
                options = (o for shape in self.parts(part) for o in self.options(shape, item_type))
                return list(dict.fromkeys(options))
            case s.Tuple():
                return self._tuple_types(part, item_type)
            case s.Record():
                raise AssertionError("a record is spelled by its name")
            case _:
                assert_never(part)

    def _literal_type(self, value: Json) -> TypeNode:
        return TypeNode(self.op(StructuralOps.LITERAL, self.literal(value)))

    def parts(self, part: s.Shape | s.Body) -> list[s.Shape]:
        """The shapes that this one is a union of; none if it is spelled as a single option."""
        match part:
            case s.AnyValue(kinds) if kinds not in _NAMED:
                return [shape for kind, shape in self._kind_shapes() if kind in kinds]
            case s.Nullable(item):
                return [item, s.NULL]
            case s.Named(type_id) if self.is_inline(type_id):
                return self.parts(self.types[type_id].body)
            case s.Alias() | s.Union():
                return list(s.inner_shapes(part))
            case _:
                return []

    def as_field(self, model: Expr, owner: s.TypeId, field: s.Field) -> Expr:
        return model

    def as_nullable(self, model: Expr, shape: s.Shape) -> Expr:
        return model

    def as_variant(self, model: Expr, union: s.TypeId, variant: s.Shape) -> Expr:
        return model

    def as_named(self, model: Expr, type_id: s.TypeId) -> Expr:
        return model

    def variant_name(self, union: s.TypeId, variant: s.Shape) -> Expr:
        return self.type(variant)

    @abstractmethod
    def _scalar_spelling(self, name: s.ScalarName) -> Expr:
        """A scalar's type, written so that no name from the schema hides it."""

    @abstractmethod
    def _kind_shapes(self) -> list[tuple[Kind, s.Shape]]:
        """The shapes that a JsonValue of each kind is held as."""

    @abstractmethod
    def _tuple_types(self, body: s.Tuple, item_type: ItemType) -> list[TypeNode]:
        """The types that a tuple is a union of."""
