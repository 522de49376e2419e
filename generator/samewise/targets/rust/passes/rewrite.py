"""The walk that passes are built on: it rebuilds code from the leaves up."""

from dataclasses import replace
from typing import assert_never

from samewise.code import nodes as ir
from samewise.code.nodes import Block, Expr


class Rewriter:
    """A pass that changes nothing. A subclass overrides `operation` or `function`."""

    def __init__(self) -> None:
        # Operations are shared widely. Each old one is kept, so that no other gets its id.
        self._done: dict[int, tuple[Expr, ir.Op]] = {}

    def operation(self, op: ir.Op) -> Expr:
        """What replaces an operation, whose operands have been rewritten already."""
        return op

    def function(self, function: ir.Lambda) -> Expr:
        """What replaces a Lambda, whose body has been rewritten already."""
        return function

    def declaration(self, declared: ir.Declaration) -> ir.Declaration:
        """The function or constant, with its body or value rewritten."""
        if isinstance(declared, ir.Function):
            return replace(declared, body=self.block(declared.body))
        return replace(declared, value=self.expression(declared.value))

    def block(self, block: Block) -> Block:
        """The statements, with every expression in them rewritten."""
        return tuple([self._statement(statement) for statement in block])

    def expression(self, expr: Expr) -> Expr:
        """The expression, rewritten from its leaves up."""
        again = self.expression
        if type(expr) is ir.Op:
            if (done := self._done.get(id(expr))) is None:
                rebuilt = ir.Op(expr.form, tuple([again(arg) for arg in expr.args]))
                done = self._done[id(expr)] = self.operation(rebuilt), expr
            return done[0]
        match expr:
            case ir.Symbol() | ir.Literal() | ir.TypeNode() | ir.Op():
                return expr
            case ir.Negation(term):
                return ir.negate(again(term))
            case ir.Junction(conjunction, terms):
                return ir.Junction(conjunction, tuple([again(term) for term in terms]))
            case ir.Rows(rows):
                return ir.Rows(tuple(map(again, rows)))
            case ir.Lambda():
                return self.function(replace(expr, body=self.block(expr.body)))
            case ir.Select(condition, then, otherwise, type_, name):
                return ir.Select(again(condition), again(then), again(otherwise), type_, name)
            case ir.Try(value, name):
                return ir.Try(again(value), name)
            case ir.LetIn(local, value, body):
                return ir.LetIn(local, again(value), again(body))
            case _:
                assert_never(expr)

    def _statement(self, statement: ir.Statement) -> ir.Statement:
        again, block = self.expression, self.block
        match statement:
            case ir.IfElse(condition, then, otherwise):
                return ir.IfElse(again(condition), block(then), block(otherwise))
            case ir.Return(value):
                return ir.Return(value and again(value))
            case ir.Assign(target, value):
                return ir.Assign(again(target), again(value))
            case ir.Do(action, leaves):
                return ir.Do(again(action), leaves)
            case ir.Let(local, value, type_, mutable, role):
                return ir.Let(local, value and again(value), type_, mutable, role)
            case ir.Switch(subject, cases, default):
                arms = tuple([(labels, block(body)) for labels, body in cases])
                return ir.Switch(again(subject), arms, block(default))
            case ir.Loop(head, body):
                return ir.Loop(again(head), block(body))
            case ir.Function():
                return replace(statement, body=block(statement.body))
            case _:
                assert_never(statement)
