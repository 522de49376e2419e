"""Imports a generated Python package from memory, for the verbs that judge documents."""

import sys
from types import ModuleType

from samewise.support.files import Files

_ORDER = ("runtime", "models", "rules", "codec", "_json_schemas", "_table", "__init__")


def import_package(name: str, files: Files) -> ModuleType:
    """Runs the files as the modules of a package called `_samewise_<name>`, and gives that."""
    package = sys.modules[f"_samewise_{name}"] = ModuleType(f"_samewise_{name}")
    package.__path__ = []
    for stem in (stem for stem in _ORDER if f"{stem}.py" in files):
        module = package if stem == "__init__" else ModuleType(f"{package.__name__}.{stem}")
        module.__package__ = package.__name__
        sys.modules[module.__name__] = module
        exec(compile(files[f"{stem}.py"], f"<{name}/{stem}.py>", "exec"), vars(module))
        if module is not package:
            setattr(package, stem, module)
    return package
