"""samewise entries."""

import json
import sys
from typing import Annotated, Literal

import typer

from samewise.cli import options
from samewise.cli.flags import Flags, with_flags
from samewise.cli.notices import warn


@with_flags
def entries(
    flags: Flags,
    schema: options.Schema,
    output: Annotated[Literal["text", "json"], typer.Option("--format")] = "text",
) -> None:
    """List the places, besides the root, where a document may start, each with its type."""
    from samewise.build.packages import lowered
    from samewise.oracle.text import printable

    spec, _ = options.select_one(schema, flags)
    contract = lowered(spec)
    warn(contract.unenforced)
    found = {name: entry.name for name, entry in contract.by_name.items()}
    if output == "json":
        print(
            json.dumps([{"entry": name, "type": type_} for name, type_ in found.items()], indent=1)
        )
        return
    width = min(max(map(len, found), default=0), 60)
    lines = (f"{printable(name):<{width}}  {type_}\n" for name, type_ in found.items())
    sys.stdout.buffer.write("".join(lines).encode())
    if not found:
        besides = " but its root" if contract.has_root else ""
        print(f"The schema has no entry{besides}.", file=sys.stderr)
