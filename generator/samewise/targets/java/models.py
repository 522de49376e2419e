"""Gathers what the templates say of each type, which gets a file of its own."""

from dataclasses import dataclass

from samewise.codegen.nominal import preset
from samewise.codegen.text import Lines, verbatim
from samewise.ir import shapes as s
from samewise.targets.java.language import Java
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

    def __init__(self, lang: Java) -> None:
        self.lang, self.names = lang, lang.java_names
        self._unions: dict[s.Shape, list[s.TypeId]] = {}
        for type_id, definition in lang.types.items():
            if isinstance(definition.body, s.Union) and not definition.imported:
                for variant in definition.body.variants:
                    if not self.names.wrapper(type_id, variant):
                        self._unions.setdefault(variant, []).append(type_id)

    def view(self, type_id: s.TypeId, printer: JavaPrinter) -> tuple[str, dict[str, object]]:
        """The template for a type, and its values."""
        lang, definition = self.lang, self.lang.types[type_id]
        body, unions = definition.body, self._unions.get(s.Named(type_id), [])
        doc = paragraphs(definition.doc.text) or [_FALLBACKS[type(body)]]
        values: dict[str, object]
        if isinstance(body, s.Record | s.Tuple):
            template, values, tags = self._record(type_id, body, printer)
            doc += ["", *tags] if tags else []
        elif isinstance(body, s.Union):
            template, values = "union", self._union(type_id, body, printer)
        elif isinstance(body, s.Enum) and self.names.has_constants(body):
            template, values = "enum", self._enum(type_id, body, printer)
        else:
            item = body.item if isinstance(body, s.Alias) else body.base
            template, values = "alias", self._held(item, printer)
            values["is_enum"] = isinstance(body, s.Enum)
        mentioned = (lang.types[other] for other in (*s.mentions(body), *unions))
        head = _head(doc, deprecated=definition.doc.deprecated)
        head += ['@SuppressWarnings("deprecation")'] * any(d.doc.deprecated for d in mentioned)
        supertypes = ", ".join(printer.text(lang.named(union)) for union in unions)
        return template, values | {"name": definition.name, "head": head, "unions": supertypes}

    def _held(self, shape: s.Shape, printer: JavaPrinter) -> dict[str, object]:
        type_ = self.lang.type(shape)
        return {"type": printer.text(type_), "boxed": printer.text(self.lang.boxed_type(type_))}

    def _record(
        self, owner: s.TypeId, body: s.Record | s.Tuple, printer: JavaPrinter
    ) -> tuple[str, dict[str, object], Lines]:
        lang, is_record = self.lang, isinstance(body, s.Record)
        fields = [self._component(owner, field, printer) for field in body.fields]
        values: dict[str, object] = {"fields": fields, "is_record": is_record, "extras": None}
        tags = [
            line
            for own, field in zip(fields, body.fields, strict=True)
            for line in _tag(f"@param {own.name}", _said(field, is_record=is_record))
        ]
        if body.extras:
            whole = (s.MapOf if is_record else s.ListOf)(body.extras)
            name, item = self.names.extras(owner), printer.text(lang.type(body.extras))
            values["extras"] = {"name": name, "item": item, "type": printer.text(lang.type(whole))}
            what = "the members that have no component" if is_record else "the items that follow"
            tags.append(f"@param {name} {what}")
        if sum(1 + (field.type in ("long", "double")) for field in fields) < _MOST_SLOTS:
            return "record", values, tags
        values["names"] = printer.text(lang.literal(" ".join(field.name for field in fields)))
        needed = ("!" if f.holding == "direct" and not f.preset else "?" for f in fields)
        values["needed"] = printer.text(lang.literal("".join(needed)))
        return "wide", values, []

    def _component(self, owner: s.TypeId, field: s.Field, printer: JavaPrinter) -> Component:
        lang, shape, holding = self.lang, field.shape, self.lang.holding(owner, field)
        is_nullable = isinstance(shape, s.Nullable)
        is_record = isinstance(lang.types[owner].body, s.Record)
        inner = lang.type(shape.item if isinstance(shape, s.Nullable) else shape)
        holding = "optional" if is_nullable and field.required else holding
        type_ = inner if holding == "direct" else lang.op(f"held_type {holding}", inner)
        taken = {"direct": inner, "optional": lang.boxed_type(inner), "maybe": type_}[holding]
        fixed = preset(field)
        value = printer.text(lang.constant(fixed.value.json, fixed.base)) if fixed else ""
        said = _said(field, is_record=is_record)
        null = "JSON's null" if is_nullable else "absent"
        sets = f"Sets {_member(field, is_record=is_record)}"
        sets += f", which null makes {null}." if holding == "optional" else "."
        deprecated = field.doc.deprecated
        return Component(
            lang.field_text(owner, field),
            printer.text(type_),
            printer.text(lang.boxed_type(type_)),
            printer.text(taken),
            holding,
            value,
            _head(said if field.doc.text else [f"Returns {said[0]}."], deprecated=deprecated),
            _head([sets], deprecated=deprecated),
            deprecated,
        )

    def _union(self, type_id: s.TypeId, body: s.Union, printer: JavaPrinter) -> dict[str, object]:
        wrappers = [
            {"name": name, **self._held(variant, printer)}
            for variant in body.variants
            if (name := self.names.wrapper(type_id, variant))
        ]
        permits = (printer.text(self.lang.variant_name(type_id, v)) for v in body.variants)
        return {"wrappers": wrappers, "permits": ", ".join(permits)}

    def _enum(self, type_id: s.TypeId, body: s.Enum, printer: JavaPrinter) -> dict[str, object]:
        constants = [
            {
                "name": self.names.constants(type_id)[value.json],
                "value": printer.text(self.lang.constant(value.json, body.base)),
                "head": _head(paragraphs(doc.text, 80), deprecated=doc.deprecated),
            }
            for value, doc in body.values
        ]
        return {"constants": constants, "is_open": body.is_open, **self._held(body.base, printer)}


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
