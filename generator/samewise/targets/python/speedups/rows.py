"""The rows of one section of the table. Each is a JSON array on a line of its own."""

import json
import re
from collections import deque
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from samewise.support.json import Json, dumps

Cells = Sequence[Any]
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
# No string of a schema holds half a surrogate pair, so none can be taken for a marked one.
_MARK = "\udc00"
_MARKED = re.compile(r'(?<=[\[,])"\\udc00((?:[^"\\]|\\.)*+)"')


def exactly(value: Json) -> Json:
    """A cell for a schema's value, whose numbers the json module might round."""
    if isinstance(value, float | list | dict):
        return _MARK + dumps(value, separators=(",", ":"))
    return value


class Rows:
    """Numbers each row. One that may refer to itself gets its number before its cells."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self._numbers: dict[Hashable, int] = {}
        self._due: deque[tuple[int, Callable[[], Cells]]] = deque()

    def add(self, cells: Cells) -> int:
        """The number of a row, which equal rows share."""
        line = _line(cells)
        number = self._numbers.setdefault(line, len(self.lines))
        if number == len(self.lines):
            self.lines.append(line)
        return number

    def promise(self, key: Hashable, cells: Callable[[], Cells]) -> int:
        """The number of the row for a key. Its cells are asked for by `finish`."""
        number = self._numbers.setdefault(key, len(self.lines))
        if number == len(self.lines):
            self.lines.append("")
            self._due.append((number, cells))
        return number

    def finish(self) -> list[str]:
        """Every line, with those that were promised."""
        while self._due:
            number, cells = self._due.popleft()
            self.lines[number] = _line(cells())
        return self.lines


def _line(cells: Cells) -> str:
    text = _encode(cells)
    if "\\udc00" in text:
        return _MARKED.sub(lambda found: json.loads(f'"{found[1]}"'), text)
    return text
