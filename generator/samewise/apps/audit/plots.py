"""Draws an audit's plots, as SVG images to be embedded in the page."""

import base64
import io
import itertools
import warnings
from collections.abc import Callable
from dataclasses import dataclass

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from samewise.apps.audit.figures import Audit
from samewise.apps.audit.sections import level
from samewise.apps.tables.printing import shown

_KEPT, _ESCALATED, _QUIET = "#2a6fb0", "#c8570f", "#7b828c"
_TICKS = 25


@dataclass(frozen=True, slots=True)
class Plot:
    """An image as a data URI, with its alternative text."""

    description: str
    uri: str


def plots(audit: Audit) -> dict[str, Plot]:
    """The plots that the audit has data for, keyed by the id of the section that shows each."""
    steps = audit.thresholds
    wanted = {
        "errors": (_tradeoff, steps and audit.auroc is not None, "Missed against needless"),
        "signal": (_levels, steps, "The signal's distribution"),
        "strong": (_frontier, steps and audit.strong, "Accuracy against cost"),
        "weeks": (_weeks, len(audit.weeks) > 1, "The escalation rate by week"),
    }
    return {id: Plot(text, _drawn(draw, audit)) for id, (draw, can, text) in wanted.items() if can}


def _drawn(draw: Callable[[Axes, Audit], None], audit: Audit) -> str:
    image = io.BytesIO()
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(
            {
                "svg.fonttype": "none",
                "svg.hashsalt": "samewise",
                "text.parse_math": False,
                "axes.spines.top": False,
                "axes.spines.right": False,
                "legend.frameon": False,
            }
        )
        # The browser draws the text, so a glyph that matplotlib lacks does not matter.
        warnings.filterwarnings("ignore", "Glyph")
        figure = Figure(figsize=(7.2, 3.3), layout="constrained")
        axes = figure.add_subplot()
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(axis="y", color="#e6e8eb")
        axes.set_axisbelow(True)
        draw(axes, audit)
        figure.savefig(image, format="svg", metadata={"Date": None, "Creator": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(image.getvalue()).decode()}"


def _tradeoff(axes: Axes, audit: Audit) -> None:
    assert audit.missed and audit.needless
    needless = [step.needless_rate or 0 for step in audit.thresholds]
    missed = [step.missed_rate or 0 for step in audit.thresholds]
    axes.plot([0, 1], [1, 0], "--", color=_QUIET, label="at random")
    axes.plot(needless, missed, ".-", color=_KEPT, label="each threshold")
    here = (audit.needless.rate or 0, audit.missed.rate or 0)
    axes.plot(*here, "o", color=_ESCALATED, markersize=9, label="audited")
    axes.set(xlabel="needless: right answers escalated", ylabel="missed: wrong answers kept")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.legend()


def _levels(axes: Axes, audit: Audit) -> None:
    pairs = list(itertools.pairwise(audit.thresholds))
    axes.set_xlabel(_short(audit.signal.column, 50))
    if len(pairs) < audit.signal.distinct:
        # The steps were picked to move even shares, so their bars would all be one height.
        points = [(step.threshold, step.escalated / audit.rows) for step, _ in pairs]
        axes.plot(*zip(*points, strict=True), ".-", color=_KEPT)
        axes.set_ylabel(f"requests {audit.signal.escalate_when} this value")
        return
    is_up = [not audit.reasons and after.escalated <= audit.escalated for _, after in pairs]
    for side, colour, label in ((True, _ESCALATED, "escalated"), (False, _KEPT, "kept")):
        if places := [i for i, up in enumerate(is_up) if up is side]:
            shares = [pairs[i][1].moved / audit.rows for i in places]
            axes.bar(places, shares, color=colour, label=label)
    ticks = range(0, len(pairs), -(-len(pairs) // _TICKS))
    names = [_short(level(pairs[i][0].threshold)) for i in ticks]
    axes.set_xticks(ticks, names, rotation=45 if sum(map(len, names)) > 60 else 0)
    axes.set_ylabel("requests")
    if not audit.reasons:
        axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))


def _frontier(axes: Axes, audit: Audit) -> None:
    assert audit.strong and audit.cheap_accuracy is not None
    spend = audit.spend
    known = [(step, step.accuracy.bounds) for step in audit.thresholds if step.accuracy]
    xs = [step.escalated / audit.rows if step.spend is None else step.spend for step, _ in known]
    lows, highs = ([bounds[side] for _, bounds in known] for side in (0, 1))
    axes.plot(xs, lows, ".-", color=_KEPT, label="each threshold")
    if lows != highs:
        axes.fill_between(xs, lows, highs, color=_KEPT, alpha=0.15, label="missing strong labels")
    cheap = spend.cheap / spend.always_strong if spend else 0
    cascade = 1 - spend.saving if spend else audit.escalation_rate
    strong = audit.strong.always_strong.bounds[0]
    axes.plot([cheap, cheap + 1], [audit.cheap_accuracy, strong], "--", c=_QUIET, label="at random")
    axes.plot(cheap, audit.cheap_accuracy, "s", color="black", label="cheap alone")
    axes.plot(1, strong, "D", color="black", label="strong alone")
    axes.plot(cascade, audit.strong.cascade.bounds[0], "o", c=_ESCALATED, ms=9, label="audited")
    axes.set(xlabel="spend, against always-strong" if spend else "escalated", ylabel="accuracy")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))


def _weeks(axes: Axes, audit: Audit) -> None:
    weeks = [week for week in audit.weeks if week.monday]
    rates = [week.rate for week in weeks]
    axes.plot([str(week.monday) for week in weeks], rates, "o-", color=_ESCALATED)
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    axes.set(xlabel="week of", ylabel="escalated", ylim=(0, max(rates) * 1.3 or 1))


def _short(text: str, width: int = 14) -> str:
    text = shown(text)
    return text if len(text) <= width else f"{text[: width - 1]}…"
