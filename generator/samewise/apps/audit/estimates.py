"""Rates with Wilson intervals, from every row's label or from a stratified sample of them."""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from samewise.apps.audit.arrays import Flags, Floats, Indexes
from samewise.apps.audit.figures import Rate
from samewise.apps.audit.log import Log

_Z = NormalDist().inv_cdf(0.975)
_LEVELS_AS_STRATA = 30
_BANDS = 10


def wilson(rate: float, size: float) -> tuple[float, float]:
    """The 95% Wilson score interval for a rate observed in a sample of `size`."""
    pull = _Z * _Z / size
    centre = (rate + pull / 2) / (1 + pull)
    half = math.sqrt(pull * rate * (1 - rate) + pull * pull / 4) / (1 + pull)
    return (0.0 if rate == 0 else centre - half, 1.0 if rate == 1 else centre + half)


def share(event: Flags, among: Flags) -> Rate:
    """The unweighted rate of `event` within the rows flagged by `among`."""
    count, size = int(np.count_nonzero(event & among)), int(np.count_nonzero(among))
    if not size:
        return Rate(0, 0, None, None, 0)
    return Rate(count, size, count / size, wilson(count / size, size), size)


def strata(log: Log) -> Indexes:
    """Each request's stratum: its signal level, split by what else may affect labelling.

    Strata of kept requests come before those of escalated ones, and neighbours are alike.
    """
    signal = log.signal
    band, bands = signal.level, len(signal.scores)
    if bands > _LEVELS_AS_STRATA:
        counts = np.bincount(band)
        band, bands = ((np.cumsum(counts) - counts) * _BANDS // log.rows)[band], _BANDS
    group = log.escalates.astype(np.intp)
    for role in ("escalated", "unanswerable"):
        group = group * 2 + (log.columns[role] == 1 if role in log.columns else 0)
    stratum = group * bands + band
    renumbered: Indexes = (np.cumsum(np.bincount(stratum) > 0) - 1)[stratum]
    return renumbered


@dataclass(frozen=True, slots=True)
class Weighting:
    """How many requests each labelled one stands for."""

    weights: Floats
    """Zero for a request with no label."""
    stratum: Indexes | None = None
    """Each request's stratum, or None when every request has a label."""
    unseen: Flags | None = None
    """The requests whose own stratum has no label, and which count as its neighbour's."""

    @classmethod
    def of(cls, log: Log, labelled: Flags) -> "Weighting":
        """Weights the labelled rows by stratum.

        The kept requests must include a labelled one, unless there are none, and so must the
        escalated requests.
        """
        if labelled.all():
            return cls(np.broadcast_to(1.0, log.rows))
        own = strata(log)
        labels = np.bincount(own, labelled)
        escalates = np.bincount(own, log.escalates) > 0
        home = np.arange(len(labels))
        for empty in np.flatnonzero(labels == 0):
            others = np.flatnonzero((labels > 0) & (escalates == escalates[empty]))
            home[empty] = others[np.abs(others - empty).argmin()]
        stratum = home[own]
        each = np.bincount(stratum, minlength=len(labels)) / np.maximum(labels, 1)
        return cls(each[stratum] * labelled, stratum, (labels == 0)[own])

    def total(self, rows: Flags) -> float:
        """The estimated number of requests that the flagged rows stand for."""
        if self.stratum is None:
            return int(np.count_nonzero(rows))
        return float(self.weights[rows].sum())

    def by(self, index: Indexes, rows: Flags) -> Floats:
        """The weighted count of the flagged rows, for each value of `index`."""
        weights = rows if self.stratum is None else self.weights * rows
        return np.bincount(index, weights).astype(np.float64, copy=False)

    def rate(self, event: Flags, rest: Flags, among: Flags) -> Rate:
        """The share of `event`, against `rest`, among the requests that have a given label.

        `event` and `rest` are known of every request; `among` only of those that are labelled.
        """
        among = among & (event | rest)
        if self.stratum is None or self.unseen is None or not among.any():
            return share(event, among)
        count, other = self.total(among & event), self.total(among & rest)
        size = self._effective_size(event, rest, among)
        # Nothing is known of an unseen stratum, so the interval allows it either extreme.
        seen = np.bincount(self.stratum, ~self.unseen)[self.stratum]
        weights = self.weights * seen / np.bincount(self.stratum)[self.stratum]
        sure, sure_other = (float(weights[among & side].sum()) for side in (event, rest))
        most, most_other = (
            sure + np.sum(self.unseen & event),
            sure_other + np.sum(self.unseen & rest),
        )
        low = wilson(float(sure / (sure + most_other)), size)[0]
        high = wilson(float(most / (most + sure_other)), size)[1]
        return Rate(count, count + other, count / (count + other), (low, high), int(among.sum()))

    def _effective_size(self, event: Flags, rest: Flags, among: Flags) -> float:
        """The size of a simple random sample that is as precise, by linearising the ratio."""
        assert self.stratum is not None
        stratum, labelled = self.stratum, self.weights > 0
        sizes = np.bincount(stratum)
        used = sizes > 0

        def tally(rows: Flags) -> Floats:
            return np.bincount(stratum, rows)[used].astype(np.float64)

        sizes, labels = sizes[used], tally(labelled)

        def chance(side: Flags) -> Floats:
            # A stratum whose few labels all agree still varies. It is lent one more label, between
            # the pool's rate and even odds, since a rare outcome may have been drawn nowhere.
            pooled = (np.sum(among & side) + 0.5) / (np.sum(labelled & side) + 1)
            lent = (pooled + 0.5) / 2
            smoothed: Floats = (tally(among & side) + lent * tally(side) / sizes) / (labels + 1)
            return smoothed

        hit, miss = chance(event), chance(rest)
        whole = float(sizes @ (hit + miss))
        rate = float(sizes @ hit) / whole
        if not 0 < rate < 1:
            return float(among.sum())
        spread = hit * (1 - rate) ** 2 + miss * rate**2 - (hit * (1 - rate) - miss * rate) ** 2
        sampling = float(np.sum(sizes * (sizes - labels) * spread / labels)) / whole**2
        # The second term is the log's own variance, so full labels give the plain interval.
        return rate * (1 - rate) / (sampling + rate * (1 - rate) / whole)


def auroc(right: Floats, wrong: Floats) -> float | None:
    """The chance that a right answer outscores a wrong one, given their counts at each level."""
    pairs = right.sum() * wrong.sum()
    return float(right @ (np.cumsum(wrong) - wrong / 2) / pairs) if pairs else None
