"""Makes strings that an ECMA-262 pattern is likely to match, for the oracle to confirm."""

import functools
import re
import string
from collections.abc import Iterator
from random import Random
from typing import assert_never

from samewise.oracle.patterns import is_found
from samewise.regex import charsets, tree
from samewise.regex.parser import PatternError, syntax_tree

_ALPHABET = string.ascii_lowercase + string.digits[1:] + "0" + string.ascii_uppercase
_RARER = string.punctuation + " \t\n\r\0éÉßαЖאع٣中あ한€\u0301\u00a0😀"
_LONGEST = 20_000


class Maker:
    """Makes one string: the simplest, or a random one. Repeats add `slack` more characters."""

    def __init__(self, random: Random | None, slack: int = 0) -> None:
        self._random, self._slack = random, slack
        self._captured: dict[int, str] = {}
        self.ignored: tree.Look | None = None
        """A negative lookahead whose text is to be written out."""

    def _pick(self, count: int) -> int:
        return int(self._random.random() * count) if self._random else 0

    def make(self, term: tree.Term) -> str:
        match term:
            case tree.Chars(ranges):
                members, common = members_of(ranges)
                return members[self._pick(common if self._pick(4) < 3 else len(members))]
            case tree.Edge():
                return ""
            case tree.Series(items):
                return "".join(map(self.make, items))
            case tree.Either(items):
                return self.make(items[self._pick(len(items))])
            case tree.Repeat():
                return self._repeated(term)
            case tree.Capture(item, number):
                self._captured[number] = self.make(item)
                return self._captured[number]
            case tree.Backreference(number):
                return self._captured.get(number, "")
            case tree.Look(item, _, negated):
                # Writing out what a lookahead seeks often satisfies it, as in a password rule.
                is_written = term is self.ignored or (not negated and self._pick(2))
                return self.make(item) if is_written else ""
            case _:
                assert_never(term)

    def _repeated(self, repeat: tree.Repeat) -> str:
        made, count, most = "", 0, _LONGEST if repeat.most is None else repeat.most
        wanted = repeat.least + self._pick(min(max(most - repeat.least, 0), 2) + 1)
        while count < min(most, _LONGEST) and len(made) < _LONGEST:
            if count >= wanted and self._slack <= 0:
                break
            slack, more = self._slack, self.make(repeat.item)
            if count >= wanted:
                self._slack = slack - max(len(more), 1)
            made, count = made + more, count + 1
        return made


def tree_of(pattern: str) -> tree.Term:
    """The parsed pattern, or an empty one if the oracle reads it but our parser does not."""
    try:
        return syntax_tree(pattern)
    except PatternError:
        return tree.Series(())


def matching(pattern: str, length: int | None = None) -> Iterator[str]:
    """Distinct strings that `pattern` matches, plainest first, of exactly `length` if given."""
    term, random, seen = tree_of(pattern), Random(0), set()
    for attempt in range(60):
        seed = int(random.random() * 2**32)
        made = Maker(Random(seed) if attempt else None).make(term)
        if length is not None and len(made) < length:
            made = Maker(Random(seed) if attempt else None, length - len(made)).make(term)
            if "$" not in pattern:
                made = made.ljust(length, "a")
        if made not in seen and length in (None, len(made)):
            seen.add(made)
            if is_found(pattern, made):
                yield made


def forbidden(pattern: str) -> Iterator[str]:
    """Strings that contain what the pattern's negative lookaheads rule out."""
    for term in tree.walk(tree_of(pattern)):
        if isinstance(term, tree.Look) and term.negated and not term.behind:
            maker = Maker(None)
            maker.ignored = term
            yield maker.make(tree_of(pattern))


@functools.lru_cache(maxsize=1024)
def members_of(ranges: charsets.Ranges) -> tuple[list[str], int]:
    """Some characters of the set, the usual ones first, and how many are usual."""
    is_negated = bool(ranges) and ranges[-1][1] == charsets.LAST
    ends = [] if is_negated else [end for span in ranges[:8] for end in span]
    own = "".join(chr(code) for code in ends if not 0xD800 <= code < 0xE000)
    candidates = dict.fromkeys(_ALPHABET + _RARER + own)
    members = [c for c in candidates if any(low <= ord(c) <= high for low, high in ranges)] or [""]
    return members, sum(c in _ALPHABET for c in members) or len(members)


def near_misses(match: str) -> Iterator[tuple[str, str]]:
    """Labelled small changes to a matching string, of the kinds that loose checks accept."""
    yield "with a newline after it", match + "\n"
    yield "with text after it", match + " !"
    yield "with text before it", "! " + match
    yield "with a digit after it", match + "0"
    yield "on a second line", "!\n" + match
    yield "in the other case", match.swapcase()
    yield "cut short", match[:-1]
    yield "with an Arabic digit", re.sub(r"[0-9](?=[^0-9]*$)", "٣", match)
    yield "with an accented letter", re.sub(r"[a-z]", "é", match, count=1)
    for mark in dict.fromkeys(re.findall(r"[^\w\s]", match)[:4]):
        yield f"with x for {mark}", match.replace(mark, "x", 1)
        yield f"ending at {mark}", match[: match.rindex(mark) + 1]
        yield f"with its last {mark} part twice", match + match[match.rindex(mark) :]
