"""Folders, neighbours by `$id`, namesakes, YAML documents, and an API of several files."""

import json
from pathlib import Path

import pytest

from apis import api, body, record

MONEY = record("cents", cents={"type": "integer"})


def packages(language="go"):
    return sorted(path.name for path in Path("generated", language).iterdir())


def test_a_folder_means_the_schemas_in_it(cli, saved):
    saved("in/order.json", record(total={"$ref": "parts/money.json"}))
    saved("in/parts/money.json", MONEY)
    saved("in/example.json", {"total": {"cents": 1}, "type": "order"})
    assert cli("generate", "in", "--lang=go").status == 0
    assert packages() == ["money", "order"]


@pytest.mark.parametrize("base", ["https://example.com/", "", "urn:shop:"])
def test_files_find_each_other_by_id(cli, saved, base):
    saved("a.json", {"$id": f"{base}orders/order", **record(total={"$ref": f"{base}common/money"})})
    saved("b.json", {"$id": f"{base}common/money", **MONEY})
    assert cli("generate", "a.json", "b.json", "--lang=go").status == 0
    assert "Cents int64" in Path("generated/go/a/models.go").read_text()


@pytest.mark.parametrize("order", [1, -1])
def test_namesakes_are_named_from_their_folders(cli, saved, order):
    paths = [saved("v1/order.json", MONEY), saved("v2/order.json", {"type": "string"})]
    assert cli("generate", *paths[::order], "--lang=go").status == 0
    assert packages() == ["v1_order", "v2_order"]
    assert "Cents" in Path("generated/go/v1_order/models.go").read_text()


def test_documents_may_be_yaml(cli, saved):
    Path("two.yaml").write_text("cents: 1\n---\ncents: no\n")
    done = cli("validate", saved("money.json", MONEY), "two.yaml")
    assert done.out == "two.yaml:1: valid\ntwo.yaml:3: /cents: must be an integer [type]\n"


def test_the_bundle_of_an_api_of_several_files_is_read_as_the_api(cli, saved):
    document = api({"$ref": "parts/money.json"}, Price={"$ref": "parts/all.json#/Price"})
    document["paths"]["/more"] = {"$ref": "parts/more.json"}
    saved("api.json", document)
    saved("parts/money.json", MONEY)
    saved("parts/all.json", {"Price": record(net={"$ref": "money.json"})})
    saved("parts/more.json", {"get": {"responses": {"200": body({"$ref": "all.json#/Price"})}}})
    assert cli("vendor", "api.json", "--lang=typescript", "--to=lib").status == 0
    assert cli("diff", "api.json", "lib/api/schema.json", "--fail-on=refuses,admits").status == 0
    listed = cli("entries", "api.json", "--format=json").out
    Path("parts").rename("gone")
    assert json.loads(cli("entries", "lib/api/schema.json", "--format=json").out) == json.loads(
        listed
    )
    for cents, status in ((1, 0), ("1", 1)):
        sent = saved("sent.json", {"net": {"cents": cents}})
        assert (
            cli("validate", "lib/api/schema.json", sent, "--entry=GET /more 200").status == status
        )
