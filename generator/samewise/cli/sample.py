"""samewise sample."""

import re
import sys
from itertools import islice
from typing import Annotated

import typer

from samewise.cli import options
from samewise.cli.flags import Flags, with_flags
from samewise.cli.notices import warn
from samewise.support.json import Json
from samewise.support.recursion import deep

_BREAKS_AND_CONTROLS = re.compile("[\x7f-\x9f\u2028\u2029]")
"""JSON lets these stand in a string, but some readers end a line at them, and terminals obey."""


@with_flags
def sample(
    flags: Flags,
    schema: options.Schema,
    entry: options.Entry = None,
    count: Annotated[
        int,
        typer.Option(
            "-n", "--count", min=0, max=sys.maxsize, metavar="N", help="How many to write."
        ),
    ] = 1,
    seed: Annotated[
        str, typer.Option("--seed", metavar="S", help="The same seed gives the same documents.")
    ] = "0",
    invalid: Annotated[
        bool, typer.Option("--invalid", help="Write near misses, and their faults on stderr.")
    ] = False,
) -> None:
    """Write believable synthetic documents that the schema accepts, as JSON Lines."""
    from samewise.oracle.text import write
    from samewise.sampling.believable.series import NotFound, Series

    series = Series.of(options.select_one(schema, flags)[0], entry)
    bundle = series.oracle.bundle
    warn([*dict.fromkeys(bundle.unenforced)])
    if entry is None and bundle.entries and not series.oracle.root.keywords:
        warn([f"{schema}: its root accepts anything; name a definition with --entry"])

    def put(document: Json) -> None:
        line = _BREAKS_AND_CONTROLS.sub(lambda mark: f"\\u{ord(mark[0]):04x}", write(document))
        sys.stdout.buffer.write(f"{line}\n".encode())
        sys.stdout.buffer.flush()

    @deep
    def run() -> None:
        for document in () if invalid else islice(series.samples(seed), count):
            put(document)
        for line, miss in enumerate(islice(series.near_misses(seed), count if invalid else 0), 1):
            put(miss.document)
            print(f"line {line}: {miss.fault}", file=sys.stderr)

    try:
        run()
    except NotFound as error:
        print(f"error: {error}", file=sys.stderr)
        raise typer.Exit(1) from None
