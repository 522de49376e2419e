"""samewise conform."""

import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Literal

import typer

from samewise.cli import options, service
from samewise.cli.flags import Flags, with_flags
from samewise.cli.notices import warn
from samewise.support.errors import SamewiseError
from samewise.targets import registry

Ports = Annotated[
    list[str] | None,
    typer.Option(
        "--port",
        metavar="NAME=COMMAND",
        help="A port to test, in place of the generated ones. {schemas} expands to the schema"
        " files. Repeatable.",
    ),
]
Timeout = Annotated[
    float | None,
    typer.Option(metavar="S", help="Seconds for each reply. Default: 10, or 120 if generated."),
]
_PROBLEMS_SHOWN = 10


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A folder for this run. Being terminated unwinds as Ctrl-C does, which stops the ports."""
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: signal.raise_signal(signal.SIGINT))
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with tempfile.TemporaryDirectory(prefix="samewise-") as folder:
        yield Path(folder)


@with_flags
def conform(
    flags: Flags,
    schemas: options.Schemas = None,
    suite: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE|DIR", help="Run these cases; with no SCHEMA, only these. Repeatable."
        ),
    ] = None,
    lang: options.Languages = None,
    port: Ports = None,
    model: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KIND:WHERE:NAME",
            help="A model of yours: its language, its file or package, and its name. Repeatable.",
        ),
    ] = None,
    judge: Annotated[
        Literal["verdict", "roundtrip", "all"] | None,
        typer.Option(
            case_sensitive=False,
            help="What can fail the run. Default: verdict for a model, or all.",
        ),
    ] = None,
    glob: Annotated[
        str | None, typer.Option("--filter", metavar="GLOB", help="Only cases with such a name.")
    ] = None,
    entry: options.Entry = None,
    timeout: Timeout = None,
    expected_failures: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Case names that may fail. A stale one fails the run."),
    ] = None,
    form: Annotated[Literal["text", "json", "junit", "html"], typer.Option("--format")] = "text",
    mutants: Annotated[
        bool,
        typer.Option(
            "--mutants",
            help="Report which bent schemas the derived cases notice. Runs only ports you name.",
        ),
    ] = False,
    url: service.Url = None,
    method: service.Methods = None,
    header: service.Headers = None,
    query: service.Queries = None,
    cookie: service.Cookies = None,
    max_requests: service.MaxRequests = None,
    rate: service.Rate = None,
    max_response_bytes: service.MaxResponseBytes = None,
    max_seconds: service.MaxSeconds = None,
    ids: service.Ids = None,
    seed: service.Seed = None,
) -> None:
    """Test ports, or a running service, against cases derived from each schema."""
    own = service.ServiceOptions(
        method,
        header,
        query,
        cookie,
        max_requests,
        rate,
        max_response_bytes,
        max_seconds,
        ids,
        seed,
    )
    if url is not None:
        others: dict[str, object] = {"suite": suite, "lang": lang, "port": port, "model": model}
        others |= {"judge": judge, "entry": entry, "mutants": mutants, "reader": flags.reader}
        service.refuse_options(others, "does not apply to a running service")
        chosen = schemas, flags, glob, timeout, expected_failures, form
        raise typer.Exit(service.conform_url(url, own, *chosen))
    service.refuse_options(asdict(own), "needs --url")

    from samewise.conformance import models, plan, run
    from samewise.conformance.reports import wording
    from samewise.conformance.reports.formats import render
    from samewise.conformance.runner import ports
    from samewise.conformance.runner.expected_failures import read_entries
    from samewise.conformance.suites.fixtures import Contracts
    from samewise.support.progress import progress

    config = options.select(schemas, flags)
    specs = () if suite and not schemas else options.require_contracts(config)
    if mutants and not specs:
        raise SamewiseError("--mutants measures derived cases", fix="name a SCHEMA too")
    usual = () if mutants or model else config.languages
    named = {spec.name for spec in specs}
    held = [replace(registry.model(text), entry=entry) for text in model or ()]
    if not (model or port or lang or mutants):
        held = [m for m in config.models if m.contract in named and entry in (None, m.entry)]
    entries = read_entries(expected_failures) if expected_failures else []
    with scratch_folder() as folder:
        contracts = Contracts(specs, options.select(None, flags).contracts, config.settings, folder)
        held = [models.placed(each, contracts, specs, suite or ()) for each in held]
        languages = [str(name) for name in lang or ()]
        choice = ports.choose(port or (), languages, usual, timeout, held, judge)
        prover = None
        if mutants:
            from samewise.diff.mutants import Equivalence

            prover = Equivalence
        sources = contracts, specs, config.fixtures, suite or ()
        with progress("deriving", len(specs)) as advance:
            general = None
            if choice.languages or choice.commands or mutants or not held:
                general = plan.gather(
                    *sources, mutants=prover, entry=entry, http=True, advance=advance
                )
            planned = models.with_cases_for(held, general, *sources)
        warn(planned.warnings)
        report, problems = run.conform(planned, contracts, choice, glob, entries, folder, named)
    sys.stdout.buffer.write(render(report, form).encode(errors="backslashreplace") + b"\n")
    sys.stdout.flush()
    for name, why in report.not_run.items() if form != "text" else ():
        print(f"warning: {name} was not run. {why}", file=sys.stderr)
    warn([*wording.outdated(report)] if form != "text" else [])
    for problem in problems[:_PROBLEMS_SHOWN]:
        print(f"error: {problem}", file=sys.stderr)
    if len(problems) > _PROBLEMS_SHOWN:
        print(f"error: and {len(problems) - _PROBLEMS_SHOWN} more", file=sys.stderr)
    raise typer.Exit(2 if problems else 0 if report.ok else 1)
