"""The strategies for a rule's values: how they are converted, compared and put together."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar

from samewise.code.catalogue.core import SyntaxOps
from samewise.code.catalogue.rules import (
    CollectionOps,
    DecimalOps,
    NumberOps,
    RuleOps,
    TextOps,
    TimeOps,
)
from samewise.code.catalogue.strategies import StructuralOps, WrapperOps
from samewise.code.nodes import Expr, Symbol
from samewise.code.operations import CodeOperation, Groups
from samewise.emit.language import Language
from samewise.emit.type_systems.wrappers import WrapperLanguage
from samewise.ir import rules as t
from samewise.ir import shapes as s


class RuleValues(ABC):
    """The steps of a rule that take more than a spelling in some language."""

    OPERATIONS: ClassVar[Groups] = (RuleOps, NumberOps, DecimalOps, TextOps, TimeOps, CollectionOps)

    def __init__(self, lang: Language) -> None:
        self.lang = lang

    @abstractmethod
    def convert(self, value: Expr, source: s.Shape, target: s.Shape) -> Expr:
        """A value of the source shape, held as the target shape is. It is known to fit."""

    @abstractmethod
    def record(self, owner: s.TypeId, keys: set[str], values: Sequence[Expr]) -> Expr:
        """A record with the fields of these keys, each given by a `CollectionOps.FIELD_VALUE`."""

    @abstractmethod
    def common_member(self, place: Expr, shape: s.Shape, own: s.Shape) -> Expr:
        """One variant's member, of its `own` shape, as the shape that it has in every variant."""

    def is_one_field(self, fields: Sequence[tuple[s.TypeId, s.Field]]) -> bool:
        """Whether a member that every variant has can be read without asking which this is."""
        return False

    def owned(self, value: Expr, shape: s.Shape) -> Expr:
        """The value, such that it can be kept or returned."""
        return self.lang.op(RuleOps.OWNED, value, self.lang.type(shape))

    def collection(self, shape: s.Shape, literal: CodeOperation, parts: Sequence[Expr]) -> Expr:
        """A `CollectionOps.LIST` or `MAP` of these parts, which may be none."""
        empty = CollectionOps.EMPTY["list" if literal is CollectionOps.LIST else "map"]
        return self.lang.op(literal if parts else empty, self.lang.type(shape), *parts)

    def pair(self, key: str, value: Expr) -> Expr:
        """One member in the literal of a map."""
        return self.lang.op(SyntaxOps.PAIR, key, value)

    def index(self, items: Expr, position: Expr) -> Expr:
        """The item of a list at a position that is a rule's integer."""
        return self.lang.op(CollectionOps.INDEX, items, position)

    def arithmetic(self, operation: CodeOperation, operands: Sequence[Expr]) -> Expr:
        """An operation on doubles."""
        return self.lang.op(operation, *operands)

    def or_default(self, place: Expr, default: Expr, member: t.Member) -> Expr:
        """The value of a field that may be absent, or else its default."""
        lang, holding = self.lang, self.lang.holding(member.record, member.field)
        return lang.op(RuleOps.OR_DEFAULT[holding], place, default, lang.type(member.type))

    def comparable(self, left: Expr, right: Expr, shape: s.Shape) -> tuple[Expr, Expr, s.Shape]:
        """Two operands, in the shape that they are cheapest to compare in."""
        return left, right, shape

    def equal(self, left: Expr, right: Expr, shape: s.Shape, written: t.Expr) -> Expr:
        """Whether two scalars, which may be null, are equal. `written` is the left one's source."""
        variant = "nullable" if isinstance(shape, s.Nullable) else "plain"
        return self.lang.op(RuleOps.EQUAL[variant], left, right)

    def shadowing(self, local: Symbol, fresh: Callable[[], Symbol]) -> Symbol:
        """The parameter of a lambda whose variable has the name of a local around it."""
        return local


class StructuralValues(RuleValues):
    """For a StructuralLanguage, whose type checker knows some values for one of a few literals."""

    def equal(self, left: Expr, right: Expr, shape: s.Shape, written: t.Expr) -> Expr:
        if shape == s.BOOLEAN or _may_be_literal(written):
            # Type checkers refuse to compare literals that they can tell apart.
            is_literal = isinstance(written, t.Constant) and written.value is not None
            widen = StructuralOps.WIDEN["literal" if is_literal else "other"]
            left = self.lang.op(widen, left, self.lang.type(shape))
        return super().equal(left, right, shape, written)


class WrapperValues(RuleValues):
    """For a WrapperLanguage, which wraps and unwraps a value to convert it."""

    lang: WrapperLanguage

    def convert(self, value: Expr, source: s.Shape, target: s.Shape) -> Expr:
        lang, body = self.lang, self.lang.body(target)
        if isinstance(target, s.Named) and isinstance(body, s.Alias) and body.item == source:
            return lang.as_named(self.owned(value, source), target.id)
        if lang.type(source) == lang.type(target):
            return value
        if isinstance(source, s.Named):
            given = lang.types[source.id].body
            (inner,) = (given.base,) if isinstance(given, s.Enum) else s.inner_shapes(given)
            return self.convert(lang.beneath(value, source.id), inner, target)
        base = source.base if isinstance(source, s.Const) else source
        assert isinstance(base, s.Scalar)
        if isinstance(target, s.AnyValue):
            return lang.op(WrapperOps.TO_JSON_VALUE[base.name], self.owned(value, source))
        assert base.name in s.INTEGERS, f"no operation converts {source} to {target}"
        return lang.op(WrapperOps.TO_DOUBLE if target == s.NUMBER else WrapperOps.TO_INT, value)

    def common_member(self, place: Expr, shape: s.Shape, own: s.Shape) -> Expr:
        return self.convert(place, own, shape)


def _may_be_literal(expr: t.Expr) -> bool:
    """Whether a type checker may know it for one of a few literals."""
    if isinstance(expr, t.Call) and expr.op in ("convert", "wrap"):
        return not isinstance(expr.args[0].type, s.Scalar) or _may_be_literal(expr.args[0])
    if isinstance(expr, t.Call) and expr.op == "size":
        return False
    return not isinstance(expr, t.Member | t.Variable)
