"""Marks the functions that go on in a new thread when Python's stack runs out."""

from collections.abc import Iterator
from dataclasses import replace

from samewise.codegen import code as ir
from samewise.codegen.module import Module
from samewise.support.graphs import components

_LONGEST_CHAIN = 100
"""Of calls between two such functions. Each takes a few frames, of the usual 1,000."""
_SHORT_CYCLE = 2
"""So few functions fit on the stack 128 times over."""


def guard(module: Module) -> None:
    declared = module.declarations()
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
    for symbol in guarded:
        # A table cannot be guarded, so its place goes to the functions that it lists.
        for each in [symbol] if isinstance(declared[symbol], ir.Function) else calls[symbol]:
            if isinstance(function := declared[each], ir.Function):
                module.replace(replace(function, may_run_deep=True))


def _named(
    declaration: ir.Declaration, declared: dict[ir.Symbol, ir.Declaration]
) -> Iterator[ir.Symbol]:
    inner = declaration.body if isinstance(declaration, ir.Function) else (declaration.value,)
    return (node for node in ir.walk(inner) if isinstance(node, ir.Symbol) and node in declared)
