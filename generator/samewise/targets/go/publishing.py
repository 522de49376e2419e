"""How Go packages import each other, and become a module."""

import re
from collections.abc import Sequence
from pathlib import Path

from samewise.code.runtime import imports_of
from samewise.code.text import NOTICE
from samewise.support.files import Files, read_text
from samewise.targets.go.exports import PACKAGE, as_exported
from samewise.targets.go.language import Go
from samewise.targets.target import Publication
from samewise.targets.templates import render


def runtime_name(publication: Publication) -> str:
    return PACKAGE


def runtime(publication: Publication) -> Files:
    helpers = Go.RUNTIME.whole()
    text = render(
        "go/file.go.j2",
        package=PACKAGE,
        imports=sorted(symbol.module for symbol in imports_of(helpers)),
        declarations=[as_exported(helper.text, inside=True) for helper in helpers],
        describes=False,
    )
    return {"runtime.go": text}


def reference(publication: Publication, user: Path, used: Path) -> str | None:
    """By the configured module, or else by the nearest go.mod above the package."""
    used = used.resolve()
    for folder in used.parents:
        module = publication.module if folder == publication.folder.resolve() else None
        if not module and (folder / "go.mod").is_file():
            line = re.search(r'(?m)^\s*module\s+"?([\w./~-]+)', read_text(folder / "go.mod"))
            module = line[1] if line else None
        if module:
            return f"{module}/{used.relative_to(folder).as_posix()}"
    return None


def manifests(publication: Publication, packages: Sequence[str]) -> Files:
    text = f"// {NOTICE}\n\nmodule {publication.module}\n\ngo 1.22\n"
    return {"go.mod": text} if publication.module else {}
