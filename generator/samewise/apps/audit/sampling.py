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
    """One row to each stratum, largest first, and the rest by the square root of its size.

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
    """Shuffled, so that a row's place tells the labeller nothing."""
    stratum, generator = strata(log), np.random.default_rng(seed)
    parts = [
        generator.choice(np.flatnonzero(stratum == i), count, replace=False)
        for i, count in enumerate(allocate(np.bincount(stratum), size))
    ]
    return generator.permutation(np.concatenate(parts))


def sheet(table: Table, log: Log, request: Request, drawn: Indexes) -> str:
    rows = log.file_rows[drawn].tolist()
    records = dict(table.records(set(rows)))
    labels = [column_names(request).get(role, role) for role in LABELS]
    taken = {"", *map(key, (SAMPLE_KEY, *labels))}
    names = list(dict.fromkeys(n for row in records.values() for n in row if key(n) not in taken))
    known = [log.columns.get(role) for role in LABELS]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_inert, [SAMPLE_KEY, *labels, *names]))
    for place, row in zip(drawn, rows, strict=True):
        given = ["" if c is None or np.isnan(c[place]) else int(c[place]) for c in known]
        writer.writerow([row + 1, *given, *(_inert(as_cell(records[row].get(n))) for n in names)])
    return text.getvalue()


def _inert(cell: str) -> str:
    """A spreadsheet would run text that starts like a formula, and a terminal obey an escape."""
    cell = "".join(c if c in "\t\r\n" or not _is_control(c) else ascii(c)[1:-1] for c in cell)
    is_formula = cell.lstrip().startswith(("=", "+", "-", "@")) and not is_number(cell)
    return f"'{cell}" if is_formula else cell


def _is_control(character: str) -> bool:
    return character < " " or "\x7f" <= character <= "\x9f"
