"""The report of traffic as one page that needs no other file."""

from samewise.conformance.reports.html import page
from samewise.traffic.findings import TrafficReport
from samewise.traffic.reports import wording


def render(report: TrafficReport) -> str:
    return page("traffic.html.jinja").render(report=report, wording=wording)
