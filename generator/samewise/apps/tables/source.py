"""A file or standard input that can be read more than once, and the kind of table in it."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from samewise.support.errors import SamewiseError

Kind = Literal["csv", "json", "parquet"]
_SUFFIXES: dict[str, Kind] = {
    ".csv": "csv",
    ".tsv": "csv",
    ".json": "json",
    ".jsonl": "json",
    ".ndjson": "json",
}


@dataclass(frozen=True, slots=True)
class TableFile:
    """An input file, and the name to call it by in messages."""

    name: str
    """What messages call it."""
    path: Path
    kind: Kind

    @contextmanager
    def lines(self) -> Iterator[Iterator[str]]:
        """Opens the file as UTF-8 text, and yields an iterator over its lines."""
        try:
            with self.path.open(encoding="utf-8-sig", newline="") as file:
                yield file
        except UnicodeDecodeError:
            fix = "save it as CSV UTF-8, or as JSON Lines"
            raise SamewiseError("it is not UTF-8 text", file=self.name, fix=fix) from None


@contextmanager
def opened(path: Path) -> Iterator[TableFile]:
    """Opens a table file. Standard input (`-`) or a pipe is first copied to a temporary file."""
    is_stdin = str(path) == "-"
    name = "<stdin>" if is_stdin else str(path)
    if not is_stdin and (path.is_dir() or not path.exists()):
        raise SamewiseError("it is a folder" if path.is_dir() else "no such file", file=name)
    if not is_stdin and path.is_file():
        yield TableFile(name, path.resolve(), _kind(name, path))
        return
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "input")
        with nullcontext(sys.stdin.buffer) if is_stdin else path.open("rb") as stream:  # noqa: SIM117
            with copy.open("wb") as file:
                shutil.copyfileobj(stream, file)
        yield TableFile(name, copy, _kind(name, copy))


def _kind(name: str, path: Path) -> Kind:
    with path.open("rb") as file:
        head = file.read(1 << 16).removeprefix(b"\xef\xbb\xbf").lstrip()
    if not head:
        raise SamewiseError("it is empty", file=name)
    if head.startswith(b"PAR1"):
        return "parquet"
    return _SUFFIXES.get(path.suffix.lower(), "json" if head[:1] in b"{[" else "csv")
