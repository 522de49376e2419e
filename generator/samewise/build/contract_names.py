"""A contract's name: it is a folder, and a package in each language."""

import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

from samewise.schema.root_paths import last_steps, split_root
from samewise.schema.settings import ContractSpec
from samewise.support.errors import SamewiseError
from samewise.targets.registry import RESERVED_PACKAGES

_DEVICES = ("con", "prn", "aux", "nul")
"""Windows gives no folder these names."""
_RESERVED = RESERVED_PACKAGES.union(_DEVICES)


def contract_name(path: Path) -> str:
    """The file's name less `.schema` and the extension, in snake case.

    The schema at `FILE#/pointer` is named from its title, or else from the pointer's last steps.
    """
    file, pointer = split_root(path)
    if pointer:
        from samewise.schema.pointed_roots import title_at

        return name_from(title_at(file, pointer) or last_steps(pointer))
    return name_from(re.sub(r"\.schema$", "", file.stem, flags=re.IGNORECASE))


def name_from(stem: str) -> str:
    """Any text as a contract's name."""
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
        steps = "_".join(file.parts[1:][-1 - depth :])
        if not depth:
            return contract_name(file)
        return name_from(steps) if split_root(file)[1] else contract_name(Path(steps))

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
    """Refuses a run in which two contracts would have the same name."""
    seen: dict[str, ContractSpec] = {}
    for spec in specs:
        if seen.setdefault(spec.name, spec) is not spec:
            raise SamewiseError(
                f"the contract name {spec.name!r} is also that of {seen[spec.name].roots[0]}",
                file=str(spec.roots[0]),
                fix="rename one file, or name both under [contracts] in samewise.toml",
            )
