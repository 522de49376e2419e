"""Decides whether a log's labels are enough to estimate error rates, and estimates them."""

from dataclasses import dataclass

import numpy as np

from samewise.apps.audit.arrays import Flags
from samewise.apps.audit.estimates import Weighting, auroc
from samewise.apps.audit.figures import Labels, Rate
from samewise.apps.audit.log import Log
from samewise.apps.audit.signal import Signal
from samewise.apps.tables.printing import counted

_MOST_UNSEEN = 0.25
_HOW = "Draw rows to label with --sample N, and pass them back with --labels."


@dataclass(frozen=True, slots=True)
class Truth:
    """Which answers are right and wrong. Every array is false for an unlabelled cheap answer."""

    weighting: Weighting
    right: Flags
    wrong: Flags
    strong_right: Flags
    strong_wrong: Flags
    strong_unknown: Flags

    def error_rates(self, escalated: Flags, kept: Flags) -> tuple[Rate, Rate]:
        """The rate of missed escalations and the rate of needless ones, for these decisions."""
        rate = self.weighting.rate
        return rate(kept, escalated, self.wrong), rate(escalated, kept, self.right)

    def auroc(self, signal: Signal, rows: Flags | bool = True) -> float | None:
        by = self.weighting.by
        return auroc(by(signal.level, self.right & rows), by(signal.level, self.wrong & rows))


def assess(log: Log) -> tuple[Labels, Truth | None]:
    """The status of the labels, and their content if they are enough for error rates."""
    nothing = np.full(log.rows, np.nan)
    cheap, strong = (log.columns.get(role, nothing) for role in ("cheap_correct", "strong_correct"))
    labelled = ~np.isnan(cheap)
    count = int(np.count_nonzero(labelled))
    if gap := _why_insufficient(log, labelled):
        return Labels("INSUFFICIENT", count, f"{gap} {_HOW}"), None
    weighting = Weighting.of(log, labelled)
    unseen = 0 if weighting.unseen is None else int(weighting.unseen.sum())
    if unseen > log.rows * _MOST_UNSEEN:
        gap = f"{unseen / log.rows:.0%} of requests are at signal levels that have no label."
        return Labels("INSUFFICIENT", count, f"{gap} {_HOW}"), None
    of_strong = (labelled & rows for rows in (strong == 1, strong == 0, np.isnan(strong)))
    truth = Truth(weighting, cheap == 1, cheap == 0, *of_strong)
    if weighting.unseen is None:
        return Labels("FULL", count, None), truth
    note = (
        f"{count:,} of {log.rows:,} requests are labelled, and are weighted by stratum. The"
        " estimates hold if the labelled rows of each signal level were picked at random."
    )
    if unseen:
        note += (
            f" Strata with no label hold {counted(unseen, 'request')}: the rates take them to be"
            " like their neighbours, and the intervals allow them to be anything."
        )
    return Labels("WEIGHTED", count, note), truth


def _why_insufficient(log: Log, labelled: Flags) -> str | None:
    """Why the labels cannot give error rates, or None if they can."""
    if not labelled.any():
        return (
            "No cheap answer has an outside label (cheap_correct), so there is no error rate:"
            " the signal cannot grade itself."
        )
    only_escalated = "Only escalated requests are labelled, and those cannot show a miss."
    one_sided = [
        (log.escalates, only_escalated),
        (~log.escalates, "Only kept requests are labelled, so neither rate has its denominator."),
    ]
    if "escalated" in log.columns:
        one_sided.append((log.columns["escalated"] == 1, only_escalated))
    if "unanswerable" in log.columns:
        why = "Only the unanswerable requests are labelled, and they say nothing of the rest."
        one_sided.append((log.columns["unanswerable"] == 1, why))
    for side, why in one_sided:
        if not side.all() and not (labelled & ~side).any():
            return why
    return None
