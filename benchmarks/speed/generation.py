"""The time and size of generating three languages, beside quicktype's three runs."""

import resource
import shutil
import sys
import time
from pathlib import Path

import workloads
from harness import WORK, node_peers, run

from samewise.support.resources import SCHEMAS

ROUNDS = 5
SUFFIXES = {"python": "py", "go": "go", "typescript": "ts"}


def timed(*commands: list[object]) -> tuple[float, float]:
    """Seconds on the clock, and of processor time."""

    def now() -> tuple[float, float]:
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.perf_counter(), used.ru_utime + used.ru_stime

    start = now()
    for command in commands:
        run(*command)
    end = now()
    return end[0] - start[0], end[1] - start[1]


def size(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def report() -> None:
    quicktype = node_peers() / ".bin" / "quicktype"
    ours, theirs = WORK / "ours", WORK / "theirs"
    theirs.mkdir(exist_ok=True)
    large = min(
        (workloads.corpus() / "schemas").iterdir(), key=lambda p: abs(p.stat().st_size - 100_000)
    )
    print("\n| generate: ours / quicktype | clock | processor time | bytes written |")
    print("|---|---|---|---|")
    for schema in (SCHEMAS / f"{workloads.CALIBRATION}.schema.json", large):
        own: list[object] = [
            sys.executable,
            "-m",
            "samewise",
            "generate",
            shutil.copy(schema, WORK),
            "--out",
            ours,
        ]
        peer: list[list[object]] = [
            [
                quicktype,
                "--quiet",
                "-s",
                "schema",
                "-l",
                language,
                "-o",
                theirs / f"it.{suffix}",
                schema,
            ]
            for language, suffix in SUFFIXES.items()
        ]
        rounds = []
        for _ in range(ROUNDS):
            shutil.rmtree(ours, ignore_errors=True)
            rounds.append((*timed(own), *timed(*peer)))
        clock, busy, their_clock, their_busy = map(min, zip(*rounds, strict=True))
        ratios = (
            f"{clock / their_clock:.2f} | {busy / their_busy:.2f} | {size(ours) / size(theirs):.1f}"
        )
        print(f"| {schema.name}, {schema.stat().st_size // 1000} KB | {ratios} |")
