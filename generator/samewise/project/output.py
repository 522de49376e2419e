"""Works out which files of a package's folder are ours, and which of those have to change."""

import os
from pathlib import Path

from samewise.codegen.text import NOTICE
from samewise.support import atomic_write
from samewise.support.errors import SamewiseError
from samewise.support.files import Files, Update, read_written
from samewise.targets.registry import TARGETS

# The notice alone proves nothing: compilers copy it into their output, and people into backups.
_PARTS = frozenset(file for target in TARGETS.values() for file in target.files)
_HEADINGS = frozenset(f"{target.comment} {NOTICE}" for target in TARGETS.values())


def plan(folder: Path, files: Files) -> Update:
    """What it takes to make `folder` hold `files`. No file that we did not write is changed."""
    for name, text in files.items():
        if not _is_marked(text):
            cause = f"a template override drops the first line of {name}, which marks it as ours"
            fix = "start the template with a comment that holds only {{ notice }}"
            raise SamewiseError(cause, fix=fix)
    atomic_write.recover(folder)
    old: Files = {}
    for name in sorted(os.listdir(folder)) if folder.exists() else ():
        if name in files or name in _PARTS:
            if _is_marked(text := read_written(folder / name)):
                old[name] = text
            elif name in files:
                cause, fix = "samewise did not generate this file", "move it, or generate elsewhere"
                raise SamewiseError(cause, file=str(folder / name), fix=fix)
    return Update(folder, old, files)


def _is_marked(text: str) -> bool:
    return text.partition("\n")[0] in _HEADINGS
