"""Finds tokens and operands in CEL text. The interpreter does the parsing; this only points."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_TOKEN = re.compile(
    r"""
    (?P<comment> //[^\n]* )
    | (?P<string> [rR](?P<raw>'''|\"\"\"|'|").*?(?P=raw)
                | (?P<quote>'''|\"\"\"|'|")(?:\\.|[^\\])*?(?P=quote) )
    | (?P<number> 0[xX][0-9a-fA-F]+ | (?:\d+\.\d+|\.\d+|\d+)(?:[eE][+-]?\d+)? )
    | (?P<word> \w+ | `[^`]*` )
    | (?P<mark> && | \|\| | [<>=!]= | \S )
    """,
    re.VERBOSE | re.DOTALL,
)
_NESTING = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}


@dataclass(frozen=True, slots=True)
class Token:
    """A token of CEL, and where it lies in the text."""

    kind: str
    text: str
    start: int
    end: int


def tokens(rule: str) -> list[Token]:
    found = (Token(str(m.lastgroup), m[0], m.start(), m.end()) for m in _TOKEN.finditer(rule))
    return [token for token in found if token.kind != "comment"]


def reach(items: list[Token], start: int, direction: int, stops: frozenset[str]) -> int:
    """The last token, going one way from `start`, before one of `stops` or a closing bracket."""
    depth, index = 0, start
    while 0 <= index + direction < len(items):
        text = items[index + direction].text
        depth += _NESTING.get(text, 0) * direction
        if depth < 0 or (depth == 0 and text in stops):
            break
        index += direction
    return index


def arguments(items: list[Token], opening: int) -> Iterator[tuple[int, int]]:
    """The first and last token of each argument in the brackets that open at `opening`."""
    while (last := reach(items, opening, 1, frozenset({","}))) > opening:
        yield opening + 1, last
        opening = last + 1
        if opening >= len(items) or items[opening].text != ",":
            return
