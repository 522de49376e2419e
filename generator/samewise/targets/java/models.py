"""Gathers what the templates say of each type, which gets a file of its own."""

from collections.abc import Iterable
from dataclasses import dataclass

from samewise.code.declarations import (
    AliasDeclaration,
    EnumDeclaration,
    StructDeclaration,
    StructField,
    TypeDeclaration,
    UnionDeclaration,
)
from samewise.code.nodes import TypeNode
from samewise.code.text import Lines, verbatim
from samewise.code.types import OptionalType, ScalarType
from samewise.ir import shapes as s
from samewise.targets.java.language import Java, boxed_type, is_primitive
from samewise.targets.java.names import fits_an_enum
from samewise.targets.java.printer import JavaPrinter, as_prose, javadoc, paragraphs

_MOST_SLOTS = 250
"""A method has 255 for its parameters, of which a long or a double takes two."""
_FALLBACKS = {
    s.Record: "An object of the contract.",
    s.Tuple: "An array with a type for each position.",
    s.Enum: "The values that the contract lists.",
    s.Union: "One of several kinds of value.",
    s.Alias: "A value that the contract has a name for.",
}
_DEPRECATED = "@deprecated the schema says so"


@dataclass(frozen=True, slots=True)
class Component:
    """A member of a record, and how its builder holds it."""

    name: str
    type: str
    boxed: str
    taken: str
    """The type that the setter takes."""
    holding: str
    """One of direct, optional and maybe. What is required and may be null is optional."""
    preset: str
    doc: Lines
    setter_doc: Lines
    deprecated: bool


class Models:
    """The types of one package."""

    def __init__(self, lang: Java, types: Iterable[TypeDeclaration]) -> None:
        self.lang, self.names = lang, lang.names
        self._unions: dict[s.Shape, list[s.TypeId]] = {}
        for declared in types:
            if isinstance(declared, UnionDeclaration) and not declared.imported:
                for variant in declared.variants:
                    if not self.names.wrapper(declared.id, variant.shape):
                        self._unions.setdefault(variant.shape, []).append(declared.id)

    def view(
        self, declared: TypeDeclaration, printer: JavaPrinter
    ) -> tuple[str, dict[str, object]]:
        """The template for a type, and its values."""
        lang, body = self.lang, self.lang.types[declared.id].body
        unions = self._unions.get(s.Named(declared.id), [])
        doc = paragraphs(declared.doc.text) or [_FALLBACKS[type(body)]]
        values: dict[str, object]
        match declared:
            case StructDeclaration():
                template, values, tags = self._record(declared, printer)
                doc += ["", *tags] if tags else []
            case UnionDeclaration():
                template, values = "union", self._union(declared, printer)
            case EnumDeclaration() if fits_an_enum(len(declared.members)):
                template, values = "enum", self._enum(declared, printer)
            case EnumDeclaration():
                template, values = (
                    "alias",
                    {**_held(lang.type(declared.base), printer), "is_enum": True},
                )
            case AliasDeclaration():
                template, values = "alias", {**_held(declared.type, printer), "is_enum": False}
        mentioned = (lang.types[other] for other in (*s.mentions(body), *unions))
        head = _head(doc, deprecated=declared.doc.deprecated)
        head += ['@SuppressWarnings("deprecation")'] * any(d.doc.deprecated for d in mentioned)
        supertypes = ", ".join(printer.text(lang.named(union)) for union in unions)
        return template, values | {"name": declared.name, "head": head, "unions": supertypes}

    def _record(
        self, struct: StructDeclaration, printer: JavaPrinter
    ) -> tuple[str, dict[str, object], Lines]:
        lang, is_record = self.lang, struct.is_record
        fields = [self._component(field, printer, is_record=is_record) for field in struct.fields]
        values: dict[str, object] = {"fields": fields, "is_record": is_record, "extras": None}
        tags = [
            line
            for field in struct.fields
            for line in _tag(f"@param {field.name}", _said(field.member, is_record=is_record))
        ]
        if extras := struct.extras:
            item, whole = printer.text(extras.item), printer.text(extras.type)
            values["extras"] = {"name": extras.name, "item": item, "type": whole}
            what = "the members that have no component" if is_record else "the items that follow"
            tags.append(f"@param {extras.name} {what}")
        if sum(_slots(field.type) for field in struct.fields) < _MOST_SLOTS:
            return "record", values, tags
        values["names"] = printer.text(lang.literal(" ".join(field.name for field in fields)))
        needed = ("!" if f.holding == "direct" and not f.preset else "?" for f in fields)
        values["needed"] = printer.text(lang.literal("".join(needed)))
        return "wide", values, []

    def _component(self, field: StructField, printer: JavaPrinter, *, is_record: bool) -> Component:
        member, type_, fixed = field.member, field.type, field.preset
        holding = "optional" if isinstance(type_, OptionalType) else field.holding
        taken = boxed_type(type_.item) if isinstance(type_, OptionalType) else type_
        value = printer.text(self.lang.constant(fixed.value.json, fixed.base)) if fixed else ""
        said = _said(member, is_record=is_record)
        null = "JSON's null" if isinstance(member.shape, s.Nullable) else "absent"
        sets = f"Sets {_member(member, is_record=is_record)}"
        sets += f", which null makes {null}." if holding == "optional" else "."
        deprecated = member.doc.deprecated
        return Component(
            field.name,
            printer.text(type_),
            printer.text(boxed_type(type_)),
            printer.text(taken),
            holding,
            value,
            _head(said if member.doc.text else [f"Returns {said[0]}."], deprecated=deprecated),
            _head([sets], deprecated=deprecated),
            deprecated,
        )

    def _union(self, union: UnionDeclaration, printer: JavaPrinter) -> dict[str, object]:
        wrappers = [
            {"name": name, **_held(variant.type, printer)}
            for variant in union.variants
            if (name := self.names.wrapper(union.id, variant.shape))
        ]
        permits = (self.lang.variant_name(union.id, variant.shape) for variant in union.variants)
        return {"wrappers": wrappers, "permits": ", ".join(map(printer.text, permits))}

    def _enum(self, enum: EnumDeclaration, printer: JavaPrinter) -> dict[str, object]:
        constants = [
            {
                "name": member.name,
                "value": printer.text(self.lang.constant(member.value.json, enum.base)),
                "head": _head(paragraphs(member.doc.text, 80), deprecated=member.doc.deprecated),
            }
            for member in enum.members
        ]
        held = _held(self.lang.type(enum.base), printer)
        return {"constants": constants, "is_open": enum.is_open, **held}


def _held(type_: TypeNode, printer: JavaPrinter) -> dict[str, object]:
    return {"type": printer.text(type_), "boxed": printer.text(boxed_type(type_))}


def _slots(type_: TypeNode) -> int:
    is_boolean = isinstance(type_, ScalarType) and type_.name == "boolean"
    return 2 if is_primitive(type_) and not is_boolean else 1


def _member(field: s.Field, *, is_record: bool) -> str:
    if not is_record:
        return f"item {field.key}"
    key = as_prose(verbatim(field.key, 60))
    return (
        f"the member {{@code {key}}}"
        if field.key.isidentifier() and key == field.key
        else f'the member "{key}"'
    )


def _said(field: s.Field, *, is_record: bool) -> Lines:
    return paragraphs(field.doc.text, 72) or [_member(field, is_record=is_record)]


def _tag(start: str, lines: Lines) -> Lines:
    return [f"{start} {lines[0]}", *(f"    {line}" for line in lines[1:] if line)]


def _head(doc: Lines, *, deprecated: bool) -> Lines:
    if not deprecated:
        return javadoc(doc)
    return [*javadoc([*doc, "", _DEPRECATED] if doc else [_DEPRECATED]), "@Deprecated"]
