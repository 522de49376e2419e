"""How a rule in Go converts and makes its values."""

from collections.abc import Sequence
from typing import ClassVar

from samewise.code import nodes as ir
from samewise.code.catalogue.rules import NumberOps
from samewise.code.nodes import Expr, Home, Symbol
from samewise.code.operations import CodeOperation, Groups
from samewise.emit.rules.values import RuleValues
from samewise.ir import rules as t
from samewise.ir import shapes as s
from samewise.targets.go.language import BYTES, Go
from samewise.targets.go.operations import GoModelOps, GoValueOps


class GoValues(RuleValues):
    """Keeps the compiler from giving a constant another type, or more precision, than CEL's."""

    OPERATIONS: ClassVar[Groups] = (GoValueOps,)
    lang: Go

    def convert(self, value: Expr, source: s.Shape, target: s.Shape) -> Expr:
        lang = self.lang
        if lang.type(source) == lang.type(target):
            return value
        if (source, target) == (s.DECIMAL, s.ANY):
            return lang.op(GoValueOps.DECIMAL_AS_VALUE, value)
        if isinstance(value, ir.Literal) and value.type and target == s.ANY:
            value = lang.op(GoModelOps.CAST, value.type, value)
        return lang.op(GoModelOps.CAST, lang.type(target), value)

    def record(self, owner: s.TypeId, keys: set[str], values: Sequence[Expr]) -> Expr:
        return self.lang.op(GoModelOps.RECORD, self.lang.named(owner), *values)

    def common_member(self, place: Expr, shape: s.Shape, own: s.Shape) -> Expr:
        if s.native_name(shape) or shape == s.DECIMAL:
            return place
        return self.lang.op(GoModelOps.CAST, self.lang.type(shape), place)

    def arithmetic(self, operation: CodeOperation, operands: Sequence[Expr]) -> Expr:
        """Go would do arithmetic on constants while compiling, and with more precision."""
        if operation is not NumberOps.DOUBLE_UNARY["abs"] and all(map(_is_constant, operands)):
            operands = (*operands[:-1], self.lang.op(GoValueOps.COMPUTED, operands[-1]))
        return super().arithmetic(operation, operands)

    def or_default(self, place: Expr, default: Expr, member: t.Member) -> Expr:
        if self.lang.storage(member.record, member.field) != "nil":
            return super().or_default(place, default, member)
        plain = self.lang.beneath_aliases(member.type)
        is_list = isinstance(plain, s.ListOf) or plain == BYTES
        return self.lang.op(GoValueOps.NIL_OR["list" if is_list else "map"], place, default)


def _is_constant(operand: Expr) -> bool:
    if ir.is_op(operand, GoModelOps.CAST):
        return _is_constant(operand.args[1])
    return isinstance(operand, ir.Literal) or (
        isinstance(operand, Symbol) and operand.home is Home.MODELS
    )
