"""Builds generated Python packages into a port."""

import importlib.util
import sys
from collections.abc import Mapping
from pathlib import Path

from samewise.support.resources import TEMPLATES
from samewise.targets.target import Package
from samewise.targets.toolchains import listing, write_files


def missing_tools() -> str | None:
    return None


def build(
    packages: Mapping[str, Package], unsupported: Mapping[str, str], folder: Path
) -> list[str]:
    for name, package in packages.items():
        write_files(folder / "contracts" / name, package.files)
    listed = listing(packages, unsupported)
    program = (TEMPLATES / "python" / "port.py").read_text("utf-8")
    write_files(folder, {"port.py": program, "contracts.json": listed})
    if any(package.http for package in packages.values()):
        ops = (TEMPLATES / "python" / "port_http.py").read_text("utf-8")
        write_files(folder, {"port_http.py": ops})
    # The flags hide every installed package, so the port is told where the native engine is.
    command = [sys.executable, "-E", "-S", "-B", str(folder / "port.py")]
    engine = importlib.util.find_spec("samewise_speedups")
    if engine and engine.origin:
        home = Path(engine.origin).parents[1 if engine.submodule_search_locations else 0]
        command.append(str(home))
    return command
