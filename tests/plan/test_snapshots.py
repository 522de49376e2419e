"""The Contract and the codec plans of a few small schemas, as text that a person can read.

After a change that is meant to alter them, run with SAMEWISE_SNAPSHOTS=write and read the diff.
"""

import os
from dataclasses import fields, is_dataclass
from pathlib import Path

import pytest

from samewise.frontends.loading import load
from samewise.ir import checks as c
from samewise.ir import shapes as s
from samewise.ir.facts import Facts
from samewise.lower.contract import lower
from samewise.plan import nodes as p
from samewise.plan.outlines import Outlines
from samewise.plan.planner import Planner
from samewise.regex.tree import Pattern
from samewise.schema.settings import Settings
from samewise.support.graphs import reachable
from samewise.targets.python.strategies.planner import FusedPlanner
from samewise.targets.typescript.strategies.reader import InPlacePlanner

SNAPSHOTS = Path(__file__).parent / "snapshots"
PLANNERS = {"FUSED": FusedPlanner, "AFTER_CHECKS": Planner, "IN_PLACE": InPlacePlanner}


def brief(value, types):
    """The short spelling of a value that has one."""
    match value:
        case s.Named(type_id):
            return types[type_id].name
        case s.Scalar(name):
            return name
        case s.AnyValue(c.ANYTHING):
            return "any"
        case c.Kind():
            return "|".join(c.kind_names(value)) or "nothing"
        case c.Value(text):
            return text
        case Pattern(source):
            return f"/{source}/"
        case p.Key(shape, ()):
            return show(shape, types)
        case p.FieldRead(field, read):
            return f"{field.key}: {show(read, types)}"
        case p.Read(_, build, tests):
            return " then ".join(show(part, types) for part in (*tests, build))


def show(value, types):
    if (text := brief(value, types)) is not None:
        return text
    if isinstance(value, tuple):
        opening, parts, closing = "[", [show(item, types) for item in value], "]"
    elif is_dataclass(value):
        opening, parts, closing = f"{type(value).__name__}(", [], ")"
        for field in fields(value):
            inner = getattr(value, field.name)
            if field.name in ("type", "record") and isinstance(inner, int):
                parts.append(types[inner].name)
            elif inner != field.default:
                parts.append(f"{field.name}={show(inner, types)}")
    else:
        return repr(value)
    if len(line := ", ".join(parts)) <= 80 and "\n" not in line:
        return opening + line + closing
    return opening + "".join(f"\n{part}" for part in parts).replace("\n", "\n  ") + closing


def calls(node):
    if isinstance(node, p.Delegate):
        return [node.key]
    inner = [getattr(node, f.name) for f in fields(node)] if is_dataclass(node) else node
    return [key for part in inner for key in calls(part)] if type(inner) in (list, tuple) else []


def sections(contract):
    types = contract.types
    yield "== checks"
    for index, check in enumerate(contract.checks):
        yield f"{index} {check.source or 'true'} {show(check.assertions, types)}"
    yield "\n== shapes"
    for definition in types.values():
        body = definition.body
        shown = (body.fields, body.extras) if isinstance(body, s.Record) else body
        yield f"{definition.name} = {'Record' if shown is not body else ''}{show(shown, types)}"
    for rule in (rule for rules in contract.invariants.values() for rule in rules):
        yield f"\n== rule: {rule.source}\n{show(rule.rule, types)}"
    for title, strategy in PLANNERS.items():
        planner = strategy(contract, Outlines(Facts.of(contract.checks)))
        root = planner.entry(contract.root.shape, contract.root.check)
        yield f"\n== plan, {title}\nroot = {show(root, types)}"
        for key in reachable(calls(root), lambda key, planner=planner: calls(planner.reader(key))):
            yield f"{show(key, types)} = {show(planner.reader(key), types)}"


@pytest.mark.parametrize("name", ["line", "payment", "tree"])
def test_snapshot(name):
    contract = lower(name, load([SNAPSHOTS / f"{name}.schema.json"], Settings()))
    text, stored = "\n".join(sections(contract)) + "\n", SNAPSHOTS / f"{name}.txt"
    if os.environ.get("SAMEWISE_SNAPSHOTS") == "write":
        stored.write_text(text, "utf-8")
        pytest.fail("written, not checked: read the diff")
    assert text == stored.read_text("utf-8")
