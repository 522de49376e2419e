"""Writes a model as JSON text, and refuses one whose fields contradict each other."""

from functools import partial
from typing import ClassVar

from samewise.code import nodes as ir
from samewise.code.catalogue.core import SyntaxOps
from samewise.code.catalogue.rules import RuleOps
from samewise.code.catalogue.strategies import WriteOps
from samewise.code.nodes import Block, Expr, M, negate, when
from samewise.code.operations import Groups
from samewise.emit.write.writer import StreamWriter
from samewise.ir import shapes as s
from samewise.ir.checks import Value
from samewise.targets.go.language import Go, Storage
from samewise.targets.go.operations import TextWriterOps
from samewise.targets.go.secrets import stray_secrets


class TextWriter(StreamWriter):
    """Each value is followed by a comma, which closing its container takes back."""

    OPERATIONS: ClassVar[Groups] = (TextWriterOps,)
    lang: Go

    def _body(self, shape: s.Shape) -> Block:
        is_secret = isinstance(shape, s.Named) and self.lang.types[shape.id].is_secret
        masked = when(self.lang.op(TextWriterOps.MASK), (ir.Return(None),)) if is_secret else ()
        return masked + self._unmasked(shape)

    def _unmasked(self, shape: s.Shape) -> Block:
        lang, model = self.lang, self.lang.op(TextWriterOps.MODEL)
        match lang.body(shape) or shape, shape:
            case s.ListOf(item), _:
                return (ir.Do(lang.op(WriteOps.ELEMENTS["list"], model, self.function(item))),)
            case s.MapOf(item, key), _:
                members = model
                if key:
                    members = lang.op(RuleOps.UNKEYED, model, lang.type(shape), lang.type(key))
                return (ir.Do(lang.op(WriteOps.ELEMENTS["map"], members, self.function(item))),)
            case s.Nullable(item), _:
                written = self._write(item, M if lang.nullable_storage(item) == "nil" else model)
                return when(lang.op(RuleOps.IS_NULL, model), self._raw("null,"), written)
            case s.Alias(item) | s.Enum(item), _:
                return self._write(item, lang.op(TextWriterOps.BENEATH, lang.type(item)))
            case s.Union() as union, s.Named(type_id):
                return self._variants(type_id, union)
            case s.Record() | s.Tuple() as body, s.Named(type_id):
                return self._fields(type_id, body)
            case _:
                raise AssertionError("the runtime writes scalars")

    def _write(self, shape: s.Shape, pointer: Expr) -> Block:
        return (ir.Do(self.lang.op(WriteOps.WRITE, self.function(shape), pointer)),)

    def _address(self, place: Expr, storage: Storage) -> Expr:
        """A pointer to what a place holds, which is there."""
        if storage == "pointer":
            return place
        return self.lang.op(
            TextWriterOps.ADDRESS["maybe" if storage == "maybe" else "direct"], place
        )

    def _raw(self, text: str) -> Block:
        is_plain = text.isascii() and text.isprintable() and "`" not in text and '"' in text
        literal = ir.Literal(f"`{text}`") if is_plain else self.lang.literal(text)
        return (ir.Do(self.lang.op(TextWriterOps.RAW, literal)),)

    def _variants(self, type_id: s.TypeId, union: s.Union) -> Block:
        lang, is_set, lines = self.lang, list[Expr](), ir.Block()
        for variant in reversed(union.variants):
            place = lang.op(SyntaxOps.FIELD, M, lang.variant_name(type_id, variant))
            is_set.insert(0, negate(lang.op(RuleOps.IS_NULL, place)))
            written = self._write(variant, self._address(place, lang.nullable_storage(variant)))
            lines = (
                (ir.IfElse(is_set[0], (*written, ir.Return(None))), *lines) if lines else written
            )
        wrong = lang.op(SyntaxOps.COMPARE["!="], lang.op(SyntaxOps.COUNT_TRUE, *is_set), 1)
        message = f"exactly one field of {lang.types[type_id].name} must be set"
        return when(wrong, (*self._refuse(message), ir.Return(None))) + lines

    def _refuse(self, message: str) -> Block:
        return (ir.Do(self.lang.op(TextWriterOps.CANNOT_WRITE, message)),)

    def _key(self, key: str) -> Block:
        variant = "plain" if Value.of(key).text == f'"{key}"' else "escaped"
        return (ir.Do(self.lang.op(TextWriterOps.KEY[variant], key)),)

    def _fields(self, owner: s.TypeId, body: s.Record | s.Tuple) -> Block:
        lang, kind = self.lang, "object" if isinstance(body, s.Record) else "array"
        lines = when(negate(lang.op(WriteOps.OPEN[kind])), (ir.Return(None),))
        for index, field in enumerate(body.fields):
            member = partial(self._member, owner, body, index)
            name, storage = lang.names.fields(owner)[field.key], lang.storage(owner, field)
            alike = "write", name, field.key, field.shape, field.required, field.is_secret, storage
            lines += self.module.repeated(alike, member) if kind == "object" else member()
        if body.extras:
            write: Expr = self.function(body.extras)
            if isinstance(body, s.Record):
                lines += self._withhold("always", body.withheld)
                lines += self._withhold("from_logs", stray_secrets(body))
                write = lang.op(TextWriterOps.SECRETLY, write) if body.has_secret_extras else write
            lines += (ir.Do(lang.op(WriteOps.REST[kind], lang.extras(M, owner), write)),)
        return (*lines, ir.Do(lang.op(WriteOps.CLOSE[kind])))

    def _member(self, owner: s.TypeId, body: s.Record | s.Tuple, index: int) -> Block:
        lang, field = self.lang, body.fields[index]
        place, shape = lang.field(M, owner, field), field.shape
        storage = lang.storage(owner, field)
        written = self._write(shape, self._address(place, storage))
        if field.required and isinstance(shape, s.Const) and shape.base == s.STRING:
            # A tag that was left at its zero value has only one thing to be.
            is_zero = lang.op(SyntaxOps.TEXT_EQUALS, place, "")
            written = when(is_zero, self._raw(f"{shape.value.text},"), written)
        if field.is_secret:
            written = when(negate(lang.op(TextWriterOps.MASK)), written)
        key = self._key(field.key) if isinstance(body, s.Record) else ()
        absent: Block = ()
        if storage == "maybe":
            unmarked = self._refuse("it has a value, but is not marked present")
            absent = when(lang.op(TextWriterOps.IS_UNMARKED, place), key + unmarked)
        if isinstance(body, s.Tuple):
            gap = self._refuse("it is absent, and a later item is not")
            absent = when(self._goes_on(owner, body, index + 1), gap, absent)
        return when(self._is_present(owner, field), key + written, absent)

    def _withhold(self, variant: str, keys: tuple[str, ...]) -> Block:
        return (ir.Do(self.lang.op(TextWriterOps.WITHHOLD[variant], *keys)),) if keys else ()

    def _goes_on(self, owner: s.TypeId, body: s.Tuple, index: int) -> Expr:
        """Whether the tuple has an item at the index."""
        if index < len(body.fields):
            return self._is_present(owner, body.fields[index])
        return (
            self.lang.op(TextWriterOps.HAS_ITEMS, self.lang.extras(M, owner))
            if body.extras
            else ir.FALSE
        )
