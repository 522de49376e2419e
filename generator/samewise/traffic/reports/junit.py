"""The report for CI servers: JUnit XML, with a failure for each cause and a test per operation."""

from xml.etree.ElementTree import Element, SubElement

from samewise.conformance.reports.junit import add_mark, add_test, counted_document
from samewise.conformance.reports.wording import indented
from samewise.oracle.text import printable
from samewise.traffic.findings import TrafficReport
from samewise.traffic.reports import wording


def render(report: TrafficReport) -> str:
    root = Element("testsuites", name=f"samewise {report.verb}")
    if report.causes:
        _causes(SubElement(root, "testsuite", name="causes"), report)
    _operations(SubElement(root, "testsuite", name="operations"), report)
    return counted_document(root)


def _causes(suite: Element, report: TrafficReport) -> None:
    for cause in report.causes:
        test = add_test(suite, cause.finding.sentence)
        failure = add_mark(test, "failure", cause.finding.kind, wording.heading(cause))
        failure.text = "\n".join(indented(wording.evidence(cause)))


def _operations(suite: Element, report: TrafficReport) -> None:
    """Only an operation that was reached, and had an exchange that passed, is a pass."""
    for each in report.coverage:
        test = add_test(suite, each.operation)
        if each.failed:
            total = each.passed + each.failed + each.untested
            add_mark(test, "failure", "failed", f"{each.failed} of {total} exchanges failed")
        elif not (each.is_reached and each.passed):
            reason = wording.remark(each) or "no exchange was judged in full"
            add_mark(test, "skipped", "untested", reason)
        if each.unseen:
            SubElement(test, "system-out").text = f"never seen: {' '.join(each.unseen)}"
    lines = [f"{count:,} left out: {reason}" for reason, count in report.left_out]
    lines += [f"note: {note}" for note in report.notes]
    lines += [wording.reach(report), f"{report.subject}: {wording.summary(report)}"]
    SubElement(suite, "system-out").text = "\n".join(map(printable, lines))
