"""Imports a generated Python package from memory, for the verbs that judge with it."""

import sys
from collections.abc import Iterable
from types import ModuleType

from samewise.support.files import Files
from samewise.targets.python import HTTP_RUNTIME

_ORDER = ("runtime", "models", "rules", "codec", "_json_schemas", "_table", "__init__")
_SERVER_ORDER = (
    *(f"_http_{stem}" for stem in (*HTTP_RUNTIME["core"].split(), "threads", "guards", "app")),
    *("api", "_operations", "server"),
)


def import_package(name: str, files: Files) -> ModuleType:
    """Runs the files as the modules of a package called `_samewise_<name>`, and gives that."""
    package = sys.modules[f"_samewise_{name}"] = ModuleType(f"_samewise_{name}")
    package.__path__ = []
    _run(package, name, files, (stem for stem in _ORDER if f"{stem}.py" in files))
    return package


def import_server(name: str, files: Files) -> ModuleType:
    """Imports a package that was generated with a server, and gives its module `server`."""
    package = import_package(name, files)
    _run(package, name, files, _SERVER_ORDER)
    return sys.modules[f"{package.__name__}.server"]


def _run(package: ModuleType, name: str, files: Files, stems: Iterable[str]) -> None:
    for stem in stems:
        module = package if stem == "__init__" else ModuleType(f"{package.__name__}.{stem}")
        module.__package__ = package.__name__
        sys.modules[module.__name__] = module
        exec(compile(files[f"{stem}.py"], f"<{name}/{stem}.py>", "exec"), vars(module))
        if module is not package:
            setattr(package, stem, module)
