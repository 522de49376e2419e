"""Works out, for `unevaluated*`, the condition under which a member or item has been evaluated."""

from collections.abc import Callable, Iterator

from samewise.ir import checks as c
from samewise.ir.checks import CheckId, Kind
from samewise.ir.facts import Facts
from samewise.support.graphs import components
from samewise.targets.printer import FALSE, HERE, ITEM, KEY, TRUE, Cond, Spelling


def evaluated(
    target: c.Unevaluated,
    facts: Facts,
    lang: Spelling,
    passes: Callable[[CheckId, str, Kind], Cond],
    local: Callable[[str], str],
) -> tuple[list[tuple[str, Cond]], Cond]:
    """A flag for each subschema that applies and passes, and the condition on one member or item.

    One flag to a subschema keeps this linear, however many routes lead to it.
    """

    def onward(check: CheckId) -> list[CheckId]:
        assertions = (a for a in facts.assertions(check) if not isinstance(a, c.Not))
        return [inner for assertion in assertions for inner in c.in_place(assertion)]

    def enforced(check: CheckId) -> Cond:
        return lang.some([lang.quiet(), passes(check, HERE.var, target.kind)])

    def edges(assertion: c.Assertion) -> Iterator[tuple[CheckId, Cond]]:
        match assertion:
            case c.All(checks):
                yield from ((check, enforced(check)) for check in checks)
            case c.Choice(_, checks):
                yield from ((check, passes(check, HERE.var, target.kind)) for check in checks)
            case c.If(condition, then, otherwise):
                met = passes(condition, HERE.var, target.kind)
                yield condition, met
                yield then, lang.every([met, enforced(then)])
                yield otherwise, lang.every([~met, enforced(otherwise)])
            case c.Dependent(key, check) if target.kind == Kind.OBJECT:
                yield check, lang.every([lang.has(HERE.var, key), enforced(check)])

    def covers(assertion: c.Assertion) -> Cond:
        match assertion if c.subject(assertion) == target.kind else None:
            case c.Members(named, patterns, None):
                keys = [key for key, _ in named]
                listed = lang.is_string_among(KEY.var, keys, known=True) if keys else FALSE
                return lang.some([listed, *(lang.matches(KEY.var, p) for p, _ in patterns)])
            case c.Items(prefix, None):
                return lang.relation("i", "<", len(prefix))
            case c.Contains(check, evaluates=True):
                return passes(check, ITEM.var, c.ANYTHING)
            case c.Members() | c.Items() | c.Unevaluated() if assertion != target:
                return TRUE
            case _:
                return FALSE

    flags: list[tuple[str, Cond]] = []
    routes: dict[CheckId, list[Cond]] = {target.owner: [TRUE]}
    covered: list[Cond] = []
    for (check,) in reversed(components([target.owner], onward)):
        active = lang.some(routes.get(check, ()))
        if active not in (TRUE, FALSE):
            flags.append((local("applies"), active))
            active = lang.test(flags[-1][0])
        for assertion in facts.assertions(check):
            covered.append(lang.every([active, covers(assertion)]))
            for inner, cond in edges(assertion):
                routes.setdefault(inner, []).append(lang.every([active, cond]))
    return flags, lang.some(covered)
