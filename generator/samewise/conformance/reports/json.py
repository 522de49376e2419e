"""The report for programs."""

import json
from dataclasses import asdict

from samewise.conformance.diagnosis.causes import Cause
from samewise.conformance.reports.report import STATUSES, Report
from samewise.conformance.runner.results import Status
from samewise.conformance.suites.cases import Case
from samewise.conformance.suites.http_cases import as_members
from samewise.conformance.suites.suite_file import carried
from samewise.support.json import Json

_TOLD = ("status", "reason", "op", "expected", "actual", "message")


def render(report: Report) -> str:
    cases = []
    numbers = report.cause_numbers()
    for row, (case, results) in enumerate(report.rows()):
        found = {
            port: {key: value for key in _TOLD if (value := getattr(result, key))}
            | ({"cause": numbers[port, row]} if (port, row) in numbers else {})
            for port, result in results.items()
        }
        entry = {"name": case.name, "contract": case.contract, "results": found}
        entry |= {} if case.entry is None else {"entry": case.entry}
        is_plain = all(r.status in (Status.PASSED, Status.UNTESTED) for r in results.values())
        cases.append(entry if is_plain else entry | _input(case))
    counts = {port: report.counts(port) for port in report.results}
    whole = {
        "version": 1,
        "ok": report.ok,
        "ports": {
            port: {status.name.lower(): count[status] for status in STATUSES}
            for port, count in counts.items()
        },
        "scores": {
            port: {name: asdict(score) for name, score in report.scores(port).items()}
            for port in report.results
        },
        "causes": [_cause(report, cause) for cause in report.causes],
        "not_run": report.not_run,
        "stale": report.stale,
        "outdated": [
            {"case": case.name, "why": case.outdated.why, "renew": case.outdated.renewal}
            for case in report.cases
            if case.outdated
        ],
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


def _input(case: Case) -> dict[str, Json]:
    """A case's document, or the members that a suite file has for its call and message."""
    return {"test": as_members(case.http)} if case.http else carried(case.document)


def _cause(report: Report, cause: Cause) -> dict[str, object]:
    smallest = cause.rows[0]
    return {
        "port": cause.port,
        "status": cause.status,
        "sentence": cause.sentence,
        "count": len(cause.rows),
        "places": [asdict(place) for place in cause.places],
        "case": report.cases[smallest].name,
        **_input(report.cases[smallest]),
        "message": report.results[cause.port][smallest].message,
    }
