"""Searches text inside samewise itself, by the same routes as generated code."""

import functools
import math
from collections.abc import Callable
from typing import Any

from samewise.regex import routes, tree
from samewise.regex.limits import OutOfSteps
from samewise.regex.matcher import Automaton, Backtracker
from samewise.regex.printer import ECMASCRIPT, spell

_HARMLESS = 8
"""A text of at most this many characters cannot hang any engine."""


def own_search(pattern: tree.Term) -> Callable[[str], bool]:
    """A search function for the pattern that uses only our own matchers."""
    found: list[tuple[Automaton | Backtracker, bool]] = []
    for term, negated in routes.parts(pattern):
        program = routes.program(term)
        if tree.needs_backtracking(term):
            found.append((Backtracker(program.code, program.bounds, program.slots), negated))
        else:
            found.append((Automaton(program.code, program.bounds), negated))
    return lambda text: all(matcher.search(text) != negated for matcher, negated in found)


def guarded(pattern: Callable[[], tree.Term | None], engine: Any) -> Callable[[str], bool]:
    """A search function that uses the regress `engine` where that is safe, or else our matchers.

    `pattern` gives the parsed pattern, and is called only when a text is long enough to matter.
    """

    @functools.cache
    def longest() -> float:
        if (term := pattern()) is None:
            return math.inf
        is_linear = routes.route(term) in (routes.Route.NATIVE, routes.Route.NATIVE_IF_SHORT)
        return routes.SHORT if is_linear else _HARMLESS

    own = functools.cache(lambda: own_search(pattern() or tree.Series(())))

    def search(text: str) -> bool:
        is_safe = len(text) <= _HARMLESS or len(text) <= longest()
        return engine.find(text) is not None if is_safe else own()(text)

    return search


@functools.lru_cache(maxsize=1024)
def _search(pattern: tree.Pattern) -> Callable[[str], bool]:
    import regress

    return guarded(lambda: pattern.tree, regress.Regex(spell(pattern.tree, ECMASCRIPT), "u"))


def matches(pattern: tree.Pattern, text: str) -> bool:
    """Whether the pattern is found in a name that the schema itself lists.

    Running out of steps counts as no match, since any document with that name is refused.
    """
    try:
        return _search(pattern)(text)
    except OutOfSteps:
        return False
