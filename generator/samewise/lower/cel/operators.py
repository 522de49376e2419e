"""The types that each operator and function of the subset takes and gives."""

from collections.abc import Callable
from typing import Any

from samewise.ir import rules as t
from samewise.ir import shapes as s
from samewise.ir.rules import Expr
from samewise.lower.cel.parser import RuleError, Syntax
from samewise.lower.cel.types import BOOL, DOUBLE, INT, STRING, Types

_NUMBERS = (INT, DOUBLE)
_ARITY = {
    **dict.fromkeys(("negate", "size", ".size", "int", "double", "math.abs"), 1),
    **dict.fromkeys((".contains", ".startsWith", ".endsWith"), 2),
    **dict.fromkeys(("math.least", "math.greatest"), None),
}


def unify(
    types: Types, items: list[Expr], node: Syntax, *, mixing: bool = False
) -> tuple[s.Shape, list[Expr]]:
    """The one type of all these values, and the values as that type."""
    shape = types.canonical(items[0].type)
    for item in items[1:]:
        joined = types.join(shape, item.type, mixing=mixing)
        if joined is None:
            found = f"{types.describe(shape)} and {types.describe(item.type)}"
            numbers = {shape, types.canonical(item.type)} == set(_NUMBERS)
            hint = "; convert with double() or int(), or write 1.0 for 1" if numbers else ""
            raise RuleError(node.at, f"{found} do not mix{hint}")
        shape = joined
    return shape, [types.coerce(item, shape, node.at) for item in items]


def binary(types: Types, node: Syntax, left: Expr, right: Expr) -> Expr:
    op: Any = node.text
    if op == "in":
        return _membership(types, node, left, types.plain(right, node.at))
    if op in ("==", "!="):
        return _equality(types, node, left, right)
    return strictly(types, node, [left, right], lambda args: _operator(types, node, args))


def _operator(types: Types, node: Syntax, operands: list[Expr]) -> Expr:
    op: Any = node.text
    comparing = op in ("<", "<=", ">", ">=")
    shape, args = unify(types, operands, node, mixing=comparing)
    if comparing and shape == BOOL:
        one, zero = t.Constant(INT, 1), t.Constant(INT, 0)
        return t.Call(BOOL, op, tuple(t.Conditional(INT, arg, one, zero) for arg in args))
    allowed = shape == INT or (shape == DOUBLE and op != "%")
    allowed = allowed or (shape == STRING and (comparing or op == "+"))
    if not (allowed or (isinstance(shape, s.ListOf) and op == "+")):
        raise RuleError(node.at, f"{op} does not take {types.describe(shape)}")
    return t.Call(BOOL if comparing else shape, op, tuple(args))


def function(types: Types, node: Syntax, name: str, given: list[Expr]) -> Expr:
    shown = "-" if name == "negate" else f"{name.lstrip('.')}()"
    if name not in _ARITY:
        raise RuleError(node.at, f"{shown} is not in the subset of CEL")
    if not given or _ARITY[name] not in (None, len(given)):
        raise RuleError(node.at, f"{shown} is given the wrong number of arguments")
    return strictly(types, node, given, lambda args: _function(types, node, name, shown, args))


def _function(types: Types, node: Syntax, name: str, shown: str, args: list[Expr]) -> Expr:
    op: Any = name.rpartition(".")[2]
    first = args[0].type
    if op == "size" and (first == STRING or isinstance(first, s.ListOf | s.MapOf)):
        return t.Call(INT, op, tuple(args))
    if op in ("contains", "startsWith", "endsWith") and first == args[1].type == STRING:
        return t.Call(BOOL, op, tuple(args))
    if op in ("negate", "abs") and first in _NUMBERS:
        return t.Call(first, op, tuple(args))
    if op == "double" and first in _NUMBERS:
        return types.coerce(args[0], DOUBLE, node.at)
    if op == "int" and first in _NUMBERS:
        return args[0] if first == INT else t.Call(INT, "truncate", tuple(args))
    if op in ("least", "greatest"):
        shape, args = unify(types, args, node)
        if shape in _NUMBERS:
            return t.Call(shape, op, tuple(args)) if len(args) > 1 else args[0]
        if len(args) == 1 and isinstance(shape, s.ListOf) and shape.item in _NUMBERS:
            return t.Call(shape.item, op, tuple(args))
    found = " and ".join(types.describe(arg.type) for arg in args)
    raise RuleError(node.at, f"{shown} does not take {found}")


def strictly(
    types: Types, node: Syntax, given: list[Expr], build: Callable[[list[Expr]], Expr]
) -> Expr:
    """What `build` makes of operands that may not be null.

    CEL evaluates every operand before it objects to a null one, so their errors come first.
    """
    nullable = (index for index, arg in enumerate(given) if isinstance(arg.type, s.Nullable))
    if not any(map(t.can_fail, given[next(nullable, len(given)) + 1 :])):
        return build([types.plain(arg, node.at) for arg in given])
    bound: list[tuple[t.Variable, Expr]] = []
    args = []
    for arg in given:
        if not isinstance(arg.type, s.Nullable):
            arg = types.plain(arg, node.at)
        elif arg.type.item == s.Scalar("uint64"):
            arg = types.coerce(arg, s.Nullable(INT), node.at)
        if t.can_fail(arg):
            bound.append((types.temporary(arg.type, "operand"), arg))
            arg = bound[-1][0]
        args.append(types.plain(arg, node.at))
    result = build(args)
    for variable, value in reversed(bound):
        result = t.Bind(result.type, variable, value, result)
    return result


def _equality(types: Types, node: Syntax, left: Expr, right: Expr) -> Expr:
    for value, other in ((left, right), (right, left)):
        if other.type == s.NULL and isinstance(other, t.Constant):
            if value.type == s.ANY:
                types.plain(value, node.at)
            never = t.Call(BOOL, "after", (value, t.Constant(BOOL, value.type == s.NULL)))
            test = (
                t.Call(BOOL, "is_null", (value,)) if isinstance(value.type, s.Nullable) else never
            )
            return test if node.text == "==" else t.Call(BOOL, "!", (test,))
    shape, args = unify(types, [left, right], node, mixing=True)
    inner = shape.item if isinstance(shape, s.Nullable | s.ListOf) else shape
    if not isinstance(inner, s.Scalar):
        raise RuleError(node.at, f"{node.text} does not take {types.describe(shape)}")
    return t.Call(BOOL, "==" if node.text == "==" else "!=", tuple(args))


def _membership(types: Types, node: Syntax, item: Expr, holder: Expr) -> Expr:
    if isinstance(holder.type, s.MapOf):
        return t.Call(BOOL, "has_key", (types.coerce(item, STRING, node.at), holder))
    if not isinstance(holder.type, s.ListOf):
        raise RuleError(node.at, f"`in` takes a list or a map, not {types.describe(holder.type)}")
    probe = t.MakeList(s.ListOf(item.type), (item,))
    shape, (_, holder) = unify(types, [probe, holder], node, mixing=True)
    assert isinstance(shape, s.ListOf)
    inner = shape.item.item if isinstance(shape.item, s.Nullable) else shape.item
    if not isinstance(inner, s.Scalar):
        raise RuleError(node.at, f"`in` cannot look for {types.describe(item.type)}")
    return t.Call(BOOL, "in", (types.coerce(item, shape.item, node.at), holder))
