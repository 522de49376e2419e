"""Numbers rules so that two which surely compute the same thing get the same number."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from decimal import Decimal
from typing import assert_never

from samewise.diff.proof.graph import CheckGraph
from samewise.diff.versions import Version
from samewise.ir import rules as t
from samewise.ir import shapes as s
from samewise.support.numbers import UNROUNDED

Scope = Mapping[str, int]
_KINDS_OF_NUMBER: Mapping[str, str] = {
    **dict.fromkeys(s.INTEGERS, "integer"),
    **dict.fromkeys(s.DOUBLES, "double"),
    **dict.fromkeys(("decimal", "decimal-text"), "decimal"),
}
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")


class Meanings:
    """Gives equivalent rules equal numbers, ignoring spacing, brackets and variable names."""

    def __init__(self, graph: CheckGraph) -> None:
        self._graph = graph
        self._numbers: dict[Hashable, int] = {}

    def of_invariant(self, version: Version, invariant: t.Invariant) -> int:
        """A number that is equal for invariants with the same rule."""
        return self._of(version, invariant.rule, {}, 0)

    def of_decision(self, version: Version, decision: t.Decision) -> list[Hashable]:
        """A key for each case, which is equal for cases with the same id and rules."""
        scope: dict[str, int] = {}
        for variable, value in decision.lets:
            scope[variable.name] = self._of(version, value, scope, 0)
        return [
            (case.id, *(e and self._of(version, e, scope, 0) for e in (case.when, case.output)))
            for case in decision.cases
        ]

    def _of(self, version: Version, expr: t.Expr, scope: Scope, depth: int) -> int:
        def of(inner: t.Expr | None) -> int | None:
            return None if inner is None else self._of(version, inner, scope, depth)

        label: Hashable
        operands = t.operands(expr)
        match expr:
            case t.Variable(name=name):
                return scope.get(name, -1)
            case t.Call(op="wrap", args=(only,)):
                return self._of(version, only, scope, depth)
            case t.Call(kind, "convert", (only,)) if s.unrounded(kind) == s.unrounded(only.type):
                return self._of(version, only, scope, depth)
            case t.Bind(_, variable, value, body):
                first = self._of(version, value, scope, depth)
                inside = {**scope, variable.name: first}
                label, operands = (first, self._of(version, body, inside, depth)), ()
            case t.Constant(value=value):
                label = repr(value)
            case t.Member(field=field) | t.Has(field=field):
                label = field.key, field.guard and self._graph.classes[field.guard + version.offset]
            case t.Call(kind, op, _, code):
                label = op, code, kind if code and isinstance(kind, s.Scalar) else None
                operands = tuple(map(_without_scale, operands)) if op in _COMPARISONS else operands
            case t.Logic(op=op):
                label = op
            case t.Macro(op=op, items=items, variable=variable):
                bound = {**scope, variable.name: -2 - depth}
                label = op, *(self._of(version, e, bound, depth + 1) for e in operands[1:])
                operands = (items,)
            case t.MakeRecord(members=members):
                label, operands = frozenset((f.key, of(value)) for f, value in members), ()
            case t.MakeMap(members=entries):
                label, operands = frozenset((key, of(value)) for key, value in entries), ()
            case t.Common(fields=fields):
                label = fields[0][1].key
            case t.Conditional() | t.MakeList():
                label = None
            case _:
                assert_never(expr)
        key = type(expr).__name__, label, _numeric(version, expr.type), *map(of, operands)
        return self._numbers.setdefault(key, len(self._numbers))


def _without_scale(expr: t.Expr) -> t.Expr:
    """A decimal literal as a comparison sees it, to which 1.50 is 1.5."""
    if isinstance(expr, t.Constant) and expr.type == s.DECIMAL:
        return replace(expr, value=str(Decimal(str(expr.value)).normalize(UNROUNDED)))
    return expr


def _numeric(version: Version, shape: s.Shape, depth: int = 4) -> str | None:
    """Which kind of number a type holds, which is all that it adds to a rule's meaning."""
    body = s.body_of(version.contract.types, shape) or shape
    match body:
        case s.Scalar(name) | s.Const(_, s.Scalar(name)) | s.Enum(s.Scalar(name)):
            return _KINDS_OF_NUMBER.get(name)
        case s.Nullable(item) | s.Alias(item) | s.ListOf(item) | s.MapOf(item) if depth:
            return _numeric(version, item, depth - 1)
    return None
