"""TypeScript's types and literals for a contract's shapes."""

import json
import re
from typing import assert_never

from samewise.ir import shapes as s
from samewise.ir.checks import ANYTHING, Kind
from samewise.ir.contract import Contract
from samewise.support.json import SAFE_MAX, Json
from samewise.targets.text import Lines, prose, quoted

INHERITED = frozenset(
    [
        "constructor",
        "hasOwnProperty",
        "isPrototypeOf",
        "propertyIsEnumerable",
        "toLocaleString",
        "toString",
        "valueOf",
        "__proto__",
        "__defineGetter__",
        "__defineSetter__",
        "__lookupGetter__",
        "__lookupSetter__",
    ]
)
"""The keys that read as present on every object."""

_SCALARS = {"integer": "number", "int64": "bigint", "uint64": "bigint"}
_FALLBACKS = {
    ANYTHING: "JsonValue",
    ~Kind.OBJECT & ~Kind.NULL: "NonObject",
    ~Kind.ARRAY & ~Kind.NULL: "NonArray",
}
_KINDS = {
    Kind.BOOLEAN: ["boolean"],
    Kind.INTEGER: ["number", "bigint"],
    Kind.STRING: ["string"],
    Kind.ARRAY: ["JsonValue[]"],
    Kind.OBJECT: ["{ [key: string]: JsonValue }"],
}


def string(text: str) -> str:
    def astral(escape: re.Match[str]) -> str:
        return f"\\u{{{escape[1].lstrip('0')}}}" if escape[1] else escape[0]

    return re.sub(r"\\(?:U([0-9a-f]{8})|.)", astral, quoted(text))


def literal(value: Json) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, dict):
        return braced(
            [f"{key(name, in_literal=True)}: {literal(item)}" for name, item in value.items()]
        )
    wide = isinstance(value, int) and abs(value) > SAFE_MAX
    return string(value) if isinstance(value, str) else json.dumps(value) + "n" * wide


def braced(members: list[str]) -> str:
    return f"{{ {', '.join(members)} }}" if members else "{}"


def key(name: str, *, in_literal: bool = False) -> str:
    if in_literal and name == "__proto__":
        return '["__proto__"]'
    return name if re.fullmatch(r"[A-Za-z_$][A-Za-z0-9_$]*", name) else string(name)


def access(name: str) -> str:
    return f".{name}" if key(name) == name else f"[{string(name)}]"


def comment(doc: s.Doc) -> Lines:
    # A tag at the start of a line, such as @ts-nocheck, would speak to the compiler.
    lines = [
        re.sub(r"(?<!\w)@", r"\\@", line.replace("*/", "*\\/")) for line in prose(doc.text, 90)
    ]
    lines += ["@deprecated"] * doc.deprecated
    if len(lines) == 1:
        return [f"/** {lines[0]} */"]
    return ["/**", *(f" * {line}".rstrip() for line in lines), " */"] if lines else []


class Names:
    def __init__(self, contract: Contract) -> None:
        self.types = contract.types

    def body(self, shape: s.Shape) -> s.Body | None:
        return s.body_of(self.types, shape)

    def type(self, part: s.Shape | s.Body, module: str = "") -> str:
        """`module` goes before each type's name."""
        return " | ".join(self.options(part, module))

    def options(self, part: s.Shape | s.Body, module: str = "") -> list[str]:
        def item_type(shape: s.Shape) -> str:
            options = self.options(shape, module)
            return options[0] if len(options) == 1 else f"({' | '.join(options)})"

        match part:
            case s.AnyValue(kinds):
                listed = [name for kind, names in _KINDS.items() if kind in kinds for name in names]
                return [_FALLBACKS[kinds]] if kinds in _FALLBACKS else listed
            case s.Scalar(name):
                return [_SCALARS.get(name, name)]
            case s.Const(value):
                return [literal(value.json)]
            case s.Enum(_, values):
                return [literal(value.json) for value, _ in values]
            case s.ListOf(item):
                return [f"{item_type(item)}[]"]
            case s.MapOf(item):
                return [f"{{ [key: string]: {self.type(item, module)} }}"]
            case s.Nullable(item):
                return [*self.options(item, module), "null"]
            case s.Named(type_id):
                body = self.types[type_id].body
                inline = isinstance(body, s.Union) and body.inline
                return self.options(body, module) if inline else [module + self.types[type_id].name]
            case s.Alias() | s.Union():
                return list(
                    dict.fromkeys(
                        o for shape in s.inner_shapes(part) for o in self.options(shape, module)
                    )
                )
            case s.Tuple(fields, extras):
                items = [
                    self.type(f.shape, module) if f.required else f"{item_type(f.shape)}?"
                    for f in fields
                ]
                return [
                    f"[{', '.join([*items, *([f'...{item_type(extras)}[]'] if extras else [])])}]"
                ]
            case s.Record():
                raise AssertionError("an interface is spelled by its name")
            case _:
                assert_never(part)
