"""The phrases that the report formats share."""

from collections.abc import Iterable

from samewise.conformance.mutants.strength import Strength
from samewise.conformance.reports.report import Report
from samewise.conformance.runner.results import Result, Status
from samewise.conformance.suites.cases import Case
from samewise.oracle.text import printable

_DOCUMENT_SHOWN = 2000


def lines_of(text: str) -> list[str]:
    """Text from a port, with nothing in it that a terminal or an XML parser would act on."""
    return [printable(line) for line in text.splitlines()]


def details(case: Case, result: Result) -> list[tuple[str, str]]:
    """A failure as labelled values."""
    document = case.document.decode(errors="backslashreplace")
    fields = {
        "reason": "\n".join(lines_of(result.reason)),
        "request": f"{result.op} {case.contract}" if result.op else "",
        "entry": printable(case.entry or ""),
        "document": printable(document, _DOCUMENT_SHOWN) or "(empty)",
        "expected": result.expected,
        "actual": result.actual,
    }
    return [(label, value) for label, value in fields.items() if value]


def indented(fields: Iterable[tuple[str, str]]) -> list[str]:
    return [f"  {label:<9} {value}".replace("\n", "\n" + " " * 12) for label, value in fields]


def tally(report: Report, port: str) -> str:
    counts = report.counts(port)
    rest = [f"{counts[s]} {s}" for s in reversed(Status) if counts[s] and s is not Status.PASSED]
    return ", ".join([f"{counts[Status.PASSED]} of {len(report.cases)} passed", *rest])


def score(strength: Strength) -> str:
    killed, survived = len(strength.killed), len(strength.survived)
    return (
        f"{strength.contract}: {killed} of {killed + survived} mutants killed, {survived} survived;"
        f" {len(strength.equivalent)} more are equivalent to the original"
    )
