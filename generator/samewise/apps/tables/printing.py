"""Lays text out for a terminal, where a user's words must not act as control codes."""

from collections.abc import Container, Sequence

from rich.cells import cell_len


def shown(text: str) -> str:
    """The text with each unprintable character escaped."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def counted(count: int, noun: str) -> str:
    """A count with its noun, such as `1 row` or `1,200 rows`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def aligned(rows: Sequence[Sequence[str]], right: Container[int]) -> list[str]:
    """Pads the cells into columns. Those whose indexes are in `right` are right-aligned."""
    cells = [[shown(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def padded(index: int, cell: str) -> str:
        space = " " * (widths[index] - cell_len(cell))
        return space + cell if index in right else cell + space

    return ["  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in cells]
