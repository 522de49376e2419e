"""Emits the writers, which turn a model into JSON text, or into plain values for an encoder."""

from samewise.codegen import code as ir
from samewise.codegen.code import TRUE, Block, Expr, M, Symbol, negate, when
from samewise.codegen.module import Module, Section, draft
from samewise.codegen.nominal import NominalLanguage
from samewise.codegen.readers import label
from samewise.codegen.variants import by_variant
from samewise.ir import shapes as s
from samewise.ir.checks import Value

_HOLDERS = {s.ListOf: "write_list", s.MapOf: "write_map", s.Nullable: "write_nullable"}


class WriterEmitter:
    """Writes each writer when it is first asked for."""

    def __init__(self, module: Module) -> None:
        self.module, self.lang = module, module.lang

    def function(self, shape: s.Shape) -> Symbol:
        lang = self.lang
        match shape:
            case s.AnyValue():
                return lang.runtime_writer("any")
            case s.Scalar(name) | s.Const(_, s.Scalar(name)):
                return lang.runtime_writer(name)

        def write() -> tuple[Expr, Block]:
            ways = {"text": self._as_text, "calls": self._as_calls, "values": self._as_values}
            body = ways[str(lang.STYLE.writing)](shape)
            return lang.op("writer_signature", lang.type(shape), lang.parameter(M, body)), body

        names = [f"write {label(lang.types, shape)}"]
        return self.module.function(Section.WRITERS, shape, names, write)

    def _is_present(self, owner: s.TypeId, field: s.Field) -> Expr:
        holding = self.lang.holding(owner, field)
        if holding == "direct":
            return TRUE
        return negate(self.lang.op(f"is_absent {holding}", self.lang.field(M, owner, field)))

    def _as_values(self, shape: s.Shape) -> Block:
        """One level of a record. The encoder calls back for each model that it meets."""
        lang, record = self.lang, self.lang.body(shape)
        assert isinstance(record, s.Record) and isinstance(shape, s.Named)
        owner, members = shape.id, Symbol("members")
        extras = [lang.extras(M, owner)] if record.extras else []
        if lang.by_table(record):
            return (ir.Return(lang.op("write_by_table", self._keys(owner, record), *extras)),)
        optional = (index for index, field in enumerate(record.fields) if not field.required)
        first = next(optional, len(record.fields))
        pairs = (lang.op("pair", f.key, lang.field(M, owner, f)) for f in record.fields[:first])
        lines: Block = (ir.Let(members, lang.op("table", *pairs), lang.op("members_type")),)
        for field in record.fields[first:]:
            store = ir.Assign(lang.op("member", members, field.key), lang.field(M, owner, field))
            lines += when(self._is_present(owner, field), (store,))
        for more in extras:
            lines += when(more, (ir.Do(lang.op("add_members", members, more)),))
        return (*lines, ir.Return(members))

    def _keys(self, owner: s.TypeId, record: s.Record) -> Symbol:
        lang, name = self.lang, self.lang.types[owner].name
        rows = (
            lang.op("key_row", lang.field_text(owner, f), f.key, lang.absent(owner, f))
            for f in record.fields
        )
        value = lang.op("table", ir.Rows(tuple(rows)))
        table = draft(value, "says how to write each field of", name, lang.op("key_table_type"))
        return self.module.constant([f"{name} keys by field"], table, Section.TABLES)

    def _write(self, shape: s.Shape, place: Expr, holding: str) -> Block:
        """Writes what a place holds, which is there."""
        address = self.lang.op(f"address {holding}", place)
        return (ir.Do(self.lang.op("write", self.function(shape), address)),)

    def _raw(self, text: str) -> Block:
        return (ir.Do(self.lang.op("write_raw", self.lang.raw_literal(text))),)

    def _as_text(self, shape: s.Shape) -> Block:
        """Each value is followed by a comma, which closing its container takes back."""
        lang, model = self.lang, self.lang.op("model")
        match lang.body(shape) or shape, shape:
            case s.ListOf(item) | s.MapOf(item) as container, _:
                name = "write_list" if isinstance(container, s.ListOf) else "write_map"
                if isinstance(container, s.MapOf) and container.key:
                    model = lang.op("unkeyed", model)
                return (ir.Do(lang.op(name, model, self.function(item))),)
            case s.Nullable(item), _:
                written = self._write(item, model, lang.boxing(item))
                return when(lang.op("is_none", model), self._raw("null,"), written)
            case s.Alias(item) | s.Enum(item), _:
                return self._write(item, lang.type(item), "beneath")
            case s.Union() as union, s.Named(type_id):
                return self._variants(type_id, union)
            case s.Record() | s.Tuple() as body, s.Named(type_id):
                return self._fields(type_id, body)
            case _:
                raise AssertionError("the runtime writes scalars")

    def _variants(self, type_id: s.TypeId, union: s.Union) -> Block:
        lang, is_set, lines = self.lang, list[Expr](), ir.Block()
        for variant in reversed(union.variants):
            place = lang.op("field", M, lang.variant_name(type_id, variant))
            is_set.insert(0, negate(lang.op("is_none", place)))
            written = self._write(variant, place, lang.boxing(variant))
            lines = (ir.If(is_set[0], (*written, ir.Return(None))), *lines) if lines else written
        wrong = lang.op("!=", lang.op("count_true", *is_set), 1)
        message = f"exactly one field of {lang.types[type_id].name} must be set"
        return when(wrong, (*self._refuse(message), ir.Return(None))) + lines

    def _refuse(self, message: str) -> Block:
        return (ir.Do(self.lang.op("cannot_write", message)),)

    def _key(self, key: str) -> Block:
        is_plain = Value.of(key).text == f'"{key}"'
        return (ir.Do(self.lang.op("write_key" if is_plain else "write_key escaped", key)),)

    def _fields(self, owner: s.TypeId, body: s.Record | s.Tuple) -> Block:
        lang, kind = self.lang, "object" if isinstance(body, s.Record) else "array"
        lines = when(negate(lang.op(f"open {kind}")), (ir.Return(None),))
        for index, field in enumerate(body.fields):
            place, shape = lang.field(M, owner, field), field.shape
            holding = lang.holding(owner, field)
            written = self._write(shape, place, holding)
            if field.required and isinstance(shape, s.Const) and shape.base == s.STRING:
                # A tag that was left at its zero value has only one thing to be.
                written = when(lang.op("==", place, ""), self._raw(f"{shape.value.text},"), written)
            key = self._key(field.key) if kind == "object" else ()
            absent: Block = ()
            if lang.forms(f"is_unmarked {holding}"):
                unmarked = self._refuse("it has a value, but is not marked present")
                absent = when(lang.op(f"is_unmarked {holding}", place), key + unmarked)
            if isinstance(body, s.Tuple):
                gap = self._refuse("it is absent, and a later item is not")
                absent = when(self._goes_on(owner, body, index + 1), gap, absent)
            lines += when(self._is_present(owner, field), key + written, absent)
        if body.extras:
            rest = lang.op(f"write_rest {kind}", lang.extras(M, owner), self.function(body.extras))
            lines += (ir.Do(rest),)
        return (*lines, ir.Do(lang.op(f"close {kind}")))

    def _goes_on(self, owner: s.TypeId, body: s.Tuple, index: int) -> Expr:
        """Whether the tuple has an item at the index."""
        if index < len(body.fields):
            return self._is_present(owner, body.fields[index])
        return self.lang.op("has_items", self.lang.extras(M, owner)) if body.extras else ir.FALSE

    def _as_calls(self, shape: s.Shape) -> Block:
        """The runtime is handed each value with its writer, and keeps the commas and the path."""
        lang, model = self.lang, self.lang.op("lent", M)
        assert isinstance(lang, NominalLanguage)

        def write(shape: s.Shape, value: Expr) -> Block:
            return (ir.Do(lang.op("write", self.function(shape), value)),)

        match lang.body(shape) or shape, shape:
            case s.ListOf(item) | s.MapOf(item) | s.Nullable(item) as holder, _:
                return (ir.Do(lang.op(_HOLDERS[type(holder)], model, self.function(item))),)
            case s.Alias(item) | s.Enum(item), s.Named(type_id):
                return write(item, lang.beneath(model, type_id))
            case s.Union(), s.Named(type_id):
                return by_variant(lang, M, type_id, lambda *held: (*write(*held), ir.Return(None)))
            case s.Record() | s.Tuple() as body, s.Named(type_id):
                return self._fields_by_calls(model, type_id, body)
            case _:
                raise AssertionError("the runtime writes scalars")

    def _fields_by_calls(self, model: Expr, owner: s.TypeId, body: s.Record | s.Tuple) -> Block:
        lang, kind = self.lang, "object" if isinstance(body, s.Record) else "array"
        calls = [lang.op(f"open {kind}")]
        for field in body.fields:
            holding, shape = lang.holding(owner, field), field.shape
            shape = shape.item if holding == "maybe" and isinstance(shape, s.Nullable) else shape
            place, writer = lang.field(model, owner, field), self.function(shape)
            calls.append(lang.op(f"write_field {holding}", field.key, place, writer))
        if body.extras:
            writer = self.function(body.extras)
            calls.append(lang.op(f"write_rest {kind}", lang.extras(model, owner), writer))
        return tuple(map(ir.Do, [*calls, lang.op("close")]))
