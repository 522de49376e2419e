"""What rules need for decimals: literals read exactly, and lists compared by value."""

from collections.abc import Callable
from dataclasses import replace

from samewise.ir import rules as t
from samewise.ir import shapes as s
from samewise.ir.rules import Expr
from samewise.ir.shapes import DECIMAL

_EXACT_OPERATIONS = ("+", "-", "*", "negate", "abs", "sum", "wrap", "not_null")
_DECIMALS = s.ListOf(DECIMAL)


def exactly(expr: Expr) -> Expr | None:
    """A double, or a list of them, as a decimal; None unless it is made of literals alone."""
    if s.NUMBER not in s.leaves(expr.type):
        return None
    shape = _with_leaf(expr.type, DECIMAL)
    match expr:
        case t.Constant(text=str() as text):
            return t.Constant(shape, text)
        case t.Constant(value=None):
            return t.Constant(shape, None)
        case t.Variable():
            return expr.exactly
        case t.Conditional(_, _, then, otherwise) if arms := _each(then, otherwise):
            return replace(expr, type=shape, then=arms[0], otherwise=arms[1])
        case t.Bind(_, variable, value, body) if exact_body := exactly(body):
            return bound(variable, value, exact_body)
        case t.MakeList(items=items) if len(parts := _each(*items)) == len(items):
            return t.MakeList(shape, parts)
        case t.Call(_, "index", (items, position)) if listed := exactly(items):
            return t.Call(shape, "index", (listed, position))
        case t.Call(_, "least" | "greatest" as op, args) if parts := _each(*args):
            return extreme(op, parts)
        case t.Call(_, op, args, code) if op in _EXACT_OPERATIONS and (parts := _each(*args)):
            return t.Call(shape, op, parts, code)
        case _:
            return None


def _each(*exprs: Expr) -> tuple[Expr, ...]:
    found = tuple(filter(None, map(exactly, exprs)))
    return found if len(found) == len(exprs) else ()


def bound(variable: t.Variable, value: Expr, body: Expr) -> Expr:
    """`body` after `value`, which is worked out as a decimal if that is how `body` reads it."""
    if variable.exactly and variable.exactly in t.walk(body) and (exact := exactly(value)):
        return t.Bind(body.type, variable.exactly, exact, body)
    return t.Bind(body.type, variable, value, body)


def extreme(op: t.Operation, args: tuple[Expr, ...]) -> Expr:
    """The least or greatest of some decimals, or of one list of them."""
    return t.Call(
        DECIMAL, op, args if args[0].type == _DECIMALS else (t.MakeList(_DECIMALS, args),)
    )


def keys(expr: Expr, temporary: Callable[[Expr, str], t.Variable]) -> Expr:
    """The value with a string for each decimal in it, such that 1.5 and 1.50 get the same."""
    shape = _with_leaf(expr.type, s.STRING)
    match expr, expr.type:
        case t.Constant(value=None), _:
            return t.Constant(shape, None)
        case t.Call(op="wrap", args=(inner,)), _:
            return t.Call(shape, "wrap", (keys(inner, temporary),))
        case t.MakeList(items=items), _:
            return t.MakeList(shape, tuple(keys(item, temporary) for item in items))
        case _, s.ListOf(item):
            each = t.Variable(item, "item")
            return t.Macro(shape, "map", expr, each, keys(each, temporary))
        case _, s.Nullable(item):
            held = temporary(expr, "value")
            key = t.Call(shape, "wrap", (keys(t.Call(item, "not_null", (held,)), temporary),))
            is_null = t.Call(s.BOOLEAN, "is_null", (held,))
            return t.Bind(shape, held, expr, t.Recast(shape, is_null, t.Constant(shape, None), key))
        case _:
            return t.Call(s.STRING, "decimal_key", (expr,))


def _with_leaf(shape: s.Shape, leaf: s.Scalar) -> s.Shape:
    if isinstance(shape, s.ListOf | s.Nullable):
        return type(shape)(_with_leaf(shape.item, leaf))
    return leaf
