"""Gathers what the templates say of each type, which gets a file of its own."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from samewise.code.declarations import (
    AliasDeclaration,
    EnumDeclaration,
    StructDeclaration,
    StructField,
    TypeDeclaration,
    UnionDeclaration,
)
from samewise.code.nodes import Expr, TypeNode
from samewise.code.text import Lines, verbatim
from samewise.code.types import OptionalType, ScalarType
from samewise.ir import shapes as s
from samewise.targets.java.interfaces import Accessor, Interfaces
from samewise.targets.java.jackson import ANNOTATION
from samewise.targets.java.language import MOST_SLOTS, Java, boxed_type, is_primitive
from samewise.targets.java.names import fits_an_enum
from samewise.targets.java.parameters import gets_value_of, needs_editor
from samewise.targets.java.printer import JavaPrinter, Layout, as_prose, javadoc, paragraphs
from samewise.targets.java.tags import VariantTags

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
    shown: str
    """What `toString` has for a secret; empty for any other member."""


class Models:
    """The types of one package."""

    def __init__(
        self, lang: Java, types: Sequence[TypeDeclaration], codecs: Mapping[s.TypeId, Expr]
    ) -> None:
        """With `codecs`, the types are bound to Jackson and can be read from parameters."""
        self.lang, self.names, self._codecs = lang, lang.names, codecs
        self.interfaces = Interfaces(types, JavaPrinter(Layout("", "")).text)
        self._accessors: dict[s.TypeId, list[Accessor]] = {}
        self._tags = VariantTags(lang)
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
        shared = self._shared(declared.id) if isinstance(body, s.Union) else []
        head = _head(doc, deprecated=declared.doc.deprecated)
        head += self._suppression([*s.mentions(body), *unions], shared)
        if self._codecs:
            head.append(f"@{printer.bridge_class(ANNOTATION)}(CodecModule.class)")
        supertypes = [printer.text(lang.named(union)) for union in unions]
        supertypes += self.interfaces.implemented_by(declared.id)
        values |= {"name": declared.name, "head": head, "unions": ", ".join(supertypes)}
        values["is_secret"] = lang.types[declared.id].is_secret
        return template, values | self._as_parameter(declared, printer)

    def parent_view(self, parent: s.TypeId, printer: JavaPrinter) -> dict[str, object]:
        """The values for the interface of a record that others extend."""
        accessors, definition = self.interfaces.of_parent(parent), self.lang.types[parent]
        doc = f"The members of {{@code {definition.name}}}, which each record that extends it has."
        return {
            "name": self.interfaces.parents[parent],
            "head": javadoc([doc]) + self._suppression(s.mentions(definition.body), []),
            "supertypes": ", ".join(self.interfaces.inherited_by(parent)),
            "accessors": [_accessor(each, printer) for each in accessors],
        }

    def _shared(self, union: s.TypeId) -> list[Accessor]:
        """A wrapper passes each on to what it holds, but has a `value` of its own."""
        if union not in self._accessors:
            found = self.interfaces.of_union(union)
            variants = self.names.variants(union)
            wraps = any(self.names.wrapper(union, variant) for variant in variants)
            self._accessors[union] = [a for a in found if not (wraps and a.name == "value")]
        return self._accessors[union]

    def _suppression(self, mentioned: Iterable[s.TypeId], shared: Sequence[Accessor]) -> Lines:
        members = [accessor.member for accessor in shared if accessor.member]
        types = [*mentioned, *(each for member in members for each in s.mentions(member.shape))]
        docs = [self.lang.types[each].doc for each in types]
        docs += (doc for accessor in shared for doc in accessor.docs)
        return ['@SuppressWarnings("deprecation")'] * any(doc.deprecated for doc in docs)

    def _as_parameter(self, declared: TypeDeclaration, printer: JavaPrinter) -> dict[str, object]:
        """The codec that reads the type from a parameter's text, and the name of its editor."""
        codec, editor = self._codecs.get(declared.id), f"{declared.name}Editor"
        has_editor = needs_editor(declared) and self.interfaces.is_free(editor)
        if codec is None or not (has_editor or gets_value_of(self.lang, declared)):
            return {"text_codec": "", "editor": ""}
        printer.used.add(self.lang.helper("fromText"))
        return {"text_codec": printer.text(codec), "editor": editor if has_editor else ""}

    def _record(
        self, struct: StructDeclaration, printer: JavaPrinter
    ) -> tuple[str, dict[str, object], Lines]:
        lang, is_record = self.lang, struct.is_record
        fields = [self._component(struct, field, printer) for field in struct.fields]
        is_wide = sum(_slots(field.type) for field in struct.fields) >= MOST_SLOTS
        values: dict[str, object] = {"fields": fields, "is_record": is_record, "extras": None}
        values["tag_checks"] = self._tags.checks(struct, printer, is_wide=is_wide)
        values["build_check"] = self._tags.build_check(struct, printer)
        tags = [
            line
            for field in struct.fields
            for line in _tag(f"@param {field.name}", _said(field.member, is_record=is_record))
        ]
        if extras := struct.extras:
            item, whole = printer.text(extras.item), printer.text(extras.type)
            shown = self._shown_extras(struct.id, extras.name, printer)
            values["extras"] = {"name": extras.name, "item": item, "type": whole, "shown": shown}
            what = "the members that have no component" if is_record else "the items that follow"
            tags.append(f"@param {extras.name} {what}")
        if not is_wide:
            return "record", values, tags
        secrets = "".join("!" if field.shown else "?" for field in fields)
        values["secrets"] = printer.text(lang.literal(secrets)) if "!" in secrets else ""
        values["names"] = printer.text(lang.literal(" ".join(field.name for field in fields)))
        needed = ("!" if f.holding == "direct" and not f.preset else "?" for f in fields)
        values["needed"] = printer.text(lang.literal("".join(needed)))
        values["tests_runs"] = is_record and len(fields) >= MOST_SLOTS
        return "wide", values, []

    def _shown_extras(self, owner: s.TypeId, name: str, printer: JavaPrinter) -> str:
        """What `toString` has for extras that may hold a secret; empty if they cannot."""
        body = self.lang.types[owner].body
        if not isinstance(body, s.Record) or self.lang.types[owner].is_secret:
            return ""
        if body.has_secret_extras:
            return f'"{name}=<redacted>"'
        # A secret that fails its guard stays among the extras, and a user may put one there.
        keys = [
            *body.withheld,
            *(f.key for f in body.fields if f.is_secret and f.guard is not None),
        ]
        if not keys:
            return ""
        listed = ", ".join(printer.text(self.lang.literal(key)) for key in keys)
        return f'"{name}=" + {printer.callee(self.lang.helper("withRedacted"))}({name}, {listed})'

    def _component(
        self, struct: StructDeclaration, field: StructField, printer: JavaPrinter
    ) -> Component:
        member, type_, is_record = field.member, field.type, struct.is_record
        holding = "optional" if isinstance(type_, OptionalType) else field.holding
        taken = boxed_type(type_.item) if isinstance(type_, OptionalType) else type_
        if fixed := field.preset:
            value = printer.text(self.lang.constant(fixed.value.json, fixed.base))
        else:
            value = self._tags.preset(struct.id, member, printer)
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
            f'"{field.name}=<redacted>"' if member.is_secret else "",
        )

    def _union(self, union: UnionDeclaration, printer: JavaPrinter) -> dict[str, object]:
        is_secret = self.lang.types[union.id].is_secret
        wrappers = [
            {"name": name, "is_secret": is_secret, **_held(variant.type, printer)}
            for variant in union.variants
            if (name := self.names.wrapper(union.id, variant.shape))
        ]
        permits = (self.lang.variant_name(union.id, variant.shape) for variant in union.variants)
        return {
            "wrappers": wrappers,
            "permits": ", ".join(map(printer.text, permits)),
            "accessors": [_accessor(each, printer) for each in self._shared(union.id)],
        }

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


def _accessor(accessor: Accessor, printer: JavaPrinter) -> dict[str, object]:
    """An interface's method. Only a record deprecates one, since its fellows may not."""
    said = "the members that have no component"
    if accessor.member:
        said = _member(accessor.member, is_record=True)
    doc = javadoc([f"Returns {said}."])
    return {"name": accessor.name, "type": printer.text(accessor.type), "doc": doc}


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
