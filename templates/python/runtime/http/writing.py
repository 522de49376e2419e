"""Writes a JSON value as a parameter, a header or a member of a form."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, TypeAlias

from ..values import refusal
from .reading import INDEX, is_claimed
from .tables import Field, Outline
from .text import (
    Faults,
    at,
    delimiter_pattern,
    dumps,
    escape,
    is_header_text,
    write_scalar,
)

Place: TypeAlias = Literal["url", "header", "cookie", "part"]


def _in_order(value: Mapping[str, Any], outline: Outline) -> list[tuple[str, Any]]:
    """The members that are not null: the declared ones, and then the others."""
    if outline.rest is None:
        raise refusal("style", "cannot hold an object here")
    others = sorted(value.keys() - outline.members.keys())
    keys = (*outline.members, *others)
    return [(key, value[key]) for key in keys if value.get(key) is not None]


def _is_empty(value: object) -> bool:
    if isinstance(value, dict):
        return all(member is None for member in value.values())
    return value is None or value == []


class FieldWriter:
    """Writes one field. Each method refuses a value that its place cannot carry."""

    def __init__(self, field: Field, place: Place) -> None:
        self._field, self._place = field, place

    def texts(self, value: object) -> list[str]:
        """For a path or header: none if it is left out, and several only for Set-Cookie."""
        field = self._field
        if field.style == "json":
            return [self._leaf(dumps(value))]
        if _is_empty(value):
            return self._left_out()
        if field.style == "matrix":
            pairs = self.pairs(value)
            return [";".join(f"{name}={x}" if x else name for name, x in pairs)]
        if field.style == "lines":
            items = self._items(value) if isinstance(value, list) else [value]
            return [self._leaf(item) for item in items]
        return [self._whole(self._joined(value))]

    def pairs(self, value: object) -> list[tuple[str, str]]:
        """For a query, cookie or form: names and texts, as they are on the wire."""
        field, name = self._field, self._name(self._field.name)
        if field.style == "json":
            return [(name, self._leaf(dumps(value)))]
        if _is_empty(value):
            return self._left_out()
        if field.style == "json-items":
            if not isinstance(value, list):
                raise refusal("style", "can hold only an array here")
            return [(name, self._leaf(dumps(item))) for item in value]
        if field.style == "deep":
            pairs = list(self._deep(field.name, value, field.outline))
            return pairs or self._left_out()
        if field.explode and isinstance(value, list):
            items = enumerate(self._items(value))
            return [
                (name, self._item(x, field.outline.item(i), 1, 1)) for i, x in items
            ]
        if field.explode and isinstance(value, dict):
            members = _in_order(value, field.outline)
            return [(self._own_key(key), self._leaf(x)) for key, x in members]
        return [(name, self._whole(self._joined(value)))]

    def _left_out(self) -> list[Any]:
        if self._field.required:
            raise refusal("style", "is required, and so cannot be null or empty")
        return []

    def _items(self, value: list[Any]) -> list[Any]:
        if self._field.outline.items is None:
            raise refusal("style", "cannot hold an array here")
        return value

    def _joined(self, value: object) -> str:
        field = self._field
        if isinstance(value, list):
            return self._item(self._items(value), field.outline, 0, 0)
        if not isinstance(value, dict):
            return self._leaf(value)
        delimiter, members = field.delimiters[0], _in_order(value, field.outline)
        joint = self._delimiter(0)
        if field.explode:
            members = [(self._key(key), x) for key, x in members]
        between = "=" if field.explode else joint
        return joint.join(
            self._leaf(key, delimiter) + between + self._leaf(x, delimiter)
            for key, x in members
        )

    def _item(self, value: object, outline: Outline, first: int, depth: int) -> str:
        """A value within the delimiters from `first` up to `depth`."""
        delimiters = self._field.delimiters
        can_nest = outline.items is not None and depth < len(delimiters)
        if not (isinstance(value, list) and value and can_nest):
            return self._leaf(value, delimiters[first:depth])
        return self._delimiter(depth).join(
            self._item(x, outline.item(i), first, depth + 1)
            for i, x in enumerate(value)
        )

    def _delimiter(self, depth: int) -> str:
        delimiter = self._field.delimiters[depth]
        return delimiter if self._field.is_raw else escape(delimiter, ",")

    def _deep(
        self, name: str, value: object, outline: Outline
    ) -> Iterator[tuple[str, str]]:
        if isinstance(value, list):
            if outline.items is None:
                raise refusal("style", "cannot hold an array here")
            for index, item in enumerate(value):
                pairs = list(self._deep(f"{name}[{index}]", item, outline.item(index)))
                if not pairs:
                    raise refusal("style", "cannot hold an empty item")
                yield from pairs
        elif isinstance(value, dict):
            members = [x for x in _in_order(value, outline) if not _is_empty(x[1])]
            if outline.items and members and all(INDEX(key) for key, _ in members):
                raise refusal("style", "has keys that would be read as indexes")
            for key, member in members:
                if not key or "[" in key or "]" in key:
                    raise refusal("style", "has a key that is empty or holds a bracket")
                yield from self._deep(f"{name}[{key}]", member, outline.member(key))
        else:
            yield self._name(name), self._leaf(value)

    def _name(self, name: str) -> str:
        return name if self._field.is_raw else escape(name)

    def _key(self, key: str) -> str:
        if "=" in key and self._field.is_raw and self._place != "part":
            raise refusal("style", "cannot hold = in a key")
        return key

    def _own_key(self, key: str) -> str:
        """The name of a member's own pair, if a receiver would give that back."""
        field, outline = self._field, self._field.outline
        is_whole = key == field.name and (outline.is_scalar or bool(outline.items))
        if is_whole or not field.takes_member(key):
            raise refusal("style", "has a member that would not be read as its own")
        return self._leaf(self._key(key))

    def _leaf(self, value: object, delimiters: str = "") -> str:
        field, text = self._field, write_scalar(value)
        text = self._whole(text) if field.is_raw else escape(text, field.keeps)
        for delimiter in delimiters:
            if delimiter_pattern(delimiter, field.is_raw).search(text):
                raise refusal("style", f"cannot hold its delimiter, {delimiter!r}")
        return text

    def _whole(self, text: str) -> str:
        if self._place in ("header", "cookie") and not is_header_text(text):
            why = "must be printable ASCII, with no white space at either end"
            raise refusal("style", why)
        if self._place == "cookie" and ";" in text:
            raise refusal("style", "cannot hold a semicolon")
        return text


def write_pairs(
    fields: Sequence[Field], rest: Field | None, value: object, place: Place
) -> list[tuple[Field, list[tuple[str, str]]]]:
    """Each member of a group or form with its pairs, in order. A file has none."""
    if not isinstance(value, dict):
        raise refusal("style", "can hold only an object here")
    faults, written = Faults(), []
    for field in fields:
        if field.name in value:
            write, member = FieldWriter(field, place).pairs, value[field.name]
            pairs = (
                [] if field.is_file else faults.attempt(at(field.name), write, member)
            )
            written.append((field, pairs or []))
    for name in sorted(value.keys() - {field.name for field in fields}):
        if rest is None:
            break
        field = replace(rest, name=name)
        pairs = faults.attempt(at(name), FieldWriter(field, place).pairs, value[name])
        if pairs and (name in rest.foreign or is_claimed(name, fields)):
            faults.add(at(name), refusal("style", "would be read as another member"))
        written.append((field, pairs or []))
    faults.check()
    return written


def write_form(
    fields: Sequence[Field], rest: Field | None, value: object, place: Place = "url"
) -> str:
    written = write_pairs(fields, rest, value, place)
    texts = (f"{name}={text}" for _, pairs in written for name, text in pairs)
    return ("; " if place == "cookie" else "&").join(texts)


def write_headers(
    fields: Sequence[Field], value: Mapping[str, object]
) -> list[tuple[str, str]]:
    faults, lines = Faults(), list[tuple[str, str]]()
    for field in fields:
        if field.name in value:
            write = FieldWriter(field, "header").texts
            texts = faults.attempt(at(field.name), write, value[field.name])
            lines += ((field.name.lower(), text) for text in texts or ())
    faults.check()
    return lines
