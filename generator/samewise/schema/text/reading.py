"""Turns a JSON or YAML schema file into a JSON value, and finds the line of a pointer in it."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from samewise.schema.text.lines import JsonLines
from samewise.support.errors import SamewiseError
from samewise.support.files import read_text
from samewise.support.json import Json, join_pointer, split_pointer
from samewise.support.numbers import NumberRefused, read_number

if TYPE_CHECKING:
    from samewise.schema.text.yaml import YamlLines

MAX_BYTES = 128 * 1024 * 1024
MAX_DEPTH = 200
MAX_EXPANDED_BYTES = 16 * 1024 * 1024
"""How much YAML's aliases may add to a file."""

_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?|[{}\[\],]')
_CONTAINERS = frozenset({dict, list})
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True, eq=False)
class Source:
    """A schema's text, under the name that messages call it by."""

    name: str
    text: str
    prefix: str = ""
    """The pointer to the part of the text that is meant, for a file bundled inside another."""

    @property
    def is_yaml(self) -> bool:
        return self.name.lower().endswith((".yaml", ".yml"))

    def line_of(self, pointer: str) -> int:
        """The line of the value at `pointer`, or of its nearest ancestor that the text has."""
        return self._lines.line_of(split_pointer(self.prefix + pointer))

    @cached_property
    def _lines(self) -> "JsonLines | YamlLines":
        if self.is_yaml:
            from samewise.schema.text import yaml

            return yaml.YamlLines(self.text)
        return JsonLines(self.text)

    def error(self, pointer: str, cause: str, fix: str | None = None) -> SamewiseError:
        line = self.line_of(pointer)
        return SamewiseError(
            cause, file=self.name, line=line, pointer=self.prefix + pointer, fix=fix
        )


def read_source(path: Path) -> Source:
    return Source(str(path), read_text(path, MAX_BYTES))


def parse(source: Source) -> Any:
    """The value of a schema's text, with numbers read as they are in documents."""
    if source.is_yaml:
        from samewise.schema.text import yaml

        limit = len(source.text) + MAX_EXPANDED_BYTES
        ((_, value),) = yaml.parse(source.name, source.text, MAX_DEPTH, limit, _number)
        return _normalised(value, "", source)
    doubts: list[object] = re.findall(r"(?i)\\ud[89a-f]", source.text)

    def number(spelling: str) -> int | float | NumberRefused:
        if isinstance(found := _number(spelling), NumberRefused):
            doubts.append(found)
        return found

    try:
        value = json.loads(source.text, parse_int=number, parse_float=number, parse_constant=number)
    except (json.JSONDecodeError, RecursionError) as error:
        _refuse_if_deep(source)
        assert isinstance(error, json.JSONDecodeError)
        cause = f"not JSON: {error.msg} (column {error.colno})"
        raise SamewiseError(cause, file=source.name, line=error.lineno) from None
    level = [value]
    for _ in range(MAX_DEPTH):
        holders = (x.values() if type(x) is dict else x for x in level if type(x) in _CONTAINERS)
        level = [inner for holder in holders for inner in holder if type(inner) in _CONTAINERS]
    if level:
        _refuse_if_deep(source)
    return _normalised(value, "", source) if doubts else value


def _number(spelling: str) -> int | float | NumberRefused:
    """A refusal stands in the value until its place is known."""
    if spelling[-1].isalpha():
        return NumberRefused("range", "a number that no binary64 holds")
    try:
        return read_number(spelling)
    except NumberRefused as refusal:
        return refusal


def _refuse_if_deep(source: Source) -> None:
    depth = 0
    for token in _TOKEN.finditer(source.text):
        depth += (token[0] in "{[") - (token[0] in "}]")
        if depth > MAX_DEPTH:
            line = source.text.count("\n", 0, token.start()) + 1
            cause, fix = (
                f"nested deeper than the limit of {MAX_DEPTH}",
                "move inner schemas to $defs",
            )
            raise SamewiseError(cause, file=source.name, line=line, fix=fix) from None


def _normalised(value: Any, pointer: str, source: Source) -> Json:
    if isinstance(value, dict):
        for key in value:
            _normalised(key, pointer, source)
        return {k: _normalised(v, join_pointer(pointer, k), source) for k, v in value.items()}
    if isinstance(value, list):
        return [_normalised(item, f"{pointer}/{i}", source) for i, item in enumerate(value)]
    if isinstance(value, NumberRefused):
        fix = "write a finite number" if value.keyword == "range" else "write it more briefly"
        raise source.error(pointer, value.cause, fix)
    if isinstance(value, str) and _SURROGATE.search(value):
        raise source.error(pointer, "a string with half a surrogate pair", "escape whole pairs")
    result: Json = value
    return result
