"""samewise generate."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from samewise.cli import options
from samewise.config import Config

if TYPE_CHECKING:
    from samewise.conformance.export import SuiteUpdate


def generate(
    schemas: options.Schemas = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write DIR/<lang>/<contract>/.")
    ] = None,
    lang: options.Languages = None,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing; exit 1 if the output is stale.")
    ] = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", help="Say where a type is JsonValue, and why.")
    ] = False,
    ref_map: options.RefMaps = None,
    dialect: options.Dialect = None,
    formats: options.Formats = None,
) -> None:
    """Write Python, Go and TypeScript packages for each schema."""
    from samewise.output import plan
    from samewise.targets.packages import compile_all

    config = options.select(schemas, options.Flags(ref_map, dialect, formats), lang)
    compiled = compile_all(options.require_contracts(config), config.languages)
    for contract in compiled:
        for warning in contract.warnings:
            print(f"warning: {warning}", file=sys.stderr)
        for note in contract.notes if verbose else ():
            print(f"note: {note}", file=sys.stderr)
    updates = [
        plan((out or config.out) / language / contract.name, files)
        for contract in compiled
        for language, files in contract.packages.items()
    ]
    # With --out, this run is not about the project's own files.
    suites = [] if out else _suites(config)
    for suite in suites:
        if not suite.is_needed:
            print(f"up to date  {suite.path}")
        elif check:
            print(f"stale       {suite.path}")
        else:
            suite.apply()
            print(f"wrote       {suite.path}")
    for update in updates:
        if not update.is_needed:
            print(f"up to date  {update.folder}")
        elif check:
            print(f"stale       {update.folder}\n{update.diff()}", end="")
        else:
            update.apply()
            print(f"wrote       {update.folder}")
    if check and any(item.is_needed for items in (updates, suites) for item in items):
        print("Run `samewise generate` without --check to bring it up to date.", file=sys.stderr)
        raise typer.Exit(1)


def _suites(config: Config) -> "list[SuiteUpdate]":
    if not config.suites:
        return []
    from samewise.conformance.export import of_contract

    specs = [spec for spec in config.contracts if spec.name in config.suites]
    return [of_contract(s, config.fixtures[s.name], config.suites[s.name]) for s in specs]
