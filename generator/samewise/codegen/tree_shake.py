"""Keeps only the declarations that something uses, of a codec and of a language's runtime."""

import functools
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from samewise.support.graphs import reachable
from samewise.support.resources import TEMPLATES


@dataclass(frozen=True, slots=True)
class Syntax:
    """As much of a language as it takes to tell what a declaration defines and uses."""

    tokens: str
    """Matches a comment or literal, or else what holds identifiers, in its one group."""
    declares: str
    """Matches at each name that a declaration defines, in whichever group took part."""
    preamble: str
    """Matches the start of a paragraph that is the file's own heading or imports."""

    def used(self, code: str) -> set[str]:
        return set(re.findall(r"\w+", " ".join(set(re.findall(self.tokens, code)))))

    def declared(self, code: str) -> list[str]:
        return [found[found.lastindex or 0] for found in re.finditer(self.declares, code)]


def shake(declarations: Sequence[str], wanted: Iterable[str], syntax: Syntax) -> list[str]:
    """The declarations that define the wanted names, and what those use, in their own order."""
    homes: dict[str, list[int]] = {}
    for index, code in enumerate(declarations):
        for name in syntax.declared(code):
            homes.setdefault(name, []).append(index)

    def needs(names: Iterable[str]) -> list[int]:
        return [index for name in names for index in homes.get(name, ())]

    kept = reachable(needs(wanted), lambda index: needs(syntax.used(declarations[index])))
    return [declarations[index] for index in sorted(kept)]


@dataclass(frozen=True, slots=True)
class Runtime:
    declarations: tuple[str, ...]
    preambles: tuple[str, ...]
    names: frozenset[str]


@functools.cache
def read_runtime(language: str, files: tuple[str, ...], syntax: Syntax) -> Runtime:
    """The runtime's files as one list. A declaration starts at the margin after a blank line."""
    texts = ((TEMPLATES / language / "runtime" / name).read_text("utf-8") for name in files)
    paragraphs = [part for text in texts for part in re.split(r"\n\n+(?=\S)", text.strip())]
    preambles = tuple(part for part in paragraphs if re.match(syntax.preamble, part))
    declarations = tuple(part for part in paragraphs if part not in preambles)
    names = frozenset(name for code in declarations for name in syntax.declared(code))
    return Runtime(declarations, preambles, names)
