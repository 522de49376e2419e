"""The table's rows for the fused plan. speedups/src/plan.rs reads them."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import assert_never

from samewise.emit.read.reader import Invariants
from samewise.ir import checks as c
from samewise.ir import shapes as s
from samewise.ir.checks import ANYTHING, Assertion
from samewise.plan import nodes as p
from samewise.plan.outlines import Probe
from samewise.plan.planner import Planner
from samewise.targets.python.language import Python, goes_by_table
from samewise.targets.python.speedups.checks import CheckRows, switch
from samewise.targets.python.speedups.classes import class_row
from samewise.targets.python.speedups.rows import Cells, Rows

_NATIVE_READERS = {
    "decimal": "parse_decimal",
    "decimal-text": "parse_decimal",
    "date-time": "read_date_time",
    "date": "read_date",
    "uuid": "read_uuid",
    "byte": "read_bytes",
}


class ReaderRows:
    """Gives a row to each read: its tests, then what it builds."""

    def __init__(
        self, lang: Python, planner: Planner, invariants: Invariants, checks: CheckRows
    ) -> None:
        self.readers, self.rivals, self.classes = Rows(), Rows(), Rows()
        self.helpers: set[str] = set()
        """The names that the rows have the engine look up in the runtime."""
        self._lang, self._planner, self._invariants = lang, planner, invariants
        self._checks = checks

    def number(self, read: p.Read) -> int:
        if isinstance(read.build, p.Delegate) and not read.tests:
            return self._reader(read.build.key)
        return self.readers.add(self._row(read))

    def class_number(self, record: s.TypeId) -> int:
        return self.classes.promise(record, partial(class_row, self._lang, record))

    def _reader(self, key: p.Key) -> int:
        return self.readers.promise(key, lambda: self._row(self._planner.reader(key)))

    def _row(self, read: p.Read) -> Cells:
        kinds, assertions = ANYTHING, list[Assertion]()
        while True:
            for test in read.tests:
                kinds &= test.kinds
                assertions += test.assertions
            if not isinstance(read.build, p.Wrap) or self._is_enum(read.build.type):
                break
            read = read.build.inner
        build = self._build(read, assertions)
        return *self._checks.tests(kinds, assertions), *build

    def _is_enum(self, type_id: s.TypeId) -> bool:
        return isinstance(self._lang.types[type_id].body, s.Enum)

    def _build(self, read: p.Read, assertions: list[Assertion]) -> Cells:
        """It takes out of the assertions those that building enforces."""
        match read.build:
            case p.Keep():
                return ("plain",)
            case p.Convert(leaf):
                return self._scalar(leaf)
            case p.Fixed(value):
                return "fixed", float(value.json) if isinstance(value.json, float) else value.json
            case p.Wrap(type_id):
                return "enum", self._enum(type_id)
            case p.Elements(c.Kind.ARRAY, item):
                return "list", self.number(item)
            case p.Elements(_, item):
                keys = shape.key if isinstance(shape := read.key.shape, s.MapOf) else None
                return "map", self.number(item), keys and self._enum(keys.id)
            case p.OrNull(null, item):
                return "nullable", self.number(null), self.number(item)
            case p.Delegate(key):
                return "delegate", self._reader(key)
            case p.Fields(keyed=True) as record:
                return self._record(record, assertions)
            case p.Fields(fields=fields, rest=rest):
                items = [self.number(each.read) for each in fields]
                return "tuple", items, self.number(rest or self._planner.read(s.ANY))
            case p.Branches(_, branches):
                tags = [_tags_of(branch.selector.probes) for branch in branches]
                return "union", list(map(self._branch, branches)), switch(tags)
            case _:
                assert_never(read.build)

    def _scalar(self, leaf: str) -> Cells:
        if reader := _NATIVE_READERS.get(leaf):
            if leaf == "decimal-text" and self._lang.decimal_strings.are_ambiguous:
                leaf, reader = "other", "parse_quoted_decimal"
            self.helpers.add(reader)
            return "native", leaf, reader
        if leaf in s.INTEGERS:
            return "integer", *s.INTEGER_RANGES[leaf]
        return (leaf if leaf in s.DOUBLES else "plain",)

    def _enum(self, type_id: s.TypeId) -> Cells:
        definition = self._lang.types[type_id]
        return definition.name, s.is_open_enum(definition.body)

    def _record(self, plan: p.Fields, assertions: list[Assertion]) -> Cells:
        plain = [each.field for each in plan.fields if each.field.guard is None]
        is_wide = goes_by_table(self._lang.types[plan.type].body)
        required = {field.key for field in plain if field.required and not is_wide}
        for assertion in [a for a in assertions if isinstance(a, c.Required) and a.when is None]:
            if {field.key for field in plain}.issuperset(assertion.keys):
                required.update(assertion.keys)
                assertions.remove(assertion)
        fields: list[object] = []
        for each in plan.fields:
            guard = self._checks.optional(each.field.guard)
            fields += (self.number(each.read), each.field.key in required, guard)
        extras, on_others = None, list[object]()
        if plan.extras:
            assert isinstance(plan.extras.build, p.Elements)
            extras = self.number(plan.extras.build.item)
            for test in (*plan.extras_tests, *plan.extras.tests):
                for members in test.assertions:
                    assert isinstance(members, c.Members)
                    on_others += self._checks.members(members)
        if invariants := [each.symbol.name for each in self._invariants.get(plan.type, ())]:
            self.helpers.add("EvaluationError")
        return "record", self.class_number(plan.type), fields, extras, on_others, invariants

    def _branch(self, branch: p.Branch) -> Cells:
        selector, contests = branch.selector, list[object]()
        for contest in selector.contests:
            rivals = contest.rivals
            theirs = self.rivals.promise(rivals, partial(self._rivals, rivals))
            contests += (self._claims(contest.own, rivals), theirs)
        return (
            self.number(branch.read),
            branch.kinds.value,
            _probes(selector.probes),
            _probes(selector.doubts),
            self._checks.numbers(selector.tries),
            contests,
        )

    def _rivals(self, rivals: s.Rivals) -> Cells:
        return [self._claims(rivals.claims, rivals)]

    def _claims(self, claims: Iterable[s.BranchClaim], rivals: s.Rivals) -> Cells:
        cells: list[object] = []
        for claim in claims:
            keys = [key for key in claim.keys if key not in rivals.common]
            cells += (self._checks.numbers(claim.checks), keys)
        return cells


def _probes(probes: Sequence[Probe]) -> Cells:
    return [cell for probe in probes for cell in (probe.key, probe.tags, probe.negated)]


def _tags_of(probes: Sequence[Probe]) -> dict[str, Sequence[str]]:
    return {probe.key: probe.tags for probe in probes if probe.tags and not probe.negated}
