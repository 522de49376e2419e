"""The table of scored claims, and the summary under it."""

import statistics
from collections import Counter
from collections.abc import Sequence

from samewise.apps.calibration.scoring import Scored, Verdict
from samewise.apps.tables.printing import aligned, counted

_WORST_FIRST = (Verdict.OVER_CLAIM, Verdict.UNDER_CLAIM, Verdict.INSUFFICIENT, Verdict.CALIBRATED)


def table(results: Sequence[Scored]) -> list[str]:
    """The lines of the aligned table of claims."""
    return aligned(rows(results), right=range(3, 7))


def rows(results: Sequence[Scored]) -> list[tuple[str, ...]]:
    """The table's cells: a header, and then a row for each claim, worst first."""
    lines: list[tuple[str, ...]] = [
        ("verdict", "metric", "kind", "claimed", "realized", "sample", "calib_err")
    ]
    for result in _worst_first(results):
        prediction, measurement = result.prediction, result.claim.input.measurement
        error = result.score.calib_err
        lines.append(
            (
                str(result.score.verdict),
                prediction.metric,
                "floor" if prediction.intentional_floor else "estimate",
                _number(prediction.claimed),
                "-" if measurement.measured is False else _number(measurement.realized),
                "-" if measurement.sample is None else str(measurement.sample),
                "-" if error is None else f"{error:.4g}",
            )
        )
    return lines


def summary(results: Sequence[Scored]) -> list[str]:
    """The lines below the table: counts of verdicts, mean errors and each over-claim."""
    tally = Counter(result.score.verdict for result in results)
    counts = ", ".join(f"{tally[verdict]} {verdict}" for verdict in _WORST_FIRST if tally[verdict])
    lines = [f"{counted(len(results), 'claim')}: {counts}."]
    # One is a relative error and the other an absolute one, so they share no mean.
    for is_floor, title, measure in ((False, "Estimates", "calib_err"), (True, "Floors", "breach")):
        group = [r.score for r in results if bool(r.prediction.intentional_floor) == is_floor]
        errors = [score.calib_err for score in group if score.calib_err is not None]
        if group:
            mean = f", mean {measure} {statistics.mean(errors):.4g}" if errors else ""
            lines.append(f"{title}: {len(errors)} of {len(group)} scored{mean}.")
    over = [r for r in _worst_first(results) if r.score.verdict is Verdict.OVER_CLAIM]
    if over:
        lines += ["Over-claims:", *(f"  {_over_claim(result)}" for result in over)]
    return lines


def _over_claim(result: Scored) -> str:
    prediction = result.prediction
    unit = f" {prediction.unit}" if prediction.unit else ""
    realized = _number(result.claim.input.measurement.realized)
    advice = (
        "The floor was breached."
        if result.suggestion is None
        else f"The measurement supports {_number(result.suggestion)}."
    )
    claimed = _number(prediction.claimed)
    return f"{prediction.metric}: claimed {claimed}{unit}, realized {realized}. {advice}"


def _worst_first(results: Sequence[Scored]) -> list[Scored]:
    def badness(result: Scored) -> tuple[int, bool, float]:
        is_estimate = not result.prediction.intentional_floor
        is_over = result.score.verdict is Verdict.OVER_CLAIM
        rank = _WORST_FIRST.index(result.score.verdict)
        return rank, is_over and is_estimate, -(result.score.calib_err or 0)

    return sorted(results, key=badness)


def _number(value: float) -> str:
    return f"{value:.0f}" if 1e6 <= abs(value) < 1e15 else f"{value:.6g}"
