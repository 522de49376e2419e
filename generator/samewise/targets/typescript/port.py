"""Builds generated TypeScript packages into a port."""

import json
from collections.abc import Mapping
from pathlib import Path

from samewise.support.resources import TEMPLATES
from samewise.targets.target import Package
from samewise.targets.toolchains import find_tool, listing, run_tool, write_files

_OPTIONS = {"target": "ES2022", "module": "ES2022", "moduleResolution": "bundler", "types": []}


def missing_tools() -> str | None:
    if not find_tool("node"):
        return "install Node.js 18 or later (https://nodejs.org), then run `npm install typescript`"
    return None if find_tool("tsc") else "run `npm install typescript`, which provides tsc"


def build(
    packages: Mapping[str, Package], unsupported: Mapping[str, str], folder: Path
) -> list[str]:
    for name, package in packages.items():
        write_files(folder / "contracts" / name, package.files)
    options = {**_OPTIONS, "rootDir": "contracts", "outDir": "out", "noCheck": True}
    project = {
        "port.mjs": (TEMPLATES / "typescript" / "port.mjs").read_text("utf-8"),
        "package.json": json.dumps({"type": "module"}),
        "tsconfig.json": json.dumps({"compilerOptions": options, "include": ["contracts"]}),
        "contracts.json": listing(packages, unsupported),
    }
    write_files(folder, project)
    if packages:
        run_tool(["tsc", "--project", "."], folder)
    return [find_tool("node") or "node", str(folder / "port.mjs")]
