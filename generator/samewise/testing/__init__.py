"""Helpers for a project's own tests: a model's conformance, and synthetic documents.

from samewise.testing import conforms, samples

test_order = conforms("schemas/order.yaml", Order)
orders = samples("schemas/order.yaml", 10)
"""

import runpy
from collections.abc import Callable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from samewise.cli import options
from samewise.cli.flags import Flags
from samewise.conformance.diagnosis.causes import diagnose, judged
from samewise.conformance.diagnosis.other_answers import SecondLook
from samewise.conformance.models import placed, with_cases_for
from samewise.conformance.reports import wording
from samewise.conformance.reports.report import Report
from samewise.conformance.runner.results import Status, compare
from samewise.conformance.suites.cases import Case
from samewise.conformance.suites.fixtures import Contracts
from samewise.oracle.contract import Oracle
from samewise.schema.settings import Settings
from samewise.support.errors import SamewiseError
from samewise.support.recursion import deep
from samewise.support.resources import TEMPLATES
from samewise.targets.registry import IN_PROCESS
from samewise.targets.target import Model
from samewise.testing.documents import NearMiss, near_miss_strategy, near_misses, samples, strategy

__all__ = ["NearMiss", "conforms", "near_miss_strategy", "near_misses", "samples", "strategy"]


def conforms(
    schema: str | PathLike[str],
    model: object,
    *,
    entry: str | None = None,
    judge: Literal["verdict", "roundtrip", "all"] = "verdict",
    settings: Settings | None = None,
) -> Callable[[int], None]:
    """Makes a pytest test of `model`, with a parameter for each case. Advice is an xfail.

    `schema` is a file or the name of a contract, and `model` whatever `conform --model` takes.
    The config applies as it does there, unless `settings` are given.
    """
    import pytest

    if judge not in ("verdict", "roundtrip", "all"):
        raise SamewiseError(f"unknown judge {judge!r}", fix="use verdict, roundtrip or all")
    spec, config = options.select_one(Path(schema), Flags())
    spec = replace(spec, settings=settings or spec.settings)
    contracts = Contracts([spec], config.contracts, spec.settings, Path())
    named = Model(IN_PROCESS.name, str(schema), getattr(model, "__name__", ""), entry=entry)
    held = placed(named, contracts, [spec], ())
    cases = with_cases_for([held], None, contracts, [spec], config.fixtures, ()).cases
    if problem := next((case.problem for case in cases if case.problem), None):
        raise SamewiseError(problem)
    adapter = runpy.run_path(str(TEMPLATES / IN_PROCESS.name / "adapter.py"))
    codec = adapter["codec"](model)
    reports: list[Report] = []

    def ask(case: Case) -> dict[str, Any]:
        return dict(adapter["answer"](*codec, case.document))

    @pytest.mark.parametrize("row", range(len(cases)), ids=[case.name for case in cases])
    def test(row: int) -> None:
        # A cause is found by comparing answers, so the first test asks for them all.
        if not reports:
            replies = [ask(case) for case in cases]
            reports.append(_report(cases, replies, judge, lambda _: contracts.oracle(spec)))
        _raise_outcome(reports[0], row)

    return test


@deep
def _report(
    cases: list[Case], replies: list[dict[str, Any]], judge: str, oracles: Callable[[str], Oracle]
) -> Report:
    appeal, results = SecondLook(oracles, excuses_doubles=judge != "all"), []
    for case, reply in zip(cases, replies, strict=True):
        reports = reply.keys() & {"text"}
        found = compare("roundtrip", case.expected.roundtrip, reply, reports)
        is_failed = found.status is Status.FAILED
        results.append(appeal(case, found, reply, reports) if is_failed else found)
    results = judged(judge, cases, results, oracles)
    return Report(cases, {"": results}, causes=diagnose("", cases, results, oracles))


def _raise_outcome(report: Report, row: int) -> None:
    import pytest

    result = report.results[""][row]
    cause = next((cause for cause in report.causes if row in cause.rows), None)
    if result.status is Status.UNTESTED:
        pytest.skip(result.reason)
    if result.status is Status.ADVICE:
        pytest.xfail(cause.sentence if cause else result.reason)
    if cause:
        evidence = wording.evidence(report, replace(cause, rows=(row,)))
        pytest.fail("\n".join([cause.sentence, *wording.indented(evidence)]), pytrace=False)
