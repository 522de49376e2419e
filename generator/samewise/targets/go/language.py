"""Go's types and literals, and how its structs hold values."""

from typing import ClassVar, Literal

from samewise.code import nodes as ir
from samewise.code.catalogue.core import ReadOps
from samewise.code.catalogue.strategies import ImportOps
from samewise.code.catalogue.variants import Holding
from samewise.code.forms import Operators
from samewise.code.nodes import Expr, Home, Level, Symbol, TypeNode
from samewise.code.operations import Groups
from samewise.code.runtime import Runtime, runtime_files
from samewise.emit.type_systems.nominal import NominalLanguage
from samewise.ir import shapes as s
from samewise.ir.contract import Contract
from samewise.plan.cycles import ValueCycles
from samewise.support.identifiers import word_set
from samewise.support.json import Json
from samewise.targets.go import TARGET
from samewise.targets.go.names import GoNames
from samewise.targets.go.operations import FillerOps, GoModelOps
from samewise.targets.go.spellings import SPELLINGS

_PACKAGES = word_set(
    "bytes cmp encoding encoding/base64 encoding/hex encoding/json errors fmt log/slog maps math "
    "math/big math/bits reflect regexp runtime slices sort strconv strings sync time unicode/utf8 "
    "unicode/utf16"
)
_POOLED = {
    f"read{name}": f"optional{name}" for name in ("String", "Bool", "Number", "Rounded", "Int")
}

BYTES = s.Scalar("byte")

Storage = Literal["direct", "pointer", "nil", "maybe"]
"""How a struct holds a field: as it is, by a pointer, as a type that has a nil, or in a Maybe."""


class Go(NominalLanguage):
    """What may be absent or null is a pointer, unless its type has a nil of its own."""

    OPERATIONS: ClassVar[Groups] = (GoModelOps, ImportOps)
    RUNTIME = Runtime(
        "go",
        TARGET.comment,
        runtime_files(
            "go",
            "values.go codec.go parsed.go marshal.go secrets.go tape.go scanner.go findings.go "
            "report.go predicates.go matcher.go numbers.go readers.go writer.go decimal.go "
            "natives.go rules.go decimal_rules.go macros.go times.go",
        ),
        {p.split("/")[-1]: p for p in _PACKAGES},
        after_import=r"\.[A-Z]",
    )
    OPERATORS = Operators({}, dict.fromkeys("!*&-", Level.UNARY), {})
    SPELLINGS = SPELLINGS
    KEYWORDS = word_set(
        "break case chan const continue default defer else fallthrough for func go goto if import "
        "interface map package range return select struct switch type var any append bool err "
        "error false float64 int64 len new nil samewise string true uint64"
    )
    names: GoNames

    def __init__(self, contract: Contract) -> None:
        super().__init__(contract, GoNames(contract))
        self._cycles = ValueCycles(self.types, _held_by_value)

    def constant(self, value: Json, shape: s.Shape) -> Expr:
        if isinstance(shape, s.Named):
            return Symbol(self.names.values[shape.id][value], Home.MODELS)
        if value is None:
            return ir.Literal("nil", self.type(shape))
        if type(value) is int:
            return ir.Literal(str(value), self.type(shape))
        if isinstance(value, float) and repr(float(value)) == "-0.0":
            return self.op(GoModelOps.NEGATIVE_ZERO)
        return self.literal(value)

    def beneath_aliases(self, shape: s.Shape) -> s.Shape:
        """The shape, or what it is an alias of at any remove."""
        body = self.body(shape)
        return self.beneath_aliases(body.item) if isinstance(body, s.Alias) else shape

    def nullable_storage(self, shape: s.Shape) -> Storage:
        """How a value of the shape is held where it may be null."""
        plain = self.beneath_aliases(shape)
        has_nil = isinstance(plain, s.ListOf | s.MapOf | s.AnyValue) or plain == BYTES
        return "nil" if has_nil else "pointer"

    def storage(self, owner: s.TypeId, field: s.Field) -> Storage:
        """How a struct holds one of its fields."""
        if field.required:  # A struct cannot hold itself, though a schema may ask for that.
            return "pointer" if self._cycles.leads_back(owner, field.shape) else "direct"
        return "maybe" if s.admits_null(field.shape) else self.nullable_storage(field.shape)

    def holding(self, owner: s.TypeId, field: s.Field) -> Holding:
        storage = self.storage(owner, field)
        return "optional" if storage == "pointer" or storage == "nil" else storage

    def _nullable_type(self, item: s.Shape) -> TypeNode:
        return self._stored_type(item, self.nullable_storage(item))

    def field_type(self, owner: s.TypeId, field: s.Field) -> TypeNode:
        return self._stored_type(field.shape, self.storage(owner, field))

    def _stored_type(self, shape: s.Shape, storage: Storage) -> TypeNode:
        if storage == "maybe":
            return self.maybe_type(self.type(shape))
        return self.optional_type(self.type(shape)) if storage == "pointer" else self.type(shape)

    def as_field(self, model: Expr, owner: s.TypeId, field: s.Field) -> Expr:
        storage = self.storage(owner, field)
        if storage == "maybe":
            return self.op(GoModelOps.SOME, model)
        return self._pointer(model) if storage == "pointer" else model

    def as_nullable(self, model: Expr, shape: s.Shape) -> Expr:
        return self._pointer(model) if self.nullable_storage(shape) == "pointer" else model

    def as_variant(self, model: Expr, union: s.TypeId, variant: s.Shape) -> Expr:
        held, name = self.as_nullable(model, variant), self.variant_name(union, variant)
        return self.op(GoModelOps.VARIANT, self.named(union), held, name)

    def as_named(self, model: Expr, type_id: s.TypeId) -> Expr:
        return self.op(GoModelOps.CAST, self.named(type_id), model)

    def _pointer(self, model: Expr) -> Expr:
        match model:
            case ir.Op(ir.Form(FillerOps.NEW_VALUE), args):
                return self.op(FillerOps.NEW_POINTER, *args)
            case ir.Op(ir.Form(ReadOps.READ), (Symbol(name, Home.RUNTIME), value)) if (
                name in _POOLED
            ):
                return self.op(ReadOps.READ, self.helper(_POOLED[name]), value)
            case _:
                return self.op(GoModelOps.POINTER_TO, model)


def _held_by_value(body: s.Body) -> list[s.Shape]:
    fields = body.fields if isinstance(body, s.Record | s.Tuple) else ()
    return [body.item] if isinstance(body, s.Alias) else [f.shape for f in fields if f.required]
