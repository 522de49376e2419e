"""samewise audit."""

import importlib.util
import math
import os
import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from samewise.cli.calibrate import CalibratedMax, Decimal, FailOn, MinSample, band_of, finish, say
from samewise.support.errors import SamewiseError

if TYPE_CHECKING:
    from samewise.apps.audit.request import Request

_FORMATS: dict[str, Literal["text", "json", "html"]] = {".json": "json", ".html": "html"}


def _column(meaning: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(metavar="COLUMN", help=meaning)
    return option


def audit(
    log: Annotated[
        Path, typer.Argument(help="One row a request: CSV, JSON Lines or Parquet; - is stdin.")
    ],
    threshold: Annotated[
        str | None, typer.Option(metavar="X", help="Strictly below escalates. Default: 0.70.")
    ] = None,
    confidence: Annotated[str | None, _column("The model's confidence, 0 to 1.")] = None,
    signal: Annotated[str | None, _column("Any other signal: numbers, or words.")] = None,
    escalate_when: Annotated[
        Literal["below", "above"], typer.Option(help="The side of the threshold that escalates.")
    ] = "below",
    levels: Annotated[
        str | None, typer.Option(metavar="A,B,C", help="A verbal signal, least trusted word first.")
    ] = None,
    empty_signal: Annotated[
        Literal["escalate", "drop"] | None, typer.Option(help="For rows that have no signal.")
    ] = None,
    cheap_correct: Annotated[str | None, _column("Was the cheap answer right?")] = None,
    strong_correct: Annotated[str | None, _column("Was the strong answer right?")] = None,
    escalated: Annotated[str | None, _column("Did the request really escalate?")] = None,
    unanswerable: Annotated[str | None, _column("Was it injected as unanswerable?")] = None,
    verifier_agrees: Annotated[str | None, _column("A verifier's verdict.")] = None,
    verifier_confidence: Annotated[str | None, _column("A verifier's score.")] = None,
    verifier_threshold: Annotated[
        float | None, typer.Option(help="A verifier's score below this rejects.")
    ] = None,
    cheap_cost: Annotated[str | None, _column("What the cheap call cost.")] = None,
    strong_cost: Annotated[str | None, _column("What the strong call cost.")] = None,
    timestamp: Annotated[str | None, _column("When: ISO 8601, or Unix time.")] = None,
    date_format: Annotated[
        str | None, typer.Option(metavar="FORMAT", help="For other dates, as in %d/%m/%Y.")
    ] = None,
    decimal: Decimal = None,
    cost_ratio: Annotated[
        float | None, typer.Option(help="A strong call costs this many cheap ones.")
    ] = None,
    miss_cost: Annotated[
        float | None, typer.Option(help="A wrong answer costs this many strong calls.")
    ] = None,
    replay: Annotated[
        bool, typer.Option("--replay", help="Decide each row with the escalation contract.")
    ] = False,
    require_quotes: Annotated[
        bool | None, typer.Option(help="Replay with this policy.", show_default=False)
    ] = None,
    min_quote_length: Annotated[
        int | None, typer.Option(min=0, max=2**31, help="Replay with this policy.")
    ] = None,
    sample: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Write N rows to be labelled, as CSV.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="The same seed draws the same sample.")] = 0,
    labels: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A sample with its labels filled in.")
    ] = None,
    claim: Annotated[
        list[str] | None, typer.Option(metavar="METRIC=X", help="Score a claim. Repeatable.")
    ] = None,
    calibrated_max: CalibratedMax = None,
    min_sample: MinSample = None,
    fail_on: FailOn = None,
    max_levels: Annotated[int, typer.Option(min=2, help="List up to this many levels.")] = 50,
    format: Annotated[
        Literal["text", "json", "html"] | None,
        typer.Option(help="Default: text, or as --out ends."),
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Default: stdout.")] = None,
) -> None:
    """Measure a cascade's escalation signal against outside labels.

    A column is found by its flag's name, such as cheap_correct; the flag renames it, and an empty
    name leaves it out. Exit 1 if claims were given and none could be scored.
    """
    format = format or _FORMATS.get(out.suffix.lower() if out else "", "text")
    _require("duckdb", "numpy", *(["matplotlib"] if format == "html" else []))
    # numpy's thread pool takes longer to start than our few dot products take to run.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from samewise.apps.audit import claims, reports
    from samewise.apps.audit.analysis import analyse
    from samewise.apps.audit.log import column_names, load
    from samewise.apps.audit.request import Request
    from samewise.apps.audit.table import open_table
    from samewise.apps.calibration.scoring import failures

    renamed = {
        "confidence": confidence,
        "cheap_correct": cheap_correct,
        "strong_correct": strong_correct,
        "escalated": escalated,
        "unanswerable": unanswerable,
        "verifier_agrees": verifier_agrees,
        "verifier_confidence": verifier_confidence,
        "cheap_cost": cheap_cost,
        "strong_cost": strong_cost,
        "timestamp": timestamp,
    }
    given = {"require_quotes": require_quotes, "min_quote_length": min_quote_length}
    policy = {name: value for name, value in given.items() if value is not None}
    request = Request(
        renamed={role: name for role, name in renamed.items() if name is not None},
        signal=signal,
        levels=tuple(word.strip() for word in levels.split(",")) if levels else (),
        escalate_when=escalate_when,
        threshold=threshold,
        verifier_threshold=verifier_threshold,
        empty_signal=empty_signal,
        labels=labels,
        policy=policy if replay or policy else None,
        cost_ratio=cost_ratio,
        miss_cost=miss_cost,
        decimal=decimal,
        date_format=date_format,
        max_levels=max_levels,
    )
    _check_usage(request)
    if fail_on and not claim:
        raise SamewiseError("--fail-on has no claim to judge", fix="add --claim missed_rate=0.05")
    if sample and (claim or format != "text"):
        raise SamewiseError("--sample writes CSV and no report", fix="run the report on its own")
    if out:
        _check_out(out, [log, labels], is_sample=sample is not None)
    stated = [claims.parse(text, band_of(calibrated_max, min_sample)) for text in claim or ()]

    with open_table(log, column_names(request).values()) as table:
        loaded = load(table, request)
        if sample:
            from samewise.apps.audit import sampling

            drawn = sampling.draw(loaded, sample, seed)
            _write(sampling.sheet(table, loaded, request, drawn), out)
            advice = "Fill in cheap_correct, and pass the file back with --labels."
            say([f"Drew {len(drawn):,} of {loaded.rows:,} requests. {advice}"], sys.stderr)
            return
    found = analyse(loaded, request)
    scored = [claims.measure(each, found) for each in stated]
    render = {"text": reports.as_text, "json": reports.as_json, "html": reports.as_html}[format]
    _write(render(found, scored), out)
    finish(failures(scored, fail_on or ()))


def _require(*modules: str) -> None:
    if missing := [name for name in modules if importlib.util.find_spec(name) is None]:
        fix = 'install the audit extra: in a clone of samewise, pip install ".[audit]"'
        raise SamewiseError(f"audit needs {' and '.join(missing)}", fix=fix)


def _check_usage(request: "Request") -> None:
    from samewise.apps.tables.cells import key

    keys = set(map(key, request.levels))
    ratio, miss, verifier = request.cost_ratio, request.miss_cost, request.verifier_threshold
    is_renamed = "confidence" in request.renamed
    if request.signal and is_renamed:
        raise SamewiseError("give --confidence or --signal, not both")
    if request.policy is not None and (request.signal or is_renamed or keys):
        fix = "leave out --signal, --levels and --confidence"
        raise SamewiseError("a replay decides by the contract's own members", fix=fix)
    if "" in keys or len(keys) < len(request.levels):
        raise SamewiseError("--levels has an empty or repeated word")
    if ratio is not None and not 1 <= ratio < math.inf:
        fix = "write 20 if the cheap model costs a twentieth"
        raise SamewiseError("--cost-ratio is strong over cheap, so at least 1", fix=fix)
    if miss is not None and not 0 <= miss <= 1e12:
        raise SamewiseError("--miss-cost must be from 0 to 1e12")
    if verifier is not None and not math.isfinite(verifier):
        raise SamewiseError("--verifier-threshold must be a finite number")


def _check_out(out: Path, inputs: list[Path | None], *, is_sample: bool) -> None:
    fix = "choose another name for --out"
    if out.is_dir() or not out.parent.is_dir():
        cause = "it is a folder" if out.is_dir() else "its folder does not exist"
        raise SamewiseError(cause, file=str(out), fix=fix)
    if out.is_file() and any(path and path.exists() and out.samefile(path) for path in inputs):
        raise SamewiseError("it is an input of this audit", file=str(out), fix=fix)
    if out.is_file() and is_sample:
        raise SamewiseError("it exists, and may hold labels", file=str(out), fix=fix)


def _write(text: str, out: Path | None) -> None:
    data = text.encode(errors="backslashreplace")
    if out is None:
        sys.stdout.buffer.write(data)
    elif out.exists() and not out.is_file():  # A pipe or a device is written to, not replaced.
        out.write_bytes(data)
    else:
        with tempfile.TemporaryDirectory(dir=out.resolve().parent) as scratch:
            Path(scratch, "new").write_bytes(data)
            os.replace(Path(scratch, "new"), out.resolve())
