"""Finds the `date-time` strings of a document, which rules order as instants.

The interpreter holds them as it holds any string. So it is given the list of their texts, and each
comparison is rewritten to look its operands up there.
"""

import itertools
import re
from collections.abc import Iterator

from samewise.oracle.cel_tokens import reach, tokens
from samewise.oracle.fields import AppliedValue
from samewise.oracle.validator import Outcome
from samewise.schema.subschemas import REFERENCES

VARIABLE = "samewise_date_times"
"""The interpreter's name for the list."""

_ORDERINGS = frozenset({"<", "<=", ">", ">="})
_LOOSER = _ORDERINGS | {"==", "!=", "in", "&&", "||", "?", ":", ","}
_OF_LISTS = frozenset({"min", "max", "isSorted"})
_MAKE_TEXT = frozenset({"trim", "lowerAscii", "upperAscii"})
_LITERAL = re.compile(r"\d{4}-\d\d-\d\d[Tt]\d\d:\d\d:\d\d(\.\d+)?([Zz]|[-+]\d\d:\d\d)", re.ASCII)


def orders_values(rule: str) -> bool:
    """Whether the rule has a `<` or its like, or a `min`, `max` or `isSorted`."""
    return any(token.text in _ORDERINGS or token.text in _OF_LISTS for token in tokens(rule))


def literals(rule: str) -> Iterator[str]:
    """The rule's own strings that are written as a `date-time`."""
    texts = (token.text.lstrip("rR").strip("'\"") for token in tokens(rule))
    return (text for text in texts if _LITERAL.fullmatch(text))


def is_date_time(place: AppliedValue) -> bool | None:
    """Whether the string's schema gives it that format; None if that depends on the branch."""
    if not any(map(_states_it, place.applied)):
        return False
    inner = {part for outcome in place.firm for _, step, part in outcome.parts if step is None}
    return any(_always_is(outcome) for outcome in place.firm if outcome not in inner) or None


def _states_it(outcome: Outcome) -> bool:
    return outcome.site.written.get("format") == "date-time"


def _under(outcome: Outcome, *keywords: str) -> list[Outcome]:
    return [part for keyword, _, part in outcome.parts if keyword in keywords]


def _always_is(outcome: Outcome) -> bool:
    choices = (_under(outcome, keyword) for keyword in ("anyOf", "oneOf"))
    of_strings = ([part for part in parts if not _takes_no_string(part)] for parts in choices)
    return (
        _states_it(outcome)
        or any(map(_always_is, _under(outcome, "allOf", *REFERENCES)))
        or any(parts and all(map(_always_is, parts)) for parts in of_strings)
    )


def _takes_no_string(outcome: Outcome) -> bool:
    inner = _under(outcome, "allOf", *REFERENCES)
    return "type" in outcome.faults or any(map(_takes_no_string, inner))


def is_listed(name: str) -> str:
    """CEL for whether a variable holds one of the date-times."""
    return f"(type({name}) == type('') && {name} in {VARIABLE})"


def with_instants(rule: str) -> str:
    """The rule, with each `<` and its like comparing two date-times as timestamps."""
    items = tokens(rule)
    for index, token in enumerate(items):
        if token.text not in _ORDERINGS:
            continue
        first, last = (reach(items, index, way, _LOOSER) for way in (-1, 1))
        while first > 1 and items[first - 1].text in ("==", "!=", "in"):  # They group to the left.
            first = reach(items, first - 1, -1, _LOOSER)
        start, end = items[first].start, items[last].end
        left, right = map(with_instants, (rule[start : token.start], rule[token.end : end]))
        compared = f"{left}{token.text}{right}"
        if _MAKE_TEXT.isdisjoint(item.text for item in items[first:last]):
            are_times = f"{is_listed('a_')} && {is_listed('b_')}"
            as_times, as_is = f"timestamp(a_) {token.text} timestamp(b_)", f"a_ {token.text} b_"
            chosen = f"{are_times} ? {as_times} : {as_is}"
            pair = f"[[({left}\n), ({right}\n)]]"
            compared = f"{pair}.map(p_, cel.bind(a_, p_[0], cel.bind(b_, p_[1], {chosen})))[0]"
        return _rest(rule[:start], f"({compared})", rule[end:])
    return rule


def _rest(before: str, done: str, after: str) -> str:
    """Rewrites the other comparisons, with a name standing in for the one that is done."""
    marks = (f"samewise_done_{number}_" for number in itertools.count())
    mark = next(mark for mark in marks if mark not in before + after)
    return with_instants(f"{before}{mark}{after}").replace(mark, done)
