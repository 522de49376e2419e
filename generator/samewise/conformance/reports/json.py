"""The report for programs."""

import json
from dataclasses import asdict

from samewise.conformance.reports.report import Report
from samewise.conformance.runner.results import Status
from samewise.conformance.suites.suite_file import carried


def render(report: Report) -> str:
    cases = []
    for case, results in report.rows():
        found = {port: {k: v for k, v in asdict(r).items() if v} for port, r in results.items()}
        entry = {"name": case.name, "contract": case.contract, "results": found}
        entry |= {} if case.entry is None else {"entry": case.entry}
        is_plain = all(r.status in (Status.PASSED, Status.UNTESTED) for r in results.values())
        cases.append(entry if is_plain else entry | carried(case.document))
    counts = {port: report.counts(port) for port in report.results}
    whole = {
        "version": 1,
        "ok": report.ok,
        "ports": {
            port: {status.name.lower(): count[status] for status in Status}
            for port, count in counts.items()
        },
        "not_run": report.not_run,
        "stale": report.stale,
        "notes": report.notes,
        "not_reached": report.gaps,
        "mutants": [
            {
                "contract": strength.contract,
                "killed": [{"mutant": name, "by": case} for name, case in strength.killed],
                "equivalent": [{"mutant": name, "why": why} for name, why in strength.equivalent],
                "survived": [{"mutant": name} for name in strength.survived],
            }
            for strength in report.strengths
        ],
        "cases": cases,
    }
    return json.dumps(whole, indent=1)
