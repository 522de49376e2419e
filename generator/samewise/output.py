"""Works out which files of a package's folder are ours, and which of those have to change."""

import difflib
import os
import re
from dataclasses import dataclass
from pathlib import Path

from samewise import swapping
from samewise.errors import SamewiseError
from samewise.targets.target import Files
from samewise.targets.text import NOTICE

# The notice alone proves nothing: tsc copies it into its output, and people into their backups.
_PART = re.compile(r"(__init__|index|models|codec|rules|runtime)\.(py|go|ts)")
_HEADINGS = (f"# {NOTICE}", f"// {NOTICE}")


@dataclass(frozen=True, slots=True)
class Update:
    folder: Path
    old: Files
    """The generated files that the folder has now."""
    new: Files

    @property
    def is_needed(self) -> bool:
        return self.old != self.new

    def diff(self) -> str:
        lines: list[str] = []
        for name in sorted({*self.old, *self.new}):
            old, new = (files.get(name, "").splitlines(True) for files in (self.old, self.new))
            path = (self.folder / name).as_posix()
            lines += difflib.unified_diff(old, new, path, f"{path} (regenerated)")
        return "".join(line if line.endswith("\n") else f"{line}\n" for line in lines)

    def apply(self) -> None:
        edits: dict[str, bytes | None] = dict.fromkeys(sorted(self.old.keys() - self.new.keys()))
        edits |= {n: text.encode() for n, text in self.new.items() if self.old.get(n) != text}
        try:
            swapping.commit(self.folder, edits)
        except OSError as error:
            # copytree reports a list of (source, copy, reason).
            cause = f"cannot write the package: {error.strerror or error.args[0][0][-1]}"
            fix = "it needs free space and a writable parent folder; nothing is half written"
            raise SamewiseError(cause, file=str(self.folder), fix=fix) from None
        if not self.new and not self.folder.is_symlink() and not any(self.folder.iterdir()):
            self.folder.rmdir()


def plan(folder: Path, files: Files) -> Update:
    """What it takes to make `folder` hold `files`. No file that we did not write is changed."""
    for name, text in files.items():
        if not _is_marked(text):
            cause = f"a template override drops the first line of {name}, which marks it as ours"
            fix = "start the template with a comment that holds only {{ notice }}"
            raise SamewiseError(cause, fix=fix)
    swapping.recover(folder)
    old: Files = {}
    for name in sorted(os.listdir(folder)) if folder.exists() else ():
        if name in files or _PART.fullmatch(name):
            if _is_marked(text := read_written(folder / name)):
                old[name] = text
            elif name in files:
                cause, fix = "samewise did not generate this file", "move it, or generate elsewhere"
                raise SamewiseError(cause, file=str(folder / name), fix=fix)
    return Update(folder, old, files)


def read_written(path: Path) -> str:
    """A file that we may have written, whatever a checkout or an editor made of its line ends."""
    is_plain = path.is_file() and not path.is_symlink()
    return path.read_text("utf-8-sig", "replace") if is_plain else ""


def _is_marked(text: str) -> bool:
    return text.partition("\n")[0] in _HEADINGS
