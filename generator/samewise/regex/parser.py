"""Parses ECMA-262 pattern syntax with the `u` flag, tolerating what has only one reading."""

import functools
import re
from typing import ClassVar

from samewise.regex import charsets
from samewise.regex.charsets import Ranges, complement, normalise
from samewise.regex.tree import (
    Backreference,
    Capture,
    Chars,
    Edge,
    Either,
    Look,
    Pattern,
    Repeat,
    Series,
    Term,
    expanded_size,
    needs_backtracking,
    trimmed,
    walk,
)

MAX_NESTING = 60
MAX_SIZE = 500_000
MAX_BACKTRACKING_SIZE = 50_000
_ENDLESS = 2**26  # No string is longer than the default size limit of a document.

_CLASSES = {"d": charsets.DIGIT, "w": charsets.WORD, "s": charsets.SPACE}
_CONTROLS = {"f": 12, "n": 10, "r": 13, "t": 9, "v": 11}
EDGES = {"^": Edge("start"), "$": Edge("end"), "\\b": Edge("boundary"), "\\B": Edge("inside")}
_FOREIGN = {"A": "^", "Z": "$", "z": "$", "h": "[ \\t]"}
_QUANTIFIER = r"(?:([*+?])|\{([0-9]{1,18})(,?)([0-9]{0,18})\})(\??)"


class PatternError(ValueError):
    """The text is not a pattern that we can enforce."""


@functools.lru_cache(maxsize=4096)
def syntax_tree(source: str) -> Term:
    """Parses a pattern exactly as it is written, with no size limit. Raises PatternError."""
    return Parser.tree_of(source)


@functools.lru_cache(maxsize=4096)
def parse(source: str) -> Pattern:
    """Parses a pattern, trims it for searching and checks its size. Raises PatternError."""
    tree = syntax_tree(source)
    if not any(isinstance(term, Backreference) for term in walk(tree)):
        tree = trimmed(tree)
    if not is_plain(tree) and expanded_size(tree, loops=True) > MAX_BACKTRACKING_SIZE:
        raise PatternError("its counted repeats are too large; use minLength and maxLength")
    return Pattern(source, tree)


def is_plain(tree: Term) -> bool:
    """Whether the pattern needs no backtracking, and is small enough to expand its repeats."""
    return not needs_backtracking(tree) and expanded_size(tree) <= MAX_SIZE


class Parser:
    """A recursive descent parser. `survey` is an earlier pass that has found the groups."""

    EDGES: ClassVar[dict[str, Edge]] = EDGES

    @classmethod
    def tree_of(cls, source: str) -> Term:
        """Parses `source`, in two passes if it has backreferences."""
        # A backreference may come before its group, so a first pass finds both.
        survey = cls(source, None)
        tree = survey.whole()
        return cls(source, survey).whole() if survey.references else tree

    def __init__(self, source: str, survey: "Parser | None") -> None:
        self.source, self.survey = source, survey
        self.at = self.depth = 0
        self.groups: list[str | None] = []
        self.references: set[str] = set()

    def fail(self, cause: str) -> PatternError:
        """An error at the current position, for the caller to raise."""
        return PatternError(f"{cause}, at character {self.at}")

    def take(self, expression: str) -> re.Match[str] | None:
        """Consumes a match of the Python regex `expression`, if one starts at this position."""
        found = re.compile(expression, re.DOTALL).match(self.source, self.at)
        if found:
            self.at = found.end()
        return found

    def whole(self) -> Term:
        """Parses the entire source."""
        term = self.either()
        if self.at < len(self.source):
            raise self.fail("a ) that closes nothing")
        return term

    def either(self) -> Term:
        """Parses alternatives that are separated by `|`."""
        options = [self.series()]
        while self.take(r"\|"):
            options.append(self.series())
        return options[0] if len(options) == 1 else Either(tuple(options))

    def series(self) -> Term:
        """Parses terms up to the next `|` or `)`."""
        items: list[Term] = []
        while self.at < len(self.source) and self.source[self.at] not in "|)":
            if term := self.term():
                items.append(term)
        return items[0] if len(items) == 1 else Series(tuple(items))

    def term(self) -> Term | None:
        """Parses an anchor, or an atom with its quantifier. A subclass gives None for a flag."""
        if self.source.startswith(tuple(self.EDGES), self.at) and (edge := self.take(r"\\?.")):
            return self.EDGES[edge[0]]
        return self.repeated(self.atom())

    def characters(self, ranges: Ranges) -> Ranges:
        """The set that these written characters match. A subclass adds case folding here."""
        return ranges

    def repeated(self, item: Term) -> Term:
        """Applies the quantifier that follows `item`, if there is one."""
        found = self.take(_QUANTIFIER)
        if not found:
            return item
        sign, low, comma, high, lazy = found.groups()
        if sign:
            return Repeat(item, int(sign == "+"), 1 if sign == "?" else None, bool(lazy))
        most = int(high) if high else None if comma else int(low)
        if most is not None and most < int(low):
            raise self.fail("a repeat count out of order")
        return Repeat(item, int(low), None if most is None or most > _ENDLESS else most, bool(lazy))

    def atom(self) -> Term:
        if self.take(_QUANTIFIER):
            raise self.fail("nothing to repeat")
        if self.take(r"\("):
            return self.group()
        if self.take(r"\["):
            return Chars(self.character_class())
        if self.take(r"\."):
            return Chars(charsets.DOT)
        if found := self.take(r"\\([1-9][0-9]{0,8})|\\k<([^>]+)>"):
            self.references.add(found[1] or found[2])
            return Backreference(self.number(found[1] or found[2]))
        return Chars(self.characters(normalise(_ranges(self.character()))))

    def number(self, reference: str) -> int:
        """The number of the group that a backreference names, or 0 in the first pass."""
        if self.survey is None:
            return 0
        groups = self.survey.groups
        if groups.count(reference) == 1:
            return groups.index(reference) + 1
        if reference.isascii() and reference.isdigit() and int(reference) <= len(groups):
            return int(reference)
        raise PatternError(f"the backreference to {reference} has no one group")

    def group(self) -> Term:
        """Parses a group or a lookaround, after its `(`."""
        opening = self.take(r"\?(?::|(<?)([=!])|<((?![0-9])[\w$]+)>)")
        if not opening and self.take(r"\?"):
            raise self.fail("ECMA-262 has no such group; spell out flags, as in [Aa]")
        number = None
        if not opening or opening[3]:
            self.groups.append(opening[3] if opening else None)
            number = len(self.groups)
        item = self.enclosed()
        if opening and opening[2]:
            return Look(item, behind=bool(opening[1]), negated=opening[2] == "!")
        if number and self.survey and number in map(self.number, self.survey.references):
            return Capture(item, number)
        return item

    def enclosed(self) -> Term:
        """Parses the body of a group, and its `)`."""
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise self.fail(f"groups nested deeper than {MAX_NESTING}")
        item = self.either()
        self.depth -= 1
        if not self.take(r"\)"):
            raise self.fail("a ( that is never closed")
        return item

    def character_class(self) -> Ranges:
        negated = self.take(r"\^")
        ranges: list[tuple[int, int]] = []
        while not self.take(r"\]"):
            low = self.character()
            if not self.take(r"-(?!\])"):
                ranges += _ranges(low)
                continue
            high = self.character()
            if not (isinstance(low, int) and isinstance(high, int)):
                ranges += (*_ranges(low), *_ranges(ord("-")), *_ranges(high))
            elif low <= high:
                ranges.append((low, high))
            else:
                raise self.fail("a character range out of order")
        listed = self.characters(normalise(ranges))
        return complement(listed) if negated else listed

    def character(self) -> int | Ranges:
        """Parses one code point, or a class escape such as `\\d`."""
        found = self.take(r"\\?.")
        if not found or found[0] == "\\":
            raise self.fail("the pattern ends too soon")
        letter = found[0][-1]
        if len(found[0]) == 1 or not (letter.isascii() and letter.isalnum()):
            return ord(letter)
        if letter.lower() in "dwsp":
            ranges = _CLASSES.get(letter.lower()) or self.unicode_property()
            return ranges if letter.islower() else complement(ranges)
        if letter in _CONTROLS or letter == "b":
            return _CONTROLS.get(letter, 8)
        if letter == "0" and not self.take(r"(?=[0-9])"):
            return 0
        if letter == "c" and (found := self.take("[A-Za-z]")):
            return ord(found[0]) % 32
        if letter == "x" and (found := self.take("[0-9A-Fa-f]{2}")):
            return int(found[0], 16)
        if letter == "u":
            return self.unicode_escape()
        hint = f"; write {_FOREIGN[letter]}" if letter in _FOREIGN else ""
        raise self.fail(f"\\{letter} means nothing in ECMA-262{hint}")

    def unicode_escape(self) -> int:
        if pair := self.take(r"(?i:(d[89ab][0-9a-f]{2}))\\u(?i:(d[c-f][0-9a-f]{2}))"):
            return 0x10000 + (int(pair[1], 16) - 0xD800 << 10) + int(pair[2], 16) - 0xDC00
        found = self.take(r"([0-9A-Fa-f]{4})|\{([0-9A-Fa-f]+)\}")
        if not found or int(found[1] or found[2], 16) > charsets.LAST:
            raise self.fail("a malformed \\u escape")
        return int(found[1] or found[2], 16)

    def unicode_property(self) -> Ranges:
        found = self.take(r"\{([A-Za-z0-9_=]+)\}")
        ranges = charsets.unicode_property(found[1]) if found else None
        if ranges is None:
            raise self.fail("an unknown Unicode property")
        return ranges


def _ranges(item: int | Ranges) -> Ranges:
    return ((item, item),) if isinstance(item, int) else item
