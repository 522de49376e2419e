"""samewise suite."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from samewise.cli import options
from samewise.cli.notices import warn


def suite(
    schema: options.Schema,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The suite file to write.")],
    ref_map: options.RefMaps = None,
    dialect: options.Dialect = None,
    formats: options.Formats = None,
    only: options.Only = None,
    strict: options.Strict = False,
) -> None:
    """Write a schema's conformance suite as one JSON file, for a port's own tests to read."""
    from samewise.conformance import export
    from samewise.oracle.text import printable

    spec, config = options.select_one(
        schema, options.Flags(ref_map, dialect, formats, only, strict)
    )
    update = export.of_contract(spec, config.fixtures.get(spec.name, ()), out)
    update.apply()
    warn(update.warnings)
    for gap in update.gaps:
        print(f"not reached: {printable(gap)}", file=sys.stderr)
    print(f"wrote {update.count} cases to {out}")
