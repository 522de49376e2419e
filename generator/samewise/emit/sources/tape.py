"""Input that the runtime's scanner has made into a tape of tokens, on which a value is a place."""

from collections.abc import Sequence
from typing import ClassVar

from samewise.code import nodes as ir
from samewise.code.catalogue.core import SyntaxOps
from samewise.code.catalogue.strategies import TapeOps
from samewise.code.nodes import Expr, Symbol
from samewise.code.operations import Groups
from samewise.emit.sources.source import InputSource, KindByKind
from samewise.ir.checks import NUMBER, Comparison, Kind, Value


class TapeSource(InputSource):
    """A token has to be asked its kind before it is asked for its text or its number."""

    OPERATIONS: ClassVar[Groups] = (TapeOps,)

    def is_literal(self, value: Expr, wanted: Value) -> Expr:
        if wanted.kind == Kind.BOOLEAN:
            return self.lang.op(TapeOps.IS_TRUTH, value, self.lang.literal(wanted.json))
        if wanted.kind != NUMBER:
            return self.is_kind(value, wanted.kind)
        assert isinstance(wanted.json, int | float)
        return ir.every([self.is_kind(value, NUMBER), self.bound(value, "==", wanted.json)])

    def _plain_bound(self, value: Expr, op: Comparison, limit: int | float) -> Expr:
        order = self.lang.op(TapeOps.COMPARE, value, self._double(limit))
        return self.lang.op(SyntaxOps.COMPARE[op], order, 0)

    def is_one_of(self, text: Expr, strings: Sequence[str], is_string: Expr) -> Expr:
        return ir.every([is_string, super().is_one_of(text, strings, is_string)])

    def is_in_set(self, text: Expr, strings: Symbol, is_string: Expr) -> Expr:
        return ir.every([is_string, super().is_in_set(text, strings, is_string)])

    def _double(self, number: int | float) -> Expr:
        """The literal of a number that is compared with a double."""
        return self.lang.literal(number)


class CountedTape(TapeSource, KindByKind):
    """A tape whose sizes are never below zero, so that linters object to `<= 0`."""

    def size(self, value: Expr, kind: Kind, op: Comparison, limit: int) -> Expr:
        return super().size(value, kind, "==" if (op, limit) == ("<=", 0) else op, limit)
