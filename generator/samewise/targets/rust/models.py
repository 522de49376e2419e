"""Prints models.rs, laid out as rustfmt would. An item that it might break up is marked."""

from collections.abc import Iterator
from dataclasses import replace

from samewise.code.declarations import (
    AliasDeclaration,
    EnumDeclaration,
    ModelDeclarations,
    StructDeclaration,
    TypeDeclaration,
    UnionDeclaration,
)
from samewise.code.printer import Printer
from samewise.code.text import Lines, indent, verbatim
from samewise.code.types import ScalarType
from samewise.code.wrapping import WIDTH
from samewise.ir import shapes as s
from samewise.ir.checks import kind_names
from samewise.support.identifiers import snake
from samewise.support.json import Json
from samewise.targets.rust.language import FIELDS_SUFFIX, Rust
from samewise.targets.rust.printer import doc_comment
from samewise.targets.rust.secrets import debug_body, has_secrets

_KEYS: tuple[s.ScalarName, ...] = (
    "string", "boolean", *s.INTEGERS, "decimal", "decimal-text", "date-time", "date", "uuid",
)  # fmt: skip
"""The scalars whose aliases can be ordered and hashed."""
_CALL_WIDTH, _STRUCT_WIDTH = 60, 18
"""rustfmt's limits for the inside of an array or call, and of a struct, on one line."""


def printed(models: ModelDeclarations, lang: Rust, printer: Printer) -> list[str]:
    """The items of models.rs."""
    writer, found = _ItemWriter(lang, printer), list[Lines]()
    for declared in models.types:
        if home := declared.imported:
            for suffix in ("", FIELDS_SUFFIX) if lang.links.ends_chain(declared.id) else ("",):
                renamed = f" as {declared.name}{suffix}" if home.name != declared.name else ""
                found.append([f"pub use {home.reference}::{home.name}{suffix}{renamed};"])
        else:
            found += writer.items(declared)
    for synonym in models.synonyms:
        if (meant := printer.text(synonym.type)) != synonym.name:
            found.append([*_head(synonym.doc), f"pub type {synonym.name} = {meant};"])
    return ["\n".join(_marked(lines)) for lines in found]


def _marked(lines: Lines) -> Lines:
    def is_doubtful(line: str) -> bool:
        inside = line.partition("(")[2].rpartition(")")[0] if "fn " not in line else ""
        return len(line.encode()) >= WIDTH or len(inside.encode()) > _CALL_WIDTH

    code = [line for line in lines if not line.lstrip().startswith(("///", "#["))]
    start = lines.index(code[0])
    return [*lines[:start], *["#[rustfmt::skip]"] * any(map(is_doubtful, code)), *lines[start:]]


def _head(doc: s.Doc) -> Lines:
    deprecated = ['#[deprecated = "the schema says so"]'] if doc.deprecated else []
    return doc_comment(doc.text) + deprecated


def _block(head: str, lines: Lines, end: str = "") -> Lines:
    return [f"{head} {{", *indent(lines, "    "), f"}}{end}"] if lines else [f"{head} {{}}{end}"]


class _ItemWriter:
    """Writes each type, and its impls."""

    def __init__(self, lang: Rust, printer: Printer) -> None:
        self.lang, self.names, self.show = lang, lang.names, printer.text

    def items(self, declared: TypeDeclaration) -> Iterator[Lines]:
        yield from self._declaration(declared)
        if has_secrets(self.lang.types[declared.id]):
            is_linked = self.lang.links.ends_chain(declared.id)
            name = declared.name + FIELDS_SUFFIX * is_linked
            yield self._formatting("Debug", name, debug_body(declared, name, self.lang, self.show))

    def _formatting(self, trait: str, name: str, body: Lines) -> Lines:
        fmt = self.show(self.lang.helper("fmt"))
        method = _block(f"fn fmt(&self, f: &mut {fmt}::Formatter<'_>) -> fmt::Result", body)
        return _block(f"impl fmt::{trait} for {name}", method)

    def _derive(self, declared: TypeDeclaration, traits: str = "Clone, PartialEq") -> str:
        """The attribute that derives these traits, and `Debug` unless that would show a secret."""
        debug = "" if has_secrets(self.lang.types[declared.id]) else "Debug, "
        return f"#[derive({debug}{traits})]"

    def _declaration(self, declared: TypeDeclaration) -> Iterator[Lines]:
        name, head = declared.name, _head(declared.doc)
        match declared:
            case StructDeclaration() if self.lang.links.ends_chain(declared.id):
                yield from self._link(declared, head)
                about = [f"/// The fields of [`{name}`]."]
                yield from self._struct(replace(declared, name=name + FIELDS_SUFFIX), about)
            case StructDeclaration():
                yield from self._struct(declared, head)
            case EnumDeclaration():
                yield from self._enum(declared, head)
            case UnionDeclaration():
                lines = []
                for variant in declared.variants:
                    shape = variant.shape
                    kinds = kind_names(shape.kinds) if isinstance(shape, s.AnyValue) else ()
                    lines += [f"/// Any other {' or '.join(kinds)}."] if kinds else []
                    lines.append(f"{variant.name}({self.show(variant.type)}),")
                yield [*head, self._derive(declared), *_block(f"pub enum {name}", lines)]
            case AliasDeclaration(type=held):
                is_key = isinstance(held, ScalarType) and held.name in _KEYS
                traits = "Clone, PartialEq" + ", Eq, PartialOrd, Ord, Hash" * is_key
                derived = self._derive(declared, traits)
                yield [*head, derived, f"pub struct {name}(pub {self.show(held)});"]

    def _link(self, struct: StructDeclaration, head: Lines) -> Iterator[Lines]:
        name = struct.name
        fields, link = name + FIELDS_SUFFIX, self.show(self.lang.helper("JsonLink"))

        def impl(trait: str, signature: str, value: str, *before: str) -> Lines:
            return _block(f"impl {trait}{name}", [*before, *_block(signature, [value])])

        why = f"/// It derefs to [`{fields}`], since rustc cannot follow so long a chain of types."
        derived = "#[derive(Debug, Clone, PartialEq)]"
        yield [*head, why, derived, f"pub struct {name}({link}<{fields}>);"]
        doc = "/// Takes the fields out."
        yield impl("", f"pub fn into_fields(self) -> {fields}", "self.0.into_fields()", doc)
        made = f"Self({link}::new(fields))"
        yield impl(f"From<{fields}> for ", f"fn from(fields: {fields}) -> Self", made)
        if all(field.preset for field in struct.fields if field.member.required):
            yield impl("Default for ", "fn default() -> Self", f"{fields}::default().into()")
        target = f"type Target = {fields};", ""
        shared, mutable = "fn deref(&self) -> &", "fn deref_mut(&mut self) -> &mut "
        yield impl("std::ops::Deref for ", f"{shared}Self::Target", "self.0.fields()", *target)
        yield impl("std::ops::DerefMut for ", f"{mutable}Self::Target", "self.0.fields_mut()")

    def _struct(self, struct: StructDeclaration, head: Lines) -> Iterator[Lines]:
        lang, name, lines, parameters, values = self.lang, struct.name, Lines(), Lines(), Lines()
        for field in struct.fields:
            own, type_, member = field.name, self.show(field.type), field.member
            if struct.is_record and snake(member.key) != own.rstrip("_"):
                lines += doc_comment(f'Its key is "{verbatim(member.key, 60)}".')
            lines += [*_head(member.doc), f"pub {own}: {type_},"]
            if fixed := field.preset:
                value = self._literal(fixed.value.json, fixed.base)
                values.append(
                    f"{own}: {f'String::from({value})' if fixed.base == s.STRING else value}"
                )
            elif member.required:
                parameters.append(f"{own}: {type_}")
                values.append(own)
            else:
                values.append(f"{own}: {self.show(lang.absent(struct.id, member))}")
        if extras := struct.extras:
            what = (
                "The members that have no field." if struct.is_record else "The items that follow."
            )
            lines += [f"/// {what}", f"pub {extras.name}: {self.show(extras.type)},"]
            values.append(f"{extras.name}: {self.show(lang.no_extras(struct.id))}")
        needs_any = any(field.member.required for field in struct.fields)
        derived = self._derive(struct, "Clone, PartialEq" + ", Default" * (not needs_any))
        yield [*head, derived, *_block(f"pub struct {name}", lines)]
        if needs_any and len(parameters) < len(values):
            yield self._constructor(name, parameters, values)

    def _literal(self, value: Json, base: s.Scalar) -> str:
        """A scalar's constant, which for a string is a `&str`."""
        lang = self.lang
        return self.show(lang.literal(value) if base == s.STRING else lang.constant(value, base))

    def _constructor(self, name: str, parameters: Lines, values: Lines) -> Lines:
        joined = ", ".join(values)
        is_short = len(joined.encode()) <= _STRUCT_WIDTH
        body = [f"Self {{ {joined} }}"] if is_short else _block("Self", [f"{v}," for v in values])
        if not parameters:
            return _block(f"impl Default for {name}", _block("fn default() -> Self", body))
        head = f"pub fn new({', '.join(parameters)}) -> Self"
        if len(head) + len("    {") > WIDTH - 1:
            head = "\n".join(["pub fn new(", *(f"    {each}," for each in parameters), ") -> Self"])
        doc = "/// With only its required members."
        return _block(f"impl {name}", [doc, *_block(head, body)])

    def _enum(self, enum: EnumDeclaration, head: Lines) -> Iterator[Lines]:
        name, is_text = enum.name, enum.base == s.STRING
        pairs = [(f"Self::{m.name}", self._literal(m.value.json, enum.base)) for m in enum.members]
        lines = [line for m in enum.members for line in (*_head(m.doc), f"{m.name},")]
        arms, other = [f"{own} => {value}," for own, value in pairs], self.names.unknown(enum.id)
        known = [f"{value} => {own}," for own, value in pairs]
        held = "&str" if is_text else self.show(self.lang.type(enum.base))
        if enum.is_open:
            lines += ["/// Any other value.", f"{other}(String),"]
            arms.append(f"Self::{other}(value) => value,")
            reading = _block("match value", [*known, f"_ => Self::{other}(value.to_owned()),"])
        elif is_text:
            found = _block("let found = match value", [*known, "_ => return None,"], ";")
            reading = [*found, "Some(found)"]
        else:
            reading = ["Self::ALL.into_iter().find(|each| each.value() == value)"]
        copied = "" if enum.is_open else " Copy,"
        derived = self._derive(enum, f"Clone,{copied} PartialEq, Eq, PartialOrd, Ord, Hash")
        yield [*head, derived, *_block(f"pub enum {name}", lines)]
        getter = "as_str(&self) -> &str" if enum.is_open else "as_str(self) -> &'static str"
        getter = getter if is_text else f"value(self) -> {held}"
        given = "Self" if enum.is_open else "Option<Self>"
        methods = [
            "/// The values that the contract lists.",
            *_array(f"pub const ALL: [Self; {len(pairs)}] =", [own for own, _ in pairs]),
            "",
            "/// The value that stands for it in JSON.",
            *_block(f"pub fn {getter}", _block("match self", arms)),
            "",
            "/// The variant for a value.",
            *_block(f"pub fn from_value(value: {held}) -> {given}", reading),
        ]
        yield _block(f"impl {name}", methods)
        if is_text:
            yield _block(
                f"impl AsRef<str> for {name}", _block("fn as_ref(&self) -> &str", ["self.as_str()"])
            )
        # A masked `to_string` would be taken for the value, so a secret has none.
        if is_text and not self.lang.types[enum.id].is_secret:
            yield self._formatting("Display", name, ["f.pad(self.as_str())"])


def _array(head: str, items: Lines) -> Lines:
    if len(joined := ", ".join(items)) <= _CALL_WIDTH or len(items) == 1:
        return [f"{head} [{joined}];"]
    return [f"{head} [", *(f"    {item}," for item in items), "];"]
