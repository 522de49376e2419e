"""Works out an audit's figures from a loaded log."""

from dataclasses import replace
from datetime import date, timedelta

import numpy as np

from samewise.apps.audit import economics, figures
from samewise.apps.audit.arrays import Flags
from samewise.apps.audit.estimates import share
from samewise.apps.audit.labels import Truth, assess
from samewise.apps.audit.log import Log
from samewise.apps.audit.replay import REASONS
from samewise.apps.audit.request import Request
from samewise.apps.audit.signal import DEFAULT_THRESHOLD, Signal
from samewise.bindings import escalation

_DAY = 86_400
_FIRST_MONDAY = date(1969, 12, 29)


def analyse(log: Log, request: Request) -> figures.Audit:
    """Computes every figure that the log's columns allow."""
    labels, truth = assess(log)
    signal, escalated = log.signal, int(np.count_nonzero(log.escalates))
    rate, cut = escalated / log.rows, signal.cut(log.threshold)
    missed, needless = truth.error_rates(log.escalates, ~log.escalates) if truth else (None, None)
    cheap = truth.weighting.total(truth.right) / log.rows if truth else None
    strong = economics.strong_model(log, truth) if truth else None
    costs = economics.costs(log, request.cost_ratio)
    sweep = economics.Sweep(log, truth, costs)
    is_rated = len(signal.scores) > signal.has_empty
    is_level = cut < len(signal.scores) and signal.written(cut) == log.threshold
    logged = log.columns.get("escalated")
    return figures.Audit(
        log=log.name,
        rows=log.rows,
        dropped=log.dropped,
        threshold=log.threshold,
        escalated=escalated,
        escalation_rate=rate,
        at_threshold=int(np.count_nonzero(signal.level == cut)) if is_level else 0,
        labels=labels,
        missed=missed,
        needless=needless,
        auroc=truth.auroc(signal) if truth and is_rated else None,
        cheap_accuracy=cheap,
        random=None if cheap is None else _random(rate, cheap, strong),
        signal=_distribution(log, truth),
        thresholds=sweep.steps(request.max_levels, cut) if is_rated else [],
        strong=strong,
        spend=costs.spend if costs else None,
        best=None if request.miss_cost is None else sweep.best(request.miss_cost),
        logged=None if logged is None else _compare_decisions(log, truth, logged == 1, logged == 0),
        verifier=_verifier(log, truth, request.verifier_threshold),
        unanswerable=_unanswerable(log),
        weeks=_weeks(log),
        reasons=_reasons(log, truth),
    )


def _random(rate: float, cheap: float, strong: figures.Strong | None) -> figures.Random:
    """The expected results of escalating the same share of requests at random."""
    accuracy = None
    if strong:
        low, high = ((1 - rate) * cheap + rate * bound for bound in strong.always_strong.bounds)
        accuracy = figures.Accuracy(low if low == high else None, (low, high))
    return figures.Random(missed_rate=1 - rate, needless_rate=rate, auroc=0.5, accuracy=accuracy)


def _distribution(log: Log, truth: Truth | None) -> figures.Distribution:
    signal = log.signal
    first = int(signal.has_empty)
    counts, scores = np.bincount(signal.level), signal.scores[first:]
    commonest = first + np.argsort(-counts[first:], kind="stable")[:6]
    mean = brier = None
    if len(scores) and not signal.words:
        mean = signal.sign * float(scores @ (counts[first:] / counts[first:].sum()))
    if truth and signal.is_confidence:
        by = truth.weighting.by
        right, wrong = (by(signal.level, rows)[first:] for rows in (truth.right, truth.wrong))
        if rated := right.sum() + wrong.sum():
            brier = float((right @ (1 - scores) ** 2 + wrong @ scores**2) / rated)
    return figures.Distribution(
        column=signal.name,
        escalate_when="below" if signal.sign == 1 else "above",
        distinct=len(scores),
        empty=int(counts[:first].sum()),
        top2_share=int(counts[commonest[:2]].sum()) / log.rows,
        top6_share=int(counts[commonest].sum()) / log.rows,
        commonest=[(signal.written(level), int(counts[level])) for level in commonest],
        mean=mean,
        brier=brier,
    )


def _compare_decisions(
    log: Log, truth: Truth | None, escalated: Flags, kept: Flags
) -> figures.Rival:
    """Compares another set of decisions, such as a verifier's, with the audited ones."""

    def count(rows: Flags) -> int:
        return int(np.count_nonzero(rows))

    rows = count(escalated | kept)
    theirs, ours = count(escalated) / rows, count(log.escalates & (escalated | kept)) / rows
    agreement = (count(escalated & log.escalates) + count(kept & ~log.escalates)) / rows
    by_chance = theirs * ours + (1 - theirs) * (1 - ours)
    kappa = (agreement - by_chance) / (1 - by_chance) if by_chance < 1 else None
    missed, needless = truth.error_rates(escalated, kept) if truth else (None, None)
    return figures.Rival(rows, count(escalated), agreement, kappa, missed, needless)


def _verifier(log: Log, truth: Truth | None, threshold: float | None) -> figures.Rival | None:
    agrees, scores = log.columns.get("verifier_agrees"), log.columns.get("verifier_confidence")
    by_verdict = (
        None if agrees is None else _compare_decisions(log, truth, agrees == 0, agrees == 1)
    )
    if scores is None:
        return by_verdict
    signal, rated = Signal.of("verifier", scores), ~np.isnan(scores)
    area = truth.auroc(signal, rated) if truth else None
    if by_verdict:
        return replace(by_verdict, auroc=area)
    if threshold is None:
        threshold = float(log.threshold) if log.signal.is_confidence else DEFAULT_THRESHOLD
    rejects = signal.level < signal.cut(threshold)
    by_score = _compare_decisions(log, truth, rated & rejects, rated & ~rejects)
    return replace(by_score, threshold=threshold, auroc=area)


def _unanswerable(log: Log) -> figures.Unanswerable | None:
    flags = log.columns.get("unanswerable")
    if flags is None or not (injected := flags == 1).any():
        return None
    return figures.Unanswerable(share(log.escalates, injected), share(log.escalates, ~injected))


def _weeks(log: Log) -> list[figures.Week]:
    if (seconds := log.columns.get("timestamp")) is None:
        return []
    # Weeks count from 1, and 0 holds the rows with no date. 1 January 1970 was a Thursday.
    week = np.fmax((seconds + 10 * _DAY) / (7 * _DAY), 0).astype(np.intp)
    rows, escalated = np.bincount(week), np.bincount(week, log.escalates)
    logged = known = np.zeros_like(rows)
    if (column := log.columns.get("escalated")) is not None:
        logged, known = np.bincount(week, column == 1), np.bincount(week, column >= 0)
    return [
        figures.Week(
            monday=str(_FIRST_MONDAY + timedelta(weeks=i - 1)) if i else None,
            rows=int(rows[i]),
            escalated=int(escalated[i]),
            rate=float(escalated[i] / rows[i]),
            logged_rate=float(logged[i] / known[i]) if known[i] else None,
        )
        for i in np.flatnonzero(rows).tolist()
    ]


def _reasons(log: Log, truth: Truth | None) -> list[figures.ReasonCount]:
    if log.reasons is None:
        return []
    counts = []
    for place, reason in enumerate(REASONS):
        if (rows := log.reasons == place).any():
            escalates = log.escalates[rows.argmax()]
            verdict = escalation.Verdict.ESCALATE if escalates else escalation.Verdict.ACCEPT
            wrong = truth.weighting.total(rows & truth.wrong) if truth else None
            counts.append(figures.ReasonCount(str(reason), str(verdict), int(rows.sum()), wrong))
    return counts
