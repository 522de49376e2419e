"""Reads a record into its struct in place, as copying a wide one costs more than filling it."""

from functools import partial
from typing import ClassVar

from samewise.code import nodes as ir
from samewise.code.catalogue.strategies import ScanOps
from samewise.code.nodes import Block, Expr, M, Symbol, V
from samewise.code.operations import Groups
from samewise.emit.module import Section, shape_label
from samewise.emit.read.scanning import ScanningReader
from samewise.ir import shapes as s
from samewise.plan import nodes as p
from samewise.targets.go.language import BYTES, Go
from samewise.targets.go.operations import FillerOps

_SLOT_BYTES = {s.ListOf: 24, s.AnyValue: 16, s.Nullable: 16}


def _slot_bytes(shape: s.Shape) -> int:
    """What a field of this shape takes in its struct while its member is absent."""
    return _SLOT_BYTES.get(s.ListOf if shape == BYTES else type(shape), 8)


class FillingReader(ScanningReader):
    """Each record has a filler, and a reader that calls it only where a function is needed."""

    OPERATIONS: ClassVar[Groups] = (FillerOps,)
    lang: Go

    def _is_record(self, key: p.Key) -> bool:
        return isinstance(self.lang.body(key.shape), s.Record)

    def _filler(self, key: p.Key) -> Symbol:
        def write() -> tuple[Expr, Block]:
            body = self._guards(key) + self.store(self.planner.reader(key), V, self._give)
            return self.lang.op(FillerOps.SIGNATURE, self.lang.type(key.shape)), body

        names = [f"fill {shape_label(self.lang.types, key.shape)}"]
        return self.module.function(Section.READERS, ("fill", key), names, write)

    def _filled(self, key: p.Key, value: Expr) -> Expr:
        lang = self.lang
        return lang.op(FillerOps.NEW_VALUE, self._filler(key), value, lang.type(key.shape))

    def _definition(self, key: p.Key) -> tuple[Expr, Block]:
        if not self._is_record(key):
            return super()._definition(key)
        signature = self.lang.op(ScanOps.SIGNATURE, self.lang.type(key.shape), V)
        return signature, (ir.Return(self._filled(key, V)),)

    def _model(self, read: p.Read, value: Expr) -> Expr:
        if isinstance(read.build, p.Delegate) and self._is_record(read.build.key):
            return self._filled(read.build.key, value)
        return super()._model(read, value)

    def _elements(self, container: str, item: p.Read, value: Expr) -> Expr:
        if container == "list" and self._is_record(item.key):
            return self.lang.op(FillerOps.FILL_LIST, value, self._filler(item.key))
        return super()._elements(container, item, value)

    def _guards(self, key: p.Key) -> Block:
        body = self.lang.body(key.shape)
        if not isinstance(body, s.Record | s.Tuple | s.Union):
            return ()
        return self._reserve(sum(map(_slot_bytes, s.inner_shapes(body))))

    def _start(self, owner: s.TypeId) -> Block:
        is_tuple = isinstance(self.lang.types[owner].body, s.Tuple)
        return (ir.Let(M, None, self.lang.named(owner)),) if is_tuple else ()

    def _stored(self, owner: s.TypeId, each: p.FieldRead) -> Block:
        field, write = each.field, partial(super()._stored, owner, each)
        name, storage = self.lang.names.fields(owner)[field.key], self.lang.storage(owner, field)
        return self.module.repeated(("read", name, field.shape, storage), write)

    def _set(self, owner: s.TypeId, field: s.Field, model: Expr) -> ir.Statement:
        place, held = self.lang.field(M, owner, field), self.lang.as_field(model, owner, field)
        if ir.is_op(held, FillerOps.NEW_VALUE):
            return ir.Do(self.lang.op(FillerOps.FILL_FIELD, place, *held.args[:2]))
        return ir.Assign(place, held)

    def _finish(self, owner: s.TypeId) -> Expr:
        return M
