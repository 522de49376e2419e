"""How generated Java builds its models, writes them and takes a union apart."""

from collections.abc import Sequence
from typing import ClassVar

from samewise.code import nodes as ir
from samewise.code.catalogue.strategies import WrapperOps, WriteOps
from samewise.code.nodes import Block, Expr, Home, Symbol
from samewise.code.operations import Groups
from samewise.emit.read.scanning import ScanningReader
from samewise.emit.variants import VariantTests
from samewise.emit.write.calls import CallWriter
from samewise.ir import shapes as s
from samewise.ir.tags import tags_of
from samewise.plan import nodes as p
from samewise.targets.java.language import MOST_SLOTS, B, Java
from samewise.targets.java.operations import BuilderOps, JavaModelOps, JavaWriterOps

_RUN = 12


class BuilderReader(ScanningReader):
    """Gathers a record's fields in its builder."""

    OPERATIONS: ClassVar[Groups] = (BuilderOps,)
    lang: Java

    def _call(self, reader: Symbol, value: Expr) -> Expr:
        if reader.home is Home.RUNTIME:
            return self.lang.op(BuilderOps.READ_LEAF, reader, value)
        return super()._call(reader, value)

    def _guards(self, key: p.Key) -> Block:
        body = self.lang.body(key.shape)
        return self._reserve(4 * len(body.fields)) if isinstance(body, s.Record | s.Tuple) else ()

    def _start(self, owner: s.TypeId) -> Block:
        op, named = self.lang.op, self.lang.named(owner)
        return (ir.Let(B, op(JavaModelOps.BUILDER, named), op(BuilderOps.BUILDER_TYPE, named)),)

    def _set(self, owner: s.TypeId, field: s.Field, model: Expr) -> ir.Statement:
        name, held = self.lang.field_name(owner, field), self.lang.as_field(model, owner, field)
        return ir.Do(self.lang.op(BuilderOps.SET, B, name, held))

    def _finish(self, owner: s.TypeId) -> Expr:
        return self.lang.built(B, owner)


class JavaWriter(CallWriter):
    """The writers of scalars are methods of the runtime's writer."""

    OPERATIONS: ClassVar[Groups] = (JavaWriterOps,)
    lang: Java

    def _body(self, shape: s.Shape) -> Block:
        lang = self.lang
        match lang.body(shape) or shape, shape:
            case s.MapOf(item, s.Named(key)), _ if lang.types[key].is_secret:
                # The runtime writes a key as its toString, which is masked for a secret.
                members = lang.op(JavaWriterOps.WIRE_KEYS, ir.M, lang.named(key))
                return (ir.Do(lang.op(WriteOps.ELEMENTS["map"], members, self.function(item))),)
            case s.Union() as union, s.Named(type_id):
                return self._union(type_id, union)
        return super()._body(shape)

    def _union(self, type_id: s.TypeId, union: s.Union) -> Block:
        """Checks each tag that the variant's constructor cannot, since its own schema is laxer."""
        lang, tags = self.lang, tags_of(self.lang.types, union)

        def write(variant: s.Shape, value: Expr) -> Block:
            written = self._write_variant(variant, value)
            if not (isinstance(variant, s.Named) and (tag := tags.get(variant.id))):
                return written
            if isinstance(tag.field.shape, s.Const) and not lang.names.wrapper(type_id, variant):
                return written
            held, writer = lang.field(value, variant.id, tag.field), self.function(tag.field.shape)
            check = lang.op(JavaWriterOps.REQUIRE_TAG, tag.field.key, held, writer, *tag.values)
            return ir.Do(check), *written

        return self.variants.by_variant(ir.M, type_id, write)

    def _fields(self, model: Expr, owner: s.TypeId, body: s.Record | s.Tuple) -> Block:
        opening, *rest = super()._fields(model, owner, body)
        count = len(body.fields)
        is_wide = isinstance(body, s.Record) and count >= MOST_SLOTS
        if is_wide and not self.lang.types[owner].imported:
            rest[:count] = self._in_runs(model, owner, body.fields, tuple(rest[:count]))
        if isinstance(body, s.Record) and body.withheld and body.extras:
            return opening, ir.Do(self.lang.op(JavaWriterOps.WITHHOLD, *body.withheld)), *rest
        return opening, *rest

    def _in_runs(
        self, model: Expr, owner: s.TypeId, fields: Sequence[s.Field], calls: Block
    ) -> Block:
        """Skips each run of absent fields at once. The JIT cannot inline so many calls."""
        lang, lines = self.lang, ir.Block()
        for start in range(0, len(fields), _RUN):
            end = min(start + _RUN, len(fields))
            is_sure = any(lang.holding(owner, field) == "direct" for field in fields[start:end])
            has_any = ir.TRUE if is_sure else lang.op(JavaWriterOps.HAS_ANY, model, start, end)
            lines += ir.when(has_any, calls[start:end])
        return lines

    def _write(self, shape: s.Shape, value: Expr) -> ir.Statement:
        if (writer := self.function(shape)).home is Home.RUNTIME:
            return ir.Do(self.lang.op(JavaWriterOps.WRITE_LEAF, writer, value))
        return ir.Do(self.lang.op(WriteOps.WRITE, writer, value))


class SealedVariants(VariantTests):
    """A variant that cannot implement the union's interface is inside a record that does."""

    lang: Java

    def _value(self, model: Expr, union: s.TypeId, variant: s.Shape) -> Expr:
        held = super()._value(model, union, variant)
        is_wrapped = self.lang.names.wrapper(union, variant)
        return self.lang.op(WrapperOps.UNWRAP_ALIAS, held) if is_wrapped else held
