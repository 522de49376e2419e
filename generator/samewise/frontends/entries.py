"""Names the entries that every kind of schema has, and picks those that `--only` keeps."""

import difflib
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from samewise.schema.bundle import Bundle
from samewise.schema.locations import definition_key, file_stem, root_names
from samewise.schema.nodes import Node, Start
from samewise.support.errors import SamewiseError
from samewise.support.identifiers import pascal
from samewise.support.json import split_pointer


class Selection:
    """The globs of `--only`. It remembers what each has matched."""

    def __init__(self, globs: Sequence[str]) -> None:
        self._globs, self._unused = globs, dict.fromkeys(globs)
        self._offered: dict[str, None] = {}

    def keeps(self, names: list[str]) -> bool:
        """Whether to keep the part that goes by any of these names."""
        self._offered |= dict.fromkeys(names if self._globs else ())
        matching = [g for g in self._globs if any(g == n or fnmatchcase(n, g) for n in names)]
        for glob in matching:
            self._unused.pop(glob, None)
        return bool(matching) or not self._globs

    def refuse_unused(self, file: Path) -> None:
        """Refuses a glob that has matched nothing, which is most likely misspelt."""
        for glob in self._unused:
            cause = f"no entry, operationId or tag:NAME matches {glob!r}"
            raise SamewiseError(cause, file=str(file), fix=suggestion(glob, self._offered))


def suggestion(name: str, known: Iterable[str]) -> str:
    """The fix for an unknown entry name: the nearest known one, or how to list them."""
    by_case = {each.lower(): each for each in known}
    near = difflib.get_close_matches(name.lower(), by_case, 1)
    return f"did you mean {by_case[near[0]]!r}?" if near else "`samewise entries` lists them"


def plain_entries(bundle: Bundle, selection: Selection) -> dict[str, Start]:
    """Each definition by its key, and each further root by its type's name."""
    found: dict[str, Node] = {}
    first = bundle.roots[0]
    # An API has already been cut down to what is kept.
    kept = {node for root in bundle.roots for node in bundle.components.get(root, ())}
    for root in dict.fromkeys(bundle.roots):
        stem = pascal(file_stem(root))
        if root is not first:
            _claim(found, root_names(root, bundle, stem), root)
        for node in bundle.definitions(root):
            key = definition_key(node) or split_pointer(node.pointer)[-1]
            _claim(found, [key, f"{stem}.{key}"], node)
    kept.update(filter(bundle.is_empty_root, bundle.roots))
    return {name: Start(n) for name, n in found.items() if selection.keeps([name]) or n in kept}


def _claim(found: dict[str, Node], wishes: list[str], node: Node) -> None:
    name = next((wish for wish in wishes if wish not in found), wishes[-1])
    while name in found:
        name += "_"
    found[name] = node


def start_of(bundle: Bundle, entry: str) -> Start:
    """Where the documents of the named entry start. An unknown name is an error."""
    if entry not in bundle.entries:
        file, fix = bundle.roots[0].document.source.name, suggestion(entry, bundle.entries)
        cause = f"there is no entry {entry!r}"
        if found := bundle.unread_entries.get(entry):
            cause += f", since its schema is in {found}, which is not read"
            fix = "describe it in JSON Schema, or use a tool for that format"
        raise SamewiseError(cause, file=file, fix=fix)
    return bundle.entries[entry]
