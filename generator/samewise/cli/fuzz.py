"""samewise fuzz."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from samewise.cli import options
from samewise.cli.conform import Ports, Timeout, scratch_folder
from samewise.cli.flags import Flags, with_flags


@with_flags
def fuzz(
    flags: Flags,
    schemas: options.Schemas = None,
    lang: options.Languages = None,
    port: Ports = None,
    count: Annotated[int, typer.Option(min=1, help="Documents for each contract.")] = 5000,
    seed: Annotated[int, typer.Option(help="The same seed makes the same documents.")] = 0,
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="Where each disagreement is saved as a fixture.")
    ] = Path("fuzz-findings"),
    timeout: Timeout = None,
) -> None:
    """Put random documents to ports, and shrink and save any on which one leaves the oracle."""
    from samewise.conformance import export, plan
    from samewise.conformance.diagnosis.other_answers import SecondLook
    from samewise.conformance.fuzz import campaign
    from samewise.conformance.reports import wording
    from samewise.conformance.runner import ports
    from samewise.conformance.suites.fixtures import Contracts
    from samewise.support.progress import progress

    config = options.select(schemas, flags)
    specs = options.require_contracts(config)
    choice = ports.choose(port or (), [str(name) for name in lang or ()], config.languages, timeout)
    for name, why in choice.not_run.items():
        print(f"{name}: NOT RUN. {why}")
    with scratch_folder() as folder:
        contracts = Contracts(specs, (), config.settings, folder)
        with progress("deriving", len(specs)) as advance:
            starts = plan.gather(contracts, specs, config.fixtures, advance=advance).cases
        appeal = SecondLook(contracts.oracle_named, excuses_doubles=True)
        chosen, _ = ports.prepare(choice, specs, folder, appeal, keep_going=False)
        subjects = [
            campaign.Subject(
                s.name, contracts.oracle(s), [c for c in starts if c.contract == s.name], count
            )
            for s in (specs if chosen else ())
        ]
        with progress("fuzzing", count * len(subjects)) as advance:
            tallies = campaign.fuzz(chosen, subjects, seed, advance)
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    for name, tally in tallies.items():
        for found in tally.findings:
            fields = wording.details(found.case, found.result)
            if found.result.op:  # Otherwise the port never saw the document.
                path = out / f"{name}-{found.case.description}.json"
                export.of_cases([found.case], contracts.named(name), path).apply()
                fields.append(("saved as", str(path)))
            heading = f"{found.result.status.upper()} {found.port}: {name}"
            print(heading, *wording.indented(fields), "", sep="\n")
    for name, tally in tallies.items():
        untested = f", {tally.untested} not fully reported" if tally.untested else ""
        advice = f", {tally.advice} with advice" if tally.advice else ""
        print(
            f"{name}: {tally.documents} documents ({tally.valid} valid{untested}{advice}),"
            f" {tally.disagreements} disagreements; seed {seed}"
        )
    lacks_a_port = bool(choice.not_run) and choice.must_all_run
    raise typer.Exit(1 if lacks_a_port or any(t.disagreements for t in tallies.values()) else 0)
