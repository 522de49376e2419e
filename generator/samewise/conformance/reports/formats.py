"""Chooses a report's format by name."""

import importlib
from typing import Literal

from samewise.conformance.reports.report import Report

Format = Literal["text", "json", "junit", "html"]


def render(report: Report, form: Format) -> str:
    return str(importlib.import_module(f"{__package__}.{form}").render(report))
