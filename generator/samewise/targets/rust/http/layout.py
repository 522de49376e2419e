"""Lays out nested code as rustfmt would: on one line if it fits, or else a line for each part."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from samewise.code.text import Lines, indent
from samewise.code.wrapping import WIDTH

UNIT = "    "


@dataclass(frozen=True, slots=True)
class Nest:
    """Parts between brackets, with commas between them."""

    opening: str
    parts: Sequence["Code"]
    closing: str


Code = Nest | str


def around(before: str, code: Code, after: str = "") -> Code:
    """The code with some text on either side."""
    if isinstance(code, str):
        return before + code + after
    return Nest(before + code.opening, code.parts, code.closing + after)


def flat(code: Code) -> str:
    """The code on one line."""
    if isinstance(code, str):
        return code
    space = " " if code.opening.endswith("{") and code.parts else ""
    return f"{code.opening}{space}{', '.join(map(flat, code.parts))}{space}{code.closing}"


def laid_out(code: Code, depth: int = 0) -> Lines:
    """The lines of code that will be indented `depth` times."""
    line = flat(code)
    if isinstance(code, str) or not code.parts or len(UNIT * depth + line) <= WIDTH:
        return [line]
    if len(code.parts) == 1 and isinstance(code.parts[0], Nest) and code.opening.endswith("["):
        return laid_out(around(code.opening, code.parts[0], code.closing), depth)
    # No comma may follow the base of a struct.
    parts = (p if isinstance(p, str) and p[:2] == ".." else around("", p, ",") for p in code.parts)
    inner = (line for part in parts for line in laid_out(part, depth + 1))
    return [code.opening, *indent(inner, UNIT), code.closing]


def block(head: str, lines: Iterable[str], end: str = "") -> Lines:
    """Lines in braces."""
    inner = indent(lines, UNIT)
    return [f"{head} {{", *inner, f"}}{end}"] if inner else [f"{head} {{}}{end}"]


def function(name: str, parameters: Sequence[str], result: str, body: Lines, depth: int) -> Lines:
    """A function that will be indented `depth` times. `name` has all that precedes its `(`."""
    *head, last = laid_out(Nest(f"{name}(", parameters, f") -> {result} {{"), depth)
    return [*head, *block(last.removesuffix(" {"), body)]


def spaced(items: Iterable[Lines]) -> Lines:
    """The items, with an empty line between each and the next."""
    return [line for item in items for line in ("", *item)][1:]
