"""samewise suite."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from samewise.cli import options
from samewise.cli.flags import Flags, with_flags
from samewise.cli.notices import warn


@with_flags
def suite(
    flags: Flags,
    schema: options.Schema,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The suite file to write.")],
) -> None:
    """Write a schema's conformance suite as one JSON file, for a port's own tests to read."""
    from samewise.conformance import export
    from samewise.oracle.text import printable

    spec, config = options.select_one(schema, flags)
    update = export.of_contract(spec, config.fixtures.get(spec.name, ()), out)
    update.apply()
    warn(update.warnings)
    for gap in update.gaps:
        print(f"not reached: {printable(gap)}", file=sys.stderr)
    print(f"wrote {update.count} cases to {out}")
