"""Input that the language's own JSON parser has made into a tree of its own values."""

from typing import ClassVar

from samewise.code.catalogue.core import SyntaxOps
from samewise.code.catalogue.strategies import TreeOps
from samewise.code.nodes import Expr
from samewise.code.operations import Groups
from samewise.emit.sources.source import KindByKind
from samewise.ir.checks import Comparison, Value


class TreeSource(KindByKind):
    """A parsed value can be compared as it is, and an object's member can be looked up."""

    OPERATIONS: ClassVar[Groups] = (TreeOps,)

    def is_literal(self, value: Expr, wanted: Value) -> Expr:
        return self.lang.op(SyntaxOps.COMPARE["=="], value, self.lang.literal(wanted.json))

    def _plain_bound(self, value: Expr, op: Comparison, limit: int | float) -> Expr:
        number = self.lang.op(TreeOps.NUMBER, value)
        return self.lang.op(SyntaxOps.COMPARE[op], number, self.lang.literal(limit))
