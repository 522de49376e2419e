"""Prints _operations.py: each route's table, and what a program calls its parts."""

import dataclasses
from collections.abc import Iterator
from typing import assert_never

from samewise.code.text import quoted
from samewise.emit.http_tables import Choice, HttpTables, Items, Row, Shared, Value
from samewise.ir import http as h
from samewise.ir import shapes as s
from samewise.targets.python.http.brackets import Brackets, Code, call, laid_out, led
from samewise.targets.python.http.signatures import Signatures

_POSITIONAL = {
    cls.__name__: {f.name for f in dataclasses.fields(cls) if f.default is dataclasses.MISSING}
    for cls in (h.Field, h.Media, h.Pair, h.Payload, h.Response, h.Route, h.Scheme, h.Segment)
}


class Tables:
    """The statements of _operations.py."""

    def __init__(self, signatures: Signatures) -> None:
        self._signatures, self._names = signatures, signatures.names
        self._tables = HttpTables(signatures.lang.contract, self._names.http)
        self._shared = {words: self._names.constant(words) for words in self._tables.shared}
        self.classes = {"Route"}
        """Those of the runtime's tables that the statements name."""

    def statements(self) -> Iterator[str]:
        for words, row in self._tables.shared.items():
            yield laid_out(led(f"{self._shared[words]} = ", self._row(row)))
        for interface in self._names.http.interfaces:
            names = [self._names.operations[each.words] for each in interface.endpoints]
            for name, endpoint in zip(names, interface.endpoints, strict=True):
                yield laid_out(led(f"{name} = ", self._operation(interface, endpoint)))
            listed = Brackets(
                f"{list_of(interface)} = [", (names[i] for i in interface.routing), "]"
            )
            yield f"# In the order in which a receiver tries them.\n{laid_out(listed)}"

    def _operation(self, interface: h.Interface, endpoint: h.Endpoint) -> Code:
        answers = []
        for reply in endpoint.replies:
            indexes = [str(x) for x in (reply.response, reply.payload) if x is not None]
            answers.append(call("Answer", [f"api.{self._names.reply(endpoint, reply)}", *indexes]))
        route = self._row(self._tables.routes[f"{endpoint.words}Route"])
        parts: list[Code] = [route, Brackets("answers=[", answers, "]")]
        if interface.has_server:
            handlers = (self._handler(endpoint.route, each) for each in endpoint.methods)
            parts.append(Brackets("handlers=[", handlers, "]"))
            if places := list(self._places(endpoint.route)):
                parts.append(Brackets("arguments={", places, "}"))
        return call("Operation", parts)

    def _handler(self, route: h.Route, method: h.Method) -> Code:
        parts: list[Code] = [quoted(self._names.methods[method.words])]
        body = self._signatures.body_argument(route, method)
        parts += ["absent=UNSET"] if body and body.default == "UNSET" else []
        if files := self._signatures.files(route, method):
            pairs = (f"{quoted(name)}: {quoted(file.name)}" for name, file in files.items())
            parts.append(Brackets("files={", pairs, "}"))
        parts += [f"payload={method.payload}"] if method.payload else []
        return call("Handler", parts)

    def _places(self, route: h.Route) -> Iterator[str]:
        fields = self._signatures.lang.names.fields
        for each in self._signatures.parameters(route):
            place = fields(each.group.holder)[each.group.field.key]
            if each.field and each.group.type is not None:
                place += f".{fields(each.group.type)[each.field.key]}"
            yield f"{quoted(each.argument.name)}: {quoted(place)}"

    def _row(self, row: Row) -> Code:
        cells = {cell.name: cell.value for cell in row.cells}
        if row.type == "Template":
            return self._value(cells["segments"])
        if row.type == "Member":
            return led(f"{self._value(cells['key'])}: ", self._value(cells["outline"]))
        if row.type == "Segment" and isinstance(texts := cells["texts"], Items) and len(cells) == 1:
            return self._value(texts.values[0])
        if row.type == "Scheme":
            cells["name"] = self._names.schemes[str(cells["name"])]
        if row.type == "Outline" and cells == {"string": True}:
            self.classes.add("TEXT")
            return "TEXT"
        self.classes.add(row.type)
        positional = _POSITIONAL.get(row.type, ())
        return call(
            row.type,
            (
                self._value(value) if name in positional else led(f"{name}=", self._value(value))
                for name, value in cells.items()
            ),
        )

    def _value(self, value: Value) -> Code:
        match value:
            case Row():
                return self._row(value)
            case Items(kind, values):
                opening, closing = "{}" if kind == "Member" else "[]"
                return Brackets(opening, map(self._value, values), closing)
            case Choice(_, word) | (str() as word):
                return quoted(word)
            case Shared(words):
                return self._shared[words]
            case s.Entry(name):
                return f"codec.{self._signatures.lang.codec_name(name)}"
            case int():
                return str(value)
            case _:
                assert_never(value)


def list_of(interface: h.Interface) -> str:
    """The constant that lists an interface's operations."""
    return "WEBHOOKS" if interface.is_webhooks else "OPERATIONS"
