"""Matches the patterns that `re` cannot, or would read differently."""

from bisect import bisect_right
from dataclasses import dataclass

from .values import refusal


@dataclass(frozen=True, slots=True)
class Backtracker:
    """For backreferences, and lookbehind of varying width."""

    code: tuple[int, ...]
    """Three numbers to an instruction."""
    sets: tuple[tuple[int, ...], ...]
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
        starts = range(len(text) + 1)
        return any(run(0, at, [-1] * self.slots, seen) is not None for at in starts)

    def _takes(self, chars: int, text: str, index: int) -> bool:
        code = ord(text[index]) if 0 <= index < len(text) else -1
        return bisect_right(self.sets[chars], code) % 2 == 1


def _is_word(character: str) -> bool:
    return character.isascii() and (character.isalnum() or character == "_")
