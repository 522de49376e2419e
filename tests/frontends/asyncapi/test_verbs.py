"""The verbs take an AsyncAPI document as they take an OpenAPI one."""

import json
import shutil
import sys
import tomllib
from pathlib import Path

import pytest

from toolkit import FREIGHT, refused, succeed, write_json

PAYLOAD = {"type": "object", "required": ["bay"], "properties": {"bay": {"type": "integer"}}}
DEPOT = {
    "asyncapi": "3.0.0",
    "info": {"title": "Depot", "version": "1"},
    "channels": {
        "moves": {
            "messages": {
                "In": {
                    "payload": PAYLOAD,
                    "headers": {"type": "object", "properties": {"hop": {"type": "integer"}}},
                    "examples": [{"payload": {"bay": 4711}}, {"payload": {"$ref": "wrong.json"}}],
                },
                "Out": {"payload": {"$ref": "parts.yaml#/Out"}, "tags": [{"name": "gate"}]},
            }
        },
        "notes": {"messages": {"Note": {"payload": {"$ref": "#/components/schemas/Text"}}}},
    },
    "operations": {"write": {"action": "send", "channel": {"$ref": "#/channels/notes"}}},
    "components": {"schemas": {"Text": {"type": "string"}}},
}


@pytest.fixture
def depot(cli, saved):
    saved("parts.yaml", {"Out": {"type": "object", "required": ["truck"]}})
    saved("wrong.json", {"bay": "north"})
    return saved("depot.yaml", DEPOT).name


@pytest.mark.parametrize(
    ("glob", "kept"),
    [
        ("channel moves In", ["channel moves In", "channel moves In headers"]),
        ("tag:gate", ["channel moves Out"]),
        ("write", ["Text", "channel notes Note", "channel notes"]),
        ("notes", ["Text", "channel notes Note", "channel notes"]),
        ("Text", ["Text"]),
    ],
)
def test_only(cli, depot, glob, kept):
    lines = cli("entries", depot, "--only", glob).out.splitlines()
    assert [line.partition("  ")[0] for line in lines] == kept


def test_validate_takes_any_message_of_a_channel(cli, depot):
    Path("dump.jsonl").write_text('{"bay": 1}\n{"truck": "a"}\n{"bay": "a"}\n')
    done = cli("validate", depot, "--entry", "channel moves", "dump.jsonl", "--format=json")
    verdicts = [json.loads(line)["valid"] for line in done.out.splitlines()]
    assert (done.status, verdicts) == (1, [True, True, False])
    assert "name one with --entry" in refused("validate", depot, "dump.jsonl")


def test_validate_says_what_it_does_not_enforce(cli, saved):
    message = {"payload": {"bay": {"type": "integer"}}}
    saved("it.yaml", DEPOT | {"channels": {"notes": {"messages": {"In": message}}}})
    done = cli("validate", "it.yaml", "--entry", "channel notes", stdin='{"bay": "a"}')
    assert "`bay` is no keyword, so the schema under it is not enforced" in done.err
    assert "not enforced" in refused("generate", "it.yaml", "--strict")


@pytest.mark.parametrize("entry", ["channel notes Note", "channel notes", "Text"])
def test_a_verb_says_that_an_entry_is_in_avro(cli, saved, entry):
    avro = {"schemaFormat": "application/vnd.apache.avro;version=1.9.0", "schema": "string"}
    saved("it.yaml", DEPOT | {"components": {"schemas": {"Text": avro}}})
    saved("parts.yaml", {"Out": {}})
    assert "channel notes Note is in Avro" in cli("entries", "it.yaml").err
    for verb in ("validate", "sample"):
        done = cli(verb, "it.yaml", "--entry", entry, stdin='"a"')
        assert done.status == 2 and f"{entry!r}, since its schema is in Avro" in done.err


def test_a_dump_is_judged_with_a_warning_of_the_channel_s_messages_in_protobuf(cli, saved):
    proto = {"schemaFormat": "application/vnd.google.protobuf;version=3", "schema": "message A {}"}
    messages = {"In": {"payload": PAYLOAD}, "Out": {"payload": proto}}
    saved("it.yaml", DEPOT | {"channels": {"notes": {"messages": messages}}})
    done = cli("validate", "it.yaml", "--entry", "channel notes", stdin='{"bay": 1}')
    assert done.status == 0 and "channel notes Out is in Protobuf" in done.err


def test_text_that_is_not_utf_8_is_left_as_bytes_with_a_warning(cli, saved):
    message = {"contentType": "text/plain; charset=iso-8859-1", "payload": {"type": "string"}}
    saved("it.yaml", DEPOT | {"channels": {"notes": {"messages": {"Note": message}}}})
    assert "1 message is not sent as JSON" in cli("generate", "it.yaml", "--lang=python").err


@pytest.mark.parametrize(("steps", "fix"), [("", "move its"), ("/definitions", "list that")])
def test_the_advice_on_a_shared_file_can_be_followed(cli, saved, steps, fix):
    saved("parts.yaml", {"definitions": {"Out": PAYLOAD}} if steps else {"Out": PAYLOAD})
    message = {"payload": {"$ref": f"parts.yaml#{steps}/Out"}}
    document = DEPOT | {"channels": {"notes": {"messages": {"Out": message}}}}
    files = [saved(name, document) for name in ("north.yaml", "south.yaml")]
    arguments = "generate", "--lang=python", "--share", *files
    assert f"a copy of the types in parts.yaml; {fix}" in cli(*arguments).err
    done = cli(*arguments, "parts.yaml")
    assert (done.status, done.err == "") == ((0, True) if steps else (2, False))


def test_init_finds_documents_of_one_name_and_not_their_parts(cli, depot):
    for folder in ("north", "south"):
        write_json(Path(folder, "asyncapi.yaml"), {"asyncapi": "2.6.0", "channels": {}})
    cli("init")
    config = tomllib.loads(Path("samewise.toml").read_text())
    assert [*config["contracts"]] == ["depot", "north_asyncapi", "south_asyncapi"]
    assert "http" not in config


@pytest.mark.parametrize(("version", "fix"), [("1.2.0", "convert it"), ("4.0.0", "3.0 or 3.1")])
def test_another_version_is_refused(cli, saved, version, fix):
    saved("it.yaml", {"asyncapi": version, "info": {}, "topics": {}})
    message = refused("generate", "it.yaml")
    assert f"AsyncAPI {version} is not supported" in message and fix in message


@pytest.mark.parametrize(
    ("channels", "cause"),
    [
        ({"$ref": "#/channels"}, "lead round in a circle"),
        ({"a": {"$ref": "#/channels/a/messages"}}, "lead round in a circle"),
        ({"a": {"messages": {"M": {"$ref": "#/channels/b/messages/M"}}}}, "points at nothing"),
        ({"a": {"messages": {"M": {"payload": {"$ref": "bad.json"}}}}}, "is not draft 4"),
        ({"a": {"publish": {"message": {}}}}, "a 3.x channel has no `publish`"),
    ],
)
def test_a_fault_is_refused(cli, saved, channels, cause):
    saved("bad.json", {"$schema": "http://json-schema.org/draft-04/schema#", "required": []})
    saved("it.yaml", {"asyncapi": "3.0.0", "channels": channels})
    assert cause in refused("generate", "it.yaml")


@pytest.mark.slow
def test_a_vendored_copy_stands_alone_and_has_the_examples(cli, depot):
    done = cli("vendor", depot, "--lang=python", "--to=out")
    assert done.status == 0 and "wrong.json:1: at #: its schema refuses this example" in done.err
    assert "4711" in Path("out/depot/suite.json").read_text()
    entries = cli("entries", depot).out
    write_json(Path("parts.yaml"), {"Out": {"type": "object"}})
    assert "schema changed" in cli("vendor", depot, "--lang=python", "--to=out", "--check").out
    Path("parts.yaml").unlink()
    assert cli("entries", "out/depot/schema.json").out == entries
    succeed(sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "out")


@pytest.mark.slow
def test_a_model_is_held_to_a_message(cli, depot):
    lines = ["import pydantic", "class In(pydantic.BaseModel, strict=True):", "    bay: int"]
    arguments = "conform", depot, "--entry", "channel moves In", "--model"
    Path("right.py").write_text("\n".join(lines))
    Path("wrong.py").write_text("\n".join(lines) + " = 0")
    assert cli(*arguments, "python:right.py:In").status == 0
    done = cli(*arguments, "python:wrong.py:In")
    assert done.status == 1 and "bay" in done.out


@pytest.mark.slow
def test_cloud_events_are_a_tagged_union_that_shares_the_api_s_types(cli):
    shutil.copytree(FREIGHT, ".", dirs_exist_ok=True)
    done = cli("generate", "--lang=python")
    assert (done.status, done.err) == (0, "")
    envelope = {
        "specversion": "1.0",
        "id": "123e4567-e89b-12d3-a456-426614174000",
        "source": "/pay",
        "time": "2025-01-02T03:04:05Z",
        "type": "com.acme.payment.captured",
    }
    data = {"payment_id": 1, "amount": {"amount": "1.50", "currency": "EUR"}, "fee": 0.25}
    program = (
        "import sys, events, freightpay\n"
        "event = events.PaymentsPayloadCodec.decode(sys.argv[1])\n"
        "print(type(event).__name__, type(event.data.amount) is freightpay.Money, event.data.fee)"
    )
    text = json.dumps(envelope | {"data": data})
    printed = succeed(sys.executable, "-c", program, text, cwd="generated/python")
    assert printed == "PaymentCaptured True 0.25\n"
