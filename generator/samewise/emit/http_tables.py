"""Turns the HTTP tables into literals of no language, so that a target only has to spell them."""

import dataclasses
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from samewise.ir import http as h
from samewise.ir import shapes as s
from samewise.ir.contract import Contract
from samewise.support.identifiers import Namespace, pascal

_ENTRIES = frozenset({"entry", "judge", "headers_entry", "params_entry"})
_CHOICES = frozenset({"style", "format", "kind"})


@dataclass(frozen=True, slots=True)
class Row:
    """One of the classes of `ir/http.py`, with the fields that are not at their defaults."""

    type: str
    cells: tuple["Cell", ...]


@dataclass(frozen=True, slots=True)
class Cell:
    """A field of a row. It `is_optional` if it could have been None."""

    name: str
    value: "Value"
    is_optional: bool


@dataclass(frozen=True, slots=True)
class Items:
    """A list that is not empty. `type` is that of its rows, or is empty for strings."""

    type: str
    values: tuple["Value", ...]


@dataclass(frozen=True, slots=True)
class Choice:
    """One of a fixed set of words, such as a style, for a language that has an enum for it."""

    field: str
    word: str


@dataclass(frozen=True, slots=True)
class Shared:
    """A reference to a row that is declared once, since several routes or rows hold it."""

    words: str
    type: str


Value = Row | Items | Choice | Shared | s.Entry | str | int | bool
"""An entry stands for its codec."""


class HttpTables:
    """The literals of one contract. Every name is in PascalCase, and unique among these."""

    def __init__(self, contract: Contract, http: h.Http) -> None:
        self._contract = contract
        self._space = Namespace(f"{endpoint.words}Route" for endpoint in http.endpoints)
        self._uses = Counter[object]()
        self._names: dict[object, Shared] = {}
        self.shared: dict[str, Row] = {}
        """The rows that are declared once, each after those that it refers to."""
        for endpoint in http.endpoints:
            self._count(endpoint.route)
        self.routes = {f"{e.words}Route": self._row(e.route) for e in http.endpoints}
        """Each endpoint's route, under the endpoint's words and `Route`."""

    def _count(self, part: object) -> None:
        self._uses[part] += 1
        if self._uses[part] == 1:
            for _, value in _stated(part):
                for inner in value if isinstance(value, tuple) else (value,):
                    if dataclasses.is_dataclass(inner):
                        self._count(inner)

    def _row(self, part: object) -> Row:
        cells = (Cell(f.name, self._value(f.name, x), f.default is None) for f, x in _stated(part))
        return Row(type(part).__name__, tuple(cells))

    def _value(self, name: str, value: object) -> Value:
        match value:
            case str() if name in _ENTRIES:
                return self._contract.by_name[value]
            case str() if name in _CHOICES:
                return Choice(name, value)
            case str() | int():
                return value
            case tuple():
                kind = "" if isinstance(value[0], str) else type(value[0]).__name__
                return Items(kind, tuple(self._value("", each) for each in value))
        if value not in self._names:
            row = self._row(value)
            if self._uses[value] == 1 or not (label := self._label(value)):
                return row
            words = self._space.claim(f"{pascal(label)}{row.type}")
            self._names[value], self.shared[words] = Shared(words, row.type), row
        return self._names[value]

    def _label(self, part: object) -> str:
        """Words for a row that is used more than once; none if it reads better in place."""
        match part:
            case h.Field(name) | h.Scheme(name):
                return name if name.isascii() and name[:1].isalpha() else "other"
            case h.Media(format_):
                return format_
            case h.Payload(kind, _, entry):
                return self._contract.by_name[entry].name if entry else kind
            case h.Outline(members=members) if members:
                return "object"
        return ""


def _stated(part: object) -> Iterator[tuple["dataclasses.Field[object]", object]]:
    assert dataclasses.is_dataclass(part)
    for field in dataclasses.fields(part):
        if (value := getattr(part, field.name)) != field.default:
            yield field, value
