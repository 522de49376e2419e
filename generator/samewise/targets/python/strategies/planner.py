"""Plans readers that check as they build. One gives up at a fault, and the checks then explain.

A reader is handed the assertions that are still due on its value. It pushes those on members and
items down to their readers, and tests the rest itself.
"""

import functools
from collections.abc import Sequence
from dataclasses import replace

from samewise.ir import checks as c
from samewise.ir import shapes as s
from samewise.ir.checks import ALWAYS, ANYTHING, Assertion, CheckId, Kind
from samewise.ir.contract import Contract
from samewise.plan import nodes as p
from samewise.plan.nodes import Key, Read, Residual, Test
from samewise.plan.outlines import Outlines
from samewise.plan.planner import Planner, is_read_apart
from samewise.targets.python.language import goes_by_table
from samewise.targets.python.strategies.residual_checks import WithinArm, narrowed, residual_of


class FusedPlanner(Planner):
    """Plans each reader with the tests that are fused into it."""

    def __init__(self, contract: Contract, outlines: Outlines) -> None:
        super().__init__(contract, outlines)
        # Each is asked for twice: for the Python reader, and for the native engine's table.
        self._readers = functools.cache(self._reader)

    def entry(self, shape: s.Shape, check: CheckId) -> Read:
        return self.read(shape, residual_of([check]))

    def reader(self, key: Key) -> Read:
        return self._readers(key)

    def _reader(self, key: Key) -> Read:
        shape, body = key.shape, s.body_of(self.types, key.shape)
        match body, shape:
            case s.Record() as record, s.Named(type_id) if not key.residual:
                return self._record(key, type_id, record)
            case s.Tuple() as positions, s.Named(type_id):
                build = self._fields(type_id, positions)
                return Read(key, build, self._tests(Kind.ARRAY, key.residual))
            case s.Union() as union, s.Named(type_id):
                return Read(key, self._checked_union(type_id, union, key.residual))
            case s.Alias(item), s.Named(type_id):
                return Read(key, p.Wrap(type_id, self.read(item, key.residual)))
            case None, s.Nullable(item):
                null = self.read(s.NULL, key.residual, Kind.NULL)
                return Read(key, p.OrNull(null, self.read(item, key.residual)))
            case None, s.ListOf() | s.MapOf() as container:
                return self._checked_elements(container, key.residual, ANYTHING)
            case _:
                return self.read(shape, key.residual)

    def read(self, shape: s.Shape, residual: Residual = (), known: Kind = ANYTHING) -> Read:
        key = Key(shape, residual)
        match s.body_of(self.types, shape) or shape, shape:
            case s.AnyValue(kinds), _:
                return Read(key, p.Convert("any"), self._tests(kinds, residual, known))
            case s.Const(value), _:
                same = Test(ANYTHING, (c.Among("const", (value,)),))
                kind = value.kind & ~Kind.FRACTION
                return Read(
                    key, p.Fixed(value), (same, *self._tests(kind, residual, kind, [value]))
                )
            case s.Scalar(name), _:
                return self._scalar(key, name, known)
            case s.Enum(base, values, is_open=is_open), s.Named(type_id):
                implied = [] if is_open else [value for value, _ in values]
                tests = self._tests(base.kinds, residual, known, implied)
                return Read(key, p.Wrap(type_id, Read(Key(base), p.Convert(base.name))), tests)
            case s.Alias(s.Scalar() | s.Const() as item), s.Named(type_id):
                return Read(key, p.Wrap(type_id, self.read(item, residual, known)))
            case s.ListOf() | s.MapOf() as container, _:
                return self._checked_elements(container, residual, known)
            case s.Nullable(), _:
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
        left = tuple(
            a
            for a in narrowed(self.facts, residual, kinds)
            if not (implied and isinstance(a, c.Among) and set(implied) <= set(a.values))
        )
        return (Test(kinds, left, known),) if left or known not in kinds else ()

    def _scalar(self, key: Key, name: s.ScalarName, known: Kind) -> Read:
        kinds = s.Scalar(name).kinds
        if name in s.INTEGERS:
            # The conversion gives up outside its width, which is all that these bounds say.
            least, most = s.INTEGER_RANGES[name]
            width = (c.Bound("range", ">=", least), c.Bound("range", "<=", most))
            due = tuple(a for a in narrowed(self.facts, key.residual, kinds) if a not in width)
            tests = self._tests(kinds, due, kinds)
            # `multipleOf` judges a number as it was written, so it cannot follow the conversion.
            assertions = (a for test in tests for a in test.assertions)
            if all(isinstance(a, c.Bound | c.Among) for a in assertions):
                return Read(key, p.Convert(name, tests_kind=True), tests)
        if name == "number" and not self._tests(kinds, key.residual, kinds):
            return Read(key, p.Convert(name, tests_kind=True))
        return Read(key, p.Convert(name), self._tests(kinds, key.residual, known))

    def _checked_elements(self, shape: s.ListOf | s.MapOf, residual: Residual, known: Kind) -> Read:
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
        if is_read_apart(shape.item):
            read = Read(item, p.Delegate(item))
        else:
            read = self.read(item.shape, item.residual)
        tests = (Test(kind, tuple(left), known),)
        return Read(Key(shape, residual), p.Elements(kind, read), tests)

    def _record(self, key: Key, type_id: s.TypeId, record: s.Record) -> Read:
        fields = tuple(
            p.FieldRead(f, self.read(f.shape, residual_of(f.checks)), self._plain(f))
            if f.guard is None
            else p.FieldRead(f, self.read(f.shape))
            for f in record.fields
        )
        build = p.Fields(type_id, True, fields, self.read(record.extras) if record.extras else None)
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
        keys = {*(field.key for field in fields), *record.withheld}
        fetched = set() if goes_by_table(record) else {f.key for f in fields if f.required}
        on_object: list[Assertion] = []
        on_extras: list[Assertion] = []
        for assertion in record.assertions:
            if isinstance(assertion, c.Members):
                named = tuple(pair for pair in assertion.named if pair[0] not in keys)
                on_extras.append(replace(assertion, named=named))
                on_object += _on_withheld(assertion, record.withheld)
            elif not (isinstance(assertion, c.Required) and fetched.issuperset(assertion.keys)):
                on_object.append(assertion)
        return tuple(on_object), tuple(on_extras)

    def _plain(self, field: s.Field) -> s.Scalar | None:
        for scalar in (s.STRING, s.BOOLEAN):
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

    def _checked_union(self, type_id: s.TypeId, union: s.Union, residual: Residual) -> p.Branches:
        tree, branches = self._tree(union), []
        for place, (way, selector) in enumerate(tree):
            left = WithinArm(self.outlines, way, selector, tree[:place]).left_of(residual)
            read = self.read(way.arm.shape, left, way.arm.kinds)
            branches.append(p.Branch(read, way.arm.kinds, selector))
        return p.Branches(type_id, tuple(branches), ANYTHING)


def _on_withheld(members: c.Members, withheld: Sequence[str]) -> list[c.Members]:
    """What the assertion says of the members that no reader is handed."""
    own = tuple(pair for pair in members.named if pair[0] in withheld)
    if withheld and (members.patterns or (members.rest and len(own) < len(withheld))):
        named = tuple((key, check if key in withheld else ALWAYS) for key, check in members.named)
        return [replace(members, named=named)]
    return [c.Members(own, (), None)] if own else []
