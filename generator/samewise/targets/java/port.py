"""Builds generated Java packages into a port."""

import json
import os
from collections.abc import Mapping
from pathlib import Path

from samewise.targets.java import TARGET
from samewise.targets.java.jackson import without_jackson
from samewise.targets.java.package import package_of
from samewise.targets.target import Package
from samewise.targets.templates import render
from samewise.targets.toolchains import batches, find_tool, run_all, write_files

QUICK_START = ("-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xshare:auto")
JAVAC = ("javac", *(f"-J{flag}" for flag in QUICK_START), "-J-Xss16m", "--release", "17")
_QUICK_BUILD = ("-J-XX:TieredStopAtLevel=1", "-nowarn", "-proc:none", "-g:none")
_BATCH = 20_000_000


def missing_tools() -> str | None:
    if find_tool("javac") and find_tool("java"):
        return None
    return "install a JDK of version 17 or later, so that `javac` and `java` are on PATH"


def build(
    packages: Mapping[str, Package], unsupported: Mapping[str, str], folder: Path
) -> list[str]:
    contracts, sources = {}, {}
    for name, package in packages.items():
        own = without_jackson(package.files)
        write_files(folder / "contracts" / TARGET.allowed(name), own)
        sources[name] = [f"contracts/{TARGET.allowed(name)}/{file}" for file in own]
        contracts[name] = {"package": package_of(own), "entries": dict(package.entries)}
    listed = json.dumps({"contracts": contracts, "unsupported": dict(unsupported)})
    write_files(folder, {"Port.java": render("java/port.java.j2"), "contracts.json": listed})
    shared = [path.relative_to(folder).as_posix() for path in folder.glob("contracts/samewise/*")]
    commands = []
    for number, names in enumerate(batches(packages, _BATCH)):
        files = [*shared, "Port.java", *(file for name in names for file in sources[name])]
        write_files(folder, {f"sources{number}": "\n".join(files)})
        commands.append([*JAVAC, *_QUICK_BUILD, "-d", f"classes{number}", f"@sources{number}"])
    run_all(commands, folder)
    path = os.pathsep.join(str(folder / f"classes{number}") for number in range(len(commands)))
    return [
        str(find_tool("java")),
        *QUICK_START,
        "-cp",
        path,
        "Port",
        str(folder / "contracts.json"),
    ]
