"""Indexes a language's runtime, the hand-written helpers under templates/<language>/runtime."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from samewise.codegen.code import Home, Symbol
from samewise.support.graphs import reachable
from samewise.support.resources import TEMPLATES


@dataclass(frozen=True)
class Runtime:
    """The helpers' files, and as much of their syntax as it takes to see what each one needs."""

    language: str
    files: str
    """Their names, in order, with spaces between."""
    tokens: str
    """Matches a comment or literal, or else what holds identifiers, in its one group."""
    declares: str
    """Matches at each name that a declaration defines, in whichever group took part."""
    preamble: str
    """Matches the start of a paragraph that is a file's own heading or imports."""
    library: Mapping[str, str]
    """The standard library's names that helpers and spellings use, each with its module."""
    library_use: str = r"\w+"
    """Matches the words that may be such a name."""
    borrowed: tuple[Path, ...] = ()
    """Those of the files that lie elsewhere, because samewise runs them too."""

    def __hash__(self) -> int:
        return hash(self.language)

    @cached_property
    def declarations(self) -> list[str]:
        """A declaration starts at the margin after a blank line."""
        folder = TEMPLATES / self.language / "runtime"
        paths = {name: folder / name for name in self.files.split()}
        paths |= {path.name: path for path in self.borrowed}
        texts = (path.read_text("utf-8").strip() for path in paths.values())
        paragraphs = (part for text in texts for part in re.split(r"\n\n+(?=\S)", text))
        return [part for part in paragraphs if not re.match(self.preamble, part)]

    @cached_property
    def _homes(self) -> dict[str, list[int]]:
        homes: dict[str, list[int]] = {}
        for index, source in enumerate(self.declarations):
            for name in self.declared(source):
                homes.setdefault(name, []).append(index)
        return homes

    @cached_property
    def _needs(self) -> list[set[Symbol]]:
        return [self.symbols(source) for source in self.declarations]

    @property
    def names(self) -> set[str]:
        """Every helper and import. No name made from a schema may be one of these."""
        return {*self._homes, *self.library}

    def declared(self, source: str) -> list[str]:
        return [found[found.lastindex or 0] for found in re.finditer(self.declares, source)]

    def _code(self, source: str) -> str:
        """The source less its comments and literals."""
        return re.sub(self.tokens, lambda found: found[1] or " ", source)

    def words(self, source: str) -> set[str]:
        return set(re.findall(r"\w+", self._code(source)))

    def symbols(self, source: str) -> set[Symbol]:
        """The helpers and imports that hand-written source names."""
        helpers = self._homes.keys() & self.words(source)
        imports = self.library.keys() & re.findall(self.library_use, self._code(source))
        return {Symbol(name, Home.RUNTIME) for name in helpers} | {
            Symbol(name, Home.LIBRARY, self.library[name]) for name in imports
        }

    def whole(self) -> tuple[list[str], set[Symbol]]:
        """As `shake`, for a runtime that any contract can use."""
        return self.shake(Symbol(name, Home.RUNTIME) for name in self._homes)

    def shake(self, wanted: Iterable[Symbol]) -> tuple[list[str], set[Symbol]]:
        """The helpers that these symbols need, in their own order, and what those import."""

        def homes(symbols: Iterable[Symbol]) -> list[int]:
            return [i for s in symbols if s.home is Home.RUNTIME for i in self._homes[s.name]]

        kept = sorted(reachable(homes(wanted), lambda index: homes(self._needs[index])))
        imports = {s for index in kept for s in self._needs[index] if s.home is Home.LIBRARY}
        return [self.declarations[index] for index in kept], imports
