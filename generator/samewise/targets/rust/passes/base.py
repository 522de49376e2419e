"""What Rust's passes have in common."""

from samewise.code import nodes as ir
from samewise.code.nodes import Expr
from samewise.code.operations import CatalogueEntry
from samewise.targets.rust.language import Rust
from samewise.targets.rust.passes.rewrite import Rewriter


class RustPass(Rewriter):
    """A pass that can make Rust's operations."""

    def __init__(self, lang: Rust) -> None:
        super().__init__()
        self.lang = lang


def without_edge(expr: Expr) -> Expr:
    """The expression less its error edge, which Rust spells inside it."""
    return without_edge(expr.value) if isinstance(expr, ir.Try) else expr


def operand_of(expr: Expr, *entries: CatalogueEntry) -> Expr | None:
    """The first operand, if the expression is one of these operations."""
    inner = without_edge(expr)
    return inner.args[0] if ir.is_op(inner, *entries) else None
