"""What the languages share that wrap what may be absent, and make a model only when it is whole."""

import functools
from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import ClassVar

from samewise.codegen import code as ir
from samewise.codegen.code import Expr
from samewise.codegen.names import Names, constant_names, field_names, variant_names
from samewise.codegen.tapes import TapeLanguage
from samewise.ir import shapes as s
from samewise.ir.checks import Comparison, Kind
from samewise.ir.contract import Contract
from samewise.support.identifiers import Namespace, in_ascii, snake
from samewise.support.json import Json

MOST_COUNTED = 2**31 - 1
"""No document that can be read has so many of anything."""


class NominalNames(Names):
    """Names in ASCII, as a compiler may misread or warn of others."""

    NOT_FIELDS: ClassVar[frozenset[str]]
    NOT_CONSTANTS: ClassVar[frozenset[str]]

    def __init__(self, contract: Contract) -> None:
        super().__init__(contract)
        self.variants = functools.cache(self._variants)

    @abstractmethod
    def field_case(self, text: str) -> str: ...

    @abstractmethod
    def constant_case(self, text: str) -> str: ...

    def extras(self, owner: s.TypeId) -> str:
        return "extras" if isinstance(self.types[owner].body, s.Record) else "rest"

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


class NominalLanguage(TapeLanguage):
    """An enum or alias wraps its value, and a member that may be absent or null has a wrapper."""

    def __init__(self, contract: Contract, names: NominalNames) -> None:
        super().__init__(contract)
        self.names = names

    def constant_name(self, words: str) -> str:
        name = snake(in_ascii(words)).upper()
        return f"N{name}" if name[0].isdigit() else name

    def field_text(self, owner: s.TypeId, field: s.Field) -> str:
        return self.names.fields(owner)[field.key]

    def extras(self, model: Expr, owner: s.TypeId) -> Expr:
        return self.op("field", model, ir.Literal(self.names.extras(owner)))

    def holding(self, owner: s.TypeId, field: s.Field) -> str:
        if field.required:
            return "direct"
        return "maybe" if isinstance(field.shape, s.Nullable) else "optional"

    def literal(self, value: Json) -> Expr:
        return super().literal(min(value, MOST_COUNTED) if type(value) is int else value)

    def size(self, value: Expr, kind: Kind, op: Comparison, limit: int) -> Expr:
        return super().size(value, kind, "==" if (op, limit) == ("<=", 0) else op, limit)

    def beneath(self, model: Expr, type_id: s.TypeId) -> Expr:
        """The plain value of an enum's member or of an alias."""
        body = self.types[type_id].body
        variant = body.base.name if isinstance(body, s.Enum) else "alias"
        return self.op(f"beneath {variant}", model)

    def as_named(self, model: Expr, type_id: s.TypeId) -> Expr:
        body = self.types[type_id].body
        variant = "alias" if isinstance(body, s.Alias) else "open" if s.is_open_enum(body) else ""
        return self.op(f"wrapped {variant}", self.named(type_id), model)

    def convert(self, value: Expr, source: s.Shape, target: s.Shape) -> Expr:
        body = self.body(target)
        if isinstance(target, s.Named) and isinstance(body, s.Alias) and body.item == source:
            return self.as_named(self.owned(value, source), target.id)
        if self.type(source) == self.type(target):
            return value
        if isinstance(source, s.Named):
            (inner,) = _beneath(self.types[source.id].body)
            return self.convert(self.beneath(value, source.id), inner, target)
        base = source.base if isinstance(source, s.Const) else source
        assert isinstance(base, s.Scalar)
        if isinstance(target, s.AnyValue):
            return self.op(f"to_value {base.name}", self.owned(value, source))
        return self.op("to_double" if target == s.NUMBER else "to_int", value)

    def common(self, place: Expr, shape: s.Shape, own: s.Shape) -> Expr:
        return self.convert(place, own, shape)


def _beneath(body: s.Body) -> Iterable[s.Shape]:
    return (body.base,) if isinstance(body, s.Enum) else s.inner_shapes(body)


def preset(field: s.Field) -> s.Const | None:
    """A required member that can hold only one value, which need not be set."""
    return field.shape if field.required and isinstance(field.shape, s.Const) else None


def has_deprecations(types: Mapping[s.TypeId, s.Definition]) -> bool:
    def docs(definition: s.Definition) -> Iterable[s.Doc]:
        yield definition.doc
        if isinstance(definition.body, s.Record | s.Tuple):
            yield from (field.doc for field in definition.body.fields)
        elif isinstance(definition.body, s.Enum):
            yield from (doc for _, doc in definition.body.values)

    return any(doc.deprecated for definition in types.values() for doc in docs(definition))
