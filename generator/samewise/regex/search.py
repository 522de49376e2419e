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
"""So few characters cannot hang any engine."""


def own_search(pattern: tree.Term) -> Callable[[str], bool]:
    """With our matchers alone."""
    found: list[tuple[Automaton | Backtracker, bool]] = []
    for term, negated in routes.parts(pattern):
        program = routes.program(term)
        if tree.needs_backtracking(term):
            found.append((Backtracker(program.code, program.bounds, program.slots), negated))
        else:
            found.append((Automaton(program.code, program.bounds), negated))
    return lambda text: all(matcher.search(text) != negated for matcher, negated in found)


def guarded(pattern: Callable[[], tree.Term | None], engine: Any) -> Callable[[str], bool]:
    """With a regress `engine` wherever that is safe. `pattern` is asked for only when needed."""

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
    """Whether a name that the schema itself spells out matches. One that no matcher can settle is
    refused in any document, so it may as well not."""
    try:
        return _search(pattern)(text)
    except OutOfSteps:
        return False
