"""Puts a `Box` in the fields that need one, and in the code that fills and reads those."""

from dataclasses import replace

from samewise.code import nodes as ir
from samewise.code.catalogue.rules import RuleOps
from samewise.code.declarations import (
    ModelDeclarations,
    StructDeclaration,
    StructField,
    TypeDeclaration,
)
from samewise.code.nodes import Expr
from samewise.code.types import NamedType
from samewise.ir import shapes as s
from samewise.targets.rust.language import Rust
from samewise.targets.rust.operations import BorrowingOps, BoxingOps
from samewise.targets.rust.passes.base import RustPass

_FIELDS = (BoxingOps.INTO_FIELD, BoxingOps.OUT_OF_FIELD)
_NULLABLES = (BoxingOps.INTO_NULLABLE, BoxingOps.OUT_OF_NULLABLE)


def box_fields(lang: Rust, models: ModelDeclarations) -> ModelDeclarations:
    """The declarations, with a `Box` in each field that is recursive or enormous."""

    def field(owner: s.TypeId, each: StructField) -> StructField:
        if not lang.boxes.of_field(owner, each.member.shape):
            return each
        box = lang.box_type(lang.type(each.member.shape))
        return replace(each, type=box if each.member.required else lang.optional_type(box))

    def declaration(each: TypeDeclaration) -> TypeDeclaration:
        if not isinstance(each, StructDeclaration):
            return each
        return replace(each, fields=tuple(field(each.id, own) for own in each.fields))

    return replace(models, types=tuple(map(declaration, models.types)))


class Boxing(RustPass):
    """Replaces each marker of `BoxingOps` with a `Box::new`, a `*`, or the value alone."""

    def operation(self, op: ir.Op) -> Expr:
        entry, lang = op.form.entry, self.lang
        match op.args if entry in _FIELDS or entry in _NULLABLES else ():
            case value, NamedType(id=held), NamedType(id=owner):
                is_boxed = lang.boxes.of_field(owner, s.Named(held))
            case value, NamedType(id=held):
                is_boxed = lang.boxes.of_nullable(s.Named(held))
            case _:
                return op
        if not is_boxed:
            return value
        if entry in (BoxingOps.INTO_FIELD, BoxingOps.INTO_NULLABLE):
            return lang.op(BoxingOps.BOX, value)
        if ir.is_op(value, RuleOps.OR_DEFAULT):  # The default is in no Box.
            return lang.op(BorrowingOps.OR_ELSE["dereferenced"], *value.args[:2])
        return lang.op(BoxingOps.UNBOX, value)
