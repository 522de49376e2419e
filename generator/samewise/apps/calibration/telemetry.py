"""Measures claims from rows of telemetry, joined by metric."""

import statistics
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from samewise.apps.calibration.claims import Claim
from samewise.apps.tables import cells
from samewise.apps.tables.printing import counted
from samewise.apps.tables.records import as_cell, read_records
from samewise.apps.tables.sheets import find_column, find_sheet, no_column
from samewise.apps.tables.source import TableFile
from samewise.bindings import prediction_calibration as contract
from samewise.support.errors import SamewiseError

_VALUE_NAMES = ("value", "realized")
_FIX = "give telemetry one row for each observation, with `metric` and `value`"
_NAMED = 10

_Row = tuple[int, str, str, cells.Mark | None]


@dataclass(frozen=True, slots=True)
class Telemetry:
    """The measured values of each metric."""

    name: str
    values: Mapping[str, Sequence[float]]
    empty: Counter[str]
    """For each metric, the rows that have no value."""

    def measure(self, claim: Claim) -> Claim:
        """The claim, with its measurement replaced by the mean of its metric's values."""
        values = self.values.get(_join_key(claim.input.prediction.metric), ())
        measurement = contract.Measurement(
            # The exact mean: summed in floats, three readings of 0.1 would breach a floor of 0.1.
            realized=statistics.mean(values) if values else 0.0,
            source=self.name,
            measured=bool(values),
            sample=len(values),
        )
        return replace(claim, input=replace(claim.input, measurement=measurement))

    def account(self, claims: Sequence[Claim]) -> list[str]:
        """Summary lines that say how many rows were used, and why the others were not."""
        claimed = {_join_key(claim.input.prediction.metric) for claim in claims}
        used = sum(len(values) for metric, values in self.values.items() if metric in claimed)
        others = Counter({m: len(v) for m, v in self.values.items() if m not in claimed})
        lines = [f"Telemetry: {counted(used, 'row')} used."]
        for why, counts in (("with no value", self.empty), ("that no claim is about", others)):
            if counts:
                names = [f"{metric} ({n})" for metric, n in counts.most_common(_NAMED)]
                listed = ", ".join([*names, "…"] if len(counts) > _NAMED else names)
                lines.append(f"  Left out, {counted(counts.total(), 'row')} {why}: {listed}")
        return lines


def read_telemetry(source: TableFile, mark: cells.Mark | None) -> Telemetry:
    if source.kind == "parquet":
        raise SamewiseError("telemetry is read from CSV, JSON or JSON Lines", file=source.name)
    values: dict[str, list[float]] = defaultdict(list)
    empty: Counter[str] = Counter()
    rows = _sheet(source, mark) if source.kind == "csv" else _records(source, mark)
    for line, metric, text, row_mark in rows:
        if cells.is_empty(text):
            empty[_join_key(metric) or "(no metric)"] += 1
        elif not metric.strip():
            raise SamewiseError("the row has no metric", file=source.name, line=line, fix=_FIX)
        else:
            try:
                values[_join_key(metric)].append(cells.number(text, row_mark))
            except cells.CellError as error:
                raise error.at("value", source.name, line) from None
    return Telemetry(source.name, dict(values), empty)


def _join_key(metric: str) -> str:
    return " ".join(unicodedata.normalize("NFC", metric).casefold().split())


def _sheet(source: TableFile, mark: cells.Mark | None) -> Iterator[_Row]:
    sheet = find_sheet(source, ("metric", *_VALUE_NAMES))
    header = (source.name, sheet.header_line)
    metric = find_column(sheet.names, "metric", *header)
    found = (find_column(sheet.names, name, *header) for name in _VALUE_NAMES)
    value = next((index for index in found if index is not None), None)
    if metric is None or value is None:
        raise no_column(sheet.names, "metric" if metric is None else "value", *header, _FIX)
    mark = mark or sheet.mark([value])
    return ((line, row[metric], row[value], mark) for line, row in sheet.rows())


def _records(source: TableFile, mark: cells.Mark | None) -> Iterator[_Row]:
    for line, record in read_records(source):
        members = {cells.key(name): value for name, value in record.items()}
        value = next((members[name] for name in _VALUE_NAMES if name in members), None)
        metric = as_cell(members.get("metric"))
        yield line, metric, as_cell(value), mark if isinstance(value, str) else "point"
