"""Rust's choices, types and literals."""

import functools
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from samewise.codegen import code as ir
from samewise.codegen.code import Expr, Level, Symbol
from samewise.codegen.forms import Operators
from samewise.codegen.language import CodecParts, Style, is_op
from samewise.codegen.nominal import MOST_COUNTED, NominalLanguage
from samewise.codegen.plan import Reading
from samewise.codegen.runtime import Runtime
from samewise.codegen.text import is_visible
from samewise.ir import shapes as s
from samewise.ir.contract import Contract
from samewise.support.identifiers import Namespace, in_ascii, snake
from samewise.support.json import Json
from samewise.targets.rust import KEYWORDS
from samewise.targets.rust.boxes import Boxes
from samewise.targets.rust.links import Links
from samewise.targets.rust.names import RustNames
from samewise.targets.rust.nesting import deeply_nested
from samewise.targets.rust.places import bare, is_borrowed_option, is_place, keeping_edge, operand
from samewise.targets.rust.spellings import FALLIBLE, SPELLINGS

_MODULES = {
    "std": "fmt",
    "std::borrow": "Borrow",
    "std::cell": "Cell OnceCell RefCell",
    "std::cmp": "Ordering",
    "std::collections": "BTreeMap HashMap HashSet VecDeque",
    "std::rc": "Rc",
    "std::sync": "OnceLock",
}
FIELDS_SUFFIX = "_Fields"
_COPIED = ("i64", "u64", "i128", "f64", "bool", "Date", "Uuid")
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"}


def quoted(text: str) -> str:
    def spell(found: re.Match[str]) -> str:
        is_shown = is_visible(found[0]) and found[0] != "\N{SOFT HYPHEN}"
        return _ESCAPES.get(found[0]) or (found[0] if is_shown else f"\\u{{{ord(found[0]):x}}}")

    return '"' + re.sub(r"[^ !#-\[\]-~]", spell, text) + '"'


class Rust(NominalLanguage):
    """Checks run on a tape of tokens. A rule borrows from its model, and copies what it keeps."""

    STYLE = Style(
        Reading.AFTER_CHECKS,
        "calls",
        most_compared=24,
        most_fetched=0,
        tests_kind_before=("comparing", "looking up"),
        constants_last=True,
        blocks=True,
        trusts_guards=False,
    )
    RUNTIME = Runtime(
        "rust",
        "values.rs natives.rs links.rs codec.rs building.rs tape.rs scanner.rs findings.rs "
        "report.rs patterns.rs readers.rs writer.rs rules.rs times.rs with_serde.rs",
        tokens=r"""//.*|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\[^']+|\\')'|(\w+)""",
        # A trait's impl, and a public type's, belong to the type.
        declares=r"(?m)^(?:pub )?(?:const fn|fn|struct|enum|trait|type|const) (\w+)"
        r"|^impl(?:<[^>]*>+)? (?:.* for )?(\w+).* \{(?:\}|\n(?=\s*\S))",
        preamble=r"//!",
        library={name: module for module, names in _MODULES.items() for name in names.split()},
        divided=r"impl(?:<'a>)? Json(?:Tape|Node|Report|Writer|Program)\b.* \{\n",
        declares_member=r"fn +(\w+)",
    )
    OPERATORS = Operators({}, dict.fromkeys("!*&-", Level.UNARY), {})
    SPELLINGS = SPELLINGS
    KEYWORDS = KEYWORDS
    SELF = Symbol("model")

    def __init__(self, contract: Contract) -> None:
        self.rust_names, self.boxes = RustNames(contract), Boxes(contract.types)
        super().__init__(contract, self.rust_names)
        self._bodies: dict[Expr, s.Body] = {self.named(i): d.body for i, d in self.types.items()}
        self.links = Links(contract.types, self.boxes)
        self._deep = deeply_nested(contract.types)
        self._locals = functools.cache(self._reader_locals)

    def op(self, name: str, *args: Expr | str | int) -> Expr:
        (base, *variants), plain = name.split(), super().op
        given = [self.literal(arg) if isinstance(arg, str | int) else arg for arg in args]
        if special := self._in_checks(base, args, given) or self._in_rules(base, variants, given):
            return special
        tried = operand(given[0], "try") if base in ("built", "some", "succeed") else None
        if tried and (base == "succeed" or not isinstance(given[0], ir.Try)):
            return tried  # A reader's `?` is on an `Option`, and a rule's on a `Result`.
        made = plain(name, *args)
        is_macro = "fallible" in variants and base not in ("hold", "rule_signature")
        return plain("try", made) if is_macro or base in FALLIBLE else made

    def _in_checks(self, base: str, args: Sequence[object], given: list[Expr]) -> Expr | None:
        plain = super().op
        match base:
            case "string_set":
                return plain(base, *sorted(map(str, args)))
            case "one_of":
                return plain(base, given[0], self.pattern(given[0], given[1:]))
            case "==" if is_op(given[0], "tag"):
                return plain(base, given[0], plain("some", given[1]))
            case "writer_signature" if item := operand(given[0], "list_type"):
                return plain(base, plain("slice_type", item), given[1])
            case "keyed" if s.is_open_enum(self._bodies.get(given[1])):
                return plain("keyed open", *given)
        return None

    def _in_rules(self, base: str, variants: list[str], given: list[Expr]) -> Expr | None:
        plain = super().op

        def pointed(call: Expr) -> Expr:
            place = plain("deref", plain("try", call))
            return plain("unbox", place) if "boxed" in variants else place

        match base:
            case "lent":
                return plain("deref", *given)
            case "index" | "lookup" | "call" if variants != ["common"]:
                return pointed(plain(" ".join([base, *variants]), *given))
            case "need_present" if "maybe" in variants:
                return plain("try", plain("need_maybe", *given))
            case "need_present":
                return pointed(plain(base, *given))
            case "need_solid":
                return pointed(plain(base, self._as_option(given[0]), given[1]))
            case "or_else":
                return self._or_else(variants, *given)
            case "both" | "either":
                return plain("try", plain(base, *(plain("borrow", test) for test in given)))
            case "contains" | "starts_with" | "ends_with":
                return plain(base, given[0], self._as_str(given[1]))
            case "trim":
                return plain("text_place", plain(base, *given))
            case "text_of" if variants != ["date"]:
                return plain("text_place", plain("as_str", *given))
            case "is_in":
                return self._is_in(*given)
        return None

    def _or_else(self, variants: list[str], place: Expr, default: Expr, type_: Expr) -> Expr:
        plain = super().op
        if "maybe" in variants:
            return plain("present_or", place, default)
        if self._is_copied(type_):
            return plain("or_else copied", place, default)
        if type_ == self.type(s.STRING):
            return plain("text_place", plain("or_else boxed", place, default))
        return plain(
            "deref", plain("or_else boxed" if "boxed" in variants else "or_else", place, default)
        )

    def _is_in(self, value: Expr, items: Expr) -> Expr:
        plain = super().op
        if is_borrowed_option(value):
            value = plain("copy option", value)
        listed = items.args[1:] if isinstance(items, ir.Op) and is_op(items, "list") else ()
        texts = [operand(operand(item, "copy") or item, "text_place") for item in listed]
        if texts and all(isinstance(text, ir.Literal) for text in texts):
            return plain("is_in literals", self._as_str(value), *filter(None, texts))
        return plain("is_in", value, items)

    def _as_str(self, text: Expr) -> Expr:
        inner = operand(text, "text_place")
        return keeping_edge(text, inner) if inner else super().op("as_str", text)

    def _as_option(self, value: Expr) -> Expr:
        return value if is_borrowed_option(value) else super().op("as_ref", value)

    def pattern(self, subject: Expr, labels: Sequence[Expr]) -> Expr:
        """The pattern that matches any of the labels. A tag may be absent."""
        joined = ir.Literal(" | ".join(x.text for x in labels if isinstance(x, ir.Literal)))
        return self.op("some", joined) if is_op(subject, "tag") else joined

    # Names, types and literals

    def function_name(self, words: str) -> str:
        return self.names.field_case(in_ascii(words))

    def variable_name(self, words: str) -> str:
        return self.function_name(words)

    @staticmethod
    def codec_name(type_name: str) -> str:
        stem = type_name.rstrip("_")
        return f"{snake(stem).upper()}{type_name.removeprefix(stem)}_CODEC"

    def literal(self, value: Json) -> Expr:
        return ir.Literal(quoted(value)) if isinstance(value, str) else super().literal(value)

    def double(self, number: int | float) -> Expr:
        return self.literal(float(number))

    def numbers(self, numbers: Sequence[int]) -> Expr:
        return super().numbers([min(number, MOST_COUNTED) for number in numbers])

    def parameter(self, local: Symbol, body: ir.Block) -> Expr:
        return local if ir.uses(body, local) else ir.Literal("_")

    def reader_signature(self, variant: str, shape: s.Shape, body: ir.Block) -> Expr:
        return self.op("reader_signature", self.type(shape), self.parameter(ir.V, body))

    def before_reading(self, shape: s.Shape, reader: Callable[[], Symbol]) -> ir.Block:
        """Guards the stack where types nest deeply, and counts the memory of a `Box`."""
        lines = ir.Block()
        if isinstance(shape, s.Named) and shape.id in self._deep:
            apart = ir.Return(self.op("built_apart", reader()))
            lines = ir.when(self.op("is_built_apart"), (apart,))
        if isinstance(shape, s.Named) and self.links.ends_chain(shape.id):
            lines += (ir.Do(self.op("reserve", self.fields_type(shape.id))),)
        elif self.boxes.is_ever_boxed(shape):
            lines += (ir.Do(self.op("reserve", self.type(shape))),)
        return lines

    def codec(self, shape: s.Shape, parts: CodecParts) -> Expr:
        """The writers of strings and lists take slices."""
        assert parts.reader and parts.writer
        is_sliced = isinstance(shape, s.ListOf) or self.type(shape) == self.type(s.STRING)
        writer = self.op("coercing", parts.writer) if is_sliced else parts.writer
        return self.op("codec", self.type(shape), parts.check, parts.reader, writer)

    # Models

    def holding(self, owner: s.TypeId, field: s.Field) -> str:
        holding = super().holding(owner, field)
        is_boxed = holding == "optional" and self.boxes.of_field(owner, field.shape)
        return "optional boxed" if is_boxed else holding

    def boxing(self, shape: s.Shape) -> str:
        return "boxed" if self.boxes.of_nullable(shape) else "plain"

    def field_type(self, owner: s.TypeId, field: s.Field) -> Expr:
        shape, holding = field.shape, self.holding(owner, field)
        if holding == "maybe" and isinstance(shape, s.Nullable):
            item, is_boxed = self.type(shape.item), self.boxes.of_nullable(shape.item)
            return self.op("maybe_type", self.op("box_type", item) if is_boxed else item)
        if holding != "direct":
            return self.op(f"held_type {holding}", self.type(shape))
        is_boxed = self.boxes.of_field(owner, shape)
        return self.op("box_type", self.type(shape)) if is_boxed else self.type(shape)

    def field(self, model: Expr, owner: s.TypeId, field: s.Field) -> Expr:
        place = super().field(model, owner, field)
        is_boxed = field.required and self.boxes.of_field(owner, field.shape)
        return self.op("unbox", place) if is_boxed else place

    def as_field(self, model: Expr, owner: s.TypeId, field: s.Field) -> Expr:
        model = self.op("box", model) if self.boxes.of_field(owner, field.shape) else model
        if field.required:
            return model
        return (
            self.op("maybe", model)
            if self.holding(owner, field) == "maybe"
            else self.op("some", model)
        )

    def boxed(self, model: Expr, shape: s.Shape) -> Expr:
        return self.op("some", self.op("box", model) if self.boxes.of_nullable(shape) else model)

    def variant_name(self, union: s.TypeId, variant: s.Shape) -> Expr:
        return ir.Literal(self.names.variants(union)[variant])

    def as_variant(self, model: Expr, union: s.TypeId, variant: s.Shape) -> Expr:
        return self.op("variant", self.named(union), model, self.variant_name(union, variant))

    def as_named(self, model: Expr, type_id: s.TypeId) -> Expr:
        body = self.types[type_id].body
        if not isinstance(body, s.Enum):
            return super().as_named(model, type_id)
        match operand(model, "try"):
            case ir.Op(args=(Symbol("read_string"), value)):
                model = self.op("text", value)
        found = super().as_named(model, type_id)
        return found if body.is_open else self.op("try", found)

    def beneath(self, model: Expr, type_id: s.TypeId) -> Expr:
        body = self.types[type_id].body
        if not isinstance(body, s.Enum):
            return self.op("inner", model)
        if body.base == s.STRING:
            return self.op("text_place", self.op("as_str", model))
        return self.op("beneath", model)

    def _reader_locals(self, owner: s.TypeId) -> dict[str, Symbol]:
        """A local has its field's name, unless that would hide something."""
        fields = self.names.fields(owner)
        space = Namespace([*fields.values(), "extras"])

        def local(name: str) -> Symbol:
            hides = (
                re.fullmatch("[vxkim]|(read|check|holds)_.*", name) or name in self.RUNTIME.names
            )
            return Symbol(space.claim(f"the_{name}") if hides else name)

        return {key: local(name) for key, name in fields.items()}

    def _struct(self, owner: s.TypeId) -> s.Record | s.Tuple:
        body = self.types[owner].body
        assert isinstance(body, s.Record | s.Tuple)
        return body

    def fields_type(self, owner: s.TypeId) -> Symbol:
        """The struct with the fields of a record that ends a chain of types."""
        own = self.named(owner)
        return replace(own, name=f"{own.name}{FIELDS_SUFFIX}")

    def _record(self, owner: s.TypeId, rows: Sequence[Expr]) -> Expr:
        if not self.links.ends_chain(owner):
            return self.op("record", self.named(owner), ir.Rows(tuple(rows)))
        fields = self.op("record", self.fields_type(owner), ir.Rows(tuple(rows)))
        return self.op("linked", self.named(owner), fields)

    def _has_default(self, owner: s.TypeId) -> bool:
        """Such a struct is filled in place, which compiles much faster than a local for each."""
        body = self._struct(owner)
        return bool(body.fields or body.extras) and not any(field.required for field in body.fields)

    def extras(self, model: Expr, owner: s.TypeId) -> Expr:
        is_local = model is ir.M and not self._has_default(owner)
        return Symbol(self.names.extras(owner)) if is_local else super().extras(model, owner)

    def start(self, owner: s.TypeId) -> ir.Block:
        if self._has_default(owner):
            return (ir.Let(ir.M, self.op("default", self.named(owner)), mutable=True),)
        body, extras = self._struct(owner), self.names.extras(owner)
        empty = {self._locals(owner)[f.key]: self.absent(owner, f) for f in body.fields}
        empty |= {Symbol(extras): self.op(f"no_extras {extras}")} if body.extras else {}
        return tuple(ir.Let(local, value, mutable=True) for local, value in empty.items())

    def store(self, owner: s.TypeId, field: s.Field, model: Expr) -> ir.Statement:
        held = self.as_field(model, owner, field)
        if self._has_default(owner):
            return ir.Assign(self.field(ir.M, owner, field), held)
        return ir.Assign(
            self._locals(owner)[field.key], self.op("some", held) if field.required else held
        )

    def finish(self, owner: s.TypeId) -> Expr:
        if self._has_default(owner):
            return ir.M
        body, rows = self._struct(owner), []
        for field in body.fields:
            local, name = self._locals(owner)[field.key], self.field_text(owner, field)
            value = self.op("try", local) if field.required else local
            is_short = value == Symbol(name)
            rows.append(value if is_short else self.op("field_value", ir.Literal(name), value))
        rows += [Symbol(self.names.extras(owner))] if body.extras else []
        return self._record(owner, rows)

    def make_record(self, owner: s.TypeId, keys: set[str], values: Sequence[Expr]) -> Expr:
        body, extras = self._struct(owner), self.names.extras(owner)
        left = (field for field in body.fields if field.key not in keys)
        empty = {self.field_text(owner, field): self.absent(owner, field) for field in left}
        empty |= {extras: self.op(f"no_extras {extras}")} if body.extras else {}
        rest = (self.op("field_value", ir.Literal(name), value) for name, value in empty.items())
        return self._record(owner, [*values, *rest])

    # Values in rules

    def constant(self, value: Json, shape: s.Shape) -> Expr:
        if isinstance(shape, s.Named):
            name = ir.Literal(self.names.constants(shape.id)[value])
            return self.op("path", self.named(shape.id), name)
        if isinstance(shape, s.Nullable):
            item, is_boxed = self.type(shape.item), self.boxes.of_nullable(shape.item)
            return self.op("null typed", self.op("box_type", item) if is_boxed else item)
        if value is None:
            return self.op("null_value")
        if isinstance(value, str):
            return self.op("text_place", value)
        type_ = self.type(shape)
        if type(value) is not int or not isinstance(type_, ir.Op):
            return self.literal(value)
        if type_.form.text == "f64":
            return self.double(value)
        return ir.Literal(f"{value}_{type_.form.text}" if abs(value) > MOST_COUNTED else str(value))

    def _is_copied(self, type_: Expr) -> bool:
        if isinstance(body := self._bodies.get(type_), s.Enum):
            return not body.is_open
        if isinstance(type_, ir.Op) and type_.form.text == "Option<{0}>":
            return self._is_copied(type_.args[0])
        return isinstance(type_, ir.Op) and type_.form.text in _COPIED

    def owned(self, value: Expr, shape: s.Shape) -> Expr:
        if is_borrowed_option(value):
            return self.op("copy option", value)
        if not is_place(value) or self._is_copied(self.type(shape)):
            return value
        inner = bare(value)
        how = inner.form.name if isinstance(inner, ir.Op) else ""
        return self.op(f"copy {how}", value, self.type(shape))

    def comparable(self, left: Expr, right: Expr, shape: s.Shape) -> tuple[Expr, Expr, s.Shape]:
        if shape == s.STRING:
            return self._as_str(left), self._as_str(right), shape
        if is_borrowed_option(left) or is_borrowed_option(right):
            return self._as_option(left), self._as_option(right), shape
        return left, right, shape
