"""The types that each operator and function of the subset takes and gives."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from samewise.ir import rules as t
from samewise.ir import shapes as s
from samewise.ir.rules import DURATION, TIMESTAMP, Expr
from samewise.ir.shapes import DECIMAL
from samewise.lower.cel import decimals, instants
from samewise.lower.cel.parser import RuleSourceError, Syntax
from samewise.lower.cel.types import BOOL, DOUBLE, EMPTY, INT, STRING, Types
from samewise.regex import re2
from samewise.regex.parser import PatternError
from samewise.support.identifiers import word_set

_NUMBERS = (INT, DOUBLE, DECIMAL)
_TIMES = {
    ("+", TIMESTAMP, DURATION): TIMESTAMP,
    ("+", DURATION, TIMESTAMP): TIMESTAMP,
    ("-", TIMESTAMP, DURATION): TIMESTAMP,
    ("-", TIMESTAMP, TIMESTAMP): DURATION,
    ("+", DURATION, DURATION): DURATION,
    ("-", DURATION, DURATION): DURATION,
}
_ORDERED = (*_NUMBERS, STRING, TIMESTAMP, DURATION)
_OF_TEXT = word_set("size contains startsWith endsWith matches lowerAscii upperAscii trim")
_DURATION_TEXT = re.compile(r"[-+]?(0|((\d+\.?\d*|\.\d+)(h|ms?|s|us|ns))+)", re.ASCII)
_ARITY = {
    **dict.fromkeys(("negate", "size", ".size", "int", "double", "math.abs"), 1),
    **dict.fromkeys(("timestamp", "duration", "string", ".lowerAscii", ".upperAscii", ".trim"), 1),
    **dict.fromkeys((".sum", ".min", ".max", ".isSorted"), 1),
    **dict.fromkeys((".contains", ".startsWith", ".endsWith", "matches", ".matches"), 2),
    **dict.fromkeys(("math.least", "math.greatest"), None),
}


def unify(
    types: Types, items: list[Expr], node: Syntax, *, mixing: bool = False
) -> tuple[s.Shape, list[Expr]]:
    """The one type of all these values, and the values as that type."""
    if any(types.holds(item.type, DECIMAL) for item in items):
        exact = [decimals.exactly(item) or item for item in items]
        items = items if any(types.holds(item.type, DOUBLE) for item in exact) else exact
    shape = types.canonical(items[0].type)
    for item in items[1:]:
        joined = types.join(shape, item.type, mixing=mixing)
        if joined is None:
            found = f"{types.describe(shape)} and {types.describe(item.type)}"
            numbers = {shape, types.canonical(item.type)} == {INT, DOUBLE}
            hint = "; convert with double() or int(), or write 1.0 for 1" if numbers else ""
            hint = hint or types.decimal_hint(shape, item.type)
            raise RuleSourceError(node.at, f"{found} do not mix{hint}")
        shape = joined
    return shape, [types.coerce(item, shape, node.at) for item in items]


def binary(types: Types, node: Syntax, left: Expr, right: Expr) -> Expr:
    """Type-checks a binary operator other than `&&` and `||`, and gives its typed tree."""
    op: Any = node.text
    if op == "in":
        return _membership(types, node, left, types.plain(right, node.at))
    if op in ("==", "!="):
        return _equality(types, node, left, right)
    return strictly(types, node, [left, right], lambda args: _operator(types, node, args))


def _operator(types: Types, node: Syntax, operands: list[Expr]) -> Expr:
    op: Any = node.text
    comparing = op in ("<", "<=", ">", ">=")
    left, right = (operand.type for operand in operands)
    if result := next((r for key, r in _TIMES.items() if key == (op, left, right)), None):
        return t.Call(result, op, tuple(operands))
    if op == "/" and DECIMAL in (left, right) and {left, right} <= {*_NUMBERS}:
        return t.Call(DOUBLE, op, tuple(types.coerce(x, DOUBLE, node.at) for x in operands))
    shape, args = unify(types, operands, node, mixing=comparing)
    if comparing and shape == STRING and all(types.date_time_depth(arg) == 0 for arg in args):
        return _as_instants(types, op, args)
    if comparing and shape == BOOL:
        one, zero = t.Constant(INT, 1), t.Constant(INT, 0)
        return t.Call(BOOL, op, tuple(t.Conditional(INT, arg, one, zero) for arg in args))
    allowed = shape == INT or (shape in _NUMBERS and op != "%")
    allowed = allowed or (shape in _ORDERED and comparing) or (shape == STRING and op == "+")
    if not (allowed or (isinstance(shape, s.ListOf) and op == "+")):
        raise RuleSourceError(node.at, f"{op} does not take {types.describe(shape)}")
    return t.Call(BOOL if comparing else shape, op, tuple(args))


def _as_instants(types: Types, op: t.Operation, texts: list[Expr]) -> Expr:
    """Both operands are evaluated before either is parsed, so that their own errors come first."""
    if not t.can_fail(texts[1]):
        return t.Call(BOOL, op, tuple(map(instants.instant, texts)))
    left, right = (types.temporary(text, "time") for text in texts)
    compared = t.Call(BOOL, op, (instants.instant(left), instants.instant(right)))
    return t.Bind(BOOL, left, texts[0], t.Bind(BOOL, right, texts[1], compared))


def function(types: Types, node: Syntax, name: str, given: list[Expr]) -> Expr:
    """Type-checks a call. A method's name starts with a dot, and its receiver comes first."""
    shown = "-" if name == "negate" else f"{name.lstrip('.')}()"
    if name not in _ARITY:
        raise RuleSourceError(node.at, f"{shown} is not in the subset of CEL")
    if not given or _ARITY[name] not in (None, len(given)):
        raise RuleSourceError(node.at, f"{shown} is given the wrong number of arguments")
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
    if op == "double" and decimals.exactly(args[0]) and first == DOUBLE:
        return t.Call(DOUBLE, "convert", tuple(args))  # It is no longer a literal to a decimal.
    if op == "double" and first in _NUMBERS:
        return types.coerce(args[0], DOUBLE, node.at)
    if op == "int" and first in _NUMBERS:
        return args[0] if first == INT else t.Call(INT, "truncate", tuple(args))
    if op in ("lowerAscii", "upperAscii", "trim", "string") and first == STRING:
        return args[0] if op == "string" else t.Call(STRING, op, tuple(args))
    if op == "string" and first == INT:
        return t.Call(STRING, op, tuple(args))
    if op == "string" and first == DECIMAL:
        return t.Call(STRING, "convert", (types.coerce(args[0], s.DECIMAL_TEXT, node.at),))
    if op in ("timestamp", "duration") and first in (STRING, s.Scalar(op)):
        return _time(types, node, op, args[0])
    if op == "matches" and first == args[1].type == STRING:
        return _matches(node, *args)
    is_list = op in ("sum", "min", "max", "isSorted") and isinstance(first, s.ListOf)
    if is_list and (folded := _of_list(types, node, op, args[0])):
        return folded
    if op in ("least", "greatest"):
        shape, args = unify(types, args, node)
        if shape == DECIMAL and len(args) > 1:
            return decimals.extreme(op, tuple(args))
        if shape in _NUMBERS:
            return t.Call(shape, op, tuple(args)) if len(args) > 1 else args[0]
        if len(args) == 1 and isinstance(shape, s.ListOf) and shape.item in _NUMBERS:
            return t.Call(shape.item, op, tuple(args))
    found = " and ".join(types.describe(arg.type) for arg in args)
    hint = types.decimal_hint(*(arg.type for arg in args), STRING) if op in _OF_TEXT else ""
    raise RuleSourceError(node.at, f"{shown} does not take {found}{hint}")


def _time(types: Types, node: Syntax, op: Any, text: Expr) -> Expr:
    literal = text.value if isinstance(text, t.Constant) else None
    if op == "duration" and isinstance(literal, str) and not _DURATION_TEXT.fullmatch(literal):
        fault = RuleSourceError(node.at, "this is no duration, so it is always the error `parse`")
        types.warnings.append((fault, "use the units h, m, s, ms, us and ns, as in '1h30m'"))
    return t.Call(s.Scalar(op), op, (text,)) if text.type == STRING else text


def _matches(node: Syntax, text: Expr, pattern: Expr) -> Expr:
    at = node.children[-1].at
    if not (isinstance(pattern, t.Constant) and isinstance(pattern.value, str)):
        raise RuleSourceError(at, "the pattern has to be a literal")
    try:
        re2.parse(pattern.value)
    except PatternError as error:
        raise RuleSourceError(at, f"not a usable RE2 pattern: {error}") from None
    return t.Call(BOOL, "matches", (text, pattern))


def _of_list(types: Types, node: Syntax, op: Any, items: Expr) -> Expr | None:
    """Kubernetes' functions of a list. Booleans are ordered as 0 and 1."""
    listed = types.canonical(items.type)
    assert isinstance(listed, s.ListOf)
    shape = listed.item.item if isinstance(listed.item, s.Nullable) else listed.item
    shape = INT if listed == EMPTY else shape
    if shape not in ((*_NUMBERS, DURATION) if op == "sum" else (*_ORDERED, BOOL)):
        return None
    items = types.coerce(items, s.ListOf(shape), node.at)
    if shape == BOOL:
        item, one = t.Variable(BOOL, "item"), t.Constant(INT, 1)
        ranks = t.Conditional(INT, item, one, t.Constant(INT, 0))
        found = _of_list(types, node, op, t.Macro(s.ListOf(INT), "map", items, item, ranks))
        return found if op == "isSorted" or not found else t.Call(BOOL, "==", (found, one))
    names: dict[str, t.Operation] = {"min": "least", "max": "greatest"}
    if shape == STRING and types.date_time_depth(items) == 1:
        if op == "isSorted":
            return t.Call(BOOL, op, (instants.instants(items),))
        wanted = types.temporary(t.Constant(TIMESTAMP, None), op)
        return instants.extreme(names[op], items, types.temporary(items, "times"), wanted)
    return t.Call(BOOL if op == "isSorted" else shape, names.get(op, op), (items,))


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
            exact = decimals.exactly(arg)
            twin = types.temporary(exact, "operand") if exact else None
            bound.append((replace(types.temporary(arg, "operand"), exactly=twin), arg))
            arg = bound[-1][0]
        args.append(types.plain(arg, node.at))
    result = build(args)
    for variable, value in reversed(bound):
        result = decimals.bound(variable, value, result)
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
        raise RuleSourceError(node.at, f"{node.text} does not take {types.describe(shape)}")
    if inner == DECIMAL and shape != DECIMAL:
        args = [decimals.keys(arg, types.temporary) for arg in args]
    return t.Call(BOOL, "==" if node.text == "==" else "!=", tuple(args))


def _membership(types: Types, node: Syntax, item: Expr, holder: Expr) -> Expr:
    if isinstance(holder.type, s.MapOf):
        return t.Call(BOOL, "has_key", (types.coerce(item, STRING, node.at), holder))
    if not isinstance(holder.type, s.ListOf):
        raise RuleSourceError(
            node.at, f"`in` takes a list or a map, not {types.describe(holder.type)}"
        )
    probe = t.MakeList(s.ListOf(item.type), (item,))
    shape, (_, holder) = unify(types, [probe, holder], node, mixing=True)
    assert isinstance(shape, s.ListOf)
    inner = shape.item.item if isinstance(shape.item, s.Nullable) else shape.item
    if not isinstance(inner, s.Scalar):
        raise RuleSourceError(node.at, f"`in` cannot look for {types.describe(item.type)}")
    args = [types.coerce(item, shape.item, node.at), holder]
    if inner == DECIMAL:
        args = [decimals.keys(arg, types.temporary) for arg in args]
    return t.Call(BOOL, "in", tuple(args))
