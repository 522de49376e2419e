"""The strategies that branch on the variant that a union's model holds."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar

from samewise.code import nodes as ir
from samewise.code.catalogue.strategies import VariantOps, VariantTestOps
from samewise.code.nodes import Block, Expr
from samewise.code.operations import Groups
from samewise.emit.language import Language
from samewise.ir import shapes as s

VariantUse = Callable[[s.Shape, Expr], Block]
"""Gives the code for one variant, from its shape and the value that it holds."""


class VariantAccess(ABC):
    """Takes a union's model apart."""

    OPERATIONS: ClassVar[Groups] = (VariantOps,)

    def __init__(self, lang: Language) -> None:
        self.lang = lang

    @abstractmethod
    def by_variant(self, model: Expr, union: s.TypeId, use: VariantUse) -> Block:
        """Runs what `use` gives for the variant that the model holds. That code must return."""

    def _variants(self, union: s.TypeId) -> tuple[s.Shape, ...]:
        body = self.lang.types[union].body
        assert isinstance(body, s.Union)
        return body.variants


class VariantTests(VariantAccess):
    """Asks about one variant after another."""

    OPERATIONS: ClassVar[Groups] = (VariantTestOps,)

    def by_variant(self, model: Expr, union: s.TypeId, use: VariantUse) -> Block:
        lang, variants, lines = self.lang, self._variants(union), ir.Block()
        for variant in variants:
            used = use(variant, self._value(model, union, variant))
            test = lang.op(VariantTestOps.IS_VARIANT, model, lang.variant_name(union, variant))
            lines += used if variant == variants[-1] else ir.when(test, used)
        return lines

    def _value(self, model: Expr, union: s.TypeId, variant: s.Shape) -> Expr:
        name = self.lang.variant_name(union, variant)
        return self.lang.op(VariantTestOps.VARIANT_VALUE, model, name)
