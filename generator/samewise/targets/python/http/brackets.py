"""Lays out bracketed lists in black's manner, which for a large API is much faster than black."""

from collections.abc import Iterable

_WIDTH = 88
INDENT = "    "


class Brackets:
    """Items between an opening and a closing text: on one line if they fit, or one on each."""

    __slots__ = ("closing", "flat", "items", "opening")

    def __init__(self, opening: str, items: Iterable["Code"], closing: str) -> None:
        self.opening, self.items, self.closing = opening, list(items), closing
        self.flat = opening + ", ".join(map(str, self.items)) + closing

    def __str__(self) -> str:
        return self.flat


Code = str | Brackets


def call(function: str, arguments: Iterable[Code]) -> Brackets:
    return Brackets(f"{function}(", arguments, ")")


def led(lead: str, code: Code) -> Code:
    """The code after some text, such as `name=`."""
    if isinstance(code, str):
        return lead + code
    return Brackets(lead + code.opening, code.items, code.closing)


def laid_out(code: Code, depth: int = 0, end: str = "") -> str:
    margin = INDENT * depth
    line = f"{margin}{code}{end}"
    if len(line) <= _WIDTH or isinstance(code, str) or not code.items:
        return line
    inner = (laid_out(item, depth + 1, ",") for item in code.items)
    return "\n".join([margin + code.opening, *inner, margin + code.closing + end])


def union(options: list[str], depth: int, width: int) -> str:
    """A union of types, with a line for each if it would be wider than `width`."""
    line, margin = " | ".join(options), INDENT * depth
    if len(line) <= width or len(options) == 1:
        return line
    inner = f"\n{margin}{INDENT}| ".join(options)
    return f"(\n{margin}{INDENT}{inner}\n{margin})"
