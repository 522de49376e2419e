"""Finds patterns on which a backtracking engine can take exponential time."""

import functools
from collections import Counter, defaultdict

from samewise.regex.charsets import Ranges, overlap
from samewise.regex.tree import Capture, Chars, Either, Repeat, Series, Term, walk
from samewise.support.graphs import components

_MAX_POSITIONS = 200


def can_explode(pattern: Term) -> bool:
    """Whether a backtracking search can take exponential time.

    That is so when some loop can match one text along two different paths.
    """
    loops = (term for term in walk(pattern) if isinstance(term, Repeat) and term.most is None)
    return any(_is_ambiguous(loop) for loop in loops if not isinstance(loop.item, Chars))


def _is_ambiguous(loop: Repeat) -> bool:
    sets: list[Ranges] = []
    follows: defaultdict[int, Counter[int]] = defaultdict(Counter)

    def link(lasts: list[int], firsts: list[int]) -> None:
        for last in lasts:
            follows[last].update(firsts)

    def positions(term: Term) -> tuple[bool, list[int], list[int]]:
        """Whether the term can match nothing, and the characters it can start and end on."""
        match term:
            case Chars(ranges):
                sets.append(ranges)
                return False, [len(sets) - 1], [len(sets) - 1]
            case Capture(item):
                return positions(item)
            case Either(items):
                empty, first, last = zip(*map(positions, items), strict=True)
                return any(empty), [p for f in first for p in f], [p for e in last for p in e]
            case Series(items):
                skippable, firsts, lasts = True, list[int](), list[int]()
                for skips, starts, ends in map(positions, items):
                    link(lasts, starts)
                    firsts = firsts + starts if skippable else firsts
                    lasts, skippable = ends + lasts * skips, skippable and skips
                return skippable, firsts, lasts
            case Repeat(item, least, most) if least == most and least <= 8:
                return positions(Series((item,) * least))
            case Repeat(item, least, most):
                skips, starts, ends = positions(item)
                if most != 1 and least != most:
                    link(ends, starts)
                return skips or not least, starts, ends
            case _:
                return True, [], []

    positions(loop)
    if any(count > 1 for targets in follows.values() for count in targets.values()):
        return True
    if len(sets) > _MAX_POSITIONS:
        return False
    meet = functools.cache(overlap)

    def onward(pair: tuple[int, int]) -> list[tuple[int, int]]:
        return [
            (a, b) for a in follows[pair[0]] for b in follows[pair[1]] if meet(sets[a], sets[b])
        ]

    cycles = components([(p, p) for p in range(len(sets))], onward)
    return any(len({a == b for a, b in cycle}) == 2 for cycle in cycles)
