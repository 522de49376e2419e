"""Compiles a pattern for the two matchers that the runtimes carry."""

from dataclasses import dataclass
from enum import IntEnum
from typing import assert_never

from samewise.regex.charsets import Ranges
from samewise.regex.tree import (
    LEAST_LOOPED,
    Backreference,
    Capture,
    Chars,
    Edge,
    Either,
    Look,
    Repeat,
    Series,
    Term,
    is_loop,
    walk,
)


class Opcode(IntEnum):
    """The matchers' instructions. Each runtime numbers them in the same way."""

    MATCH = 0
    CHAR = 1  # set, step: the next (1) or previous (-1) character is in the set
    SPLIT = 2  # first, second: try one, then the other
    JUMP = 3  # to
    EDGE = 4  # start, end, boundary or inside, as 0 to 3
    LOOK = 5  # negated, next: the program that follows must (not) match here
    SAVE = 6  # slot, keep: store the position in the slot (1), or unset the slot (0)
    SAME = 7  # slot, step: the text between this slot and the next comes again
    MOVED = 8  # slot: the position is not the one stored
    RUN = 9  # count, optional: the CHAR that follows, that many times or up to that many


@dataclass(frozen=True, slots=True)
class Program:
    """Instructions of three numbers each, and the character sets that they name."""

    code: tuple[int, ...]
    """The instructions, flattened: an opcode and two operands for each."""
    sets: tuple[Ranges, ...]
    slots: int
    """How many positions the matcher saves. With none, it tries no state twice."""

    @property
    def bounds(self) -> tuple[tuple[int, ...], ...]:
        """Each set as a flat list: the start of a range, one past its end, and so on."""
        return tuple(tuple(end for low, high in s for end in (low, high + 1)) for s in self.sets)


def compile_program(pattern: Term, least_looped: int = LEAST_LOOPED) -> Program:
    """Compiles a pattern to instructions.

    A character that is repeated `least_looped` times or more becomes a counted loop.
    """
    code: list[list[int]] = []
    sets: dict[Ranges, int] = {}
    groups = [term.number for term in walk(pattern) if isinstance(term, Capture)]
    slots = 2 * len(groups)

    def add(op: Opcode, a: int = 0, b: int = 0) -> list[int]:
        code.append([int(op), a, b])
        return code[-1]

    def emit(term: Term, step: int) -> None:
        match term:
            case Chars(ranges):
                add(Opcode.CHAR, sets.setdefault(ranges, len(sets)), step)
            case Edge(kind):
                add(Opcode.EDGE, ("start", "end", "boundary", "inside").index(kind))
            case Series(items):
                for item in items[::step]:
                    emit(item, step)
            case Either(items):
                jumps = []
                for item in items[:-1]:
                    split = add(Opcode.SPLIT, len(code) + 1)
                    emit(item, step)
                    jumps.append(add(Opcode.JUMP))
                    split[2] = len(code)
                emit(items[-1], step)
                for jump in jumps:
                    jump[1] = len(code)
            case Repeat(item, least, most) if is_loop(term, least_looped):
                for count, optional in ((least, 0), ((most or 2**31 - 1) - least, 1)):
                    add(Opcode.RUN, count, optional)
                    emit(item, step)
            case Repeat():
                repeat(term, step)
            case Capture(item, number):
                first = 2 * groups.index(number)
                add(Opcode.SAVE, first + (step < 0), 1)
                emit(item, step)
                add(Opcode.SAVE, first + (step > 0), 1)
            case Backreference(number):
                add(Opcode.SAME, 2 * groups.index(number), step)
            case Look(item, behind, negated):
                look = add(Opcode.LOOK, int(negated))
                emit(item, -1 if behind else 1)
                add(Opcode.MATCH)
                look[2] = len(code)
            case _:
                assert_never(term)

    def repeat(term: Repeat, step: int) -> None:
        nonlocal slots

        def once() -> None:
            for inner in walk(term.item):  # Each round starts with its groups unset.
                if isinstance(inner, Capture):
                    add(Opcode.SAVE, 2 * groups.index(inner.number), 0)
                    add(Opcode.SAVE, 2 * groups.index(inner.number) + 1, 0)
            emit(term.item, step)

        for _ in range(term.least):
            once()
        mark, slots = slots, slots + bool(groups)
        starts = []
        for _ in range(1 if term.most is None else term.most - term.least):
            starts.append(len(code))
            add(Opcode.SPLIT)
            if groups:  # An optional round that consumes nothing fails.
                add(Opcode.SAVE, mark, 1)
            once()
            if groups:
                add(Opcode.MOVED, mark)
        if term.most is None:
            add(Opcode.JUMP, starts[0])
        for start in starts:
            code[start][1:] = [len(code), start + 1] if term.lazy else [start + 1, len(code)]

    emit(pattern, 1)
    add(Opcode.MATCH)
    return Program(tuple(number for row in code for number in row), tuple(sets), slots)
