"""Makes the codec plan from a Contract.

Where reading is fused, a reader is handed the assertions that are still due on its value. It
pushes those on members and items down to their readers, and tests the rest itself.
"""

import functools
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from typing import assert_never

from samewise.codegen import plan as p
from samewise.codegen.outlines import Outlines
from samewise.codegen.plan import Key, Read, Reading, Residual, Test
from samewise.codegen.residual_checks import WithinArm, narrowed, residual_of
from samewise.codegen.selection import decision_tree
from samewise.ir import checks as c
from samewise.ir import shapes as s
from samewise.ir.checks import ALWAYS, ANYTHING, Assertion, CheckId, Kind
from samewise.ir.contract import Contract
from samewise.ir.facts import any_of
from samewise.support.graphs import reachable

_RECAST: tuple[s.ScalarName, ...] = ("int64", "uint64", "date-time")
"""The scalars that a parsed value never is already."""


class Planner:
    """Plans each reader when it is asked for. `by_table` picks the records that a table reads."""

    def __init__(
        self,
        contract: Contract,
        outlines: Outlines,
        reading: Reading,
        by_table: Callable[[s.Record], bool] = lambda _: False,
    ) -> None:
        self.types, self.facts, self.reading = contract.types, outlines.facts, reading
        self._outlines = outlines
        self._tree = functools.cache(functools.partial(decision_tree, outlines, self.types))
        self._fused, self._by_table = reading is Reading.FUSED, by_table
        records = ((i, d.body) for i, d in self.types.items() if isinstance(d.body, s.Record))
        filled = [i for i, record in records if any(field.fills for field in record.fields)]
        self.always_reads = self._holding(_RECAST, contract.invariants)
        changing: tuple[s.ScalarName, ...] = ("number", "integer", *_RECAST)
        self._may_change = self._holding(changing, [*contract.invariants, *filled])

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

    def _due(self, checks: Iterable[CheckId]) -> Residual:
        return residual_of(checks) if self._fused else ()

    def entry(self, shape: s.Shape, check: CheckId) -> Read:
        return self.read(shape, self._due([check]))

    def reader(self, key: Key) -> Read:
        """The body of the function that a Delegate calls."""
        shape, body = key.shape, s.body_of(self.types, key.shape)
        match body, shape:
            case s.Record() as record, s.Named(type_id) if not key.residual:
                return self._record(key, type_id, record)
            case s.Tuple(fields, extras), s.Named(type_id):
                positions = tuple(p.FieldRead(field, self.read(field.shape)) for field in fields)
                build = p.Fields(type_id, False, positions, self.read(extras) if extras else None)
                return Read(key, build, self._tests(Kind.ARRAY, key.residual))
            case s.Union() as union, s.Named(type_id):
                return Read(key, self._union(type_id, union, key.residual))
            case s.Alias(item), s.Named(type_id):
                return Read(key, p.Wrap(type_id, self.read(item, key.residual)))
            case None, s.Nullable(item):
                null = self.read(s.NULL, key.residual, Kind.NULL)
                return Read(key, p.OrNull(null, self.read(item, key.residual)))
            case None, s.ListOf() | s.MapOf() as container:
                return self._elements(container, key.residual, ANYTHING)
            case _:
                return self.read(shape, key.residual)

    def read(self, shape: s.Shape, residual: Residual = (), known: Kind = ANYTHING) -> Read:
        """How a value is read where it stands, which may be by a call."""
        key = Key(shape, residual)
        if self.reading is Reading.IN_PLACE and not self._may_change(shape):
            return Read(key, p.Keep())
        match s.body_of(self.types, shape) or shape, shape:
            case s.AnyValue(kinds), _:
                return Read(key, p.Convert("any"), self._tests(kinds, residual, known))
            case s.Const(value), _ if self._fused:
                same = Test(ANYTHING, (c.Among("const", (value,)),))
                kind = value.kind & ~Kind.FRACTION
                return Read(
                    key, p.Fixed(value), (same, *self._tests(kind, residual, kind, [value]))
                )
            case s.Scalar(name) | s.Const(_, s.Scalar(name)), _:
                return self._scalar(key, name, known)
            case s.Enum(base, values, is_open=is_open), s.Named(type_id):
                implied = [] if is_open else [value for value, _ in values]
                tests = self._tests(base.kinds, residual, known, implied)
                return Read(key, p.Wrap(type_id, Read(Key(base), p.Convert(base.name))), tests)
            case s.Alias(s.Scalar() | s.Const() as item), s.Named(type_id):
                return Read(key, p.Wrap(type_id, self.read(item, residual, known)))
            case s.ListOf() | s.MapOf() as container, _:
                return self._elements(container, residual, known)
            case s.Nullable(), _ if self._fused:
                return self.reader(key)
            case s.Record(assertions=own), _:
                enforced = set(own) if residual else ()
                left = narrowed(self.facts, residual, Kind.OBJECT)
                more = tuple(a for a in left if a not in enforced)
                tests = (Test(Kind.OBJECT, more, known),) if more else ()
                return Read(Key(shape, more), p.Delegate(Key(shape)), tests)
            case _:
                return Read(key, p.Delegate(key))

    def _tests(
        self,
        kinds: Kind,
        residual: Residual,
        known: Kind = ANYTHING,
        implied: Sequence[c.Value] = (),
    ) -> tuple[Test, ...]:
        """`implied` is the values that building accepts, so that no list of them is tested."""
        if not self._fused:
            return ()
        left = tuple(
            a
            for a in narrowed(self.facts, residual, kinds)
            if not (implied and isinstance(a, c.Among) and set(implied) <= set(a.values))
        )
        return (Test(kinds, left, known),) if left or known not in kinds else ()

    def _scalar(self, key: Key, name: s.ScalarName, known: Kind) -> Read:
        kinds = s.Scalar(name).kinds
        if self._fused and name in s.INTEGERS:
            tests = self._tests(kinds, key.residual, kinds)
            # `multipleOf` judges a number as it was written, so it cannot follow the conversion.
            assertions = (a for test in tests for a in test.assertions)
            if all(isinstance(a, c.Bound | c.Among) for a in assertions):
                return Read(key, p.Convert(name, tests_kind=True), tests)
        return Read(key, p.Convert(name), self._tests(kinds, key.residual, known))

    def _elements(self, shape: s.ListOf | s.MapOf, residual: Residual, known: Kind) -> Read:
        kind = Kind.ARRAY if isinstance(shape, s.ListOf) else Kind.OBJECT
        left: list[Assertion] = []
        inner: list[CheckId] = []
        for assertion in narrowed(self.facts, residual, kind):
            match assertion:
                case c.Items((), rest) | c.Members((), (), rest):
                    inner.append(rest or ALWAYS)
                case c.Members((), ((pattern, check),), int(rest)) if not self.facts.kinds(rest):
                    left.append(c.Members((), ((pattern, ALWAYS),), rest))
                    inner.append(check)
                case _:
                    left.append(assertion)
        item = Key(shape.item, residual_of(inner))
        if isinstance(shape.item, s.ListOf | s.MapOf | s.Nullable):  # Loops may nest only so deep.
            read = Read(item, p.Delegate(item))
        else:
            read = self.read(item.shape, item.residual)
        tests = (Test(kind, tuple(left), known),) if self._fused else ()
        return Read(Key(shape, residual), p.Elements(kind, read), tests)

    def _record(self, key: Key, type_id: s.TypeId, record: s.Record) -> Read:
        fields = tuple(
            p.FieldRead(f, self.read(f.shape, self._due(f.checks)), self._plain(f))
            if f.guard is None
            else p.FieldRead(f, self.read(f.shape))
            for f in record.fields
        )
        build = p.Fields(type_id, True, fields, self.read(record.extras) if record.extras else None)
        if not self._fused:
            return Read(key, build)
        on_object, on_extras = self._unread(record)
        if record.extras:
            if any(field.guard is not None for field in record.fields):
                binding = tuple(a for a in on_extras if any(c.below(a)))
                build = replace(build, extras_tests=(Test(Kind.OBJECT, binding, Kind.OBJECT),))
                on_extras = ()
            build = replace(build, extras=self.read(s.MapOf(record.extras), on_extras, Kind.OBJECT))
        return Read(key, build, (Test(Kind.OBJECT, on_object),))

    def _unread(self, record: s.Record) -> tuple[Residual, Residual]:
        """What reading the fields does not enforce: of the object, and of its other members."""
        fields = [field for field in record.fields if field.guard is None]
        keys = {field.key for field in fields}
        fetched = set() if self._by_table(record) else {f.key for f in fields if f.required}
        on_object: list[Assertion] = []
        on_extras: list[Assertion] = []
        for assertion in record.assertions:
            if isinstance(assertion, c.Members):
                named = tuple(pair for pair in assertion.named if pair[0] not in keys)
                on_extras.append(replace(assertion, named=named))
            elif not (isinstance(assertion, c.Required) and fetched.issuperset(assertion.keys)):
                on_object.append(assertion)
        return tuple(on_object), tuple(on_extras)

    def _plain(self, field: s.Field) -> s.Scalar | None:
        for scalar in (s.STRING, s.BOOLEAN) if self._fused else ():
            kind = scalar.kinds
            valid = all(kind in self.facts.certain(check) for check in field.checks)
            if valid and self._keeps(field.shape, kind):
                return scalar
        return None

    def _keeps(self, shape: s.Shape, kind: Kind) -> bool:
        match s.body_of(self.types, shape) or shape:
            case s.Nullable(item) | s.Alias(item):
                return self._keeps(item, kind)
            case s.Union(arms):
                return all(self._keeps(arm.shape, kind) for arm in arms if kind in arm.kinds)
            case s.Scalar(name):
                return name not in s.NATIVES
            case body:
                return isinstance(body, s.AnyValue)

    def _union(self, type_id: s.TypeId, union: s.Union, residual: Residual) -> p.Branches:
        tree, branches = self._tree(union), []
        for place, (way, selector) in enumerate(tree):
            arm = way.arm
            if self._fused:
                left = WithinArm(self._outlines, way, selector, tree[:place]).left_of(residual)
                read = self.read(arm.shape, left, arm.kinds)
            else:
                read = self.read(arm.shape)
            branches.append(p.Branch(read, arm.kinds, selector))
        kinds = any_of(arm.kinds for arm in union.arms)
        match self.reading:
            case Reading.FUSED:
                kinds = ANYTHING
            case Reading.AFTER_CHECKS:
                branches[-1] = p.Branch(branches[-1].read, ANYTHING)
            case Reading.IN_PLACE:
                while isinstance(branches[-1].read.build, p.Keep):
                    branches.pop()
            case _:
                assert_never(self.reading)
        return p.Branches(type_id, tuple(branches), kinds)
