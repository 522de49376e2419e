"""The --expected-failures file: which cases may fail, and which of its entries no longer do."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path

from samewise.conformance.runner.results import Result, Status
from samewise.conformance.suites.cases import Case
from samewise.support.files import read_text

_ENTRY = re.compile(r"(?:(?P<port>[^/*]+?): +)?(?P<pattern>.+)")


def matches(name: str, pattern: str) -> bool:
    """Whether a case's name matches a glob, or equals it even if it has special characters."""
    return name.strip() == pattern or fnmatchcase(name, pattern)


@dataclass(frozen=True, slots=True)
class ExpectedFailure:
    """One line of the file: a glob of cases, and the port that it is for."""

    place: str
    port: str | None
    pattern: str


def read_entries(path: Path) -> list[ExpectedFailure]:
    lines = enumerate((line.strip() for line in re.split(r"\r\n?|\n", read_text(path))), 1)
    found = ((n, _ENTRY.fullmatch(line)) for n, line in lines if not line.startswith("#"))
    return [
        ExpectedFailure(f"{path}:{n}", entry["port"], entry["pattern"])
        for n, entry in found
        if entry
    ]


def excuse(
    entries: Sequence[ExpectedFailure],
    cases: Sequence[Case],
    results: dict[str, list[Result]],
    filtered_out: Sequence[Case],
) -> list[str]:
    """Mark the listed failures in `results` as expected, and return what is stale in the list."""
    stale = []
    names = [case.name for case in cases] if entries else []
    for entry in entries:
        columns = [column for port, column in results.items() if entry.port in (None, port)]
        rows = [row for row, name in enumerate(names) if matches(name, entry.pattern)]
        needed = False
        for column in columns:
            for row in rows:
                if column[row].status.is_bad or column[row].status is Status.EXPECTED:
                    column[row], needed = replace(column[row], status=Status.EXPECTED), True
        if columns and not needed and not any(matches(c.name, entry.pattern) for c in filtered_out):
            why = "no longer fails" if rows else "names no case"
            stale.append(f"{entry.place}: {entry.pattern} {why}; remove the line")
    return stale
