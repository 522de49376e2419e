"""Spells types for the languages that write a union as `A | B`."""

from abc import abstractmethod
from collections.abc import Callable
from typing import assert_never

from samewise.codegen.code import Expr
from samewise.codegen.language import Language
from samewise.ir import shapes as s
from samewise.ir.checks import ANYTHING, Kind

_NAMED = {
    ANYTHING: "JsonValue",
    ~Kind.OBJECT & ~Kind.NULL: "NonObject",
    ~Kind.ARRAY & ~Kind.NULL: "NonArray",
}
Inner = Callable[[s.Shape], Expr]
"""Spells the type of a container's item."""


class UnionLanguage(Language):
    """A language whose types are lists of options."""

    def type(self, shape: s.Shape | s.Body, inner: Inner | None = None) -> Expr:
        return self.union(self.options(shape, inner))

    def union(self, options: list[Expr]) -> Expr:
        first, *others = dict.fromkeys(options)
        for option in others:
            first = self.op("union", first, option)
        return first

    def scalar_type(self, name: s.ScalarName) -> Expr:
        return self.op(f"scalar_type {name}")

    def is_inline(self, type_id: s.TypeId) -> bool:
        body = self.types[type_id].body
        return isinstance(body, s.Union) and body.inline

    def options(self, part: s.Shape | s.Body, inner: Inner | None = None) -> list[Expr]:
        item_type = inner or self.type
        match part:
            case s.AnyValue(kinds) if kinds in _NAMED:
                return [self.helper(_NAMED[kinds])]
            case s.Scalar(name):
                return [self.scalar_type(name)]
            case s.Const(value):
                return [self.op("literal_type", self.literal(value.json))]
            case s.Enum(_, values, is_open=is_open):
                known = [self.op("literal_type", self.literal(value.json)) for value, _ in values]
                return [*known, self.op("other_string")] if is_open else known
            case s.Named(type_id) if s.is_open_enum(self.body(part)) and self.forms("enum_table"):
                return [self.named(type_id), self.op("other_string")]  # A class has only members.
            case s.ListOf(item):
                return [self.op("list_type", item_type(item))]
            case s.MapOf(item, s.Named() as key):
                return [self.op("map_type keyed", item_type(item), self.type(key))]
            case s.MapOf(item):
                return [self.op("map_type", item_type(item))]
            case s.Named(type_id) if not self.is_inline(type_id):
                return [self.named(type_id)]
            case s.AnyValue() | s.Nullable() | s.Named() | s.Alias() | s.Union():
                options = (o for shape in self.parts(part) for o in self.options(shape, inner))
                return list(dict.fromkeys(options))
            case s.Tuple():
                return self.tuple_types(part, item_type)
            case s.Record():
                raise AssertionError("a record is spelled by its name")
            case _:
                assert_never(part)

    def parts(self, part: s.Shape | s.Body) -> list[s.Shape]:
        """The shapes that this one is a union of; none if it is spelled as a single option."""
        match part:
            case s.AnyValue(kinds) if kinds not in _NAMED:
                return [shape for kind, shape in self.kind_shapes() if kind in kinds]
            case s.Nullable(item):
                return [item, s.NULL]
            case s.Named(type_id) if self.is_inline(type_id):
                return self.parts(self.types[type_id].body)
            case s.Alias() | s.Union():
                return list(s.inner_shapes(part))
            case _:
                return []

    @abstractmethod
    def kind_shapes(self) -> list[tuple[Kind, s.Shape]]:
        """The shapes that a JsonValue of each kind is held as."""

    @abstractmethod
    def tuple_types(self, body: s.Tuple, item_type: Inner) -> list[Expr]: ...
