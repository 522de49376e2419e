"""Writes a model as plain values for the encoder, and puts a codec together."""

from typing import ClassVar

from samewise.code import nodes as ir
from samewise.code.catalogue.core import SyntaxOps, ValueOps
from samewise.code.catalogue.strategies import CallOps, TreeOps
from samewise.code.nodes import Block, Expr, M, Symbol, when
from samewise.code.operations import Groups
from samewise.emit.codec import CodecMaker
from samewise.emit.module import Section, draft
from samewise.emit.read.reader import ReaderEmitter
from samewise.emit.write.writer import WriterEmitter
from samewise.ir import shapes as s
from samewise.plan import nodes as p
from samewise.targets.python.language import TABLES, Python, goes_by_table
from samewise.targets.python.operations import DictWriterOps, PythonModelOps

_MEMBERS = Symbol("members")


def _with_strings(lang: Python, value: Expr, shape: s.Shape) -> Expr:
    """The value as the encoder must get it, which would misspell some decimals."""
    strings = lang.decimal_strings
    if strings.is_mixed(shape):
        return lang.op(DictWriterOps.WITH_STRINGS_AT, value, *strings.paths(shape))
    return lang.op(DictWriterOps.WITH_STRINGS, value) if strings.is_any_in(shape) else value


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
        owner, members = shape.id, _MEMBERS
        extras = [lang.extras(M, owner)] if record.extras else []
        written_extras = [_with_strings(lang, x, s.MapOf(record.extras or s.ANY)) for x in extras]
        if keys := record.withheld:
            written_extras = [lang.op(PythonModelOps.WITHOUT, x, *keys) for x in written_extras]
        if goes_by_table(record):
            table = self._keys(owner, record)
            return self._by_table(
                lang.op(DictWriterOps.WRITE_BY_TABLE, table, *written_extras), record
            )

        def member(field: s.Field) -> Expr:
            return _with_strings(lang, lang.field(M, owner, field), field.shape)

        optional = (index for index, field in enumerate(record.fields) if not field.required)
        first = next(optional, len(record.fields))
        pairs = (lang.op(SyntaxOps.PAIR, f.key, member(f)) for f in record.fields[:first])
        lines: Block = (
            ir.Let(
                members, lang.op(PythonModelOps.TABLE, *pairs), lang.op(DictWriterOps.MEMBERS_TYPE)
            ),
        )
        for field in record.fields[first:]:
            store = ir.Assign(lang.op(TreeOps.MEMBER, members, field.key), member(field))
            lines += when(self._is_present(owner, field), (store,))
        for more, written in zip(extras, written_extras, strict=True):
            lines += when(more, (ir.Do(lang.op(DictWriterOps.ADD_MEMBERS, members, written)),))
        return (*lines, ir.Return(members))

    def _by_table(self, written: Expr, record: s.Record) -> Block:
        lang, lines = self.lang, ir.Block()
        for field in record.fields:
            member = lang.op(TreeOps.MEMBER, _MEMBERS, field.key)
            if (prepared := _with_strings(lang, member, field.shape)) is not member:
                store = ir.Assign(member, prepared)
                lines += when(lang.op(ValueOps.HAS, _MEMBERS, field.key), (store,))
        if not lines:
            return (ir.Return(written),)
        return (ir.Let(_MEMBERS, written), *lines, ir.Return(_MEMBERS))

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

    def __init__(self, readers: ReaderEmitter, writers: WriterEmitter | None) -> None:
        super().__init__(readers, writers)
        self.reads: dict[str, p.Read] = {}
        """How each codec reads a document, by its name."""

    def _codec(self, name: str, shape: s.Shape, check: Symbol, read: p.Read) -> Expr:
        lang, self.reads[name] = self.lang, read
        functions = map(lang.outermost, (self.readers.function(read), check))
        prepared, prepare = _with_strings(lang, M, shape), list[Expr]()
        if prepared is not M:
            parameter, body = (M, lang.type(shape)), (ir.Return(prepared),)
            prepare.append(ir.Lambda(parameter, lang.type(s.ANY), body, False))
        if keys := lang.withheld.within(shape):
            prepare.append(lang.op(DictWriterOps.WITHHELD, *keys))
        return lang.op(CallOps.CALL, lang.helper("Codec"), *functions, name, TABLES, *prepare)
