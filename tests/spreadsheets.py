"""Saves tables the way spreadsheets do."""

import csv
import io
import re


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
