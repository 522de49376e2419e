"""Builds the programs in the module of the generated packages."""

import shutil
from pathlib import Path

from samewise.targets.toolchains import find_tool
from toolkit import succeed


def build(project):
    module, names = project / "generated" / "go", ("server", "client")
    for name in names:
        shutil.copytree(Path(__file__).with_name(name), module / "cmd" / name, dirs_exist_ok=True)
    flags = ("-buildvcs=false", "-trimpath", "-ldflags=-s -w", "-o", f"{project / 'bin'}/")
    succeed(find_tool("go"), "build", *flags, "./cmd/...", cwd=module)
    return [[project / "bin" / name] for name in names]
