"""A log file as a table that DuckDB scans, whose rows can be traced back to their lines."""

import csv
import glob
import itertools
import json
import tempfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from samewise.apps.tables.cells import Mark, key
from samewise.apps.tables.printing import shown
from samewise.apps.tables.records import Record, as_cell, read_records
from samewise.apps.tables.sheets import MAX_LINE, find_column, find_sheet, no_column
from samewise.apps.tables.source import TableFile, opened
from samewise.support.errors import SamewiseError

_HEAD = 1000
_SETTINGS: dict[str, Any] = {
    # An extension is the only way in which DuckDB reaches a network.
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
}


def literal(text: str) -> str:
    """The text as an SQL string literal."""
    return "'" + text.replace("'", "''") + "'"


class Table:
    """A log that DuckDB can query.

    In SQL the columns are c0, c1 and so on, so that no name from a file becomes code.
    """

    def __init__(
        self,
        source: TableFile,
        wanted: Collection[str],
        database: duckdb.DuckDBPyConnection,
        scratch: Path,
    ) -> None:
        self.source = source
        self._database = database
        self._tidy_path = scratch / "tidy.csv"
        self._sheet = find_sheet(source, wanted) if source.kind == "csv" else None
        self._header = (source.name, self._sheet.header_line if self._sheet else None)
        self._filter = ""
        path = literal(glob.escape(str(source.path)))
        types: list[str] = []
        if self._sheet:
            self.names = self._seen = list(self._sheet.names)
            self._scan = self._csv(path, self._sheet.separator, self._sheet.header_line)
            cells = ", ".join(f"c{i}" for i in range(len(self.names)))
            self._filter = (
                f"WHERE CASE WHEN c0 BETWEEN '!' AND '~' THEN true"
                rf" ELSE regexp_matches(concat({cells}), '[^\s\pZ]') END"
            )
        elif source.kind == "json":
            head = itertools.islice(read_records(source), _HEAD)
            self._seen = list(dict.fromkeys(name for _, record in head for name in record))
            # A label may first appear far down the file, so every wanted name is asked for.
            asked = {key(name): name for name in wanted}
            found = [name for name in self._seen if key(name) in asked]
            self.names = found + [n for k, n in asked.items() if k not in map(key, found)]
            columns = ", ".join(f"{literal(name)}: 'VARCHAR'" for name in self.names)
            self._scan = (
                f"read_json({path}, format='newline_delimited', records=true,"
                f" columns={{{columns}}}, hive_partitioning=false)"
            )
        else:
            self._scan = f"read_parquet({path}, hive_partitioning=false)"
            with self._duckdb_errors_translated():
                described = database.execute(f"DESCRIBE FROM {self._scan}").fetchall()
            self.names = self._seen = [row[0] for row in described]
            types = [row[1] for row in described]
        self.types = types or ["VARCHAR"] * len(self.names)
        if self._sheet and not self._starts_at_first_row():
            self._rewrite_as_regular_csv()

    def column(self, name: str) -> int | None:
        """The index of the column with this name, or None if there is none."""
        return find_column(self.names, name, *self._header)

    def require(self, name: str, fix: str, *, has_values: bool = False) -> None:
        """Raises SamewiseError unless the column is in the file, or is known to have values."""
        if not has_values and key(name) not in map(key, self._seen):
            raise no_column(self._seen, name, *self._header, fix)

    def mark(self, columns: Collection[int]) -> Mark | None:
        """The decimal mark that these columns use, or None if it is ambiguous."""
        return self._sheet.mark(columns) if self._sheet else "point"

    def select(self, expressions: Sequence[str], limit: str = "") -> list[Any]:
        """Evaluates SQL expressions over every row, and returns one array for each."""
        try:
            return self._select(expressions, limit)
        except duckdb.Error:
            # DuckDB takes only a regular file. Our own reader tidies the rest, or names the line.
            if self.source.kind != "parquet":
                self._rewrite_as_regular_csv()
        with self._duckdb_errors_translated():
            return self._select(expressions, limit)

    def records(self, only: Collection[int] | None = None) -> Iterator[tuple[int, Record]]:
        """Each whole row with its index, or just the rows whose indexes are in `only`."""
        rows: Iterator[Record]
        if self._sheet:
            rows = (dict(zip(self.names, row, strict=True)) for _, row in self._sheet.rows())
        elif self.source.kind == "json":
            rows = (record for _, record in read_records(self.source))
        else:
            rows = self._parquet_records()
        return ((i, row) for i, row in enumerate(rows) if only is None or i in only)

    def error(self, index: int, cause: str, fix: str | None = None) -> SamewiseError:
        """An error that points at the line, or in Parquet the row, of request `index`."""
        name = self.source.name
        if self.source.kind == "parquet":
            return SamewiseError(f"row {index + 1}: {cause}", file=name, fix=fix)
        line, _ = next(itertools.islice(self._rows(), index, None))
        return SamewiseError(cause, file=name, line=line, fix=fix)

    def _select(self, expressions: Sequence[str], limit: str) -> list[Any]:
        outputs = ", ".join(f"{sql} AS o{i}" for i, sql in enumerate(expressions))
        aliases = ", ".join(f"c{i}" for i in range(len(self.names)))
        query = f"SELECT {outputs} FROM {self._scan} AS log({aliases}) {self._filter} {limit}"
        return list(self._database.sql(query).fetchnumpy().values())

    def _starts_at_first_row(self) -> bool:
        """Whether DuckDB reads the same first rows as we do.

        A stray quote above the data makes it skip too far, without an error.
        """
        if self._header[1] == 1 and '"' not in "".join(self.names):
            return True
        cells = [f"coalesce(c{i}, '')" for i in range(len(self.names))]
        theirs = zip(*self.select(cells, f"LIMIT {_HEAD}"), strict=True)
        return [row for _, row in itertools.islice(self._rows(), _HEAD)] == list(map(list, theirs))

    def _csv(self, path: str, separator: str, skip: int) -> str:
        columns = ", ".join(f"'c{i}': 'VARCHAR'" for i in range(len(self.names)))
        return (
            f"read_csv({path}, auto_detect=false, header=false, skip={skip}, strict_mode=true,"
            f" delim={literal(separator)}, quote='\"', escape='\"', columns={{{columns}}},"
            f" max_line_size={MAX_LINE if skip == 0 else 1 << 21}, hive_partitioning=false)"
        )

    def _rows(self) -> Iterator[tuple[int, list[str]]]:
        if self._sheet:
            return self._sheet.rows()
        records = read_records(self.source)
        return ((line, [as_cell(row.get(name)) for name in self.names]) for line, row in records)

    def _rewrite_as_regular_csv(self) -> None:
        with self._tidy_path.open("w", encoding="utf-8", errors="replace", newline="") as file:
            csv.writer(file, quoting=csv.QUOTE_ALL).writerows(row for _, row in self._rows())
        self._scan = self._csv(literal(glob.escape(str(self._tidy_path))), ",", 0)
        self._filter = ""

    def _parquet_records(self) -> Iterator[Record]:
        with self._duckdb_errors_translated():
            cursor = self._database.execute(f"SELECT to_json(__row) FROM {self._scan} AS __row")
            while batch := cursor.fetchmany(10_000):
                yield from (json.loads(text) for (text,) in batch)

    @contextmanager
    def _duckdb_errors_translated(self) -> Iterator[None]:
        try:
            yield
        except duckdb.Error as error:
            cause = f"it cannot be read: {shown(str(error).splitlines()[0][:300])}"
            raise SamewiseError(cause, file=self.source.name) from None


@contextmanager
def open_table(path: Path, wanted: Collection[str]) -> Iterator[Table]:
    """Opens a log. `wanted` names the columns to look for, which locates a CSV header."""
    with (
        opened(path) as source,
        tempfile.TemporaryDirectory() as scratch,
        duckdb.connect(config=_SETTINGS | {"temp_directory": scratch}) as database,
    ):
        database.execute("SET enable_progress_bar = false")
        yield Table(source, wanted, database, Path(scratch))
