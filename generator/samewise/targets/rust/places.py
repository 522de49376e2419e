"""Tells a place, which a rule may only borrow or copy, from a value that it owns."""

from samewise.codegen import code as ir
from samewise.codegen.code import Expr, Symbol
from samewise.codegen.language import is_op


def bare(expr: Expr) -> Expr:
    """Less its error edge, which Rust spells inside it."""
    return bare(expr.value) if isinstance(expr, ir.Try) else expr


def operand(expr: Expr, *names: str) -> Expr | None:
    """The first operand, if this is one of the operations."""
    inner = bare(expr)
    return inner.args[0] if isinstance(inner, ir.Op) and is_op(inner, *names) else None


def is_place(expr: Expr) -> bool:
    places = ("field", "inner", "deref", "text_place", "unbox")
    return isinstance(expr, Symbol) or is_op(bare(expr), *places)


def is_borrowed_option(expr: Expr) -> bool:
    """A `Maybe` holds no `Option` to point at, so its value comes as an `Option<&T>`."""
    return is_op(operand(expr, "try") or bare(expr), "need_maybe", "present_or")


def keeping_edge(old: Expr, new: Expr) -> Expr:
    """`new` is made of parts of `old`, and fails as that does."""
    return ir.Try(new, old.name) if isinstance(old, ir.Try) else new
