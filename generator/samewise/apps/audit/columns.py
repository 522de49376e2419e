"""Reads columns of a table as arrays of floats, with NaN for an empty cell.

SQL reads the plain spellings in one pass and gives infinity for any other. Those few go to the
cell readers that `calibrate` uses, which decide what they mean or why they are refused.
"""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

import numpy as np

from samewise.apps.audit.arrays import Floats
from samewise.apps.audit.table import Table, literal
from samewise.apps.tables import cells

_ODD = "'inf'::DOUBLE"
_EMPTY = "'nan'::DOUBLE"
_EXACT_TYPES = ("DOUBLE", "BIGINT", "INTEGER", "BOOLEAN")


@dataclass(frozen=True, slots=True)
class Column:
    """One column of a log to read, and how its cells turn into numbers."""

    index: int
    kind: Literal["number", "boolean", "word", "time"]
    words: tuple[str, ...] = ()
    """The words of a verbal signal. A cell is read as its word's index in this tuple."""
    date_format: str | None = None
    fix_for_word: str | None = None


def read_columns(table: Table, columns: Sequence[Column], mark: cells.Mark | None) -> list[Floats]:
    """Reads one array for each column. With no `mark`, the decimal mark is detected."""
    mark = mark or table.mark([column.index for column in columns if column.kind == "number"])
    arrays = table.select(
        [
            f"CASE WHEN c{c.index} IS NULL THEN {_EMPTY}"
            f" ELSE coalesce(({_cell_sql(c, table.types[c.index], mark)})::DOUBLE, {_ODD}) END"
            for c in columns
        ]
    )
    for column, values in zip(columns, arrays, strict=True):
        if (odd := np.flatnonzero(np.isinf(values))).size:
            values[odd] = _read_unusual_cells(table, column, odd.tolist(), _reader(column, mark))
    return arrays


def _cell_sql(column: Column, type_name: str, mark: cells.Mark | None) -> str:
    """The SQL that reads a cell's common spellings as a number, and gives NULL for any other."""
    cell = f"c{column.index}"
    # Through text, a 32-bit 0.7 stays 0.7. Widened, it would fall under a threshold of 0.7.
    text = f"{cell}::VARCHAR"
    is_exact = type_name in _EXACT_TYPES
    match column.kind:
        case "number":
            if is_exact or mark == "point":
                value = f"TRY_CAST({cell if is_exact else text} AS DOUBLE)"
            else:
                value = f"TRY_CAST(replace({text}, ',', '.') AS DOUBLE)"
                # Only three digits after the mark, and none of them leading, can be thousands.
                marks = "[.]" if mark else "[.,]"
                doubt = rf"regexp_matches({text}, '^\s*[+-]?[1-9]\d{{0,2}}{marks}\d{{3}}\D*$')"
                value = f"CASE WHEN {text} LIKE '0%' OR NOT {doubt} THEN {value} END"
            return f"nullif({value}, {_EMPTY})"
        case "boolean" if is_exact:
            return f"CASE {cell}::DOUBLE WHEN 1 THEN 1 WHEN 0 THEN 0 END"
        case "boolean":
            true, false = (", ".join(map(literal, words)) for words in (cells.TRUE, cells.FALSE))
            return (
                f"CASE WHEN {text} = '1' THEN 1 WHEN {text} = '0' THEN 0"
                f" WHEN lower({text}) IN ({true}) THEN 1 WHEN lower({text}) IN ({false}) THEN 0 END"
            )
        case "word":
            arms = (f"WHEN {literal(word)} THEN {i}" for i, word in enumerate(column.words))
            return f"CASE {text} {' '.join(arms)} END"
        case "time":
            return _time_sql(cell, type_name) if column.date_format is None else "NULL"


def _time_sql(cell: str, type_name: str) -> str:
    if type_name.startswith(("TIMESTAMP", "DATE")):
        return f"epoch({cell})"
    text = f"{cell}::VARCHAR"
    number = f"TRY_CAST({text} AS DOUBLE)"
    naive, zoned = (f"epoch(TRY_CAST({text} AS {kind}))" for kind in ("TIMESTAMP", "TIMESTAMPTZ"))
    # DuckDB would take 05-01-26 for the year 5, and its quick cast would drop an offset.
    return rf"""coalesce(
        CASE WHEN strlen({text}) IN (10, 19) OR suffix({text}, 'Z') THEN {naive} END,
        CASE WHEN {number} BETWEEN 1e9 AND 1e10 THEN {number}
            WHEN {number} BETWEEN 1e12 AND 1e13 THEN {number} / 1000
            WHEN regexp_matches({text}, '^\d{{4}}[-/][-/\d]+([T ][\d:.]+)?$') THEN {naive}
            WHEN regexp_matches({text}, '^\d{{4}}-.*:[\d.]+ ?([+-][\d:]+|UTC)$') THEN {zoned} END
    )"""


def _reader(column: Column, mark: cells.Mark | None) -> Callable[[str], float]:
    match column.kind:
        case "number":
            return lambda text: cells.number(text, mark)
        case "boolean":
            return cells.boolean
        case "word":
            return lambda text: word_rank(text, column.words)
        case "time":
            return lambda text: _time(text, column.date_format)


def word_rank(text: str, words: Sequence[str]) -> int:
    """The index of `text` in `words`, ignoring case and separators. Raises CellError if absent."""
    keys = list(map(cells.key, words))
    if cells.key(text) not in keys:
        fix = "list every word with --levels, from least trusted to most"
        raise cells.CellError(text, f"is not one of {', '.join(map(cells.quoted, words))}", fix)
    return keys.index(cells.key(text))


def _time(text: str, date_format: str | None) -> float:
    try:
        if date_format:
            moment = datetime.strptime(text.strip(), date_format)
        else:
            moment = datetime.fromisoformat(text.strip())
    except (ValueError, re.error):
        cause = f"does not fit {date_format!r}" if date_format else "is not an ISO 8601 date"
        fix = "give its format, as in --date-format %d/%m/%Y, or leave it out with --timestamp ''"
        raise cells.CellError(text, cause, fix) from None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def _read_unusual_cells(
    table: Table, column: Column, rows: Sequence[int], read: Callable[[str], float]
) -> list[float]:
    """Reads in Python the cells of `rows`, whose spellings the SQL did not recognise."""
    (texts,) = table.select([f"coalesce(c{column.index}::VARCHAR, '')"])
    meanings: dict[str, float] = {}
    for row in rows:
        if (text := texts[row]) not in meanings:
            try:
                meanings[text] = math.nan if cells.is_empty(text) else read(text)
            except cells.CellError as error:
                cause = f"{cells.quoted(table.names[column.index])[1:-1]}: {error}"
                fix = column.fix_for_word if text.strip().isalpha() else None
                raise table.error(row, cause, fix or error.fix) from None
    return [meanings[texts[row]] for row in rows]
