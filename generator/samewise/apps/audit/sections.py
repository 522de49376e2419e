"""Puts an audit into words and tables, once, for both the terminal and the page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from samewise.apps.audit.figures import Accuracy, Audit, Level, Rate, Rival
from samewise.apps.calibration import report as calibration
from samewise.apps.calibration.scoring import Scored
from samewise.apps.tables.printing import counted


@dataclass(frozen=True, slots=True)
class Grid:
    """A table of text cells."""

    rows: Sequence[Sequence[str]]
    """The rows of cells, starting with the header."""
    words: int = 1
    """How many leading columns hold words. The rest hold numbers."""
    marked: int | None = None


@dataclass(frozen=True, slots=True)
class ReportSection:
    """A titled part of the report."""

    id: str
    title: str
    blocks: Sequence[str | Grid]


_Blocks = Iterator[str | Grid]
_RATE_HEADER = ("", "count", "of", "rate", "95% interval")


def percent(value: float | None) -> str:
    return "-" if value is None else f"{value:.1%}"


def level(value: Level) -> str:
    """A level of the signal as text. None is the threshold that escalates all requests."""
    return "all" if value is None else value if isinstance(value, str) else f"{value:.10g}"


def headline(audit: Audit) -> str:
    """The report's first sentence: how many requests escalate, and by what rule."""
    signal = audit.signal
    rule = f"{signal.column} is {signal.escalate_when} {level(audit.threshold)}"
    text = (
        f"{audit.escalated:,} of {counted(audit.rows, 'request')} ({audit.escalation_rate:.1%})"
        f" escalate {'when replayed through the contract' if audit.reasons else f'when {rule}'}."
    )
    if audit.dropped:
        text += f" Left out for having no signal: {counted(audit.dropped, 'more row')}."
    return text


def sections(audit: Audit, claims: Sequence[Scored]) -> list[ReportSection]:
    """The report's sections in order, without those that have nothing to show."""
    parts = [
        ("errors", "Error rates", _errors(audit)),
        ("claims", "Claims", _claims(claims)),
        ("reasons", "Reasons", _reasons(audit)),
        ("signal", "The signal", _signal(audit)),
        ("strong", "Does the strong model do better?", _strong(audit)),
        ("spend", "Spend", _spend(audit)),
        ("unanswerable", "Unanswerable requests", _unanswerable(audit)),
        ("verifier", "The verifier", _rival(audit.verifier, "The verifier")),
        ("logged", "Escalations as logged", _rival(audit.logged, "The logged decision")),
        ("weeks", "By week", _weeks(audit)),
    ]
    return [ReportSection(id, title, blocks) for id, title, part in parts if (blocks := list(part))]


def _count(value: float) -> str:
    return f"{value:,.0f}" if value == round(value) else f"~{value:,.0f}"


def _accuracy(accuracy: Accuracy | None) -> str:
    if accuracy is None:
        return "-"
    return " to ".join(dict.fromkeys(map(percent, accuracy.bounds)))


def _rate(name: str, rate: Rate) -> list[str]:
    interval = " to ".join(map(percent, rate.wilson95)) if rate.wilson95 else "-"
    return [name, _count(rate.count), _count(rate.denominator), percent(rate.rate), interval]


def _error_rows(missed: Rate, needless: Rate) -> list[list[str]]:
    return [_rate("missed: wrong and kept", missed), _rate("needless: right, escalated", needless)]


def _errors(audit: Audit) -> _Blocks:
    if not (audit.missed and audit.needless and audit.random):
        yield f"{audit.labels.status}. {audit.labels.note}"
        return
    missed, needless = _error_rows(audit.missed, audit.needless)
    missed.append(percent(audit.random.missed_rate))
    needless.append(percent(audit.random.needless_rate))
    yield Grid([(*_RATE_HEADER, "at random"), missed, needless])
    text = "Missed is a share of all wrong answers, and needless of all right ones."
    if audit.auroc is not None:
        text += f" The signal's AUROC is {audit.auroc:.3f}, where escalating at random has 0.5."
    yield text
    if audit.labels.note:
        yield audit.labels.note


def _claims(claims: Sequence[Scored]) -> _Blocks:
    if claims:
        yield Grid(calibration.rows(claims), words=3)


def _reasons(audit: Audit) -> _Blocks:
    rows = [
        (r.verdict, r.reason, f"{r.rows:,}", "-" if r.wrong is None else _count(r.wrong))
        for r in audit.reasons
    ]
    if rows:
        yield Grid([("verdict", "reason", "requests", "wrong"), *rows], words=2)


def _signal(audit: Audit) -> _Blocks:
    signal, steps = audit.signal, audit.thresholds
    if not steps:
        return
    commonest = ", ".join(f"{level(v)} ({n / audit.rows:.1%})" for v, n in signal.commonest)
    yield (
        f"{signal.column} has {counted(signal.distinct, 'level')}. The top two hold"
        f" {signal.top2_share:.1%} of requests and the top six {signal.top6_share:.1%}:"
        f" {commonest}."
    )
    if signal.empty:
        yield f"It is empty in {counted(signal.empty, 'request')}, which every threshold escalates."
    is_thinned = len(steps) <= signal.distinct
    shown = (
        f"{len(steps)} of the {signal.distinct + 1:,} thresholds that differ (see --max-levels)"
        if is_thinned
        else "Every threshold that differs"
    )
    alone = ", by this signal alone" if audit.reasons else ""
    yield f"{shown}{alone}, and the traffic that each step moves:"
    columns = {
        "threshold": [level(step.threshold) for step in steps],
        "escalated": [f"{step.escalated:,}" for step in steps],
        "share": [percent(step.escalated / audit.rows) for step in steps],
        "moves": [f"{step.moved / audit.rows:+.1%}" for step in steps],
        "missed": [percent(step.missed_rate) for step in steps],
        "needless": [percent(step.needless_rate) for step in steps],
        "accuracy": [_accuracy(step.accuracy) for step in steps],
        "spend": [percent(step.spend) for step in steps],
    }
    known = [(name, *cells) for name, cells in columns.items() if set(cells) != {"-"}]
    same = (i for i, step in enumerate(steps, 1) if step.escalated == audit.escalated)
    marked = None if audit.reasons else next(same, None)
    yield Grid(list(zip(*known, strict=True)), marked=marked)
    if marked and steps[marked - 1].threshold != audit.threshold:
        yield f"A threshold of {level(audit.threshold)} escalates what the marked one does."


def _strong(audit: Audit) -> _Blocks:
    strong, spend = audit.strong, audit.spend
    if not (strong and audit.missed and audit.random):
        if audit.missed:
            yield "INSUFFICIENT. No labelled request has a label for the strong answer too."
        return
    unknown = (
        f" The strong label is missing for {_count(strong.unknown)}." if strong.unknown else ""
    )
    yield (
        f"Of {counted(audit.escalated, 'escalation')}, {_count(strong.fixed)} fixed the answer,"
        f" {_count(strong.harmed)} harmed it and {_count(strong.both_right + strong.both_wrong)}"
        f" changed nothing ({_count(strong.both_right)} right either way,"
        f" {_count(strong.both_wrong)} wrong either way).{unknown}"
    )
    unlabelled = strong.misses_unknown
    unknown = f"; its label is missing for {_count(unlabelled)}" if unlabelled else ""
    yield (
        f"Of {_count(audit.missed.count)} misses, the strong model would have fixed"
        f" {_count(strong.fixable_misses)}{unknown}."
    )
    cheap = spend.cheap / spend.always_strong if spend else 0
    rows = [
        ("", "accuracy", "spend"),
        ("cheap alone", percent(audit.cheap_accuracy), percent(cheap)),
        ("at random", _accuracy(audit.random.accuracy), percent(cheap + audit.escalation_rate)),
        ("cascade", _accuracy(strong.cascade), percent(1 - spend.saving if spend else None)),
        ("strong alone", _accuracy(strong.always_strong), percent(1)),
    ]
    yield Grid([row[: 3 if spend else 2] for row in rows])
    if strong.always_strong.value is None:
        yield "A range runs from every missing strong label wrong to every one right."


def _spend(audit: Audit) -> _Blocks:
    if spend := audit.spend:
        unit = "strong calls" if spend.basis == "ratio" else "in the log's unit"
        cascade, always = (
            f"{x:,.0f}" if x >= 1000 else f"{x:.4g}" for x in (spend.cascade, spend.always_strong)
        )
        yield (
            f"The cascade spends {abs(spend.saving):.1%} {'less' if spend.saving >= 0 else 'MORE'}"
            f" than always-strong: {cascade} against {always} {unit}, with the cheap call counted"
            " on every request."
        )
        if spend.imputed:
            yield f"Not logged, and taken as their column's mean: {counted(spend.imputed, 'cost')}."
    else:
        yield "Unknown. Log both cheap_cost and strong_cost, or pass --cost-ratio."
    if best := audit.best:
        step = best.step
        choice = "to escalate all" if step.threshold is None else f"{level(step.threshold)}"
        yield (
            f"If a wrong answer costs as much as {best.miss_cost:g} strong calls, the best"
            f" threshold on this log is {choice}: {step.escalated / audit.rows:.1%} escalate, and"
            f" strong calls and wrong answers together cost {best.cost:.3g} a request, against"
            f" {best.current_cost:.3g} now."
        )
        if best.assumed_right:
            yield f"That takes {_count(best.assumed_right)} unlabelled strong answers to be right."


def _unanswerable(audit: Audit) -> _Blocks:
    if test := audit.unanswerable:
        injected = test.escalated
        yield (
            f"Of {counted(injected.sample, 'request')} that no model could answer,"
            f" {percent(1 - injected.count / injected.denominator)} were kept."
        )
        others = _rate("the rest, escalated", test.others_escalated)
        yield Grid([_RATE_HEADER, _rate("unanswerable, escalated", injected), others])


def _rival(rival: Rival | None, name: str) -> _Blocks:
    if rival is None:
        return
    rule = "" if rival.threshold is None else f" (a score below {rival.threshold:g})"
    kappa = "" if rival.kappa is None else f" (Cohen's kappa {rival.kappa:.2f})"
    area = "" if rival.auroc is None else f" Its score's AUROC is {rival.auroc:.3f}."
    yield (
        f"{name} escalates {rival.escalated:,} of {counted(rival.rows, 'request')}{rule}, and"
        f" agrees with the audited decision on {rival.agreement:.1%}{kappa}.{area}"
    )
    if rival.missed and rival.needless:
        yield Grid([_RATE_HEADER, *_error_rows(rival.missed, rival.needless)])


def _weeks(audit: Audit) -> _Blocks:
    rows = [
        (w.monday or "no date", f"{w.rows:,}", percent(w.rate), percent(w.logged_rate))
        for w in audit.weeks
    ]
    if rows:
        header = ("week of", "requests", "escalated", "as logged")
        yield Grid([row[: 4 if audit.logged else 3] for row in (header, *rows)])
        yield "A steady rate shows that the signal is steady, not that it is right."
