"""Puts an object's related members in order: an end after its start, a maximum above a minimum."""

import re
from itertools import permutations

from samewise.oracle.assertions import is_number
from samewise.sampling.believable.subjects import phrase, stage
from samewise.support.json import Json

_OPPOSITES = {
    "min": "max", "minimum": "maximum", "low": "high", "lower": "upper", "start": "end",
    "begin": "end", "from": "to", "first": "last", "gte": "lte", "gt": "lt", "net": "gross",
    "subtotal": "total",
}  # fmt: skip
_MOMENT = re.compile(r"\d{4}-\d\d-\d\d|\d\d:\d\d")
_MOST_COMPARED = 24


def in_order(members: dict[str, Json]) -> dict[str, Json]:
    """The object, with the values of each such pair exchanged if they were the wrong way round."""
    found = dict(members)
    numbers = {phrase(name): name for name, value in members.items() if is_number(value)}
    for words, name in numbers.items():
        opposite = "_".join(_OPPOSITES.get(word, word) for word in words.split("_"))
        low, high = found[name], found[numbers.get(opposite, name)]
        if is_number(low) and is_number(high) and low > high:
            found[name], found[numbers[opposite]] = high, low
    stages = {
        name: step
        for name, value in members.items()
        if _shape(value) and (step := stage(phrase(name))) is not None
    }
    for early, late in permutations(sorted(stages, key=stages.__getitem__)[:_MOST_COMPARED], 2):
        is_pair = stages[early] < stages[late] and _shape(found[early]) == _shape(found[late])
        if is_pair and str(found[early]) > str(found[late]):
            found[early], found[late] = found[late], found[early]
    return found


def _shape(value: Json) -> str:
    """The same for two moments that are written alike, and empty for what is no moment."""
    if type(value) is int and 10**9 <= value < 10**13:
        return "0" * len(str(value))
    return re.sub(r"\d", "0", value[:11]) if isinstance(value, str) and _MOMENT.match(value) else ""
