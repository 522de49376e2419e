"""Builds the test that a text matches a pattern, and the constants that it needs."""

from collections.abc import Callable, Iterable

from samewise.codegen import code as ir
from samewise.codegen.language import Language
from samewise.codegen.module import draft
from samewise.regex import routes
from samewise.regex.tree import Pattern, Series

Declare = Callable[[Iterable[str], ir.Constant], ir.Symbol]


def matches(
    lang: Language, declare: Declare, text: ir.Expr, pattern: Pattern, labels: Iterable[str]
) -> ir.Expr:
    if pattern.tree == Series(()):
        return ir.TRUE
    parts, names, found = routes.parts(pattern.tree), list(labels), []
    for index, (term, negated) in enumerate(parts, 1):
        matcher, variant = lang.matcher(term)
        doc = "matches" if len(parts) == 1 else f"matches part {index} of {len(parts)} of"
        wishes = [f"{name} {'exclusion' if negated else 'lookahead'}" for name in names]
        constant = draft(matcher, doc, f"/{pattern.source}/")
        symbol = declare(wishes if index < len(parts) else names, constant)
        test = lang.op(f"matches {variant}", symbol, text)
        found.append(ir.negate(test) if negated else test)
    return ir.every(found)
