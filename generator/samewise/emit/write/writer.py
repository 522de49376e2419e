"""What every strategy for writing a model has in common."""

from abc import ABC, abstractmethod
from typing import ClassVar

from samewise.code import nodes as ir
from samewise.code.catalogue.rules import RuleOps
from samewise.code.catalogue.strategies import WriteOps
from samewise.code.nodes import Block, Expr, Symbol
from samewise.code.operations import Groups
from samewise.emit.module import Module, Section, shape_label
from samewise.emit.variants import VariantAccess
from samewise.ir import shapes as s


class WriterEmitter(ABC):
    """Writes each writer when it is first asked for."""

    def __init__(self, module: Module, variants: VariantAccess) -> None:
        self.module, self.lang, self.variants = module, module.lang, variants

    def function(self, shape: s.Shape) -> Symbol:
        """The function that writes a model of the shape."""

        def write() -> tuple[Expr, Block]:
            body = self._body(shape)
            return self._signature(shape, body), body

        names = [f"write {shape_label(self.lang.types, shape)}"]
        return self.module.function(Section.WRITERS, shape, names, write)

    @abstractmethod
    def _body(self, shape: s.Shape) -> Block:
        """The statements that write the model `m`."""

    @abstractmethod
    def _signature(self, shape: s.Shape, body: Block) -> Expr: ...

    def _is_present(self, owner: s.TypeId, field: s.Field) -> Expr:
        lang, holding = self.lang, self.lang.holding(owner, field)
        if holding == "direct":
            return ir.TRUE
        return ir.negate(lang.op(RuleOps.IS_ABSENT[holding], lang.field(ir.M, owner, field)))


class StreamWriter(WriterEmitter):
    """Writes JSON text to the runtime's writer `w`, whose helpers write the scalars."""

    OPERATIONS: ClassVar[Groups] = (WriteOps,)

    def function(self, shape: s.Shape) -> Symbol:
        match shape:
            case s.AnyValue():
                return self.lang.helper_for(WriteOps.LEAF_WRITER["any"])
            case s.Scalar(name) | s.Const(_, s.Scalar(name)):
                return self.lang.helper_for(WriteOps.LEAF_WRITER[name])
        return super().function(shape)

    def _signature(self, shape: s.Shape, body: Block) -> Expr:
        lang = self.lang
        return lang.op(WriteOps.SIGNATURE, lang.type(shape), lang.parameter(ir.M, body))
