"""Writes a model as plain values for the encoder, and puts a codec together."""

from typing import ClassVar

from samewise.code import nodes as ir
from samewise.code.catalogue.core import SyntaxOps
from samewise.code.catalogue.strategies import CallOps, TreeOps
from samewise.code.nodes import Block, Expr, M, Symbol, when
from samewise.code.operations import Groups
from samewise.emit.codec import CodecMaker
from samewise.emit.module import Section, draft
from samewise.emit.write.writer import WriterEmitter
from samewise.ir import shapes as s
from samewise.plan import nodes as p
from samewise.targets.python.language import TABLES, Python, goes_by_table
from samewise.targets.python.operations import DictWriterOps, PythonModelOps


class DictWriter(WriterEmitter):
    """Only records have writers. The encoder knows every other value."""

    OPERATIONS: ClassVar[Groups] = (DictWriterOps,)
    lang: Python

    def _signature(self, shape: s.Shape, body: Block) -> Expr:
        return self.lang.op(DictWriterOps.SIGNATURE, self.lang.type(shape))

    def _body(self, shape: s.Shape) -> Block:
        """One level of a record. The encoder calls back for each model that it meets."""
        lang, record = self.lang, self.lang.body(shape)
        assert isinstance(record, s.Record) and isinstance(shape, s.Named)
        owner, members = shape.id, Symbol("members")
        extras = [lang.extras(M, owner)] if record.extras else []
        if goes_by_table(record):
            return (
                ir.Return(
                    lang.op(DictWriterOps.WRITE_BY_TABLE, self._keys(owner, record), *extras)
                ),
            )
        optional = (index for index, field in enumerate(record.fields) if not field.required)
        first = next(optional, len(record.fields))
        pairs = (
            lang.op(SyntaxOps.PAIR, f.key, lang.field(M, owner, f)) for f in record.fields[:first]
        )
        lines: Block = (
            ir.Let(
                members, lang.op(PythonModelOps.TABLE, *pairs), lang.op(DictWriterOps.MEMBERS_TYPE)
            ),
        )
        for field in record.fields[first:]:
            store = ir.Assign(
                lang.op(TreeOps.MEMBER, members, field.key), lang.field(M, owner, field)
            )
            lines += when(self._is_present(owner, field), (store,))
        for more in extras:
            lines += when(more, (ir.Do(lang.op(DictWriterOps.ADD_MEMBERS, members, more)),))
        return (*lines, ir.Return(members))

    def _keys(self, owner: s.TypeId, record: s.Record) -> Symbol:
        lang, name = self.lang, self.lang.types[owner].name
        rows = (
            lang.op(
                DictWriterOps.KEY_ROW, lang.names.fields(owner)[f.key], f.key, lang.absent(owner, f)
            )
            for f in record.fields
        )
        value = lang.op(PythonModelOps.TABLE, ir.Rows(tuple(rows)))
        table = draft(
            value, "says how to write each field of", name, lang.op(DictWriterOps.KEY_TABLE_TYPE)
        )
        return self.module.constant([f"{name} keys by field"], table, Section.TABLES)


class TableCodec(CodecMaker):
    """A codec of a reader and a check. It finds the writers in the package's tables."""

    lang: Python

    def _codec(self, name: str, shape: s.Shape, check: Symbol, read: p.Read) -> Expr:
        lang = self.lang
        functions = map(lang.outermost, (self.readers.function(read), check))
        return lang.op(CallOps.CALL, lang.helper("Codec"), *functions, name, TABLES)
