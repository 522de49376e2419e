"""`diff` on real event APIs. jsonschema-rs judges the witnesses, from the documents as written.

The tests take a fixed sample, unless SAMEWISE_APIS is `all`.
"""

import copy
import json
import os
import random
from collections import Counter

import jsonschema_rs
import pytest

from api_builders import diff
from samewise.schema.text.reading import parse, read_source
from samewise.support.json import dumps
from toolkit import corpus

pytestmark = pytest.mark.corpus

IS_WHOLE = os.environ.get("SAMEWISE_APIS") == "all"
STEP, SEEDS = 1 if IS_WHOLE else 5, 4
TWINS_THAT_DIFFER = dict.fromkeys(
    ("gitter-streaming.yml", "operation-security.yml", "rpc-client.yml", "rpc-server.yml"),
    "not-compared",
)
"""The examples whose bindings were changed for 3.x, with the ids that break."""


def documents():
    found = sorted((corpus() / "asyncapi").rglob("*.y*ml"))
    return [path for path in found if path.parent.name != "common"]


def test_no_document_differs_from_itself(cli):
    reports = {path: cli("diff", path, path, "--compat=full").out for path in documents()[::STEP]}
    assert len(reports) > 45 // STEP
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


def self_contained():
    """Each document of the sample that is one file, with its value, if a message has a key."""
    for path in (path for path in documents()[::STEP] if "social-media" not in path.parts):
        if payloads(document := json.loads(dumps(parse(read_source(path))))):
            yield path, document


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
    if kind and schema.keys().isdisjoint(("enum", "const", "oneOf")):
        edits.append({"type": [kind, "null"]})
    if kind == "string" and schema.keys().isdisjoint(("enum", "const", "pattern", "maxLength")):
        edits.append({"maxLength": 3})
    schema.update(rng.choice(edits or [{}]))
    return bool(edits)


def test_each_mutant_breaks_with_witnesses_that_another_validator_confirms(cli):
    """Under `--compat full` every one of these edits breaks, whichever way its message goes."""
    counts, wrong = Counter(), []
    for path, old in self_contained():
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
    assert counts["mutants"] > 20 // STEP


def objects(document):
    """Each server, channel, operation and message that is in use, with its kind."""
    for server in document.get("servers", {}).values():
        yield "server", server
    for operation in document.get("operations", {}).values():
        yield "operation", operation
    for channel in document["channels"].values():
        yield "channel", channel
        messages = [*channel.get("messages", {}).values()]
        for operation in (channel[verb] for verb in ("publish", "subscribe") if verb in channel):
            yield "operation", operation
            messages += operation["message"].get("oneOf", [operation["message"]])
        yield from (("message", followed(document, each)) for each in messages)


FIELD_EDITS = {
    "address-changed": ("channel", "address", "elsewhere"),
    "server-removed": ("server", "protocol", "stomp"),
    "content-type-changed": ("message", "contentType", "application/cbor"),
    "correlation-id-changed": ("message", "correlationId", {"location": "$message.header#/z"}),
    "required-narrowed": ("message", "headers", {"type": "object", "required": ["z"]}),
    "binding-changed": ("channel", "bindings", {"jms": {"destinationType": "fifo-queue"}}),
    "not-compared": ("operation", "bindings", {"amqp": {"priority": 77}}),
}
"""For an id, the kind of object, one of its fields, and a value that breaks with that id."""
IF_STATED = ("address", "correlationId")


def test_an_edit_of_a_field_breaks_with_that_field_s_id(cli):
    counts, wrong = Counter(), []
    for path, old in self_contained():
        for name, (kind, field, value) in FIELD_EDITS.items():
            new = copy.deepcopy(old)
            found = [each for word, each in objects(new) if word == kind]
            if found := [each for each in found if field in each or field not in IF_STATED]:
                random.Random(f"{path.parent.name} {path.name} {name}").choice(found)[field] = value
                done = diff(cli, old, new, "--compat=full")
                counts[name] += 1
                if name not in {each["id"] for each in done.changes if each["breaking"]}:
                    wrong.append((str(path), name, done.out[:600]))
    print(counts)
    assert wrong == []
    assert len(counts) >= len(FIELD_EDITS) - (not IS_WHOLE)
