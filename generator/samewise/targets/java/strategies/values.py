"""How a rule in Java compares and makes its values."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from samewise.code import nodes as ir
from samewise.code.catalogue.core import SyntaxOps
from samewise.code.catalogue.rules import CollectionOps, NumberOps, RuleOps
from samewise.code.catalogue.strategies import WrapperOps
from samewise.code.nodes import Expr, Symbol
from samewise.code.operations import CodeOperation, Groups
from samewise.code.types import ListType, MapType
from samewise.emit.rules.values import WrapperValues
from samewise.ir import rules as t
from samewise.ir import shapes as s
from samewise.targets.java.language import Java, is_primitive
from samewise.targets.java.operations import JavaModelOps, JavaValueOps

_UNBOXED = (
    *(SyntaxOps.FIELD, WrapperOps.UNWRAP_ENUM, WrapperOps.UNWRAP_ALIAS, WrapperOps.TO_DOUBLE),
    *(NumberOps.DOUBLE, NumberOps.INT, CollectionOps.LENGTH),
)
"""The operations whose numbers and booleans are never boxed."""


class JavaValues(WrapperValues):
    """A literal of a collection is given the type of its items, and not its own."""

    OPERATIONS: ClassVar[Groups] = (JavaValueOps,)
    lang: Java

    def record(self, owner: s.TypeId, keys: set[str], values: Sequence[Expr]) -> Expr:
        chain = self.lang.op(JavaModelOps.BUILDER, self.lang.named(owner))
        for value in values:
            chain = self.lang.op(JavaValueOps.CHAIN, chain, value)
        return self.lang.built(chain, owner)

    def collection(self, shape: s.Shape, literal: CodeOperation, parts: Sequence[Expr]) -> Expr:
        type_ = self.lang.type(shape)
        assert isinstance(type_, ListType | MapType)
        if literal is CollectionOps.LIST and not (parts and is_primitive(type_.item)):
            literal = JavaValueOps.TYPED_LIST
        return self.lang.op(literal, type_.item, *parts)

    def equal(self, left: Expr, right: Expr, shape: s.Shape, written: t.Expr) -> Expr:
        """`==` would compare two boxes, or two objects, by identity."""
        lang = self.lang
        is_unboxed = (isinstance(x, ir.Literal) or ir.is_op(x, *_UNBOXED) for x in (left, right))
        if is_primitive(lang.type(shape)) and any(is_unboxed):
            return lang.op(RuleOps.EQUAL["plain"], left, right)
        same = SyntaxOps.TEXT_EQUALS if shape == s.STRING else RuleOps.EQUAL["nullable"]
        return lang.op(same, left, right)

    def shadowing(self, local: Symbol, fresh: Callable[[], Symbol]) -> Symbol:
        return fresh()
