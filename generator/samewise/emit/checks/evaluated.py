"""Works out, for `unevaluated*`, the condition under which a member or item has been evaluated."""

from collections.abc import Callable, Iterator

from samewise.code.catalogue.core import CheckOps, SyntaxOps
from samewise.code.nodes import FALSE, TRUE, Expr, I, Symbol, V, X, every, negate, some
from samewise.emit.checks.conditions import Conditions
from samewise.ir import checks as c
from samewise.ir.checks import CheckId, Kind
from samewise.ir.facts import Facts
from samewise.support.graphs import components


def evaluated(
    target: c.Unevaluated,
    facts: Facts,
    conditions: Conditions,
    passes: Callable[[CheckId, Expr, Kind], Expr],
    local: Callable[[str], Symbol],
) -> tuple[list[tuple[Symbol, Expr]], Expr]:
    """A flag for each subschema that applies and passes, and the condition on one member or item.

    One flag to a subschema keeps this linear, however many routes lead to it.
    """
    lang = conditions.lang

    def onward(check: CheckId) -> list[CheckId]:
        assertions = (a for a in facts.assertions(check) if not isinstance(a, c.Not))
        return [inner for assertion in assertions for inner in c.in_place(assertion)]

    def enforced(check: CheckId) -> Expr:
        return some([lang.op(CheckOps.IS_QUIET), passes(check, V, target.kind)])

    def edges(assertion: c.Assertion) -> Iterator[tuple[CheckId, Expr]]:
        match assertion:
            case c.All(checks):
                yield from ((check, enforced(check)) for check in checks)
            case c.Choice(_, checks):
                yield from ((check, passes(check, V, target.kind)) for check in checks)
            case c.If(condition, then, otherwise):
                met = passes(condition, V, target.kind)
                yield condition, met
                yield then, every([met, enforced(then)])
                yield otherwise, every([negate(met), enforced(otherwise)])
            case c.Dependent(key, check) if target.kind == Kind.OBJECT:
                yield check, every([conditions.source.has(V, key), enforced(check)])

    def covers(assertion: c.Assertion) -> Expr:
        match assertion if c.subject(assertion) == target.kind else None:
            case c.Members(named, patterns, None):
                place = conditions.places.owner(assertion, target.owner)
                keys = [key for key, _ in named]
                listed = conditions.is_declared(keys, place)
                return some([listed, *(conditions.key_matches(p, place) for p, _ in patterns)])
            case c.Items(prefix, None):
                return lang.op(SyntaxOps.COMPARE["<"], I, len(prefix))
            case c.Contains(check, evaluates=True):
                return passes(check, X, c.ANYTHING)
            case c.Members() | c.Items() | c.Unevaluated() if assertion != target:
                return TRUE
            case _:
                return FALSE

    flags: list[tuple[Symbol, Expr]] = []
    routes: dict[CheckId, list[Expr]] = {target.owner: [TRUE]}
    covered: list[Expr] = []
    for (check,) in reversed(components([target.owner], onward)):
        active = some(routes.get(check, ()))
        if active not in (TRUE, FALSE):
            flags.append((local("applies"), active))
            active = flags[-1][0]
        for assertion in facts.assertions(check):
            covered.append(every([active, covers(assertion)]))
            for inner, cond in edges(assertion):
                routes.setdefault(inner, []).append(every([active, cond]))
    return flags, some(covered)
