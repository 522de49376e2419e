"""The report of traffic for programs."""

import json
from dataclasses import asdict

from samewise.traffic.findings import Cause, Coverage, TrafficReport


def render(report: TrafficReport) -> str:
    whole = {
        "version": 1,
        "ok": report.ok,
        "verdict": report.verdict,
        "subject": report.subject,
        "exchanges": _counts(report),
        "causes": [_cause(cause) for cause in report.causes],
        "operations": [_operation(each) for each in report.coverage],
        "left_out": [{"reason": reason, "count": count} for reason, count in report.left_out],
        "notes": report.notes,
    }
    return json.dumps(whole, indent=1)


def _counts(holder: TrafficReport | Coverage) -> dict[str, int]:
    return {"passed": holder.passed, "failed": holder.failed, "untested": holder.untested}


def _cause(cause: Cause) -> dict[str, object]:
    finding = cause.finding
    return {
        "kind": finding.kind,
        "sentence": finding.sentence,
        "pointer": finding.pointer,
        "keyword": finding.keyword,
        "count": cause.count,
        "places": [asdict(place) for place in cause.places],
        "sightings": [asdict(sighting) for sighting in cause.sightings],
    }


def _operation(coverage: Coverage) -> dict[str, object]:
    return {
        "operation": coverage.operation,
        "reached": coverage.is_reached,
        **_counts(coverage),
        "seen": coverage.seen,
        "unseen": coverage.unseen,
        "reason": coverage.reason,
    }
