"""The strategies that put a type's check, reader and writer together as its codec."""

from abc import ABC, abstractmethod

from samewise.code.catalogue.strategies import ScanOps
from samewise.code.nodes import Expr, Home, Symbol
from samewise.emit.language import Language
from samewise.emit.read.reader import ReaderEmitter
from samewise.emit.write.writer import WriterEmitter
from samewise.ir import shapes as s
from samewise.ir.checks import CheckId
from samewise.plan import nodes as p


class CodecMaker(ABC):
    """Makes the value of a codec, and so asks for the functions that it is made of."""

    def __init__(self, readers: ReaderEmitter, writers: WriterEmitter | None) -> None:
        self.lang, self.readers, self.writers = readers.lang, readers, writers

    def value(self, name: str, shape: s.Shape, check: CheckId) -> Expr:
        """A codec, called `name` in errors, for values of the shape that pass the check."""
        read, checks = self.readers.planner.entry(shape, check), self.readers.checks
        checks.conditions.place = check
        return self._codec(name, shape, checks.function(check), read)

    @abstractmethod
    def _codec(self, name: str, shape: s.Shape, check: Symbol, read: p.Read) -> Expr: ...


class ThreePartCodec(CodecMaker):
    """A codec of a check, a ScanningReader's reader and a writer."""

    writers: WriterEmitter

    def _codec(self, name: str, shape: s.Shape, check: Symbol, read: p.Read) -> Expr:
        functions = check, self.readers.function(read), self._writer(shape)
        return self.lang.op(ScanOps.CODEC, self.lang.type(shape), *functions)

    def _writer(self, shape: s.Shape) -> Expr:
        return self.writers.function(shape)


def codec_symbol(lang: Language, entry: s.Entry) -> Symbol:
    """The public name of an entry's codec."""
    return Symbol(lang.codec_name(entry.name), Home.CODEC)
