"""The reader that goes once over what a record has, and builds a new model from it."""

from abc import abstractmethod
from functools import partial
from typing import ClassVar

from samewise.code import nodes as ir
from samewise.code.catalogue.core import ValueOps
from samewise.code.catalogue.strategies import HelperReaderOps, ScanOps
from samewise.code.nodes import Block, Expr, M, V, X, negate, when
from samewise.code.operations import Groups
from samewise.emit.read.helpers import HelperReader
from samewise.ir import shapes as s
from samewise.plan import nodes as p

_MOST_UNCOUNTED = 64
"""The bytes of a model that stay in proportion even to the text `{},`."""


class ScanningReader(HelperReader):
    """Switches on each key or index. A target says what gathers the fields."""

    OPERATIONS: ClassVar[Groups] = (ScanOps,)

    @abstractmethod
    def _guards(self, key: p.Key) -> Block:
        """What a reader does first, to keep a model within the memory and stack that it may use."""

    @abstractmethod
    def _start(self, owner: s.TypeId) -> Block:
        """Declares what gathers the fields of a record or tuple."""

    @abstractmethod
    def _set(self, owner: s.TypeId, field: s.Field, model: Expr) -> ir.Statement:
        """Stores the model of one member."""

    @abstractmethod
    def _finish(self, owner: s.TypeId) -> Expr:
        """The whole model; `m`, if the fields were stored in it."""

    def _extras(self, owner: s.TypeId) -> Expr:
        """What gathers the members or items that have no field."""
        return self.lang.extras(M, owner)

    def _reserve(self, size: int) -> Block:
        """Counts the bytes of a wide model, which has a slot for each member that is absent."""
        return (ir.Do(self.lang.op(ScanOps.RESERVE, size)),) if size > _MOST_UNCOUNTED else ()

    def _definition(self, key: p.Key) -> tuple[Expr, Block]:
        body = self._guards(key) + self.store(self.planner.reader(key), V, self._give)
        lang = self.lang
        return lang.op(ScanOps.SIGNATURE, lang.type(key.shape), lang.parameter(V, body)), body

    def _give(self, model: Expr) -> ir.Statement:
        return ir.Return(self.lang.op(ScanOps.BUILT, model))

    def _stored(self, owner: s.TypeId, each: p.FieldRead) -> Block:
        """Reads `x` into one field."""
        return self.store(each.read, X, partial(self._set, owner, each.field))

    def _fields(self, plan: p.Fields) -> Block:
        lang, source, store = self.lang, self.source, partial(self._set, plan.type)
        rest: Block = ()
        if plan.rest:
            add = ScanOps.ADD_MEMBER if plan.keyed else ScanOps.ADD_ITEM
            rest = (ir.Do(lang.op(add, self._extras(plan.type), self._model(plan.rest, X))),)
        cases, defaults = [], ir.Block()
        for each in plan.fields:
            field, read = each.field, each.read
            stored = self._stored(plan.type, each)
            cases.append(((self._step(plan, field),), when(self.fits(field, X), stored, rest)))
            if field.default and field.fills:
                model = lang.op(ScanOps.READ_DEFAULT, field.default.text, self.function(read))
                defaults += when(negate(source.has(V, field.key)), (store(field, model),))
        record = lang.types[plan.type].body
        if rest and isinstance(record, s.Record) and record.withheld:
            text = lang.op(ValueOps.TEXT, ir.K)
            is_withheld = source.is_one_of(text, record.withheld, ir.TRUE)
            rest = when(negate(is_withheld), rest)
        step = lang.op(ValueOps.TEXT, ir.K) if plan.keyed else ir.I
        visit = (ir.Switch(step, tuple(cases), rest),) if cases else rest
        loop = source.each_member if plan.keyed else source.each_item
        lines = self._start(plan.type) + loop(visit)
        filling = when(lang.op(HelperReaderOps.FILLS_DEFAULTS), defaults) if plan.keyed else ()
        model, invariants = self._finish(plan.type), self.held_to_invariants(plan.type)
        if model is M:
            return (*lines, *invariants, *filling, self._give(M))
        if not invariants:
            return (*lines, *filling, self._give(model))
        # Defaults are filled on a second reading, in which the invariants have no say.
        return (*lines, *filling, ir.Let(M, model), *invariants, self._give(M))
