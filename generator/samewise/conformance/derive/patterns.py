"""Makes strings that an ECMA-262 pattern is likely to match. The oracle has the last word."""

import functools
import re
import string
from collections.abc import Callable, Iterator
from random import Random
from typing import TypeAlias

from samewise.oracle.patterns import compiled, strict_spelling

_PIECE = re.compile(
    r"""
    (?P<opening> \( (?:\?(?:<?[=!]|<[^>]*>|[a-z-]*:))? )
    | (?P<repeat> [*+?] | \{[0-9]+(?:,[0-9]*)?\} ) \??
    | (?P<backreference> \\[1-9][0-9]* | \\k<[^>]*> )
    | (?P<anchor> [\^$] | \\[bB] )
    | \[(?:\\.|[^\]\\])*\] | \\[pPu]\{[^}]*\} | (?:\\u[dD][89abAB]\w\w)?\\u\w{4} | \\x\w\w | \\c\w
    | \\. | .
    """,
    re.VERBOSE | re.DOTALL,
)
_ALPHABET = string.ascii_lowercase + string.digits[1:] + "0" + string.ascii_uppercase
_RARER = string.punctuation + " \t\n\r\0éÉßαЖאع٣中あ한€\u0301\u00a0😀"
_LONGEST = 20_000


class _Choices:
    """How one string is made: plainly, at random, or with repeats stretched by `slack` in all."""

    def __init__(self, random: Random | None, slack: int) -> None:
        self.random, self.slack = random, slack
        self.captured = ""

    def pick(self, count: int) -> int:
        return int(self.random.random() * count) if self.random else 0


_Maker: TypeAlias = Callable[[_Choices], str]


def matching(pattern: str, length: int | None = None) -> Iterator[str]:
    """Distinct strings that `pattern` matches, plainest first, of exactly `length` if given."""
    make, random, seen = _maker(pattern), Random(0), set()
    for attempt in range(60):
        seed = int(random.random() * 2**32)
        made = make(_Choices(Random(seed) if attempt else None, 0))
        if length is not None and len(made) < length:
            made = make(_Choices(Random(seed) if attempt else None, length - len(made)))
            if "$" not in pattern:
                made = made.ljust(length, "a")
        if made not in seen and length in (None, len(made)):
            seen.add(made)
            if compiled(pattern).find(made) is not None:
                yield made


def forbidden(pattern: str) -> Iterator[str]:
    """Strings that hold what the pattern's negative lookaheads rule out."""
    pieces = list(_PIECE.finditer(strict_spelling(pattern)))
    for piece in (piece for piece in pieces if piece[0] == "(?!"):
        before, after = piece.string[: piece.start()], piece.string[piece.end() :]
        yield _maker(f"{before}(?:{after}")(_Choices(None, 0))


@functools.lru_cache(maxsize=1024)
def _maker(pattern: str) -> _Maker:
    return _alternatives(_PIECE.finditer(strict_spelling(pattern)))


def _alternatives(pieces: Iterator[re.Match[str]]) -> _Maker:
    branches: list[list[_Maker]] = [[]]
    for piece in pieces:
        if piece[0] == ")":
            break
        if piece[0] == "|":
            branches.append([])
        elif piece["repeat"]:
            branches[-1].append(_repeated(branches[-1].pop(), piece["repeat"]))
        elif piece["opening"]:
            branches[-1].append(_group(_alternatives(pieces), piece[0]))
        elif piece["backreference"]:
            branches[-1].append(lambda choices: choices.captured)
        elif not piece["anchor"]:
            branches[-1].append(_character(piece[0]))
    return lambda choices: "".join(make(choices) for make in branches[choices.pick(len(branches))])


def _group(inner: _Maker, opening: str) -> _Maker:
    def make(choices: _Choices) -> str:
        if opening.endswith(("!", "=")):
            # Writing out what a lookahead seeks often satisfies it, as in a password rule.
            return inner(choices) if opening.endswith("=") and choices.pick(2) else ""
        made = inner(choices)
        if not opening.endswith(":"):
            choices.captured = made
        return made

    return make


def _repeated(inner: _Maker, mark: str) -> _Maker:
    low, comma, high = {"*": "0,", "+": "1,", "?": "0,1"}.get(mark, mark[1:-1]).partition(",")
    least, most = int(low), int(high or (_LONGEST if comma else low))

    def make(choices: _Choices) -> str:
        made, count = "", 0
        wanted = least + choices.pick(min(most - least, 2) + 1)
        while count < most and len(made) < _LONGEST and (count < wanted or choices.slack > 0):
            slack, more = choices.slack, inner(choices)
            if count >= wanted:
                choices.slack = slack - max(len(more), 1)
            made, count = made + more, count + 1
        return made

    return make


def _character(atom: str) -> _Maker:
    spelled = re.findall(r"\\u\{(\w+)\}|\\u(\w{4})|\\x(\w\w)", atom)
    codes = [int("".join(groups), 16) for groups in spelled]
    named = "".join(chr(code) for code in codes if not 0xD800 <= code < 0xE000)
    test = compiled(f"^(?:{atom})$")
    members = [c for c in dict.fromkeys(_ALPHABET + _RARER + atom + named) if test.find(c)] or [""]
    common = sum(c in _ALPHABET for c in members) or len(members)
    return lambda choices: members[choices.pick(common if choices.pick(4) < 3 else len(members))]


def near_misses(match: str) -> Iterator[tuple[str, str]]:
    """Small changes to a string that loose regex engines and hand-written checks let through."""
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
