"""Gives the engine each pattern: spelled for Rust's regex crate, or as a program of ours."""

from typing import assert_never

from samewise.regex import routes, tree
from samewise.regex.charsets import Ranges
from samewise.regex.tree import Pattern, Term
from samewise.targets.python.speedups.rows import Cells

_EDGES = {"start": "^", "end": "$", "boundary": r"(?-u:\b)"}
_SIGNS = {(0, None): "*", (1, None): "+", (0, 1): "?"}
_SURROGATES = (0xD800, 0xDFFF)
_MOST_RANGES = 20_000
"""The crate writes a counted repeat out, and past this size takes too long to compile it."""


def pattern_row(pattern: Pattern) -> Cells:
    """For each part: whether it must be found, what runs it, and what that is given."""
    cells: list[object] = []
    for term, is_negated in routes.parts(pattern.tree):
        if _suits_the_crate(term):
            # What is left of a pattern such as `.*` is found in every text.
            if (spelled := _spelled(tree.trimmed(term))) or is_negated:
                cells += (not is_negated, "regex", spelled)
        else:
            program = routes.program(term)
            cells += (not is_negated, "program", program.code, program.bounds, program.slots)
    return [cells]


def _suits_the_crate(term: Term) -> bool:
    # The crate's \B for ASCII also matches between the bytes of one character.
    has_inside = tree.Edge("inside") in tree.walk(term)
    return not (has_inside or tree.needs_backtracking(term)) and _size(term) <= _MOST_RANGES


def _size(term: Term) -> int:
    """About how many ranges of bytes the term has, once its counted repeats are written out."""
    if isinstance(term, tree.Chars):
        return sum(1 if high < 128 else 8 for _, high in term.ranges)
    times = max(term.most or 0, term.least + 1) if isinstance(term, tree.Repeat) else 1
    return times * (1 + sum(map(_size, tree.children(term))))


def _spelled(term: Term) -> str:
    """With no shorthand and no bare punctuation, so that nothing depends on the crate's dialect."""
    match term:
        case tree.Chars(ranges):
            return _chars(ranges)
        case tree.Edge(kind):
            return _EDGES[kind]
        case tree.Series(items):
            return "".join(map(_spelled, items))
        case tree.Either(items):
            return f"(?:{'|'.join(map(_spelled, items))})"
        case tree.Repeat(item, least, most):
            is_atom = isinstance(item, tree.Chars | tree.Either)
            count = f"{{{least},{'' if most is None else most}}}"
            body = _spelled(item) if is_atom else f"(?:{_spelled(item)})"
            return body + _SIGNS.get((least, most), count)
        case tree.Capture(item):
            return _spelled(item)
        case tree.Look() | tree.Backreference():
            raise AssertionError("only the backtracker runs this")
        case _:
            assert_never(term)


def _chars(ranges: Ranges) -> str:
    first, last = _SURROGATES  # No text has these, and the crate cannot name them.
    ends = (
        (last + 1 if first <= low <= last else low, first - 1 if first <= high <= last else high)
        for low, high in ranges
    )
    spans = [_char(a) if a == b else f"{_char(a)}-{_char(b)}" for a, b in ends if a <= b]
    if len(spans) == 1 and "-" not in spans[0]:
        return spans[0]
    return f"[{''.join(spans)}]" if spans else "[a&&b]"


def _char(code: int) -> str:
    return chr(code) if code < 128 and chr(code).isalnum() else f"\\x{{{code:x}}}"
