"""The report for a terminal: each cause once, then a table of cases by port."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from samewise.conformance.diagnosis.causes import Cause
from samewise.conformance.reports import wording
from samewise.conformance.reports.report import Report
from samewise.conformance.runner.results import Status
from samewise.oracle.text import printable

_IN_DETAIL = 20
_BY_NAME = 60
_ADVICE = 12
_TABLE_ROWS = 40
_GAPS = 20


def render(report: Report) -> str:
    sections = (_failures, _advice, _gaps, _strengths, _table, _summary)
    return "\n\n".join(text for part in sections if (text := "\n".join(part(report)).strip("\n")))


def _failures(report: Report) -> Iterator[str]:
    alike: dict[object, list[Cause]] = defaultdict(list)
    for cause in (cause for cause in report.causes if cause.status.is_bad):
        alike[replace(cause, port="")].append(cause)
    for number, (cause, *others) in enumerate([*alike.values()][: _IN_DETAIL + _BY_NAME]):
        ports = ", ".join(each.port for each in (cause, *others))
        yield f"{cause.status.upper()} {ports}: {cause.sentence} ({wording.counted(cause)})"
        if number < _IN_DETAIL:
            yield from (*wording.indented(wording.evidence(report, cause)), "")
    if (hidden := len(alike) - _IN_DETAIL - _BY_NAME) > 0:
        yield f"... and {hidden} more. Narrow the run with --filter, or see all with --format html."


def _advice(report: Report) -> Iterator[str]:
    for port in report.results:
        causes = [c for c in report.causes if c.port == port and c.status is Status.ADVICE]
        if causes:
            yield f"Advice for {port}, which does not fail the run under this --judge:"
        yield from (f"  {c.sentence} ({wording.counted(c)})" for c in causes[:_ADVICE])
        if len(causes) > _ADVICE:
            yield f"  ... and {len(causes) - _ADVICE} more; --format html has them all."


def _gaps(report: Report) -> Iterator[str]:
    if report.gaps:
        yield f"Not reached by the derived cases ({len(report.gaps)}):"
        shown = report.gaps if report.strengths else report.gaps[:_GAPS]
        yield from (f"  {printable(gap)}" for gap in shown)
        if len(shown) < len(report.gaps):
            yield f"  ... and {len(report.gaps) - len(shown)} more; --format json lists them all."


def _strengths(report: Report) -> Iterator[str]:
    for strength in report.strengths:
        yield wording.score(strength)
        yield from (f"  survived    {printable(name)}" for name in strength.survived)
        yield from (f"  equivalent  {printable(name)}: {why}" for name, why in strength.equivalent)


def _table(report: Report) -> Iterator[str]:
    if not report.results:
        return
    by_group = len({(case.suite, case.group) for case in report.cases}) <= _TABLE_ROWS
    cells: dict[str, dict[str, Counter[Status]]] = defaultdict(lambda: defaultdict(Counter))
    for case, results in report.rows():
        row = cells[f"{case.suite}/{case.group}" if by_group else case.suite]
        for port, result in results.items():
            row[port][result.status] += 1
    table = [["right", *report.results]]
    for label, row in cells.items():
        table.append([printable(label, 64), *(_cell(row[port]) for port in report.results)])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for line in table:
        yield "  ".join(map(str.ljust, line, widths)).rstrip()


def _cell(counts: Counter[Status]) -> str:
    status = next((status for status in reversed(Status) if counts[status]), None)
    if status is None:
        return "-"
    share = f"{counts[Status.PASSED] + counts[Status.UNTESTED]}/{counts.total()}"
    return share if status is Status.PASSED else f"{share} ({counts[status]} {status})"


def _summary(report: Report) -> Iterator[str]:
    for port, column in report.results.items():
        yield f"{port}: {wording.tally(report, port)}"
        yield f"  {wording.scores(report, port)}"
        untested = Counter(r.reason for r in column if r.status is Status.UNTESTED)
        yield from (f"  {count} untested: {reason}" for reason, count in untested.items())
    yield from (f"{name}: NOT RUN. {why}" for name, why in report.not_run.items())
    yield from (f"stale expected failure: {printable(entry)}" for entry in report.stale)
    yield from wording.outdated(report)
    yield from (f"note: {note}" for note in report.notes)
