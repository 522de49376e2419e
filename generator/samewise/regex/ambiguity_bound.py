"""Proves that a backtracking engine searches for a pattern in time linear in the text.

Such an engine follows every path through the pattern, one at a time. We follow them all at once,
for every text, and count those that reach each instruction. If the counts stay small, so does the
work for each character.
"""

from collections import Counter
from dataclasses import replace

from samewise.regex import tree
from samewise.regex.automaton import columns_of
from samewise.regex.program import Opcode, compile_program

_MOST_PATHS = 8
_MOST_WORK = 200_000
_MOST_WRITTEN_OUT = 16
_LARGEST = 3000

_Paths = frozenset[tuple[int, int]]


class _Unproven(Exception):
    """The paths multiply, or there are too many cases to follow."""


def is_linear(pattern: tree.Term) -> bool:
    """Whether a backtracking search for the pattern is proven to take linear time.

    The pattern must have no lookaround and no backreference.
    """
    # A loop has every path that a counted repeat has, and more. It may also match where that
    # does not, so only the pattern itself can say that a match ends the search.
    options = dict.fromkeys((_with_loops(pattern), pattern))
    return any(_is_bounded(option, is_exact=option == pattern) for option in options)


def _with_loops(term: tree.Term) -> tree.Term:
    """The term with each large counted repeat replaced by an unbounded one."""
    match term:
        case tree.Series(items) | tree.Either(items):
            return type(term)(tuple(map(_with_loops, items)))
        case tree.Repeat(item, least, most) if max(least, most or 0) > _MOST_WRITTEN_OUT:
            return tree.Repeat(_with_loops(item), min(least, 1), None)
        case tree.Repeat(item):
            return replace(term, item=_with_loops(item))
        case _:
            return term


def _is_bounded(pattern: tree.Term, *, is_exact: bool) -> bool:
    if tree.expanded_size(pattern) > _LARGEST:
        return False
    program = compile_program(pattern)
    code = list(zip(*[iter(program.code)] * 3, strict=True))
    columns, work = {*columns_of(program)[1]}, 0

    def settle(arrived: Counter[int], *, first: bool) -> tuple[_Paths, bool]:
        """The paths that wait for a character, and whether one has surely matched."""
        nonlocal work
        visits, matched = Counter[int](), False
        stack = [(pc, count, True) for pc, count in arrived.items()]
        while stack:
            pc, count, is_sure = stack.pop()
            visits[pc] += count
            work += 1
            if visits[pc] > _MOST_PATHS or work > _MOST_WORK:
                raise _Unproven
            op, a, b = code[pc]
            matched |= op == Opcode.MATCH and is_sure and is_exact
            if op == Opcode.EDGE and (a or first):
                stack.append((pc + 1, count, is_sure and not a))
            elif op in (Opcode.SPLIT, Opcode.JUMP):
                stack += ((to, count, is_sure) for to in ((a, b) if op == Opcode.SPLIT else (a,)))
        return frozenset(
            item for item in visits.items() if code[item[0]][0] == Opcode.CHAR
        ), matched

    try:
        states = [settle(Counter([0]), first=True)]
        seen = {*states}
        for paths, has_matched in states:
            moves = {frozenset(p for p in paths if code[p[0]][1] in column) for column in columns}
            work += len(columns) * len(paths) // 8
            for moved in moves:
                # The search starts again at each character, until some start is sure to match.
                arrived = Counter({pc + 1: count for pc, count in moved})
                arrived.update([] if has_matched else [0])
                after, matched = settle(arrived, first=False)
                if (state := (after, matched or has_matched)) not in seen:
                    seen.add(state)
                    states.append(state)
    except _Unproven:
        return False
    return True
