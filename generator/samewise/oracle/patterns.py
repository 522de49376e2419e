"""The oracle's regular expressions: ECMA-262 with the `u` flag, matched by regress."""

import functools
from collections.abc import Callable
from contextlib import suppress

import regress

from samewise.regex.limits import OutOfSteps
from samewise.regex.parser import PatternError, parse, syntax_tree
from samewise.regex.printer import ECMASCRIPT, spell
from samewise.regex.search import guarded
from samewise.regex.tree import Term


@functools.lru_cache(maxsize=4096)
def compiled(pattern: str) -> regress.Regex:
    """Raises ValueError for what is not a regular expression.

    regress reads the text itself, so that a slip in our parser cannot hide. Ours only re-spells
    what `u` forbids and we tolerate: a needless escape, or a lone bracket.
    """
    try:
        return regress.Regex(pattern, "u")
    except regress.RegressError:
        respelled = spell(syntax_tree(pattern), ECMASCRIPT)
    try:
        return regress.Regex(respelled, "u")
    except regress.RegressError as error:
        raise ValueError(str(error)) from None


@functools.lru_cache(maxsize=4096)
def _search(pattern: str) -> Callable[[str], bool]:
    def term() -> Term | None:
        with suppress(PatternError):
            return parse(pattern).tree
        return None

    return guarded(term, compiled(pattern))


UNSETTLED: set[str] = set()
"""The strings on which some pattern has run out of steps. They count as mismatches meanwhile."""


def is_found(pattern: str, text: str) -> bool:
    """A text that could hang regress goes to the matchers that generated code uses."""
    try:
        return _search(pattern)(text)
    except OutOfSteps:
        UNSETTLED.add(text)
        return False
