"""Builds generated Python packages into a port."""

import json
import sys
from collections.abc import Mapping
from pathlib import Path

from samewise.support.files import Files
from samewise.support.resources import TEMPLATES
from samewise.targets.toolchains import write_files


def missing_tools() -> str | None:
    return None


def build(packages: Mapping[str, Files], unsupported: Mapping[str, str], folder: Path) -> list[str]:
    for name, files in packages.items():
        write_files(folder / "contracts" / name, files)
    listing = json.dumps(
        {"contracts": dict.fromkeys(packages, True), "unsupported": dict(unsupported)}
    )
    program = (TEMPLATES / "python" / "port.py").read_text("utf-8")
    write_files(folder, {"port.py": program, "contracts.json": listing})
    return [sys.executable, "-E", "-S", "-B", str(folder / "port.py")]
