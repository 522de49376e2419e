"""A file that is no schema is refused in every verb, and a pointer names a schema inside it."""

import json
import shutil
from pathlib import Path

import pytest

from apis import api, record, ref
from toolkit import refused, succeed

INPUTS = Path(__file__).parent / "inputs"
CRD_SCHEMA = "crd.json#/spec/versions/0/schema/openAPIV3Schema"
ID = record("id", id={"type": "integer"})
EVENTS = {
    "asyncapi": "3.0.0",
    "components": {
        "messages": {"Moved": {"payload": record("load", load=ref("Load"))}},
        "schemas": {"Load": record("id", id={"type": "integer"}, next=ref("Load"))},
    },
}


@pytest.fixture(autouse=True)
def inputs(cli, tmp_path):
    shutil.copytree(INPUTS, tmp_path, dirs_exist_ok=True)


def verdicts(cli, schema, *documents, flags=()):
    lines = "".join(f"{json.dumps(document)}\n" for document in documents)
    done = cli("validate", schema, *flags, "--format=json", stdin=lines)
    return [json.loads(line)["valid"] for line in done.out.splitlines()]


@pytest.mark.parametrize(
    "verb",
    [
        "generate {}",
        "validate {} tool.json",
        "decide {} tool.json",
        "entries {}",
        "conform {} --lang python",
        "fuzz {} --lang python",
        "suite {} --out suite.json",
        "diff {} {}",
        "vendor {} --lang go --to out",
    ],
)
def test_every_verb_refuses_a_crd(verb):
    message = refused(*verb.replace("{}", "crd.json").split())
    assert "it looks like a Kubernetes CRD" in message and CRD_SCHEMA in message


@pytest.mark.parametrize(
    ("value", "kind", "pointer"),
    [
        ({"name": "f", "description": "", "input_schema": ID}, "a tool def", "/input_schema"),
        (
            {"type": "function", "function": {"name": "f", "parameters": ID}},
            "a tool def",
            "/function/parameters",
        ),
        ([{"name": "f", "inputSchema": ID}], "a list of tool", "/0/inputSchema"),
        ({"components": {"schemas": {"A": ID}}}, "a part of an OpenAPI", "/components/schemas/A"),
        ({"A": ID, "B": ID}, "a table of schemas", "/B"),
        ({"type": "record", "name": "A", "fields": []}, "an Avro", None),
        ({"id": 7, "total": 1, "items": [{"sku": "A"}], "format": "pdf"}, "a data", None),
        ({"name": "app", "type": "module", "dependencies": {"a": "^1"}}, "a data", None),
        ({"$schema": "./order.schema.json", "total": 1}, "a data", None),
    ],
)
def test_the_message_says_what_it_looks_like(saved, value, kind, pointer):
    message = refused("generate", saved("it.json", value).name)
    assert f"not a schema; it looks like {kind}" in message
    assert f"it.json#{pointer}" in message if pointer else "it.json#" not in message


@pytest.mark.parametrize(
    "schema",
    [
        {},
        {"title": "Anything", "description": "Any value."},
        {"$schema": "http://json-schema.org/draft-07/schema#", "javaType": "A"},
        {"javaType": "A", "$defs": {}},
        {"javaType": "A", "minimum": 1},
    ],
)
def test_a_loose_schema_is_still_one(cli, saved, schema):
    assert verdicts(cli, saved("it.json", schema), 42) == [True]


def test_a_reference_to_a_whole_file_that_is_no_schema_is_refused(cli, saved):
    assert "a tool definition" in refused("generate", saved("it.json", {"$ref": "tool.json"}))
    saved("it.json", {"$ref": "tool.json#/inputSchema"})
    assert verdicts(cli, "it.json", {"id": 1}, {}) == [True, False]


def test_a_folder_says_which_contracts_it_leaves_out(cli):
    done = cli("generate", ".", "--lang=go")
    assert done.status == 0
    assert "left out: crd.json" in done.err and "left out: tool.json" in done.err


def test_a_carried_schema_is_the_document_that_its_references_start_from(cli, saved):
    own = record("at", at={"$ref": "#/$defs/Id"}, more={"$ref": "#"}) | {"$defs": {"Id": ID}}
    saved("it.json", {"name": "f", "inputSchema": own})
    good, deep = {"at": {"id": 1}}, {"at": {"id": 1}, "more": {}}
    assert verdicts(cli, "it.json#/inputSchema", good, {"at": {}}, deep) == [True, False, False]


def test_a_part_of_a_document_may_refer_to_the_rest(cli, saved):
    saved("events.json", EVENTS)
    payload = "events.json#/components/messages/Moved/payload"
    loads = [{"load": {"id": 1, "next": {"id": n}}} for n in (2, "2")]
    assert verdicts(cli, payload, *loads) == [True, False]
    assert "generated/go/moved_payload" in cli("generate", payload, "--lang=go").out


def test_a_crds_schema_is_read_as_kubernetes_reads_it(cli, saved):
    size = {"type": "integer", "nullable": True, "minimum": 0, "exclusiveMinimum": True}
    saved("it.json", {"kind": "CustomResourceDefinition", "openAPIV3Schema": size})
    assert verdicts(cli, "it.json#/openAPIV3Schema", None, 0, 1) == [True, False, True]


def test_a_pointer_into_an_api_means_what_the_component_does(cli, saved):
    pet = record("kind", kind={"type": "string"}) | {"discriminator": {"propertyName": "kind"}}
    saved("api.json", api({}, Pet=pet, Cat={"allOf": [ref("Pet"), ID]}))
    cats = {"kind": "Cat", "id": 1}, {"kind": "Cat"}
    pointed = "api.json#/components/schemas/Pet"
    assert verdicts(cli, pointed, *cats, flags=["--edition=2"]) == [True, False]


def test_it_is_named_from_its_title_or_its_last_steps(cli, saved):
    saved("it.json", {"$defs": {"postalAddress": ID, "b": ID | {"title": "Bank account"}}})
    cli("generate", "it.json#/$defs/postalAddress", "it.json#/$defs/b", "--lang=typescript")
    models = {p.parent.name: p.read_text() for p in Path("generated").rglob("models.ts")}
    assert "export interface PostalAddress {" in models["postal_address"]
    assert "BankAccount" in models["bank_account"]


@pytest.mark.parametrize(
    ("argument", "said"),
    [
        ("tool.json#/input", "#/input points at nothing"),
        ("tool.json#inputSchema", "write tool.json#/inputSchema"),
        ("crd.json#/spec", CRD_SCHEMA),
        ("tool.json#/name", "not a schema"),
        ("absent.json#/a", "absent.json"),
    ],
)
def test_a_bad_pointer_is_explained(argument, said):
    assert said in refused("generate", argument)


@pytest.mark.parametrize(
    "schema", ["tool.json#/inputSchema", "it.json#/$defs/A", "api.json#/components/schemas/A"]
)
def test_a_pointer_serves_in_the_config_a_suite_and_a_vendored_copy(cli, saved, schema):
    saved("it.json", {"type": "string", "$defs": {"A": {"$ref": "#/$defs/B"}, "B": ID}})
    saved("api.json", api({}, A=ID))
    Path("samewise.toml").write_text(f"[contracts.a]\nschema = '{schema}'\nsuite = 's/a.json'\n")
    assert cli("generate", "--lang=go").status == 0
    assert cli("vendor", "a", "--lang=go", "--to=out").status == 0
    assert verdicts(cli, "out/a/schema.json", {"id": 1}, {}, "x") == [True, False, False]
    done = cli("conform", "--suite=s/a.json", "--lang=python")
    assert (done.status, "outdated" in done.out) == (0, False)


def test_a_pointed_schema_is_compared_with_its_past(cli, saved):
    succeed("git", "init", "-q")
    succeed("git", "add", ".")
    succeed("git", "-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "-qm", "One")
    saved("tool.json", {"name": "f", "inputSchema": record("id", id={"type": "string"})})
    done = cli("diff", "--against=HEAD", "tool.json#/inputSchema", "--format=json")
    assert done.status == 1
    assert "/inputSchema/properties/id/type" in [change["pointer"] for change in done.changes]


def test_a_suite_does_not_replace_the_file_that_its_schema_is_in():
    assert "would replace" in refused("suite", "tool.json#/inputSchema", "--out=tool.json")
