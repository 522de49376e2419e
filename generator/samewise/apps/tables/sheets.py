"""Finds the header and the separator of a CSV file, and reads its rows."""

import csv
import itertools
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from samewise.apps.tables.cells import Mark, evident_marks, key, quoted
from samewise.apps.tables.printing import counted
from samewise.apps.tables.source import TableFile
from samewise.support.errors import SamewiseError

MAX_LINE = 16 * 1024 * 1024
_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 50
_MARK_WITHIN = 1000


@dataclass(frozen=True, slots=True)
class Sheet:
    """A CSV file whose header and separator have been found."""

    source: TableFile
    separator: str
    header_line: int
    names: tuple[str, ...]

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each row that is not blank, as its first line number and one cell for each column."""
        width = len(self.names)
        named = max(i for i, name in enumerate(self.names, 1) if name)
        csv.field_size_limit(MAX_LINE)
        with self.source.lines() as lines:
            body = itertools.islice(lines, self.header_line, None)
            reader = csv.reader(body, delimiter=self.separator, skipinitialspace=True, strict=True)
            line = self.header_line + 1
            try:
                for cells in reader:
                    if "".join(cells).strip():
                        if len(cells) < named or "".join(cells[width:]).strip():
                            has = counted(len(cells), "cell")
                            cause = f"the row has {has} and the header has {named}"
                            raise self._misshapen(cause, line)
                        yield line, (cells + [""] * width)[:width]
                    line = self.header_line + reader.line_num + 1
            except csv.Error as error:
                raise self._misshapen(f"the row is not CSV: {error}", line) from None

    def mark(self, columns: Collection[int]) -> Mark | None:
        """The decimal mark that the first rows show, if they show just one."""
        rows = itertools.islice(self.rows(), _MARK_WITHIN)
        numbers = {cells[i] for _, cells in rows for i in columns}
        # Spreadsheets turn to semicolons where the comma is taken, so there 1.234 is in doubt.
        if self.separator != ";" and not any("," in cell for cell in numbers):
            return "point"
        marks = evident_marks(numbers)
        return marks.pop() if len(marks) == 1 else None

    def _misshapen(self, cause: str, line: int) -> SamewiseError:
        fix = f"give each column one cell, in double quotes if it holds {self.separator!r}"
        return SamewiseError(cause, file=self.source.name, line=line, fix=fix)


def find_sheet(source: TableFile, wanted: Collection[str]) -> Sheet:
    """Finds a CSV file's header line and separator.

    The header is the early line with the most `wanted` names or, failing that, the most cells.
    """
    keys = set(map(key, wanted))
    with source.lines() as lines:
        head = list(itertools.islice(lines, _HEADER_WITHIN))
    candidates = [
        Sheet(source, separator, number, names)
        for number, line in enumerate(head, 1)
        for separator in _SEPARATORS
        if any(names := _split(line, separator))
    ]
    if not candidates:
        raise SamewiseError("it has no header row", file=source.name)

    def likelihood(sheet: Sheet) -> tuple[int, int]:
        hits = len(keys.intersection(map(key, sheet.names)))
        return hits, sum(map(bool, sheet.names))

    return max(candidates, key=likelihood)


def find_column(names: Sequence[str], wanted: str, file: str, line: int | None) -> int | None:
    """The index of the column named `wanted`, or None. Several such columns are an error."""
    found = [i for i, name in enumerate(names) if key(name) == key(wanted)]
    if len(found) > 1:
        cause = f"{len(found)} columns are named {quoted(wanted)}"
        raise SamewiseError(cause, file=file, line=line, fix="rename or remove all but one")
    return found[0] if found else None


def no_column(
    names: Iterable[str], wanted: str, file: str, line: int | None, fix: str
) -> SamewiseError:
    """The error for a missing column, which lists the columns that there are."""
    listed = ", ".join(map(quoted, itertools.islice(filter(None, names), 30)))
    cause = f"there is no column {quoted(wanted)}; the columns are {listed or 'none'}"
    return SamewiseError(cause, file=file, line=line, fix=fix)


def _split(line: str, separator: str) -> tuple[str, ...]:
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return ()
    return tuple(cell.strip() for cell in cells)
