"""What the cascade costs and gains, at the audited threshold and at every other."""

from dataclasses import dataclass

import numpy as np

from samewise.apps.audit.arrays import Flags, Floats
from samewise.apps.audit.figures import Accuracy, Best, Spend, Step, Strong
from samewise.apps.audit.labels import Truth
from samewise.apps.audit.log import Log


@dataclass(frozen=True, slots=True)
class Costs:
    """The cost of each request on the cheap model and on the strong one."""

    cheap: float
    """The cheap model's cost for the whole log, since it answers every request."""
    strong: Floats
    spend: Spend


def costs(log: Log, ratio: float | None) -> Costs | None:
    """The costs from `--cost-ratio`, or else from the log. None if neither gives them."""
    imputed = 0
    if ratio is not None:
        cheap, strong = log.rows / ratio, np.ones(log.rows)
    else:
        logged_cheap, logged = log.columns.get("cheap_cost"), log.columns.get("strong_cost")
        # A strong cost of 0 is how logs say that the strong model was not called.
        if logged_cheap is None or logged is None or not (called := logged > 0).any():
            return None
        known = ~np.isnan(logged_cheap)
        cheap = float(logged_cheap[known].mean()) * log.rows
        strong = logged if called.all() else np.where(called, logged, logged[called].mean())
        imputed = int(np.count_nonzero(~called) + np.count_nonzero(~known))
    always, cascade = float(strong.sum()), cheap + float(np.sum(strong * log.escalates))
    spend = Spend(
        "logged" if ratio is None else "ratio",
        cheap,
        cascade,
        always,
        1 - cascade / always,
        imputed,
    )
    return Costs(cheap, strong, spend)


def accuracy(right: float, unknown: float, rows: int) -> Accuracy:
    """The accuracy over `rows`, which is only a range if some answers are `unknown`."""
    return Accuracy(None if unknown else right / rows, (right / rows, (right + unknown) / rows))


def strong_model(log: Log, truth: Truth) -> Strong | None:
    """What escalating to the strong model gained. None if none of its answers has a label."""
    labelled = int(np.count_nonzero(truth.strong_right | truth.strong_wrong))
    if not labelled:
        return None
    total, up, kept = truth.weighting.total, log.escalates, ~log.escalates
    right, unknown = total(truth.strong_right), total(truth.strong_unknown)
    delivered = total(kept & truth.right) + total(up & truth.strong_right)
    return Strong(
        labelled=labelled,
        accuracy_where_labelled=right / (right + total(truth.strong_wrong)),
        fixed=total(up & truth.wrong & truth.strong_right),
        harmed=total(up & truth.right & truth.strong_wrong),
        both_right=total(up & truth.right & truth.strong_right),
        both_wrong=total(up & truth.wrong & truth.strong_wrong),
        unknown=total(up & truth.strong_unknown),
        fixable_misses=total(kept & truth.wrong & truth.strong_right),
        misses_unknown=total(kept & truth.wrong & truth.strong_unknown),
        always_strong=accuracy(right, unknown, log.rows),
        cascade=accuracy(delivered, total(up & truth.strong_unknown), log.rows),
    )


class Sweep:
    """Running totals over the signal's levels: entry k is for escalating the lowest k."""

    def __init__(self, log: Log, truth: Truth | None, prices: Costs | None) -> None:
        self._log, self._truth, self._prices = log, truth, prices
        level = log.signal.level
        self._first = int(log.signal.has_empty)
        self._escalated = _running_totals(np.bincount(level).astype(np.float64))
        self._paid = (
            _running_totals(np.bincount(level, prices.strong)) if prices else self._escalated
        )
        if truth:
            self._wrong, self._right, self._strong_wrong, self._unknown = (
                _running_totals(truth.weighting.by(level, rows))
                for rows in (truth.wrong, truth.right, truth.strong_wrong, truth.strong_unknown)
            )

    def steps(self, most: int, include: int) -> list[Step]:
        """The results at each threshold that escalates a different set of requests.

        If there are more than `most`, it picks thresholds that are evenly spaced by share of
        traffic, and always the one that escalates `include` levels.
        """
        cuts = np.arange(self._first, len(self._escalated))
        if len(cuts) > most + 1:
            even = np.searchsorted(self._escalated, np.linspace(0, self._log.rows, most))
            cuts = np.unique(np.maximum([*even, include], self._first))
        befores = [0, *cuts[:-1]]
        return [
            self._step(int(cut), int(before)) for before, cut in zip(befores, cuts, strict=True)
        ]

    def best(self, miss_cost: float) -> Best | None:
        """The threshold that minimises strong calls plus `miss_cost` for each wrong answer."""
        log, truth = self._log, self._truth
        if truth is None:
            return None
        calls = self._paid / self._paid[-1]
        delivered_wrong = self._wrong[-1] - self._wrong + self._strong_wrong
        cost = calls + miss_cost * delivered_wrong / log.rows
        cut = self._first + int(cost[self._first :].argmin())
        paid = (self._prices.strong[log.escalates] if self._prices else log.escalates).sum()
        wrong: Flags = np.where(log.escalates, truth.strong_wrong, truth.wrong)
        current = paid / self._paid[-1] + miss_cost * truth.weighting.total(wrong) / log.rows
        step = self._step(cut, max(cut - 1, 0))
        return Best(miss_cost, step, float(cost[cut]), float(current), float(self._unknown[cut]))

    def _step(self, cut: int, before: int) -> Step:
        signal, rows = self._log.signal, self._log.rows
        missed = needless = correct = spend = None
        if self._truth:
            wrong, right = float(self._wrong[-1]), float(self._right[-1])
            missed = 1 - float(self._wrong[cut]) / wrong if wrong else None
            needless = float(self._right[cut]) / right if right else None
            if self._unknown[-1] < (wrong + right) * (1 - 1e-12):
                unknown = float(self._unknown[cut])
                gain = float(self._wrong[cut] - self._strong_wrong[cut]) - unknown
                correct = accuracy(right + gain, unknown, rows)
        if self._prices:
            spend = float((self._prices.cheap + self._paid[cut]) / self._paid[-1])
        return Step(
            threshold=signal.written(cut) if cut < len(signal.scores) else None,
            escalated=int(self._escalated[cut]),
            moved=int(self._escalated[cut] - self._escalated[before]),
            missed_rate=missed,
            needless_rate=needless,
            accuracy=correct,
            spend=spend,
        )


def _running_totals(by_level: np.typing.ArrayLike) -> Floats:
    return np.concatenate(([0.0], np.cumsum(by_level)))
