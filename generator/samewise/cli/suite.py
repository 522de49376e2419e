"""samewise suite."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from samewise.cli import options


def suite(
    schema: options.Schema,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The suite file to write.")],
    ref_map: options.RefMaps = None,
    dialect: options.Dialect = None,
    formats: options.Formats = None,
) -> None:
    """Write a schema's conformance suite as one JSON file, for a port's own tests to read."""
    from samewise.conformance import export
    from samewise.oracle.text import printable

    config = options.select([schema], options.Flags(ref_map, dialect, formats))
    (spec,) = config.contracts
    update = export.of_contract(spec, config.fixtures.get(spec.name, ()), out)
    update.apply()
    for gap in update.gaps:
        print(f"not reached: {printable(gap)}", file=sys.stderr)
    print(f"wrote {update.count} cases to {out}")
