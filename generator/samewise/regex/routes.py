"""Chooses, for every language alike, what runs a pattern so that no text can hang it."""

import functools
from collections.abc import Callable
from enum import StrEnum

from samewise.regex import tree
from samewise.regex.ambiguity_bound import is_linear
from samewise.regex.program import Program, compile_program

SHORT = 10_000
"""The longest text, in characters, on which no engine runs out of stack."""
_LEAST_COUNTED = 100


class Route(StrEnum):
    """What runs a pattern in a language whose own engine backtracks."""

    NATIVE = "native"
    """The language's engine, which is proven to need linear time and a bounded stack."""
    NATIVE_IF_SHORT = "short"
    """The language's engine for a short text, and our automaton for a long one."""
    AUTOMATON = "automaton"
    BACKTRACKER = "backtracker"
    """Our backtracker, which gives up after a fixed budget of steps."""


def parts(pattern: tree.Term) -> list[tuple[tree.Term, bool]]:
    """Splits off leading lookaheads, as pairs of a pattern and whether it is negated.

    For example, `^(?!a)b` matches where `^b` matches and `^a` does not.
    """
    start = tree.Edge("start")
    refers = any(isinstance(term, tree.Backreference) for term in tree.walk(pattern))
    if refers or not isinstance(pattern, tree.Series) or pattern.items[:1] != (start,):
        return [(pattern, False)]
    found: list[tuple[tree.Term, bool]] = []
    rest = pattern.items[1:]
    while rest and isinstance(look := rest[0], tree.Look) and not look.behind:
        found.append((tree.Series((start, look.item)), look.negated))
        rest = rest[1:]
    return [*found, (tree.Series((start, *rest)), False)]


def route(pattern: tree.Term, is_flat: Callable[[tree.Repeat], bool] = lambda _: True) -> Route:
    """Chooses the engine that runs a pattern safely.

    `is_flat` says whether the language's engine runs a repeat of one character with no stack.
    """
    if tree.needs_backtracking(pattern):
        return Route.BACKTRACKER
    if not _is_linear(pattern):
        return Route.AUTOMATON

    def stack(term: tree.Term) -> float:
        """How many choices the engine may have to remember."""
        inner = sum(map(stack, tree.children(term))) + 1
        if not isinstance(term, tree.Repeat) or (
            isinstance(term.item, tree.Chars) and is_flat(term)
        ):
            return inner
        return inner * (float("inf") if term.most is None else term.most)

    return Route.NATIVE if stack(pattern) <= 10 * SHORT else Route.NATIVE_IF_SHORT


def program(pattern: tree.Term) -> Program:
    """Compiles the pattern for our backtracker if it needs one, or else for our automaton."""
    if tree.needs_backtracking(pattern):
        return compile_program(pattern)
    return compile_program(_greedy(pattern), _LEAST_COUNTED)


_is_linear = functools.lru_cache(maxsize=4096)(is_linear)


def _greedy(term: tree.Term) -> tree.Term:
    match term:
        case tree.Series(items) | tree.Either(items):
            return type(term)(tuple(map(_greedy, items)))
        case tree.Repeat(item, least, most):
            return tree.Repeat(_greedy(item), least, most)
        case _:
            return term
