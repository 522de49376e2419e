"""Lays out the reader of a record or tuple, in the way that suits the language's parsed values."""

from collections.abc import Mapping, Sequence
from functools import partial

from samewise.codegen import code as ir
from samewise.codegen import plan as p
from samewise.codegen.code import TRUE, Block, Expr, M, Symbol, V, X, every, negate, when
from samewise.codegen.loops import each_item, each_member
from samewise.codegen.module import Section, draft
from samewise.codegen.readers import ReaderEmitter
from samewise.codegen.rules import InvariantFunction
from samewise.codegen.tapes import TapeLanguage
from samewise.ir import shapes as s
from samewise.ir.checks import ALWAYS

Invariants = Mapping[s.TypeId, Sequence[InvariantFunction]]

_COUNT, _OTHERS = Symbol("n"), Symbol("others")


def lay_out(invariants: Invariants, readers: ReaderEmitter, plan: p.Fields) -> Block:
    record = _Record(readers, plan, invariants.get(plan.type, ()))
    layouts = {
        p.Reading.FUSED: record.by_lookup,
        p.Reading.AFTER_CHECKS: record.by_scan,
        p.Reading.IN_PLACE: record.in_place,
    }
    return layouts[readers.reading]()


class _Record:
    """The parts of one record's reader."""

    def __init__(
        self, readers: ReaderEmitter, plan: p.Fields, invariants: Sequence[InvariantFunction]
    ) -> None:
        self.readers, self.plan, self.lang = readers, plan, readers.lang
        self.type = self.lang.named(plan.type)
        body = self.lang.types[plan.type].body
        self.by_table = isinstance(body, s.Record) and self.lang.by_table(body)
        self.invariants = tuple(
            ir.Do(self.lang.op(f"hold {each.variant}", each.symbol, each.id, each.message))
            for each in invariants
        )

    def _place(self, field: s.Field) -> Expr:
        return self.lang.field(M, self.plan.type, field)

    def _step(self, field: s.Field) -> Expr:
        return self.lang.literal(field.key if self.plan.keyed else int(field.key))

    def _fits(self, field: s.Field, value: Expr) -> Expr:
        return self.readers.checks.passes(field.guard or ALWAYS, value)

    def by_scan(self) -> Block:
        """Visits what the value has, and switches on each key or index."""
        lang, plan, readers = self.lang, self.plan, self.readers
        assert isinstance(lang, TapeLanguage)
        store = partial(lang.store, plan.type)
        rest: Block = ()
        if plan.rest:
            add = "add_member" if plan.keyed else "add_item"
            rest = (ir.Do(lang.op(add, lang.extras(M, plan.type), readers.value(plan.rest, X)[1])),)
        cases, defaults = [], ir.Block()
        for each in plan.fields:
            field, read = each.field, each.read
            stored = readers.store(read, X, partial(store, field))
            cases.append(((self._step(field),), when(self._fits(field, X), stored, rest)))
            if field.default and field.fills:
                model = lang.op("read_default", field.default.text, readers.function(read))
                defaults += when(negate(lang.has(V, field.key)), (store(field, model),))
        step = lang.op("text", ir.K) if plan.keyed else ir.I
        visit = (ir.Switch(step, tuple(cases), rest),) if cases else rest
        lines = lang.start(plan.type) + (each_member if plan.keyed else each_item)(lang, visit)
        filling = when(lang.op("fills_defaults"), defaults) if plan.keyed else ()
        if (model := lang.finish(plan.type)) is M:
            return (*lines, *self.invariants, *filling, readers.give(M))
        if not self.invariants:
            return (*lines, *filling, readers.give(model))
        # Defaults are filled on a second reading, in which the invariants have no say.
        return (*lines, *filling, ir.Let(M, model), *self.invariants, readers.give(M))

    def in_place(self) -> Block:
        """Replaces, in the value itself, the members that need it."""
        lang, plan = self.lang, self.plan

        def replace(field: s.Field, read: p.Read | None) -> Block:
            if read is None or isinstance(read.build, p.Keep):
                return ()
            return (ir.Do(lang.op("read_member", self._step(field), self.readers.function(read))),)

        fills = (lang.op("add_default", f.key, f.default.text) for f in plan.defaults if f.default)
        lines = when(lang.op("fills_defaults"), tuple(map(ir.Do, fills)))
        for each in plan.fields:
            field, own = each.field, replace(each.field, each.read)
            if field.guard is None:
                lines += own
            elif (spilled := replace(field, plan.rest)) or own:
                lines += when(self._fits(field, lang.op("tag", V, field.key)), own, spilled)
        if plan.rest and not isinstance(plan.rest.build, p.Keep):
            reader = self.readers.function(plan.rest)
            keys = [each.field.key for each in plan.fields]
            if plan.keyed:
                lines += (ir.Do(lang.op("read_other_members", reader, *keys)),)
            else:
                lines += (ir.Do(lang.op("read_other_items", reader, len(keys))),)
        return (*lines, *self.invariants, ir.Return(V))

    def by_lookup(self) -> Block:
        """Asks the value for each field, or lets a table do so if there are very many."""
        lang, plan, readers = self.lang, self.plan, self.readers
        if not plan.keyed:
            items = [readers.function(each.read) for each in plan.fields]
            rest = readers.function(plan.rest or readers.planner.read(s.ANY))
            return (ir.Return(lang.op("read_tuple", *items, rest)),)
        fields = [each for each in plan.fields if each.field.guard is None]
        lines, others, any_others = self._table(fields) if self.by_table else self._each(fields)
        if plan.extras:
            lines += self._extras(plan.extras, others, any_others)
        else:
            lines += when(any_others or others, readers.give_up())
        start = ir.Let(M, lang.op("new_record", self.type))
        return (start, *lines, *self.invariants, ir.Return(M))

    def _each(self, fields: Sequence[p.FieldRead]) -> tuple[Block, Expr, Expr | None]:
        """The lines, then the undeclared members, and a quick test of whether there are any."""
        lang, lines = self.lang, ir.Block()
        count = lang.literal(sum(each.field.required for each in fields))
        if not all(each.field.required for each in fields):
            lines, count = (ir.Let(_COUNT, count, mutable=True),), _COUNT
        for each in fields:
            read = self._store(each, lang.op("member", V, each.field.key))
            if not each.field.required:
                counted = (*read, ir.Do(lang.op("increment", _COUNT)))
                read = when(lang.has(V, each.field.key), counted, self._absent(each.field))
            lines += read
        if not fields:
            return lines, lang.op("all_members"), V
        keys, name = [each.field.key for each in fields], self.type.name
        declared = self.readers.conditions.one_of(
            ir.K, keys, TRUE, [f"{name} keys"], "holds the keys of", name
        )
        more = lang.op(">", lang.op("size object", V), count)
        return lines, lang.op("members_where", negate(declared)), more

    def _table(self, fields: Sequence[p.FieldRead]) -> tuple[Block, Expr, Expr | None]:
        lang, rows = self.lang, []
        for each in fields:
            plain = lang.type(each.plain or s.NULL)
            name = lang.field_text(self.plan.type, each.field)
            reader = self.readers.function(each.read)
            rows.append(lang.op("field_row", each.field.key, name, plain, reader))
        value, name = lang.op("table", ir.Rows(tuple(rows))), self.type.name
        table = draft(value, "says how to read each member of", name, lang.op("field_table_type"))
        symbol = self.readers.module.constant([f"{name} fields"], table, Section.TABLES)
        return (), lang.op("read_by_table", symbol), None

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
        place, nothing = lang.extras(M, self.plan.type), lang.op("no_members")
        lines, without = readers.require(self.plan.extras_tests, _OTHERS), ir.Block()
        for each in self.plan.fields:
            if (field := each.field).guard is not None:
                fits = self._fits(field, lang.op("member", V, field.key))
                stored = self._store(each, lang.op("take_member", _OTHERS, field.key))
                absent = self._absent(field)
                lines += when(every([lang.has(_OTHERS, field.key), fits]), stored, absent)
                without += absent
        lines += readers.store(read, _OTHERS, partial(ir.Assign, place))
        if lines == (ir.Assign(place, _OTHERS),):
            kept = ir.Select(any_others, others, nothing, nothing, "") if any_others else others
            return (ir.Assign(place, kept),)
        fetch = ir.Let(_OTHERS, others, lang.op("parsed_type"))
        without += (ir.Assign(place, nothing),)
        if any_others:
            return when(any_others, (fetch, *lines), without)
        return (fetch, *when(_OTHERS, lines, without))
