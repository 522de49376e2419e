"""Matches the patterns on which `re` could take too long. Generated packages get a copy."""

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from samewise.regex.limits import refusal


# @helper Backtracker
@dataclass(frozen=True, slots=True)
class Backtracker:
    """For lookaround and backreferences. It gives up after a number of steps."""

    code: Sequence[int]
    """Three numbers to an instruction."""
    sets: Sequence[Sequence[int]]
    """For each set, the code points at which it starts and stops by turns."""
    slots: int

    def search(self, text: str) -> bool:
        steps = 1_000_000 + 200 * len(text)

        def run(pc: int, at: int, slots: list[int], seen: set[int]) -> list[int] | None:
            nonlocal steps
            stack = [(pc, at, slots)]
            while stack:
                pc, at, slots = stack.pop()
                steps -= 1
                if steps < 0:
                    raise refusal("limit", "takes too many steps to match a pattern")
                op, a, b = self.code[3 * pc : 3 * pc + 3]
                ok, to = True, pc + 1
                if op == 0:  # match
                    return slots
                if op == 1:  # character
                    ok, at = self._takes(a, text, at - (b < 0)), at + b
                elif op == 2:  # split
                    state = pc * (len(text) + 1) + at
                    ok, to = state not in seen, a
                    if ok:
                        stack.append((b, at, slots))
                    if not slots:
                        seen.add(state)
                elif op == 3:  # jump
                    to = a
                elif op == 4:  # edge
                    edge = _is_word(text[at - 1 : at]) != _is_word(text[at : at + 1])
                    ok = (at == 0, at == len(text), edge, not edge)[a]
                elif op == 5:  # lookaround
                    inner = run(pc + 1, at, slots, set())
                    ok, to, slots = (inner is None) == bool(a), b, inner or slots
                elif op == 6:  # save or unset
                    slots = [*slots[:a], at if b else -1, *slots[a + 1 :]]
                elif op == 7:  # backreference
                    unset = min(slots[a : a + 2]) < 0
                    same = "" if unset else text[slots[a] : slots[a + 1]]
                    start, at = at - len(same) if b < 0 else at, at + len(same) * b
                    ok = start >= 0 and text.startswith(same, start)
                    steps -= len(same)
                elif op == 9:  # run
                    _, chars, way = self.code[3 * pc + 3 : 3 * pc + 6]
                    to, left = pc + 2, a
                    while left and self._takes(chars, text, at - (way < 0)):
                        if b:
                            stack.append((to, at, slots))
                        at, left, steps = at + way, left - 1, steps - 1
                    ok = bool(b) or not left
                else:  # moved on
                    ok = slots[a] != at
                if ok:
                    stack.append((to, at, slots))
            return None

        seen: set[int] = set()
        is_anchored = (self.code[0], self.code[1]) == (4, 0)
        starts = range(1 if is_anchored else len(text) + 1)
        return any(run(0, at, [-1] * self.slots, seen) is not None for at in starts)

    def _takes(self, chars: int, text: str, index: int) -> bool:
        code = ord(text[index]) if 0 <= index < len(text) else -1
        return bisect_right(self.sets[chars], code) % 2 == 1


# @helper _Threads
class _Threads(dict[str, "_Threads"]):
    """The places that a search may have got to. By character, it holds what comes next."""

    __slots__ = ("before", "entered", "places")
    places: frozenset[int] | None
    """None once there is a match."""
    before: str
    """The last character: none, a letter, or another."""
    entered: tuple[int, ...]
    """The counted runs that began with that character."""


# @helper Automaton
class Automaton:
    """Follows every path at once, so its time is linear. `short` is for short texts."""

    def __init__(
        self,
        code: Sequence[int],
        sets: Sequence[Sequence[int]],
        short: re.Pattern[str] | None = None,
    ) -> None:
        self.code, self.sets, self.short = code, sets, short
        self.known: dict[object, _Threads] = {}
        self.size = 0

    def search(self, text: str) -> bool:
        if self.short and len(text) <= 10_000:
            return self.short.search(text) is not None
        state, runs = self._state(frozenset(), "", ()), dict[int, deque[int]]()
        for at, character in enumerate(text):
            after = state.get(character)
            state = self._step(state, character) if after is None else after
            if state.places is None:
                return True
            if runs or state.entered:
                places = state.places.union(self._count(runs, state, character, at))
                state = self._state(places, state.before, ())
        end = state.get("")
        return (self._step(state, "") if end is None else end).places is None

    def _state(
        self, places: frozenset[int] | None, before: str, entered: tuple[int, ...]
    ) -> _Threads:
        state = self.known.get(key := (places, before, entered))
        if state is None:
            state = _Threads()
            state.places, state.before, state.entered = key
            self.known[key] = state
            self.size += len(places or ())
        return state

    def _takes(self, chars: int, character: str) -> bool:
        code = ord(character) if character else -1
        return bisect_right(self.sets[chars], code) % 2 == 1

    def _step(self, state: _Threads, character: str) -> _Threads:
        self.size += 4
        if self.size > 200_000:
            forgotten, self.known, self.size = self.known, {}, 0
            for each in [*forgotten.values()]:
                each.clear()
        stack, seen, moved, entered = [0, *(state.places or ())], set(), [], []
        is_word = _is_word(character)
        edge = (state.before == "a") != is_word
        while stack:
            if (pc := stack.pop()) in seen:
                continue
            seen.add(pc)
            op, a, b = self.code[3 * pc : 3 * pc + 3]
            if op == 0:  # match
                state[character] = after = self._state(None, "", ())
                return after
            if op == 1:  # character
                moved += [pc + 1] * self._takes(a, character)
            elif op == 4:  # edge
                stack += [pc + 1] * (not state.before, not character, edge, not edge)[a]
            elif op == 9:  # run
                entered += [pc] * (a > 0)
                stack += [pc + 2] * (b or not a)
            else:  # split or jump
                stack += (a, b) if op == 2 else (a,)
        before = "a" if is_word else " "
        state[character] = after = self._state(frozenset(moved), before, (*entered,))
        return after

    def _count(
        self, runs: dict[int, deque[int]], state: _Threads, character: str, at: int
    ) -> list[int]:
        """Moves the counted runs over a character, and returns where those that may end lead."""
        for pc in state.entered:  # Of an optional run, only the latest start matters.
            most = 1 if self.code[3 * pc + 2] else None
            runs.setdefault(pc, deque(maxlen=most)).append(at)
        exits = []
        for pc, starts in [*runs.items()]:
            _, count, optional, _, chars = self.code[3 * pc : 3 * pc + 5]
            if self._takes(chars, character):
                is_full = at + 1 - starts[0] == count
                exits += [pc + 2] * (optional or is_full)
                if is_full:
                    starts.popleft()
            else:
                starts.clear()
            if not starts:
                del runs[pc]
        return exits


# @helper _is_word
def _is_word(character: str) -> bool:
    return character.isascii() and (character.isalnum() or character == "_")
