"""Writes a parsed pattern in the syntax of one regex engine."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import assert_never

from samewise.regex import charsets
from samewise.regex.charsets import Ranges
from samewise.regex.tree import (
    Backreference,
    Capture,
    Chars,
    Edge,
    Either,
    Look,
    Repeat,
    Series,
    Term,
    walk,
)

ASCII_CLASSES: Mapping[Ranges, str] = {charsets.DIGIT: "\\d", charsets.WORD: "\\w"}
_CONTROLS = {9: "\\t", 10: "\\n", 13: "\\r"}
_SIGNS = {(0, None): "*", (1, None): "+", (0, 1): "?"}


@dataclass(frozen=True, slots=True)
class Engine:
    """The syntax of one regex engine."""

    code_point: Callable[[int], str]
    edges: Mapping[str, str]
    classes: Mapping[Ranges, str]
    """The shorthands that mean exactly these sets in this engine."""
    unsafe: str
    """Printable characters to write by number, as the surrounding literal cannot hold them."""


ECMASCRIPT = Engine(
    code_point=lambda c: (
        f"\\x{c:02x}" if c < 256 else f"\\u{c:04x}" if c < 65536 else f"\\u{{{c:x}}}"
    ),
    edges={"start": "^", "end": "$", "boundary": "\\b", "inside": "\\B"},
    classes={
        **ASCII_CLASSES,
        charsets.DOT: ".",
        charsets.SPACE: "\\s",
        charsets.complement(charsets.SPACE): "\\S",
    },
    unsafe="",
)


def spell(pattern: Term, engine: Engine) -> str:
    """Writes the pattern in the syntax of `engine`."""
    # Groups that no backreference reads are gone, so the rest are numbered afresh.
    groups = [term.number for term in walk(pattern) if isinstance(term, Capture)]

    def text(term: Term) -> str:
        match term:
            case Chars(ranges):
                return _chars(ranges, engine)
            case Edge(kind):
                return engine.edges[kind]
            case Series(items):
                return "".join(
                    f"(?:{text(i)})" if isinstance(i, Either) else text(i) for i in items
                )
            case Either(items):
                return "|".join(map(text, items))
            case Repeat(item, least, most, lazy):
                body = text(item) if isinstance(item, Chars | Capture) else f"(?:{text(item)})"
                count = str(least) if least == most else f"{least},{'' if most is None else most}"
                return body + _SIGNS.get((least, most), f"{{{count}}}") + ("?" if lazy else "")
            case Capture(item):
                return f"({text(item)})"
            case Backreference(number):
                return f"(?:\\{groups.index(number) + 1})"
            case Look(item, behind, negated):
                return f"(?{'<' if behind else ''}{'!' if negated else '='}{text(item)})"
            case _:
                assert_never(term)

    return text(pattern)


def _chars(ranges: Ranges, engine: Engine) -> str:
    def one(code: int, special: str) -> str:
        if not 32 <= code < 127 or chr(code) in engine.unsafe:
            return _CONTROLS.get(code) or engine.code_point(code)
        return f"\\{chr(code)}" if chr(code) in special else chr(code)

    def span(low: int, high: int) -> str:
        ends = (one(code, "\\[]^-/") for code in sorted({low, high}))
        return ("-" if high > low + 1 else "").join(ends)

    if ranges in engine.classes:
        return engine.classes[ranges]
    if len(ranges) == 1 and ranges[0][0] == ranges[0][1]:
        return one(ranges[0][0], "^$\\.*+?()[]{}|/")
    others = charsets.complement(ranges)
    if not ranges or not others:
        return "[\\s\\S]" if ranges else "[^\\s\\S]"
    opening, listed = ("[^", others) if ranges[-1][1] == charsets.LAST else ("[", ranges)
    return opening + "".join(span(low, high) for low, high in listed) + "]"
