"""Builds generated Go packages into a port."""

from collections.abc import Mapping
from pathlib import Path

from samewise.code.text import quoted
from samewise.targets.target import Package
from samewise.targets.templates import render
from samewise.targets.toolchains import find_tool, run_tool, write_files

MODULE = "module port\n\ngo 1.22\n"
OFFLINE = {"GOFLAGS": "-buildvcs=false", "GOPROXY": "off", "GOTOOLCHAIN": "local", "GOWORK": "off"}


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
        write_files(folder / "contracts" / name, package.files)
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
