"""Builds generated Python packages into a port."""

import importlib.util
import sys
from collections.abc import Mapping
from pathlib import Path

from samewise.support.errors import SamewiseError
from samewise.support.resources import TEMPLATES
from samewise.targets.python import ORJSON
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
    alone = ["-E", "-S"]  # This hides every installed package.
    if any(ORJSON in package.options for package in packages.values()):
        if not importlib.util.find_spec("orjson"):
            fix = "install orjson beside samewise, or give --python-parser json"
            raise SamewiseError("cannot build the python port", fix=fix)
        alone = []
    return [sys.executable, *alone, "-B", str(folder / "port.py")]
