"""Parses a target's spellings, such as `len({0}) > {1}`, into Forms.

A spelling is written as the code that it stands for. `{0}` is an operand, `{1*}` is the second and
all later ones, and `{1.item}` and `{1.body}` are the parts of a Lambda. How tightly the whole
binds, where an operand needs parentheses, and how to negate it all follow from its operators.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from samewise.code.nodes import Form, Hole, Level, Symbol
from samewise.code.operations import CatalogueEntry

_HOLE = re.compile(r"\{(\d+)(\*|\.item|\.body)?\}")
_BRACKETED = re.compile(r'"[^"]*"|\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}')
_SHARED = {
    **dict.fromkeys(("<", "<=", ">", ">=", "==", "!="), Level.COMPARISON),
    **dict.fromkeys("+-", Level.SUM),
    **dict.fromkeys("*/%", Level.PRODUCT),
}
_OPPOSITES = {"<": ">=", ">": "<=", "==": "!="}


@dataclass(frozen=True, slots=True)
class Operators:
    """A language's operators, besides the arithmetic and comparisons that all have."""

    infix: Mapping[str, Level]
    prefix: Mapping[str, Level]
    opposites: Mapping[str, str]
    """Comparisons, each with its negation. One direction is enough."""


def holes_in(text: str) -> list[tuple[int, str]]:
    """The index of each hole in a spelling, with what follows it: `*`, `.item` or `.body`."""
    return [(int(index), part) for index, part in _HOLE.findall(text)]


class FormParser:
    """Makes the Forms of one language. `symbols` finds what a spelling's own text names."""

    def __init__(self, operators: Operators, symbols: Callable[[str], set[Symbol]]) -> None:
        self._infix, self._prefix = {**_SHARED, **operators.infix}, operators.prefix
        pairs = {**_OPPOSITES, **operators.opposites}
        self._opposites = pairs | {no: yes for yes, no in pairs.items()}
        self._symbols = symbols
        longest_first = sorted(self._infix, key=len, reverse=True)
        self._operator = f" ({'|'.join(map(re.escape, longest_first))}) "

    def parse(self, entry: CatalogueEntry, text: str, *, negatable: bool) -> Form:
        """The Form of a spelling. A `negatable` comparison gets its opposite too."""
        level, operator = self._loosest(text)
        opposite = None
        if negatable and operator and operator[1] in self._opposites:
            flipped = self._opposites[operator[1]]
            negated = text[: operator.start(1)] + flipped + text[operator.end(1) :]
            opposite = self.parse(entry, negated, negatable=False)
        elif negatable and not operator and text.startswith("!"):
            opposite = self.parse(entry, text[1:], negatable=False)
        pieces: list[str | Hole] = []
        done = 0
        for hole in _HOLE.finditer(text):
            before, after = text[: hole.start()], text[hole.end() :]
            prefix = next((sign for sign in self._prefix if before.endswith(sign)), "")
            use = prefix, after.startswith("."), after.startswith("(")
            operand = Hole(int(hole[1]), self._needed(before, after), hole[2] or "", *use)
            pieces += text[done : hole.start()], operand
            done = hole.end()
        pieces.append(text[done:])
        symbols = tuple(self._symbols(_HOLE.sub("_", text)))
        return Form(entry, tuple(filter(None, pieces)), level, symbols, opposite, ", " in text)

    def _loosest(self, text: str) -> tuple[Level, re.Match[str] | None]:
        """The level of the whole, and the infix operator that decides it, if one does."""
        outline, count = text, 1
        while count:
            outline, count = _BRACKETED.subn(lambda found: "_" * len(found[0]), outline)
        operators = re.finditer(self._operator, outline)
        if found := min(operators, key=lambda each: self._infix[each[1]], default=None):
            return self._infix[found[1]], found
        levels = (level for sign, level in self._prefix.items() if text.startswith(sign))
        return next(levels, Level.ATOM), None

    def _needed(self, before: str, after: str) -> Level:
        """How tightly an operand must bind to stand between these two texts."""
        if after.startswith((".", "[", "(", "?")) or before.endswith(("-", "...")):
            return Level.ATOM
        levels = [Level.SELECT, *(n for sign, n in self._prefix.items() if before.endswith(sign))]
        if left := re.search(f"{self._operator}$", before):
            levels.append(Level(self._infix[left[1]] + 1))
        if right := re.match(self._operator, after):
            # Arithmetic groups to the left. Nothing else chains.
            level = self._infix[right[1]]
            levels.append(level if level >= Level.SUM else Level(level + 1))
        return max(levels)
