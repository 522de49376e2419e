"""Runs a verb in this process, and saves tables the way spreadsheets do."""

import csv
import io
import re
from dataclasses import dataclass

from typer.testing import CliRunner

from samewise.cli import app
from samewise.errors import SamewiseError


@dataclass(frozen=True)
class Done:
    status: int
    out: str
    err: str


def call(*arguments, stdin=None):
    result = CliRunner().invoke(app, list(map(str, arguments)), input=stdin)
    if isinstance(result.exception, SamewiseError):
        return Done(2, result.stdout, str(result.exception))
    if not isinstance(result.exception, SystemExit | None):
        raise result.exception
    return Done(result.exit_code, result.stdout, result.stderr)


def refused(*arguments, stdin=None):
    """The message for bad input, which must leave no result."""
    done = call(*arguments, stdin=stdin)
    assert (done.status, done.out) == (2, "")
    return done.err


def saved(path, text):
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def as_spreadsheet(text, flags=()):
    """A BOM, a title, CRLF, semicolons, capitals, decimal commas, TRUE/yes/1 and bare rows."""
    header, *rows = csv.reader(io.StringIO(text))
    spellings = {True: ("TRUE", "yes", "1"), False: ("FALSE", "No", "0")}

    def respelt(name, cell, number):
        if name in flags and cell:
            return spellings[cell in ("1", "true")][number % 3]
        return re.sub(r"^(-?\d+)\.([\de+-]+)$", r"\1,\2", cell)

    out = io.StringIO()
    blank = [""] * len(header)
    csv.writer(out, delimiter=";").writerows(
        [
            ["Export, week 12", *blank[1:]],
            [],
            [name.upper() for name in header],
            *(
                [respelt(*pair, number) for pair in zip(header, row, strict=True)]
                for number, row in enumerate(rows)
            ),
            blank,
        ]
    )
    return f"\ufeff{out.getvalue()}"
