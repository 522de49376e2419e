"""The parsed form of a pattern."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from samewise.regex.charsets import Ranges

LEAST_LOOPED = 10_000


@dataclass(frozen=True, slots=True)
class Chars:
    """One character from a set: `a`, `[0-9]`, `.`."""

    ranges: Ranges


@dataclass(frozen=True, slots=True)
class Edge:
    """`^`, `$`, `\\b` or `\\B`."""

    kind: Literal["start", "end", "boundary", "inside"]


@dataclass(frozen=True, slots=True)
class Series:
    """Terms one after another: `ab`."""

    items: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Either:
    """`a|b`."""

    items: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Repeat:
    """`a*`, `a+`, `a?` or `a{2,5}`. With no `most` there is no limit."""

    item: Term
    least: int
    most: int | None
    lazy: bool = False


@dataclass(frozen=True, slots=True)
class Capture:
    """A group that a backreference reads. Other groups leave no trace in the tree."""

    item: Term
    number: int


@dataclass(frozen=True, slots=True)
class Backreference:
    """`\\1`: the text that a Capture matched."""

    number: int


@dataclass(frozen=True, slots=True)
class Look:
    """`(?=a)`, `(?!a)`, `(?<=a)` or `(?<!a)`."""

    item: Term
    behind: bool
    negated: bool


Term = Chars | Edge | Series | Either | Repeat | Capture | Backreference | Look


@dataclass(frozen=True, slots=True)
class Pattern:
    """A pattern's source, and a tree that matches in exactly the same strings."""

    source: str
    tree: Term = field(compare=False)


def children(term: Term) -> tuple[Term, ...]:
    match term:
        case Series(items) | Either(items):
            return items
        case Repeat(item) | Capture(item) | Look(item):
            return (item,)
        case _:
            return ()


def walk(term: Term) -> Iterator[Term]:
    """The term and every term inside it, parents first."""
    yield term
    for child in children(term):
        yield from walk(child)


def is_loop(term: Term, least_looped: int = LEAST_LOOPED) -> bool:
    """Whether the term repeats one character so often that it runs as a counted loop."""
    if not isinstance(term, Repeat) or term.lazy or not isinstance(term.item, Chars):
        return False
    return max(term.least, term.most or 0) >= least_looped


def expanded_size(term: Term, *, loops: bool = False) -> int:
    """The number of terms once counted repeats are written out.

    With `loops`, a repeat that runs as a counted loop is not written out.
    """
    if loops and is_loop(term):
        return 4
    times = max(term.most or 0, term.least + 1) if isinstance(term, Repeat) else 1
    return times * (1 + sum(expanded_size(inner, loops=loops) for inner in children(term)))


def trimmed(term: Term) -> Term:
    """An equivalent pattern for searching, without the optional repeats at its ends.

    A backtracking search for `.*x` takes quadratic time, and one for `x` does not.
    """
    items: list[Term] = list(term.items) if isinstance(term, Series) else [term]
    for end in (0, -1):
        while items and isinstance(last := items[end], Repeat) and not last.least:
            del items[end]
        if items and isinstance(last := items[end], Repeat):
            items[end] = last.item if last.least == 1 else Repeat(last.item, last.least, last.least)
    return items[0] if len(items) == 1 else Series(tuple(items))


def needs_backtracking(term: Term) -> bool:
    """Whether the term has lookaround or a backreference."""
    return any(isinstance(inner, Look | Backreference) for inner in walk(term))
