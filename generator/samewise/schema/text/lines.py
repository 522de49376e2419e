"""Finds the line at which a JSON text writes the value at a pointer."""

import json
import re
from bisect import bisect_left

_SPACE = re.compile(r"[\s,:]*")
_SKIPPER = json.JSONDecoder(parse_int=len, parse_float=len)


class JsonLines:
    """For valid JSON. A container is scanned once, when a pointer first leads into it."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._breaks = [found.start() for found in re.finditer("\n", text)]
        self._members: dict[int, dict[str, tuple[int, int]]] = {}

    def line_of(self, steps: list[str]) -> int:
        shown = start = self._after(0)
        for step in steps:
            if start not in self._members:
                self._members[start] = self._scan(start)
            if step not in self._members[start]:
                break
            shown, start = self._members[start][step]
        return bisect_left(self._breaks, shown) + 1

    def _after(self, offset: int) -> int:
        found = _SPACE.match(self._text, offset)
        return found.end() if found else offset

    def _scan(self, start: int) -> dict[str, tuple[int, int]]:
        """For each member or item: where it is written, and where its value starts."""
        text, found = self._text, dict[str, tuple[int, int]]()
        at = self._after(start + 1)
        while text[start] in "{[" and text[at] not in "}]":
            key, value = str(len(found)), at
            if text[start] == "{":
                key, end = _SKIPPER.raw_decode(text, at)
                value = self._after(end)
            found[key] = at, value
            at = self._after(_SKIPPER.raw_decode(text, value)[1])
        return found
