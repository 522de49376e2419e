"""The command line: one small file per verb. Verbs import their libraries only when they run."""

import gc
import io
import os
import sys
from typing import Annotated

import typer

from samewise.cli import (
    audit,
    calibrate,
    conform,
    decide,
    diff,
    entries,
    fuzz,
    generate,
    init,
    mock,
    notices,
    port,
    sample,
    suite,
    validate,
    vendor,
)
from samewise.support.errors import SamewiseError
from samewise.support.version import VERSION
from samewise.targets.registry import TITLES

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(generate.generate)
app.command()(entries.entries)
app.command()(validate.validate)
app.command()(decide.decide)
app.command()(port.port)
app.command()(conform.conform)
app.command()(sample.sample)
app.command()(mock.mock)
app.command()(suite.suite)
app.command()(fuzz.fuzz)
app.command()(diff.diff)
app.command()(vendor.vendor)
app.command()(init.init)
app.command()(calibrate.calibrate)
app.command()(audit.audit)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"samewise {VERSION}")
        raise typer.Exit


@app.callback(
    help=f"One JSON Schema in; {TITLES} out, all reaching the same verdicts.\n\n"
    "Exit status: 0 fine, 1 a check found something, 2 bad usage or input."
)
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    # Importing and compiling make many objects and little garbage.
    gc.set_threshold(200_000)
    notices.TOLD.clear()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="samewise")
    except BrokenPipeError:
        os._exit(1)
    except SamewiseError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        print(f"error: {place}{error.strerror or error}", file=sys.stderr)
        sys.exit(2)
    finally:
        gc.freeze()  # Or Python collects them all on its way out, which takes a fifth of a run.
