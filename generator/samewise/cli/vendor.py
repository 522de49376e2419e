"""samewise vendor."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from samewise.cli import options
from samewise.cli.flags import Flags, with_flags
from samewise.cli.notices import warn
from samewise.support.errors import SamewiseError
from samewise.support.resources import SCHEMAS, SUITES
from samewise.targets.registry import target

if TYPE_CHECKING:
    from samewise.vendor.vendoring import Drift


@with_flags
def vendor(
    flags: Flags,
    to: Annotated[Path, typer.Option(metavar="DIR", help="Write DIR/<package>/.")],
    schema: Annotated[
        Path | None,
        typer.Argument(
            metavar="SCHEMA",
            help="A schema file, or a contract's name. With none, --check reads the locks alone.",
        ),
    ] = None,
    lang: Annotated[
        options.Language | None, typer.Option(case_sensitive=False, help="The language.")
    ] = None,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing; exit 1 if the copy has drifted.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Overwrite local edits.")] = False,
) -> None:
    """Copy a package into a project, with its schema, its suite, a test and a lock file."""
    from samewise.vendor import vendoring

    if check and schema is None:
        folders = vendoring.vendored_in(to)
        warn([notice for folder in folders for notice in vendoring.lock_notices(folder)])
        _report({folder: [*vendoring.edits(folder)] for folder in folders})
        return
    if schema is None or lang is None:
        cause = f"vendoring needs {'--lang' if schema else 'a schema'}"
        raise SamewiseError(cause, fix="write: samewise vendor SCHEMA --lang LANG --to DIR")
    language = str(lang)
    spec, config = options.select_one(schema, flags)
    bundled = (
        (SUITES / "fixtures").glob(f"{spec.name}.json") if spec.roots[0].parent == SCHEMAS else ()
    )
    fresh = vendoring.release(spec, language, config.fixtures.get(spec.name, (*bundled,)))
    folder = to / target(language).package(spec)
    warn(vendoring.lock_notices(folder))
    if check:
        _report({folder: [*vendoring.drifts(folder, fresh)]})
        return
    warn(fresh.warnings)
    update = vendoring.plan_vendoring(folder, fresh, force=force)
    if update.is_needed:
        update.apply()
    print(f"{'wrote     ' if update.is_needed else 'up to date'}  {folder}")


def _report(drifts: "dict[Path, list[Drift]]") -> None:
    from samewise.oracle.text import printable

    for folder, found in drifts.items():
        lines = [f"{folder}: {drift.kind}: {drift.detail}" for drift in found]
        print("\n".join(map(printable, lines or [f"up to date  {folder}"])))
    if any(drifts.values()):
        print("Run `samewise vendor` without --check to bring it up to date.", file=sys.stderr)
        raise typer.Exit(1)
