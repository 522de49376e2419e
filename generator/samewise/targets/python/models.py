"""Prints models.py. datamodel-code-generator prints the classes, from a schema that we derive."""

import re
import warnings
from collections import defaultdict
from typing import Any

from samewise.codegen import code as ir
from samewise.codegen.printer import Printer
from samewise.codegen.text import quoted
from samewise.ir import shapes as s
from samewise.support.graphs import components
from samewise.support.json import Json
from samewise.support.resources import TEMPLATES
from samewise.targets.python.language import Python
from samewise.targets.python.names import EXTRAS
from samewise.targets.python.printer import docstring

Schema = dict[str, Any]

_NULL = {"type": "null"}


def declarations(lang: Python, printer: Printer) -> list[str]:
    return [*_Classes(lang, printer).printed(), *_aliases(lang, printer)]


class _Classes:
    """The records and enums, as the schema and template values that the class printer takes."""

    def __init__(self, lang: Python, printer: Printer) -> None:
        self.types, self.lang, self.show = lang.types, lang, printer.text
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
        spelled = self.lang.names.constants(type_id)
        members = [
            {"name": spelled[v.json], "value": self._literal(v.json), "doc": docstring(doc)}
            for v, doc in enum.values
        ]
        base = self._use("StrEnum" if enum.base == s.STRING else "IntEnum")
        schema = {
            "type": enum.base.name,
            "enum": list(spelled),
            "x-enum-varnames": [*spelled.values()],
        }
        return schema, {"members": members, "enum_base": base}

    def _record(self, type_id: s.TypeId, record: s.Record) -> tuple[Schema, dict[str, Any]]:
        properties, members = {}, []
        for field in record.fields:
            name, options = self.lang.field_text(type_id, field), self._options(field.shape)
            default = ""
            if not field.required:
                is_unset = self.lang.holding(type_id, field) == "unset"
                options.append(self._reference(self._use("Unset")) if is_unset else _NULL)
                default = f" = {self.show(self.lang.absent(type_id, field))}"
            elif isinstance(field.shape, s.Const):
                default = f" = {self._literal(field.shape.value.json)}"
            properties[name] = _any_of(options)
            members.append({"name": name, "default": default, "doc": docstring(field.doc)})
        if record.extras:
            properties[EXTRAS] = _any_of(self._options(s.MapOf(record.extras)))
            doc = docstring(s.Doc("The members that have no field."))
            default = f" = {self._use('field')}(default_factory=dict)"
            members.append({"name": EXTRAS, "default": default, "doc": doc})
        values = {"members": members, "slots": not self.lang.by_table(record)}
        return _closed(properties), values | {"decorator": self._use("dataclass")}

    def _use(self, name: str) -> str:
        return self.show(self.lang.helper(name))

    def _literal(self, value: Json) -> str:
        return self.show(self.lang.literal(value))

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
                annotation = self.show(self.lang.type(shape))
                number = self.literals.setdefault(annotation, len(self.literals))
                return [self._reference(f"{number}Literal")]
            case s.ListOf(item):
                return [{"type": "array", "items": _any_of(self._options(item))}]
            case s.MapOf(item):
                return [{"type": "object", "additionalProperties": _any_of(self._options(item))}]
            case _ if parts := self.lang.parts(shape):
                return [option for part in parts for option in self._options(part)]
            case _:
                return [self._reference(self.show(self.lang.type(shape)))]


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


def _aliases(lang: Python, printer: Printer) -> list[str]:
    """Aliases are evaluated at import, so each follows those that it is a union of."""
    aliases = {
        type_id: definition
        for type_id, definition in lang.types.items()
        if not isinstance(definition.body, s.Record | s.Enum) and not lang.is_inline(type_id)
    }

    def named_by(part: s.Shape | s.Body, *, deep: bool) -> list[s.TypeId]:
        """The aliases that its annotation names: anywhere, or outside all brackets."""
        if isinstance(part, s.Named) and not lang.is_inline(part.id):
            return [part.id] if part.id in aliases else []
        inner = lang.parts(part) or (s.inner_shapes(part) if deep else ())
        return [type_id for shape in inner for type_id in named_by(shape, deep=deep)]

    def order(among: list[s.TypeId], *, deep: bool) -> list[list[s.TypeId]]:
        return components(among, lambda type_id: named_by(aliases[type_id].body, deep=deep))

    def item_type(shape: s.Shape) -> ir.Expr:
        """In quotes, if it names an alias that is yet to come."""
        is_ready = later.isdisjoint(named_by(shape, deep=True))
        return lang.type(shape) if is_ready else ir.Literal(quoted(printer.text(lang.type(shape))))

    def alias(name: str, part: s.Shape | s.Body, doc: s.Doc) -> str:
        marker, value = printer.text(lang.helper("TypeAlias")), lang.type(part, item_type)
        text = docstring(doc).replace("\n    ", "\n")
        return f"{name}: {marker} = {printer.text(value)}\n{text}".rstrip()

    found, later = [], set(aliases)
    for cycle in order(list(aliases), deep=True):
        for type_id in (i for group in order(cycle, deep=False) for i in group if i in later):
            found.append(alias(aliases[type_id].name, aliases[type_id].body, aliases[type_id].doc))
            later.remove(type_id)
    return found + [alias(e.name, e.shape, e.doc) for e in lang.contract.entries if e.type is None]
