"""Words a type's name from the steps that lead to it, as a person would."""

import re
from collections.abc import Iterator, Sequence

from samewise.schema.titles import MAX_NAME
from samewise.support.identifiers import word_set

_FIRST_TRIED = 2
_IRREGULAR = {"children": "child", "people": "person", "indices": "index", "criteria": "criterion"}
_NOT_PLURAL = word_set("alias analytics always atlas bias canvas cors https kubernetes news series")
_DROP_ES = ("sses", "shes", "xes", "tches", "nches", "aches", "rches", "iases", "tuses", "buses")
_KEEP_E = ("caches", "cookies", "movies", "ties")
_WORD = re.compile(r"[A-Z]+s?(?![a-z])\d*|.[^A-Z]*")


def singular(name: str) -> str | None:
    """The name with its last word in the singular, if that word is surely a plural."""
    *others, last = _WORD.findall(name)
    word = last.lower()
    if word in _IRREGULAR:
        return "".join(others) + _IRREGULAR[word].title()
    if len(word) < 3 or word in _NOT_PLURAL or not re.search("[^siu]s$|^[A-Z]+s$", last):
        return None
    if word.endswith("ies") and word not in _KEEP_E:
        return f"{name[:-3]}y"
    return name[:-2] if word.endswith(_DROP_ES) and word not in _KEEP_E else name[:-1]


def joined(name: str, step: str) -> str:
    """`Order` and `OrderStatus` are `OrderStatus`: words are not said twice in a row."""
    first, second = _WORD.findall(name), _WORD.findall(step)
    shared = (n for n in range(len(second) - 1, 0, -1) if first[-n:] == second[:n])
    return name + "".join(second[next(shared, 0) :])


def shortened(name: str) -> str:
    """A long name, less whole words from its middle."""
    found = _WORD.findall(name)
    while len(found) > 2 and sum(map(len, found)) > MAX_NAME:
        del found[max(len(found) // 3, 1)]
    return "".join(found)


def brief_names(anchor: str, steps: Sequence[str]) -> Iterator[str]:
    """The anchor and its last steps, then with more of them in case that is taken."""
    for count in range(min(_FIRST_TRIED, len(steps)), len(steps) + 1):
        name = anchor
        for step in steps[len(steps) - count :]:
            name = joined(name, step)
        yield shortened(name)
