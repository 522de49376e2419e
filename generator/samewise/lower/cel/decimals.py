"""What rules need for decimals: literals read exactly, and lists compared by value."""

from collections.abc import Callable

from samewise.ir import rules as t
from samewise.ir import shapes as s
from samewise.ir.rules import Expr
from samewise.ir.shapes import DECIMAL

_EXACT_OPERATIONS = ("+", "-", "*", "negate", "abs", "sum")
_DECIMALS = s.ListOf(DECIMAL)


def exactly(expr: Expr) -> Expr | None:
    """A double, or a list of them, as a decimal; None unless it is made of literals alone."""
    match expr:
        case t.Constant(s.NUMBER, text=str() as text):
            return t.Constant(DECIMAL, text)
        case t.Variable():
            return expr.exactly
        case t.Conditional(_, condition, then, otherwise) if arms := _each(then, otherwise):
            return t.Conditional(arms[0].type, condition, *arms)
        case t.MakeList(s.ListOf(s.NUMBER), items) if parts := _each(*items):
            return t.MakeList(_DECIMALS, parts)
        case t.Call(s.NUMBER, "index", (items, position)) if listed := exactly(items):
            return t.Call(DECIMAL, "index", (listed, position))
        case t.Call(s.NUMBER, "least" | "greatest" as op, args) if parts := _each(*args):
            return extreme(op, parts)
        case t.Call(s.NUMBER, op, args) if op in _EXACT_OPERATIONS and (parts := _each(*args)):
            return t.Call(DECIMAL, op, parts)
        case _:
            return None


def _each(*exprs: Expr) -> tuple[Expr, ...]:
    found = tuple(filter(None, map(exactly, exprs)))
    return found if len(found) == len(exprs) else ()


def extreme(op: t.Operation, args: tuple[Expr, ...]) -> Expr:
    """The least or greatest of some decimals, or of one list of them."""
    return t.Call(
        DECIMAL, op, args if args[0].type == _DECIMALS else (t.MakeList(_DECIMALS, args),)
    )


def keys(expr: Expr, temporary: Callable[[Expr, str], t.Variable]) -> Expr:
    """The value with a string for each decimal in it, such that 1.5 and 1.50 get the same."""
    shape = _keyed(expr.type)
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


def _keyed(shape: s.Shape) -> s.Shape:
    return type(shape)(_keyed(shape.item)) if isinstance(shape, s.ListOf | s.Nullable) else s.STRING
