"""How Python packages import each other, and become a distribution."""

import os
from collections.abc import Sequence
from pathlib import Path

from samewise.code.nodes import Home
from samewise.code.runtime import imports_of
from samewise.code.text import NOTICE
from samewise.support.files import Files
from samewise.support.identifiers import snake
from samewise.targets.python.language import Python
from samewise.targets.python.printer import PythonPrinter
from samewise.targets.target import Publication
from samewise.targets.templates import render


def runtime_name(publication: Publication) -> str:
    """Two distributions must not install one package."""
    name = snake(publication.name or "samewise")
    return f"{name}_runtime" if name[0].isalpha() else f"runtime_{name}"


def runtime(publication: Publication) -> Files:
    printer = PythonPrinter(Home.RUNTIME)
    helpers = Python.RUNTIME.whole()
    declarations, printer.used = [helper.text for helper in helpers], imports_of(helpers)
    values = {"purpose": "The helpers that the contracts' packages use.", "laid_out": False}
    text = render(
        "python/module.py.j2", imports=printer.imports(), declarations=declarations, **values
    )
    return {"__init__.py": text, "py.typed": f"# {NOTICE}\n"}


def reference(publication: Publication, user: Path, used: Path) -> str:
    """The packages are at the top level, unless their folder is a package itself."""
    if not (user.parent / "__init__.py").is_file():
        return used.name
    steps = Path(os.path.relpath(used, user)).parts
    return "." * (1 + steps.count("..")) + ".".join(step for step in steps if step != "..")


def manifests(publication: Publication, packages: Sequence[str]) -> Files:
    name = str(publication.name).removeprefix("@").replace("/", "-")
    values = {"name": name, "version": publication.version, "packages": packages}
    return {"pyproject.toml": render("python/pyproject.toml.j2", **values)}
