"""Builds a Go model that someone else wrote into a port, and writes nothing in its module."""

import json
from pathlib import Path

from samewise.support.errors import SamewiseError
from samewise.support.resources import TEMPLATES
from samewise.targets.go.port import missing_tools
from samewise.targets.target import Model
from samewise.targets.templates import render
from samewise.targets.toolchains import run_tool, write_files

_OFFLINE = {"GOPROXY": "off"}


def command(model: Model, mark: str, folder: Path) -> list[str]:
    if missing := missing_tools():
        raise SamewiseError("there is no `go` on PATH", fix=missing)
    if not model.name.isidentifier() or model.where.startswith("-"):
        raise SamewiseError("this names no package and type")
    is_folder = (model.folder / model.where).is_dir()
    home = (model.folder / model.where if is_folder else model.folder).resolve()
    wanted = "." if is_folder else model.where
    listed = run_tool(["go", "list", "-f", "={{.Name}} {{.ImportPath}}", wanted], home, _OFFLINE)
    name, path = listed.rpartition("=")[2].split()
    # A program cannot be imported, so there the adapter joins it and takes over before `main`.
    is_program = name == "main" and is_folder
    files = {
        "zz_samewise_adapter.go": (TEMPLATES / "go" / "adapter.go").read_text("utf-8"),
        "zz_samewise_model.go": render(
            "go/model.go.j2", name=model.name, path=None if is_program else json.dumps(path)
        ),
    }
    package = home if is_program else home / "samewise_adapter"
    overlay = {"Replace": {str(package / file): str(folder / file) for file in files}}
    write_files(folder, files | {"overlay.json": json.dumps(overlay)})
    program = str(folder / "model.exe")
    options = "-buildvcs=false", "-overlay", str(folder / "overlay.json"), "-o", program
    try:
        run_tool(["go", "build", *options, str(package)], home, _OFFLINE)
    except SamewiseError as error:
        raise SamewiseError(error.cause.partition("\n")[2]) from None
    return [program, mark]
