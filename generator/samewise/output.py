"""Brings a package's folder up to date, so that it is never a mix of old and new."""

import difflib
import os
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from samewise.errors import SamewiseError
from samewise.targets.target import Files
from samewise.targets.text import NOTICE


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
        """Build the new folder beside the old one, then swap them."""
        folder = self.folder.resolve()
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=f".{folder.name}-", dir=folder.parent) as scratch:
            staged, retired = Path(scratch, "new"), Path(scratch, "old")
            if folder.exists():
                shutil.copytree(folder, staged, symlinks=True)
            staged.mkdir(exist_ok=True)
            for name in self.old.keys() - self.new.keys():
                (staged / name).unlink()
            for name, text in self.new.items():
                if self.old.get(name) != text:
                    (staged / name).unlink(missing_ok=True)
                    (staged / name).write_bytes(text.encode())
            if folder.exists():
                os.rename(folder, retired)
            try:
                os.rename(staged, folder)
            except BaseException:
                if retired.exists():
                    os.rename(retired, folder)
                raise


def plan(folder: Path, files: Files) -> Update:
    """What it takes to make `folder` hold `files`. A file that we did not write is never changed."""
    old: Files = {}
    for path in sorted(folder.iterdir()) if folder.exists() else ():
        text = path.read_text("utf-8-sig", "replace") if path.is_file() else ""
        if NOTICE in text.partition("\n")[0]:
            old[path.name] = text
        elif path.name in files:
            fix = "move it away, or choose another folder with --out"
            raise SamewiseError("samewise did not generate this file", file=str(path), fix=fix)
    return Update(folder, old, files)
