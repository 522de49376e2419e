"""Emits the readers, which turn a parsed value into its model as the codec plan says."""

import itertools
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import assert_never

from samewise.codegen import code as ir
from samewise.codegen import plan as p
from samewise.codegen.checks import CheckEmitter
from samewise.codegen.code import Block, Expr, Symbol, V, every, negate, when
from samewise.codegen.contests import wins
from samewise.codegen.messages import Simple
from samewise.codegen.module import Section, draft
from samewise.codegen.outlines import Probe
from samewise.codegen.plan import Reading
from samewise.codegen.planner import Planner
from samewise.ir import checks as c
from samewise.ir import shapes as s
from samewise.ir.checks import Kind

Sink = Callable[[Expr], ir.Statement]
"""What to do with a model once it is built: return it, or store it in a field."""


class ReaderEmitter:
    """Writes each reader when it is first asked for. `layout` writes a record's or tuple's body."""

    def __init__(
        self,
        checks: CheckEmitter,
        planner: Planner,
        layout: Callable[["ReaderEmitter", p.Fields], Block],
    ) -> None:
        self.checks, self.planner, self._layout = checks, planner, layout
        self.module, self.lang, self.conditions = checks.module, checks.lang, checks.conditions
        self.reading = planner.reading

    def function(self, read: p.Read) -> Symbol:
        """A function that does the read."""
        match read:
            case p.Read(_, p.Convert(scalar), ()) if helper := self.lang.runtime_reader(scalar):
                return helper
            case p.Read(_, p.Delegate(key), ()):
                return self._function(key)
            case _:
                return self._function(read.key)

    def _function(self, key: p.Key) -> Symbol:
        lang = self.lang

        def write() -> tuple[Expr, Block]:
            read, is_record = self.planner.reader(key), isinstance(lang.body(key.shape), s.Record)
            if is_record and lang.forms("filled"):
                body: Block = (ir.Return(self._call(key, V)),)
            else:
                body = lang.before_reading(key.shape, lambda: self._function(key))
                body += self.store(read, V, self.give)
            variant = "record" if is_record and not key.residual else "other"
            signature = lang.reader_signature(variant, key.shape, body)
            return signature, lang.prologue(body) + body

        name = f"{lang.STYLE.reader_verb} {label(lang.types, key.shape)}"
        names = itertools.chain([name], self._place_names(key, lang.STYLE.reader_verb))
        return self.module.function(Section.READERS, key, names, write)

    def _place_names(self, key: p.Key, verb: str) -> Iterable[str]:
        """One shape has several readers where different checks are due. Those tell them apart."""
        for assertion in key.residual[:1]:
            is_reference = isinstance(assertion, c.All)
            own = self.conditions.places.owner(assertion, c.ALWAYS)
            if place := c.in_place(assertion)[0] if is_reference else own:
                yield from self.conditions.places.labels(place, f"{verb} {{}}")

    def _call(self, key: p.Key, value: Expr) -> Expr:
        if filler := self._filler(key):
            return self.lang.op("filled", filler, value, self.lang.type(key.shape))
        return self.lang.op("read", self._function(key), value)

    def _filler(self, key: p.Key) -> Symbol | None:
        """What reads a record in place, as copying a wide one costs more than filling it."""
        lang = self.lang
        if not (isinstance(lang.body(key.shape), s.Record) and lang.forms("filled")):
            return None

        def write() -> tuple[Expr, Block]:
            body = lang.before_reading(key.shape, lambda: self._function(key))
            body += self.store(self.planner.reader(key), V, ir.Return)
            return lang.reader_signature("filler", key.shape, body), body

        names = [f"fill {label(lang.types, key.shape)}"]
        return self.module.function(Section.READERS, ("fill", key), names, write)

    def require(self, tests: Sequence[p.Test], value: Expr) -> Block:
        """Gives up unless the value passes."""
        conditions = []
        for test in tests:
            conditions.append(self.conditions.is_kind(value, test.kinds, test.known))
            simple = [a for a in test.assertions if isinstance(a, Simple | c.Required)]
            if len(simple) > 1 and len(c.kind_names(test.kinds)) > 1:
                simple = []  # They may contradict each other, which a type checker objects to.
            conditions += (self.conditions.holds(a, value, test.kinds) for a in simple)
            if others := [a for a in test.assertions if a not in simple]:
                conditions.append(self.checks.all_hold(others, value, test.kinds))
        return when(negate(every(conditions)), self.give_up()) if conditions else ()

    def give(self, model: Expr) -> ir.Statement:
        return ir.Return(self.lang.op("built", model))

    def give_up(self) -> Block:
        return (ir.Do(self.lang.op("give_up"), leaves=True),)

    def store(self, read: p.Read, value: Expr, sink: Sink) -> Block:
        """Reads the value and hands its model to the sink."""
        lang = self.lang
        match read.build:
            case p.OrNull(null, item):
                is_null = lang.is_kind(value, Kind.NULL)
                if self.reading is Reading.FUSED:
                    return when(
                        is_null, self.store(null, value, sink), self.store(item, value, sink)
                    )
                boxed = lang.boxed(self.value(item, value)[1], item.key.shape)
                return (*when(is_null, (sink(lang.op("null")),)), sink(boxed))
            case p.Fields() as fields:
                return self.require(read.tests, value) + self._layout(self, fields)
            case p.Branches() as union:
                return self._union(union)
            case p.Wrap(_, p.Read(_, p.OrNull()) as inner):
                return self.store(inner, value, sink)
            case _:
                lines, model = self.value(read, value)
                return (*lines, sink(model))

    def value(self, read: p.Read, value: Expr) -> tuple[Block, Expr]:
        """The statements that test the value, and the expression for its model."""
        lang, tests = self.lang, self.require(read.tests, value)
        match read.build:
            case p.Keep():
                return tests, value
            case p.Convert(scalar, tests_kind):
                helper = lang.runtime_reader(scalar)
                model = lang.op("read", helper, value) if helper else lang.op(f"as {scalar}", value)
                if tests_kind and tests:
                    return (ir.Assign(value, model), *tests), value
                return tests, model
            case p.Fixed(fixed):
                return tests, lang.literal(fixed.json)
            case p.Wrap(type_id, inner):
                if isinstance(lang.types[type_id].body, s.Enum) and lang.forms("enum_table"):
                    return tests, self._enum_member(type_id, inner, value)
                lines, model = self.value(inner, value)
                return tests + lines, lang.as_named(model, type_id)
            case p.Elements(kind, item):
                lines, model = self._elements(kind, item, value)
                if isinstance(shape := read.key.shape, s.MapOf) and shape.key:
                    model = lang.op("keyed", model, lang.type(shape.key))
                return tests + lines, model
            case p.Delegate(key):
                return tests, self._call(key, value)
            case p.OrNull() | p.Fields() | p.Branches():
                return (), lang.op("read", self.function(read), value)
            case _:
                assert_never(read.build)

    def _enum_member(self, type_id: s.TypeId, inner: p.Read, value: Expr) -> Expr:
        lang, enum = self.lang, self.lang.named(type_id)
        table = draft(lang.op("enum_table", enum), "holds, by value, the members of", enum.name)
        symbol = self.module.constant([f"{enum.name} by value"], table)
        variant = "integer" if inner.key.shape == s.INTEGER else "other"
        variant = "open" if s.is_open_enum(lang.types[type_id].body) else variant
        return lang.op(f"enum_member {variant}", symbol, value)

    def _elements(self, kind: Kind, item: p.Read, value: Expr) -> tuple[Block, Expr]:
        lang, container = self.lang, "list" if kind == Kind.ARRAY else "map"
        if lang.forms(f"fill_{container}") and (filler := self._filler(item.key)):
            return (), lang.op(f"fill_{container}", value, filler)
        if not lang.forms(f"{container}_of"):
            return (), lang.op(f"read_{container}", value, self.function(item))
        each = Symbol("item")
        lines, model = self.value(item, each)
        if model is each and not ir.assigns(lines, each):
            head = lang.op(f"elements {container}", value, each)
            return (ir.Loop(head, lines),) if lines else (), value
        if lines and isinstance(item.build, p.Convert) and not ir.assigns(lines, each):
            # A second loop costs less than a call for each scalar.
            tests = ir.Loop(lang.op(f"elements {container}", value, each), lines)
            return (tests,), lang.op(f"{container}_of", value, each, model)
        model = lang.op("read", self.function(item), each) if lines else model
        return (), lang.op(f"{container}_of", value, each, model)

    def _union(self, union: p.Branches) -> Block:
        """Neighbouring branches for one kind of value share the test of it."""
        lines: Block = ()
        for kinds, group in itertools.groupby(union.branches, lambda branch: branch.kinds):
            is_kind = self.conditions.is_kind(V, kinds, union.known)
            lines += when(is_kind, self._branches(union.type, list(group)))
        if self.reading is Reading.AFTER_CHECKS:
            return lines
        return lines + (self.give_up() if self.reading is Reading.FUSED else (ir.Return(V),))

    def _branches(self, union: s.TypeId, branches: list[p.Branch]) -> Block:
        """Those at the head that start by testing one tag become a switch."""
        lang, key = self.lang, _first_tag(branches[0])
        tagged = list(itertools.takewhile(lambda b: key and _first_tag(b) == key, branches))
        if not key or len(tagged) < 2:
            return self._in_turn(union, branches)
        by_tag: dict[str, list[int]] = {}
        for index, branch in enumerate(tagged):
            for tag in branch.selector.probes[0].tags or ():
                by_tag.setdefault(tag, []).append(index)
        labels: dict[tuple[int, ...], list[Expr]] = {}
        for tag, indexes in by_tag.items():
            labels.setdefault(tuple(indexes), []).append(lang.literal(tag))
        cases = tuple(
            (tuple(tags), self._in_turn(union, [tagged[i] for i in indexes], skip=1))
            for indexes, tags in labels.items()
        )
        switch = ir.Switch(lang.op("tag object", V, key), cases)
        return (switch, *self._in_turn(union, branches[len(tagged) :]))

    def _in_turn(self, union: s.TypeId, branches: list[p.Branch], skip: int = 0) -> Block:
        """The first `skip` probes of each have passed."""
        lines: Block = ()
        for branch in branches:
            selector, owner = branch.selector, label(self.lang.types, branch.read.key.shape)
            passed = (self.checks.passes(check, V, branch.kinds) for check in selector.tries)
            won = (wins(self.checks, x, self.lang.types[union].name) for x in selector.contests)
            tried = every([*passed, *won])
            if selector.doubts:
                tried = ir.some([every(self._probe(~d, "rival") for d in selector.doubts), tried])
            probes = (self._probe(probe, owner) for probe in selector.probes[skip:])
            lines += when(every([*probes, tried]), self._variant(union, branch))
            if lines and ir.leaves(lines[-1]):
                break
        return lines

    def _probe(self, probe: Probe, owner: str) -> Expr:
        if probe.tags is not None:
            found = self.conditions.has_tag(probe.key, probe.tags, owner)
        else:
            found = self.lang.has_member(V, probe.key)
        return negate(found) if probe.negated else found

    def _variant(self, union: s.TypeId, branch: p.Branch) -> Block:
        def sink(model: Expr) -> ir.Statement:
            return self.give(self.lang.as_variant(model, union, branch.read.key.shape))

        return self.store(branch.read, V, sink)


def _first_tag(branch: p.Branch) -> str | None:
    match branch.selector.probes:
        case (Probe(key, tags, False), *_) if tags:
            return key
    return None


def label(types: Mapping[s.TypeId, s.Definition], shape: s.Shape) -> str:
    """Words for a shape, to name its functions by."""
    name = s.variant_name(shape, lambda type_id: types[type_id].name)
    return f"{name}OrNull" if isinstance(shape, s.Nullable) else name
