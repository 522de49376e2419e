"""Branches on the variant that a union's model holds."""

from collections.abc import Callable

from samewise.codegen import code as ir
from samewise.codegen.code import Block, Expr
from samewise.codegen.language import Language
from samewise.ir import shapes as s


def by_variant(
    lang: Language, model: Expr, union: s.TypeId, use: Callable[[s.Shape, Expr], Block]
) -> Block:
    """Runs what `use` gives for the variant and its value. With no patterns, that must return."""
    body = lang.types[union].body
    assert isinstance(body, s.Union)
    names = {variant: lang.variant_name(union, variant) for variant in body.variants}
    if lang.forms("variant_pattern"):
        cases = (
            ((lang.op("variant_pattern", lang.named(union), name, model),), variant)
            for variant, name in names.items()
        )
        value = lang.op("lent", model)
        return (ir.Switch(model, tuple((label, use(variant, value)) for label, variant in cases)),)
    lines: Block = ()
    for variant, name in names.items():
        used = use(variant, lang.variant_value(model, union, variant))
        is_last = variant == body.variants[-1]
        lines += used if is_last else ir.when(lang.op("is_variant", model, name), used)
    return lines
