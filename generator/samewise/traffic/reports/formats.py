"""Chooses the format of a report of traffic by name."""

import importlib
from typing import Literal

from samewise.traffic.findings import TrafficReport

Format = Literal["text", "json", "junit", "html"]


def render(report: TrafficReport, form: Format) -> str:
    return str(importlib.import_module(f"{__package__}.{form}").render(report))
