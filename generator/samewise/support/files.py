"""Reads text files, and brings a folder of them up to date."""

import difflib
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from samewise.support import atomic_write
from samewise.support.errors import SamewiseError

Files = dict[str, str]
"""Text by file name, such as a generated package."""


def read_text(path: Path, limit: int | None = None) -> str:
    """A UTF-8 file's text, without any byte order mark. `limit` is the most bytes to allow."""
    try:
        with path.open("rb") as file:
            data = file.read(-1 if limit is None else limit + 1)
        if limit is not None and len(data) > limit:
            raise SamewiseError(f"larger than the limit of {limit >> 20} MiB", file=str(path))
        return data.decode("utf-8-sig")
    except OSError as error:
        raise SamewiseError(f"cannot read the file: {error.strerror}", file=str(path)) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SamewiseError(
            "not UTF-8", file=str(path), line=line, fix="save it as UTF-8"
        ) from None


def read_written(path: Path) -> str:
    """The text of a file that may be generated, with its line ends normalised.

    It is empty if the path is missing, a link or not a regular file.
    """
    is_plain = path.is_file() and not path.is_symlink()
    return path.read_text("utf-8-sig", "replace") if is_plain else ""


@dataclass(frozen=True, slots=True)
class Update:
    """The step from the files that a folder has to those that it should have."""

    folder: Path
    old: Files
    """The generated files that the folder has now."""
    new: Files
    holds_more: bool = False
    """Whether the folder also holds other content, so files are replaced one by one."""

    @property
    def is_needed(self) -> bool:
        return self.old != self.new

    def diff(self) -> str:
        """The update as a unified diff."""
        lines: list[str] = []
        for name in sorted({*self.old, *self.new}):
            old, new = (files.get(name, "").splitlines(True) for files in (self.old, self.new))
            path = (self.folder / name).as_posix()
            lines += difflib.unified_diff(old, new, path, f"{path} (regenerated)")
        return "".join(line if line.endswith("\n") else f"{line}\n" for line in lines)

    def edits(self) -> atomic_write.Edits:
        """The files that change, each with its new content, or None if it goes."""
        edits: dict[str, bytes | None] = dict.fromkeys(sorted(self.old.keys() - self.new.keys()))
        return edits | {n: text.encode() for n, text in self.new.items() if self.old.get(n) != text}

    def apply(self) -> None:
        """Writes the changes, and removes the folder if nothing is left in it."""
        commit = atomic_write.commit_each if self.holds_more else atomic_write.commit
        with _writing([self]):
            commit(self.folder, self.edits())


def apply_together(updates: Sequence[Update]) -> None:
    """Applies all of the updates or, if any cannot be written, none."""
    with _writing(updates):
        atomic_write.commit_all({update.folder: update.edits() for update in updates})


@contextmanager
def _writing(updates: Sequence[Update]) -> Iterator[None]:
    """Explains a failure to write the updates. After a success, removes the emptied folders."""
    try:
        yield
    except OSError as error:
        # copytree reports a list of (source, copy, reason).
        cause = f"cannot write the package: {error.strerror or error.args[0][0][-1]}"
        fix = "it needs free space and a writable parent folder; nothing is half written"
        folders = [update.folder for update in updates]
        if read_only := [f for f in folders if f.exists() and not os.access(f, os.W_OK)]:
            fix = "the folder is read-only, so make it writable; nothing is half written"
        raise SamewiseError(cause, file=str((read_only or folders)[0]), fix=fix) from None
    for folder in (update.folder for update in updates if not update.new):
        if not folder.is_symlink() and not any(folder.iterdir()):
            folder.rmdir()
