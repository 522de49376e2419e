"""Finds the functions that go on in a new thread when Python's stack runs out."""

from collections.abc import Iterator, Mapping

from samewise.code import nodes as ir
from samewise.code.passes.tree_shake import contents
from samewise.support.graphs import components

_LONGEST_CHAIN = 100
"""Of calls between two such functions. Each takes a few frames, of the usual 1,000."""
_SHORT_CYCLE = 2
"""So few functions fit on the stack 128 times over."""


def deep_functions(declared: Mapping[ir.Symbol, ir.Declaration]) -> set[ir.Symbol]:
    """Enough functions that no cycle or long chain of calls goes by none of them."""
    calls = {symbol: [*_named(d, declared)] for symbol, d in declared.items()}
    guarded: set[ir.Symbol] = set()
    heights: dict[ir.Symbol, int] = {}

    def height(symbol: ir.Symbol, cycle: list[ir.Symbol]) -> int:
        if symbol not in heights:
            heights[symbol] = -1
            below = 1 + max([0, *(height(other, cycle) for other in calls[symbol])])
            if below > _LONGEST_CHAIN and isinstance(declared[symbol], ir.Function):
                guarded.add(symbol)
            heights[symbol] = 0 if symbol in guarded else below
        elif heights[symbol] < 0 and len(cycle) > _SHORT_CYCLE:
            guarded.add(symbol)
        return heights[symbol]

    for cycle in components(calls, calls.__getitem__):
        functions = [symbol for symbol in cycle if isinstance(declared[symbol], ir.Function)]
        for symbol in functions:
            height(symbol, functions)
    # A table cannot be guarded, so its place goes to the functions that it lists.
    found = (
        x for s in guarded for x in ([s] if isinstance(declared[s], ir.Function) else calls[s])
    )
    return {symbol for symbol in found if isinstance(declared[symbol], ir.Function)}


def _named(
    declaration: ir.Declaration, declared: Mapping[ir.Symbol, ir.Declaration]
) -> Iterator[ir.Symbol]:
    inner = contents(declaration)
    return (symbol for symbol in ir.symbols_in(inner) if symbol in declared)
