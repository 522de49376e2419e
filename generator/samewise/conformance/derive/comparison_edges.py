"""Finds the comparisons in a rule, and the inputs at which their results flip."""

import math
import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from samewise.oracle.cel_tokens import Token, arguments, reach, tokens

Margin = float | Fraction
"""How far a comparison is from a tie. Between decimals it is exact."""

_COMPARISONS = frozenset({"<", "<=", ">", ">=", "==", "!=", "in"})
_LOOSE = _COMPARISONS | {"&&", "||", "?", ":", ","}
_OPERATORS = _LOOSE | {"+", "-", "*", "/", "%", "!"}
_MACROS = ("all", "exists", "exists_one", "filter", "map")


@dataclass(frozen=True, slots=True)
class RuleComparison:
    """A comparison, a cap, a divisor against zero, or an absolute value against zero."""

    rule: str
    label: str
    operands: str
    """CEL for a list of the two compared values. In a macro, it uses the first element."""


def comparisons(rule: str) -> Iterator[RuleComparison]:
    """Each comparison in a rule, including those implied by a cap, a divisor or `abs`."""
    items = tokens(rule)

    def spelled(first: int, last: int) -> str:
        return rule[items[first].start : items[last].end]

    def comparison(index: int, left: str, right: str) -> RuleComparison:
        operands = f"[{left}, {right}]"
        for receiver, variable in _macros_around(items, index):
            operands = f"[{spelled(*receiver)}[0]].map({variable}, {operands})[0]"
        return RuleComparison(rule, " ".join(f"{left} against {right}".split()), operands)

    for index, token in enumerate(items[:-1]):
        if token.text in _COMPARISONS:
            first, last = (reach(items, index, way, _LOOSE) for way in (-1, 1))
            yield comparison(index, spelled(first, index - 1), spelled(index + 1, last))
        elif token.text in ("/", "%") and (last := reach(items, index, 1, _OPERATORS)) > index:
            yield comparison(index, spelled(index + 1, last), "0")
        elif items[index + 1].text == "(":
            given = [spelled(*span) for span in arguments(items, index + 1)]
            if token.text in ("least", "greatest"):
                yield from (
                    comparison(index, a, b) for n, a in enumerate(given) for b in given[n + 1 :]
                )
            elif token.text in ("matches", "isSorted") and items[index - 1].text == ".":
                closing = reach(items, index + 1, 1, frozenset()) + 1
                yield comparison(
                    index, spelled(reach(items, index - 1, -1, _OPERATORS), closing), "true"
                )
            elif token.text == "abs" and given:
                yield comparison(index, given[0], "0")


def _macros_around(items: list[Token], index: int) -> Iterator[tuple[tuple[int, int], str]]:
    """The list's span and the variable of each macro that holds a token, innermost first."""
    while (opening := reach(items, index, -1, frozenset()) - 1) > 0:
        if opening > 2 and items[opening - 1].text in _MACROS and items[opening - 2].text == ".":
            yield (reach(items, opening - 2, -1, _OPERATORS), opening - 3), items[opening + 1].text
        index = opening


def _rank(number: float) -> int:
    """A double's position among all doubles."""
    bits: int = struct.unpack("<q", struct.pack("<d", abs(number)))[0]
    return -bits if number < 0 else bits


def _double_at_rank(rank: int) -> float:
    return math.copysign(struct.unpack("<d", struct.pack("<q", abs(rank)))[0], rank)


def edge(margin: Callable[[float], Margin | None], low: float, high: float) -> list[float]:
    """The neighbouring inputs around the point between `low` and `high` where `margin` is zero.

    Both ends are ints or both are floats, and their margins differ in sign.
    """
    whole = isinstance(low, int)
    rank: Callable[[float], int] = int if whole else _rank
    number: Callable[[int], float] = int if whole else _double_at_rank
    near, far = rank(low), rank(high)
    first, last = margin(low), margin(high)
    if first is None or last is None:
        return []
    # Most margins are straight lines, so the crossing is usually within a few steps of this guess.
    guess = low + (high - low) * (first / (first - last))
    hints = [rank(guess) + step for step in (-4, 4)] if math.isfinite(guess) else []
    while far - near > 1:
        middle = hints.pop() if hints else (near + far) // 2
        if near < middle < far:
            if (found := margin(number(middle))) is None:
                return []
            near, far = (middle, far) if sign(found) == sign(first) else (near, middle)
    points = [number(near), number(far)]
    if first == 0:
        points.insert(0, number(near - 1))
    elif margin(number(far)) == 0:
        # Rounding can keep the margin at zero for a while: stride to the other side.
        beyond = (number(far + 2**power) for power in range(12))
        points += next(([x] for x in beyond if margin(x) != 0), [])
    return [point for point in points if math.isfinite(point)]


def sign(margin: Margin) -> int:
    return (margin > 0) - (margin < 0)
