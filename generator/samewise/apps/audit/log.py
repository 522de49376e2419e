"""Loads a log: finds its columns, checks their values, and settles which requests escalate."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from samewise.apps.audit.arrays import Flags, Floats, Indexes
from samewise.apps.audit.columns import Column, read_columns
from samewise.apps.audit.replay import Replay, replay
from samewise.apps.audit.request import Request
from samewise.apps.audit.signal import CERTAINTIES, Signal, read_threshold
from samewise.apps.audit.table import Table, open_table
from samewise.apps.tables.cells import key
from samewise.apps.tables.printing import counted, shown
from samewise.support.errors import SamewiseError

LABELS = ("cheap_correct", "strong_correct")
SAMPLE_KEY = "log_row"
_KINDS: dict[str, Literal["number", "boolean", "time"]] = {
    "confidence": "number",
    "cheap_correct": "boolean",
    "strong_correct": "boolean",
    "escalated": "boolean",
    "unanswerable": "boolean",
    "verifier_agrees": "boolean",
    "verifier_confidence": "number",
    "cheap_cost": "number",
    "strong_cost": "number",
    "timestamp": "time",
}


@dataclass(frozen=True, slots=True)
class Log:
    """A loaded log: its columns as arrays, and which rows escalate."""

    name: str
    signal: Signal
    threshold: float | str
    escalates: Flags
    """Whether each request escalates, by the threshold or, in a replay, by the contract."""
    columns: Mapping[str, Floats]
    """The columns by their standard names. A column that is wholly empty is left out."""
    file_rows: Indexes
    """Each request's index in the file."""
    dropped: int
    reasons: Indexes | None

    @property
    def rows(self) -> int:
        return len(self.escalates)


def column_names(request: Request) -> dict[str, str]:
    """The file's name for each column that is to be read, keyed by its standard name."""
    names = {role: request.renamed.get(role, role) for role in _KINDS}
    names["confidence"] = request.signal or names["confidence"] or "confidence"
    return {role: name for role, name in names.items() if name} | {SAMPLE_KEY: SAMPLE_KEY}


def load(table: Table, request: Request) -> Log:
    """Reads and checks the log's columns, and decides which requests escalate."""
    names = column_names(request)
    name = names["confidence"]
    words = _words(table, request)
    if words and request.escalate_when == "above":
        fix = "leave out --escalate-when, and list --levels from least trusted to most"
        raise SamewiseError("the order of its words is a verbal signal's direction", fix=fix)
    threshold = read_threshold(request.threshold, words)
    columns = _read(table, request, words)
    values = columns.pop("confidence")
    _check_ranges(table, request, values if not words else values[:0], columns)
    if request.labels:
        _join_labels(request, name, words, values, columns)
    replayed: Replay | None = None
    if request.policy is not None:
        given = {"threshold": threshold} if request.threshold and not words else {}
        replayed = replay(table, {**request.policy, **given})
        columns.setdefault("verifier_agrees", replayed.verifier_agrees)

    kept = _rows_to_keep(table, request, values)
    rows = np.arange(len(values))[kept]
    sign = 1 if request.escalate_when == "below" else -1
    signal = Signal.of(name, values[kept], words, sign)
    if signal.is_confidence and not isinstance(threshold, str) and not 0 <= threshold <= 1:
        cause = f"--threshold is {threshold:g}, but {shown(name)} runs from 0 to 1"
        raise SamewiseError(cause, file=table.source.name, fix="write a fraction, such as 0.7")
    return Log(
        name=table.source.name,
        signal=signal,
        threshold=threshold,
        escalates=replayed.escalates[kept] if replayed else signal.level < signal.cut(threshold),
        columns={role: v[kept] for role, v in columns.items() if _has_values(v[kept])},
        file_rows=rows,
        dropped=len(values) - len(rows),
        reasons=replayed.reason[kept] if replayed else None,
    )


def _has_values(values: Floats) -> bool:
    return not np.isnan(values).all()


def _words(table: Table, request: Request) -> tuple[str, ...]:
    """The words of a verbal signal: `--levels`, or the certainties if it starts with one."""
    if request.levels or not request.signal or (index := table.column(request.signal)) is None:
        return request.levels
    (head,) = table.select([f"coalesce(c{index}::VARCHAR, '')"], "LIMIT 1000")
    return CERTAINTIES if key(next(filter(None, head), "")) in CERTAINTIES else ()


def _signal_column(index: int, words: tuple[str, ...]) -> Column:
    if words:
        return Column(index, "word", words)
    fix = "write a number; for a signal in words, list them with --levels, least trusted first"
    return Column(index, "number", fix_for_word=fix)


def _read(table: Table, request: Request, words: tuple[str, ...]) -> dict[str, Floats]:
    names = column_names(request)
    wanted = {
        role: _signal_column(index, words)
        if role == "confidence"
        else Column(index, _KINDS.get(role, "number"), date_format=request.date_format)
        for role, name in names.items()
        if (index := table.column(name)) is not None
    }
    signal_fix = "name the column with --confidence, or another signal with --signal"
    if request.policy is None and "confidence" not in wanted:
        table.require(names["confidence"], signal_fix)
    arrays = read_columns(table, list(wanted.values()), request.decimal) if wanted else []
    size = len(arrays[0] if arrays else table.select(["0"])[0])
    if not size:
        raise SamewiseError("it holds no request", file=table.source.name)
    columns = {role: v for role, v in zip(wanted, arrays, strict=True) if _has_values(v)}
    if SAMPLE_KEY in columns:
        cause = "this is a sample, in which rare levels are over-represented"
        fix = "audit the whole log, and pass this file with --labels"
        raise SamewiseError(cause, file=table.source.name, fix=fix)
    for role in filter(request.renamed.get, request.renamed):
        fix = f"check the name after --{role.replace('_', '-')}"
        table.require(names[role], fix, has_values=role in columns)
    if request.policy is None or request.signal:
        table.require(names["confidence"], signal_fix, has_values="confidence" in columns)
    return {"confidence": np.full(size, np.nan)} | columns


def _check_ranges(
    table: Table, request: Request, signal: Floats, columns: Mapping[str, Floats]
) -> None:
    def refuse(role: str, values: Floats, bad: Flags, cause: str, fix: str | None) -> None:
        if bad.any():
            row, others = int(bad.argmax()), int(bad.sum()) - 1
            more = f", like {counted(others, 'later row')}" if others else ""
            name = shown(column_names(request)[role])
            raise table.error(row, f"{name}: {values[row]:.10g} {cause}{more}", fix)

    def fractions(role: str, values: Floats, other_scale: str) -> None:
        fix = f"write 0.95 for 95%; if the whole column is on another scale, pass {other_scale}"
        refuse(role, values, (values < 0) | (values > 1), "is not between 0 and 1", fix)

    if not (request.signal and request.threshold):
        fractions("confidence", signal, "--signal COLUMN and a --threshold on that scale")
    if "verifier_confidence" in columns and request.verifier_threshold is None:
        fractions("verifier_confidence", columns["verifier_confidence"], "--verifier-threshold")
    for role in ("cheap_cost", "strong_cost"):
        if (costs := columns.get(role)) is not None:
            refuse(role, costs, (costs < 0) | (costs > 1e100), "cannot be a cost", None)
    if (times := columns.get("timestamp")) is not None:
        cause = "seconds from 1970 is not a date between 1970 and 2300"
        refuse("timestamp", times, (times < 0) | (times > 1.05e10), cause, None)


def _rows_to_keep(table: Table, request: Request, values: Floats) -> Flags | slice:
    empty = np.isnan(values)
    name = shown(column_names(request)["confidence"])
    if request.policy is None and empty.all():
        raise table.error(0, f"{name} is empty in every row")
    if request.empty_signal == "drop" and not empty.all():
        return ~empty
    if empty.any() and request.empty_signal is None and request.policy is None:
        cause = f"{name} is empty ({counted(int(empty.sum()), 'row')} in all)"
        fix = "fill it in, or pass --empty-signal escalate or --empty-signal drop"
        raise table.error(int(empty.argmax()), cause, fix)
    return slice(None)


def _join_labels(
    request: Request, name: str, words: tuple[str, ...], signal: Floats, columns: dict[str, Floats]
) -> None:
    """Copies a filled-in sample's labels onto the rows that it was drawn from."""
    assert request.labels
    names = {role: column_names(request).get(role, role) for role in (SAMPLE_KEY, *LABELS)}
    with open_table(request.labels, [*names.values(), name]) as table:
        for role in (SAMPLE_KEY, "cheap_correct"):
            table.require(names[role], "keep the columns that --sample wrote")
        wanted = {
            role: Column(index, "boolean" if role in LABELS else "number")
            for role, column in names.items()
            if (index := table.column(column)) is not None
        }
        if (index := table.column(name)) is not None:
            wanted["signal"] = _signal_column(index, words)
        arrays = read_columns(table, list(wanted.values()), request.decimal)
        found = dict(zip(wanted, arrays, strict=True))

        def refuse(bad: Flags, cause: str) -> None:
            if bad.any():
                fix = "pass the log that the sample was drawn from, unchanged"
                raise table.error(int(bad.argmax()), cause, fix)

        numbers = found[SAMPLE_KEY]
        is_row = (numbers >= 1) & (numbers <= len(signal)) & (numbers == np.floor(numbers))
        refuse(~is_row, f"{SAMPLE_KEY} is not a row of the log, which has {len(signal)}")
        rows = numbers.astype(np.intp) - 1
        is_repeat = np.ones(len(rows), dtype=bool)
        is_repeat[np.unique(rows, return_index=True)[1]] = False
        refuse(is_repeat, f"this {SAMPLE_KEY} is given twice")
        if "signal" in found:
            # A spreadsheet may have rounded it.
            is_same = np.isclose(found["signal"], signal[rows], rtol=1e-4, atol=1e-4)
            refuse(~is_same & ~np.isnan(found["signal"]), f"the log has another {shown(name)} here")
    for role in filter(found.__contains__, LABELS):
        is_given = ~np.isnan(found[role])
        labels = columns.setdefault(role, np.full(len(signal), np.nan))
        labels[rows[is_given]] = found[role][is_given]
