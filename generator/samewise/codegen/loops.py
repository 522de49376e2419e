"""Loops over the object or array `v`, which bind only the locals that their bodies use."""

from samewise.codegen import code as ir
from samewise.codegen.code import Block, I, K, X, uses
from samewise.codegen.language import Language


def each_member(lang: Language, body: Block) -> Block:
    """Runs the body with the key `k` and the member `x`."""
    return _loop(lang, "member", K, body)


def each_item(lang: Language, body: Block) -> Block:
    """Runs the body with the index `i` and the item `x`."""
    return _loop(lang, "item", I, body)


def _loop(lang: Language, noun: str, step: ir.Symbol, body: Block) -> Block:
    if not body:
        return ()
    has_value = uses(body, X)
    if has_value and lang.forms(f"current_{noun}"):
        body = (ir.Let(X, lang.op(f"current_{noun}")), *body)
    bound = ("both" if has_value else "step") if uses(body, step) else "value"
    names = lang.parameter(step, body), lang.parameter(X, body)
    return (ir.Loop(lang.op(f"each_{noun} {bound}", *names), body),)
