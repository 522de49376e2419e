"""The phrases that the report formats share."""

from collections.abc import Iterable, Iterator

from samewise.conformance.diagnosis.causes import Cause
from samewise.conformance.mutants.strength import Strength
from samewise.conformance.reports.report import Report, Score
from samewise.conformance.runner.results import VERDICTS, Result, Status
from samewise.conformance.suites.cases import Case
from samewise.conformance.suites.http_cases import show
from samewise.oracle.text import printable

_DOCUMENT_SHOWN = 2000
_LINES_SHOWN = 6
_OUTDATED_SHOWN = 10


def lines_of(text: str) -> list[str]:
    """The lines of a port's text, with anything that a terminal or XML would act on escaped."""
    return [printable(line) for line in text.splitlines()]


def details(case: Case, result: Result) -> list[tuple[str, str]]:
    """A failure as labelled values."""
    fields = {
        "reason": "\n".join(lines_of(result.reason)),
        "request": f"{result.op} {case.contract}" if result.op else "",
        "entry": printable(case.entry or ""),
        **{k: printable(v, _DOCUMENT_SHOWN) or "(empty)" for k, v in _input(case, result).items()},
        "expected": result.expected,
        "actual": result.actual,
        "message": result.message,
    }
    return [(label, value) for label, value in fields.items() if value]


def _input(case: Case, result: Result) -> dict[str, str]:
    """What the port was given."""
    document, http = case.document.decode(errors="backslashreplace"), case.http
    if http is None:
        return {"document": document}
    if http.message and (result.op or http.ops[0]) == "receive":
        return {"http": show(http.message)}
    asked = {"status": http.status, "media": http.media}
    return {key: str(value) for key, value in asked.items() if value} | {"call": document}


def indented(fields: Iterable[tuple[str, str]]) -> list[str]:
    """Labelled values as aligned, indented lines."""
    return [f"  {label:<9} {value}".replace("\n", "\n" + " " * 12) for label, value in fields]


def evidence(report: Report, cause: Cause) -> list[tuple[str, str]]:
    """A cause's smallest case, and the lines of the schema that it is about."""
    case, result = report.cases[cause.rows[0]], report.results[cause.port][cause.rows[0]]
    shown = dict(details(case, result))
    if case.http:
        shown = {k: v for k, v in shown.items() if k != "request"}
    elif VERDICTS in result.wrong:  # The sentence has said which way.
        shown = {k: v for k, v in shown.items() if k in ("entry", "document", "message")}
    elif result.wrong:
        shown = {k: v for k, v in shown.items() if k not in ("request", "expected")}
    lines = dict.fromkeys(f"{place.file}:{place.line}" for place in cause.places if place.file)
    schema = [("schema", printable(", ".join([*lines][:_LINES_SHOWN])))] if lines else []
    return [*shown.items(), *schema, ("case", case.name)]


def counted(cause: Cause) -> str:
    """The number of a cause's cases in words, such as "3 cases"."""
    return f"{len(cause.rows)} case{'s' * (len(cause.rows) > 1)}"


def fraction(score: Score) -> str:
    """A score in words, such as "9 of 10 (1 advice)". Empty if there was nothing to score."""
    if not score.judged:
        return "untested" if score.untested else ""
    notes = [f"{score.advice} advice"] * bool(score.advice)
    notes += [f"{score.untested} untested"] * bool(score.untested)
    return f"{score.right} of {score.judged}" + (f" ({', '.join(notes)})" if notes else "")


def scores(report: Report, port: str) -> str:
    """One line with the port's score for each aspect."""
    found = ((name.replace("_", " "), fraction(s)) for name, s in report.scores(port).items())
    return ", ".join(f"{name} {words}" for name, words in found if words)


def tally(report: Report, port: str) -> str:
    """One line that counts the port's cases by status.

    Passes are not counted for a port that reports only part of each answer, as that would mislead.
    """
    counts = report.counts(port)
    rest = [f"{counts[s]} {s}" for s in reversed(Status) if counts[s] and s is not Status.PASSED]
    passed = f"{counts[Status.PASSED]} of {counts.total()} passed"
    is_partial = any(r.status is Status.UNTESTED and r.judged for r in report.results[port])
    return ", ".join([f"{counts.total()} cases" if is_partial else passed, *rest])


def score(strength: Strength) -> str:
    """One line that counts a contract's killed, surviving and equivalent mutants."""
    killed, survived = len(strength.killed), len(strength.survived)
    return (
        f"{strength.contract}: {killed} of {killed + survived} mutants killed, {survived} survived;"
        f" {len(strength.equivalent)} more are equivalent to the original"
    )


def outdated(report: Report) -> Iterator[str]:
    """A paragraph for each suite file that stores results which are no longer the right ones."""
    for renewal, cases in report.outdated.items():
        count = "1 case" if len(cases) == 1 else f"{len(cases)} cases"
        lines = [f"outdated: the stored result of {count} is no longer the right one"]
        shown = cases[:_OUTDATED_SHOWN]
        lines += (f"  {c.name}: {printable(c.outdated.why)}" for c in shown if c.outdated)
        yield "\n".join([*lines, f"  renew the suite with: {printable(renewal)}"])
