"""A run's report as text, JSON, JUnit XML or an HTML page."""

import importlib
from typing import Literal

from samewise.conformance.report import Report

Format = Literal["text", "json", "junit", "html"]


def render(report: Report, form: Format) -> str:
    return str(importlib.import_module(f"{__name__}.{form}").render(report))
