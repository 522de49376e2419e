"""Works out which files of a package's folder are ours, and which of those have to change."""

import os
from pathlib import Path

from samewise.code.text import NOTICE
from samewise.support import atomic_write
from samewise.support.errors import SamewiseError
from samewise.support.files import Files, Update, read_written
from samewise.targets.registry import TARGETS

# The notice alone proves nothing: compilers copy it into their output, and people into backups.
_PARTS = frozenset(
    file for target in TARGETS.values() for file in (*target.files, *target.manifests)
)
_HEADINGS = {f'{{ "//": "{NOTICE}",', f"<!-- {NOTICE} -->"}
_HEADINGS |= {f"{t.comment} {NOTICE}" for t in TARGETS.values()}
_TYPE_FILES = tuple(t.type_files for t in TARGETS.values() if t.type_files)
_MANIFESTS = frozenset(f for t in TARGETS.values() for f in t.manifests if f not in t.files)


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
            text = read_written(folder / name)
            # An empty file, such as a py.typed made by hand, is no loss.
            if _is_marked(text) or (name in files and not text.strip()):
                old[name] = text
            elif name in files:
                cause, fix = "samewise did not generate this file", "move it, or generate elsewhere"
                raise SamewiseError(cause, file=str(folder / name), fix=fix)
        elif name.endswith(_TYPE_FILES) and _names_itself(name, read_written(folder / name)):
            old[name] = read_written(folder / name)
    return Update(folder, old, files, holds_more=not _MANIFESTS.isdisjoint([*old, *files]))


def _is_marked(text: str) -> bool:
    return text.partition("\n")[0] in _HEADINGS


def _names_itself(name: str, text: str) -> bool:
    """A copy that someone has made of a type's file has another name."""
    return _is_marked(text) and text.split("\n")[1:2] == [f"{text.split()[0]} {name}"]
