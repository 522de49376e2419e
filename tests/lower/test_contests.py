"""An object takes the `anyOf` branch that declares most of its members, and of equals the first."""

import itertools
import json
import random

import jsonschema_rs
import pytest

from samewise.build.packages import compile_contract
from samewise.schema.settings import ContractSpec
from samewise.targets.registry import IN_PROCESS

KEYS = "abcd"
DOCUMENTS = [
    {key: value for key, value in zip(KEYS, values, strict=True) if value is not None}
    for values in itertools.product([None, "x", 1], repeat=len(KEYS))
]


def branch(rng, name):
    keys = rng.sample(KEYS, rng.randint(1, 3))
    members = {key: rng.choice([{}, {"type": "string"}, {"const": "x"}]) for key in keys}
    schema = {"x-name": name, "type": "object", "properties": members}
    schema["required"] = [key for key in keys if rng.random() < 0.3]
    return schema | ({"additionalProperties": False} if rng.random() < 0.2 else {})


@pytest.mark.parametrize("seed", range(12))
def test_the_decoded_class_is_the_one_that_a_second_validator_gives(saved, seed):
    """Nesting some of the branches in an inner `anyOf` makes no difference."""
    rng = random.Random(seed)
    branches = [branch(rng, f"Branch{letter}") for letter in "VWXYZ"]
    start = rng.randrange(4)
    nested = [*branches[:start], {"anyOf": branches[start : start + 2]}, *branches[start + 2 :]]
    spec = ContractSpec("it", (saved("it.json", {"anyOf": nested if seed % 2 else branches}),))
    module = IN_PROCESS.load("it", compile_contract(spec, ["python"]).packages["python"])
    for document in DOCUMENTS:
        passing = [each for each in branches if jsonschema_rs.is_valid(each, document)]
        counts = [len(document.keys() & each["properties"].keys()) for each in passing]
        if passing:
            expected = passing[counts.index(max(counts))]["x-name"]
            assert type(module.decode(json.dumps(document))).__name__ == expected, document


def test_a_tolerant_reader_keeps_the_branch_that_a_valid_document_took(cli, saved):
    """Once it is opened, the second branch would pass too, and it declares more."""
    never = [{"id": "taken", "rule": "false"}]
    closed = {"type": "object", "properties": {"a": {}, "b": {}}, "additionalProperties": False}
    first = {"type": "object", "properties": {"a": {}}}
    path = saved("it.json", {"anyOf": [first, closed | {"x-invariants": never}]})
    for text, status in (('{"a": 1, "b": 1, "c": 1}', 0), ('{"a": 1, "b": 1}', 1)):
        assert cli("validate", path, "--reader=tolerant", stdin=text).status == status


def test_the_gate_sees_a_document_move_to_a_branch_with_an_invariant(cli, saved):
    def version(*keys):
        second = {"type": "object", "properties": {key: {} for key in keys}}
        second["x-invariants"] = [{"id": "never", "rule": "false"}]
        return {"anyOf": [{"type": "object", "properties": {"a": {}, "b": {}}}, second]}

    old, new = saved("old.json", version("c")), saved("new.json", version("a", "c"))
    assert cli("validate", old, stdin='{"a": 1, "c": 1}').status == 0
    assert cli("validate", new, stdin='{"a": 1, "c": 1}').status == 1
    assert cli("diff", old, new).status == 1
