"""The report for a terminal: failures in detail, then a table of cases by port."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import zip_longest

from samewise.conformance.reports import wording
from samewise.conformance.reports.report import Report
from samewise.conformance.runner.results import Result, Status
from samewise.conformance.suites.cases import Case
from samewise.oracle.text import printable

_IN_DETAIL = 20
_BY_NAME = 60
_TABLE_ROWS = 40
_GAPS = 20

_Failure = tuple[Case, Result, list[str]]


def render(report: Report) -> str:
    sections = (_failures, _gaps, _strengths, _table, _summary)
    return "\n\n".join(text for part in sections if (text := "\n".join(part(report)).strip("\n")))


def _failures(report: Report) -> Iterator[str]:
    kinds: dict[object, list[_Failure]] = defaultdict(list)
    for case, results in report.rows():
        alike: dict[Result, list[str]] = defaultdict(list)
        for port, result in results.items():
            if result.status.is_bad:
                alike[result].append(port)
        for result, ports in alike.items():
            shared = result.reason if result.status is not Status.FAILED else None
            kinds[tuple(ports), shared or (case.suite, case.group)].append((case, result, ports))
    # One from each kind in turn, so that a mistake with many cases does not hide the others.
    shown = [f for turn in zip_longest(*map(_telling, kinds.values())) for f in turn if f]
    for case, result, ports in shown[:_IN_DETAIL]:
        yield f"{result.status.upper()} {', '.join(ports)}: {case.name}"
        yield from wording.indented(wording.details(case, result))
        yield ""
    for case, result, ports in shown[_IN_DETAIL : _IN_DETAIL + _BY_NAME]:
        reason = printable(" ".join(result.reason.split()), 160)
        yield f"{result.status.upper()} {', '.join(ports)}: {case.name}: {reason}"
    hidden = sum(map(len, kinds.values())) - min(len(shown), _IN_DETAIL + _BY_NAME)
    if hidden:
        yield f"... and {hidden} more. Narrow the run with --filter, or see all with --format html."


def _telling(failures: list[_Failure]) -> list[_Failure]:
    return failures if failures[0][1].status is Status.FAILED else failures[:3]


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
    table = [["passed", *report.results]]
    table += [[printable(label, 64), *map(_cell, row.values())] for label, row in cells.items()]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for line in table:
        yield "  ".join(map(str.ljust, line, widths)).rstrip()


def _cell(counts: Counter[Status]) -> str:
    status = next(status for status in reversed(Status) if counts[status])
    share = f"{counts[Status.PASSED]}/{counts.total()}"
    return share if status is Status.PASSED else f"{share} ({counts[status]} {status})"


def _summary(report: Report) -> Iterator[str]:
    for port, column in report.results.items():
        yield f"{port}: {wording.tally(report, port)}"
        untested = Counter(r.reason for r in column if r.status is Status.UNTESTED)
        yield from (f"  {count} untested: {reason}" for reason, count in untested.items())
    yield from (f"{name}: NOT RUN. {why}" for name, why in report.not_run.items())
    yield from (f"stale expected failure: {printable(entry)}" for entry in report.stale)
    yield from (f"note: {note}" for note in report.notes)
