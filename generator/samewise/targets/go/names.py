"""Go's names and types for a contract's shapes."""

import functools
import re
from enum import Enum, auto
from typing import assert_never

from samewise.ir import shapes as s
from samewise.ir.contract import Contract
from samewise.ir.shapes import variant_name
from samewise.support.graphs import components
from samewise.support.identifiers import Namespace, exported, pascal, words
from samewise.support.json import Json
from samewise.targets.members import field_names, value_names
from samewise.targets.registry import RESERVED_TYPES
from samewise.targets.text import Lines, prose

EXTRAS, REST = "Extras", "Rest"
_METHODS = ("MarshalJSON", "UnmarshalJSON")
_SCALARS = {
    "null": "JSONValue",
    "boolean": "bool",
    "string": "string",
    "number": "float64",
    "uint64": "uint64",
}
_INITIALISMS = frozenset(
    [
        "ACL",
        "API",
        "ASCII",
        "CPU",
        "CSS",
        "CSV",
        "DNS",
        "EOF",
        "GUID",
        "HTML",
        "HTTP",
        "HTTPS",
        "ID",
        "IP",
        "JSON",
        "JWT",
        "QPS",
        "RAM",
        "RPC",
        "SDK",
        "SLA",
        "SMTP",
        "SQL",
        "SSH",
        "SSL",
        "TCP",
        "TLS",
        "TTL",
        "UDP",
        "UI",
        "UID",
        "URI",
        "URL",
        "UTF8",
        "UUID",
        "VM",
        "XML",
        "YAML",
    ]
)


class Holder(Enum):
    """How a field holds a value that may be absent."""

    DIRECT = auto()
    NIL = auto()
    """A slice or map, nil when absent."""
    POINTER = auto()
    MAYBE = auto()


def cased(text: str) -> str:
    parts = words(text.lower() if text.isupper() else text)
    return "".join(p.upper() if p.upper() in _INITIALISMS else pascal(p) for p in parts)


def comment(doc: s.Doc, lead: str = "") -> Lines:
    """One paragraph, since gofmt would rewrite what looks like a heading, link or build tag."""
    lines = [
        line for line in prose(f"{lead}: {doc.text}" if lead and doc.text else doc.text, 90) if line
    ]
    lines = [
        re.sub(r"^\+build", "+ build", re.sub(r"(['`])(?=\1)", r"\1 ", line)) for line in lines
    ]
    if doc.deprecated:
        lines += [""] * bool(lines) + ["Deprecated: the schema says so."]
    return [f"// {line}".rstrip() for line in lines]


class Names:
    def __init__(self, contract: Contract) -> None:
        self.types = contract.types
        self.fields = functools.cache(self._fields)
        self.variants = functools.cache(self._variants)
        taken = [*RESERVED_TYPES, *(d.name for d in self.types.values())]
        space = Namespace(
            [*taken, *(e.name + end for e in contract.entries for end in ("", "Codec"))], "_"
        )
        self.values: dict[s.TypeId, dict[Json, str]] = {}
        # The longer name first: ColorDark's RED has no other name, while Color's "dark red" has.
        for type_id, definition in sorted(self.types.items(), key=lambda item: -len(item[1].name)):
            if isinstance(enum := definition.body, s.Enum):
                names = value_names(enum, functools.partial(_constant, definition.name), space)
                self.values[type_id] = {
                    v.json: n for (v, _), n in zip(enum.values, names, strict=True)
                }
        cycles = components(self.types, self._held_by_value)
        self._cycle = {type_id: index for index, cycle in enumerate(cycles) for type_id in cycle}

    def body(self, shape: s.Shape) -> s.Body | None:
        return s.body_of(self.types, shape)

    def label(self, shape: s.Shape) -> str:
        return variant_name(shape, lambda type_id: self.types[type_id].name)

    def underlying(self, shape: s.Shape) -> s.Shape:
        body = self.body(shape)
        return self.underlying(body.item) if isinstance(body, s.Alias) else shape

    def can_be_nil(self, shape: s.Shape) -> bool:
        return isinstance(self.underlying(shape), s.ListOf | s.MapOf | s.AnyValue)

    def type(self, shape: s.Shape) -> str:
        match shape:
            case s.AnyValue():
                return "JSONValue"
            case s.Scalar(name) | s.Const(_, s.Scalar(name)):
                return _SCALARS.get(name, "int64")
            case s.ListOf(item):
                return f"[]{self.type(item)}"
            case s.MapOf(item):
                return f"map[string]{self.type(item)}"
            case s.Nullable(item):
                return self.type(item) if self.can_be_nil(item) else f"*{self.type(item)}"
            case s.Named(type_id):
                return self.types[type_id].name
            case _:
                assert_never(shape)

    def holder(self, owner: s.TypeId, field: s.Field) -> Holder:
        if field.required:
            # A struct cannot hold itself, though a schema may ask for that.
            looped = (
                isinstance(field.shape, s.Named)
                and self._cycle[field.shape.id] == self._cycle[owner]
            )
            return Holder.POINTER if looped else Holder.DIRECT
        if s.admits_null(field.shape):
            return Holder.MAYBE
        return Holder.NIL if self.can_be_nil(field.shape) else Holder.POINTER

    def field_type(self, owner: s.TypeId, field: s.Field) -> str:
        spelled = {Holder.POINTER: "*{}", Holder.MAYBE: "Maybe[{}]"}.get(
            self.holder(owner, field), "{}"
        )
        return spelled.format(self.type(field.shape))

    def held(self, owner: s.TypeId, field: s.Field, value: str) -> str:
        """The value as its field holds it."""
        wrap = {Holder.POINTER: "Ptr", Holder.MAYBE: "Some"}.get(self.holder(owner, field))
        return f"{wrap}({value})" if wrap else value

    def _held_by_value(self, type_id: s.TypeId) -> list[s.TypeId]:
        body = self.types[type_id].body
        fields = body.fields if isinstance(body, s.Record | s.Tuple) else ()
        shapes = (
            [body.item] if isinstance(body, s.Alias) else [f.shape for f in fields if f.required]
        )
        return [shape.id for shape in shapes if isinstance(shape, s.Named)]

    def _fields(self, type_id: s.TypeId) -> dict[str, str]:
        body = self.types[type_id].body
        if isinstance(body, s.Tuple):
            return {field.key: f"Item{field.key}" for field in body.fields}
        assert isinstance(body, s.Record)
        reserved = (*_METHODS, *([EXTRAS] if body.extras else []))
        return field_names(body, lambda text: exported(cased(text)), reserved, "_")

    def _variants(self, type_id: s.TypeId) -> dict[s.Shape, str]:
        definition, space = self.types[type_id], Namespace(_METHODS)
        assert isinstance(definition.body, s.Union)

        def wishes(shape: s.Shape) -> list[str]:
            full = self.label(shape)
            short = full.removeprefix(definition.name)
            return [short, full] if short[:1].isupper() else [full]

        return {shape: space.claim(*wishes(shape)) for shape in definition.body.variants}


def _constant(type_name: str, text: str) -> str:
    return type_name + cased(text)
