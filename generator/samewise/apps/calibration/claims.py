"""Turns flags and files of claims into inputs of the contract."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from sys import float_info
from typing import Any

from samewise.apps.tables import cells
from samewise.apps.tables.printing import shown
from samewise.apps.tables.records import Record, as_cell, read_records
from samewise.apps.tables.sheets import find_column, find_sheet, no_column
from samewise.apps.tables.source import TableFile
from samewise.bindings import prediction_calibration as contract
from samewise.support.errors import SamewiseError
from samewise.support.json import SAFE_MAX

# Each column, and the object of the envelope that holds it. None is the envelope itself.
_COLUMNS: dict[str, str | None] = {
    **dict.fromkeys(
        ("metric", "claimed", "unit", "basis", "lower_is_better", "intentional_floor"), "prediction"
    ),
    **dict.fromkeys(("realized", "provenance", "source", "measured", "sample"), "measurement"),
    **dict.fromkeys(("calibrated_max", "min_sample"), "band"),
    **dict.fromkeys(("version", "verdict", "calib_err", "reason")),
}
_BY_KEY = {cells.key(name): name for name in _COLUMNS}
_NUMBERS = ("claimed", "realized", "sample", "calibrated_max", "min_sample", "calib_err")
_BOOLEANS = ("lower_is_better", "intentional_floor", "measured")
_TOKENS = ("provenance", "verdict")
_TOTAL = re.compile(r"(grand |sub ?-?)?totals?:?|sum:?", re.IGNORECASE)
_UNMEASURED = {"realized": 0, "measured": False}


@dataclass(frozen=True, slots=True)
class Claim:
    """One input of the contract, and where the user wrote it."""

    input: contract.CalibrationInput
    place: str


@dataclass(frozen=True, slots=True)
class ClaimReader:
    """Reads claims from flags, spreadsheets and JSON."""

    band: Mapping[str, float]
    """Default values for the members that a claim's own band leaves out."""
    has_telemetry: bool = False
    mark: cells.Mark | None = None
    unread: dict[str, None] = field(default_factory=dict)
    """Collects the unknown columns, to warn of them: a misspelt one would change a verdict."""
    totals: list[str] = field(default_factory=list)
    """Collects the file and line of each row of totals, which is not read as a claim."""

    def from_flags(self, flags: Mapping[str, str]) -> Claim:
        return self._claim(self._envelope(flags, self.mark or "point", None, None), None, None)

    def from_file(self, source: TableFile) -> list[Claim]:
        if source.kind == "parquet":
            raise SamewiseError("claims are read from CSV, JSON or JSON Lines", file=source.name)
        envelopes = self._sheet(source) if source.kind == "csv" else self._records(source)
        claims = [self._claim(envelope, source.name, line) for line, envelope in envelopes]
        if not claims:
            raise SamewiseError("it holds no claim", file=source.name)
        return claims

    def _sheet(self, source: TableFile) -> Iterator[tuple[int, Record]]:
        sheet = find_sheet(source, _COLUMNS)
        header = (source.name, sheet.header_line)
        found = {name: find_column(sheet.names, name, *header) for name in _COLUMNS}
        columns = {name: index for name, index in found.items() if index is not None}
        for name in ("metric", "claimed", "realized")[: 2 if self.has_telemetry else 3]:
            if name not in columns:
                measured = "add it, or measure the claims with --telemetry"
                fix = measured if name == "realized" else "add it"
                raise no_column(sheet.names, name, *header, fix)
        self.unread.update({n: None for n in sheet.names if n and cells.key(n) not in _BY_KEY})
        mark = self.mark or sheet.mark([columns[name] for name in _NUMBERS if name in columns])
        has_claims = False
        for line, row in sheet.rows():
            flat = {name: row[index] for name, index in columns.items()}
            if _TOTAL.fullmatch(flat["metric"].strip()) and has_claims:
                self.totals.append(f"{source.name}:{line}")
                continue
            has_claims = True
            yield line, self._envelope(flat, mark, source.name, line)

    def _records(self, source: TableFile) -> Iterator[tuple[int, Record]]:
        for line, record in read_records(source):
            if "prediction" in record:
                yield line, ({"measurement": _UNMEASURED} if self.has_telemetry else {}) | record
                continue
            self.unread.update({name: None for name in record if cells.key(name) not in _BY_KEY})
            flat = {_BY_KEY[k]: v for n, v in record.items() if (k := cells.key(n)) in _BY_KEY}
            yield line, self._envelope(flat, self.mark, source.name, line)

    def _envelope(
        self,
        flat: Mapping[str, object],
        mark: cells.Mark | None,
        file: str | None,
        line: int | None,
    ) -> Record:
        envelope: Record = {"prediction": {}, "measurement": {}}
        for name, given in flat.items():
            try:
                value = _value(name, as_cell(given), mark if isinstance(given, str) else "point")
            except cells.CellError as error:
                raise error.at(name, file, line) from None
            if value is not None:
                holder = _COLUMNS[name]
                (envelope.setdefault(holder, {}) if holder else envelope)[name] = value
        if "realized" not in envelope["measurement"]:
            envelope["measurement"] |= _UNMEASURED
        return envelope

    def _claim(self, envelope: Record, file: str | None, line: int | None) -> Claim:
        if self.band and isinstance(own := envelope.get("band", {}), dict):
            envelope["band"] = {**self.band, **own}
        try:
            claim = contract.CalibrationInputCodec.from_value(_with_doubles(envelope))
        except contract.ValidationError as refusal:
            cause = f"the contract refuses this claim: {shown(str(refusal))}"
            raise SamewiseError(cause, file=file, line=line) from None
        return Claim(claim, f"{file}:{line}" if file else "the command line")


def _with_doubles(record: Record) -> Record:
    """Rounds each long integer as a cell would be. The contract would refuse it as an id."""
    found = dict(record)
    for name, value in record.items():
        if name in _COLUMNS.values() and isinstance(value, dict):
            found[name] = _with_doubles(value)
        elif name in _NUMBERS and type(value) is int and SAFE_MAX < abs(value) <= float_info.max:
            found[name] = float(value)
    return found


def _value(name: str, text: str, mark: cells.Mark | None) -> Any:
    if name not in _NUMBERS + _BOOLEANS + _TOKENS:
        return text.strip() or None
    if cells.is_empty(text):
        return None
    if name in _NUMBERS:
        return cells.number(text, mark)
    # Another letter case is the same token. Any other word is left for the contract to refuse.
    return cells.boolean(text) if name in _BOOLEANS else text.strip().upper()
