"""What the languages share whose enums and aliases wrap a value, and whose names are in ASCII."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import ClassVar

from samewise.code.catalogue.strategies import WrapperOps
from samewise.code.catalogue.variants import Holding
from samewise.code.nodes import Expr, TypeNode
from samewise.code.operations import Groups
from samewise.code.types import OptionalType
from samewise.emit.names import Names, constant_names, field_names, variant_names
from samewise.emit.type_systems.nominal import NominalLanguage
from samewise.ir import shapes as s
from samewise.support.identifiers import Namespace, in_ascii, snake
from samewise.support.json import Json

MOST_COUNTED = 2**31 - 1
"""No document that can be read has so many of anything."""


class AsciiNames(Names):
    """Names in ASCII, as a compiler may misread or warn of others."""

    NOT_FIELDS: ClassVar[frozenset[str]]
    NOT_CONSTANTS: ClassVar[frozenset[str]]

    @abstractmethod
    def field_case(self, text: str) -> str:
        """ASCII text in the letter case of the language's fields."""

    @abstractmethod
    def constant_case(self, text: str) -> str:
        """ASCII text in the letter case of the members of the language's enums."""

    def _fields(self, type_id: s.TypeId) -> dict[str, str]:
        body = self.types[type_id].body
        if isinstance(body, s.Tuple):
            return {field.key: f"item{field.key}" for field in body.fields}
        assert isinstance(body, s.Record)
        reserved = self.NOT_FIELDS | {"extras"} if body.extras else self.NOT_FIELDS
        return field_names(body, lambda text: self.field_case(in_ascii(text)), reserved, "")

    def _constants(self, type_id: s.TypeId) -> dict[Json, str]:
        enum = self.types[type_id].body
        assert isinstance(enum, s.Enum)
        space = Namespace(self.NOT_CONSTANTS)
        return constant_names(enum, lambda text: self.constant_case(in_ascii(text)), space)

    def _variants(self, type_id: s.TypeId) -> dict[s.Shape, str]:
        def bare(other: s.TypeId) -> str:
            return self.at_home(other).replace("_", "")

        return variant_names(self.types, type_id, bare, ("Self",))


class WrapperLanguage(NominalLanguage):
    """An enum or alias wraps its value, and so does a member that may be absent or null."""

    OPERATIONS: ClassVar[Groups] = (WrapperOps,)

    def constant_name(self, words: str) -> str:
        name = snake(in_ascii(words)).upper()
        return f"N{name}" if name[0].isdigit() else name

    def literal(self, value: Json) -> Expr:
        return super().literal(min(value, MOST_COUNTED) if type(value) is int else value)

    def holding(self, owner: s.TypeId, field: s.Field) -> Holding:
        if field.required:
            return "direct"
        return "maybe" if isinstance(field.shape, s.Nullable) else "optional"

    def field_type(self, owner: s.TypeId, field: s.Field) -> TypeNode:
        type_ = self.type(field.shape)
        if field.required:
            return type_
        if isinstance(type_, OptionalType):
            return self.maybe_type(type_.item)
        return self.optional_type(type_)

    def beneath(self, model: Expr, type_id: s.TypeId) -> Expr:
        """The plain value of an enum's member or of an alias."""
        is_enum = isinstance(self.types[type_id].body, s.Enum)
        return self.op(WrapperOps.UNWRAP_ENUM if is_enum else WrapperOps.UNWRAP_ALIAS, model)

    def as_named(self, model: Expr, type_id: s.TypeId) -> Expr:
        is_enum = isinstance(self.types[type_id].body, s.Enum)
        return self.op(WrapperOps.WRAP["enum" if is_enum else "alias"], self.named(type_id), model)


def has_deprecations(types: Mapping[s.TypeId, s.Definition]) -> bool:
    """Whether any type, field or enum member is deprecated."""

    def docs(definition: s.Definition) -> Iterable[s.Doc]:
        yield definition.doc
        if isinstance(definition.body, s.Record | s.Tuple):
            yield from (field.doc for field in definition.body.fields)
        elif isinstance(definition.body, s.Enum):
            yield from (doc for _, doc in definition.body.values)

    return any(doc.deprecated for definition in types.values() for doc in docs(definition))
