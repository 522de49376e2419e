"""Renders Jinja templates: ours, or a project's own in their place."""

import difflib
import functools
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from samewise.code.text import NOTICE
from samewise.support.errors import SamewiseError
from samewise.support.files import read_text
from samewise.support.resources import TEMPLATES
from samewise.targets.registry import TARGETS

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
    """Inside the `with`, the templates in the folder replace ours."""
    token = _OVERRIDES.set(override_files(folder))
    try:
        yield
    finally:
        _OVERRIDES.reset(token)


@functools.cache
def _environment() -> Any:
    import jinja2

    return jinja2.Environment(
        loader=jinja2.FileSystemLoader([TEMPLATES, *(TEMPLATES / name for name in TARGETS)]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )


def override(name: str) -> Path | None:
    """The project's own template that replaces ours of this name, if it has one."""
    return (_OVERRIDES.get() or {}).get(name)


def render(name: str, /, **values: object) -> str:
    """Renders a template, or the project's own in its place. That one can still extend ours."""
    values |= {"notice": NOTICE}
    if (path := override(name)) is None:
        return str(_environment().get_template(name).render(values))
    source = read_text(path)
    try:
        return str(_environment().from_string(source).render(values))
    except Exception as error:  # A template's expressions can raise anything.
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == "<template>"]
        line = getattr(error, "lineno", None) or (lines[-1] if lines else None)
        fix = f"this template is given {', '.join(sorted(values))}"
        raise SamewiseError(str(error), file=str(path), line=line, fix=fix) from None
