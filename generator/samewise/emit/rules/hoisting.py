"""Gives each defaulted member that a decision reads a name, as a person would before the cases."""

from dataclasses import fields, is_dataclass, replace
from typing import Any

from samewise.ir import rules as t
from samewise.support.identifiers import Namespace, snake


def hoist_defaults(decision: t.Decision) -> t.Decision:
    """The decision, with a `let` for each member with a default whose owner is always there."""
    rules = [value for _, value in decision.lets]
    rules += (rule for case in decision.cases for rule in (case.when, case.output) if rule)
    parts = [part for rule in rules for part in t.walk(rule)]
    bound = [part.variable.name for part in parts if isinstance(part, t.Macro)]
    if "self" in bound:
        return decision
    space = Namespace(["self", *bound, *(variable.name for variable, _ in decision.lets)], "_")
    hoisted: dict[t.Expr, t.Variable] = {}

    def is_always_there(expr: t.Expr) -> bool:
        if isinstance(expr, t.Member):
            return expr.field.required and is_always_there(expr.owner)
        return isinstance(expr, t.Variable) and (expr.name == "self" or expr in hoisted.values())

    def rewrite(node: Any) -> Any:
        if isinstance(node, tuple):
            return tuple(map(rewrite, node))
        if not (isinstance(node, t.Expr | t.DecisionCase) and is_dataclass(node)):
            return node
        node = replace(node, **{f.name: rewrite(getattr(node, f.name)) for f in fields(node)})
        if not (isinstance(node, t.Member) and node.default and is_always_there(node.owner)):
            return node
        # What a `has()` has vouched for makes no difference to a member with a default.
        node = replace(node, present=False)
        if node not in hoisted:
            hoisted[node] = t.Variable(node.type, space.claim(snake(node.field.key)))
        return hoisted[node]

    lets, cases = rewrite(decision.lets), rewrite(decision.cases)
    named = ((variable, member) for member, variable in hoisted.items())
    return replace(decision, lets=(*named, *lets), cases=cases)
