"""Reads the file of changes that were agreed, and marks them."""

import tomllib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from samewise.diff.changes import Change
from samewise.schema.text.reading import parse, read_source
from samewise.support.errors import SamewiseError

_KEYS = ("id", "pointer", "reason")
_SHAPE = "write a list whose items each have an id, a pointer and a reason, and may have a file"


class Agreed:
    """The `--accept` file: a list of agreed changes, which may sit under one key, as in TOML."""

    def __init__(self, path: Path) -> None:
        source = self._source = read_source(path)
        value: Any
        try:
            value = tomllib.loads(source.text) if path.suffix.lower() == ".toml" else parse(source)
        except tomllib.TOMLDecodeError as error:
            raise SamewiseError(f"not TOML: {error}", file=str(path)) from None
        self._holder = ""
        if isinstance(value, dict) and len(value) == 1:
            ((key, value),) = value.items()
            self._holder = f"/{key}"
        if not isinstance(value or [], list):
            raise SamewiseError("this is no list of changes", file=str(path), fix=_SHAPE)
        self._items: list[dict[str, str]] = value or []
        for index, item in enumerate(self._items):
            given = item if isinstance(item, dict) else {}
            faults = [f"has no {k}" for k in _KEYS if not isinstance(given.get(k), str)]
            faults += (f"has the unknown key {k!r}" for k in given if k not in (*_KEYS, "file"))
            if faults or not item["reason"].strip():
                raise self._error(index, f"this change {(*faults, 'has no reason')[0]}", _SHAPE)

    def _error(self, index: int, cause: str, fix: str) -> SamewiseError:
        if self._source.name.lower().endswith(".toml"):
            return SamewiseError(f"item {index + 1}: {cause}", file=self._source.name, fix=fix)
        return self._source.error(f"{self._holder}/{index}", cause, fix)

    def marked(self, changes: Sequence[Change]) -> list[Change]:
        """The changes, with `accepted` set on those that the file lists.

        An item that matches no change is an error, so that the list cannot outlive its changes.
        """
        found = list(changes)
        for index, item in enumerate(self._items):
            wanted = item["id"], item["pointer"].removeprefix("#")
            rows = [
                row
                for row, change in enumerate(changes)
                if wanted in change.names
                and change.location.file.endswith(str(item.get("file", "")))
            ]
            if not rows:
                cause = f"no change matches {wanted[0]} at #{wanted[1]}"
                raise self._error(index, cause, "correct it, or remove it if it has been released")
            for row in rows:
                found[row] = replace(changes[row], accepted=item["reason"])
        return found
