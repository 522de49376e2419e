"""samewise vendor."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from samewise.cli import options
from samewise.cli.flags import Flags, with_flags
from samewise.cli.notices import warn
from samewise.support.resources import SCHEMAS, SUITES


@with_flags
def vendor(
    flags: Flags,
    schema: options.Schema,
    lang: Annotated[options.Language, typer.Option(case_sensitive=False, help="The language.")],
    to: Annotated[Path, typer.Option(metavar="DIR", help="Write DIR/<package>/.")],
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing; exit 1 if the copy has drifted.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Overwrite local edits.")] = False,
) -> None:
    """Copy a package into a project, with its schema, its suite, a test and a lock file."""
    from samewise.oracle.text import printable
    from samewise.vendor import vendoring

    language = str(lang)
    spec, config = options.select_one(schema, flags)
    bundled = (
        (SUITES / "fixtures").glob(f"{spec.name}.json") if spec.roots[0].parent == SCHEMAS else ()
    )
    fresh = vendoring.release(spec, language, config.fixtures.get(spec.name, (*bundled,)))
    folder = to / spec.package(language)
    if check:
        drifts = [*vendoring.drifts(folder, fresh)]
        for drift in drifts:
            print(printable(f"{folder}: {drift.kind}: {drift.detail}"))
        if drifts:
            print("Run `samewise vendor` without --check to bring it up to date.", file=sys.stderr)
            raise typer.Exit(1)
        print(f"up to date  {folder}")
        return
    warn(fresh.warnings)
    update = vendoring.plan_vendoring(folder, fresh, force=force)
    if update.is_needed:
        update.apply()
    print(f"{'wrote     ' if update.is_needed else 'up to date'}  {folder}")
