"""A union whose branches differ at a glance is read in one pass, with no branch checked first."""

import json
import sys

import pytest

import samewise
from samewise.targets.registry import IN_PROCESS


def closed(title, **members):
    properties = members | {"body": {"type": "array", "items": {"minimum": 0}}}
    shape = {"required": [*properties], "properties": properties, "additionalProperties": False}
    return {"title": title, "type": "object", **shape}


def event(subject):
    actions = ("created", "deleted")
    branches = (closed(f"{subject} {a}", action={"const": a}, **{subject: {}}) for a in actions)
    return {"oneOf": [*branches]}


EVENTS = {"oneOf": [event("star"), event("label"), closed("ping", zen={}), closed("bare")]}


@pytest.mark.parametrize(
    ("members", "name"),
    [
        ({"action": "created", "star": 1}, "StarCreated"),
        ({"action": "deleted", "star": 1}, "StarDeleted"),
        ({"action": "created", "label": 1}, "LabelCreated"),
        ({"action": "deleted", "label": 1}, "LabelDeleted"),
        ({"zen": 1}, "Ping"),
        ({}, "Bare"),
    ],
)
def test_no_check_runs_for_a_valid_event(saved, monkeypatch, members, name):
    monkeypatch.setenv("SAMEWISE_SPEEDUPS", "0")
    files = samewise.generate(saved("it.json", EVENTS), languages=["python"])
    package = IN_PROCESS.load("it", {path.split("/")[-1]: text for path, text in files.items()})
    called = []
    sys.setprofile(lambda frame, *_: called.append(frame.f_code.co_name))
    try:
        model = package.decode(json.dumps(members | {"body": [1]}))
    finally:
        sys.setprofile(None)
    assert type(model).__name__.endswith(name)
    assert [call for call in called if call.startswith("_read")]
    assert not [call for call in called if call.startswith("_check")]


def test_a_check_that_many_routes_reach_is_planned_once(generated):
    """There are 2^40 routes to the last definition, which every object here passes."""
    definitions = {"d40": {"minProperties": 1}}
    for level in range(40):
        inner = {"$ref": f"#/$defs/d{level + 1}"}
        others = {"anyOf": {"maxProperties": level}, "oneOf": {"required": [f"k{level}"]}}
        definitions[f"d{level}"] = {word: [inner, other] for word, other in others.items()}
    branches = [closed("a", a={}), closed("b", b={}) | {"additionalProperties": True}]
    schema = {"$defs": definitions, "oneOf": branches, "not": {"$ref": "#/$defs/d0"}}
    package = IN_PROCESS.load("it", generated(schema, "python"))
    assert package.decode('{"b": 1, "body": [], "k0": 1}').b == 1
    with pytest.raises(package.ValidationError, match=r"\[not\]"):
        package.decode('{"b": 1, "body": []}')
