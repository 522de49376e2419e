"""Prints models.py. datamodel-code-generator prints the classes, from a schema that we derive."""

import re
import warnings
from collections import defaultdict
from typing import Any

from samewise.ir import shapes as s
from samewise.ir.contract import Contract
from samewise.support.graphs import components
from samewise.support.resources import TEMPLATES
from samewise.targets.python.names import (
    EXTRAS,
    Names,
    absent,
    docstring,
    fallback_parts,
    is_wide,
    literal,
)

Schema = dict[str, Any]

_NULL = {"type": "null"}


def declarations(contract: Contract, names: Names) -> list[str]:
    return [*_Classes(contract, names).printed(), *_aliases(contract, names)]


class _Classes:
    def __init__(self, contract: Contract, names: Names) -> None:
        self.types, self.names = contract.types, names
        self.schemas: dict[str, Schema] = {}
        self.extra: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        self.literals: dict[str, int] = {}
        # The printer renames a class that shares its name with something that it might import,
        # such as Any. So it sees every name behind a mark, which no text of the schema holds.
        self.mark, text = "Marked", repr(list(self.types.values()))
        while self.mark in text:
            self.mark += "X"

    def printed(self) -> list[str]:
        for type_id, definition in self.types.items():
            body, name = definition.body, self.mark + definition.name
            if isinstance(body, s.Enum):
                self.schemas[name], self.extra[name] = self._enum(type_id, body)
            elif isinstance(body, s.Record):
                self.schemas[name], self.extra[name] = self._record(type_id, body)
            else:
                continue
            self.extra[name]["doc"] = docstring(definition.doc)
        if not self.schemas:
            return []
        literals = list(self.literals)
        marked = re.compile(rf"{self.mark}(?:(\d+)Literal)?")
        text = _print(self.schemas, self.extra)
        return [marked.sub(lambda found: literals[int(found[1])] if found[1] else "", text)]

    def _enum(self, type_id: s.TypeId, enum: s.Enum) -> tuple[Schema, dict[str, Any]]:
        spelled = self.names.values(type_id)
        members = [
            {"name": spelled[value.json], "value": literal(value.json), "doc": docstring(doc)}
            for value, doc in enum.values
        ]
        base = "StrEnum" if enum.base == s.STRING else "IntEnum"
        schema = {
            "type": enum.base.name,
            "enum": list(spelled),
            "x-enum-varnames": [*spelled.values()],
        }
        return schema, {"members": members, "enum_base": base}

    def _record(self, type_id: s.TypeId, record: s.Record) -> tuple[Schema, dict[str, Any]]:
        properties, members = {}, []
        for field in record.fields:
            name, options, default = (
                self.names.fields(type_id)[field.key],
                self._options(field.shape),
                "",
            )
            if not field.required:
                options.append(self._reference("Unset") if absent(field) == "UNSET" else _NULL)
                default = f" = {absent(field)}"
            elif isinstance(field.shape, s.Const):
                default = f" = {literal(field.shape.value.json)}"
            properties[name] = _any_of(options)
            members.append({"name": name, "default": default, "doc": docstring(field.doc)})
        if record.extras:
            properties[EXTRAS] = _any_of(self._options(s.MapOf(record.extras)))
            doc = docstring(s.Doc("The members that have no field."))
            members.append(
                {"name": EXTRAS, "default": " = field(default_factory=dict)", "doc": doc}
            )
        return _closed(properties), {"members": members, "slots": not is_wide(record)}

    def _reference(self, name: str) -> Schema:
        """Until its class comes, and for good if it is an alias, a stand-in is the target."""
        if self.mark + name not in self.schemas:
            self.schemas[self.mark + name] = _closed({})
            self.extra[self.mark + name] = {"stand_in": True}
        return {"$ref": f"#/$defs/{self.mark}{name}"}

    def _options(self, shape: s.Shape) -> list[Schema]:
        match shape:
            case s.Scalar(name):
                return [{"type": "integer" if name in s.INTEGERS else name}]
            case s.Const():  # The printer would make an enum of a const that has alternatives.
                number = self.literals.setdefault(self.names.annotation(shape), len(self.literals))
                return [self._reference(f"{number}Literal")]
            case s.ListOf(item):
                return [{"type": "array", "items": _any_of(self._options(item))}]
            case s.MapOf(item):
                return [{"type": "object", "additionalProperties": _any_of(self._options(item))}]
            case s.Nullable(item):
                return [*self._options(item), _NULL]
            case s.Named(type_id) if self.names.is_inline(type_id):
                variants = s.inner_shapes(self.types[type_id].body)
                return [option for variant in variants for option in self._options(variant)]
            case s.AnyValue() if parts := fallback_parts(shape):
                return [option for part in parts for option in self._options(part)]
            case _:
                return [self._reference(self.names.annotation(shape))]


def _any_of(options: list[Schema]) -> Schema:
    return options[0] if len(options) == 1 else {"anyOf": options}


def _closed(properties: dict[str, Schema]) -> Schema:
    closed = {"type": "object", "additionalProperties": False}
    return closed | {"properties": properties, "required": list(properties)}


def _print(schemas: dict[str, Any], extra: defaultdict[str, dict[str, Any]]) -> str:
    import datamodel_code_generator as printer

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        text = printer.generate(
            {"$defs": schemas},
            input_file_type=printer.InputFileType.JsonSchema,
            output_model_type=printer.DataModelType.DataclassesDataclass,
            target_python_version=printer.PythonVersion.PY_311,
            custom_template_dir=TEMPLATES / "python" / "models",
            custom_class_name_generator=lambda name: name,
            extra_template_data=extra,
            skip_root_model=True,
            keep_model_order=True,
            formatters=[],
        )
    assert isinstance(text, str)
    # Its heading and imports give way to ours, which know of the runtime.
    return text[
        min(at for at in (text.find("\n@dataclass"), text.find("\nclass ")) if at >= 0) :
    ].strip()


def _aliases(contract: Contract, names: Names) -> list[str]:
    """Aliases are evaluated at import, so each follows those that it is a union of."""
    aliases = {
        type_id: definition
        for type_id, definition in contract.types.items()
        if not isinstance(definition.body, s.Record | s.Enum) and not names.is_inline(type_id)
    }

    def outermost(part: s.Shape | s.Body) -> list[s.TypeId]:
        if isinstance(part, s.Named):
            return (
                outermost(contract.types[part.id].body) if names.is_inline(part.id) else [part.id]
            )
        unions = s.inner_shapes(part) if isinstance(part, s.Alias | s.Union | s.Nullable) else ()
        return [type_id for shape in unions for type_id in outermost(shape)]

    def order(among: list[s.TypeId], deep: bool) -> list[list[s.TypeId]]:
        uses = names.mentions if deep else outermost
        return components(among, lambda i: [j for j in uses(aliases[i].body) if j in aliases])

    found, later = [], set(aliases)
    for cycle in order(list(aliases), deep=True):
        for type_id in (i for group in order(cycle, deep=False) for i in group if i in later):
            annotation = names.annotation(
                aliases[type_id].body, later=frozenset(later.intersection(cycle))
            )
            found.append(_alias(aliases[type_id].name, annotation, aliases[type_id].doc))
            later.remove(type_id)
    synonyms = (entry for entry in contract.entries if entry.type is None)
    return found + [_alias(e.name, names.annotation(e.shape), e.doc) for e in synonyms]


def _alias(name: str, annotation: str, doc: s.Doc) -> str:
    text = docstring(doc).replace("\n    ", "\n")
    return f"{name}: TypeAlias = {annotation}\n{text}".rstrip()
