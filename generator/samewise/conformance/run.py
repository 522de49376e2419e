"""One run of `conform`: narrows the plan, builds and asks the ports, and makes the report."""

from collections.abc import Collection, Sequence
from pathlib import Path

from samewise.conformance.diagnosis.causes import diagnose, judged
from samewise.conformance.diagnosis.other_answers import SecondLook
from samewise.conformance.plan import Plan
from samewise.conformance.reports.report import Report
from samewise.conformance.runner import expected_failures, ports, session
from samewise.conformance.runner.results import Result, Status
from samewise.conformance.suites.cases import Case
from samewise.conformance.suites.fixtures import Contracts
from samewise.support.errors import SamewiseError
from samewise.support.progress import progress


def conform(
    plan: Plan,
    contracts: Contracts,
    choice: ports.PortSelection,
    only: str | None,
    entries: Sequence[expected_failures.ExpectedFailure],
    folder: Path,
    must_generate: Collection[str],
) -> tuple[Report, list[str]]:
    """Runs the plan's cases, or those that match the glob `only`, on the chosen ports.

    Returns the report, and the faults in written cases that the expected failures do not excuse.
    """
    cases: list[Case] = []
    filtered_out: list[Case] = []
    for case in plan.cases:
        is_kept = only is None or expected_failures.matches(case.name, only)
        (cases if is_kept else filtered_out).append(case)
    if not plan.cases:
        raise SamewiseError("there are no cases to run", fix="add tests to the suite")
    if not cases:
        fix = f"names look like {plan.cases[0].name!r}; use * for any text"
        raise SamewiseError(f"--filter {only} matches no case", fix=fix)
    specs = [contracts.named(name) for name in dict.fromkeys(case.contract for case in cases)]
    keep_going = len(specs) > 1 and any(spec.name not in must_generate for spec in specs)
    (folder / "ports").mkdir()
    oracles = contracts.oracle_named
    appeal = SecondLook(oracles, excuses_doubles=choice.judge != "all")
    with progress("building", 0):
        chosen, failures = ports.prepare(
            choice, specs, folder / "ports", appeal, keep_going=keep_going
        )
    with progress("running", len(cases) * len(chosen)) as advance:
        results, notes = session.run(chosen, cases, advance)
    for port in chosen:
        usual = (port.model.judge or "verdict") if port.model else "all"
        results[port.name] = judged(choice.judge or usual, cases, results[port.name], oracles)
        if port.model and not any(map(port.takes, cases)):
            fix = "check its entry, and any --filter or --suite"
            raise SamewiseError(f"no case is for the model {port.model}", fix=fix)
    problems = []
    for row, case in enumerate(cases):
        for language in choice.languages if case.contract in failures else ():
            results[language][row] = Result(Status.UNSUPPORTED, failures[case.contract])
        if case.outdated and not case.outdated.can_run:
            for column in results.values():
                column[row] = Result(Status.UNTESTED, f"outdated: {case.outdated.why}")
        if case.problem and not any(
            expected_failures.matches(case.name, e.pattern) for e in entries
        ):
            problems.append(case.problem)
            for column in results.values():
                column[row] = Result(Status.ERRORED, case.problem)
    stale = expected_failures.excuse(entries, cases, results, filtered_out)
    causes = [cause for port in results for cause in diagnose(port, cases, results[port], oracles)]
    found = stale, notes, plan.gaps, plan.strengths, causes
    report = Report(cases, results, choice.not_run, choice.must_all_run, *found)
    return report, list(dict.fromkeys(problems))
