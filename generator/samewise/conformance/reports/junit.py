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
}


def render(report: Report) -> str:
    root = Element("testsuites", name="samewise conform")
    for port, column in report.results.items():
        suite = SubElement(root, "testsuite", name=printable(port))
        for case, result in zip(report.cases, column, strict=True):
            test = _test(suite, case.name)
            if result.status is not Status.PASSED:
                lines = wording.indented(wording.details(case, result))
                _mark(test, _TAGS[result.status], result.status, result.reason).text = "\n".join(
                    lines
                )
    for name, why in report.not_run.items():
        test = _test(SubElement(root, "testsuite", name=name), "the port can be built")
        _mark(test, "error" if report.must_all_run else "skipped", "not run", why)
    if report.stale:
        suite = SubElement(root, "testsuite", name="expected failures")
        for entry in report.stale:
            _mark(_test(suite, entry), "failure", "stale", entry)
    for strength in report.strengths:
        SubElement(root, "testsuite", name=wording.score(strength))
    for holder in (root, *root):
        tags = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
        for attribute, tag in tags.items():
            holder.set(attribute, str(len(holder.findall(f".//{tag}"))))
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="unicode", xml_declaration=False)


def _test(suite: Element, name: str) -> Element:
    return SubElement(suite, "testcase", classname=suite.attrib["name"], name=printable(name))


def _mark(test: Element, tag: str, kind: str, message: str) -> Element:
    return SubElement(test, tag, type=str(kind), message=printable(message.partition("\n")[0]))
