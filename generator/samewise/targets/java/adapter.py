"""Starts a Jackson model that someone else wrote as a port."""

import os
from pathlib import Path

from samewise.support.errors import SamewiseError
from samewise.targets.java.port import JAVAC, QUICK_START, missing_tools
from samewise.targets.target import Model
from samewise.targets.templates import render
from samewise.targets.toolchains import find_tool, run_tool, write_files


def command(model: Model, mark: str, folder: Path) -> list[str]:
    if missing := missing_tools():
        raise SamewiseError("there is no JDK on PATH", fix=missing)
    write_files(folder, {"SamewiseAdapter.java": render("java/adapter.java.j2")})
    run_tool([*JAVAC, "-nowarn", "SamewiseAdapter.java"], folder)
    path = os.pathsep.join([str(folder), model.where])
    return [str(find_tool("java")), *QUICK_START, "-cp", path, "SamewiseAdapter", mark, model.name]
