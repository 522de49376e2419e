"""A project's own templates, which take the place of ours while its contracts are compiled."""

import difflib
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from samewise.support.errors import SamewiseError
from samewise.support.files import read_text
from samewise.support.resources import TEMPLATES

_OVERRIDES: ContextVar[Mapping[str, Path] | None] = ContextVar("overrides", default=None)


def override_files(folder: Path | None) -> dict[str, Path]:
    """The templates in `folder`, by the name of the one that each replaces."""
    if folder is None:
        return {}
    if not folder.is_dir():
        fix = "make it, or take `templates` out of the config"
        raise SamewiseError("there is no such folder of templates", file=str(folder), fix=fix)
    ours = [path.relative_to(TEMPLATES).as_posix() for path in sorted(TEMPLATES.glob("*/*.j2"))]
    ours += (f"vendor/{path.name}" for path in sorted(TEMPLATES.glob("*/vendor/*.j2")))
    found = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*.j2"))}
    for name, path in found.items():
        if name not in ours:
            fix = f"did you mean {difflib.get_close_matches(name, ours, 1, 0)[0]}?"
            raise SamewiseError("samewise has no template of this name", file=str(path), fix=fix)
    return found


@contextmanager
def templates_from(folder: Path | None) -> Iterator[None]:
    token = _OVERRIDES.set(override_files(folder))
    try:
        yield
    finally:
        _OVERRIDES.reset(token)


def render_override(environment: Any, name: str, values: Mapping[str, object]) -> str | None:
    """None where the project has no template of that name. In its own, the name means ours."""
    path = (_OVERRIDES.get() or {}).get(name)
    if path is None:
        return None
    source = read_text(path)
    try:
        return str(environment.from_string(source).render(values))
    except Exception as error:  # A template's expressions can raise anything.
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == "<template>"]
        line = getattr(error, "lineno", None) or (lines[-1] if lines else None)
        fix = f"this template is given {', '.join(sorted(values))}"
        raise SamewiseError(str(error), file=str(path), line=line, fix=fix) from None
