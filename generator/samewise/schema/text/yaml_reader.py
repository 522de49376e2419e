"""Sets ruamel's reader to YAML 1.2's core schema, from which it strays."""

import re
from collections.abc import Callable
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.nodes import ScalarNode
from ruamel.yaml.resolver import VersionedResolver
from ruamel.yaml.scanner import Scanner, ScannerError
from ruamel.yaml.tag import Tag

from samewise.support.numbers import json_literal

TAG = "tag:yaml.org,2002:"
_CORE = {
    "null": "null|Null|NULL|~|",
    "bool": "true|True|TRUE|false|False|FALSE",
    "int": "[-+]?[0-9]+|0o[0-7]+|0x[0-9a-fA-F]+",
    "float": r"[-+]?((\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?|\.(inf|Inf|INF))"
    r"|\.(nan|NaN|NAN)",
    "merge": "<<",
}
_PLAIN = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _CORE.items()))


def reader() -> YAML:
    yaml = YAML(typ="safe", pure=True)
    yaml.Scanner, yaml.Resolver = _Scanner, _Resolver
    yaml.composer.warn_double_anchors = False
    return yaml


def scalar(kind: str, text: str, number: Callable[[str], object]) -> Any:
    """The value of a null, bool, int or float. Raises ValueError if the text is none."""
    if not re.fullmatch(_CORE[kind], text):
        raise ValueError(text)
    if kind in ("null", "bool"):
        return None if kind == "null" else text.lower() == "true"
    return number(_as_json(text))


def _as_json(number: str) -> str:
    """A number with the same digits, as JSON spells it."""
    if number[:2] in ("0o", "0x"):
        return str(int(number, 0))
    return repr(float(number.replace(".", ""))) if number[-1].isalpha() else json_literal(number)


class _Resolver(VersionedResolver):
    """Types a plain scalar by the core schema alone."""

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        if kind is ScalarNode and implicit[0]:
            found = _PLAIN.fullmatch(value)
            return Tag(suffix=TAG + ((found and found.lastgroup) or "str"))
        return super().resolve(kind, value, implicit)


class _Scanner(Scanner):
    """Takes a tab for white space wherever it does not indent, and any 1.x for 1.2."""

    def scan_to_next_token(self) -> None:
        text = self.reader
        while True:
            line, is_first = text.line, not text.column
            super().scan_to_next_token()
            ahead = self._blanks()
            is_indent = is_first or text.line > line
            if not ahead or (is_indent and text.peek(ahead) not in "#\r\n\0"):
                return
            text.forward(ahead)

    def scan_plain_spaces(self, indent: Any, start_mark: Any) -> Any:
        text, blanks = self.reader, self.reader.prefix(self._blanks())
        text.forward(len(blanks))
        if text.peek() in "\r\n":
            return super().scan_plain_spaces(indent, start_mark)
        return [blanks] if blanks else []

    def scan_block_scalar_ignored_line(self, start_mark: Any) -> Any:
        self.reader.forward(self._blanks())
        return super().scan_block_scalar_ignored_line(start_mark)

    def scan_yaml_directive_value(self, start_mark: Any) -> tuple[int, int]:
        if super().scan_yaml_directive_value(start_mark)[0] != 1:
            raise ScannerError(None, None, "only YAML 1.x is read", start_mark)
        self.yaml_version = (1, 2)
        return 1, 2

    def _blanks(self) -> int:
        count = 0
        while self.reader.peek(count) in " \t":
            count += 1
        return count
