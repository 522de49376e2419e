"""Finds the refusals of a text that only a member which a later duplicate replaces has earned."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field

from samewise.oracle.text import MAX_BYTES, MAX_DEPTH
from samewise.support.numbers import NumberRefused, read_number

_TOKEN = re.compile(
    r'("[^"\\]*(?:\\.[^"\\]*)*"?)(\s*:)?|[\[\]{}]|-?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?',
    re.DOTALL,
)


@dataclass(slots=True)
class _Container:
    """An array or object that is being read. An array's items all count as one member."""

    key: str | None = None
    faulty: set[str | None] = field(default_factory=set)
    """The members so far that hold a fault, and have not been replaced."""


def hold_the_only_fault(document: bytes, keyword: str) -> bool:
    """Whether the depth or the number that the text is refused for lies only in such members."""
    if keyword == "syntax" or len(document) > MAX_BYTES:
        return False
    containers = [_Container()]
    for token in _TOKEN.finditer(document.decode()):
        inner = containers[-1]
        if token[2]:
            inner.key = token[1]
            with suppress(ValueError):
                inner.key = json.loads(token[1])
            inner.faulty.discard(inner.key)
        elif token[0] in "[{":
            if keyword == "limit" and len(containers) > MAX_DEPTH:
                inner.faulty.add(inner.key)
            containers.append(_Container())
        elif token[0] in "]}":
            if len(containers) == 1:
                return False
            if containers.pop().faulty:
                containers[-1].faulty.add(containers[-1].key)
        elif not token[1] and _fault_of(token[0]) == keyword:
            inner.faulty.add(inner.key)
    return not any(container.faulty for container in containers)


def _fault_of(literal: str) -> str | None:
    try:
        read_number(literal)
    except NumberRefused as refusal:
        return refusal.keyword
    return None
