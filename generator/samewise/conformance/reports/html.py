"""The report as one page that needs no other file."""

from collections import defaultdict

import jinja2

from samewise.conformance.reports import wording
from samewise.conformance.reports.report import Report
from samewise.conformance.runner.results import Result, Status
from samewise.conformance.suites.cases import Case
from samewise.oracle.text import printable
from samewise.support.resources import TEMPLATES

_Row = tuple[int, Case, dict[str, Result]]


def render(report: Report) -> str:
    groups: dict[str, list[_Row]] = defaultdict(list)
    failures: list[_Row] = []
    for number, (case, results) in enumerate(report.rows()):
        groups[printable(f"{case.suite}/{case.group}")].append((number, case, results))
        if any(r.status not in (Status.PASSED, Status.UNTESTED) for r in results.values()):
            failures.append((number, case, results))
    return page("report.html.jinja").render(
        report=report,
        groups=groups,
        failures=failures,
        failing={number for number, _, _ in failures},
        numbers=report.cause_numbers(),
        wording=wording,
    )


def page(name: str) -> jinja2.Template:
    """A report's template, which escapes all that it is given."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES / "report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["printable"] = printable
    return environment.get_template(name)
