"""Go has no exceptions and no conditional expression, so every error edge is written out.

A call that can fail becomes:

    sum, err := plus(a, b)
    if err != nil {
        return false, err
    }
"""

from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar

from samewise.code import nodes as ir
from samewise.code.catalogue.rules import RuleOps
from samewise.code.nodes import Block, Expr, Symbol, TypeNode
from samewise.code.operations import Groups
from samewise.code.passes.flatten import Flattener
from samewise.code.types import NamedType, ScalarType
from samewise.emit.rules.errors import ErrorModel, Unwrapping
from samewise.ir import shapes as s
from samewise.targets.go.language import Go
from samewise.targets.go.operations import GoModelOps, ReturnedErrorOps

_MOST_REPEATED = 8
"""An expression of more nodes than this is put in a temporary, not written twice."""
_NEEDS = (ReturnedErrorOps.NEED_PRESENT, ReturnedErrorOps.NEED_NON_NULL)


class ReturnedErrors(ErrorModel):
    """A function that can fail returns an error beside its value."""

    OPERATIONS: ClassVar[Groups] = (ReturnedErrorOps,)
    lang: Go

    def unwrap(self, wanted: Unwrapping) -> Expr:
        lang = self.lang
        storage = "maybe" if wanted.lack == "maybe" else lang.nullable_storage(wanted.shape)
        if wanted.is_vouched:
            return _stored_value(lang, wanted.place, storage)
        if wanted.lack == "null":
            need, error = (
                ReturnedErrorOps.NEED_NON_NULL[storage],
                lang.op(ReturnedErrorOps.NULL_ERROR, wanted.detail),
            )
        else:
            need, error = (
                ReturnedErrorOps.NEED_PRESENT[storage],
                lang.op(ReturnedErrorOps.ABSENT_ERROR, wanted.detail),
            )
        return ir.Try(lang.op(need, wanted.place, error), wanted.name)

    def function_body(
        self, body: Block, temporary: Callable[[str], Symbol], returns: Expr, *, fallible: bool
    ) -> Block:
        return _EdgeFlattener(self.lang, temporary, returns, fallible=fallible).body(body)


def _stored_value(lang: Go, place: Expr, storage: str) -> Expr:
    if storage == "maybe":
        return lang.op(ReturnedErrorOps.MAYBE_VALUE, place)
    return lang.op(GoModelOps.DEREFERENCE, place) if storage == "pointer" else place


class _EdgeFlattener(Flattener):
    """Also makes statements of each error edge and each conditional expression."""

    def __init__(
        self, lang: Go, temporary: Callable[[str], Symbol], returns: Expr, *, fallible: bool
    ) -> None:
        super().__init__(temporary, lang.type(s.BOOLEAN))
        self.lang, self._returns, self._fallible = lang, returns, fallible
        self._done: dict[Expr, Expr] = {}
        """The error edges that have been taken on the way here, each with its value."""

    def _nested(self, write: Callable[[], object]) -> Block:
        outer, self._done = self._done, dict(self._done)
        block = super()._nested(write)
        self._done = outer
        return block

    def _needs_statements(self, *exprs: Expr) -> bool:
        nodes = ir.walk(exprs, lambdas=False)
        return any(isinstance(node, ir.LetIn | ir.Try | ir.Select) for node in nodes)

    def _let(self, let: ir.Let, value: Expr) -> None:
        if isinstance(let.local, Symbol) and isinstance(value, ir.Select):
            self._out.append(ir.Let(let.local, None, value.type))
            self._deliver(value, let.local)
        else:
            super()._let(let, value)

    def _deliver(self, expr: Expr, target: Symbol | None) -> None:
        is_returned = self._fallible and target is None
        if is_returned and isinstance(expr, ir.Try) and not ir.is_op(expr.value, *_NEEDS):
            self._out.append(ir.Return(self._value(expr.value)))
        else:
            super()._deliver(expr, target)

    def _return(self, value: Expr) -> ir.Return:
        return ir.Return(self.lang.op(ReturnedErrorOps.SUCCEED, value) if self._fallible else value)

    def _value(self, expr: Expr) -> Expr:
        if not isinstance(expr, ir.Try):
            return super()._value(expr)
        if ir.is_op(expr.value, *_NEEDS):
            return self._needed(expr.value, expr.name)
        return self._tried(self._value(expr.value), expr.name)

    def _lambda(self, function: ir.Lambda) -> Expr:
        returns, fallible = function.returns, function.fallible
        inner = _EdgeFlattener(self.lang, self.temporary, returns, fallible=fallible)
        return replace(function, body=inner.body(function.body))

    def _tried(self, call: Expr, name: str) -> Expr:
        op = self.lang.op
        if call not in self._done:
            local = self._done[call] = self.temporary(name)
            self._out.append(ir.Let(op(ReturnedErrorOps.OR_ERROR, local), call))
            self._fail_if(op(ReturnedErrorOps.HAS_FAILED), op(ReturnedErrorOps.ERROR))
        return self._done[call]

    def _needed(self, need: ir.Op, name: str) -> Expr:
        assert need.form.pending
        storage, (place, error) = need.form.pending.variant, need.args
        lacks = RuleOps.IS_ABSENT["maybe" if storage == "maybe" else "optional"]
        lacks = RuleOps.IS_NULL if need.form.entry is ReturnedErrorOps.NEED_NON_NULL else lacks
        place = self._value(place)
        if (key := self.lang.op(lacks, place)) not in self._done:
            if sum(not isinstance(node, TypeNode) for node in ir.walk([place])) > _MOST_REPEATED:
                place = self._kept(place, name)
            self._fail_if(self.lang.op(lacks, place), error)
            self._done[key] = _stored_value(self.lang, place, storage)
        return self._done[key]

    def _fail_if(self, condition: Expr, error: Expr) -> None:
        failure = self.lang.op(ReturnedErrorOps.FAIL, self._zero(self._returns), error)
        self._out.append(ir.IfElse(condition, (ir.Return(failure),)))

    def _zero(self, type_: Expr) -> Expr:
        """What a function of this type returns beside an error."""
        lang = self.lang
        if isinstance(type_, ScalarType):
            return lang.op(ReturnedErrorOps.ZERO[type_.name])
        match lang.types[type_.id].body if isinstance(type_, NamedType) else None:
            case s.Alias(item) | s.Enum(item):
                return self._zero(lang.type(item))
        is_struct = isinstance(type_, NamedType | Symbol)
        return lang.op(GoModelOps.RECORD, type_) if is_struct else ir.Literal("nil")
