"""Prints routes.rs: the tables of the operations, as static data."""

from typing import assert_never

from samewise.emit.http_tables import Choice, HttpTables, Items, Row, Shared, Value
from samewise.ir import http as h
from samewise.ir import shapes as s
from samewise.ir.contract import Contract
from samewise.support.identifiers import Namespace, in_ascii, pascal, snake
from samewise.targets.rust.http.layout import Code, Nest, around, laid_out
from samewise.targets.rust.language import Rust, quoted

_RENAMED = {"Response": "Outcome"}
_ENUMS = {"style": "Style", "format": "Format"}
_ALWAYS_WHOLE = ("Member", "Pair")
_CELLS = {
    _RENAMED.get(row.__name__, row.__name__): len(row.__slots__)
    for row in (
        *(h.Outline, h.Field, h.Media, h.Payload, h.Response),
        *(h.Mark, h.Scheme, h.Requirement, h.Route),
    )
}
"""How many cells a row has when it leaves none to its default."""


def _constant(words: str) -> str:
    name = snake(in_ascii(words)).upper()
    return f"N{name}" if name[0].isdigit() else name


def route_name(endpoint: h.Endpoint) -> str:
    """The name of the operation's table."""
    return f"{_constant(endpoint.words)}_ROUTE"


class TablePrinter:
    """Spells the tables of one contract."""

    def __init__(self, contract: Contract, http: h.Http) -> None:
        self._endpoints, self._tables = http.endpoints, HttpTables(contract, http)
        space = Namespace(map(route_name, http.endpoints), "_")
        self._names = {words: space.claim(_constant(words)) for words in self._tables.shared}

    def declarations(self) -> list[str]:
        """Each route, and then the rows that several hold."""
        routes = zip(self._endpoints, self._tables.routes.values(), strict=True)
        heads = [(f"pub static {route_name(endpoint)}", row) for endpoint, row in routes]
        heads += ((f"const {self._names[x]}", row) for x, row in self._tables.shared.items())
        items = (around(f"{head}: {row.type} = ", self._row(row), ";") for head, row in heads)
        return ["\n".join(laid_out(item)) for item in items]

    def _row(self, row: Row) -> Code:
        name, cells = _RENAMED.get(row.type, row.type), {}
        for cell in row.cells:
            code = self._value(cell.value, name)
            if cell.is_optional:
                code = around("Some(" if isinstance(cell.value, str) else "Some(&", code, ")")
            cells[cell.name] = code
        if name == "Template":
            return cells["segments"]
        if name == "Segment":
            return Nest("Segment::new(", [cells["texts"], cells.get("variables", "&[]")], ")")
        if name == "Outline" and cells == {"string": "true"}:
            return "Outline::TEXT"
        parts = [around(f"{key}: ", code) for key, code in cells.items()]
        is_whole = name in _ALWAYS_WHOLE or len(parts) == _CELLS[name]
        base = [] if is_whole else [f"..{name}::DEFAULT"]
        return Nest(f"{name} {{", [*parts, *base], "}") if parts else f"{name}::DEFAULT"

    def _value(self, value: Value, holder: str) -> Code:
        match value:
            case Row():
                return self._row(value)
            case Items(_, values):
                return Nest("&[", [self._value(each, holder) for each in values], "]")
            case Choice(field, word):
                return f"{_ENUMS.get(field, f'{holder}Kind')}::{pascal(word)}"
            case Shared(words):
                return self._names[words]
            case s.Entry():
                return f"codec::{Rust.codec_name(value.name)}"
            case str():
                return quoted(value)
            case int():
                return str(value).lower()
        assert_never(value)
