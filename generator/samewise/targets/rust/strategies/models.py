"""How generated Rust builds its models, writes them and takes a union apart."""

import functools
import re

from samewise.code import nodes as ir
from samewise.code.catalogue.core import ValueOps
from samewise.code.catalogue.rules import CollectionOps, RuleOps
from samewise.code.catalogue.strategies import ScanOps, WrapperOps, WriteOps
from samewise.code.nodes import Block, Expr, M, Symbol
from samewise.code.types import ListType
from samewise.emit.checks.emitter import CheckEmitter
from samewise.emit.codec import ThreePartCodec
from samewise.emit.read.reader import Invariants
from samewise.emit.read.scanning import ScanningReader
from samewise.emit.variants import VariantAccess, VariantUse
from samewise.emit.write.calls import CallWriter
from samewise.ir import shapes as s
from samewise.plan import nodes as p
from samewise.plan.planner import Planner
from samewise.support.identifiers import Namespace
from samewise.targets.rust.language import Rust
from samewise.targets.rust.operations import PropagationOps, RustModelOps
from samewise.targets.rust.strategies.nesting import deeply_nested


class LocalsReader(ScanningReader):
    """Gathers each field in a local, since a struct can be made only when it is whole."""

    lang: Rust

    def __init__(self, checks: CheckEmitter, planner: Planner, invariants: Invariants) -> None:
        super().__init__(checks, planner, invariants)
        self._deep = deeply_nested(self.lang.types)
        self._locals = functools.cache(self._reader_locals)
        self._has_default = functools.cache(self._is_all_optional)

    def _model(self, read: p.Read, value: Expr) -> Expr:
        match read.build:  # An enum is found by its text, which need not be copied first.
            case p.Wrap(type_id, p.Read(_, p.Convert("string"))):
                if isinstance(self.lang.types[type_id].body, s.Enum):
                    return self.lang.as_named(self.lang.op(ValueOps.TEXT, value), type_id)
        return super()._model(read, value)

    def _guards(self, key: p.Key) -> Block:
        """Guards the stack where types nest deeply, and counts the memory of a `Box`."""
        lang, shape, lines = self.lang, key.shape, ir.Block()
        if not isinstance(shape, s.Named):
            return ()
        if shape.id in self._deep:
            apart = ir.Return(lang.op(RustModelOps.BUILT_APART, self._function(key)))
            lines = ir.when(lang.op(RustModelOps.IS_BUILT_APART), (apart,))
        if lang.links.ends_chain(shape.id):
            lines += (ir.Do(lang.op(ScanOps.RESERVE, lang.fields_type(shape.id))),)
        elif lang.boxes.is_ever_boxed(shape):
            lines += (ir.Do(lang.op(ScanOps.RESERVE, lang.type(shape))),)
        return lines

    def _reader_locals(self, owner: s.TypeId) -> dict[str, Symbol]:
        """A local has its field's name, unless that would hide something."""
        fields = self.lang.names.fields(owner)
        space = Namespace([*fields.values(), "extras"])

        def local(name: str) -> Symbol:
            hides = (
                re.fullmatch("[vxkim]|(read|check|holds)_.*", name)
                or name in self.lang.RUNTIME.names
            )
            return Symbol(space.claim(f"the_{name}") if hides else name)

        return {key: local(name) for key, name in fields.items()}

    def _is_all_optional(self, owner: s.TypeId) -> bool:
        """Such a struct is filled in place, which compiles much faster than a local for each."""
        body = self.lang.struct(owner)
        return bool(body.fields or body.extras) and not any(field.required for field in body.fields)

    def _extras(self, owner: s.TypeId) -> Expr:
        if self._has_default(owner):
            return super()._extras(owner)
        return Symbol(self.lang.names.extras(owner))

    def _start(self, owner: s.TypeId) -> Block:
        lang, body = self.lang, self.lang.struct(owner)
        if self._has_default(owner):
            return (ir.Let(M, lang.op(RustModelOps.DEFAULT, lang.named(owner)), mutable=True),)
        empty = {self._locals(owner)[f.key]: lang.absent(owner, f) for f in body.fields}
        empty |= {Symbol(lang.names.extras(owner)): lang.no_extras(owner)} if body.extras else {}
        return tuple(ir.Let(local, value, mutable=True) for local, value in empty.items())

    def _set(self, owner: s.TypeId, field: s.Field, model: Expr) -> ir.Statement:
        lang, held = self.lang, self.lang.as_field(model, owner, field)
        if self._has_default(owner):
            return ir.Assign(lang.field(M, owner, field), held)
        held = lang.op(WrapperOps.SOME, held) if field.required else held
        return ir.Assign(self._locals(owner)[field.key], held)

    def _finish(self, owner: s.TypeId) -> Expr:
        if self._has_default(owner):
            return M
        lang, body, rows = self.lang, self.lang.struct(owner), list[Expr]()
        for field in body.fields:
            local, name = self._locals(owner)[field.key], lang.names.fields(owner)[field.key]
            value = lang.op(PropagationOps.TRY, local) if field.required else local
            named = lang.op(CollectionOps.FIELD_VALUE, ir.Literal(name), value)
            rows.append(value if value == Symbol(name) else named)
        return lang.record(owner, [*rows, self._extras(owner)] if body.extras else rows)


class SliceWriter(CallWriter):
    """The writer of a list takes a slice, and that of a response withholds its secrets."""

    def _fields(self, model: Expr, owner: s.TypeId, body: s.Record | s.Tuple) -> Block:
        opening, *rest = super()._fields(model, owner, body)
        if isinstance(body, s.Record) and body.extras and body.withheld:
            rest.insert(0, ir.Do(self.lang.op(RustModelOps.WITHHOLD, *body.withheld)))
        return (opening, *rest)

    def _signature(self, shape: s.Shape, body: Block) -> Expr:
        lang = self.lang
        if not isinstance(type_ := lang.type(shape), ListType):
            return super()._signature(shape, body)
        slice_ = lang.op(RustModelOps.SLICE_TYPE, type_.item)
        return lang.op(WriteOps.SIGNATURE, slice_, lang.parameter(M, body))


class CoercingCodec(ThreePartCodec):
    """The writers of strings, bytes and lists take slices, so a codec of one needs a closure."""

    def _writer(self, shape: s.Shape) -> Expr:
        lang, writer = self.lang, super()._writer(shape)
        sliced = lang.type(s.STRING), lang.type(s.Scalar("byte"))
        is_sliced = isinstance(shape, s.ListOf) or lang.type(shape) in sliced
        return lang.op(RustModelOps.COERCING, writer) if is_sliced else writer


class VariantPatterns(VariantAccess):
    """A `match` binds the variant's value under the model's own name."""

    def by_variant(self, model: Expr, union: s.TypeId, use: VariantUse) -> Block:
        lang, cases = self.lang, []
        for variant in self._variants(union):
            name = lang.variant_name(union, variant)
            pattern = lang.op(RustModelOps.VARIANT_PATTERN, lang.named(union), name, model)
            cases.append(((pattern,), use(variant, lang.op(RuleOps.LENT, model))))
        return (ir.Switch(model, tuple(cases)),)
