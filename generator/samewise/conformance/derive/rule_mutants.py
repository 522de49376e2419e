"""Mutants of rules and of the defaults that they read."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Any

from samewise.conformance.derive import axes
from samewise.conformance.derive.mutant import ANYWHERE, Mutant
from samewise.oracle import cel_interpreter, decimal_rules
from samewise.oracle.assertions import is_number
from samewise.oracle.cel_tokens import Token, tokens
from samewise.oracle.contract import Oracle
from samewise.oracle.fields import Undetermined
from samewise.oracle.paths import put, without
from samewise.oracle.rule_types import declared_by
from samewise.oracle.rules import Rule, invariants
from samewise.oracle.text import brief
from samewise.oracle.traversal import conjuncts
from samewise.oracle.validator import Site
from samewise.sampling import structure
from samewise.sampling.numbers import beside
from samewise.support.json import Json
from samewise.support.numbers import exact

_SWAPS = {
    "<": ("<=", ">"),
    "<=": ("<", ">="),
    ">": (">=", "<"),
    ">=": (">", "<="),
    "==": ("!=",),
    "!=": ("==",),
    "&&": ("||",),
    "||": ("&&",),
    "!": ("",),
    "+": ("-",),
    "-": ("+",),
    "*": ("/",),
    "/": ("*",),
    "%": ("/",),
    "true": ("false",),
    "false": ("true",),
}
_CALLS = {
    "least": "greatest",
    "greatest": "least",
    "all": "exists",
    "exists": "all",
    "exists_one": "exists",
    "startsWith": "contains",
    "endsWith": "contains",
    "contains": "startsWith",
    "min": "max",
    "max": "min",
    "sum": "max",
    "lowerAscii": "upperAscii",
    "upperAscii": "lowerAscii",
}


def of_invariants(oracle: Oracle, site: Site) -> Iterator[Mutant]:
    """The mutants of a subschema's invariants, and of the defaults that they read."""
    rules = invariants(site)
    for steps, rule in rules:
        yield Mutant(site.node, f"`{rule}` dropped", put(site.contents, steps, "true"))
    yield from _of_rules(site, rules)
    yield from _of_decimals(site, site, {}, rules)
    yield from _of_defaults(oracle, site, rules)


def of_decision(oracle: Oracle) -> Iterator[Mutant]:
    """The mutants of the contract's decision, and of the defaults that it reads."""
    if (decision := oracle.decision) is None:
        return
    root, place = oracle.root, ("x-decision", "cases")
    cases = root.contents["x-decision"]["cases"]
    for index, case in enumerate(cases[:-1]):
        fewer = without(cases, index)
        yield Mutant(root.node, f"case {case['id']} dropped", put(root.contents, place, fewer))
    yield from _of_rules(root, decision.rules)
    yield from _of_decimals(root, decision.input, decision.lets, decision.rules)
    yield from _of_defaults(oracle, decision.input, decision.rules)


def in_doubles(site: Site, rules: Sequence[Rule], change: str) -> Mutant:
    """The mutant whose `rules` compute with doubles where they should with decimals."""
    contents = site.contents
    for steps, rule in rules:
        contents = put(contents, steps, f"{decimal_rules.IN_DOUBLES}({rule}\n)")
    return Mutant(site.node, change, contents)


def _of_decimals(
    site: Site, holder: Site, lets: Mapping[str, Rule], rules: Sequence[Rule]
) -> Iterator[Mutant]:
    """Only rules that do arithmetic: comparing short decimals as doubles makes no difference."""
    scope = decimal_rules.scope_of((holder,))
    with suppress(Undetermined, cel_interpreter.BadRule):
        for name, (_, rule) in lets.items():
            scope = decimal_rules.with_let(scope, name, rule)
        for steps, rule in rules:
            if decimal_rules.computes_with_decimals(rule, scope):
                change = f"doubles for the decimals of `{rule}` in {'/'.join(map(str, steps))}"
                yield in_doubles(site, [(steps, rule)], change)


def _of_rules(site: Site, rules: Sequence[Rule]) -> Iterator[Mutant]:
    for steps, rule in rules:
        for mutated in _mutated_rules(rule):
            try:
                cel_interpreter.program(mutated, ("self",))
            except cel_interpreter.BadRule:
                continue  # Such as a minus sign turned into a plus.
            change = f"`{mutated}` for `{rule}` in {'/'.join(map(str, steps))}"
            yield Mutant(site.node, change, put(site.contents, steps, mutated))


def _mutated_rules(rule: str) -> Iterator[str]:
    """Each text that differs from the rule by one operator, call or constant."""
    items = tokens(rule)
    for index, token in enumerate(items):
        is_call = index + 1 < len(items) and items[index + 1].text == "("
        if is_call and token.text == "abs" and index > 1:
            yield rule[: items[index - 2].start] + rule[token.end :]
        if is_call and token.text in ("trim", "lowerAscii", "upperAscii") and items[index + 2 :]:
            yield rule[: items[index - 1].start] + rule[items[index + 2].end :]
        if token.kind == "string" and items[max(index - 2, 0)].text in ("duration", "timestamp"):
            continue  # Adding a letter would make it an invalid time. The edge search covers it.
        others = [_CALLS[token.text]] if is_call and token.text in _CALLS else _replacements(token)
        yield from (rule[: token.start] + other + rule[token.end :] for other in others)


def _replacements(token: Token) -> Sequence[str]:
    if token.kind == "string":
        return (
            [f"{token.text[:-1]}x{token.text[-1]}"] if token.text[-3:] != token.text[-1] * 3 else []
        )
    if token.kind != "number":
        return _SWAPS.get(token.text, ())
    if token.text.isdigit() or "x" in token.text.lower():
        number = int(token.text, 10 if token.text.isdigit() else 16)
        return [str(number + step) for step in (1, -1) if number + step >= 0]
    moved = (math.nextafter(float(token.text), way) for way in (math.inf, -math.inf))
    return [repr(number) for number in moved if 0 <= number < math.inf]


def _of_defaults(oracle: Oracle, holder: Site, rules: Sequence[Rule]) -> Iterator[Mutant]:
    validator = oracle.validator
    words = {token.text.strip("`") for _, rule in rules for token in tokens(rule)}
    pending = conjuncts(validator, [holder])
    for site in pending:
        names = [name for name in site.keywords.get("properties", ()) if name in words]
        members = [validator.below(site, "properties", name) for name in names]
        members += structure.member_sites(validator, [site], 0)
        pending += [member for member in conjuncts(validator, members) if member not in pending]
        if "default" not in site.written or site is holder:
            continue
        yield Mutant(site.node, "its default dropped", without(site.contents, "default"), ANYWHERE)
        for other in _other_defaults(site):
            if validator.outcome(site, other).valid:
                yield Mutant(
                    site.node,
                    f"the default {brief(other)}",
                    site.written | {"default": other},
                    ANYWHERE,
                )


def _other_defaults(site: Site) -> list[Json]:
    default: Any = site.written["default"]
    kind = declared_by((site,)).kind
    if kind.startswith("decimal") and default is not None:
        unit = exact(site.keywords["multipleOf"]) if "multipleOf" in site.keywords else Decimal(1)
        axis = axes.decimals(unit, is_text=kind == "decimal-text")
        at = axis.position(default)
        return [] if at is None else [axis.value(at + way) for way in (1, -1)]
    if is_number(default):
        whole = "number" not in structure.kinds([site]) or "type" not in site.keywords
        return [beside(default, way, whole=whole) for way in (1, -1)]
    if isinstance(default, bool):
        return [not default]
    listed = [value for value in site.keywords.get("enum", ()) if value != default]
    return listed[:2] or ([f"{default}x"] if isinstance(default, str) else [])
