"""How often a labelled sample's 95% intervals hold the rates that all the labels give.

    python benchmarks/audit_coverage.py LOG...

Each LOG has a confidence and a cheap_correct in every row.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

from samewise.apps.audit.labels import assess
from samewise.apps.audit.log import column_names, load
from samewise.apps.audit.request import Request
from samewise.apps.audit.sampling import draw
from samewise.apps.audit.table import open_table

DRAWS = 500


def main() -> None:
    print(f"{'log':30} threshold labels | covered, mean error: missed | needless")
    covered = []
    for path in map(Path, sys.argv[1:]):
        for threshold in ("0.7", "0.9"):
            request = Request(threshold=threshold)
            with open_table(path, column_names(request).values()) as table:
                log = load(table, request)
            labels, up = log.columns["cheap_correct"], log.escalates
            truths = np.array([np.mean(~up[labels == 0]), np.mean(up[labels == 1])])
            for size in (100, 300):
                found = []
                for seed in range(DRAWS):
                    partial, rows = np.full(log.rows, np.nan), draw(log, size, seed)
                    partial[rows] = labels[rows]
                    _, truth = assess(replace(log, columns={"cheap_correct": partial}))
                    rates = truth.error_rates(up, ~up)
                    found.append([(r.rate, *(r.wilson95 or (None, None))) for r in rates])
                rate, low, high = np.array(found, dtype=float).transpose(2, 0, 1)
                held = np.mean((low <= truths) & (truths <= high), axis=0)
                errors = np.nanmean(rate, axis=0) - truths
                cells = (f"{h:6.1%} {e:+.4f}" for h, e in zip(held, errors, strict=True))
                print(f"{path.name:30} {threshold:>9} {size:6} |", " | ".join(cells))
                covered += held.tolist()
    print(f"covered: mean {np.mean(covered):.1%}, from {min(covered):.1%} to {max(covered):.1%}")


if __name__ == "__main__":
    main()
