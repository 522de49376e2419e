"""samewise port."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from samewise.cli import options
from samewise.cli.flags import Flags, with_flags


@with_flags
def port(
    flags: Flags,
    lang: Annotated[options.Language, typer.Argument(metavar="LANG", case_sensitive=False)],
    schemas: options.Schemas = None,
    keep_going: Annotated[
        bool,
        typer.Option("--keep-going", help="Answer `unsupported` for a schema that fails."),
    ] = False,
) -> None:
    """Generate and build LANG's code, then speak the port protocol on stdin and stdout."""
    import signal
    import subprocess
    import tempfile

    from samewise.build.ports import build_ports

    config = options.select(schemas, flags)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # So that the folder is removed.
    with tempfile.TemporaryDirectory(prefix="samewise-") as folder:
        specs = options.require_contracts(config)
        built = build_ports(specs, [str(lang)], Path(folder), keep_going=keep_going)
        for why in built.failures.values():
            print(f"warning: {why}", file=sys.stderr)
        status = subprocess.run(built.commands[lang], check=False).returncode
    raise typer.Exit(1 if status else 0)
