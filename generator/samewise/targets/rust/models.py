"""Prints models.rs, laid out as rustfmt would. An item that it might break up is marked."""

from collections.abc import Iterator

from samewise.codegen.code import Expr
from samewise.codegen.nominal import preset
from samewise.codegen.printer import Printer
from samewise.codegen.text import Lines, indent, verbatim
from samewise.codegen.wrapping import WIDTH
from samewise.ir import shapes as s
from samewise.ir.checks import kind_names
from samewise.support.identifiers import snake
from samewise.targets.rust.language import FIELDS_SUFFIX, Rust
from samewise.targets.rust.printer import doc_comment

_DERIVED = "Debug, Clone, PartialEq"
_CALL_WIDTH, _STRUCT_WIDTH = 60, 18
"""rustfmt's limits for the inside of an array or call, and of a struct, on one line."""


def declarations(lang: Rust, printer: Printer) -> list[str]:
    models, found = _Models(lang, printer), list[Lines]()
    for type_id, definition in lang.types.items():
        if home := definition.imported:
            for suffix in ("", FIELDS_SUFFIX) if lang.links.ends_chain(type_id) else ("",):
                renamed = f" as {definition.name}{suffix}" if home.name != definition.name else ""
                found.append([f"pub use {home.reference}::{home.name}{suffix}{renamed};"])
        else:
            found += models.items(type_id, definition)
    for entry in (entry for entry in lang.contract.entries if entry.type is None):
        if (meant := printer.text(lang.type(entry.shape))) != entry.name:
            found.append([*_head(entry.doc), f"pub type {entry.name} = {meant};"])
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


class _Models:
    """Writes each type, and its impls."""

    def __init__(self, lang: Rust, printer: Printer) -> None:
        self.lang, self.names, self.show = lang, lang.rust_names, printer.text

    def items(self, type_id: s.TypeId, definition: s.Definition) -> Iterator[Lines]:
        name, body, head = definition.name, definition.body, _head(definition.doc)
        if isinstance(body, s.Record) and self.lang.links.ends_chain(type_id):
            yield from self._link(name, body, head)
            about = [f"/// The fields of [`{name}`]."]
            yield from self._struct(type_id, name + FIELDS_SUFFIX, body, about)
        elif isinstance(body, s.Record | s.Tuple):
            yield from self._struct(type_id, name, body, head)
        elif isinstance(body, s.Enum):
            yield from self._enum(type_id, name, body, head)
        elif isinstance(body, s.Union):
            lines = []
            for shape, variant in self.names.variants(type_id).items():
                kinds = kind_names(shape.kinds) if isinstance(shape, s.AnyValue) else ()
                lines += [f"/// Any other {' or '.join(kinds)}."] if kinds else []
                lines.append(f"{variant}({self._type(shape)}),")
            yield [*head, f"#[derive({_DERIVED})]", *_block(f"pub enum {name}", lines)]
        else:
            held = self._type(body.item)
            is_key = held in ("String", "i64", "u64", "bool")
            derived = _DERIVED + ", Eq, PartialOrd, Ord, Hash" * is_key
            yield [*head, f"#[derive({derived})]", f"pub struct {name}(pub {held});"]

    def _type(self, shape: s.Shape) -> str:
        return self.show(self.lang.type(shape))

    def _link(self, name: str, body: s.Record, head: Lines) -> Iterator[Lines]:
        fields, link = name + FIELDS_SUFFIX, self.show(self.lang.helper("JsonLink"))

        def impl(trait: str, signature: str, value: str, *before: str) -> Lines:
            return _block(f"impl {trait}{name}", [*before, *_block(signature, [value])])

        why = f"/// It derefs to [`{fields}`], since rustc cannot follow so long a chain of types."
        derived = f"#[derive({_DERIVED})]"
        yield [*head, why, derived, f"pub struct {name}({link}<{fields}>);"]
        doc = "/// Takes the fields out."
        yield impl("", f"pub fn into_fields(self) -> {fields}", "self.0.into_fields()", doc)
        made = f"Self({link}::new(fields))"
        yield impl(f"From<{fields}> for ", f"fn from(fields: {fields}) -> Self", made)
        if all(preset(field) for field in body.fields if field.required):
            yield impl("Default for ", "fn default() -> Self", f"{fields}::default().into()")
        target = f"type Target = {fields};", ""
        shared, mutable = "fn deref(&self) -> &", "fn deref_mut(&mut self) -> &mut "
        yield impl("std::ops::Deref for ", f"{shared}Self::Target", "self.0.fields()", *target)
        yield impl("std::ops::DerefMut for ", f"{mutable}Self::Target", "self.0.fields_mut()")

    def _struct(
        self, owner: s.TypeId, name: str, body: s.Record | s.Tuple, head: Lines
    ) -> Iterator[Lines]:
        lang, lines, parameters, values = self.lang, Lines(), Lines(), Lines()
        for field in body.fields:
            own, type_ = lang.field_text(owner, field), self.show(lang.field_type(owner, field))
            if isinstance(body, s.Record) and snake(field.key) != own.rstrip("_"):
                lines += doc_comment(f'Its key is "{verbatim(field.key, 60)}".')
            lines += [*_head(field.doc), f"pub {own}: {type_},"]
            if fixed := preset(field):
                values.append(f"{own}: {self._value(fixed)}")
            elif field.required:
                parameters.append(f"{own}: {type_}")
                values.append(own)
            else:
                values.append(f"{own}: {self.show(lang.absent(owner, field))}")
        if body.extras:
            is_record, extras = isinstance(body, s.Record), self.names.extras(owner)
            what = "The members that have no field." if is_record else "The items that follow."
            whole = self._type((s.MapOf if is_record else s.ListOf)(body.extras))
            lines += [f"/// {what}", f"pub {extras}: {whole},"]
            values.append(f"{extras}: {self.show(lang.op(f'no_extras {extras}'))}")
        needs_any = any(field.required for field in body.fields)
        derived = _DERIVED if needs_any else f"{_DERIVED}, Default"
        yield [*head, f"#[derive({derived})]", *_block(f"pub struct {name}", lines)]
        if needs_any and len(parameters) < len(values):
            yield self._constructor(name, parameters, values)

    def _value(self, fixed: s.Const) -> str:
        value: Expr = self.lang.constant(fixed.value.json, fixed.base)
        is_text = fixed.base == s.STRING
        return f"String::from({self.show(value)[1:]})" if is_text else self.show(value)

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

    def _enum(self, type_id: s.TypeId, name: str, body: s.Enum, head: Lines) -> Iterator[Lines]:
        variants, is_text = self.names.constants(type_id), body.base == s.STRING
        pairs = [
            (
                f"Self::{variants[v.json]}",
                self.show(self.lang.constant(v.json, body.base)).lstrip("*"),
            )
            for v, _ in body.values
        ]
        lines = [line for v, doc in body.values for line in (*_head(doc), f"{variants[v.json]},")]
        arms, other = [f"{own} => {value}," for own, value in pairs], self.names.unknown(type_id)
        known = [f"{value} => {own}," for own, value in pairs]
        held = "&str" if is_text else self._type(body.base)
        if body.is_open:
            lines += ["/// Any other value.", f"{other}(String),"]
            arms.append(f"Self::{other}(value) => value,")
            reading = _block("match value", [*known, f"_ => Self::{other}(value.to_owned()),"])
        elif is_text:
            found = _block("let found = match value", [*known, "_ => return None,"], ";")
            reading = [*found, "Some(found)"]
        else:
            reading = ["Self::ALL.into_iter().find(|each| each.value() == value)"]
        copied = "" if body.is_open else " Copy,"
        derived = f"#[derive(Debug, Clone,{copied} PartialEq, Eq, PartialOrd, Ord, Hash)]"
        yield [*head, derived, *_block(f"pub enum {name}", lines)]
        getter = "as_str(&self) -> &str" if body.is_open else "as_str(self) -> &'static str"
        getter = getter if is_text else f"value(self) -> {held}"
        given = "Self" if body.is_open else "Option<Self>"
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
            fmt = self.show(self.lang.helper("fmt"))
            shown = _block(
                f"fn fmt(&self, f: &mut {fmt}::Formatter<'_>) -> fmt::Result",
                ["f.pad(self.as_str())"],
            )
            yield _block(f"impl fmt::Display for {name}", shown)


def _array(head: str, items: Lines) -> Lines:
    if len(joined := ", ".join(items)) <= _CALL_WIDTH or len(items) == 1:
        return [f"{head} [{joined}];"]
    return [f"{head} [", *(f"    {item}," for item in items), "];"]
