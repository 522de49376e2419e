"""samewise generate."""

import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from samewise.cli import options
from samewise.cli.flags import Flags, with_flags
from samewise.cli.notices import warn
from samewise.project.config import Config
from samewise.schema.settings import ContractSpec
from samewise.support.errors import SamewiseError

if TYPE_CHECKING:
    from samewise.conformance.export import SuiteUpdate


@with_flags
def generate(
    flags: Flags,
    schemas: options.Schemas = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write DIR/<lang>/<contract>/.")
    ] = None,
    lang: options.Languages = None,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing; exit 1 if the output is stale.")
    ] = False,
    watch: Annotated[
        bool, typer.Option("--watch", help="Generate again whenever a schema changes.")
    ] = False,
    verbose: Annotated[
        bool,
        typer.Option("--verbose", help="List every warning, body that is not JSON and JsonValue."),
    ] = False,
) -> None:
    """Write a package in each language for each schema."""
    if check and watch:
        raise SamewiseError("--check writes nothing, and --watch keeps writing", fix="choose one")

    def select() -> Config:
        config = options.select(schemas, flags, lang)
        options.require_contracts(config)
        # With --out, this run is not about the project's own files.
        return replace(config, out=out, outs={}, suites={}) if out else config

    def run(config: Config) -> bool:
        whole_of = None if schemas or out or lang else config.file
        return _run(config, whole_of, every_contract=not schemas, check=check, verbose=verbose)

    config = select()
    if watch:
        from samewise.project import watch as watching

        watching.watch(select, run)
    if run(config) and check:
        print("Run `samewise generate` without --check to bring it up to date.", file=sys.stderr)
        raise typer.Exit(1)


def _run(
    config: Config, whole_of: Path | None, *, every_contract: bool, check: bool, verbose: bool
) -> bool:
    """Whether anything was stale. Only a run of a whole config knows what is no longer needed."""
    from samewise.project import ledger
    from samewise.project.regenerate import plan_manifests, plan_project, plan_removals

    compiled, packages = plan_project(config)
    for contract in compiled.values():
        warn(contract.warnings, every=verbose, hint="; --verbose shows them all")
        for note in contract.notes if verbose else ():
            print(f"note: {note}", file=sys.stderr)
    suites = _suites(config, compiled)
    packages += plan_manifests(config, packages) if every_contract else []
    removals = plan_removals(whole_of.parent, packages) if whole_of else []
    for update in (*packages, *removals):
        if not update.is_needed:
            print(f"up to date  {update.folder}")
        elif check:
            detail = f"\n{update.diff()}" if update.new else " (no longer in the config)\n"
            print(f"stale       {update.folder}{detail}", end="")
        else:
            update.apply()
            print(f"{'wrote  ' if update.new else 'removed'}     {update.folder}")
    if whole_of and not check:
        ledger.record(whole_of.parent, (update.folder for update in packages))
    stale = [suite for suite in suites if suite.is_needed]
    for suite in suites:
        if suite not in stale:
            print(f"up to date  {suite.path}")
        elif check:
            print(f"stale       {suite.path}")
        else:
            suite.apply()
            print(f"wrote       {suite.path}")
    return bool(stale or removals) or any(update.is_needed for update in packages)


def _suites(config: Config, compiled: Iterable[ContractSpec]) -> "list[SuiteUpdate]":
    if not (specs := [spec for spec in compiled if spec.name in config.suites]):
        return []
    from samewise.conformance.export import of_contract

    return [of_contract(s, config.fixtures[s.name], config.suites[s.name]) for s in specs]
