"""samewise mock."""

import importlib.util
import sys
from pathlib import Path
from typing import Annotated

import typer

from samewise.cli import options
from samewise.cli.flags import Flags, with_flags
from samewise.cli.notices import warn
from samewise.support.errors import SamewiseError


@with_flags
def mock(
    flags: Flags,
    document: Annotated[
        Path, typer.Argument(metavar="API", help="An OpenAPI document, or a contract's name.")
    ],
    port: Annotated[
        int, typer.Option("--port", min=0, max=65535, metavar="P", help="0 picks a free one.")
    ] = 4010,
    host: Annotated[
        str, typer.Option("--host", metavar="H", help="The address to listen on.")
    ] = "127.0.0.1",
    seed: Annotated[
        int, typer.Option("--seed", metavar="S", help="Another seed gives other samples.")
    ] = 0,
    origins: Annotated[
        list[str] | None,
        typer.Option(
            "--origin",
            metavar="ORIGIN",
            help="Let pages of this origin call it, besides those on loopback. Repeatable.",
        ),
    ] = None,
) -> None:
    """Serve an API: refuse as a generated server does, and answer with examples or samples."""
    if importlib.util.find_spec("uvicorn") is None:
        fix = 'install the mock extra: in a clone of samewise, pip install ".[mock]"'
        raise SamewiseError("mock needs uvicorn", fix=fix)
    from samewise.traffic.api import Api
    from samewise.traffic.mock.app import Mock
    from samewise.traffic.mock.serving import serve

    api = Api(options.select_one(document, flags)[0])
    warn(api.warnings)
    app = Mock(api, lambda line: print(line, file=sys.stderr), str(seed), origins or ())
    serve(app, host, port, lambda url: print(f"listening on {url}", flush=True))
