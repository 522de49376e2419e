"""Prints routes.go: the tables, and the codecs that they name."""

from typing import assert_never

from samewise.code import nodes as ir
from samewise.code.printer import Printer
from samewise.code.text import quoted
from samewise.emit.codec import codec_symbol
from samewise.emit.http_tables import Choice, HttpTables, Items, Row, Shared, Value
from samewise.ir import http as h
from samewise.ir import shapes as s
from samewise.ir.contract import Contract
from samewise.support.graphs import components
from samewise.support.identifiers import Namespace, camel
from samewise.targets.assembly import Assembly
from samewise.targets.go.http.literals import keyed, listed
from samewise.targets.go.http.runtime import declared_names

_BY_POINTER = frozenset({"Field", "Media", "Outline", "Payload", "Response", "Route", "Scheme"})
_NARROW = frozenset({s.Scalar("integer"), s.Scalar("number"), s.Scalar("uint64")})

Traits = dict[s.TypeId, set[str]]


class GoTables:
    """The variables that hold one contract's tables."""

    def __init__(self, package: Assembly, http: h.Http, printer: Printer) -> None:
        self._package, self._printer = package, printer
        self._tables = HttpTables(package.lang.contract, http)
        self._codecs = package.emitter.module.declarations()
        rules = (declared.symbol.name for declared in package.rule_code)
        self._space = Namespace({*package.emitter.module.space.taken, *rules, *declared_names()})
        self._rows = self._tables.routes | self._tables.shared
        self._names = {words: self._claim(words) for words in self._rows}
        self._entries: dict[str, tuple[str, s.Entry]] = {}

    def _claim(self, words: str) -> str:
        return self._space.claim(self._package.lang.constant_name(words))

    def route(self, endpoint: h.Endpoint) -> str:
        """The variable that holds an operation's route."""
        return self._names[f"{endpoint.words}Route"]

    def declarations(self) -> list[str]:
        """The routes, then the rows that they share, and then the entries."""
        rows = [f"var {self._names[words]} = {self._row(row)}" for words, row in self._rows.items()]
        traits = _traits_of_types(self._package.lang.contract)
        entries = [f"var {name} = {self._codec(e, traits)}" for name, e in self._entries.values()]
        return [*rows, *entries]

    def _codec(self, entry: s.Entry, traits: Traits) -> str:
        codec = self._codecs[codec_symbol(self._package.lang, entry)]
        assert isinstance(codec, ir.Global)
        assert isinstance(codec.value, ir.Op)
        functions = ", ".join(map(self._printer.text, codec.value.args[1:]))
        own = "|".join(sorted(_traits_within(entry.shape, traits)))
        return f"newHTTPEntry({functions}, {own or 0})"

    def _row(self, row: Row, *, is_item: bool = False) -> str:
        pairs = []
        for cell in row.cells:
            is_pointer = cell.is_optional and isinstance(cell.value, str)
            text = self._value(cell.value)
            pairs.append((camel(cell.name), f"Ptr({text})" if is_pointer else text))
        head = "" if is_item else f"{'&' if row.type in _BY_POINTER else ''}http{row.type}"
        return keyed(head, pairs, may_be_one_line=row.type != "Route")

    def _value(self, value: Value, *, is_item: bool = False) -> str:
        match value:
            case Row():
                return self._row(value, is_item=is_item)
            case Items(kind, values):
                item = f"{'*' if kind in _BY_POINTER else ''}http{kind}" if kind else "string"
                return listed(f"[]{item}", [self._value(each, is_item=True) for each in values])
            case Shared(words):
                return self._names[words]
            case s.Entry(name):
                if name not in self._entries:
                    self._entries[name] = self._claim(f"{name}Entry"), value
                return self._entries[name][0]
            case Choice(_, text) | str(text):
                return quoted(text)
            case int():
                return str(value).lower()
            case _:
                assert_never(value)


def _traits_of_types(contract: Contract) -> Traits:
    """For each type, the runtime's `entryTraits` of all that it holds."""
    traits: Traits = {}
    for cycle in components(contract.types, lambda each: s.mentions(contract.types[each].body)):
        found: set[str] = set()
        for type_id in cycle:
            body = contract.types[type_id].body
            found |= _traits_within(body, traits)
            if contract.invariants.get(type_id):
                found.add("hasInvariants")
            if isinstance(body, s.Record | s.Tuple) and any(f.fills for f in body.fields):
                found.add("hasDefaults")
        traits |= dict.fromkeys(cycle, found)
    return traits


def _traits_within(part: s.Shape | s.Body, traits: Traits) -> set[str]:
    found = {trait for held in s.mentions(part) for trait in traits.get(held, ())}
    return found if _NARROW.isdisjoint(s.leaves(part)) else found | {"hasNarrowNumbers"}
