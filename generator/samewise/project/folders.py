"""Finds the schemas in a folder, among whatever other JSON and YAML it holds."""

import os
from pathlib import Path
from typing import Any

from samewise.frontend.sources import source_files
from samewise.openapi.translation import version_of
from samewise.schema.reading import parse, read_source
from samewise.schema.settings import ContractSpec, Settings
from samewise.support.errors import SamewiseError
from samewise.support.recursion import deep
from samewise.vendor.lock import LOCK

_TYPES = ("null", "boolean", "integer", "number", "string", "array", "object")
_TELLING = {
    **dict.fromkeys(("properties", "$defs", "definitions", "patternProperties"), dict),
    **dict.fromkeys(("allOf", "anyOf", "oneOf", "enum"), list),
    **dict.fromkeys(("$ref", "$id"), str),
}


@deep
def schemas_in(folder: Path, settings: Settings) -> list[Path]:
    """At any depth. The files that an API is made of are parts of it, not contracts."""
    found: list[Path] = []
    parts: set[Path] = set()
    for home, folders, names in os.walk(folder):
        folders[:] = sorted(n for n in folders if not n.startswith(".") and n != "node_modules")
        for path in (Path(home, name) for name in sorted(names) if LOCK not in names):
            if path.suffix.lower() not in (".json", ".yaml", ".yml") or path.name.startswith("."):
                continue
            contents = parse(read_source(path))
            if version_of(contents):
                used = source_files(ContractSpec("api", (path,), settings))
                parts |= {file.resolve() for file in used} - {path.resolve()}
            if (
                version_of(contents)
                or path.stem.lower().endswith(".schema")
                or _is_schema(contents)
            ):
                found.append(path)
    if not (found := [path for path in found if path.resolve() not in parts]):
        fix = "name the files, or give each a `$schema`"
        raise SamewiseError("there is no schema in this folder", file=str(folder), fix=fix)
    return found


def _is_schema(contents: Any) -> bool:
    if not isinstance(contents, dict):
        return False
    if isinstance(contents.get("$schema"), str):  # A document may name its own schema there.
        return "//json-schema.org/" in contents["$schema"]
    types = contents.get("type")
    if types is not None:
        return all(name in _TYPES for name in (types if isinstance(types, list) else [types]))
    return any(isinstance(contents.get(keyword), kind) for keyword, kind in _TELLING.items())
