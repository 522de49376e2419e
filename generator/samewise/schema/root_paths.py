"""Reads a schema argument, which is a file or `FILE#/json/pointer`.

The pointer travels in the root's path, so the config, a suite's `schema_file` and a port's
command line all take one.
"""

import os
from pathlib import Path
from urllib.parse import unquote

from samewise.support.errors import SamewiseError
from samewise.support.json import split_pointer

_VAGUE_STEPS = frozenset({"schema", "items", "payload", "allOf", "anyOf", "oneOf"})


def split_root(path: Path) -> tuple[Path, str]:
    """The file, and the pointer into it. A file with `#` in its own name is taken whole."""
    text = path.as_posix()
    if "#" not in text or os.path.exists(path):
        return path, ""
    marks = [index for index, character in enumerate(text) if character == "#"]
    mark = next((index for index in marks if os.path.isfile(text[:index])), text.find("#/"))
    if mark < 0:
        return path, ""
    file, pointer = Path(text[:mark]), unquote(text[mark + 1 :])
    if pointer and not pointer.startswith("/"):
        cause = f"{pointer!r} is not a JSON Pointer"
        raise SamewiseError(cause, file=str(file), fix=f"write {file}#/{pointer}")
    return file, pointer


def last_steps(pointer: str) -> str:
    """Words to name the schema at a pointer by: its last step, and more where that says little."""
    steps = split_pointer(pointer)
    telling = (n for n, step in enumerate(steps) if not (step in _VAGUE_STEPS or step.isdigit()))
    return " ".join(steps[max(telling, default=0) :])
