"""Reads `x-invariants` and `x-decision`, and checks their rules against the shapes."""

import difflib
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from samewise.ir import checks as c
from samewise.ir import rules as t
from samewise.ir import shapes as s
from samewise.ir.checks import CheckId, Kind
from samewise.ir.facts import Facts
from samewise.lower.cel.decimals import exactly
from samewise.lower.cel.parser import RESERVED, RuleSourceError, Syntax, parse
from samewise.lower.cel.type_checker import Checker
from samewise.lower.cel.types import Types
from samewise.lower.checks.table import CheckTable
from samewise.lower.shapes.shaper import Shaper
from samewise.schema.bundle import Bundle
from samewise.schema.nodes import Guard, Node
from samewise.support.graphs import reachable

Steps = tuple[str | int, ...]
_DECISION, _INVARIANTS = "x-decision", "x-invariants"
_MOST_NESTED = 8
"""How many lists and maps deep a rule may look for date-times."""
_TAKEN = RESERVED | {"self", "math"}


def decision_nodes(bundle: Bundle) -> dict[str, Node]:
    """The schemas of the decision's output and, if it has its own, its input."""
    root = bundle.roots[0]
    if not isinstance(root.contents, dict) or _DECISION not in root.contents:
        return {}
    decision = _object(root, (_DECISION,), ("output", "cases"), ("input", "let"))
    nodes: dict[str, Node] = {}
    for role in ("input", "output"):
        if role in decision:
            node = bundle.child(root, _DECISION, role)
            reference = node.keywords.get("$ref") if len(node.keywords) == 1 else None
            nodes[role] = (
                bundle.resolve(node, reference, "$ref") if isinstance(reference, str) else node
            )
    return nodes


def lower_decision(
    table: CheckTable, definitions: Mapping[s.TypeId, s.Definition], ends: Mapping[str, s.Entry]
) -> t.Decision | None:
    """The root's `x-decision`, type-checked. `ends` has its input and output entries."""
    if "output" not in ends:
        return None
    root, types = table.bundle.roots[0], _types(table, definitions)
    variables = {"self": t.Variable(ends["input"].shape, "self")}
    checker = Checker(types, variables)
    lets = []
    for steps, let in _listed(root, (_DECISION, "let"), "name", ("value",), ()):
        if let["name"] in _TAKEN or not re.fullmatch("[A-Za-z_][A-Za-z0-9_]*", let["name"]):
            raise root.error(f"{let['name']!r} cannot name a value", *steps, "name")
        value = _rule(root, (*steps, "value"), types, checker.check)
        variable = replace(types.variable(let["name"], value), lazy=t.can_fail(value))
        if exact := exactly(value):
            twin = t.Variable(exact.type, f"exact {variable.name}", lazy=t.can_fail(exact))
            variable = replace(variable, exactly=twin)
            lets.append((twin, exact))
        variables[let["name"]] = variable
        lets.append((variable, value))
    cases = []
    for steps, case in _listed(root, (_DECISION, "cases"), "id", ("then",), ("when",)):
        last = steps[-1] == len(root.contents[_DECISION]["cases"]) - 1
        if ("when" in case) == last:
            cause = (
                "the last case must have no `when`"
                if last
                else "only the last case may lack `when`"
            )
            raise root.error(f"{cause}, so that every input is decided by one case", *steps)
        when = None if last else _rule(root, (*steps, "when"), types, checker.test)
        output = _output(root, (*steps, "then"), checker, ends["output"].shape)
        cases.append(t.DecisionCase(case["id"], when, output))
    if not cases:
        raise root.error("a decision needs at least one case", _DECISION, "cases")
    needed = {v for case in cases for e in (case.when, case.output) if e for v in _free(e)}
    for variable, value in reversed(lets):
        needed |= _free(value) if variable in needed else set()
    kept = tuple(let for let in lets if let[0] in needed)
    return t.Decision(ends["input"], ends["output"], kept, tuple(cases))


def lower_invariants(
    shaper: Shaper, definitions: Mapping[s.TypeId, s.Definition]
) -> dict[s.TypeId, tuple[t.Invariant, ...]]:
    """The invariants of each record. One that could not run is refused."""
    reducer, table, types = (
        shaper.reducer,
        shaper.reducer.table,
        _types(shaper.reducer.table, definitions),
    )
    found: dict[s.TypeId, tuple[t.Invariant, ...]] = {}
    running: set[Node] = set()
    for type_id, definition in definitions.items():
        if not isinstance(definition.body, s.Record):
            continue
        parts = reducer.facts.parts(shaper.drafts[type_id].tops, Kind.OBJECT)
        checker = Checker(types, {"self": t.Variable(s.Named(type_id), "self")})
        for node in dict.fromkeys(table.node(p) for p in parts if reducer.has_invariants(p)):
            running.add(node)
            for steps, item in _listed(node, (_INVARIANTS,), "id", ("rule",), ("message",)):
                rule = _rule(node, (*steps, "rule"), types, checker.test)
                message = str(item.get("message", f"must satisfy {item['rule']}"))
                invariant = t.Invariant(item["id"], message, item["rule"], rule)
                found[type_id] = (*found.get(type_id, ()), invariant)
    _refuse_stranded(shaper, running)
    return found


def _refuse_stranded(shaper: Shaper, running: set[Node]) -> None:
    """A rule that would not run wherever its schema applies is refused, never ignored."""
    reducer, table = shaper.reducer, shaper.reducer.table
    written = [check for check in range(len(table.checks)) if check not in table.derived]
    for check in written:
        node = table.node(check)
        other_root = node in table.bundle.roots[1:]
        if (node.pointer or other_root) and reducer.table.written(check, _DECISION) is not None:
            raise node.error("a decision must sit on the contract's first root", _DECISION)
    holders = {check for check in written if reducer.has_invariants(check)}
    if not holders:
        return

    def children(check: CheckId) -> list[CheckId]:
        return table.checks[check].children

    dead_ends = list(shaper.containers.untyped)
    own = (check for check in written if not isinstance(table.node(check).contents, Guard))
    for assertion in (a for check in own for a in reducer.facts.assertions(check)):
        if isinstance(assertion, c.Not | c.If | c.Dependent | c.Contains | c.Keys):
            why = "it is under not, if, then, else, a dependency, contains or propertyNames"
            dead_ends += [(i, why) for i in (*c.in_place(assertion), *c.below(assertion))]
    stranded = [(check, "it is not on an object type") for check in sorted(holders)]
    stranded = [item for item in stranded if table.node(item[0]) not in running]
    for why in dict.fromkeys(why for _, why in dead_ends):
        below = reachable((check for check, reason in dead_ends if reason == why), children)
        stranded[:0] = [(check, why) for check in below if check in holders]
    for check, why in stranded:
        fix = "move it to an object that properties, items, $ref, allOf or a union leads to"
        raise table.node(check).error(f"this invariant could not run: {why}", _INVARIANTS, fix=fix)


def _types(table: CheckTable, definitions: Mapping[s.TypeId, s.Definition]) -> Types:
    facts = Facts.of(table.checks)

    def is_date_time(check: CheckId) -> bool:
        """Whether it has that format, by whichever branch a string passes."""
        options = (facts.alternatives(a, Kind.STRING) for a in facts.assertions(check))
        return table.annotation(check, "format") == "date-time" or any(
            ways and all(any(map(is_date_time, way)) for way in ways) for ways in options
        )

    def field_depth(field: s.Field) -> int | None:
        checks: Sequence[CheckId] = field.checks
        for depth in range(_MOST_NESTED):
            if Kind.STRING in facts.kinds_of(checks) and any(map(is_date_time, checks)):
                return depth
            held = (a for kind in (Kind.ARRAY, Kind.OBJECT) for a in facts.flatten(checks, kind))
            uniform = (a for a in held if isinstance(a, c.Items | c.Members))
            checks = [a.rest for a in uniform if a.rest is not None and c.below(a) == (a.rest,)]
        return None

    return Types(definitions, field_depth, table.warnings.append)


def _output(node: Node, steps: Steps, checker: Checker, shape: s.Shape) -> t.Expr:
    types = checker.types
    if not isinstance(_at(node, steps), dict):
        return _rule(
            node, steps, types, lambda x: types.coerce(checker.check(x), shape, x.at, "output")
        )
    if isinstance(shape, s.Nullable):
        return t.Call(shape, "wrap", (_output(node, steps, checker, shape.item),))
    record = types.body(shape)
    if not isinstance(record, s.Record) or not isinstance(shape, s.Named):
        fix = "give its schema `type: object` and `properties`"
        raise node.error(f"{types.describe(shape)} is not a record", *steps, fix=fix)
    fields = {field.key: field for field in record.fields}
    required = tuple(key for key, field in fields.items() if field.required)
    given = _object(node, steps, required, tuple(fields))
    members = ((fields[k], _output(node, (*steps, k), checker, fields[k].shape)) for k in given)
    return t.MakeRecord(shape, shape.id, tuple(members))


def _free(expr: t.Expr) -> set[t.Variable]:
    if isinstance(expr, t.Variable):
        return {expr}
    inner = [_free(operand) for operand in t.operands(expr)]
    if isinstance(expr, t.Macro):
        inner[1:] = [{v for v in found if v.name != expr.variable.name} for found in inner[1:]]
    return set().union(*inner)


def _at(node: Node, steps: Steps) -> Any:
    value = node.contents
    for step in steps:
        value = value[step]
    return value


def _rule(node: Node, steps: Steps, types: Types, check: Callable[[Syntax], t.Expr]) -> t.Expr:
    source = _at(node, steps)
    if not isinstance(source, str):
        raise node.error("a rule is a string of CEL", *steps, fix="put it in quotes")
    try:
        rule = check(parse(source))
    except RuleSourceError as error:
        raise node.error(error.shown_in(source), *steps) from None
    for warning, fix in types.warnings:
        types.warn(str(node.error(warning.shown_in(source), *steps, fix=fix)))
    types.warnings.clear()
    return rule


def _object(
    node: Node, steps: Steps, required: tuple[str, ...], optional: tuple[str, ...]
) -> dict[str, Any]:
    value = _at(node, steps)
    if not isinstance(value, dict):
        raise node.error(f"expected an object with {', '.join(required)}", *steps)
    known = list(dict.fromkeys((*required, *optional)))
    for key in value:
        if key not in known and key not in ("description", "$comment"):
            near = difflib.get_close_matches(key, known, 1)
            fix = f"did you mean {near[0]!r}?" if near else f"use {', '.join(known)}"
            raise node.error(f"unknown member {key!r}", *steps, key, fix=fix)
    for key in required:
        if key not in value:
            raise node.error(f"{key!r} is missing", *steps)
    return {key: item for key, item in value.items() if key in known}


def _listed(
    node: Node, steps: Steps, label: str, required: tuple[str, ...], optional: tuple[str, ...]
) -> Iterator[tuple[Steps, dict[str, Any]]]:
    """The objects in a list, each of which has a `label` of its own."""
    items = _at(node, steps[:-1]).get(steps[-1], [])
    if not isinstance(items, list):
        raise node.error("expected a list", *steps)
    seen: set[str] = set()
    for index in range(len(items)):
        item = _object(node, (*steps, index), (label, *required), optional)
        if not isinstance(item[label], str) or not item[label] or item[label] in seen:
            raise node.error(f"each {label} must be a string of its own", *steps, index, label)
        seen.add(item[label])
        yield (*steps, index), item
