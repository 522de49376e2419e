"""Reads the spellings of Java, PCRE and Ruby that have one meaning, and gives them in ECMA-262."""

import re
from typing import ClassVar

from samewise.regex import charsets
from samewise.regex.charsets import Ranges, complement, normalise, of_spans
from samewise.regex.parser import EDGES, Parser
from samewise.regex.printer import ECMASCRIPT, spell
from samewise.regex.tree import Chars, Edge, Term

POSIX = {
    "alnum": of_spans("09", "AZ", "az"),
    "alpha": of_spans("AZ", "az"),
    "ascii": of_spans("\0\x7f"),
    "blank": of_spans(" ", "\t"),
    "cntrl": of_spans("\0\x1f", "\x7f"),
    "digit": charsets.DIGIT,
    "graph": of_spans("!~"),
    "lower": of_spans("az"),
    "print": of_spans(" ~"),
    "punct": of_spans("!/", ":@", "[`", "{~"),
    "space": of_spans("\t\r", " "),
    "upper": of_spans("AZ"),
    "word": charsets.WORD,
    "xdigit": of_spans("09", "AF", "af"),
}
_BRACKETED = rf"\[:(\^?)({'|'.join(POSIX)}):\]"
_WIDEST_FOLDED = 1000


def has_posix_class(source: str) -> bool:
    """Whether the pattern has a class such as `[[:alpha:]]`, which ECMA-262 would misread."""
    return re.search(rf"\[[^\]]*{_BRACKETED}", source) is not None


def respelled(source: str) -> str:
    """Translates a Java, PCRE or Ruby pattern to ECMA-262. Raises PatternError if it cannot."""
    return spell(_ForeignParser.tree_of(source), ECMASCRIPT)


class _ForeignParser(Parser):
    """Adds `\\A`, `\\z`, `\\Z`, the flags `i` and `s`, POSIX classes, and a few escapes."""

    EDGES: ClassVar = EDGES | {"\\A": Edge("start"), "\\z": Edge("end"), "\\Z": Edge("end")}
    flags = ""

    def term(self) -> Term | None:
        if found := self.take(r"\(\?([is]+)\)"):
            self.flags += found[1]
            return None
        return super().term()

    def atom(self) -> Term:
        if "s" in self.flags and self.take(r"\."):
            return Chars(complement(()))
        return super().atom()

    def group(self) -> Term:
        outer = self.flags
        found = self.take(r"\?([is]+):")
        self.flags += found[1] if found else ""
        term = self.enclosed() if found else super().group()
        self.flags = outer
        return term

    def characters(self, ranges: Ranges) -> Ranges:
        if "i" not in self.flags:
            return ranges
        own = (
            chr(code)
            for low, high in ranges
            for code in range(low, high + 1 if high - low < _WIDEST_FOLDED else min(high, 127) + 1)
        )
        cases = {case for letter in own for case in (letter.lower(), letter.upper())}
        return normalise([*ranges, *((ord(c), ord(c)) for c in cases if len(c) == 1)])

    def character(self) -> int | Ranges:
        if found := self.take(_BRACKETED):
            return complement(POSIX[found[2]]) if found[1] else POSIX[found[2]]
        if found := self.take(r"\\x\{([0-9A-Fa-f]{1,5}|10[0-9A-Fa-f]{4})\}"):
            return int(found[1], 16)
        if found := self.take(r"\\(0[0-7]{1,2})"):
            return int(found[1], 8)
        return super().character()

    def unicode_property(self) -> Ranges:
        if found := self.take(rf"(?i)\{{({'|'.join(POSIX)})\}}"):
            return POSIX[found[1].lower()]
        if (found := self.take(r"([A-Z])")) and (ranges := charsets.unicode_property(found[1])):
            return ranges
        if self.take(r"\{all\}"):
            return complement(())
        if self.take(r"\{LD\}"):
            return normalise(
                r for name in ("L", "Nd") for r in charsets.unicode_property(name) or ()
            )
        start, found = self.at, self.take(r"\{(?:Is)?([A-Za-z_]+)\}")
        for name in (found[1], f"Script={found[1]}") if found else ():
            if ranges := charsets.unicode_property(name):
                return ranges
        self.at = start
        return super().unicode_property()
