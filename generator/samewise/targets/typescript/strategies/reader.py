"""The checked value is the model. Some scalars, invariants, defaults and secrets need a pass."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import ClassVar, Literal

from samewise.code import nodes as ir
from samewise.code.catalogue.core import ValueOps
from samewise.code.catalogue.strategies import HelperReaderOps
from samewise.code.catalogue.variants import DOCUMENT_SCALARS
from samewise.code.nodes import Block, Expr, Symbol, V, when
from samewise.code.operations import Groups
from samewise.emit.codec import CodecMaker
from samewise.emit.module import shape_label
from samewise.emit.read.helpers import HelperReader
from samewise.ir import shapes as s
from samewise.ir.contract import Contract
from samewise.plan import nodes as p
from samewise.plan.outlines import Outlines
from samewise.plan.planner import Planner
from samewise.support.graphs import reachable
from samewise.targets.typescript import json_schemas
from samewise.targets.typescript.language import FITTING
from samewise.targets.typescript.operations import InPlaceOps, WithholdingOps
from samewise.targets.typescript.strategies.withholding import Withholders

_RECAST: Mapping[s.ScalarName, Literal["never", "if large", "always"]] = {
    **dict.fromkeys(("null", "boolean", "string", "date", "uuid"), "never"),
    **dict.fromkeys(("number", "rounded", "integer"), "if large"),
    **dict.fromkeys(("int64", "uint64", "decimal", "date-time", "byte", "decimal-text"), "always"),
}
"""When a parsed value has to be changed to become the model of each scalar."""
_HOLDINGS: tuple[s.ScalarName, ...] = ("decimal", "date-time", "byte")
"""The scalars that the parser or the writer has to be told of."""


class InPlacePlanner(Planner):
    """Plans to keep every value that holds nothing to change."""

    def __init__(self, contract: Contract, outlines: Outlines) -> None:
        super().__init__(contract, outlines)
        records = [(i, d.body) for i, d in self.types.items() if isinstance(d.body, s.Record)]
        withholding = [i for i, record in records if record.withheld]
        self.withholds = self._holding((), withholding)
        """Whether a shape holds a record that leaves out `writeOnly` members."""
        filled = [i for i, record in records if any(field.fills for field in record.fields)]
        always = [name for name in DOCUMENT_SCALARS if _RECAST[name] == "always"]
        self.always_reads = self._holding(always, [*contract.invariants, *withholding])
        """Whether a shape's reader has work to do even on a document with no very large number."""
        self.holds = {name: self._holding([name], ()) for name in _HOLDINGS}
        """For each scalar that a codec is told of, whether a shape holds it."""
        changing = [name for name in DOCUMENT_SCALARS if _RECAST[name] != "never"]
        self._may_change = self._holding(changing, [*contract.invariants, *filled, *withholding])

    def _holding(
        self, scalars: Collection[s.ScalarName], types: Iterable[s.TypeId]
    ) -> Callable[[s.Shape], bool]:
        """A test of whether a shape holds, at any depth, one of these scalars or types."""
        users: dict[s.Shape, list[s.Shape]] = {}
        for type_id, definition in self.types.items():
            for leaf in s.leaves(definition.body):
                users.setdefault(leaf, []).append(s.Named(type_id))
        starts: list[s.Shape] = [*map(s.Scalar, scalars), *map(s.Named, types)]
        found = set(reachable(starts, lambda shape: users.get(shape, [])))
        return lambda shape: not found.isdisjoint(s.leaves(shape))

    def read(self, shape: s.Shape) -> p.Read:
        return super().read(shape) if self._may_change(shape) else p.Read(p.Key(shape), p.Keep())

    def _trimmed(self, branches: list[p.Branch]) -> list[p.Branch]:
        """A value that takes no branch is kept, so the last branches that keep theirs can go."""
        while isinstance(branches[-1].read.build, p.Keep):
            branches.pop()
        return branches


class InPlaceReader(HelperReader):
    """Replaces, in the value itself, the members that need it."""

    OPERATIONS: ClassVar[Groups] = (InPlaceOps, WithholdingOps)

    def _names(self, key: p.Key) -> Iterator[str]:
        yield f"fit {shape_label(self.lang.types, key.shape)}"

    def _definition(self, key: p.Key) -> tuple[Expr, Block]:
        body = self.store(self.planner.reader(key), V, self._give)
        return self.lang.op(InPlaceOps.SIGNATURE, self.lang.parameter(FITTING, body)), body

    def _model(self, read: p.Read, value: Expr) -> Expr:
        return value if isinstance(read.build, p.Keep) else super()._model(read, value)

    def _union(self, union: p.Branches) -> Block:
        return (*super()._union(union), ir.Return(V))

    def _fields(self, plan: p.Fields) -> Block:
        lang = self.lang

        def replacing(field: s.Field, read: p.Read | None) -> Block:
            if read is None or isinstance(read.build, p.Keep):
                return ()
            assert isinstance(self.planner, InPlacePlanner)
            member = InPlaceOps.MEMBER[
                "always" if self.planner.always_reads(read.key.shape) else "rarely"
            ]
            return (ir.Do(lang.op(member, self._step(plan, field), self.function(read))),)

        defaults = ((field.key, field.default.text) for field in plan.defaults if field.default)
        fills = tuple(ir.Do(lang.op(InPlaceOps.ADD_DEFAULT, *default)) for default in defaults)
        lines = when(lang.op(HelperReaderOps.FILLS_DEFAULTS), fills)
        if isinstance(record := lang.types[plan.type].body, s.Record) and record.withheld:
            lines += (ir.Do(lang.op(InPlaceOps.DROP, *record.withheld)),)
        for each in plan.fields:
            field, own = each.field, replacing(each.field, each.read)
            if field.guard is None:
                lines += own
            elif (spilled := replacing(field, plan.rest)) or own:
                member = lang.op(ValueOps.TAG["any"], V, field.key)
                lines += when(self.fits(field, member), own, spilled)
        if plan.rest and not isinstance(plan.rest.build, p.Keep):
            reader, keys = self.function(plan.rest), [each.field.key for each in plan.fields]
            if plan.keyed:
                lines += (ir.Do(lang.op(InPlaceOps.OTHER_MEMBERS, reader, *keys)),)
            else:
                lines += (ir.Do(lang.op(InPlaceOps.OTHER_ITEMS, reader, len(keys))),)
        return (*lines, *self.held_to_invariants(plan.type), ir.Return(V))


class InPlaceCodec(CodecMaker):
    """A codec of a check, and of a reader if there is anything to change."""

    def _codec(self, name: str, shape: s.Shape, check: Symbol, read: p.Read) -> Expr:
        schema = ir.Literal(f"{json_schemas.NAMESPACE}.{json_schemas.source_name(name)}")
        planner, parts = self.readers.planner, list[Expr]([schema, check])
        assert isinstance(planner, InPlacePlanner)
        if not isinstance(read.build, p.Keep):
            parts.append(self.readers.function(read))
        if planner.always_reads(shape):
            parts.append(ir.TRUE)
        held = [scalar for scalar in _HOLDINGS if planner.holds[scalar](shape)]
        holdings = [self.lang.op(InPlaceOps.HOLDING[scalar]) for scalar in held]
        if planner.withholds(shape):
            withhold = Withholders(self.readers, planner.withholds).function(shape)
            holdings.append(self.lang.op(InPlaceOps.WITHHOLDING, withhold))
        if holdings:
            parts.append(self.lang.op(InPlaceOps.HOLDINGS, *holdings))
        return self.lang.op(InPlaceOps.CODEC, *parts)
