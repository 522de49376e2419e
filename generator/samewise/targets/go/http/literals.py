"""Lays out composite literals as gofmt would."""

import itertools
from collections.abc import Sequence

from samewise.code.text import indent

_WIDEST = 96


def keyed(head: str, pairs: Sequence[tuple[str, str]], *, may_be_one_line: bool = True) -> str:
    """A struct or map. gofmt lines up the values of neighbouring pairs that each take one line."""
    parts = [f"{key}: {value}" for key, value in pairs]
    if may_be_one_line and _fits(head, parts):
        return f"{head}{{{', '.join(parts)}}}"
    lines: list[str] = []
    for is_tall, group in itertools.groupby(pairs, lambda pair: "\n" in pair[1]):
        run = list(group)
        width = 0 if is_tall else max(len(key) for key, _ in run) + 1
        lines += (f"{f'{key}:'.ljust(width)} {value}," for key, value in run)
    return _tall(head, lines)


def listed(head: str, items: Sequence[str]) -> str:
    """A slice, with one item to a line unless all fit on one."""
    if _fits(head, items):
        return f"{head}{{{', '.join(items)}}}"
    return _tall(head, [f"{item}," for item in items])


def _fits(head: str, parts: Sequence[str]) -> bool:
    width = len(head) + sum(len(part) + 2 for part in parts)
    return width <= _WIDEST and not any("\n" in part for part in parts)


def _tall(head: str, lines: Sequence[str]) -> str:
    return "\n".join([f"{head}{{", *indent(lines, "\t"), "}"])
