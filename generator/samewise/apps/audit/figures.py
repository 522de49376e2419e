"""What an audit finds. `--format json` is these dataclasses, member for member.

None means that the log cannot tell. With partial labels, a count of right or wrong answers is an
estimate for the whole log, and so may have a fraction.
"""

from dataclasses import dataclass
from typing import Literal

Level = float | str | None
"""A value of the signal, as the log writes it."""


@dataclass(frozen=True, slots=True)
class Rate:
    """A count over a denominator, with its 95% interval."""

    count: float
    denominator: float
    rate: float | None
    wilson95: tuple[float, float] | None
    sample: int
    """The rows behind the denominator that were really observed."""


@dataclass(frozen=True, slots=True)
class Accuracy:
    """The share of right answers, or its bounds where labels are missing."""

    value: float | None
    """The accuracy, or None when a label for the strong model is missing."""
    bounds: tuple[float, float]
    """The accuracy if every unlabelled answer is wrong, and if every one is right."""


@dataclass(frozen=True, slots=True)
class Distribution:
    """How the signal's values are spread."""

    column: str
    escalate_when: Literal["below", "above"]
    distinct: int
    empty: int
    top2_share: float
    top6_share: float
    commonest: list[tuple[Level, int]]
    mean: float | None
    brier: float | None


@dataclass(frozen=True, slots=True)
class Labels:
    """How many rows are labelled, and whether those can stand for the rest."""

    status: Literal["FULL", "WEIGHTED", "INSUFFICIENT"]
    labelled: int
    note: str | None


@dataclass(frozen=True, slots=True)
class Step:
    """The cascade's results at one threshold."""

    threshold: Level
    """The threshold, or None for the step that escalates every request."""
    escalated: int
    moved: int
    """The requests that escalate here and not at the step before."""
    missed_rate: float | None
    needless_rate: float | None
    accuracy: Accuracy | None
    spend: float | None
    """The spend, as a share of the cost of always using the strong model."""


@dataclass(frozen=True, slots=True)
class Best:
    """The threshold that costs least, for one price of a wrong answer."""

    miss_cost: float
    step: Step
    cost: float
    """The mean cost of a request, in units of strong calls, without the cheap call."""
    current_cost: float
    assumed_right: float
    """Escalations at this step whose strong answer has no label."""


@dataclass(frozen=True, slots=True)
class Random:
    """What escalating as many requests at random would give."""

    missed_rate: float
    needless_rate: float
    auroc: float
    accuracy: Accuracy | None


@dataclass(frozen=True, slots=True)
class Strong:
    """What the strong model did with the requests that it was sent."""

    labelled: int
    accuracy_where_labelled: float
    fixed: float
    harmed: float
    both_right: float
    both_wrong: float
    unknown: float
    fixable_misses: float
    misses_unknown: float
    always_strong: Accuracy
    cascade: Accuracy


@dataclass(frozen=True, slots=True)
class Spend:
    """What the cascade costs, beside always using one model."""

    basis: Literal["logged", "ratio"]
    cheap: float
    cascade: float
    always_strong: float
    saving: float
    imputed: int
    """Costs that were not logged, and were taken as the mean of those that were."""


@dataclass(frozen=True, slots=True)
class Rival:
    """The results of another set of decisions, such as a verifier's or production's."""

    rows: int
    escalated: int
    agreement: float
    kappa: float | None
    missed: Rate | None
    needless: Rate | None
    threshold: float | None = None
    auroc: float | None = None


@dataclass(frozen=True, slots=True)
class Unanswerable:
    """How often questions with no answer escalate, beside the others."""

    escalated: Rate
    others_escalated: Rate


@dataclass(frozen=True, slots=True)
class Week:
    """One week's traffic and escalations."""

    monday: str | None
    """The week's first day in UTC, or None for the rows that have no timestamp."""
    rows: int
    escalated: int
    rate: float
    logged_rate: float | None


@dataclass(frozen=True, slots=True)
class ReasonCount:
    """How many rows the contract decided for one reason."""

    reason: str
    verdict: str
    rows: int
    wrong: float | None


@dataclass(frozen=True, slots=True)
class Audit:
    """Every figure of one audit."""

    log: str
    rows: int
    dropped: int
    threshold: float | str
    escalated: int
    escalation_rate: float
    at_threshold: int
    labels: Labels
    missed: Rate | None
    needless: Rate | None
    auroc: float | None
    cheap_accuracy: float | None
    random: Random | None
    signal: Distribution
    thresholds: list[Step]
    strong: Strong | None
    spend: Spend | None
    best: Best | None
    logged: Rival | None
    verifier: Rival | None
    unanswerable: Unanswerable | None
    weeks: list[Week]
    reasons: list[ReasonCount]
