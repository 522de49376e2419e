"""The oracle's regular expressions: ECMA-262 with the `u` flag, matched by regress."""

import functools

import regress

from samewise.regex.parser import syntax_tree
from samewise.regex.printer import ECMASCRIPT, spell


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
