"""Python's names, annotations and literals for a contract's shapes."""

import functools
import keyword
from typing import assert_never

from samewise.ir import shapes as s
from samewise.ir.checks import ANYTHING, NUMBER, Kind
from samewise.ir.contract import Contract
from samewise.support.identifiers import Namespace, snake
from samewise.support.json import Json
from samewise.targets.members import field_names, value_names
from samewise.targets.text import prose, quoted

EXTRAS = "extras"
_MAX_OPTIONAL_SLOTS = 24
# A field of one of these names would hide it from the annotations and defaults after it.
_RESERVED = (*keyword.kwlist, "bool", "dict", "field", "float", "int", "list", "str", "tuple")
_SCALARS = {"null": "None", "boolean": "bool", "string": "str", "number": "float"}
_FALLBACKS = {~Kind.OBJECT & ~Kind.NULL: "NonObject", ~Kind.ARRAY & ~Kind.NULL: "NonArray"}
_KINDS: dict[Kind, s.Shape] = {
    Kind.BOOLEAN: s.BOOLEAN,
    Kind.INTEGER: s.INTEGER,
    NUMBER: s.NUMBER,
    Kind.STRING: s.STRING,
    Kind.ARRAY: s.ListOf(s.ANY),
    Kind.OBJECT: s.MapOf(s.ANY),
}


def fallback_parts(shape: s.AnyValue) -> list[s.Shape]:
    """A JsonValue of only some kinds, one kind at a time; nothing if the runtime names it."""
    named = shape.kinds == ANYTHING or shape.kinds in _FALLBACKS
    return [] if named else [part for kind, part in _KINDS.items() if kind in shape.kinds]


def literal(value: Json) -> str:
    return quoted(value) if isinstance(value, str) else repr(value)


def docstring(doc: s.Doc, width: int = 76) -> str:
    """A docstring to be indented once, or nothing."""
    lines = prose(doc.text + "\n\nDeprecated." * doc.deprecated, width)
    text = "\n    ".join(lines).replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
    text = text.replace("\n    \n", "\n\n")
    if len(lines) > 1:
        return f'"""{text}\n    """'
    return f'"""{text}{" " * text.endswith(chr(34))}"""' if text else ""


class Names:
    def __init__(self, contract: Contract) -> None:
        self.types = contract.types
        self.fields = functools.cache(self._fields)
        self.values = functools.cache(self._values)

    def _fields(self, type_id: s.TypeId) -> dict[str, str]:
        record = self.types[type_id].body
        assert isinstance(record, s.Record)

        def cased(text: str) -> str:
            name = snake(text)
            return f"n_{name}" if name[0].isdigit() else name

        return field_names(record, cased, (*_RESERVED, *([EXTRAS] if record.extras else [])), "_")

    def _values(self, type_id: s.TypeId) -> dict[Json, str]:
        enum = self.types[type_id].body
        assert isinstance(enum, s.Enum)

        def cased(text: str) -> str:
            name = snake(text).upper()
            return f"VALUE_{name}" if name[0].isdigit() else name

        names = value_names(enum, cased, Namespace(separator="_"))
        return {value.json: name for (value, _), name in zip(enum.values, names, strict=True)}

    def is_inline(self, type_id: s.TypeId) -> bool:
        body = self.types[type_id].body
        return isinstance(body, s.Union) and body.inline

    def annotation(
        self, part: s.Shape | s.Body, module: str = "", later: frozenset[int] = frozenset()
    ) -> str:
        """`module` goes before each type's name. Types in `later` are not defined yet."""
        return " | ".join(dict.fromkeys(self._options(part, module, later)))

    def _options(self, part: s.Shape | s.Body, module: str, later: frozenset[int]) -> list[str]:
        def inner(shape: s.Shape) -> str:
            text = self.annotation(shape, module)
            return quoted(text) if later and later.intersection(self.mentions(shape)) else text

        match part:
            case s.AnyValue(kinds):
                return [*map(self.annotation, fallback_parts(part))] or [
                    _FALLBACKS.get(kinds, "JsonValue")
                ]
            case s.Scalar(name):
                return [_SCALARS.get(name, "int")]
            case s.Const(value):
                return [f"Literal[{literal(value.json)}]"]
            case s.ListOf(item):
                return [f"list[{inner(item)}]"]
            case s.MapOf(item):
                return [f"dict[str, {inner(item)}]"]
            case s.Nullable(item):
                return [*self._options(item, module, later), "None"]
            case s.Named(type_id) if self.is_inline(type_id):
                return self._options(self.types[type_id].body, module, later)
            case s.Named(type_id):
                return [module + self.types[type_id].name]
            case s.Alias() | s.Union():
                return [
                    o for shape in s.inner_shapes(part) for o in self._options(shape, module, later)
                ]
            case s.Tuple(fields, extras):
                items = [inner(field.shape) for field in fields]
                lengths = range(sum(field.required for field in fields), len(fields))
                rest = [f"*tuple[{inner(extras)}, ...]"] if extras else []
                rows = [*(items[:length] for length in lengths), items + rest]
                return [f"tuple[{', '.join(row) or '()'}]" for row in rows]
            case s.Record() | s.Enum():
                raise AssertionError("a class is spelled by its name")
            case _:
                assert_never(part)

    def mentions(self, part: s.Shape | s.Body) -> list[s.TypeId]:
        """The types whose names its annotation holds."""
        inline = (
            self.mentions(self.types[i].body) if self.is_inline(i) else [i]
            for i in s.mentions(part)
        )
        return [type_id for found in inline for type_id in found]


def is_wide(record: s.Record) -> bool:
    """Documents set few of a wide record's fields. Without slots, the others cost nothing."""
    return sum(not field.required for field in record.fields) > _MAX_OPTIONAL_SLOTS


def absent(field: s.Field) -> str:
    """What an optional field holds when the document lacks it."""
    return "UNSET" if s.admits_null(field.shape) else "None"
