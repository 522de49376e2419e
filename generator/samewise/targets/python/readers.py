"""Writes the readers, which check a parsed value and build its model in one pass.

A reader raises Mismatch or KeyError at the first fault. It is handed the assertions that are
still pending on its value, pushes down those on members and items, and tests the rest itself.
"""

from collections.abc import Sequence
from typing import assert_never

from samewise.codegen.residual_checks import Pending, narrowed, pending_of, tags_held, within_arm
from samewise.ir import checks as c
from samewise.ir import shapes as s
from samewise.ir.checks import ALWAYS, ANYTHING, Assertion, CheckId, Kind
from samewise.ir.rules import Invariant
from samewise.ir.shapes import variant_name
from samewise.support.json import SAFE_MAX
from samewise.targets.conditions import Simple, holds, is_kind
from samewise.targets.functions import Functions
from samewise.targets.python.inlining import InliningCheckWriter
from samewise.targets.python.names import Names, literal
from samewise.targets.python.printer import block
from samewise.targets.python.records import RecordReader
from samewise.targets.text import Lines, quoted

_SCALAR_KINDS = {
    "null": Kind.NULL,
    "boolean": Kind.BOOLEAN,
    "string": Kind.STRING,
    "number": c.NUMBER,
}


class ReaderWriter:
    def __init__(
        self,
        checks: InliningCheckWriter,
        names: Names,
        invariants: dict[s.TypeId, list[tuple[str, Invariant]]],
    ) -> None:
        self.checks, self.names, self.invariants = checks, names, invariants
        self.lang, self.facts, self.types = checks.lang, checks.facts, checks.contract.types
        self.functions = Functions(self.lang.space)
        self.tables: list[str] = []

    def reader(self, shape: s.Shape, pending: Pending = ()) -> str:
        """The name of a function that reads one value."""
        body = s.body_of(self.types, shape)
        if isinstance(body, s.Record):
            pending = self._beyond(body, pending)

        def write(name: str) -> str:
            returns = "Any"
            if isinstance(body, s.Record) and isinstance(shape, s.Named) and not pending:
                lines = RecordReader(self, shape.id, body).lines()
                returns = self.names.annotation(shape, "models.")
            elif isinstance(body, s.Union):
                lines = self._union(body, pending)
            else:
                inner = body.item if isinstance(body, s.Alias) else shape
                lines = self.store(inner, pending, "v", "return")
            return "\n".join(block(f"def {name}(v: Any) -> {returns}", lines))

        label = variant_name(shape, lambda type_id: self.types[type_id].name)
        return self.functions.define(
            (shape, pending), self.lang.function_name("read", label), write
        )

    def _beyond(self, record: s.Record, pending: Pending) -> Pending:
        """What is pending besides what the record's own reader enforces."""
        own = set(record.assertions)
        return tuple(a for a in narrowed(self.facts, pending, Kind.OBJECT) if a not in own)

    def require(
        self, var: str, kinds: Kind, pending: Sequence[Assertion], known: Kind = ANYTHING
    ) -> Lines:
        """Raise unless the value is of these kinds and passes what is pending."""
        conds = [is_kind(self.lang, var, kinds, known)]
        simple = [a for a in pending if isinstance(a, Simple | c.Required)]
        if len(simple) > 1 and len(c.kind_names(kinds)) > 1:
            simple = []  # They may contradict each other, which a type checker would object to.
        conds += (holds(self.lang, assertion, var, kinds) for assertion in simple)
        if others := [assertion for assertion in pending if assertion not in simple]:
            conds.append(self.checks.all_hold(others, var, kinds))
        return self.lang.when(~self.lang.every(conds), ["raise Mismatch"])

    def store(
        self, shape: s.Shape, pending: Pending, var: str, target: str, known: Kind = ANYTHING
    ) -> Lines:
        """Check the value and hand its model to `target`, the start of a statement."""
        if not isinstance(shape, s.Nullable):
            lines, value = self._convert(shape, pending, var, known)
            return [*lines, f"{target} {value}"]
        null = self.store(s.NULL, pending, var, target, Kind.NULL)
        other = self.store(shape.item, pending, var, target)
        return self.lang.when(self.lang.is_kind(var, Kind.NULL), null, other)

    def _convert(
        self, shape: s.Shape, pending: Pending, var: str, known: Kind
    ) -> tuple[Lines, str]:
        """The lines that check the value, and the expression for its model."""

        def require(kinds: Kind, implied: Sequence[c.Value] = ()) -> Lines:
            left = narrowed(self.facts, pending, kinds)
            left = tuple(
                a
                for a in left
                if not (implied and isinstance(a, c.Among) and set(implied) <= set(a.values))
            )
            return self.require(var, kinds, left, known)

        match s.body_of(self.types, shape) or shape:
            case s.AnyValue(kinds):
                return require(kinds), var
            case s.Const(value):
                same = self.require(var, ANYTHING, [c.Among("const", (value,))])
                known = value.kind & ~Kind.FRACTION
                return same + require(known, [value]), literal(value.json)
            case s.Scalar(name) if name in s.INTEGERS:
                least = 0 if name == "uint64" else -SAFE_MAX
                small = f"type({var}) is int and {least} <= {var} <= {SAFE_MAX}"
                return require(Kind.INTEGER), f"{var} if {small} else {name}({var})"
            case s.Scalar(name):
                converted = {"number": f"float({var})", "null": "None"}
                return require(_SCALAR_KINDS[name]), converted.get(name, var)
            case s.Enum(base, values):
                cls = self.names.annotation(shape, "models.")
                table = self.lang.constant(
                    self.lang.function_name("by", cls[7:]).upper(),
                    f"{{member.value: member for member in {cls}}}",
                )
                kinds = Kind.STRING if base == s.STRING else Kind.INTEGER
                key = var if base == s.STRING else f"int({var})"
                return require(kinds, [value for value, _ in values]), f"{table}[{key}]"
            case s.ListOf(item) | s.MapOf(item) as container:
                kind = Kind.ARRAY if isinstance(container, s.ListOf) else Kind.OBJECT
                left, inner = self._push_down(narrowed(self.facts, pending, kind))
                lines, built = self._elements(item, inner, var, kind)
                return self.require(var, kind, left, known) + lines, built
            case s.Tuple(fields, extras):
                readers = [self.reader(f.shape) for f in fields] + [self.reader(extras or s.ANY)]
                return require(Kind.ARRAY), f"read_tuple({var}, {', '.join(readers)})"
            case s.Record() as record:
                more = self._beyond(record, pending)
                lines = self.require(var, Kind.OBJECT, more, known) if more else []
                return lines, f"{self.reader(shape)}({var})"
            case s.Alias(s.Scalar() | s.Const() as item):
                return self._convert(item, pending, var, known)
            case s.Alias() | s.Union() | s.Nullable() | s.Named():
                return [], f"{self.reader(shape, pending)}({var})"
            case other:
                assert_never(other)

    def _push_down(self, pending: Sequence[Assertion]) -> tuple[list[Assertion], Pending]:
        """What is left to test of a list or map, and what is pending on each of its values."""
        left: list[Assertion] = []
        inner: list[CheckId] = []
        for assertion in pending:
            match assertion:
                case c.Items((), rest) | c.Members((), (), rest):
                    inner.append(rest or ALWAYS)
                case c.Members((), ((pattern, check),), int() as rest) if not self.facts.kinds(
                    rest
                ):
                    left.append(c.Members((), ((pattern, ALWAYS),), rest))
                    inner.append(check)
                case _:
                    left.append(assertion)
        return left, pending_of(inner)

    def _elements(self, item: s.Shape, pending: Pending, var: str, kind: Kind) -> tuple[Lines, str]:
        each = f"{var}_item"
        if isinstance(item, s.ListOf | s.MapOf):  # Python allows only 20 nested loops.
            lines, value = list[str](), f"{self.reader(item, pending)}({each})"
        else:
            lines, value = self._convert(item, pending, each, ANYTHING)
        if value == each:
            values = var if kind == Kind.ARRAY else f"{var}.values()"
            return block(f"for {each} in {values}", lines) if lines else [], var
        value = f"{self.reader(item, pending)}({each})" if lines else value
        if kind == Kind.ARRAY:
            return [], f"[{value} for {each} in {var}]"
        return [], f"{{key: {value} for key, {each} in {var}.items()}}"

    def _union(self, union: s.Union, pending: Pending) -> Lines:
        lines: Lines = []
        for index, arm in enumerate(union.arms):
            tag = self.lang.every(
                self.lang.is_string_among(f"v.get({quoted(key)})", sorted(values), known=False)
                for key, values in tags_held(self.facts, arm).items()
            )
            left = within_arm(self.facts, pending, arm, union.arms[:index])
            if isinstance(s.body_of(self.types, arm.shape), s.Record):
                passed = set(self.facts.flatten(arm.guard, arm.kinds))
                left = tuple(a for a in narrowed(self.facts, left, arm.kinds) if a not in passed)
            body = self.store(arm.shape, left, "v", "return", arm.kinds)
            lines += self.lang.when(self.checks.takes(arm, "v", tag), body)
        return [*lines, "raise Mismatch"]
