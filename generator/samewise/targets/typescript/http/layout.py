"""Lays out nested literals, types and signatures within the width of a line."""

from dataclasses import dataclass

WIDTH = 100


@dataclass(frozen=True, slots=True)
class Nest:
    """Parts between brackets: on one line if they fit, and else each on its own."""

    start: str
    parts: "tuple[Nest | str, ...]"
    end: str
    separator: str = ","

    def after(self, text: str) -> "Nest":
        """The same, with some text before it."""
        return Nest(text + self.start, self.parts, self.end, self.separator)


def prefixed(text: str, part: Nest | str) -> Nest | str:
    """A part with some text before it."""
    return part.after(text) if isinstance(part, Nest) else text + part


def flat(part: Nest | str) -> str:
    """A part on one line."""
    if isinstance(part, str):
        return part
    space = " " if part.parts and part.start.endswith("{") else ""
    inner = f"{part.separator} ".join(map(flat, part.parts))
    return f"{part.start}{space}{inner}{space}{part.end}"


def laid_out(part: Nest | str, end: str = "", margin: str = "") -> str:
    """A part on as many lines as it needs, each after the margin."""
    line = f"{margin}{flat(part)}{end}"
    if isinstance(part, str) or len(line) <= WIDTH or not part.parts:
        return line
    rows = (laid_out(each, part.separator, f"{margin}  ") for each in part.parts)
    return "\n".join([margin + part.start, *rows, f"{margin}{part.end}{end}"])
