"""The report for CI servers: JUnit XML, with a test suite for each port."""

from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from samewise.conformance.reports import wording
from samewise.conformance.reports.report import Report
from samewise.conformance.runner.results import Status
from samewise.oracle.text import printable

_TAGS = {
    Status.FAILED: "failure",
    Status.ERRORED: "error",
    Status.UNSUPPORTED: "error",
    Status.UNTESTED: "skipped",
    Status.EXPECTED: "skipped",
    Status.ADVICE: "skipped",
}


def render(report: Report) -> str:
    root = Element("testsuites", name="samewise conform")
    for port in report.results:
        _port(SubElement(root, "testsuite", name=printable(port)), report, port)
    for name, why in report.not_run.items():
        test = add_test(SubElement(root, "testsuite", name=name), "the port can be built")
        add_mark(test, "error" if report.must_all_run else "skipped", "not run", why)
    if report.stale:
        suite = SubElement(root, "testsuite", name="expected failures")
        for entry in report.stale:
            add_mark(add_test(suite, entry), "failure", "stale", entry)
    for strength in report.strengths:
        SubElement(root, "testsuite", name=wording.score(strength))
    return counted_document(root)


def counted_document(root: Element) -> str:
    """The XML text, with the number of tests of each outcome set on the root and on each suite."""
    for holder in (root, *root):
        tags = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
        for attribute, tag in tags.items():
            holder.set(attribute, str(len(holder.findall(f".//{tag}"))))
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="unicode", xml_declaration=False)


def _port(suite: Element, report: Report, port: str) -> None:
    """Adds a port's cases. A failure's message is its cause, by which CI servers group them."""
    properties, numbers = SubElement(suite, "properties"), report.cause_numbers()
    for name, score in report.scores(port).items():
        SubElement(properties, "property", name=name, value=wording.fraction(score) or "none")
    for row, (case, result) in enumerate(zip(report.cases, report.results[port], strict=True)):
        if result.status is Status.ELSEWHERE:
            continue
        test = add_test(suite, case.name)
        if result.status is not Status.PASSED:
            number = numbers.get((port, row))
            message = result.reason if number is None else report.causes[number].sentence
            mark = add_mark(test, _TAGS[result.status], result.status, message)
            mark.text = "\n".join(wording.indented(wording.details(case, result)))
    lines = [wording.scores(report, port)]
    for cause in (cause for cause in report.causes if cause.port == port):
        lines += ["", f"{cause.status.upper()}: {cause.sentence} ({wording.counted(cause)})"]
        lines += wording.indented(wording.evidence(report, cause))
    SubElement(suite, "system-out").text = "\n".join(lines)


def add_test(suite: Element, name: str) -> Element:
    return SubElement(suite, "testcase", classname=suite.attrib["name"], name=printable(name))


def add_mark(test: Element, tag: str, kind: str, message: str) -> Element:
    return SubElement(test, tag, type=str(kind), message=printable(message.partition("\n")[0]))
