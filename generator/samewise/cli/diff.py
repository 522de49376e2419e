"""samewise diff."""

import difflib
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from samewise.cli import options
from samewise.cli.flags import Flags, with_flags
from samewise.diff.classes import IDS, ChangeClass
from samewise.schema.settings import ContractSpec
from samewise.support.errors import SamewiseError

if TYPE_CHECKING:
    from samewise.diff.changes import Change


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
    compat: Annotated[
        Literal["backward", "forward", "full", "none"] | None,
        typer.Option(
            help="Ask if new code reads old documents, old code new ones, or both. An API is"
            " always compared as its old clients see it."
        ),
    ] = None,
    accept: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Changes that were agreed, with reasons.")
    ] = None,
    fail_on: Annotated[
        list[str] | None,
        typer.Option(
            metavar="CLASS|ID,...",
            help=f"Exit 1 on these ids, or these of breaking, {', '.join(ChangeClass)}; or none."
            " Default: breaking.",
        ),
    ] = None,
    output: Annotated[
        Literal["text", "json", "markdown", "github"], typer.Option("--format")
    ] = "text",
    verbose: Annotated[
        bool, typer.Option("--verbose", help="Tell the harmless changes in full too.")
    ] = False,
) -> None:
    """Say what a change of schema or API breaks, with a document wherever one can show it."""
    failing = _failing(fail_on)
    if against is None and len(schemas or ()) != 2:
        raise SamewiseError("there are not two versions", fix="give OLD NEW, or --against GIT_REF")

    from samewise.diff.agreed import Agreed
    from samewise.diff.compare import compare
    from samewise.diff.reports import DiffReport
    from samewise.project.git_diff import compare_against
    from samewise.project.git_revision import in_repository

    def asked(spec: ContractSpec) -> ContractSpec:
        return replace(spec, compat=None if compat == "none" else compat or spec.compat)

    def fails(change: "Change") -> bool:
        names = {change.id, change.kind, *(["breaking"] if change.is_breaking else [])}
        return not (change.accepted or failing.isdisjoint(names))

    agreed = Agreed(accept) if accept else None
    if against is None:
        old, new, languages = options.select_versions(schemas or (), flags)
        found = compare(old, asked(new), languages)
    else:
        config = options.select(schemas, flags)
        config = replace(config, contracts=tuple(map(asked, options.require_contracts(config))))
        found = compare_against(against, config, flags.over, whole=not schemas)
    marked = agreed.marked(found) if agreed else found
    report = DiffReport(marked, fails, partial(in_repository, ref=against), verbose)
    sys.stdout.buffer.write(f"{getattr(report, output)()}\n".encode())
    raise typer.Exit(int(not report.passes))


def _failing(given: list[str] | None) -> set[str]:
    names = [name.strip() for item in given or ["breaking"] for name in item.split(",")]
    for name in names:
        if name not in (*ChangeClass, *IDS, "breaking", "none"):
            near = difflib.get_close_matches(name, sorted(IDS), 1) or ["enum-widened"]
            fix = f"use {', '.join(ChangeClass)}, breaking or none, or an id such as {near[0]}"
            raise SamewiseError(f"--fail-on {name}: there is no such class or id", fix=fix)
    return set(names)
