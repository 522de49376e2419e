"""Parses RE2's syntax, which is that of CEL's `matches`."""

import functools
import re
from typing import ClassVar

from samewise.regex import charsets, tree
from samewise.regex.charsets import Ranges, complement, normalise, of_spans
from samewise.regex.foreign import POSIX
from samewise.regex.parser import EDGES, Parser

_MOST_COUNTED = 1000
_CLASSES = {"d": charsets.DIGIT, "w": charsets.WORD, "s": of_spans("\t\n", "\f\r", " ")}
_CONTROLS = dict(zip("afnrtv", "\a\f\n\r\t\v", strict=True))
_COUNT = r"([*+?])|\{(0|[1-9][0-9]*)(,?)(0|[1-9][0-9]*)?\}"


@functools.lru_cache(maxsize=1024)
def parse(source: str) -> tree.Pattern:
    """Parses a pattern in RE2's syntax. Raises PatternError."""
    return tree.Pattern(source, tree.trimmed(_Re2(source, None).whole()))


def _nested_count(term: tree.Term) -> int:
    """The product of nested counts, which RE2 limits."""
    own = (term.most or term.least or 1) if isinstance(term, tree.Repeat) else 1
    return own * max([1, *map(_nested_count, tree.children(term))])


class _Re2(Parser):
    """A parser for all of RE2's syntax except the flag `m` and `\\C`."""

    EDGES: ClassVar = EDGES | {"\\A": tree.Edge("start"), "\\z": tree.Edge("end")}
    flags: frozenset[str] = frozenset()

    def term(self) -> tree.Term | None:
        if self._flags(r"\)"):
            return None
        if quoted := self.take(r"\\Q(.*?)(?:\\E|\Z)"):
            items: list[tree.Term] = [self._literal(ord(c)) for c in quoted[1]]
            return tree.Series((*items[:-1], *map(self.repeated, items[-1:])))
        if self.source.startswith(tuple(self.EDGES), self.at) and (edge := self.take(r"\\?.")):
            return self.repeated(self.EDGES[edge[0]])
        return self.repeated(self.atom())

    def _flags(self, end: str) -> bool:
        found = self.take(rf"\(\?([imsU]*)(?:-([imsU]+))?{end}")
        if found and "m" in found[1]:
            raise self.fail("the flag m is not in the subset; write (^|\\n)")
        if found:
            self.flags = self.flags.union(found[1]).difference(found[2] or "")
        return bool(found)

    def repeated(self, item: tree.Term) -> tree.Term:
        if not (found := self.take(rf"(?:{_COUNT})\??")):
            return item
        sign, low, comma, high = found.groups()
        least, most = int(sign == "+"), 1 if sign == "?" else None
        if not sign:
            least = int(low[:9])
            most = int(high[:9]) if high else None if comma else least
        repeat = tree.Repeat(item, least, most)
        if _nested_count(repeat) > _MOST_COUNTED or (most is not None and most < least):
            raise self.fail(f"a repeat count out of order, or over {_MOST_COUNTED}")
        return repeat

    def atom(self) -> tree.Term:
        if self.take(_COUNT):
            raise self.fail("nothing to repeat")
        outer = self.flags
        if self._flags(":") or self.take(r"\((?!\?)|\(\?P?<\w+>"):
            item, self.flags = self.enclosed(), outer
            return item
        if self.take(r"\("):
            raise self.fail("RE2 has no lookaround, and no such group")
        if self.take(r"\["):
            return tree.Chars(self.character_class())
        if self.take(r"\."):
            return tree.Chars(complement(() if "s" in self.flags else of_spans("\n")))
        found = self.character()
        return self._literal(found) if isinstance(found, int) else tree.Chars(found)

    def _literal(self, code: int) -> tree.Chars:
        return tree.Chars(self._folded(normalise([(code, code)])))

    def _folded(self, ranges: Ranges, *, negated: bool = False) -> Ranges:
        ranges = charsets.in_any_case(ranges) if "i" in self.flags else ranges
        return complement(ranges) if negated else ranges

    def character_class(self) -> Ranges:
        negated, start = self.take(r"\^"), self.at
        ranges: list[tuple[int, int]] = []
        while self.at == start or not self.take(r"\]"):
            if named := self.take(r"\[:(\^?)(.*?):\]"):
                if named[2] not in POSIX:
                    raise self.fail("an unknown class")
                ranges += self._folded(POSIX[named[2]], negated=bool(named[1]))
            elif not isinstance(low := self.character(), int):
                ranges += low
            else:
                high = self.character() if self.take(r"-(?!\])") else low
                if not isinstance(high, int) or high < low:
                    raise self.fail("a character range out of order")
                ranges += self._folded(normalise([(low, high)]))
        return complement(normalise(ranges)) if negated else normalise(ranges)

    def character(self) -> int | Ranges:
        if found := self.take(r"\\(0[0-7]{0,2}|[1-7][0-7]{1,2})"):
            return int(found[1], 8)
        if found := self.take(r"\\x(?:([0-9A-Fa-f]{2})|\{0*(10[0-9A-Fa-f]{4}|[0-9A-Fa-f]{1,5})\})"):
            return int(found[1] or found[2], 16)
        if found := self.take(r"\\([pP])(?:([A-Z])|\{(\^?)(\w+)\})"):
            negated = (found[1] == "P") != bool(found[3])
            return self._folded(self._property(found[2] or found[4]), negated=negated)
        found = self.take(r"\\?.")
        if not found or found[0] == "\\":
            raise self.fail("the pattern ends too soon")
        letter = found[0][-1]
        if len(found[0]) == 1 or (letter.isascii() and not letter.isalnum()):
            return ord(letter)
        if letter.lower() in _CLASSES:
            return self._folded(_CLASSES[letter.lower()], negated=letter.isupper())
        if letter not in _CONTROLS:
            raise self.fail(f"\\{letter} is not in the subset of RE2")
        return ord(_CONTROLS[letter])

    def _property(self, name: str) -> Ranges:
        """A general category, a script, or Any. RE2's C leaves out what is unassigned."""
        if name == "C":
            return normalise(r for part in ("Cc", "Cf", "Co") for r in self._property(part))
        is_category = re.fullmatch("(?!Cn)[A-Z][a-z]?|Any", name) and name != "Yi"
        ranges = charsets.unicode_property(name if is_category else f"Script={name}")
        if ranges is None:
            raise self.fail("an unknown Unicode class")
        return ranges
