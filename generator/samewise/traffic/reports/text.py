"""The report for a terminal: each cause once, how far the traffic went, and what was left out."""

from collections import defaultdict
from collections.abc import Iterator

from samewise.conformance.reports.wording import indented
from samewise.oracle.text import printable
from samewise.traffic.findings import TrafficReport
from samewise.traffic.reports import wording

_IN_DETAIL = 40
_BY_NAME = 60
_UNTOUCHED_SHOWN = 50


def render(report: TrafficReport) -> str:
    sections = (_causes, _touched, _untouched, _left_out, _summary)
    return "\n\n".join(text for part in sections if (text := "\n".join(part(report)).strip("\n")))


def _causes(report: TrafficReport) -> Iterator[str]:
    for number, cause in enumerate(report.causes[: _IN_DETAIL + _BY_NAME]):
        yield f"FAILED {wording.heading(cause)}"
        if number < _IN_DETAIL:
            yield from (*indented(wording.evidence(cause)), "")
    if (hidden := len(report.causes) - _IN_DETAIL - _BY_NAME) > 0:
        yield f"... and {hidden} more. See them all with --format html."


def _touched(report: TrafficReport) -> Iterator[str]:
    table = [["operation", "passed", "failed", "untested", "seen", "never seen", ""]]
    for each in filter(wording.is_touched, report.coverage):
        counts = map(str, (each.passed, each.failed, each.untested))
        statuses = (" ".join(own) or "-" for own in (each.seen, each.unseen))
        table.append([printable(each.operation), *counts, *statuses, wording.remark(each)])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for line in table if len(table) > 1 else ():
        yield "  ".join(map(str.ljust, line, widths)).rstrip()


def _untouched(report: TrafficReport) -> Iterator[str]:
    by_reason: dict[str, list[str]] = defaultdict(list)
    for each in report.coverage:
        if not wording.is_touched(each):
            by_reason[each.reason].append(each.operation)
    for reason, names in by_reason.items():
        yield f"Never touched ({len(names)}):" + f" {printable(reason)}" * bool(reason)
        yield from (f"  {printable(name)}" for name in names[:_UNTOUCHED_SHOWN])
        if len(names) > _UNTOUCHED_SHOWN:
            yield f"  ... and {len(names) - _UNTOUCHED_SHOWN} more; --format json lists them all."


def _left_out(report: TrafficReport) -> Iterator[str]:
    if report.left_out:
        yield "Left out, in whole or in part:"
        width = max(len(f"{count:,}") for _, count in report.left_out)
        yield from (f"  {count:>{width},}  {printable(why)}" for why, count in report.left_out)


def _summary(report: TrafficReport) -> Iterator[str]:
    yield from (f"note: {printable(note)}" for note in report.notes)
    yield wording.reach(report)
    yield f"{printable(report.subject)}: {wording.summary(report)}"
