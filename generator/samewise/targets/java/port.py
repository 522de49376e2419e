"""Builds generated Java packages into a port."""

import json
import os
import re
from collections.abc import Collection, Mapping
from pathlib import Path

from samewise.ir.http import Http
from samewise.support.files import Files
from samewise.targets.java import TARGET
from samewise.targets.java.http.runtime import relocated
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


def _wire_port(package: str, models: Collection[str] = ()) -> Files:
    return relocated("WirePort", render("java/port-http.java.j2"), package, models)


def _wire_listing(http: Http, files: Files) -> dict[str, object]:
    """Where a package's routes are, and the names of the API's and the webhooks', in order."""
    tables = {name: text for name, text in files.items() if " WireTables.Route ROUTE =\n" in text}
    imported = re.findall(r"(?m)^import (\S+)\.WireTables;", next(iter(tables.values())))
    interfaces: list[list[str]] = [[], []]
    for each in http.interfaces:
        interfaces[each.is_webhooks] = [each.endpoints[at].route.name for at in each.routing]
    package = package_of(files)
    classes = [f"{package}.{Path(name).stem}" for name in tables]
    return {"runtime": [*imported, package][0], "classes": classes, "interfaces": interfaces}


def build(
    packages: Mapping[str, Package], unsupported: Mapping[str, str], folder: Path
) -> list[str]:
    contracts, sources = {}, {}
    for name, package in packages.items():
        own = without_jackson(package.files)
        wire = _wire_listing(package.http, own) if package.http else None
        if wire and "WireTables.java" in own:
            own |= _wire_port(package_of(own), [Path(file).stem for file in own])
        elif wire:
            write_files(folder / "contracts" / "samewise", _wire_port(str(wire["runtime"])))
        write_files(folder / "contracts" / TARGET.allowed(name), own)
        sources[name] = [f"contracts/{TARGET.allowed(name)}/{file}" for file in own]
        contracts[name] = {"package": package_of(own), "entries": {**package.entries}, "http": wire}
    listed = json.dumps({"contracts": contracts, "unsupported": dict(unsupported)})
    program = render("java/port.java.j2", has_http=any(each.http for each in packages.values()))
    write_files(folder, {"Port.java": program, "contracts.json": listed})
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
