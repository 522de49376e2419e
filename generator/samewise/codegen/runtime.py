"""Indexes a language's runtime, the hand-written helpers under templates/<language>/runtime."""

import itertools
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from samewise.codegen.code import Home, Symbol
from samewise.support.graphs import reachable
from samewise.support.resources import TEMPLATES


@dataclass(frozen=True, slots=True)
class _Piece:
    """What is kept or left out as one: a declaration, or the head or a member of one."""

    text: str
    names: list[str]
    whole: int
    """Which piece starts its declaration."""
    is_divided: bool = False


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
    divided: str = "(?!)"
    """Matches the head of a declaration whose members are kept one by one, up to the first."""
    declares_member: str = ""
    """Finds a member's name, in whichever group took part. One with none is always kept."""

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
    def _pieces(self) -> list[_Piece]:
        pieces: list[_Piece] = []
        for source in self.declarations:
            head = re.match(self.divided, source)
            whole, text = len(pieces), head[0] if head else source
            pieces.append(_Piece(text, self.declared(text), whole, bool(head)))
            members = source[len(text) :].removesuffix("\n}")
            for member in re.split(r"\n\n(?=    \S)", members) if head else ():
                found = re.search(self.declares_member, self._code(member))
                pieces.append(_Piece(member, [found[found.lastindex or 0]] if found else [], whole))
        return pieces

    @cached_property
    def _homes(self) -> dict[str, list[int]]:
        homes: dict[str, list[int]] = {}
        for index, piece in enumerate(self._pieces):
            for name in piece.names:
                homes.setdefault(name, []).append(index)
        return homes

    @cached_property
    def _needs(self) -> list[set[Symbol]]:
        return [self.symbols(piece.text) for piece in self._pieces]

    @cached_property
    def names(self) -> set[str]:
        """Every import, and every helper but the members. No name from a schema may be one."""
        wholes = (piece for index, piece in enumerate(self._pieces) if piece.whole == index)
        return {*(name for piece in wholes for name in piece.names), *self.library}

    def holder(self, name: str) -> str:
        """The name of the declaration that a helper is, or is a member of."""
        return self._pieces[self._pieces[self._homes[name][0]].whole].names[0]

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

        def onward(index: int) -> list[int]:
            own = (i for i, p in enumerate(pieces) if p.whole == index and not p.names)
            whole = own if pieces[index].is_divided else [pieces[index].whole]
            return [*homes(self._needs[index]), *whole]

        pieces, texts = self._pieces, []
        kept = sorted(reachable(homes(wanted), onward))
        for _, group in itertools.groupby((pieces[i] for i in kept), lambda piece: piece.whole):
            first, *members = group
            if members:
                texts.append(first.text + "\n\n".join(member.text for member in members) + "\n}")
            elif not first.is_divided:
                texts.append(first.text)
        return texts, {s for index in kept for s in self._needs[index] if s.home is Home.LIBRARY}
