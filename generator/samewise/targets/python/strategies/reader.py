"""Emits the readers that check a value as they build its model, as a FusedPlanner plans them."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar, assert_never

from samewise.code import nodes as ir
from samewise.code.catalogue.core import ReadOps
from samewise.code.catalogue.variants import Leaf
from samewise.code.nodes import Block, Expr, Symbol, V, every, negate, when
from samewise.code.operations import Groups
from samewise.emit.checks.messages import Simple
from samewise.emit.module import draft
from samewise.emit.read.reader import ReaderEmitter, Sink
from samewise.ir import checks as c
from samewise.ir import shapes as s
from samewise.ir.checks import Kind
from samewise.plan import nodes as p
from samewise.targets.python.language import Python
from samewise.targets.python.operations import LookupOps
from samewise.targets.python.strategies.inlining import InliningChecks


class FusedReader(ReaderEmitter):
    """Gives up at the first fault. A subclass lays out the body of a record's reader."""

    OPERATIONS: ClassVar[Groups] = (LookupOps,)
    lang: Python
    checks: InliningChecks

    @abstractmethod
    def _fields(self, plan: p.Fields) -> Block:
        """The body of the reader of a record or tuple, once its own tests have passed."""

    def _leaf_reader(self, leaf: Leaf) -> Symbol | None:
        if leaf not in LookupOps.NATIVE_READER.variants:
            return None
        if leaf == "decimal-text" and self.lang.decimal_strings.are_ambiguous:
            return self.lang.helper("parse_quoted_decimal")
        return self.lang.helper_for(LookupOps.NATIVE_READER.variants[leaf])

    def _definition(self, key: p.Key) -> tuple[Expr, Block]:
        lang, body = self.lang, self.store(self.planner.reader(key), V, self._give)
        is_record = isinstance(lang.body(key.shape), s.Record) and not key.residual
        signature = LookupOps.SIGNATURE["record" if is_record else "other"]
        return lang.op(signature, lang.type(key.shape)), lang.with_prologue(body)

    def _names(self, key: p.Key) -> Iterator[str]:
        """One shape has several readers where different checks are due. Those tell them apart."""
        yield from super()._names(key)
        for assertion in key.residual[:1]:
            is_reference = isinstance(assertion, c.All)
            own = self.conditions.places.owner(assertion, c.ALWAYS)
            if place := c.in_place(assertion)[0] if is_reference else own:
                yield from self.conditions.places.labels(place, "read {}")

    def require(self, tests: Sequence[p.Test], value: Expr) -> Block:
        """The statement that gives up unless the value passes the tests."""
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

    def give_up(self) -> Block:
        """The statement that stops reading, so that the checks can explain the fault."""
        return (ir.Do(self.lang.op(LookupOps.GIVE_UP), leaves=True),)

    def store(self, read: p.Read, value: Expr, sink: Sink) -> Block:
        match read.build:
            case p.OrNull(null, item):
                is_null = self.source.is_kind(value, Kind.NULL)
                return when(is_null, self.store(null, value, sink), self.store(item, value, sink))
            case p.Fields() as fields:
                return self.require(read.tests, value) + self._fields(fields)
            case p.Branches() as union:
                return self._union(union) + self.give_up()
            case p.Wrap(_, p.Read(_, p.OrNull()) as inner):
                return self.store(inner, value, sink)
            case _:
                lines, model = self._value(read, value)
                return (*lines, sink(model))

    def _value(self, read: p.Read, value: Expr) -> tuple[Block, Expr]:
        """The statements that test the value, and the expression for its model."""
        lang, tests = self.lang, self.require(read.tests, value)
        match read.build:
            case p.Keep():
                return tests, value
            case p.Convert(leaf, tests_kind):
                if helper := self._leaf_reader(leaf):
                    return tests, lang.op(ReadOps.READ, helper, value)
                model = lang.op(LookupOps.CONVERT[leaf], value)
                if tests_kind and tests:
                    return (ir.Assign(value, model), *tests), value
                return tests, model
            case p.Fixed(fixed):
                return tests, lang.literal(fixed.json)
            case p.Wrap(type_id, inner):
                if isinstance(lang.types[type_id].body, s.Enum):
                    return tests, self._enum_member(type_id, inner, value)
                lines, model = self._value(inner, value)
                return tests + lines, model
            case p.Elements(kind, item):
                lines, model = self._elements(kind, item, value)
                if isinstance(shape := read.key.shape, s.MapOf) and shape.key:
                    model = lang.with_enum_keys(model, shape.key)
                return tests + lines, model
            case p.Delegate(key):
                return tests, lang.op(ReadOps.READ, self._function(key), value)
            case p.OrNull() | p.Fields() | p.Branches():
                return (), lang.op(ReadOps.READ, self.function(read), value)
            case _:
                assert_never(read.build)

    def _enum_member(self, type_id: s.TypeId, inner: p.Read, value: Expr) -> Expr:
        lang, enum = self.lang, self.lang.named(type_id)
        table = draft(
            lang.op(LookupOps.ENUM_TABLE, enum), "holds, by value, the members of", enum.name
        )
        symbol = self.module.constant([f"{enum.name} by value"], table)
        variant = "integer" if inner.key.shape == s.INTEGER else "other"
        variant = "open" if s.is_open_enum(lang.types[type_id].body) else variant
        return lang.op(LookupOps.ENUM_MEMBER[variant], symbol, value)

    def _elements(self, kind: Kind, item: p.Read, value: Expr) -> tuple[Block, Expr]:
        lang, container, each = self.lang, "list" if kind == Kind.ARRAY else "map", Symbol("item")
        lines, model = self._value(item, each)
        only_tests = not any(isinstance(x, ir.Assign) and x.target is each for x in lines)
        tests = (ir.Loop(lang.op(LookupOps.EACH_ELEMENT[container], value, each), lines),)
        if model is each and only_tests:
            return tests if lines else (), value
        if lines and only_tests and isinstance(item.build, p.Convert):
            # A second loop costs less than a call for each scalar.
            return tests, lang.op(LookupOps.COMPREHENSION[container], value, each, model)
        model = lang.op(ReadOps.READ, self.function(item), each) if lines else model
        return (), lang.op(LookupOps.COMPREHENSION[container], value, each, model)
