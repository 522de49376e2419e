"""The writer that hands the runtime each value with its writer, and leaves the commas to it."""

from typing import ClassVar

from samewise.code import nodes as ir
from samewise.code.catalogue.rules import RuleOps
from samewise.code.catalogue.strategies import CallWriterOps, WriteOps
from samewise.code.nodes import Block, Expr
from samewise.code.operations import Groups
from samewise.emit.type_systems.wrappers import WrapperLanguage
from samewise.emit.write.writer import StreamWriter
from samewise.ir import shapes as s


class CallWriter(StreamWriter):
    """The runtime keeps the path, to say where a model cannot be written."""

    OPERATIONS: ClassVar[Groups] = (CallWriterOps,)
    lang: WrapperLanguage

    def _body(self, shape: s.Shape) -> Block:
        lang, model = self.lang, self.lang.op(RuleOps.LENT, ir.M)
        match lang.body(shape) or shape, shape:
            case s.ListOf(item), _:
                return (ir.Do(lang.op(WriteOps.ELEMENTS["list"], model, self.function(item))),)
            case s.MapOf(item), _:
                return (ir.Do(lang.op(WriteOps.ELEMENTS["map"], model, self.function(item))),)
            case s.Nullable(item), _:
                return (ir.Do(lang.op(CallWriterOps.NULLABLE, model, self.function(item))),)
            case s.Alias(item) | s.Enum(item), s.Named(type_id):
                return (self._write(item, lang.beneath(model, type_id)),)
            case s.Union(), s.Named(type_id):
                return self.variants.by_variant(ir.M, type_id, self._write_variant)
            case s.Record() | s.Tuple() as body, s.Named(type_id):
                return self._fields(model, type_id, body)
            case _:
                raise AssertionError("the runtime writes scalars")

    def _write(self, shape: s.Shape, value: Expr) -> ir.Statement:
        return ir.Do(self.lang.op(WriteOps.WRITE, self.function(shape), value))

    def _write_variant(self, shape: s.Shape, value: Expr) -> Block:
        return self._write(shape, value), ir.Return(None)

    def _fields(self, model: Expr, owner: s.TypeId, body: s.Record | s.Tuple) -> Block:
        lang, kind = self.lang, "object" if isinstance(body, s.Record) else "array"
        if kind == "object" and body.extras:
            calls = [lang.op(CallWriterOps.OPEN_WITH_OTHERS, lang.extras(model, owner))]
        else:
            calls = [lang.op(WriteOps.OPEN[kind])]
        for field in body.fields:
            holding, shape = lang.holding(owner, field), field.shape
            shape = shape.item if holding == "maybe" and isinstance(shape, s.Nullable) else shape
            place, writer = lang.field(model, owner, field), self.function(shape)
            if kind == "object":
                calls.append(lang.op(CallWriterOps.FIELD[holding], field.key, place, writer))
            else:
                calls.append(lang.op(CallWriterOps.ITEM[holding], place, writer))
        if body.extras:
            writer = self.function(body.extras)
            calls.append(lang.op(WriteOps.REST[kind], lang.extras(model, owner), writer))
        return tuple(map(ir.Do, [*calls, lang.op(WriteOps.CLOSE[kind])]))
