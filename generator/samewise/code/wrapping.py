"""Breaks the long lines of a language in which a line may end between any two tokens."""

import itertools
import re
from collections.abc import Iterator

WIDTH = 100
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|<\w+, |\(\)| (?:\|\|?|&&|[?:]) |, |(?<=\))\.|[(\[\])]')
_RANKS = {" || ": 0, " && ": 1, " ? ": 2, " : ": 2, " | ": 3, ", ": 4, ".": 5, "(": 6, "[": 6}
_FILLED = (3, 4)
"""The ranks at which as many parts as fit share a line."""


def wrapped(text: str, step: str) -> str:
    """Breaks each long line that is not a comment, and indents what follows by `step`."""
    lines = []
    for line in text.split("\n"):
        code = line.lstrip()
        if len(line) <= WIDTH or code.startswith(("//", "/*", "*")):
            lines.append(line)
            continue
        margin, assignment = line[: -len(code)], re.fullmatch(r'([^"(]* =) (.*)', code)
        if assignment and len(margin + step + assignment[2]) <= WIDTH:
            lines += margin + assignment[1], margin + step + assignment[2]
        else:
            lines += _broken(margin, code, margin + step, step)
    return "\n".join(lines)


def _places(code: str) -> Iterator[tuple[tuple[int, int], int]]:
    """Where the code can be broken, each with how poor a place that is."""
    depth = 0
    for token in _TOKEN.finditer(code):
        depth += (token[0] in "([") - (token[0] in ")]")
        if (rank := _RANKS.get(token[0])) is not None:
            at = token.start() if token[0][0] in " ." else token.end()
            if 0 < at < len(code):
                yield (depth, rank), at


def _broken(margin: str, code: str, further: str, step: str) -> Iterator[str]:
    places = [*_places(code)] if len(margin + code) > WIDTH else []
    if not places:
        yield margin + code
        return
    best = min(cost for cost, _ in places)
    ends = [0, *(at for cost, at in places if cost == best), len(code)]
    parts: list[str] = []
    for start, end in itertools.pairwise(ends):
        room = WIDTH - len(further if len(parts) > 1 else margin)
        if parts and best[1] in _FILLED and len(parts[-1]) + end - start <= room:
            parts[-1] += code[start:end]
        else:
            parts.append(code[start:end])
    if len(parts) == 1:
        parts = [code[: ends[-2]], code[ends[-2] :]]
    yield from _broken(margin, parts[0].strip(), further + step * (best[1] < _FILLED[0]), step)
    for part in parts[1:]:
        yield from _broken(further, part.strip(), further + step, step)
