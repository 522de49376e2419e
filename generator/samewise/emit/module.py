"""The declarations of a codec file while it is being written: each is made once, and named well."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from enum import IntEnum, auto

from samewise.code import nodes as ir
from samewise.code.nodes import Home, Symbol
from samewise.emit.language import Language
from samewise.ir import checks as c
from samewise.ir import shapes as s
from samewise.support.identifiers import Namespace

_MOST_ANCESTORS = 3


class Section(IntEnum):
    """The order of a file. Tables name functions, and codecs name both."""

    CONSTANTS = auto()
    READERS = auto()
    WRITERS = auto()
    CHECKS = auto()
    TABLES = auto()
    CODECS = auto()


class Module:
    """Hands out the symbols of one package. No two are alike, and none is a helper or import."""

    def __init__(self, lang: Language) -> None:
        self.lang = lang
        packages = {d.imported.package for d in lang.types.values() if d.imported}
        self.space = Namespace(lang.KEYWORDS | lang.RUNTIME.names | packages)
        self._sections: dict[Section, dict[Symbol, ir.Declaration | None]] = {
            section: {} for section in Section
        }
        self._by_key: dict[Hashable, Symbol] = {}
        self._by_content: dict[Hashable, Symbol] = {}
        self._asked_again: set[Symbol] = set()
        self._repeated: dict[Hashable, ir.Block] = {}

    def declarations(self) -> dict[Symbol, ir.Declaration]:
        """Every declaration, by section. Within one, callers come before what they call."""
        sections = self._sections.values()
        return {symbol: d for section in sections for symbol, d in section.items() if d}

    def section(self, section: Section) -> list[ir.Declaration]:
        """The finished declarations of one section."""
        return [declared for declared in self._sections[section].values() if declared]

    def add(self, section: Section, declaration: ir.Declaration) -> Symbol:
        """Puts a declaration that has its name already at the end of a section."""
        self._sections[section][declaration.symbol] = declaration
        return declaration.symbol

    def function(
        self,
        section: Section,
        key: Hashable,
        names: Iterable[str],
        write: Callable[[], tuple[ir.Expr, ir.Block]],
    ) -> Symbol:
        """The function for `key`. `write` gives its signature and body, and may ask for it again.

        Two functions that come out alike are one.
        """
        if known := self._by_key.get((section, key)):
            self._asked_again.add(known)
            return known
        symbol = self._by_key[section, key] = self._claim(map(self.lang.function_name, names))
        self._sections[section][symbol] = None
        content = write()
        same = self._by_content.setdefault(content, symbol)
        if same is symbol or symbol in self._asked_again:
            return self.add(section, ir.Function(symbol, *content))
        del self._sections[section][symbol]
        self.space.taken.discard(symbol.name)
        self._by_key[section, key] = same
        return same

    def repeated(self, key: Hashable, write: Callable[[], ir.Block]) -> ir.Block:
        """Statements that `key` alone decides, such as those for a member that many records have.

        They are written again for as long as writing them asks for a new function.
        """
        if (known := self._repeated.get(key)) is not None:
            return known
        count, lines = len(self._by_key), write()
        if len(self._by_key) == count:
            self._repeated[key] = lines
        return lines

    def constant(
        self, names: Iterable[str], draft: ir.Global, section: Section = Section.CONSTANTS
    ) -> Symbol:
        """The constant with the draft's value. It is given the first name that is free."""
        if draft.value not in self._by_content:
            symbol = self._claim(map(self.lang.constant_name, names))
            self._by_content[draft.value] = self.add(section, replace(draft, symbol=symbol))
        return self._by_content[draft.value]

    def _claim(self, wishes: Iterable[str]) -> Symbol:
        tried = []
        for wish in wishes:
            tried.append(wish)
            if wish not in self.space.taken:
                break
        return Symbol(self.space.claim(*tried, tried[0]), Home.CODEC)


def draft(value: ir.Expr, doc: str, source: str = "", type_: ir.Expr | None = None) -> ir.Global:
    """A constant that has yet to be named."""
    return ir.Global(Symbol(""), value, doc, source, type_)


class Places:
    """Where each check and assertion is written, to name and document what is made from it."""

    def __init__(self, lang: Language) -> None:
        self._checks = lang.contract.checks
        self._entries = {entry.check: entry.name for entry in lang.contract.entries}
        self._parents: dict[c.CheckId, c.CheckId] = {}
        self._owners: dict[int, c.CheckId] = {}
        for index, check in enumerate(self._checks):
            for child in check.children:
                self._parents.setdefault(child, index)
            self._owners |= {id(assertion): index for assertion in check.assertions}

    def owner(self, assertion: c.Assertion, otherwise: c.CheckId) -> c.CheckId:
        """The check that states the assertion, unless a planner has made it up."""
        return self._owners.get(id(assertion), otherwise)

    def source(self, check: c.CheckId) -> str:
        """The file and pointer at which the check's schema is written."""
        return self._checks[check].source

    def labels(self, check: c.CheckId, pattern: str) -> Iterator[str]:
        """Ever longer words for the place, each put in the pattern: `check {}`."""
        words = (self._entries.get(check) or self._checks[check].label or "value").split()
        yield pattern.format(" ".join(words))
        for _ in range(_MOST_ANCESTORS):
            if (check := self._parents.get(check, c.ALWAYS)) == c.ALWAYS:
                return
            outer = (self._entries.get(check) or self._checks[check].label).split()
            words = [*(word for word in outer if word not in words), *words]
            yield pattern.format(" ".join(words))


def shape_label(types: Mapping[s.TypeId, s.Definition], shape: s.Shape) -> str:
    """Words for a shape, to name its functions by."""
    name = s.variant_name(shape, lambda type_id: types[type_id].name)
    return f"{name}OrNull" if isinstance(shape, s.Nullable) else name
