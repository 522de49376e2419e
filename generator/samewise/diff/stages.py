"""Compares the stages after the checks, a number's width and invariants, which follow the types."""

import functools
import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product, takewhile

from samewise.diff.proof.constraints import Known, OtherKey, Step
from samewise.diff.proof.doubles import all_fit, all_held
from samewise.diff.proof.gaps import Route
from samewise.diff.proof.prover import Prover
from samewise.diff.proof.writers import Writer
from samewise.diff.rule_equivalence import Meanings
from samewise.diff.versions import Version
from samewise.ir import checks as c
from samewise.ir import shapes as s
from samewise.ir.checks import CheckId, Kind, mapped
from samewise.ir.rules import Invariant
from samewise.support.graphs import reachable

_OTHERS = OtherKey()


@dataclass(frozen=True, slots=True)
class Held:
    """A generated type, and the checks that its values are known to pass."""

    version: Version
    shape: s.Shape
    checks: tuple[CheckId, ...] = ()

    @property
    def body(self) -> s.Shape | s.Body:
        """The type's definition if it is a named type, or else its shape."""
        shape = self.shape
        return self.version.contract.types[shape.id].body if type(shape) is s.Named else shape

    @property
    def invariants(self) -> tuple[Invariant, ...]:
        own = self.shape.id if isinstance(self.shape, s.Named) else -1
        return self.version.contract.invariants.get(own, ())

    @property
    def scalar(self) -> s.ScalarName | None:
        """The name of the scalar type that holds its values, or None if it is not a scalar."""
        match self.body:
            case s.Scalar(name) | s.Enum(s.Scalar(name)) | s.Const(_, s.Scalar(name)):
                return name
        return None

    def inner(self, shape: s.Shape, checks: tuple[CheckId, ...] = ()) -> "Held":
        """A type inside this one. `checks` are ids in the version's own table."""
        return Held(self.version, shape, tuple(check + self.version.offset for check in checks))


_Both = tuple[Held, Held]


@dataclass(frozen=True, slots=True)
class Doubt:
    """A place where `wanted` has an invariant, or else a limit on numbers, that `had` lacks."""

    route: Route
    had: Held
    wanted: Held
    invariant: Invariant | None = None
    is_retyped: bool = False
    """Whether `had` may also hold a kind of value that `wanted` cannot, as a change of `type`."""


class Stages:
    """Finds the places where the width of numbers, or invariants, may differ."""

    def __init__(self, prover: Prover, meanings: Meanings) -> None:
        self._prover, self._graph, self._meanings = prover, prover.graph, meanings
        self._own_check = functools.cache(self._add_own_check)
        self._clear: dict[Writer | None, set[_Both]] = {}
        """For each writer, the pairs of types that have no doubt at or below them."""

    def doubts(self, had: Held, wanted: Held, writer: Writer | None = None) -> list[Doubt]:
        """The places where the widths or invariants of `wanted` may not keep a value of `had`."""
        found: list[Doubt] = []
        clear, users = self._clear.setdefault(writer, set()), dict[_Both, list[_Both]]()
        queue: deque[tuple[Doubt, list[_Both]]] = deque([(Doubt((), had, wanted), [])])
        while queue:
            at, outer = queue.popleft()
            if (both := (at.had, at.wanted)) in clear or isinstance(at.wanted.shape, s.AnyValue):
                continue
            if both in users:
                users[both] += outer
                continue
            users[both] = outer
            if any(isinstance(h.body, s.Nullable | s.Alias | s.Union) for h in both):
                queue.extend((Doubt(at.route, *pair), [both]) for pair in self._arms(*both))
            elif _kinds(at.had) & _kinds(at.wanted):
                found += self._own_doubts(at)
                for step, old, new in self._members(*both):
                    if not writer or self._is_written(at.had, step, old, writer):
                        route = (*at.route, (Known.of(*at.had.checks), step))
                        queue.append((Doubt(route, old, new), [both]))
        doubtful = reachable(((each.had, each.wanted) for each in found), users.__getitem__)
        clear.update(users.keys() - doubtful)
        return found

    def _is_written(self, holder: Held, step: Step, member: Held, writer: Writer) -> bool:
        body = holder.body
        if not isinstance(body, s.Record | s.MapOf):
            return True
        if isinstance(body, s.Record) and any(field.key == step for field in body.fields):
            notes = (self._graph.annotations[check] for check in member.checks)
            return not any(said.get(writer.unwritten) is True for said in notes)
        if isinstance(body, s.MapOf):
            return True
        rests = (c.below(a)[len(a.named) :] for a in body.assertions if isinstance(a, c.Members))
        return member.shape != s.ANY or any(
            holder.version.table.checks[i].assertions for r in rests for i in r
        )

    def _own_doubts(self, at: Doubt) -> Iterator[Doubt]:
        had = {self._meanings.of_invariant(at.had.version, rule) for rule in at.had.invariants}
        for rule in at.wanted.invariants:
            if self._meanings.of_invariant(at.wanted.version, rule) not in had:
                yield replace(at, invariant=rule)
        if not self._keeps_numbers(at.had, at.wanted):
            kinds = self._prover.facts(Known.of(*at.had.checks)).kinds & _kinds(at.had)
            yield replace(at, is_retyped=kinds not in _kinds(at.wanted))

    def _keeps_numbers(self, had: Held, wanted: Held) -> bool:
        """Whether `wanted` is proven to hold each number just as `had` does."""
        known = Known.of(*had.checks)
        if wanted.scalar in s.DOUBLES:
            if had.scalar in (wanted.scalar, "number", "integer"):
                return True
            # What breaks a check of `wanted` is reported there, and what breaks a guard goes on.
            known = known.passing(*wanted.checks)
            if had.scalar != "rounded":
                return all_fit(self._prover, known)
            is_guarded = bool(self._prover.facts(known).all(c.HeldAsDouble))
            return is_guarded or all_held(self._prover, known)
        if wanted.scalar is None or wanted.scalar not in s.INTEGER_RANGES:
            return True
        low, high = s.INTEGER_RANGES[wanted.scalar]
        least, most = s.INTEGER_RANGES.get(had.scalar or "number", (-math.inf, math.inf))
        bounds = [c.Bound("minimum", ">=", low)] if least < low else []
        bounds += [c.Bound("maximum", "<=", high)] if most > high else []
        return all(self._prover.holds(known, bound) for bound in bounds)

    def _arms(self, had: Held, wanted: Held) -> Iterator[tuple[Held, Held]]:
        """The pairs of types that one value may be read as."""

        def arms(held: Held) -> list[tuple[Held, s.Arm]]:
            match held.body:
                case s.Nullable(item) | s.Alias(item):
                    ways: tuple[s.Arm, ...] = (s.Arm(item, c.ANYTHING),)
                case s.Union() as union:
                    ways = union.arms
                case _:
                    ways = (s.Arm(held.shape, c.ANYTHING),)
            inner = [held.inner(arm.shape, arm.guard) for arm in ways]
            inner = [replace(h, checks=(*dict.fromkeys((*held.checks, *h.checks)),)) for h in inner]
            return list(zip(inner, ways, strict=True))

        def tests(held: Held) -> list[object]:
            classes, offset = self._graph.classes, held.version.offset

            def claimed(contest: s.Contest) -> list[object]:
                claims = (*contest.own, *contest.rivals.claims)
                return [(x.keys, [classes[i + offset] for i in x.checks]) for x in claims]

            return [
                (a.kinds, a.tag, [classes[g + offset] for g in a.guard], *map(claimed, a.contests))
                for _, a in arms(held)
            ]

        # Unwrap both sides first, so that a union meets a union.
        is_wrapped = [isinstance(h.body, s.Nullable | s.Alias) for h in (had, wanted)]
        if any(is_wrapped):
            yield (
                arms(had)[0][0] if is_wrapped[0] else had,
                arms(wanted)[0][0] if is_wrapped[1] else wanted,
            )
        elif tests(had) == tests(wanted):
            yield from ((a, b) for (a, _), (b, _) in zip(arms(had), arms(wanted), strict=True))
        else:
            olds, news = arms(had), arms(wanted)
            for (old, first), (new, second) in product(olds, news):
                own = (self._own_check(replace(held, checks=())) for held in (old, new))
                both = Known.of(*old.checks, *new.checks, *own).within(first.kinds & second.kinds)
                sides = (olds, first), (news, second)
                if not (
                    self._prover.is_empty(both) or any(self._is_taken(both, *x) for x in sides)
                ):
                    yield old, new

    def _is_taken(self, known: Known, arms: list[tuple[Held, s.Arm]], own: s.Arm) -> bool:
        """Whether the values are numbers that never reach an arm, as an earlier one takes them."""
        earlier = takewhile(lambda pair: pair[1] is not own, arms)
        return known.kinds in c.NUMBER and any(
            known.kinds in arm.kinds and all(self._prover.implies(known, x) for x in held.checks)
            for held, arm in earlier
        )

    def _add_own_check(self, held: Held) -> CheckId:
        assertions = held.body.assertions if isinstance(held.body, s.Record) else ()
        shifted = (mapped(a, lambda check: check + held.version.offset) for a in assertions)
        return self._graph.add(c.Type(_kinds(held)), *shifted)

    def _members(self, had: Held, wanted: Held) -> Iterator[tuple[Step, Held, Held]]:
        if not _kinds(wanted) & (Kind.OBJECT | Kind.ARRAY):
            return
        old, new = _fields(had), _fields(wanted)
        keys = [key for key in {**new, **old} if key is not _OTHERS]
        for key in (*keys, _OTHERS):
            first, second = old.get(key, old.get(_OTHERS)), new.get(key, new.get(_OTHERS))
            if first is None or second is None:
                continue
            is_plain = type(first.shape) is s.Scalar and first.guard is None is second.guard
            if is_plain and first.shape == second.shape:
                continue  # A scalar type holds all that it held, and has no invariants.
            step: Step = key
            if _kinds(wanted) == Kind.ARRAY:
                step = int(key) if isinstance(key, str) else len(keys)
            olds = [had.inner(first.shape, first.checks)]
            news = [wanted.inner(second.shape, second.checks)]
            if self._guard(had, first) != self._guard(wanted, second):
                # A member that fails its guard is held among the extras.
                olds += [had.inner(old[_OTHERS].shape)] if first.guard and _OTHERS in old else []
                news += (
                    [wanted.inner(new[_OTHERS].shape)] if second.guard and _OTHERS in new else []
                )
            yield from ((step, a, b) for a, b in product(olds, news))

    def _guard(self, held: Held, field: s.Field) -> int | None:
        return field.guard and self._graph.classes[field.guard + held.version.offset]


def _kinds(held: Held) -> Kind:
    match held.body:
        case s.AnyValue(kinds):
            return kinds
        case s.Record() | s.MapOf():
            return Kind.OBJECT
        case s.Tuple() | s.ListOf():
            return Kind.ARRAY
    return s.Scalar(held.scalar).kinds if held.scalar else c.ANYTHING


def _fields(held: Held) -> dict[str | OtherKey, s.Field]:
    fields: tuple[s.Field, ...] = ()
    match held.body:
        case s.Record(fields, rest) | s.Tuple(fields, rest):
            pass
        case s.ListOf(item) | s.MapOf(item):
            rest = item
        case _:
            rest = s.ANY
    found: dict[str | OtherKey, s.Field] = {field.key: field for field in fields}
    return found if rest is None else found | {_OTHERS: s.Field("", rest, False)}
