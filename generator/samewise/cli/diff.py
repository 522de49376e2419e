"""samewise diff."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from samewise.cli import options
from samewise.cli.flags import Flags, with_flags
from samewise.diff.classes import BREAKING, ChangeClass
from samewise.support.errors import SamewiseError


@with_flags
def diff(
    flags: Flags,
    schemas: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[OLD NEW]", help="Two schemas; or with --against, any number."),
    ] = None,
    against: Annotated[
        str | None,
        typer.Option(metavar="GIT_REF", help="Compare with the schemas at this revision."),
    ] = None,
    fail_on: Annotated[
        list[str] | None,
        typer.Option(
            metavar="CLASS,...",
            help=f"Exit 1 on these of {', '.join(ChangeClass)}; or none."
            f" Default: {','.join(BREAKING)}.",
        ),
    ] = None,
    output: Annotated[Literal["text", "json"], typer.Option("--format")] = "text",
) -> None:
    """Say what a change of schema breaks, with a document that shows it."""
    failing = _classes(fail_on)
    if against is None and len(schemas or ()) != 2:
        raise SamewiseError("there are not two versions", fix="give OLD NEW, or --against GIT_REF")
    from samewise.diff import changes
    from samewise.diff.compare import compare
    from samewise.project.git_diff import compare_against

    if against is None:
        found = compare(*options.select_versions(schemas or (), flags))
    else:
        config = options.select(schemas, flags)
        options.require_contracts(config)
        found = compare_against(against, config, flags.over, whole=not schemas)
    shown = changes.as_json(found) if output == "json" else changes.as_text(found)
    sys.stdout.buffer.write(f"{shown}\n".encode())
    raise typer.Exit(int(any(change.kind in failing for change in found)))


def _classes(given: list[str] | None) -> set[str]:
    if given is None:
        return set(BREAKING)
    names = [name.strip() for item in given for name in item.split(",")]
    for name in names:
        if name not in (*ChangeClass, "none"):
            fix = f"use {', '.join(ChangeClass)} or none"
            raise SamewiseError(f"--fail-on {name}: there is no such class", fix=fix)
    return set(names)
