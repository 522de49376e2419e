"""Lays out the reader of a record, which looks each of its fields up in the parsed dict."""

from collections.abc import Hashable, Sequence
from functools import partial

from samewise.code import nodes as ir
from samewise.code.catalogue.core import SyntaxOps, ValueOps
from samewise.code.catalogue.strategies import TreeOps
from samewise.code.nodes import TRUE, Block, Expr, M, Symbol, V, X, every, negate, when
from samewise.emit.module import Section, draft
from samewise.ir import shapes as s
from samewise.ir.checks import is_leaf
from samewise.plan import nodes as p
from samewise.targets.python.language import goes_by_table
from samewise.targets.python.operations import LookupOps, PythonModelOps
from samewise.targets.python.strategies.reader import FusedReader

_COUNT, _OTHERS = Symbol("n"), Symbol("others")


class LookupReader(FusedReader):
    """Asks a parsed object for each field of its record."""

    def _fields(self, plan: p.Fields) -> Block:
        return _RecordLayout(self, plan).body()


class _RecordLayout:
    """The parts of one record's reader."""

    def __init__(self, readers: FusedReader, plan: p.Fields) -> None:
        self.readers, self.plan, self.lang = readers, plan, readers.lang
        self.type = self.lang.named(plan.type)
        self.by_table = goes_by_table(self.lang.types[plan.type].body)

    def _place(self, field: s.Field) -> Expr:
        return self.lang.field(M, self.plan.type, field)

    def body(self) -> Block:
        """Asks the value for each field, or lets a table do so if there are very many."""
        lang, plan, readers = self.lang, self.plan, self.readers
        if not plan.keyed:
            items = [readers.function(each.read) for each in plan.fields]
            rest = readers.function(plan.rest or readers.planner.read(s.ANY))
            return (ir.Return(lang.op(LookupOps.READ_TUPLE, *items, rest)),)
        fields = [each for each in plan.fields if each.field.guard is None]
        lines, others, any_others = self._table(fields) if self.by_table else self._each(fields)
        if withheld := s.record_of(lang.types, plan.type).withheld:
            others = lang.op(PythonModelOps.WITHOUT, others, *withheld)
        if plan.extras:
            lines += self._extras(plan.extras, others, any_others)
        elif withheld and any_others:
            lines += when(every([any_others, others]), readers.give_up())
        else:
            lines += when(any_others or others, readers.give_up())
        start = ir.Let(M, lang.op(LookupOps.NEW_RECORD, self.type))
        return (start, *lines, *readers.held_to_invariants(plan.type), ir.Return(M))

    def _each(self, fields: Sequence[p.FieldRead]) -> tuple[Block, Expr, Expr | None]:
        """The lines, then the undeclared members, and a quick test of whether there are any."""
        lang, lines = self.lang, ir.Block()
        count = lang.literal(sum(each.field.required for each in fields))
        if not all(each.field.required for each in fields):
            lines, count = (ir.Let(_COUNT, count, mutable=True),), _COUNT
        for each in fields:
            alike, write = self._outline(each.field), partial(self._member, each)
            lines += self.readers.module.repeated(alike, write) if alike else write()
        if not fields:
            return lines, lang.op(LookupOps.ALL_MEMBERS), V
        keys, name = [each.field.key for each in fields], self.type.name
        declared = self.readers.conditions.one_of(
            ir.K, keys, TRUE, [f"{name} keys"], "holds the keys of", name
        )
        more = lang.op(SyntaxOps.COMPARE[">"], lang.op(ValueOps.SIZE["object"], V), count)
        return lines, lang.op(LookupOps.MEMBERS_WHERE, negate(declared)), more

    def _member(self, each: p.FieldRead) -> Block:
        lang, field = self.lang, each.field
        read = self._store(each, lang.op(TreeOps.MEMBER, V, field.key))
        if field.required:
            return read
        counted = (*read, ir.Do(lang.op(SyntaxOps.INCREMENT, _COUNT)))
        return when(self.readers.source.has(V, field.key), counted, self._absent(field))

    def _outline(self, field: s.Field) -> Hashable:
        """All that decides how a member is read, or None if it has subschemas."""
        lang, owner = self.lang, self.plan.type
        if len(field.checks) != 1:
            return None
        assertions = lang.contract.checks[field.checks[0]].assertions
        if not is_leaf(assertions):
            return None
        name, holding = lang.names.fields(owner)[field.key], lang.holding(owner, field)
        return "read", name, field.key, field.shape, field.required, holding, assertions

    def _table(self, fields: Sequence[p.FieldRead]) -> tuple[Block, Expr, Expr | None]:
        lang, rows = self.lang, []
        for each in fields:
            plain = lang.type(each.plain or s.NULL)
            name = lang.names.fields(self.plan.type)[each.field.key]
            reader = self.readers.function(each.read)
            rows.append(lang.op(LookupOps.FIELD_ROW, each.field.key, name, plain, reader))
        value, name = lang.op(PythonModelOps.TABLE, ir.Rows(tuple(rows))), self.type.name
        table = draft(
            value, "says how to read each member of", name, lang.op(LookupOps.FIELD_TABLE_TYPE)
        )
        symbol = self.readers.module.constant([f"{name} fields"], table, Section.TABLES)
        return (), lang.op(LookupOps.READ_BY_TABLE, symbol), None

    def _store(self, each: p.FieldRead, member: Expr) -> Block:
        sink = partial(ir.Assign, self._place(each.field))
        if isinstance(each.read.build, p.Delegate) and not each.read.tests:
            return self.readers.store(each.read, member, sink)
        return (ir.Let(X, member), *self.readers.store(each.read, X, sink))

    def _absent(self, field: s.Field) -> Block:
        if self.by_table:
            return ()
        return (ir.Assign(self._place(field), self.lang.absent(self.plan.type, field)),)

    def _extras(self, read: p.Read, others: Expr, any_others: Expr | None) -> Block:
        lang, readers = self.lang, self.readers
        place, nothing = lang.extras(M, self.plan.type), lang.op(LookupOps.NO_MEMBERS)
        lines, without = readers.require(self.plan.extras_tests, _OTHERS), ir.Block()
        for each in self.plan.fields:
            if (field := each.field).guard is not None:
                fits = readers.fits(field, lang.op(TreeOps.MEMBER, V, field.key))
                stored = self._store(each, lang.op(LookupOps.TAKE_MEMBER, _OTHERS, field.key))
                absent = self._absent(field)
                lines += when(
                    every([self.readers.source.has(_OTHERS, field.key), fits]), stored, absent
                )
                without += absent
        lines += readers.store(read, _OTHERS, partial(ir.Assign, place))
        if lines == (ir.Assign(place, _OTHERS),):
            kept = ir.Select(any_others, others, nothing, nothing, "") if any_others else others
            return (ir.Assign(place, kept),)
        fetch = ir.Let(_OTHERS, others, lang.op(PythonModelOps.PARSED_TYPE))
        without += (ir.Assign(place, nothing),)
        if any_others:
            return when(any_others, (fetch, *lines), without)
        return (fetch, *when(_OTHERS, lines, without))
