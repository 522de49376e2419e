"""Reads a parameter, a header or a member of a form as JSON text, for a codec to judge."""

import functools
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

from ..values import refusal
from .tables import Field, Outline
from .text import (
    WHITE_SPACE,
    Faults,
    array,
    at,
    delimiter_pattern,
    read_scalar,
    record,
    unescape,
    unescaped,
    utf8,
    whole_json,
)

Lines: TypeAlias = Mapping[str, Sequence[str]]
"""The values of each header, by its name in lower case."""
_Leaf: TypeAlias = tuple[list[str], str]
"""The steps in the name of a deep object's pair, and its text."""

INDEX = re.compile("0|[1-9][0-9]*").fullmatch
_STEPS = re.compile(r"(?:\[[^\[\]]*+\])*+")


def lines_of(headers: Iterable[tuple[str, str]]) -> Lines:
    lines: dict[str, list[str]] = {}
    for name, value in headers:
        lines.setdefault(name.lower(), []).append(value.strip(WHITE_SPACE))
    return lines


class Pairs:
    """The pairs of a query, form, matrix or Cookie header. Their texts are still encoded."""

    def __init__(self, pairs: Iterable[Sequence[str]]) -> None:
        self._pairs = [(pair[0], pair[-1]) for pair in pairs]

    @classmethod
    def of_form(cls, text: str) -> "Pairs":
        pieces = text.replace("+", " ").split("&")
        return cls(piece.partition("=") for piece in pieces if piece)

    @classmethod
    def of_cookies(cls, lines: Lines) -> "Pairs":
        pieces = (x for line in lines.get("cookie", ()) for x in line.split(";"))
        split = (piece.partition("=") for piece in pieces if piece.strip(WHITE_SPACE))
        return cls([part.strip(WHITE_SPACE) for part in pair] for pair in split)

    @functools.cached_property
    def raw(self) -> dict[str | None, list[str]]:
        """The texts, by their names as they are written."""
        found: dict[str | None, list[str]] = {}
        for name, text in self._pairs:
            found.setdefault(name, []).append(text)
        return found

    @functools.cached_property
    def decoded(self) -> dict[str | None, list[str]]:
        """The texts, by their decoded names. None stands for every name that is broken."""
        found: dict[str | None, list[str]] = {}
        for name, text in self._pairs:
            found.setdefault(unescaped(name), []).append(text)
        return found

    def seen_by(self, field: Field) -> dict[str | None, list[str]]:
        return self.raw if field.is_raw else self.decoded


def _only(texts: Sequence[str]) -> str:
    if len(texts) > 1:
        raise refusal("type", "must be given only once")
    return texts[0]


class FieldReader:
    """Reads one field. A method gives None for a field that is absent."""

    def __init__(self, field: Field, trims: bool = False) -> None:
        self._field, self._trims = field, trims

    def text(self, text: str) -> str:
        """From one text with no name."""
        field = self._field
        if field.style == "json":
            return whole_json(self._decoded(text))
        if field.style == "matrix":
            return self._matrix(text)
        return self._split(text, field.outline, 0)

    def lines(self, lines: Sequence[str]) -> str:
        """From the lines of a header."""
        style, outline = self._field.style, self._field.outline
        if style == "lines" and outline.items:
            return self._items(lines, outline, len(self._field.delimiters))
        if style == "lines":
            return self._scalar(lines[0], outline)
        is_list = style == "simple" and (outline.items or outline.rest)
        return self.text(",".join(lines) if is_list else _only(lines))

    def pairs(self, pairs: Pairs) -> str | None:
        """From those of the pairs that are its own."""
        field, named = self._field, pairs.seen_by(self._field)
        if field.style == "deep":
            leaves = self._leaves(named)
            return self._deep(leaves, field.outline, 0) if leaves else None
        if self._is_in_members(named):
            return self._members(named)
        return self.repeated(named.get(field.name, ()))

    def repeated(self, texts: Sequence[str]) -> str | None:
        """From the texts of the pairs that have its name."""
        field, outline = self._field, self._field.outline
        if not (texts := self._stated(texts)):
            return None
        if field.style == "json":
            return self.text(_only(texts))
        if field.style == "json-items":
            return array(whole_json(self._decoded(text)) for text in texts)
        if not field.explode:
            return self._split(_only(texts), outline, 0)
        if outline.items and (len(texts) > 1 or not outline.is_scalar):
            return self._items(texts, outline, 1)
        return self._scalar(_only(texts), outline)

    def _stated(self, texts: Sequence[str]) -> Sequence[str]:
        return [text for text in texts if text] if self._field.allow_empty else texts

    def _is_in_members(self, named: Mapping[str | None, object]) -> bool:
        field, outline = self._field, self._field.outline
        may_be_whole = outline.is_scalar or outline.items is not None
        return field.is_exploded_object and not (may_be_whole and field.name in named)

    def _members(self, named: Mapping[str | None, list[str]]) -> str | None:
        field, members = self._field, {}
        for name, texts in named.items():
            if name is None and field.is_open:
                raise refusal("syntax", "has a key that cannot be decoded")
            if name is not None and field.takes_member(name):
                outline = field.outline.member(name)
                members[utf8(name)] = self._scalar(_only(texts), outline)
        return record(members) if members else None

    def _matrix(self, text: str) -> str:
        field = self._field
        pairs = Pairs(piece.partition("=") for piece in text.split(";"))
        if None in (named := pairs.decoded):
            raise refusal("syntax", "has a name that cannot be decoded")
        takes = field.takes_member if self._is_in_members(named) else field.name.__eq__
        is_own = all(name is not None and takes(name) for name in named)
        if not is_own or (value := self.pairs(pairs)) is None:
            raise refusal("style", "has a pair that is not its own")
        return value

    def _decoded(self, text: str) -> str:
        text = text.strip(WHITE_SPACE) if self._trims else text
        return utf8(text) if self._field.is_raw else unescape(text)

    def _scalar(self, text: str, outline: Outline) -> str:
        return read_scalar(self._decoded(text), outline)

    def _items(self, texts: Sequence[str], outline: Outline, depth: int) -> str:
        return array(
            self._split(x, outline.item(i), depth) for i, x in enumerate(texts)
        )

    def _split(self, text: str, outline: Outline, depth: int) -> str:
        field = self._field
        may_be_object = outline.rest is not None and depth == 0
        if depth >= len(field.delimiters) or not (outline.items or may_be_object):
            return self._scalar(text, outline)
        pieces = delimiter_pattern(field.delimiters[depth], field.is_raw).split(text)
        if outline.is_scalar and len(pieces) == 1:
            return self._scalar(text, outline)
        if not outline.items:
            return self._object(pieces if text else [], outline)
        is_empty = not text and not outline.item(0).string
        return self._items([] if is_empty else pieces, outline, depth + 1)

    def _object(self, pieces: list[str], outline: Outline) -> str:
        if self._field.explode:
            split = [piece.split("=", 1) for piece in pieces]
        else:
            split = [pieces[i : i + 2] for i in range(0, len(pieces), 2)]
        if any(len(pair) < 2 for pair in split):
            raise refusal("style", "has a key with no value")
        members: dict[str, str] = {}
        for name, text in split:
            if (key := self._decoded(name)) in members:
                raise refusal("type", "has a key that is given twice")
            members[key] = self._scalar(text, outline.member(key))
        return record(members)

    def _leaves(self, named: Mapping[str | None, list[str]]) -> list[_Leaf]:
        own = self._field.name
        leaves: list[_Leaf] = [([], x) for x in self._stated(named.get(own, ()))]
        for name, texts in named.items():
            if name and name.startswith(f"{own}["):
                if not _STEPS.fullmatch(name, len(own)):
                    raise refusal("style", "has a name whose brackets do not pair off")
                steps = utf8(name)[len(own) + 1 : -1].split("][")
                leaves += ((steps, text) for text in texts)
        return leaves

    def _deep(self, leaves: list[_Leaf], outline: Outline, depth: int) -> str:
        if all(len(steps) == depth for steps, _ in leaves):
            texts = [text for _, text in leaves]
            if outline.items and (len(texts) > 1 or not outline.is_scalar):
                return self._items(texts, outline, len(self._field.delimiters))
            return self._scalar(_only(texts), outline)
        inner: dict[str, list[_Leaf]] = {}
        for leaf in leaves:
            if len(leaf[0]) == depth:
                raise refusal("style", "is given both whole and in parts")
            inner.setdefault(leaf[0][depth], []).append(leaf)
        if outline.items and all(steps[depth:] == [""] for steps, _ in leaves):
            texts = [text for _, text in leaves]
            return self._items(texts, outline, len(self._field.delimiters))
        if outline.items and all(map(INDEX, inner)):
            items = [inner.get(str(index), []) for index in range(len(inner))]
            if not all(items):
                raise refusal("style", "has indexes that do not run from 0")
            return array(
                self._deep(x, outline.item(i), depth + 1) for i, x in enumerate(items)
            )
        if outline.rest is None or "" in inner:
            raise refusal("style", "has a step that its schema does not allow")
        return record(
            {k: self._deep(x, outline.member(k), depth + 1) for k, x in inner.items()}
        )


def is_claimed(name: str, fields: Sequence[Field]) -> bool:
    """Whether pairs of this name belong to one of the fields."""
    return any(
        name == field.name
        or (field.style == "deep" and name.startswith(f"{field.name}["))
        or (field.is_exploded_object and field.takes_member(name))
        for field in fields
    )


def read_pairs(
    fields: Sequence[Field], rest: Field | None, pairs: Pairs
) -> dict[str, str]:
    """The JSON of each member of a group or form, but for files."""
    if rest and None in pairs.seen_by(rest):
        raise refusal("syntax", "has a name that cannot be decoded")
    faults, members = Faults(), dict[str, str | None]()
    for field in fields:
        if not field.is_file:
            read = FieldReader(field).pairs
            members[field.name] = faults.attempt(at(field.name), read, pairs)
    for name, texts in pairs.seen_by(rest).items() if rest else ():
        if name is None or rest is None or name in rest.foreign:
            continue
        if not is_claimed(name, fields):
            reader = FieldReader(replace(rest, name=name))
            members[name] = faults.attempt(at(name), reader.repeated, texts)
    faults.check()
    return {name: text for name, text in members.items() if text is not None}


def read_headers(fields: Sequence[Field], lines: Lines) -> dict[str, str]:
    faults, members = Faults(), {}
    for field in fields:
        if not field.is_unread and (own := lines.get(field.name.lower())):
            read = FieldReader(field, trims=True).lines
            members[field.name] = faults.attempt(at(field.name), read, own) or ""
    faults.check()
    return members
