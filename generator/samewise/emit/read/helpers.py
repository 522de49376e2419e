"""The readers of values that have passed their checks, which leave much to runtime helpers."""

from abc import abstractmethod
from typing import ClassVar

from samewise.code import nodes as ir
from samewise.code.catalogue.core import ReadOps
from samewise.code.catalogue.strategies import HelperReaderOps
from samewise.code.catalogue.variants import Leaf
from samewise.code.nodes import Block, Expr, Symbol
from samewise.code.operations import Groups
from samewise.emit.read.reader import ReaderEmitter, Sink
from samewise.ir import shapes as s
from samewise.ir.checks import Kind
from samewise.plan import nodes as p


class HelperReader(ReaderEmitter):
    """Reading tests nothing, so the model of any value but a record is one expression."""

    OPERATIONS: ClassVar[Groups] = (HelperReaderOps,)

    def store(self, read: p.Read, value: Expr, sink: Sink) -> Block:
        match read.build:
            case p.OrNull(_, item):
                is_null, null = self.source.is_kind(value, Kind.NULL), HelperReaderOps.NULL
                model = self.lang.as_nullable(self._model(item, value), item.key.shape)
                return (*ir.when(is_null, (sink(self.lang.op(null)),)), sink(model))
            case p.Fields() as fields:
                return self._fields(fields)
            case p.Branches() as union:
                return self._union(union)
            case _:
                return (sink(self._model(read, value)),)

    @abstractmethod
    def _fields(self, plan: p.Fields) -> Block:
        """The body of the reader of a record or tuple."""

    def _leaf_reader(self, leaf: Leaf) -> Symbol:
        return self.lang.helper_for(HelperReaderOps.LEAF_READER[leaf])

    def _model(self, read: p.Read, value: Expr) -> Expr:
        """The expression that builds the value's model."""
        match read.build:
            case p.Wrap(type_id, inner):
                return self.lang.as_named(self._model(inner, value), type_id)
            case p.Elements(kind, item):
                model = self._elements("list" if kind == Kind.ARRAY else "map", item, value)
                if isinstance(shape := read.key.shape, s.MapOf) and shape.key:
                    return self.lang.with_enum_keys(model, shape.key)
                return model
            case _:
                return self._call(self.function(read), value)

    def _call(self, reader: Symbol, value: Expr) -> Expr:
        return self.lang.op(ReadOps.READ, reader, value)

    def _elements(self, container: str, item: p.Read, value: Expr) -> Expr:
        return self.lang.op(HelperReaderOps.ELEMENTS[container], value, self.function(item))
