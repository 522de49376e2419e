"""Fields that share one list of pairs: those of a query, a form, the cookies or a `matrix`."""

from collections.abc import Collection, Iterable, Sequence

from samewise.oracle.fields import Undetermined
from samewise.oracle.http import styles
from samewise.oracle.http.deep import read_deep, write_deep
from samewise.oracle.http.fields import Field
from samewise.oracle.http.messages import Fault
from samewise.oracle.http.styles import Pair
from samewise.support.json import Json


class Namespace:
    """Says whose each name is, and turns each field's value into its pairs and back."""

    def __init__(self, fields: Sequence[Field], api_keys: Collection[str] = ()) -> None:
        self.fields = {field.name: field for field in fields}
        self._api_keys = api_keys
        self._spread = [field for field in fields if field.is_spread]

    @property
    def has_open_object(self) -> bool:
        return any(field.types.is_open for field in self._spread)

    def owner(self, name: str) -> Field | None:
        """The field that a pair of this name belongs to, if any does."""
        if (found := self._declarer(name)) or name in self._api_keys:
            return found
        for field in self.fields.values():
            if field.layout == "deep" and name.startswith(f"{field.name}["):
                return field
        taker = next((field for field in self._spread if field.types.is_open), None)
        stem = name.partition("[")[0]
        is_taken = stem in self._api_keys or self._declarer(stem) not in (None, taker)
        return None if is_taken else taker

    def _declarer(self, name: str) -> Field | None:
        if name in self.fields or name in self._api_keys:
            return self.fields.get(name)
        return next((field for field in self._spread if name in field.types.members), None)

    def shares(self, pairs: Iterable[Pair]) -> tuple[dict[str, list[Pair]], list[Pair]]:
        """The pairs of each field that has any, by its name, and those that no field takes."""
        taken: dict[str, list[Pair]] = {}
        rest: list[Pair] = []
        for pair in pairs:
            field = self.owner(pair[0])
            (taken.setdefault(field.name, []) if field else rest).append(pair)
        return taken, rest

    def write(self, field: Field, value: Json) -> list[Pair]:
        """The pairs of one value. There are none if it is left out."""
        if styles.is_left_out(field, value):
            return []
        name, types = field.name, field.types
        if field.layout == "deep":
            if not (pairs := write_deep(field, value)) and field.required:
                raise Fault.of("style")
            return pairs
        if field.layout == "json-items":
            if not isinstance(value, list):
                raise Fault.of("style")
            return [(name, styles.write_text(field, item)) for item in value]
        if not _is_exploded(field) or not isinstance(value, list | dict):
            return [(name, styles.write_text(field, value))]
        if isinstance(value, dict):
            return [self._member(field, *member) for member in styles.members_of(field, value)]
        if not types.allows_array:
            raise Fault.of("style")
        if len(value) == 1 and types.allows_scalar:
            raise Undetermined("whether one item is sent where it reads as a scalar is left open")
        inner = field.delimiters[1:]
        return [
            (name, styles.write_item(field, item, types.at(n), inner, 0))
            for n, item in enumerate(value)
        ]

    def _member(self, field: Field, key: str, word: str) -> Pair:
        is_whole = key == field.name and not _is_only_an_object(field)
        if self.owner(key) != field or is_whole or (field.is_in_header and "=" in key):
            raise Fault.of("style")
        _require_plain_name(field, key)
        if not key or field.escape(key) != field.escape_name(key):
            raise Undetermined(f"how the key {key!r} is written as a name is left open")
        return key, field.escape(word)

    def read(self, field: Field, pairs: Sequence[Pair]) -> list[Json]:
        """The value of one field's pairs, or nothing if they stand for its absence."""
        field.require_known_layout()
        types = field.types
        named = [written for name, written in pairs if name == field.name]
        if field.allow_empty and "" in named and "string" not in types.kinds:
            if len(pairs) > 1:
                raise Undetermined("what allowEmptyValue makes of one pair of several is left open")
            return []
        if field.layout == "deep":
            return [read_deep(field, pairs)]
        if field.layout == "json-items":
            return [[styles.read_text(field, written) for written in named]]
        if field.is_spread and (not named or _is_only_an_object(field)):
            for name, _ in pairs:
                _require_plain_name(field, name)
            return [styles.read_members(field, pairs)]
        if len(named) < len(pairs):
            raise Undetermined(
                "whose the members of an object that is given whole are is left open"
            )
        if _is_exploded(field):
            return [_read_exploded(field, named)]
        if len(named) > 1:
            raise Fault.of("type")
        return [styles.read_text(field, named[0])]


def _is_exploded(field: Field) -> bool:
    return field.explode and field.layout in ("form", "matrix")


def _is_only_an_object(field: Field) -> bool:
    return not (field.types.allows_scalar or field.types.allows_array)


def _require_plain_name(field: Field, name: str) -> None:
    if name == field.name and name not in field.types.members:
        raise Undetermined("whether an exploded object takes a pair of its own name is left open")


def _read_exploded(field: Field, texts: Sequence[str]) -> Json:
    types, inner = field.types, field.delimiters[1:]
    if len(texts) == 1 and (types.allows_scalar or not types.allows_array):
        return styles.read_item(field, texts[0], types, ())
    if not types.allows_array:
        raise Fault.of("type")
    if texts == [""] and "string" not in types.at(0).kinds:
        raise Undetermined("whether one empty pair is an empty array is left open")
    return [styles.read_item(field, written, types.at(n), inner) for n, written in enumerate(texts)]


def split_pairs(written: str, separator: str = "&") -> list[tuple[str, str]]:
    """The names and texts of a query or form, both still encoded."""
    pieces = (piece.partition("=") for piece in written.split(separator) if piece)
    return [(name, rest) for name, _, rest in pieces]
