"""Finds the schemas in a folder, among whatever other JSON and YAML it holds."""

import os
from pathlib import Path

from samewise.frontends.sources import source_files
from samewise.schema import recognition
from samewise.schema.settings import ContractSpec, Settings
from samewise.schema.text.reading import parse, read_source
from samewise.support.errors import SamewiseError
from samewise.support.recursion import deep
from samewise.vendor.lock import LOCK


@deep
def schemas_in(folder: Path, settings: Settings) -> tuple[list[Path], list[str]]:
    """The schemas at any depth, and a warning for each other file that holds a contract.

    The files that an API is made of are parts of it, not contracts.
    """
    found: list[Path] = []
    others: dict[Path, str] = {}
    parts: set[Path] = set()
    for home, folders, names in os.walk(folder):
        folders[:] = sorted(n for n in folders if not n.startswith(".") and n != "node_modules")
        for path in (Path(home, name) for name in sorted(names) if LOCK not in names):
            if path.suffix.lower() not in (".json", ".yaml", ".yml") or path.name.startswith("."):
                continue
            contents = parse(source := read_source(path))
            if is_api := recognition.is_api(contents):
                used = source_files(ContractSpec("api", (path,), settings))
                parts |= {file.resolve() for file in used} - {path.resolve()}
            is_named_so = path.stem.lower().endswith(".schema")
            if is_api or is_named_so or recognition.is_surely_schema(contents):
                found.append(path)
            elif recognition.kind_of(contents) != recognition.DATA_FILE:
                others[path] = f"left out: {recognition.refusal(source, contents)}"
    warnings = [warning for path, warning in others.items() if path.resolve() not in parts]
    if not (found := [path for path in found if path.resolve() not in parts]):
        cause = "\n".join(["there is no schema in this folder", *warnings])
        fix = None if warnings else "name the files, or give each a `$schema`"
        raise SamewiseError(cause, file=str(folder), fix=fix)
    return found, warnings
