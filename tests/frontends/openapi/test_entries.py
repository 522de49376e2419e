"""What an API's entries are, what their types are called, and what `--only` keeps."""

import json

import pytest

from apis import api, body, record, ref
from toolkit import refused

TEXT = {"type": "string"}
PET = record("name", name=TEXT)
PETS = {
    "openapi": "3.2.0",
    "paths": {
        "/pets/{id}": {
            "parameters": [{"name": "id", "in": "path", "schema": {"type": "integer"}}],
            "put": {
                "operationId": "updatePet",
                "tags": ["pets"],
                "parameters": [{"name": "dry", "in": "query", "schema": {"type": "boolean"}}],
                "requestBody": {
                    "content": {
                        "application/merge-patch+json": {"schema": record(name=TEXT)},
                        "application/json; charset=utf-8": {"schema": ref("Pet")},
                    }
                },
                "responses": {
                    "200": body(record(pet=ref("Pet"))),
                    "4XX": body(record(why=TEXT), "*/*"),
                    "503": body(TEXT, "text/html"),
                },
                "callbacks": {"done": {"{$url}": {"post": {"requestBody": body(record(ok=TEXT))}}}},
            },
        },
        "/stock": {"query": {"responses": {"200": body({"type": "array", "items": TEXT})}}},
    },
    "webhooks": {"newPet": {"post": {"requestBody": body(ref("Pet"))}}},
    "components": {"schemas": {"Pet": PET, "Unused": TEXT}},
}
UPDATE = {
    "PUT /pets/{id} params": "UpdatePetParams",
    "PUT /pets/{id} request": "Pet",
    "PUT /pets/{id} request application/merge-patch+json": "UpdatePetMergePatchJsonRequest",
    "PUT /pets/{id} 200": "UpdatePet200Response",
    "PUT /pets/{id} 4XX": "UpdatePet4XxResponse",
}


@pytest.fixture
def entries(cli, saved):
    def listed(document, *flags):
        done = cli("entries", saved("it.json", document), "--format=json", *flags)
        return {each["entry"]: each["type"] for each in json.loads(done.out)}

    return listed


def test_every_json_body_and_parameter_list_is_an_entry(entries):
    assert entries(PETS) == UPDATE | {
        "Pet": "Pet",
        "Unused": "Unused",
        "POST done request": "PostDoneRequest",
        "QUERY /stock 200": "QueryStockResponse",
        "POST newPet request": "Pet",
    }


@pytest.mark.parametrize("glob", ["updatePet", "tag:pets", "PUT /pets/*"])
def test_only_keeps_the_entries_and_what_they_reach(entries, glob):
    assert entries(PETS, "--only", glob) == UPDATE | {"Pet": "Pet"}


def test_a_name_that_matches_nothing_gets_a_suggestion(cli, saved):
    path = saved("it.json", PETS)
    assert "did you mean 'updatePet'?" in refused("generate", path, "--only", "updatepets")
    assert "did you mean 'Pet'?" in refused("validate", path, path, "--entry", "pet")


def test_a_body_that_is_not_json_is_counted_and_listed(cli, saved):
    done = cli("generate", saved("it.json", PETS), "--lang=go", "--verbose")
    assert "1 body is not JSON" in done.err and "PUT /pets/{id} 503 is text/html" in done.err


def test_parameters_are_grouped_and_a_group_with_nothing_required_may_be_absent(judge):
    is_valid = judge(PETS)
    values = [
        {"path": {"id": 1}},
        {"path": {"id": "1"}},
        {},
        {"path": {"id": 1}, "query": {"dry": 0}},
    ]
    assert [is_valid("PUT /pets/{id} params", value) for value in values] == [1, 0, 0, 0]


def test_adding_an_operation_renames_no_type(entries):
    taken = api(record(a=TEXT), PostItRequest=PET)
    assert entries(taken)["PostItRequest"] == "PostItRequest"
    assert entries(taken)["POST /it request"] == "PostItRequestBody"


def test_a_further_root_gets_cases(cli, saved):
    for name in ("first", "second"):
        saved(f"{name}.json", record(n={"type": "integer", "minimum": 1}))
    saved("x", "").with_name("samewise.toml").write_text(
        '[contracts.both]\nschema = ["first.json", "second.json"]\n'
    )
    done = cli("conform", "--lang=python", "--entry=Second", "--format=json")
    names = [case["name"] for case in json.loads(done.out)["cases"]]
    assert done.status == 0 and any("Second" in name and "minimum" in name for name in names)


def test_an_example_is_a_case_and_one_that_is_refused_is_a_warning(cli, saved):
    document = api(PET)
    operation = document["paths"]["/it"]["post"]
    operation["requestBody"]["content"]["application/json"]["example"] = {"name": 7}
    done = cli("suite", saved("it.json", document), "--out=suite.json")
    assert done.status == 0 and "its schema refuses this example: `type` at /name" in done.err
    groups = json.loads(saved("x", "").with_name("suite.json").read_text())
    (case,) = (t for g in groups for t in g["tests"] if "API's example" in t["description"])
    assert (case["entry"], case["valid"]) == ("POST /it request", False)
