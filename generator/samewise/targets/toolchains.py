"""Finds and runs the compilers that ports are built with."""

import json
import os
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from samewise.support.errors import SamewiseError
from samewise.support.files import Files
from samewise.support.resources import DATA
from samewise.targets.target import Package


def find_tool(name: str) -> str | None:
    """A program's path: on PATH, or in a node_modules/.bin at or above here or in the checkout."""
    folders = (str(f / "node_modules" / ".bin") for f in (Path.cwd(), *Path.cwd().parents, DATA))
    found = shutil.which(name) or shutil.which(name, path=os.pathsep.join(folders))
    return found and os.path.abspath(found)


def run_tool(command: Sequence[str], folder: Path, env: Mapping[str, str] | None = None) -> str:
    """Runs a command and gives all that it printed. A failure raises SamewiseError."""
    done = subprocess.run(
        [find_tool(command[0]) or command[0], *command[1:]],
        cwd=folder,
        env={**os.environ, **(env or {})},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if done.returncode:
        raise SamewiseError(f"`{' '.join(command)}` failed:\n{done.stdout[:4000].rstrip()}")
    return done.stdout


def write_files(folder: Path, files: Files) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())


def run_all(commands: Sequence[Sequence[str]], folder: Path) -> None:
    """Runs the commands, as many at once as there are cores."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda command: run_tool(command, folder), commands))


def batches(packages: Mapping[str, Package], most: int) -> list[list[str]]:
    """The packages' names, in groups of about `most` characters that can be built apart."""
    if not all(package.stands_alone for package in packages.values()):
        return [[*packages]]
    groups: list[list[str]] = [[]]
    size = 0
    for name, package in packages.items():
        if size > most:
            groups.append([])
            size = 0
        groups[-1].append(name)
        size += sum(map(len, package.files.values()))
    return groups


def listing(packages: Mapping[str, Package], unsupported: Mapping[str, str]) -> str:
    """What a port that loads its packages as it runs is told of them, as JSON."""
    contracts = {name: dict(package.entries) for name, package in packages.items()}
    return json.dumps({"contracts": contracts, "unsupported": dict(unsupported)})
