"""Orders `date-time` values as the instants that they name, although a rule holds them as text."""

import re
from collections.abc import Callable

from samewise.ir import rules as t
from samewise.ir import shapes as s
from samewise.ir.rules import TIMESTAMP, Expr

FieldDepth = Callable[[s.Field], int | None]
"""Gives `date_time_depth` for a record's member."""

_RFC_3339 = re.compile(r"\d{4}-\d\d-\d\d[Tt]\d\d:\d\d:\d\d(\.\d+)?([Zz]|[-+]\d\d:\d\d)", re.ASCII)


def date_time_depth(expr: Expr, of_field: FieldDepth) -> int | None:
    """0 for a `date-time`, 1 for a list or map of them, and so on. None for anything else.

    A string literal counts if it is written as one. Text that a rule has worked on does not.
    """

    def common(*parts: Expr, deeper: int = 0) -> int | None:
        told = (part for part in parts if not _is_blank(part))
        depths = {date_time_depth(part, of_field) for part in told}
        depth = depths.pop() if len(depths) == 1 else None
        return None if depth is None or depth + deeper < 0 else depth + deeper

    match expr:
        case t.Constant(value=str(text)):
            return 0 if _RFC_3339.fullmatch(text) else None
        case t.Variable():
            return expr.date_time_depth
        case t.Member(field=field):
            return of_field(field)
        case t.Common(fields=fields):
            return 0 if all(of_field(field) == 0 for _, field in fields) else None
        case t.Call(op="convert" | "not_null" | "wrap", args=(inner,)):
            return common(inner)
        case t.Call(op="index" | "lookup", args=(holder, _)):
            return common(holder, deeper=-1)
        case t.Call(type=s.ListOf(), op="+", args=lists):
            return common(*lists)
        case t.Conditional(then=then, otherwise=otherwise):
            return common(then, otherwise)
        case t.Bind(body=inner) | t.Macro(op="filter", items=inner):
            return common(inner)
        case t.Macro(op="map", body=body):
            return common(body, deeper=1)
        case t.MakeList(items=items):
            return common(*items, deeper=1)
        case _:
            return None


def _is_blank(expr: Expr) -> bool:
    """Whether it is `null` or `[]`, which go with a value of any type."""
    is_null = isinstance(expr, t.Constant) and expr.value is None
    return is_null or (isinstance(expr, t.MakeList) and not expr.items)


def instant(text: Expr) -> Expr:
    """The timestamp that a `date-time` string names."""
    return t.Call(TIMESTAMP, "timestamp", (text,))


def instants(texts: Expr) -> Expr:
    """The timestamps that a list of `date-time` strings names."""
    item = t.Variable(s.STRING, "item")
    return t.Macro(s.ListOf(TIMESTAMP), "map", texts, item, instant(item))


def extreme(op: t.Operation, texts: Expr, listed: t.Variable, wanted: t.Variable) -> Expr:
    """The first text that names the `least` or `greatest` instant. Both variables are fresh."""
    item = t.Variable(s.STRING, "item")
    is_wanted = t.Call(s.BOOLEAN, "==", (instant(item), wanted))
    equals = t.Macro(listed.type, "filter", listed, item, is_wanted)
    first = t.Call(s.STRING, "index", (equals, t.Constant(s.INT64, 0)))
    found = t.Bind(s.STRING, wanted, t.Call(TIMESTAMP, op, (instants(listed),)), first)
    return t.Bind(s.STRING, listed, texts, found)
