"""The phrases that the formats share. Each has escaped what a terminal or XML would act on."""

from collections.abc import Iterator

from samewise.oracle.text import printable
from samewise.support.causes import counted
from samewise.traffic.findings import Cause, Coverage, Place, TrafficReport

_PLACES_SHOWN = 10
TITLES = {"conforms": "Conforms", "departs": "Does not conform", "inconclusive": "Inconclusive"}


def heading(cause: Cause) -> str:
    return f"{printable(cause.finding.sentence)} ({counted(cause.count, 'exchange')})"


def evidence(cause: Cause) -> Iterator[tuple[str, str]]:
    """Where a cause was seen, and the first exchanges that show it, as labelled values."""
    first = cause.finding
    places = cause.places or (Place(first.operation, first.status, cause.count),)
    lines = [_place(each, is_alone=len(places) == 1) for each in places[:_PLACES_SHOWN]]
    lines += [f"and {len(places) - len(lines)} more"] * (len(places) > len(lines))
    if any(lines):
        yield "in", "\n".join(lines)
    for number, sighting in enumerate(cause.sightings):
        found = f", which has {sighting.detail}" * bool(sighting.detail)
        words = ": ".join(filter(None, [sighting.label, sighting.request_line]))
        yield "also" if number else "seen", printable(words + found)
        if sighting.curl and not number:
            yield "again", printable(sighting.curl)


def _place(place: Place, *, is_alone: bool) -> str:
    status = "" if place.status is None else f", status {place.status}"
    return printable(place.operation) + status + f" ({place.count:,})" * (not is_alone)


def is_touched(coverage: Coverage) -> bool:
    return bool(coverage.passed or coverage.failed or coverage.untested)


def remark(coverage: Coverage) -> str:
    """Says that an operation was not reached, and why. It is empty for one that was."""
    if coverage.is_reached:
        return ""
    state = "never answered with a success" if is_touched(coverage) else "never touched"
    return printable(": ".join(filter(None, [state, coverage.reason])))


def reach(report: TrafficReport) -> str:
    """One sentence that counts the operations and statuses that the traffic came to."""
    coverage = report.coverage
    reached, seen = sum(c.is_reached for c in coverage), sum(len(c.seen) for c in coverage)
    declared = seen + sum(len(c.unseen) for c in coverage)
    return (
        f"Reached {reached:,} of {counted(len(coverage), 'operation')},"
        f" and saw {seen:,} of {counted(declared, 'declared response')}."
    )


def summary(report: TrafficReport) -> str:
    """One sentence that counts the exchanges, and says what they come to."""
    counts = f"{report.passed:,} passed, {report.failed:,} failed, {report.untested:,} untested"
    if report.causes:
        end = f"{counted(len(report.causes), 'cause')} to fix"
    elif report.ok:
        end = "No fault was found"
    else:
        lack = "no operation was reached" if report.passed else "no exchange was judged in full"
        end = f"This is no pass, since {lack}"
    return f"{counted(report.judged, 'exchange')}: {counts}. {end}."
