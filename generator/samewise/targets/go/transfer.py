"""Writes the readers, which build a model from a checked tape, and the writers, which print it."""

from collections.abc import Callable
from typing import assert_never

from samewise.ir import shapes as s
from samewise.ir.checks import Value
from samewise.ir.rules import Invariant
from samewise.targets.checking import CheckWriter
from samewise.targets.functions import Functions
from samewise.targets.go.names import EXTRAS, REST, Holder, Names
from samewise.targets.go.printer import GoSpelling
from samewise.targets.printer import TRUE
from samewise.targets.text import Lines, quoted

_SCALARS = {
    "null": "Value",
    "boolean": "Bool",
    "string": "String",
    "number": "Number",
    "integer": "Int",
}


class Transfers:
    def __init__(
        self,
        checks: CheckWriter,
        lang: GoSpelling,
        names: Names,
        invariants: dict[s.TypeId, list[tuple[str, Invariant]]],
    ) -> None:
        self.checks, self.lang, self.names, self.invariants = checks, lang, names, invariants
        self.functions = Functions(lang.space)

    def reader(self, shape: s.Shape) -> str:
        return self._function("read", shape, "(t *tape, v int) {}", self._read)

    def writer(self, shape: s.Shape) -> str:
        shape = s.INTEGER if shape == s.INT64 else shape
        return self._function("write", shape, "(w *writer, m *{})", self._write)

    def _function(
        self, verb: str, shape: s.Shape, signature: str, body: Callable[[s.Shape], Lines]
    ) -> str:
        match shape:
            case s.AnyValue():
                return f"{verb}Value"
            case s.Scalar(name) | s.Const(_, s.Scalar(name)):
                return verb + _SCALARS.get(name, name.title())

        def write(function: str) -> str:
            head = f"func {function}{signature.format(self.names.type(shape))}"
            return "\n".join(self.lang.block(head, body(shape)))

        label = self.names.label(shape) + "OrNull" * isinstance(shape, s.Nullable)
        return self.functions.define((verb, shape), verb + label, write)

    def _value(self, shape: s.Shape, var: str) -> str:
        return f"{self.reader(shape)}(t, {var})"

    def _pointer(self, shape: s.Shape, var: str) -> str:
        value = self._value(shape, var)
        if self.reader(shape) in ("readString", "readBool", "readNumber", "readInt"):
            return value.replace("read", "optional", 1)
        if isinstance(self.names.body(shape), s.Record):
            return f"{self._filler(shape)}(t, {var}, new({self.names.type(shape)}))"
        return value if self.names.can_be_nil(shape) else f"Ptr({value})"

    def _filler(self, shape: s.Shape) -> str:
        """A record is read in place, as copying a wide struct costs more than filling it."""

        def body(_: s.Shape) -> Lines:
            record = self.names.body(shape)
            assert isinstance(record, s.Record) and isinstance(shape, s.Named)
            return [*self._read_record(shape.id, record), "return m"]

        return self._function("fill", shape, "(t *tape, v int, m *{0}) *{0}", body)

    def _read(self, shape: s.Shape) -> Lines:
        lang, name = self.lang, self.names.type(shape)
        match self.names.body(shape) or shape, shape:
            case s.ListOf(item), _:
                return [f"return readListOf(t, v, {self.reader(item)})"]
            case s.MapOf(item), _:
                return [f"return readMapOf(t, v, {self.reader(item)})"]
            case s.Nullable(item), _:
                return [
                    *lang.block("if t.is(v, kindNull)", ["return nil"]),
                    f"return {self._pointer(item, 'v')}",
                ]
            case s.Alias(item) | s.Enum(item), _:
                return [f"return {name}({self._value(item, 'v')})"]
            case s.Union(arms), s.Named(type_id):
                lines, fields = ["switch {"], self.names.variants(type_id)
                for arm in arms:
                    tag = lang.text_among(lang.tag(arm.tag[0]), arm.tag[1]) if arm.tag else TRUE
                    lines.append(
                        "default:"
                        if arm is arms[-1]
                        else f"case {self.checks.takes(arm, 'v', tag).yes}:"
                    )
                    lines.append(
                        f"\treturn {name}{{{fields[arm.shape]}: {self._pointer(arm.shape, 'v')}}}"
                    )
                return [*lines, "}"]
            case s.Record(), _:
                return [f"return *{self._filler(shape)}(t, v, new({name}))"]
            case s.Tuple(positions, extras), s.Named(type_id):
                lines = ["switch i {"]
                for field in positions:
                    lines += [
                        f"case {field.key}:",
                        f"\t{self._assign(type_id, field, self._value(field.shape, 'x'))}",
                    ]
                if extras:
                    lines += [
                        "default:",
                        f"\tm.{REST} = append(m.{REST}, {self._value(extras, 'x')})",
                    ]
                return [
                    f"var m {name}",
                    *lang.each_item([*lines, "}"] if positions else []),
                    "return m",
                ]
            case _:
                raise AssertionError("the runtime reads scalars")

    def _assign(self, owner: s.TypeId, field: s.Field, value: str) -> str:
        return f"m.{self.names.fields(owner)[field.key]} = {self.names.held(owner, field, value)}"

    def _presence(self, owner: s.TypeId, field: s.Field) -> tuple[str, str]:
        """The test that an optional field is present, and a pointer to its value."""
        place = f"m.{self.names.fields(owner)[field.key]}"
        match holder := self.names.holder(owner, field):
            case Holder.MAYBE:
                return f"{place}.Present", f"&{place}.Value"
            case Holder.POINTER:
                return f"{place} != nil", place
            case Holder.NIL | Holder.DIRECT:
                return f"{place} != nil" if holder == Holder.NIL else "", f"&{place}"
            case _:
                assert_never(holder)

    def _read_record(self, type_id: s.TypeId, record: s.Record) -> Lines:
        lang = self.lang
        rest = (
            [f"keep(&m.{EXTRAS}, t.text(k), {self._value(record.extras, 'x')})"]
            if record.extras
            else []
        )
        cases, defaults = [], []
        for field in record.fields:
            store = [self._assign(type_id, field, self._value(field.shape, "x"))]
            if self.names.holder(type_id, field) == Holder.POINTER:
                place = self.names.fields(type_id)[field.key]
                store = [f"m.{place} = {self._pointer(field.shape, 'x')}"]
            fits = TRUE if field.guard is None else self.checks.passes(field.guard, "x")
            cases.append(([field.key], lang.when(fits, store, rest)))
            if field.default and field.fills:
                value = f"readDefault({quoted(field.default.text)}, {self.reader(field.shape)})"
                defaults += lang.when(
                    ~lang.has("v", field.key), [self._assign(type_id, field, value)]
                )
        lines = lang.each_member(lang.switch(lang.KEY_TEXT, cases, rest) if cases else rest)
        for function, rule in self.invariants.get(type_id, ()):
            lines.append(f"hold(t, v, {function}, *m, {quoted(rule.id)}, {quoted(rule.message)})")
        return lines + lang.when(lang.test("t.defaults"), defaults)

    def _write(self, shape: s.Shape) -> Lines:
        lang = self.lang
        match self.names.body(shape) or shape, shape:
            case s.ListOf(item), _:
                return [f"writeListOf(w, *m, {self.writer(item)})"]
            case s.MapOf(item), _:
                return [f"writeMapOf(w, *m, {self.writer(item)})"]
            case s.Nullable(item), _:
                value = "m" if self.names.can_be_nil(item) else "*m"
                return lang.branch(
                    "*m == nil", ['w.raw("null,")'], [f"{self.writer(item)}(w, {value})"]
                )
            case s.Alias(item) | s.Enum(item), _:
                return [f"{self.writer(item)}(w, (*{self.names.type(item)})(m))"]
            case s.Union(), s.Named(type_id):
                lines = ["switch {"]
                for variant, field in self.names.variants(type_id).items():
                    value = f"{'&' * self.names.can_be_nil(variant)}m.{field}"
                    lines += [f"case m.{field} != nil:", f"\t{self.writer(variant)}(w, {value})"]
                unset = quoted(f"no field of a {self.names.type(shape)} is set")
                return [*lines, "default:", f'\tw.fail("syntax", {unset})', "}"]
            case s.Record() | s.Tuple() as body, s.Named(type_id):
                return self._write_fields(type_id, body)
            case _:
                raise AssertionError("the runtime writes scalars")

    def _write_fields(self, type_id: s.TypeId, body: s.Record | s.Tuple) -> Lines:
        lang, keyed = self.lang, isinstance(body, s.Record)
        opening, closing = "{}" if keyed else "[]"
        lines = lang.block(f"if !w.open('{opening}')", ["return"])
        for field in body.fields:
            present, pointer = self._presence(type_id, field)
            write = [f"{self.writer(field.shape)}(w, {pointer})"]
            if field.required and isinstance(field.shape, s.Const) and field.shape.base == s.STRING:
                # A tag that was left at its zero value has only one thing to be.
                write = lang.branch(
                    f'{pointer[1:]} == ""',
                    [f"w.raw({quoted(field.shape.value.text + ',')})"],
                    write,
                )
            write = [f"w.raw({_raw(Value.of(field.key).text + ':')})", *write] if keyed else write
            lines += lang.block(f"if {present}", write) if present else write
        if body.extras:
            helper, name = ("writeMembers", EXTRAS) if keyed else ("writeItems", REST)
            lines.append(f"{helper}(w, m.{name}, {self.writer(body.extras)})")
        return [*lines, f"w.close('{closing}')"]


def _raw(text: str) -> str:
    return (
        f"`{text}`" if text.isascii() and text.isprintable() and "`" not in text else quoted(text)
    )
