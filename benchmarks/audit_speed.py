"""Times `samewise audit` on synthetic logs against DuckDB just reading the same file.

    python benchmarks/audit_speed.py

The peer is a Python process that loads the file into a DuckDB table. Both sides are whole
processes, run in turn; each figure is the best of several runs. Exit 1 if a bound is missed.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = 7
SIZES = (100_000, 300_000, 1_000_000)
MAX_RATIO = 3
MAX_MEGABYTES = 1000
LEVELS = "[0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.9, 0.95, 0.95, 0.95][1 + (hash(i * 8 + 1) % 10)::INT]"
LABEL = "(hash(i * 8 + 2) % 100 < confidence * 90)::INT"
LOG = """
    SELECT i AS id, {signal} AS confidence, {label} AS cheap_correct,
        (hash(i * 8 + 3) % 10 > 0)::INT AS strong_correct,
        (hash(i * 8 + 4) % 900 + 100) / 1e6 AS cheap_cost,
        (hash(i * 8 + 5) % 900 + 100) / 5e4 AS strong_cost,
        TIMESTAMP '2026-01-05' + to_seconds(i * 7) AS timestamp
    FROM range({rows}) t(i)
"""
# The file's name, its signal and its labels.
CASES = (
    ("levels.csv", LEVELS, LABEL),
    ("levels.jsonl", LEVELS, LABEL),
    ("levels.parquet", LEVELS, LABEL),
    ("continuous.csv", "(hash(i * 8 + 1) % 100000000) / 1e8", LABEL),
    ("sampled.csv", LEVELS, f"CASE WHEN hash(i * 8 + 6) % 100 = 0 THEN {LABEL} END"),
)


def duckdb(statement: str) -> list[str]:
    return [sys.executable, "-c", "import duckdb, sys; duckdb.execute(sys.argv[1])", statement]


def measured(command: list[str]) -> tuple[float, float]:
    """Seconds, and peak megabytes."""
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    return time.perf_counter() - started, usage.ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e3
    )


def main() -> None:
    print(f"{'log':16}{'rows':>10}{'audit':>9}{'DuckDB':>9}{'ratio':>7}{'peak':>9}")
    misses = []
    for name, signal, label in CASES:
        seconds = []
        sizes = SIZES if name == CASES[0][0] else SIZES[::2]
        for rows in sizes:
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, name)
                query = LOG.format(signal=signal, label=label, rows=rows)
                measured(duckdb(f"COPY ({query}) TO '{path}'"))
                audit = [sys.executable, "-m", "samewise", "audit", str(path), "--miss-cost=5"]
                read = duckdb(f"CREATE TABLE log AS FROM '{path}'")
                runs = [(*measured(audit), measured(read)[0]) for _ in range(RUNS)]
            times, peaks, peers = zip(*runs, strict=True)
            ours, peer, peak = min(times), min(peers), max(peaks)
            seconds.append(ours)
            print(f"{name:16}{rows:10,}{ours:8.2f}s{peer:8.2f}s{ours / peer:7.1f}{peak:6.0f} MB")
            if ours > MAX_RATIO * peer or peak > MAX_MEGABYTES:
                misses.append(f"{name} at {rows:,} rows")
        if seconds[-1] / seconds[0] > sizes[-1] / sizes[0]:
            misses.append(f"{name} grows faster than its rows")
    sys.exit(f"missed a bound: {'; '.join(misses)}" if misses else 0)


if __name__ == "__main__":
    # Both sides run from bytecode, as they do once installed, even in an editable checkout.
    with tempfile.TemporaryDirectory() as cache:
        os.environ["PYTHONPYCACHEPREFIX"] = cache
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        main()
