"""Indexes a language's runtime, the hand-written helpers under templates/<language>/runtime.

A comment of one line marks where each helper starts, and is left out of the output:

    // @helper name other    a declaration, with every name that brings it into a package
    // @method name          the same for a method that is declared apart from its type
    // @member name          inside a declaration: a part that is kept only if it is used
    // @member               a part that is kept whenever its declaration is

A helper runs to the next marker, and what stands before the first is not copied. A helper needs
the other helpers and the imports that its code names, outside comments and strings.
"""

import itertools
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from samewise.code.nodes import Home, Symbol
from samewise.support.graphs import reachable
from samewise.support.resources import TEMPLATES

_LITERALS = (
    r'"""(?:[^\\]|\\[\s\S])*?"""',
    r'"(?:[^"\\\n]|\\.)*"',
    r"'(?:[^'\\\n]|\\[^']+|\\')'",
    r"/\*[\s\S]*?\*/",
)
"""Strings, characters and block comments, as every language so far writes them."""
_WORD = re.compile(r"((?<!\.)\.)?\b(\w+)")


@dataclass(frozen=True, slots=True)
class MarkedPiece:
    """What lies between two markers, and is kept or left out as one."""

    marker: str
    names: tuple[str, ...]
    text: str
    whole: int
    """The index of the piece that starts its declaration."""


@dataclass(frozen=True, slots=True)
class Helper:
    """A declaration as a package gets it, with only the members that are used."""

    names: tuple[str, ...]
    text: str
    imports: frozenset[Symbol]


def runtime_files(language: str, names: str) -> list[Path]:
    """The paths of some files of a language's runtime, given with spaces between them."""
    return [TEMPLATES / language / "runtime" / name for name in names.split()]


@dataclass(frozen=True, eq=False)
class Runtime:
    """One language's helpers, and the standard library's names that they use."""

    language: str
    comment: str
    """What starts a line comment."""
    files: Sequence[Path]
    library: Mapping[str, str]
    """The standard library's names that helpers and spellings use, each with its module."""
    after_import: str = ""
    """Matches what follows such a name, where a local or a field could have the name too."""

    @cached_property
    def pieces(self) -> list[MarkedPiece]:
        """Every marked piece of every file, in order."""
        marker = rf"(?m)^ *{self.comment} @(helper|method|member)\b(.*)\n"
        pieces: list[MarkedPiece] = []
        for path in self.files:
            _, *parts = re.split(marker, path.read_text("utf-8"))
            for kind, names, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
                whole = pieces[-1].whole if kind == "member" else len(pieces)
                pieces.append(MarkedPiece(kind, tuple(names.split()), text.rstrip(), whole))
        return pieces

    @cached_property
    def _homes(self) -> dict[str, list[int]]:
        homes: dict[str, list[int]] = {}
        for index, piece in enumerate(self.pieces):
            for name in piece.names:
                homes.setdefault(name, []).append(index)
        return homes

    @cached_property
    def _selected(self) -> set[str]:
        """The names that may follow a dot."""
        return {name for piece in self.pieces if piece.marker != "helper" for name in piece.names}

    @cached_property
    def _needs(self) -> list[set[Symbol]]:
        return [self.symbols(piece.text) for piece in self.pieces]

    @cached_property
    def names(self) -> set[str]:
        """Every import, and every helper but the members. No name from a schema may be one."""
        wholes = (piece for piece in self.pieces if piece.marker != "member")
        return {*(name for piece in wholes for name in piece.names), *self.library}

    def words(self, source: str) -> set[str]:
        """The names in some code, less the fields and methods that are not marked as helpers."""
        found = _WORD.findall(self._code(source))
        return {word for dot, word in found if not dot or word in self._selected}

    def _code(self, source: str) -> str:
        """The source less its comments and literals. A formatted string holds code, so it stays."""
        skipped = "|".join([r'(\bf"[^"\n]*")', *_LITERALS, f"{self.comment}.*"])
        return re.sub(skipped, lambda found: found[1] or " ", source)

    def symbols(self, source: str) -> set[Symbol]:
        """The helpers and imports that hand-written code names."""
        words, code = self.words(source), self._code(source)
        named = self.library.keys() & words
        imports = (name for name in named if re.search(rf"\b{name}{self.after_import}", code))
        return {Symbol(name, Home.RUNTIME) for name in self._homes.keys() & words} | {
            Symbol(name, Home.LIBRARY, self.library[name]) for name in imports
        }

    def whole(self) -> list[Helper]:
        """Every helper, for a runtime that any contract can use."""
        return self.shake(Symbol(name, Home.RUNTIME) for name in self._homes)

    def shake(self, wanted: Iterable[Symbol]) -> list[Helper]:
        """The helpers that these symbols need, in the order of their files."""
        pieces = self.pieces

        def homes(symbols: Iterable[Symbol]) -> list[int]:
            return [i for s in symbols if s.home is Home.RUNTIME for i in self._homes[s.name]]

        def onward(index: int) -> list[int]:
            always = (i for i in self._members.get(index, ()) if not pieces[i].names)
            return [*homes(self._needs[index]), pieces[index].whole, *always]

        kept = sorted(reachable(homes(wanted), onward))
        groups = ([*group] for _, group in itertools.groupby(kept, lambda i: pieces[i].whole))
        return [self._helper(group) for group in groups if len(group) > (group[0] in self._members)]

    @cached_property
    def _members(self) -> dict[int, list[int]]:
        """The members of each declaration that has any."""
        members: dict[int, list[int]] = {}
        for index, piece in enumerate(self.pieces):
            if piece.marker == "member":
                members.setdefault(piece.whole, []).append(index)
        return members

    def _helper(self, kept: Sequence[int]) -> Helper:
        head, *members = (self.pieces[index] for index in kept)
        text = head.text
        if members:  # The brace that closes the declaration is in its last member's piece.
            text += "\n" + "\n\n".join(each.text.removesuffix("\n}") for each in members) + "\n}"
        needs = (symbol for index in kept for symbol in self._needs[index])
        return Helper(head.names, text, frozenset(s for s in needs if s.home is Home.LIBRARY))


def imports_of(helpers: Iterable[Helper]) -> set[Symbol]:
    """All that the helpers import from the standard library."""
    return {symbol for helper in helpers for symbol in helper.imports}
