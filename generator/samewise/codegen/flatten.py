"""Turns a rule's expression into statements, as far as its language needs.

Most languages need temporaries for what a rule binds. One with no conditional expression needs
an `if` for each. One with no exceptions needs every error edge written out:

    sum, err := plus(a, b)
    if err != nil {
        return false, err
    }
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import assert_never

from samewise.codegen import code as ir
from samewise.codegen.code import FALSE, TRUE, Block, Expr, Symbol, negate
from samewise.codegen.language import Language, apply
from samewise.ir.shapes import BOOLEAN

_MOST_REPEATED = 8
"""An expression of more nodes than this is put in a temporary, not written twice."""


class Flattener:
    """Flattens the body of one function. `temporary` gives a fresh local for some words."""

    def __init__(
        self, lang: Language, temporary: Callable[[str], Symbol], returns: Expr, *, fallible: bool
    ) -> None:
        self.lang, self.style, self.temporary = lang, lang.STYLE, temporary
        self._returns, self._returns_errors = returns, fallible and not lang.STYLE.exceptions
        self._fallible = fallible
        self._out: list[ir.Statement] = []
        self._done: dict[Expr, Expr] = {}
        """The error edges that have been taken on the way here, each with its value."""

    def body(self, statements: Block) -> Block:
        return self._nested(lambda: self._statements(statements))

    def _nested(self, write: Callable[[], object]) -> Block:
        outer = self._out, self._done
        self._out, self._done = [], dict(self._done)
        write()
        block = tuple(self._out)
        self._out, self._done = outer
        return block

    def _statements(self, statements: Block) -> None:
        for statement in statements:
            match statement:
                case ir.Return(value) if value:
                    self._deliver(value, None)
                case ir.If(condition, then, ()):
                    self._out.append(ir.If(self._value(condition), self.body(then)))
                case ir.Let(Symbol() as local, ir.Select() as value) if not self.style.selects:
                    self._out.append(ir.Let(local, None, value.type))
                    self._deliver(value, local)
                case ir.Let(_, value) if value:
                    self._out.append(replace(statement, value=self._value(value)))
                case _:
                    raise AssertionError("a rule has no such statement")

    def _deliver(self, expr: Expr, target: Symbol | None) -> None:
        """Assigns the value to the target, or with none returns it."""
        match expr:
            case ir.Select(condition, then, otherwise) if self._needs_statements(expr):
                test, first = self._value(condition), self._branch(then, target)
                if target is None:
                    self._out.append(ir.If(test, first))
                    self._deliver(otherwise, None)
                else:
                    self._out.append(ir.If(test, first, self._branch(otherwise, target)))
            case ir.Junction(conjunction, terms) if not target and self._needs_statements(expr):
                settled = (self._return(FALSE if conjunction else TRUE),)
                for term in terms[:-1]:
                    test = self._value(term)
                    self._out.append(ir.If(negate(test) if conjunction else test, settled))
                self._deliver(terms[-1], None)
            case ir.Try(value) if not target and self._returns_errors:
                self._out.append(ir.Return(self._value(value)))
            case _:
                value = self._value(expr)
                self._out.append(ir.Assign(target, value) if target else self._return(value))

    def _branch(self, expr: Expr, target: Symbol | None) -> Block:
        return self._nested(lambda: self._deliver(expr, target))

    def _return(self, value: Expr) -> ir.Return:
        return ir.Return(self.lang.op("succeed", value) if self._fallible else value)

    def _fail_if(self, condition: Expr, error: Expr) -> None:
        failure = self.lang.op("fail", self.lang.zero(self._returns), error)
        self._out.append(ir.If(condition, (ir.Return(failure),)))

    def _needs_statements(self, *exprs: Expr) -> bool:
        return any(
            isinstance(node, ir.Require)
            or (isinstance(node, ir.Bind) and not self.style.blocks)
            or (isinstance(node, ir.Try) and not self.style.exceptions)
            or (isinstance(node, ir.Select) and not self.style.selects)
            for node in ir.walk(exprs, lambdas=not self.style.statement_lambdas)
        )

    def _value(self, expr: Expr) -> Expr:
        """What is left of the expression once its statements have been put out."""
        match expr:
            case Symbol() | ir.Literal():
                return expr
            case ir.Rows(rows):
                return ir.Rows(self._operands(rows))
            case ir.Op(form, args):
                return ir.Op(form, self._operands(args))
            case ir.Not(term):
                return negate(self._value(term))
            case ir.Junction():
                return self._junction(expr)
            case ir.Select(condition, then, otherwise) if not self._needs_statements(expr):
                test, first, second = map(self._value, (condition, then, otherwise))
                return replace(expr, condition=test, then=first, otherwise=second)
            case ir.Select():
                local = self.temporary(expr.name)
                self._out.append(ir.Let(local, None, expr.type))
                self._deliver(expr, local)
                return local
            case ir.Try(value) if self.style.exceptions:
                return replace(expr, value=self._value(value))
            case ir.Try():
                return self._try(expr)
            case ir.Require():
                return self._require(expr)
            case ir.Bind(local, value, body) if self.style.blocks:
                return ir.Bind(local, self._value(value), self._value(body))
            case ir.Bind(local, value, body):
                self._out.append(ir.Let(local, self._value(value)))
                return self._value(body)
            case ir.Lambda():
                return self._lambda(expr)
            case _:
                assert_never(expr)

    def _operands(self, args: Sequence[Expr]) -> tuple[Expr, ...]:
        """Statements for a later operand must not overtake an earlier one that can fail."""
        done: list[Expr] = []
        for index, arg in enumerate(args):
            value = self._value(arg)
            later = args[index + 1 :]
            if self.style.exceptions and ir.fails(value) and self._needs_statements(*later):
                value = self._kept(value, "operand")
            done.append(value)
        return tuple(done)

    def _kept(self, value: Expr, name: str) -> Symbol:
        local = self.temporary(name)
        self._out.append(ir.Let(local, value))
        return local

    def _junction(self, junction: ir.Junction) -> Expr:
        conjunction, terms = junction.conjunction, junction.terms
        if not self._needs_statements(*terms[1:]):
            return ir.Junction(conjunction, tuple(map(self._value, terms)))
        local, first = self.temporary("holds"), self._value(terms[0])
        self._out.append(ir.Let(local, first, self.lang.type(BOOLEAN), mutable=True))
        for term in terms[1:]:
            undecided = local if conjunction else negate(local)
            self._out.append(ir.If(undecided, self._branch(term, local)))
        return local

    def _try(self, edge: ir.Try) -> Expr:
        call = self._value(edge.value)
        if call not in self._done:
            local = self._done[call] = self.temporary(edge.name)
            self._out.append(ir.Let(self.lang.op("or_error", local), call))
            self._fail_if(self.lang.op("has_failed"), self.lang.op("error"))
        return self._done[call]

    def _require(self, edge: ir.Require) -> Expr:
        subject = self._value(edge.subject)
        key = apply(edge.lacking, (subject,))
        if key not in self._done:
            if sum(1 for _ in ir.walk([subject])) > _MOST_REPEATED:
                subject = self._kept(subject, edge.name)
            self._fail_if(apply(edge.lacking, (subject,)), edge.error)
            self._done[key] = apply(edge.value, (subject,))
        return self._done[key]

    def _lambda(self, function: ir.Lambda) -> Expr:
        flat = partial(Flattener, self.lang, self.temporary, function.returns)
        body = flat(fallible=function.fallible).body(function.body)
        if self.style.statement_lambdas or len(body) == 1:
            return replace(function, body=body)
        name, parameter = self.temporary("evaluate"), function.parameter or ()
        signature = self.lang.rule_signature(function.parameter, function.returns, fallible=False)
        self._out.append(ir.Function(name, signature, body))
        return replace(function, body=(ir.Return(self.lang.op("call", name, *parameter[:1])),))
