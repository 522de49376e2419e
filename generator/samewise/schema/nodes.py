"""A subschema in its place: the file, the pointer and the dialect."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from samewise.schema.dialects import Dialect
from samewise.schema.subschemas import Steps
from samewise.schema.text.reading import Source
from samewise.support.errors import SamewiseError
from samewise.support.json import join_pointer, split_pointer


@dataclass(frozen=True, slots=True, eq=False)
class Document:
    """One schema file, and the URI that it goes by."""

    source: Source
    path: Path | None
    """The file on disk; None for a standard metaschema."""
    uri: str
    version: str = "{}"
    """For second versions of a file's schemas, how their names are made: `{} request`."""
    stem: str | None = None
    """For a schema that a pointer picks out of its file: words that stand for the file's name."""


class Derived(dict[str, Any]):
    """A schema that a front end has made. It knows where the user wrote its original."""

    __slots__ = ("origin",)

    def __init__(self, origin: str, contents: dict[str, Any]) -> None:
        super().__init__(contents)
        self.origin = origin


class Guard(Derived):
    """A schema of ours whose `not` only chooses between branches, so that no rule runs in it."""


class Envelope(Derived):
    """A closed object of ours that holds parameters or headers. It stays closed for a tolerant
    reader, and `readOnly` or `writeOnly` on what it holds takes nothing out of it."""


KNOWN_VALUES = "x-extensible-enum"
"""Lists the strings that have names, where any string is allowed."""
UNKNOWN_TAG = "x-samewise-unknown-tag"
"""Marks the branch that takes the tags which no other has, and names the member."""
WITHHELD = "x-samewise-withheld"
"""Lists the members that are checked and then dropped: the `writeOnly` ones of a response, and with
`http` the `readOnly` ones of a request."""


@dataclass(frozen=True, slots=True, eq=False)
class Node:
    """One subschema. A bundle has one Node for each place, so nodes compare by identity."""

    contents: Any
    document: Document
    pointer: str
    base_uri: str
    dialect: Dialect
    links: dict[Steps, Node] = field(default_factory=dict, init=False, repr=False)
    """Subschemas and references that its front end settles on making it. They outrank contents."""

    @property
    def origin(self) -> str:
        """Its pointer in the user's file."""
        return self.contents.origin if isinstance(self.contents, Derived) else self.pointer

    def error(self, cause: str, *steps: str | int, fix: str | None = None) -> SamewiseError:
        """An error that points at the user's text for this node, or at steps below it."""
        return self.document.source.error(join_pointer(self.origin, *steps), cause, fix)

    @property
    def written(self) -> dict[str, Any]:
        """Every member, annotations included."""
        return self.contents if isinstance(self.contents, dict) else {}

    @property
    def keywords(self) -> dict[str, Any]:
        """The keywords that assert or apply something in this node's dialect."""
        if not isinstance(self.contents, dict):
            return {}
        if "$ref" in self.contents and self.dialect.ref_stands_alone:
            return {"$ref": self.contents["$ref"]}
        active = self.dialect.keywords
        return {k: v for k, v in self.contents.items() if k in active}


@dataclass(frozen=True, slots=True)
class Place:
    """A value in a file, as the user wrote it. It need not be a schema."""

    document: Document
    pointer: str
    value: Any = field(compare=False)

    def get(self, *steps: str | int) -> Place:
        """The member or item. Its value is None if there is none."""
        value = self.value
        for step in steps:
            if type(value) is dict:
                value = value.get(step)
            elif isinstance(value, list) and str(step).isdecimal() and int(step) < len(value):
                value = value[int(step)]
            else:
                value = None
        return Place(self.document, join_pointer(self.pointer, *steps), value)

    def at(self, pointer: str) -> Place:
        """The value at a pointer below this one."""
        return self.get(*split_pointer(pointer))

    def error(self, cause: str, fix: str | None = None) -> SamewiseError:
        return self.document.source.error(self.pointer, cause, fix)


@dataclass(frozen=True, slots=True)
class Start:
    """Where the documents of one entry start."""

    node: Node
    is_operation: bool = False
    examples: tuple[Place, ...] = ()
    """Documents that the API gives for it."""
    is_named_last: bool = False
    """Whether its types yield their names to those of JSON bodies, as a form's and an item's do."""
    direction: str | None = None
    """`request` or `response`, if its documents travel only that way."""
