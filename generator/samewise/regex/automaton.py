"""Compiles a pattern to a deterministic automaton, where that is small."""

from bisect import bisect_right
from dataclasses import dataclass

from samewise.regex import tree
from samewise.regex.program import Opcode, Program, compile_program
from samewise.support.graphs import reachable

FAILED, MATCHED, START = 0, 1, 2
"""The states that every automaton has. Nothing leads out of the first two."""
_MAX_SIZE, _MAX_STATES, _MAX_CELLS = 600, 90, 2500


@dataclass(frozen=True, slots=True)
class StateTable:
    """A table of next states, with a row for each state and a column for each class of text."""

    starts: tuple[int, ...]
    """The code points at which a run of characters that behave alike begins."""
    columns: tuple[int, ...]
    """For each run, its column in the table. Column 0 is for the end of the text."""
    table: tuple[tuple[int, ...], ...]
    """For each state and column, the next state."""


def columns_of(program: Program) -> tuple[list[int], list[frozenset[int]]]:
    """Splits the code points into runs that the program treats alike.

    Returns the first code point of each run, and the indexes of the character sets that hold it.
    """
    bounds = program.bounds
    starts = sorted({0, *(end for ends in bounds for end in ends)})
    return starts, [
        frozenset(i for i, ends in enumerate(bounds) if bisect_right(ends, s) % 2) for s in starts
    ]


def automaton(pattern: tree.Term) -> StateTable | None:
    """The pattern's deterministic automaton.

    It is None if the pattern has lookaround, a backreference or a word boundary, or is large.
    """
    edges = {term.kind for term in tree.walk(pattern) if isinstance(term, tree.Edge)}
    if tree.needs_backtracking(pattern) or edges - {"start", "end"}:
        return None
    if tree.expanded_size(pattern) > _MAX_SIZE:
        return None
    program = compile_program(pattern)
    code = list(zip(*[iter(program.code)] * 3, strict=True))
    starts, runs = columns_of(program)
    columns = list(dict.fromkeys(runs))

    def settle(pcs: list[int], *, first: bool = False, last: bool = False) -> frozenset[int]:
        def onward(pc: int) -> tuple[int, ...]:
            op, a, b = code[pc]
            if op == Opcode.EDGE:
                return (pc + 1,) if (first, last)[a] else ()
            return (a, b) if op == Opcode.SPLIT else (a,) if op == Opcode.JUMP else ()

        waiting = (pc for pc in reachable(pcs, onward) if code[pc][:2] != (Opcode.EDGE, 0))
        return frozenset(pc for pc in waiting if code[pc][0] not in (Opcode.SPLIT, Opcode.JUMP))

    done = len(code) - 1
    states, numbers = [settle([0], first=True)], dict[frozenset[int], int]()
    table = [(FAILED,) * (len(columns) + 1), (MATCHED,) * (len(columns) + 1)]
    for index, state in enumerate(states):
        row = [MATCHED if done in settle([*state], first=not index, last=True) else FAILED]
        for sets in columns:
            moved = [pc + 1 for pc in state if code[pc][0] == Opcode.CHAR and code[pc][1] in sets]
            after = settle([*moved, 0])  # A match may start anywhere.
            if done in state or done in after or not after:
                row.append(MATCHED if done in state or after else FAILED)
                continue
            if after not in numbers:
                numbers[after] = START + len(states)
                states.append(after)
            row.append(numbers[after])
        table.append(tuple(row))
        if len(states) > _MAX_STATES or len(states) * len(columns) > _MAX_CELLS:
            return None
    if len(columns) > _MAX_STATES or len(starts) > _MAX_SIZE:
        return None
    return StateTable(tuple(starts), tuple(1 + columns.index(run) for run in runs), tuple(table))
