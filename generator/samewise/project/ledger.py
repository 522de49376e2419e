"""Remembers which packages a config has generated, so that only those are ever cleared away."""

import os
from collections.abc import Iterable
from pathlib import Path

from samewise.support import atomic_write
from samewise.support.errors import SamewiseError
from samewise.support.files import read_text

NAME = ".samewise-outputs"
_HEADING = "# The packages that `samewise generate` keeps. Commit this file. Format 1."


def recorded(project: Path) -> list[Path]:
    """The folders of the packages that the project's last whole run generated."""
    path = project / NAME
    if not path.exists():
        return []
    heading, *lines = read_text(path).splitlines() or [""]
    if heading != _HEADING:
        fix = "upgrade samewise, or delete the file to have it written afresh"
        raise SamewiseError(
            "not a list of outputs that this samewise can read", file=str(path), fix=fix
        )
    return [project / line for line in lines if line]


def record(project: Path, folders: Iterable[Path]) -> None:
    """Stores the folders of the project's packages, unless the list is the same."""
    lines = sorted({Path(os.path.relpath(folder, project)).as_posix() for folder in folders})
    if not (project / NAME).exists() or recorded(project) != [project / line for line in lines]:
        text = "".join(f"{line}\n" for line in (_HEADING, *lines))
        atomic_write.commit_each(project, {NAME: text.encode()})
