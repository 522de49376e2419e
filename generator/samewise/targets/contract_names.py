"""A contract's name: it is a folder, and a package in each language."""

import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

from samewise.schema.settings import ContractSpec
from samewise.support.errors import SamewiseError
from samewise.targets.registry import RESERVED_PACKAGES

_DEVICES = ("con", "prn", "aux", "nul")
"""Windows gives no folder these names."""
_RESERVED = RESERVED_PACKAGES.union(_DEVICES)


def contract_name(path: Path) -> str:
    """The file's name less `.schema` and the extension, in snake case."""
    stem = re.sub(r"\.schema$", "", path.stem, flags=re.IGNORECASE)
    letters = (c for c in unicodedata.normalize("NFKD", stem) if not unicodedata.combining(c))
    spaced = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", "".join(letters))
    name = re.sub(r"[^a-z0-9]+", "_", spaced.lower()).strip("_")
    if not name[:1].isalpha():
        name = f"schema_{name}".rstrip("_")
    return f"{name}_" if name in _RESERVED else name


def contract_names(paths: Sequence[Path]) -> list[str]:
    """Files that would have one name are told apart by their folders: `v1_order`, `v2_order`."""
    files = [Path(os.path.abspath(path)) for path in paths]
    rivals: dict[str, set[Path]] = {}
    for file in files:
        rivals.setdefault(contract_name(file), set()).add(file)

    def name(file: Path, depth: int) -> str:
        return contract_name(Path("_".join(file.parts[1:][-1 - depth :])))

    def told_apart(file: Path) -> str:
        group = rivals[contract_name(file)]
        depths = (
            d for d in range(len(file.parts)) if len({name(f, d) for f in group}) == len(group)
        )
        return name(file, next(depths, 0))

    return list(map(told_apart, files))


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
