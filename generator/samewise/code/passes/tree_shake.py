"""Prints only the declarations that something uses."""

from collections.abc import Iterable, Mapping, Sequence

from samewise.code.nodes import Declaration, Expr, Function, Statement, Symbol
from samewise.code.printer import Printer
from samewise.support.graphs import reachable


def print_used(
    declarations: Mapping[Symbol, Declaration], roots: Iterable[Symbol], printer: Printer
) -> list[str]:
    """The roots and all that they lead to, in the order of `declarations`."""
    texts: dict[Symbol, str] = {}

    def visit(symbol: Symbol) -> list[Symbol]:
        with printer.tracking() as used:
            texts[symbol] = printer.declaration(declarations[symbol])
        return [other for other in used if other in declarations]

    reachable((root for root in roots if root in declarations), visit)
    return [texts[symbol] for symbol in declarations if symbol in texts]


def contents(declared: Declaration) -> Sequence[Expr | Statement]:
    """A function's body, or a constant's value."""
    return declared.body if isinstance(declared, Function) else [declared.value]
