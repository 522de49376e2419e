"""Splits the files that users name into documents: JSON, JSON Lines or standard input."""

import itertools
import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from samewise.support.errors import SamewiseError

MAX_BYTES = 64 * 1024 * 1024
_LINE_SUFFIXES = (".jsonl", ".ndjson")
_BLANK = b" \t\r\n"


@dataclass(frozen=True, slots=True)
class InputDocument:
    """One JSON document as bytes, and where it came from."""

    file: str
    line: int | None
    """The document's line in a JSON Lines file, or None if it is the whole file."""
    data: bytes
    """The text. An oversized one is cut just past the limit, so the decoder refuses it."""

    @property
    def place(self) -> str:
        """The file, with the line if there is one, for a message."""
        return self.file if self.line is None else f"{self.file}:{self.line}"


def read_documents(path: Path, *, lines: bool = False) -> Iterator[InputDocument]:
    """The documents in a file, or in standard input for `-`.

    A file is JSON Lines if `lines` is set or its extension says so. Standard input is also taken as
    JSON Lines if its first line is a whole JSON value.
    """
    if str(path) == "-":
        yield from _split("<stdin>", sys.stdin.buffer, True if lines else None)
        return
    try:
        with path.open("rb") as file:
            yield from _split(str(path), file, lines or path.suffix.lower() in _LINE_SUFFIXES)
    except OSError as error:
        raise SamewiseError(f"cannot read the file: {error.strerror}", file=str(path)) from None


def _split(name: str, stream: BinaryIO, lines: bool | None) -> Iterator[InputDocument]:
    rows: Iterator[tuple[int, bytes]] = enumerate(_rows(stream), 1)
    head = b""
    if lines is None:
        # A document that spans lines never has a whole value on its first.
        number, head = next(((n, row) for n, row in rows if not _is_blank(row)), (1, b""))
        lines, rows = _is_json(head), itertools.chain([(number, head)], rows)
    if not lines:
        yield InputDocument(name, None, head + stream.read(max(MAX_BYTES + 1 - len(head), 0)))
        return
    documents = (InputDocument(name, number, row) for number, row in rows if not _is_blank(row))
    first = next(documents, None)
    if first is None:
        raise SamewiseError("it holds no document", file=name)
    yield first
    yield from documents


def _rows(stream: BinaryIO) -> Iterator[bytes]:
    while row := stream.readline(MAX_BYTES + 3):
        yield row if len(row) <= MAX_BYTES else row.removesuffix(b"\n").removesuffix(b"\r")
        while row and not row.endswith(b"\n"):  # The rest of a line that is past the limit.
            row = stream.readline(MAX_BYTES)


def _is_blank(row: bytes) -> bool:
    return not row.removeprefix(b"\xef\xbb\xbf").strip(_BLANK)


def _is_json(row: bytes) -> bool:
    try:
        json.loads(row, parse_int=len)  # `int` refuses very long literals.
    except (ValueError, RecursionError):
        return False
    return True
