"""Rust's types and literals."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from samewise.code import nodes as ir
from samewise.code.catalogue.core import SyntaxOps, ValueOps
from samewise.code.catalogue.strategies import WrapperOps
from samewise.code.forms import Operators
from samewise.code.nodes import Expr, Level, Symbol, TypeNode
from samewise.code.operations import CodeOperation, Groups
from samewise.code.runtime import Runtime, runtime_files
from samewise.code.text import is_visible
from samewise.code.types import OptionalType, ScalarType
from samewise.emit.type_systems.wrappers import MOST_COUNTED, WrapperLanguage
from samewise.ir import shapes as s
from samewise.ir.contract import Contract
from samewise.support.identifiers import in_ascii, snake
from samewise.support.json import Json
from samewise.targets.rust import KEYWORDS, TARGET
from samewise.targets.rust.boxes import Boxes
from samewise.targets.rust.links import Links
from samewise.targets.rust.names import RustNames
from samewise.targets.rust.operations import BorrowingOps, BoxingOps, PropagationOps, RustModelOps
from samewise.targets.rust.spellings import INTEGER_TYPES, SPELLINGS

_MODULES = {
    "std": "fmt",
    "std::borrow": "Borrow Cow",
    "std::cell": "Cell OnceCell RefCell",
    "std::cmp": "Ordering",
    "std::collections": "BTreeMap HashMap HashSet VecDeque",
    "std::rc": "Rc",
    "std::sync": "OnceLock",
}
FIELDS_SUFFIX = "_Fields"
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"}


def quoted(text: str) -> str:
    """A string literal, with Rust's escapes for whatever is invisible."""

    def spell(found: re.Match[str]) -> str:
        is_shown = is_visible(found[0]) and found[0] != "\N{SOFT HYPHEN}"
        return _ESCAPES.get(found[0]) or (found[0] if is_shown else f"\\u{{{ord(found[0]):x}}}")

    return '"' + re.sub(r"[^ !#-\[\]-~]", spell, text) + '"'


@dataclass(frozen=True, slots=True, eq=False)
class BoxType(TypeNode):
    """A Box."""

    item: TypeNode


class Rust(WrapperLanguage):
    """It marks each place that may need a Box or a copy, and its passes settle which do."""

    OPERATIONS: ClassVar[Groups] = (RustModelOps, BoxingOps, BorrowingOps, PropagationOps)
    RUNTIME = Runtime(
        "rust",
        TARGET.comment,
        runtime_files(
            "rust",
            "values.rs natives.rs decimals.rs bytes.rs links.rs codec.rs building.rs tape.rs "
            "digits.rs numbers.rs sets.rs scanner.rs findings.rs report.rs patterns.rs readers.rs "
            "writer.rs rules.rs times.rs secrets.rs conversions.rs serde_types.rs "
            "serde_reading.rs serde_writing.rs serde_formats.rs",
        ),
        {name: module for module, names in _MODULES.items() for name in names.split()},
    )
    OPERATORS = Operators({}, dict.fromkeys("!*&-", Level.UNARY), {})
    SPELLINGS = SPELLINGS
    KEYWORDS = KEYWORDS
    SELF = Symbol("model")
    names: RustNames

    def __init__(self, contract: Contract) -> None:
        super().__init__(contract, RustNames(contract))
        self.boxes = Boxes(contract.types)
        self.links = Links(contract.types, self.boxes)

    # Names and literals

    def function_name(self, words: str) -> str:
        return self.names.field_case(in_ascii(words))

    def variable_name(self, words: str) -> str:
        return self.function_name(words)

    @staticmethod
    def codec_name(type_name: str) -> str:
        stem = type_name.rstrip("_")
        return f"{snake(stem).upper()}{type_name.removeprefix(stem)}_CODEC"

    def literal(self, value: Json) -> Expr:
        return ir.Literal(quoted(value)) if isinstance(value, str) else super().literal(value)

    def parameter(self, local: Symbol, body: ir.Block) -> Expr:
        return local if ir.uses(body, local) else ir.Literal("_")

    def constant(self, value: Json, shape: s.Shape) -> Expr:
        type_ = self.type(shape)
        if isinstance(shape, s.Named):
            name = ir.Literal(self.names.constants(shape.id)[value])
            return self.op(WrapperOps.CONSTANT, self.named(shape.id), name)
        if isinstance(type_, OptionalType):
            return self.op(WrapperOps.TYPED_NULL, type_.item)
        if value is None:
            return self.op(WrapperOps.JSON_NULL)
        if isinstance(value, str):
            return self.op(BorrowingOps.TEXT_PLACE, value)
        if isinstance(value, bool) or not isinstance(type_, ScalarType):
            return self.literal(value)
        assert isinstance(value, int | float)
        if type_.name in s.DOUBLES:
            return self.literal(float(value))
        value = int(value)
        is_long = abs(value) > MOST_COUNTED
        return ir.Literal(f"{value}_{INTEGER_TYPES[type_.name]}" if is_long else str(value))

    def label_pattern(self, subject: Expr, labels: Sequence[Expr]) -> Expr:
        """The pattern by which a subject matches any of some literals. A tag may be absent."""
        joined = ir.Literal(" | ".join(x.text for x in labels if isinstance(x, ir.Literal)))
        return self.op(WrapperOps.SOME, joined) if ir.is_op(subject, ValueOps.TAG) else joined

    def label_test(self, subject: Expr, labels: Sequence[Expr]) -> Expr:
        """Whether a text, a tag or an index is one of some literals."""
        test = SyntaxOps.COMPARE["=="] if len(labels) == 1 else RustModelOps.IS_AMONG
        return self.op(test, subject, self.label_pattern(subject, labels))

    # Types

    def box_type(self, item: TypeNode) -> TypeNode:
        """The type of a Box of the item."""
        return BoxType(self.op(RustModelOps.BOX_TYPE, item), item)

    def _nullable_type(self, item: s.Shape) -> TypeNode:
        type_ = self.type(item)
        return self.optional_type(self.box_type(type_) if self.boxes.of_nullable(item) else type_)

    def fields_type(self, owner: s.TypeId) -> Symbol:
        """The struct with the fields of a record that ends a chain of types."""
        own = self.named(owner)
        return replace(own, name=f"{own.name}{FIELDS_SUFFIX}")

    # Models

    def marked(self, marker: CodeOperation, value: Expr, shape: s.Shape, *owner: s.TypeId) -> Expr:
        """The value inside one of the boxing pass's markers, if its shape can be boxed at all."""
        if not isinstance(shape, s.Named):
            return value
        return self.op(marker, value, *(self.type(s.Named(i)) for i in (shape.id, *owner)))

    def field(self, model: Expr, owner: s.TypeId, field: s.Field) -> Expr:
        place = super().field(model, owner, field)
        if not field.required:
            return place
        return self.marked(BoxingOps.OUT_OF_FIELD, place, field.shape, owner)

    def as_field(self, model: Expr, owner: s.TypeId, field: s.Field) -> Expr:
        model = self.marked(BoxingOps.INTO_FIELD, model, field.shape, owner)
        if field.required:
            return model
        is_maybe = self.holding(owner, field) == "maybe"
        return self.op(WrapperOps.TO_MAYBE if is_maybe else WrapperOps.SOME, model)

    def as_nullable(self, model: Expr, shape: s.Shape) -> Expr:
        return self.op(WrapperOps.SOME, self.marked(BoxingOps.INTO_NULLABLE, model, shape))

    def as_variant(self, model: Expr, union: s.TypeId, variant: s.Shape) -> Expr:
        name = self.variant_name(union, variant)
        return self.op(RustModelOps.VARIANT, self.named(union), model, name)

    def as_named(self, model: Expr, type_id: s.TypeId) -> Expr:
        body, found = self.types[type_id].body, super().as_named(model, type_id)
        is_closed = isinstance(body, s.Enum) and not body.is_open
        return self.op(PropagationOps.TRY, found) if is_closed else found

    def beneath(self, model: Expr, type_id: s.TypeId) -> Expr:
        body = self.types[type_id].body
        if isinstance(body, s.Enum) and body.base == s.STRING:
            return self.op(BorrowingOps.TEXT_PLACE, self.op(BorrowingOps.AS_STR, model))
        return super().beneath(model, type_id)

    def struct(self, owner: s.TypeId) -> s.Record | s.Tuple:
        """The body of a definition that is a struct."""
        body = self.types[owner].body
        assert isinstance(body, s.Record | s.Tuple)
        return body

    def absent(self, owner: s.TypeId, field: s.Field) -> Expr:
        """What stands for the field while its member is absent."""
        return self.op(RustModelOps.ABSENT[self.holding(owner, field)])

    def no_extras(self, owner: s.TypeId) -> Expr:
        """The empty map of a record's undeclared members, or list of a tuple's further items."""
        is_record = isinstance(self.types[owner].body, s.Record)
        return self.op(RustModelOps.NO_EXTRAS["object" if is_record else "array"])

    def record(self, owner: s.TypeId, rows: Sequence[Expr]) -> Expr:
        """The literal of a struct, with a row for each field."""
        if not self.links.ends_chain(owner):
            return self.op(RustModelOps.RECORD, self.named(owner), ir.Rows(tuple(rows)))
        fields = self.op(RustModelOps.RECORD, self.fields_type(owner), ir.Rows(tuple(rows)))
        return self.op(RustModelOps.LINKED, self.named(owner), fields)
