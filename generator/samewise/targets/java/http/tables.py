"""Spells the rows of the HTTP tables as chains of calls, in methods that the JVM can hold."""

import dataclasses
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import assert_never

from samewise.code.wrapping import WIDTH
from samewise.emit.codec import codec_symbol
from samewise.emit.http_tables import Choice, HttpTables, Items, Row, Shared, Value
from samewise.ir import http as h
from samewise.ir import shapes as s
from samewise.support.identifiers import Namespace, camel
from samewise.targets.java.http.names import HttpNames
from samewise.targets.java.language import Java
from samewise.targets.java.printer import JavaPrinter, Layout

# A weight counts calls and arguments, each of which takes about ten bytes of code.
_METHOD_ROOM = 1500
_CLASS_ROOM = 10_000
_LIGHT = 40
_MOST_ARGUMENTS = 50
_STEP = " " * 4


@dataclass(frozen=True)
class Step:
    """One call."""

    name: str
    arguments: tuple["Chain | str", ...] = ()

    @cached_property
    def weight(self) -> int:
        return 1 + sum(1 if isinstance(each, str) else each.weight for each in self.arguments)

    @cached_property
    def flat(self) -> str:
        texts = (each if isinstance(each, str) else each.flat for each in self.arguments)
        return f"{self.name}({', '.join(texts)})"


@dataclass(frozen=True)
class Chain:
    """A call that makes a row, and those that set its other cells."""

    type: str
    steps: tuple[Step, ...]

    @cached_property
    def weight(self) -> int:
        return sum(step.weight for step in self.steps)

    @cached_property
    def flat(self) -> str:
        return ".".join(step.flat for step in self.steps)

    def factories(self) -> Iterator[str]:
        """The methods of WireTables that it calls."""
        if "." not in self.steps[0].name:
            yield self.steps[0].name
        for step in self.steps:
            for argument in step.arguments:
                yield from () if isinstance(argument, str) else argument.factories()

    def text(self, margin: str, column: int = 0) -> str:
        """Its code, which starts at a column of a line that has this margin."""
        column = column or len(margin)
        if column + len(self.flat) < WIDTH:
            return self.flat
        inner = margin + _STEP
        texts = [_step_text(self.steps[0], inner if self.steps[1:] else margin, column)]
        texts += (_step_text(step, inner, len(inner) + 1) for step in self.steps[1:])
        return f"\n{inner}.".join(texts)


def _step_text(step: Step, margin: str, column: int) -> str:
    if column + len(step.flat) < WIDTH or not step.arguments:
        return step.flat
    inner = margin + _STEP
    texts = (each if isinstance(each, str) else each.text(inner) for each in step.arguments)
    return f"{step.name}(\n{inner}" + f",\n{inner}".join(texts) + ")"


class Tables:
    """The tables of one contract. A row is made when its operation is first used."""

    def __init__(self, lang: Java, http: h.Http, names: HttpNames) -> None:
        self._lang, self._names = lang, names
        self._tables = HttpTables(lang.contract, http)
        self._print = JavaPrinter(Layout("", "")).text
        self._methods = Namespace()
        self._room = 0
        self.classes: dict[str, dict[str, Chain]] = {}
        """The methods that give the rows which are shared, or are too large for their place."""
        self._shared: dict[str, Chain] = {}
        for words, row in self._tables.shared.items():
            self._shared[words] = self._apart(camel(words), self._chain(row))

    def route(self, endpoint: h.Endpoint) -> Chain:
        return self._chain(self._tables.routes[f"{endpoint.words}Route"])

    def address(self, endpoint: h.Endpoint) -> Chain:
        """Only what it takes to route a request, which needs no codec."""
        cells = self._tables.routes[f"{endpoint.words}Route"].cells
        kept = (cell for cell in cells if cell.name in ("name", "method", "template", "marks"))
        return self._chain(Row("Route", tuple(kept)))

    def _apart(self, wish: str, chain: Chain) -> Chain:
        """Moves a chain to a method of its own, and gives the call of that."""
        if chain.weight > self._room:
            self.classes[self._names.claim("ApiTables")], self._room = {}, _CLASS_ROOM
        self._room -= chain.weight
        owner, name = next(reversed(self.classes)), self._methods.claim(wish)
        self.classes[owner][name] = chain
        return Chain(chain.type, (Step(f"{owner}.{name}"),))

    def _chain(self, row: Row) -> Chain:
        fields = dataclasses.fields(getattr(h, row.type))
        needed = {field.name for field in fields if field.default is dataclasses.MISSING}
        cells = [(cell, self._values(cell.value)) for cell in row.cells]
        first = (value for cell, values in cells if cell.name in needed for value in values)
        steps = [Step(row.type.lower(), tuple(first))]
        for cell, values in (pair for pair in cells if pair[0].name not in needed):
            name = "bool" if cell.name == "boolean" else camel(cell.name)
            starts = range(0, len(values), _MOST_ARGUMENTS)
            parts = (values[start : start + _MOST_ARGUMENTS] for start in starts)
            steps += [Step(name)] if cell.value is True else (Step(name, part) for part in parts)
        chain = Chain(row.type, tuple(steps))
        return chain if chain.weight <= _METHOD_ROOM else self._split(chain)

    def _split(self, chain: Chain) -> Chain:
        """Moves out the heavy arguments, and then the start of the chain as often as need be."""
        kept: list[Step] = []
        for step in chain.steps:
            if sum(each.weight for each in kept) > _METHOD_ROOM:
                kept = [*self._apart(f"large{chain.type}", Chain(chain.type, tuple(kept))).steps]
            kept.append(Step(step.name, tuple(self._lightened(step.arguments))))
        return Chain(chain.type, tuple(kept))

    def _lightened(self, arguments: Iterable[Chain | str]) -> Iterator[Chain | str]:
        for each in arguments:
            if isinstance(each, Chain) and each.weight > _LIGHT:
                yield self._apart(f"large{each.type}", each)
            else:
                yield each

    def _values(self, value: Value) -> tuple[Chain | str, ...]:
        match value:
            case Items(_, values):
                return tuple(inner for each in values for inner in self._values(each))
            case Row():
                return (self._chain(value),)
            case Shared(words):
                return (self._shared[words],)
            case s.Entry():
                return (f"Codec.{codec_symbol(self._lang, value).name}()",)
            case Choice(_, word):
                return (f'"{word}"',)
            case str() | int():
                return (self._print(self._lang.literal(value)),)
            case _:
                assert_never(value)
