"""Prints models.py. datamodel-code-generator prints the classes, from a schema that we derive."""

import warnings
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from samewise.contract import shapes as s
from samewise.contract.graphs import components
from samewise.contract.model import Contract
from samewise.resources import TEMPLATES
from samewise.targets.python.names import EXTRAS, Names, absent, docstring, literal

_JSON_TYPES = {
    "str": "string",
    "int": "integer",
    "float": "number",
    "bool": "boolean",
    "None": "null",
}


def declarations(contract: Contract, names: Names) -> list[str]:
    return [*_classes(contract, names), *_aliases(contract, names)]


def _classes(contract: Contract, names: Names) -> list[str]:
    # The printer renames a class that shares its name with something that it might import, such
    # as Path or Any. So it sees every name behind a mark, which no text of the schema holds.
    mark, text = "Marked", repr([contract.types.values()])
    while mark in text:
        mark += "X"
    schemas: dict[str, Any] = {}
    extra: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    for type_id, definition in contract.types.items():
        body, name = definition.body, mark + definition.name
        if isinstance(body, s.Enum):
            schemas[name] = {"type": body.base.name, "enum": [v.json for v, _ in body.values]}
            extra[name]["enum_base"] = "StrEnum" if body.base == s.STRING else "IntEnum"
            spelled = names.values(type_id)
            members = [
                {"name": spelled[v.json], "value": literal(v.json), "doc": docstring(doc)}
                for v, doc in body.values
            ]
        elif isinstance(body, s.Record):
            members = _members(body, names.fields(type_id), lambda x: names.annotation(x, mark))
            properties = {member["name"]: _schema(member["type"]) for member in members}
            schemas[name] = {"type": "object", "properties": properties, "required": [*properties]}
            schemas[name]["additionalProperties"] = False
        else:
            continue
        extra[name] |= {"doc": docstring(definition.doc), "members": members}
    if not schemas:
        return []
    # Aliases are printed apart. Here they are stand-ins, for references to have a target.
    members = [
        member for schema in schemas.values() for member in schema.get("properties", {}).values()
    ]
    for name in {member["$ref"].rpartition("/")[2] for member in members if "$ref" in member} - {
        *schemas
    }:
        schemas[name], extra[name] = (
            {"type": "object", "properties": {}, "additionalProperties": False},
            {"stand_in": True},
        )
    return [_print(schemas, extra).replace(mark, "")]


def _schema(annotation: str) -> dict[str, Any]:
    """The printer takes a compound annotation as it is, and a bare name only as a schema."""
    if annotation in _JSON_TYPES:
        return {"type": _JSON_TYPES[annotation]}
    if annotation.isidentifier():
        return {"$ref": f"#/$defs/{annotation}"}
    return {"x-python-type": annotation}


def _members(
    record: s.Record, fields: dict[str, str], annotate: Callable[[s.Shape], str]
) -> list[dict[str, str]]:
    members = []
    for field in record.fields:
        member = {"name": fields[field.key], "type": annotate(field.shape), "default": ""}
        if not field.required:
            member["type"] += " | Unset" if absent(field) == "UNSET" else " | None"
            member["default"] = f" = {absent(field)}"
        elif isinstance(field.shape, s.Const):
            member["default"] = f" = {literal(field.shape.value.json)}"
        members.append(member | {"doc": docstring(field.doc)})
    if record.extras:
        member = {"name": EXTRAS, "type": annotate(s.MapOf(record.extras))}
        doc = docstring(s.Doc("The members that have no field."))
        members.append(member | {"default": " = field(default_factory=dict)", "doc": doc})
    return members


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
