"""Draws a seeded, stratified sample of a log, as a sheet to be labelled."""

import csv
import heapq
import io

import numpy as np

from samewise.apps.audit.arrays import Indexes
from samewise.apps.audit.estimates import strata
from samewise.apps.audit.log import LABELS, SAMPLE_KEY, Log, column_names
from samewise.apps.audit.request import Request
from samewise.apps.audit.table import Table
from samewise.apps.tables.cells import is_number, key
from samewise.apps.tables.records import as_cell


def allocate(sizes: Indexes, total: int) -> list[int]:
    """How many of `total` rows to draw from each stratum, given the strata's sizes.

    Each stratum gets one row, largest first, and the rest go by the square root of its size.
    Plain proportion would leave the rare, low levels with too few labels to tell anything.
    """
    taken = [0] * len(sizes)
    queue = [(False, -float(size), i) for i, size in enumerate(sizes)]
    heapq.heapify(queue)
    for _ in range(min(total, int(sizes.sum()))):
        *_, i = heapq.heappop(queue)
        taken[i] += 1
        if taken[i] < sizes[i]:
            heapq.heappush(queue, (True, (taken[i] + 0.5) / float(sizes[i]) ** 0.5, i))
    return taken


def draw(log: Log, size: int, seed: int) -> Indexes:
    """The indexes of a stratified sample, shuffled so that their order reveals nothing."""
    stratum, generator = strata(log), np.random.default_rng(seed)
    parts = [
        generator.choice(np.flatnonzero(stratum == i), count, replace=False)
        for i, count in enumerate(allocate(np.bincount(stratum), size))
    ]
    return generator.permutation(np.concatenate(parts))


def sheet(table: Table, log: Log, request: Request, drawn: Indexes) -> str:
    """The drawn rows as CSV, with columns for the labels that are to be filled in."""
    rows = log.file_rows[drawn].tolist()
    records = dict(table.records(set(rows)))
    labels = [column_names(request).get(role, role) for role in LABELS]
    taken = {"", *map(key, (SAMPLE_KEY, *labels))}
    names = list(dict.fromkeys(n for row in records.values() for n in row if key(n) not in taken))
    known = [log.columns.get(role) for role in LABELS]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_escaped, [SAMPLE_KEY, *labels, *names]))
    for place, row in zip(drawn, rows, strict=True):
        given = ["" if c is None or np.isnan(c[place]) else int(c[place]) for c in known]
        writer.writerow([row + 1, *given, *(_escaped(as_cell(records[row].get(n))) for n in names)])
    return text.getvalue()


def _escaped(cell: str) -> str:
    """Escapes text that a spreadsheet would run as a formula, or a terminal as a control code."""
    cell = "".join(c if c in "\t\r\n" or not _is_control(c) else ascii(c)[1:-1] for c in cell)
    is_formula = cell.lstrip().startswith(("=", "+", "-", "@")) and not is_number(cell)
    return f"'{cell}" if is_formula else cell


def _is_control(character: str) -> bool:
    return character < " " or "\x7f" <= character <= "\x9f"
