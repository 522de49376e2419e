"""Go's tape, on which a parsed value is an index and a set of kinds is a mask."""

import functools
from typing import ClassVar

from samewise.code import nodes as ir
from samewise.code.catalogue.core import SyntaxOps, ValueOps
from samewise.code.nodes import Expr
from samewise.code.operations import Groups
from samewise.emit.sources.source import KeyCursor
from samewise.emit.sources.tape import TapeSource
from samewise.ir.checks import Comparison, Kind, kind_names
from samewise.targets.go.operations import MaskOps


class GoTape(TapeSource, KeyCursor):
    """One call asks a token about several kinds."""

    OPERATIONS: ClassVar[Groups] = (MaskOps,)
    MOST_COMPARED = 4

    def is_kind(self, value: Expr, kinds: Kind) -> Expr:
        lang = self.lang
        flags: list[Expr] = [lang.helper(f"kind{name.title()}") for name in kind_names(kinds)]
        if not flags:
            return ir.FALSE
        mask = functools.reduce(functools.partial(lang.op, MaskOps.EITHER_KIND), flags)
        return lang.op(MaskOps.IS_KIND, value, mask)

    def size(self, value: Expr, kind: Kind, op: Comparison, limit: int) -> Expr:
        if (kind, op, limit) == (Kind.STRING, ">=", 1):
            return self.lang.op(SyntaxOps.COMPARE["!="], self.lang.op(ValueOps.TEXT, value), "")
        return super().size(value, kind, op, limit)
