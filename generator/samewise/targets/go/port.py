"""Builds generated Go packages into a port."""

import re
from collections.abc import Mapping
from pathlib import Path

from samewise.code.text import quoted
from samewise.support.files import Files
from samewise.targets.target import Package
from samewise.targets.templates import render
from samewise.targets.toolchains import find_tool, run_tool, write_files

MODULE = "module port\n\ngo 1.22\n"
OFFLINE = {"GOFLAGS": "-buildvcs=false", "GOPROXY": "off", "GOTOOLCHAIN": "local", "GOWORK": "off"}
_NEVER_CALLED = ("client.go", "client_runtime.go", "server.go", "server_runtime.go")
"""A port uses only the core of HTTP, and is built far sooner without net/http."""


def missing_tools() -> str | None:
    return (
        None
        if find_tool("go")
        else "install Go 1.22 or later (https://go.dev/dl), so that `go` is on PATH"
    )


def build(
    packages: Mapping[str, Package], unsupported: Mapping[str, str], folder: Path
) -> list[str]:
    for name, package in packages.items():
        write_files(folder / "contracts" / name, _served_files(package))
    reasons = {name: quoted(why) for name, why in unsupported.items()}
    write_files(
        folder,
        {
            "go.mod": MODULE,
            "main.go": render(
                "go/port.go.j2", contracts=packages, unsupported=reasons, quoted=quoted
            ),
        },
    )
    # Paths are trimmed so that Go's cache serves the same package from any folder.
    # Optimising doubles the build, which is most of a run over many contracts.
    unoptimised = ["-gcflags=port/...=-N -l -dwarf=false"] if len(packages) > 8 else []
    run_tool(
        ["go", "build", "-trimpath", "-ldflags=-s -w", *unoptimised, "-o", "port.exe", "."],
        folder,
        OFFLINE,
    )
    return [str(folder / "port.exe")]


def _served_files(package: Package) -> Files:
    """The package's files, and for HTTP one more that answers `send` and `receive`."""
    if package.http is None:
        return package.files
    tables = package.files["routes.go"]
    variables = iter(re.findall(r"(?m)^var (\w+) = &httpRoute\{", tables))  # In the same order.
    interfaces = {}
    for interface in package.http.interfaces:
        routes = [next(variables) for _ in interface.endpoints]
        interfaces[interface.is_webhooks] = [routes[index] for index in interface.routing]
    name = re.findall(r"(?m)^package (\w+)", tables)[0]
    routers = [interfaces.get(is_webhooks, []) for is_webhooks in (False, True)]
    files = {file: text for file, text in package.files.items() if file not in _NEVER_CALLED}
    return files | {"port.go": render("go/port_http.go.j2", package=name, interfaces=routers)}
