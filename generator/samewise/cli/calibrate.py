"""samewise calibrate."""

import sys
from collections.abc import Iterable, Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal, TextIO

import typer

from samewise.support.errors import SamewiseError


# The contract's verdicts, repeated so that --help does not need the generated code.
class Gate(StrEnum):
    """The verdicts that can be chosen to fail a run."""

    OVER_CLAIM = "OVER_CLAIM"
    UNDER_CLAIM = "UNDER_CLAIM"
    INSUFFICIENT = "INSUFFICIENT"


FailOn = Annotated[
    list[Gate] | None,
    typer.Option(case_sensitive=False, help="Exit 1 if a claim gets this verdict. Repeatable."),
]
Decimal = Annotated[
    Literal["point", "comma"] | None,
    typer.Option(help="The decimal mark, for a file that leaves 1,234 or 1.234 in doubt."),
]
CalibratedMax = Annotated[
    float | None,
    typer.Option(help="The largest error that is CALIBRATED, unless a claim says. Default: 0.1."),
]
MinSample = Annotated[
    int | None, typer.Option(min=0, help="The smallest sample to score, unless a claim says.")
]


def calibrate(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FILE]...", help="Claims as CSV, JSON or JSON Lines; - is stdin."),
    ] = None,
    metric: Annotated[str | None, typer.Option(metavar="NAME", help="What is claimed.")] = None,
    claimed: Annotated[str | None, typer.Option(metavar="X", help="The promised value.")] = None,
    realized: Annotated[str | None, typer.Option(metavar="X", help="The measured value.")] = None,
    sample: Annotated[str | None, typer.Option(metavar="N", help="Its observations.")] = None,
    unit: Annotated[str | None, typer.Option(help="What both values are counted in.")] = None,
    lower_is_better: Annotated[
        bool, typer.Option("--lower-is-better", help="More is worse, as with latency.")
    ] = False,
    floor: Annotated[
        bool, typer.Option("--floor", "--intentional-floor", help="The claim is a line to hold.")
    ] = False,
    telemetry: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Measure from rows of metric and value.")
    ] = None,
    calibrated_max: CalibratedMax = None,
    min_sample: MinSample = None,
    fail_on: FailOn = None,
    decimal: Decimal = None,
    format: Annotated[
        Literal["text", "jsonl"], typer.Option(help="jsonl: one envelope a claim, in input order.")
    ] = "text",
) -> None:
    """Score claims against what was measured: one as flags, or files of them (default: stdin).

    Exit 1 if nothing could be scored, or a recorded verdict is not the computed one.
    """
    from samewise.apps.calibration import report, scoring
    from samewise.apps.calibration.claims import ClaimReader
    from samewise.apps.calibration.telemetry import read_telemetry
    from samewise.apps.tables.source import opened
    from samewise.bindings import prediction_calibration as contract

    given = {
        "metric": metric,
        "claimed": claimed,
        "realized": realized,
        "sample": sample,
        "unit": unit,
        "lower_is_better": "true" if lower_is_better else None,
        "intentional_floor": "true" if floor else None,
    }
    flags = {name: value for name, value in given.items() if value is not None}
    _check_usage(files, flags, telemetry)
    reader = ClaimReader(band_of(calibrated_max, min_sample), telemetry is not None, decimal)
    claims = [reader.from_flags({"metric": "claim"} | flags)] if flags else []
    for path in files or ([] if flags else [Path("-")]):
        with opened(path) as source:
            claims += reader.from_file(source)
    account: list[str] = []
    if telemetry:
        with opened(telemetry) as source:
            measured = read_telemetry(source, decimal)
        claims, account = list(map(measured.measure, claims)), measured.account(claims)

    results = list(map(scoring.score, claims))
    if reader.unread:
        say([f"note: columns not read: {', '.join(reader.unread)}"], sys.stderr)
    say(
        [f"note: {place} is a row of totals, and is left out" for place in reader.totals],
        sys.stderr,
    )
    if format == "jsonl":
        lines = (f"{contract.encode(result.envelope())}\n" for result in results)
        sys.stdout.buffer.write("".join(lines).encode())
        say(report.summary(results) + account, sys.stderr)
    else:
        say([*report.table(results), "", *report.summary(results), *account], sys.stdout)
    finish(scoring.failures(results, fail_on or ()))


def band_of(calibrated_max: float | None, min_sample: int | None) -> dict[str, float]:
    if calibrated_max is not None and not 0 < calibrated_max < float("inf"):
        raise SamewiseError("--calibrated-max must be above 0", fix="write 0.05 for 5%")
    given = {"calibrated_max": calibrated_max, "min_sample": min_sample}
    return {name: value for name, value in given.items() if value is not None}


def say(lines: Iterable[str], stream: TextIO) -> None:
    from samewise.apps.tables.printing import shown

    stream.write("".join(f"{shown(line)}\n" for line in lines))


def finish(failures: Sequence[str]) -> None:
    sys.stdout.flush()
    say((f"failed: {reason}" for reason in failures), sys.stderr)
    raise typer.Exit(1 if failures else 0)


def _check_usage(files: list[Path] | None, flags: dict[str, str], telemetry: Path | None) -> None:
    example = "for example --metric hit_rate --claimed 0.9 --realized 0.8"
    if files and flags:
        flag = f"--{next(iter(flags)).replace('_', '-')}"
        fix = "put it in a column of the file, or give one claim as flags and no file"
        raise SamewiseError(f"{flag} describes one claim, and files were named too", fix=fix)
    if flags and "claimed" not in flags:
        raise SamewiseError("a claim needs --claimed", fix=example)
    if flags and telemetry and ("metric" not in flags or flags.keys() & {"realized", "sample"}):
        fix = "give --metric and --claimed, and leave out --realized and --sample"
        raise SamewiseError("--telemetry measures the claim by its metric", fix=fix)
    if not files and not flags and sys.stdin.isatty():
        raise SamewiseError("no claim to score", fix=f"name a file, or give flags, {example}")
