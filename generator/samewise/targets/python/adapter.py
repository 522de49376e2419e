"""Starts a Python model that someone else wrote as a port."""

import shutil
from pathlib import Path

from samewise.support.errors import SamewiseError
from samewise.support.resources import TEMPLATES
from samewise.targets.target import Model

_SOURCE = TEMPLATES / "python" / "adapter.py"


def command(model: Model, mark: str, folder: Path) -> list[str]:
    python = shutil.which("python") or shutil.which("python3")
    if python is None:
        raise SamewiseError("there is no `python` on PATH", fix="activate the model's environment")
    return [python, "-B", shutil.copy(str(_SOURCE), str(folder)), mark, model.where, model.name]
