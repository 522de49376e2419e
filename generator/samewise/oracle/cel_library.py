"""What the CEL interpreter lacks or is lax about: decimals, Kubernetes' lists, times as text.

Times cross into Python as text, since the binding would cut them to microseconds.
"""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any

from samewise.oracle import cel_decimals
from samewise.oracle.cel_tokens import reach, tokens
from samewise.oracle.date_times import is_listed
from samewise.support.json import INT64_MAX, INT64_MIN

ZEROES = ("0", "0.0", "['d', '0s']")
"""What the sum of no items may be. The interpreter is not told the types."""
EMPTY_SUMS = Counter[str]()
"""Counts them, so that a caller can tell whether its choice of zero mattered."""
_TIMESTAMP = re.compile(
    r"(\d{4}-\d\d-\d\d[Tt]\d\d:\d\d:\d\d(?:\.\d{1,9})?)(?:(?<=\.\d{9})\d+)?([Zz]|[-+]\d\d:\d\d)",
    re.ASCII,
)
_PART = r"(\d+\.?\d{0,18}|\.\d{1,18})\d*(h|m|s|ms|us|ns)(?![a-z])"
_UNITS = {"h": 3600 * 10**9, "m": 60 * 10**9, "s": 10**9, "ms": 10**6, "us": 10**3, "ns": 1}
_PACKED = (
    ".map(e_, type(e_) == type(timestamp(0)) ? ['t', string(e_)]"
    " : type(e_) == type(duration('0')) ? ['d', string(e_)] : e_)"
)
_UNPACKED = (
    ".map(e_, type(e_) != type([]) ? e_ : size(e_) == 3 ? e_[2]"
    " : e_[0] == 't' ? timestamp(e_[1]) : duration(e_[1]))[0]"
)
_PLAIN = "(type(e_) == type('') ? samewise_{}(e_) : e_)"
_DATE_TIMES_PACKED = (
    f".map(e_, {is_listed('e_')} ? ['t', string(timestamp(samewise_timestamp(e_))), e_] : e_)"
)


def sums(rule: str) -> int:
    """How many calls of `sum` the rule has."""
    return sum(name == "sum" for _, name in _calls(tokens(rule)))


def _calls(items: Sequence[Any]) -> list[tuple[int, str]]:
    return [(i, t.text) for i, (t, after) in enumerate(pairwise(items)) if after.text == "("]


def rewritten(rule: str, zeroes: Sequence[str], has_date_times: bool) -> str:
    """The rule in terms of `functions`. `zeroes` has one for each sum."""
    packed = (_DATE_TIMES_PACKED if has_date_times else "") + _PACKED
    items, edits, spare = tokens(rule), [], iter(zeroes)
    for index, name in _calls(items):
        last = min(reach(items, index + 1, 1, frozenset()) + 1, len(items) - 1)
        token, closing = items[index], items[last]
        is_method = index > 0 and items[index - 1].text == "."
        if name in ("timestamp", "duration") and not is_method:
            edits.append((token.start, items[index + 1].end, f"{name}(["))
            edits.append((closing.start, closing.end, f"].map(e_, {_PLAIN.format(name)})[0])"))
        elif name in ("sum", "min", "max", "isSorted") and is_method:
            call = f"{packed}.samewise_{name}([{next(spare) if name == 'sum' else 0}]){_UNPACKED}"
            edits.append((items[index - 1].start, closing.end, call))
    for start, end, text in sorted(edits, reverse=True):
        rule = rule[:start] + text + rule[end:]
    return rule


def functions(cel: Any) -> list[Any]:
    """The declarations of the functions that `rewritten` calls, for the `cel` module."""

    def declared(name: str, body: Any, *, is_member: bool) -> Any:
        kind = cel.Type.LIST if is_member else cel.Type.STRING
        overload = cel.Overload(name, kind, [kind] * (1 + is_member), is_member, body)
        return cel.FunctionDecl(f"samewise_{name}", [overload])

    of_text = {"timestamp": _timestamp, "duration": _duration}
    of_lists = {
        "sum": _sum,
        "min": lambda items, _: [min(_some(items), key=_rank)],
        "max": lambda items, _: [max(_some(items), key=_rank)],
        "isSorted": lambda items, _: [not any(a > b for a, b in pairwise(map(_rank, _all(items))))],
        "decimal": cel_decimals.applied,
        "rounding": cel_decimals.applied_in_doubles,
    }
    return [
        *(declared(name, body, is_member=False) for name, body in of_text.items()),
        *(declared(name, body, is_member=True) for name, body in of_lists.items()),
    ]


def _timestamp(text: str) -> str:
    """The interpreter would also take spaces, short fields and parts of a nanosecond."""
    found = _TIMESTAMP.fullmatch(text)
    return found[1] + found[2] if found else "no timestamp"


def _nanoseconds(duration: str) -> int | None:
    body = re.sub("^[-+]", "", duration)
    if body != "0" and (not body or re.sub(_PART, "", body, flags=re.ASCII)):
        return None
    parts = re.findall(_PART, body, re.ASCII)
    total = sum(int(Fraction(re.sub(r"^0+(?=\d)", "", n)[:60]) * _UNITS[unit]) for n, unit in parts)
    return -total if duration[0] == "-" else total


def _duration(text: str) -> str:
    """CEL holds a duration in 64 bits, though the interpreter reads longer ones."""
    total = _nanoseconds(text)
    return "no duration" if total is None else _spelled(_checked(total))


def _spelled(nanoseconds: int) -> str:
    return "{}{}s{}ns".format("-" * (nanoseconds < 0), *divmod(abs(nanoseconds), 10**9))


def _checked(total: Any) -> Any:
    if isinstance(total, int) and not INT64_MIN <= total <= INT64_MAX:
        raise ValueError("overflow")
    return total


def _all(items: list[Any]) -> list[Any]:
    for item in items:
        if item is None or isinstance(item, bytes | bytearray):
            raise ValueError("null_type" if item is None else "overflow")
    return items


def _some(items: list[Any]) -> list[Any]:
    if not items:
        raise ValueError("it must not be empty")
    return _all(items)


def _rank(item: Any) -> Any:
    if not isinstance(item, list):
        return item
    if item[0] == "d":
        return _nanoseconds(item[1])
    whole, _, fraction = item[1].removesuffix("Z").partition(".")
    return [*map(int, re.split(r"\D", whole))], Fraction(f"0.{fraction}0")


def _sum(items: list[Any], zero: list[Any]) -> list[Any]:
    total = 0
    EMPTY_SUMS[""] += not items
    for item in _all(items):
        total = _checked(total + _rank(item))
    return [["d", _spelled(total)] if isinstance(items[0], list) else total] if items else zero
