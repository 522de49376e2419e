"""Turns a rule's expression into statements, where it declares a local.

A language that lacks more than that, such as a conditional expression, extends the Flattener.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import assert_never

from samewise.code import nodes as ir
from samewise.code.catalogue.core import SyntaxOps
from samewise.code.catalogue.rules import CollectionOps
from samewise.code.nodes import FALSE, TRUE, Block, Expr, Symbol, negate


class Flattener:
    """Flattens the body of one function.

    `temporary` gives a fresh local for some words, and `truth` is the type of a condition.
    """

    def __init__(self, temporary: Callable[[str], Symbol], truth: Expr) -> None:
        self.temporary, self._truth = temporary, truth
        self._out: list[ir.Statement] = []

    def body(self, statements: Block) -> Block:
        """The statements, with more before each for what its expressions cannot hold."""
        return self._nested(lambda: self._statements(statements))

    def _nested(self, write: Callable[[], object]) -> Block:
        outer, self._out = self._out, []
        write()
        block, self._out = tuple(self._out), outer
        return block

    def _statements(self, statements: Block) -> None:
        for statement in statements:
            match statement:
                case ir.Return(value) if value:
                    self._deliver(value, None)
                case ir.IfElse(condition, then, ()):
                    self._out.append(ir.IfElse(self._value(condition), self.body(then)))
                case ir.Let(_, value) if value:
                    self._let(statement, value)
                case _:
                    raise AssertionError("a rule has no such statement")

    def _let(self, let: ir.Let, value: Expr) -> None:
        self._out.append(replace(let, value=self._value(value)))

    def _deliver(self, expr: Expr, target: Symbol | None) -> None:
        """Assigns the value to the target, or with none returns it."""
        match expr:
            case ir.Select(condition, then, otherwise) if self._needs_statements(expr):
                test, first = self._value(condition), self._branch(then, target)
                if target is None:
                    self._out.append(ir.IfElse(test, first))
                    self._deliver(otherwise, None)
                else:
                    self._out.append(ir.IfElse(test, first, self._branch(otherwise, target)))
            case ir.Junction(conjunction, terms) if not target and self._needs_statements(expr):
                settled = (self._return(FALSE if conjunction else TRUE),)
                for term in terms[:-1]:
                    test = self._value(term)
                    self._out.append(ir.IfElse(negate(test) if conjunction else test, settled))
                self._deliver(terms[-1], None)
            case _:
                value = self._value(expr)
                self._out.append(ir.Assign(target, value) if target else self._return(value))

    def _branch(self, expr: Expr, target: Symbol | None) -> Block:
        return self._nested(lambda: self._deliver(expr, target))

    def _return(self, value: Expr) -> ir.Return:
        return ir.Return(value)

    def _needs_statements(self, *exprs: Expr) -> bool:
        return any(isinstance(node, ir.LetIn) for node in ir.walk(exprs, lambdas=False))

    def _value(self, expr: Expr) -> Expr:
        """What is left of the expression once its statements have been put out."""
        match expr:
            case Symbol() | ir.Literal() | ir.TypeNode():
                return expr
            case ir.Rows(rows):
                return ir.Rows(self._operands(rows))
            case ir.Op(form, args):
                return ir.Op(form, self._operands(args))
            case ir.Negation(term):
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
            case ir.Try(value):
                return replace(expr, value=self._value(value))
            case ir.LetIn(local, value, body):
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
            if ir.fails(value) and self._needs_statements(*later):
                value = self._kept_operand(value)
            done.append(value)
        return tuple(done)

    def _kept_operand(self, operand: Expr) -> Expr:
        """Of `name=value` or `key: value`, only the value can be put in a local."""
        if ir.is_op(operand, CollectionOps.FIELD_VALUE, SyntaxOps.PAIR):
            return replace(operand, args=(operand.args[0], self._kept(operand.args[1], "operand")))
        return self._kept(operand, "operand")

    def _kept(self, value: Expr, name: str) -> Symbol:
        local = self.temporary(name)
        self._out.append(ir.Let(local, value))
        return local

    def _junction(self, junction: ir.Junction) -> Expr:
        conjunction, terms = junction.conjunction, junction.terms
        if not self._needs_statements(*terms[1:]):
            return ir.Junction(conjunction, tuple(map(self._value, terms)))
        local, first = self.temporary("holds"), self._value(terms[0])
        self._out.append(ir.Let(local, first, self._truth, mutable=True))
        for term in terms[1:]:
            undecided = local if conjunction else negate(local)
            self._out.append(ir.IfElse(undecided, self._branch(term, local)))
        return local

    def _lambda(self, function: ir.Lambda) -> Expr:
        return replace(function, body=self.body(function.body))
