"""Turns a JSON or YAML schema file into a JSON value, and finds the line of a pointer in it."""

import json
import math
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from samewise.support.errors import SamewiseError
from samewise.support.files import read_text
from samewise.support.json import INT64_MIN, UINT64_MAX, Json, join_pointer, split_pointer

MAX_BYTES = 16 * 1024 * 1024
MAX_DEPTH = 200

_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?|[{}\[\],]')
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True, slots=True, eq=False)
class Source:
    """A schema's text, under the name that messages call it by."""

    name: str
    text: str

    @property
    def is_yaml(self) -> bool:
        return self.name.lower().endswith((".yaml", ".yml"))

    def line_of(self, pointer: str) -> int:
        """The line of the value at `pointer`, or of its nearest ancestor that the text has."""
        if self.is_yaml:
            from samewise.schema import yaml

            return yaml.line_of(self.text, split_pointer(pointer))
        return self.text.count("\n", 0, _offset_of(self.text, split_pointer(pointer))) + 1

    def error(self, pointer: str, cause: str, fix: str | None = None) -> SamewiseError:
        line = self.line_of(pointer)
        return SamewiseError(cause, file=self.name, line=line, pointer=pointer, fix=fix)


def read_source(path: Path) -> Source:
    return Source(str(path), read_text(path, MAX_BYTES))


def parse(source: Source) -> Json:
    """The value of a schema's text, with numbers read as they are in documents."""
    if source.is_yaml:
        from samewise.schema import yaml

        return _normalised(yaml.parse(source.name, source.text, MAX_DEPTH, MAX_BYTES), "", source)
    depth = 0
    for token in _TOKEN.finditer(source.text):
        depth += (token[0] in "{[") - (token[0] in "}]")
        if depth > MAX_DEPTH:
            line = source.text.count("\n", 0, token.start()) + 1
            raise SamewiseError(
                f"nested deeper than the limit of {MAX_DEPTH}",
                file=source.name,
                line=line,
                fix="move inner schemas to $defs",
            )
    try:
        value = json.loads(source.text, parse_int=lambda s: int(s) if len(s) < 22 else float(s))
    except json.JSONDecodeError as error:
        cause = f"not JSON: {error.msg} (column {error.colno})"
        raise SamewiseError(cause, file=source.name, line=error.lineno) from None
    return _normalised(value, "", source)


def _normalised(value: Any, pointer: str, source: Source) -> Json:
    if isinstance(value, dict):
        for key in value:
            _normalised(key, pointer, source)
        return {k: _normalised(v, join_pointer(pointer, k), source) for k, v in value.items()}
    if isinstance(value, list):
        return [_normalised(item, f"{pointer}/{i}", source) for i, item in enumerate(value)]
    if isinstance(value, int) and not INT64_MIN <= value <= UINT64_MAX:
        value = float(value) if value.bit_length() < 1024 else math.inf
    if isinstance(value, float) and not math.isfinite(value):
        raise source.error(pointer, "a number that no binary64 holds", "write a finite number")
    if isinstance(value, str) and _SURROGATE.search(value):
        raise source.error(pointer, "a string with half a surrogate pair", "escape whole pairs")
    result: Json = value
    return result


def _offset_of(text: str, target: list[str]) -> int:
    path: list[str | int | None] = []
    best, best_depth = 0, 0
    for token in _TOKEN.finditer(text):
        mark = token[0]
        if mark in "{[":
            path.append(None if mark == "{" else 0)
        elif mark in "}]":
            path.pop()
            continue
        elif mark == ",":
            path[-1] = path[-1] + 1 if isinstance(path[-1], int) else None
        elif path and path[-1] is None:
            path[-1] = json.loads(mark)
        else:
            continue
        if len(path) >= best_depth and [str(step) for step in path] == target[: len(path)]:
            rest = text[token.end() : token.end() + 200]
            skipped = len(rest) - len(rest.lstrip()) if mark in "[," else 0
            best, best_depth = token.end() + skipped, len(path)
    return best
