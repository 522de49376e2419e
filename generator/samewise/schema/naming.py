"""A contract's name: it is a folder, a Python package and a Go package at once."""

import keyword
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from samewise.errors import SamewiseError
from samewise.schema.settings import ContractSpec

_RESERVED = frozenset(
    (
        *keyword.kwlist,
        *("break", "case", "chan", "const", "default", "defer", "fallthrough", "func", "go"),
        *("goto", "interface", "map", "package", "range", "select", "struct", "switch", "type"),
        *("var", "main", "catch", "debugger", "delete", "do", "enum", "export", "extends"),
        *("false", "function", "instanceof", "new", "null", "super", "this", "throw", "true"),
        *("typeof", "void"),
        # Folder names that the Go tools or Windows treat specially.
        *("internal", "vendor", "testdata", "documentation", "con", "prn", "aux", "nul"),
    )
)


def contract_name(path: Path) -> str:
    """The file's name less `.schema` and the extension, in snake case."""
    stem = re.sub(r"\.schema$", "", path.stem, flags=re.IGNORECASE)
    letters = (c for c in unicodedata.normalize("NFKD", stem) if not unicodedata.combining(c))
    spaced = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", "".join(letters))
    name = re.sub(r"[^a-z0-9]+", "_", spaced.lower()).strip("_")
    if not name[:1].isalpha():
        name = f"schema_{name}".rstrip("_")
    return f"{name}_" if name in _RESERVED else name


def is_contract_name(name: str) -> bool:
    return re.fullmatch(r"[a-z][a-z0-9_]*", name) is not None and name not in _RESERVED


def refuse_collisions(specs: Iterable[ContractSpec]) -> None:
    seen: dict[str, ContractSpec] = {}
    for spec in specs:
        if seen.setdefault(spec.name, spec) is not spec:
            raise SamewiseError(
                f"the contract name {spec.name!r} is also that of {seen[spec.name].roots[0]}",
                file=str(spec.roots[0]),
                fix="rename one file, or name both under [contracts] in samewise.toml",
            )
