"""samewise vendor."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from samewise.cli import options
from samewise.cli.flags import Flags, with_flags
from samewise.cli.notices import warn
from samewise.support.errors import SamewiseError
from samewise.support.files import apply_together

if TYPE_CHECKING:
    from samewise.vendor.drift import Drift


@with_flags
def vendor(
    flags: Flags,
    to: Annotated[Path, typer.Option(metavar="DIR", help="Write DIR/<package>/.")],
    schemas: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[SCHEMA]...",
            help="Schema files, or contracts' names. With none, --check reads the locks alone.",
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
    """Copy packages into a project, each with its schema, its suite, a test and a lock file."""
    from samewise.vendor import drift, planning, updates
    from samewise.vendor.destination import Destination
    from samewise.vendor.sources import Sources

    if check and not schemas:
        drifts, notices = drift.against_locks(to)
        warn(notices)
        _report(drifts)
        return
    if not schemas or lang is None:
        cause = f"vendoring needs {'--lang' if schemas else 'a schema'}"
        raise SamewiseError(cause, fix="write: samewise vendor SCHEMA --lang LANG --to DIR")
    language, config = str(lang), options.select(schemas, flags)
    publication = config.publication(language)
    destination = Destination(to, language, publication.options, publication.has_http)
    # A config has no peers unless two contracts share, but the folder may already have a runtime.
    peers = config.peers or [
        spec
        for spec in config.contracts
        if spec.settings.share and (flags.share or spec.name in config.fixtures)
    ]
    sources = Sources(config.contracts, peers, config.fixtures, config.templates)
    plan = planning.plan(sources, destination, flags.share)
    warn(plan.warnings)
    if check:
        locks = {to / name: release.lock for name, release in plan.releases.items()}
        _report({folder: [*drift.against_sources(folder, x)] for folder, x in locks.items()})
        return
    warn([*dict.fromkeys(w for release in plan.releases.values() for w in release.warnings)])
    due = updates.updates_for(plan, to, force=force)
    apply_together([update for update in due if update.is_needed])
    for update in due:
        done = "up to date" if not update.is_needed else "wrote" if update.new else "removed"
        print(f"{done:10}  {update.folder}")
    for note in plan.notes:
        print(f"note: {note}", file=sys.stderr)


def _report(drifts: "dict[Path, list[Drift]]") -> None:
    from samewise.oracle.text import printable

    for folder, found in drifts.items():
        lines = [f"{folder}: {drift.kind}: {drift.detail}" for drift in found]
        print("\n".join(map(printable, lines or [f"up to date  {folder}"])))
    if any(drifts.values()):
        print("Run `samewise vendor` without --check to bring it up to date.", file=sys.stderr)
        raise typer.Exit(1)
