"""`diff` on real event APIs. jsonschema-rs judges the witnesses, from the documents as written."""

import copy
import json
import random
from collections import Counter

import jsonschema_rs
import pytest
from ruamel.yaml import YAML

from api_builders import diff
from toolkit import corpus

pytestmark = pytest.mark.corpus

SEEDS = 1
TWINS_THAT_DIFFER = dict.fromkeys(
    ("gitter-streaming.yml", "operation-security.yml", "rpc-client.yml", "rpc-server.yml"),
    "not-compared",
)
"""The examples whose bindings were changed for 3.x, with the ids that break."""


def documents():
    found = sorted((corpus() / "asyncapi").rglob("*.y*ml"))
    return [path for path in found if path.parent.name != "common"]


def test_no_document_differs_from_itself(cli):
    reports = {path: cli("diff", path, path, "--compat=full").out for path in documents()}
    assert len(reports) > 45
    assert {path: out for path, out in reports.items() if out != "no change\n"} == {}


def test_the_examples_of_version_3_are_those_of_version_2(cli):
    second, third = (corpus() / "asyncapi" / name for name in ("spec-2", "spec-3"))
    found = {}
    for old in (path for path in documents() if path.is_relative_to(second)):
        name = old.relative_to(second).as_posix()
        done = cli("diff", old, third / name.replace(".yml", "-asyncapi.yml"), "--format=json")
        found[name] = {change["id"] for change in done.changes if change["breaking"]}
    assert len(found) == 21
    assert {name: " ".join(sorted(ids)) for name, ids in found.items() if ids} == TWINS_THAT_DIFFER


def followed(document, value):
    """The value, or what its references lead to."""
    while isinstance(value, dict) and "$ref" in value:
        steps, value = value["$ref"].split("/")[1:], document
        for step in steps:
            value = value[step.replace("~1", "/")]
    return value


def payloads(document):
    """Each payload whose message has a key, by the name of its entry."""
    found = {}
    for key, channel in document["channels"].items():
        messages = dict(channel.get("messages", {}))
        for verb in ("publish", "subscribe"):
            listed = channel.get(verb, {}).get("message", {})
            for each in listed.get("oneOf", [listed]):
                messages |= {each["$ref"].split("/")[-1]: each} if "$ref" in each else {}
        for name, message in messages.items():
            payload = followed(document, message).get("payload")
            if payload and "schemaFormat" not in payload:
                found[f"channel {key} {name}"] = payload
    return found


def accepts(document, entry, value):
    schema = {"components": document.get("components", {}), "allOf": [payloads(document)[entry]]}
    return jsonschema_rs.Draft7Validator(schema, validate_formats=False).is_valid(value)


def mutate(document, rng):
    """Changes what one subschema of one payload accepts. Returns False if it found no way to."""
    schema = followed(document, rng.choice([*payloads(document).values()]))
    while schema.get("properties") and rng.random() < 0.8:
        schema = followed(document, rng.choice([*schema["properties"].values()]))
    optional = [
        key for key in schema.get("properties", ()) if key not in schema.get("required", ())
    ]
    kind, listed = schema.get("type"), schema.get("enum")
    edits = [{"type": "array"}] if kind in ("string", "integer", "number", "boolean") else []
    edits += [{"required": [*schema.get("required", ()), key]} for key in optional[:1]]
    edits += [{"required": schema["required"][1:]}] if schema.get("required") else []
    edits += [{"enum": [*listed, "another"]}] if listed and kind == "string" else []
    edits += [{"type": [kind, "null"]}] if kind and not (listed or "const" in schema) else []
    if kind == "string" and schema.keys().isdisjoint(("enum", "const", "pattern", "maxLength")):
        edits.append({"maxLength": 3})
    schema.update(rng.choice(edits or [{}]))
    return bool(edits)


def test_each_mutant_breaks_with_witnesses_that_another_validator_confirms(cli):
    """Under `--compat full` every one of these edits breaks, whichever way its message goes."""
    counts, wrong = Counter(), []
    for path in documents():
        old = json.loads(json.dumps(YAML(typ="safe").load(path), default=str))
        if "social-media" in path.parts or not payloads(old):
            continue
        for seed in range(SEEDS):
            new = copy.deepcopy(old)
            if not mutate(new, random.Random(f"{path.parent.name} {path.name} {seed}")):
                continue
            done = diff(cli, old, new, "--compat=full")
            shown = [each for each in done.changes if each["breaking"] and "witness" in each]
            counts.update(mutants=1, witnesses=len(shown))
            for change in shown:
                verdicts = [accepts(x, change["definition"], change["witness"]) for x in (old, new)]
                if verdicts != [change["class"] == "refuses", change["class"] == "admits"]:
                    wrong.append((str(path), seed, change))
            wrong += [] if shown and done.status == 1 else [(str(path), seed, done.out[:600])]
    print(counts)
    assert wrong == []
    assert counts["mutants"] > 20
