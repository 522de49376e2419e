"""How a rule in TypeScript converts and makes its values."""

from collections.abc import Sequence
from typing import ClassVar

from samewise.code import nodes as ir
from samewise.code.catalogue.core import SyntaxOps
from samewise.code.nodes import Expr
from samewise.code.operations import Groups
from samewise.emit.rules.values import StructuralValues
from samewise.ir import rules as t
from samewise.ir import shapes as s
from samewise.support.json import SAFE_MAX
from samewise.targets.typescript import literals
from samewise.targets.typescript.language import TypeScript
from samewise.targets.typescript.operations import BigintOps


class BigintValues(StructuralValues):
    """A rule's integer is a bigint, except where a plain number is sure to hold it."""

    OPERATIONS: ClassVar[Groups] = (BigintOps,)
    lang: TypeScript

    def convert(self, value: Expr, source: s.Shape, target: s.Shape) -> Expr:
        lang = self.lang
        if source == s.DECIMAL and target == s.ANY:
            return lang.op(BigintOps.DECIMAL_TO_JSON_VALUE, value)
        if target == s.INT64 and not lang.is_bigint(source):
            return lang.op(BigintOps.TO_BIGINT, value)
        if source != s.INT64 or lang.is_bigint(target):
            return value
        if number := _as_number(value):
            return number
        return value if target == s.ANY else lang.op(BigintOps.TO_NUMBER, value)

    def record(self, owner: s.TypeId, keys: set[str], values: Sequence[Expr]) -> Expr:
        return self.lang.op(BigintOps.RECORD["filled" if values else "empty"], *values)

    def common_member(self, place: Expr, shape: s.Shape, own: s.Shape) -> Expr:
        return place

    def is_one_field(self, fields: Sequence[tuple[s.TypeId, s.Field]]) -> bool:
        return True

    def pair(self, key: str, value: Expr) -> Expr:
        return self.lang.op(SyntaxOps.PAIR, ir.Literal(literals.literal_key(key)), value)

    def index(self, items: Expr, position: Expr) -> Expr:
        return super().index(items, _as_number(position) or position)

    def or_default(self, place: Expr, default: Expr, member: t.Member) -> Expr:
        is_optional = self.lang.holding(member.record, member.field) == "optional"
        if is_optional and isinstance(member.default, t.Constant):
            return self.lang.op(BigintOps.OR_LITERAL, place, default)
        return super().or_default(place, default, member)

    def comparable(self, left: Expr, right: Expr, shape: s.Shape) -> tuple[Expr, Expr, s.Shape]:
        first, second = _as_number(left), _as_number(right)
        return (first, second, s.NUMBER) if first and second else (left, right, shape)


def _as_number(whole: Expr) -> Expr | None:
    """A bigint as a plain number, where it is sure to be a safe one."""
    match whole:
        case ir.Op(ir.Form(BigintOps.TO_BIGINT), (number,)):
            return number
        case ir.Literal(value=int(value)) if abs(value) <= SAFE_MAX:
            return ir.Literal(str(value))
        case _:
            return None
