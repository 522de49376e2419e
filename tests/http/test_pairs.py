"""Every language's client calls every language's server."""

import pytest
from ruamel.yaml import YAML

from http_programs import EXPECTED
from http_scenario import HERE
from toolkit import FREIGHT

pytestmark = pytest.mark.slow
PROBLEM = {"title": "No such thing", "status": 404}


def test_no_operation_is_left_out():
    files = FREIGHT / "api" / "openapi.yaml", HERE / "overlay.yaml"
    items = [item for file in files for item in YAML().load(file)["paths"].values()]
    operations = [it for item in items for key, it in item.items() if key != "parameters"]
    assert {operation["operationId"] for operation in operations} == set(EXPECTED)


def test_every_operation(freight_client, freight_server):
    found = {}
    for name, expected in EXPECTED.items():
        outcome = freight_client.call(name, freight_server.url, expected["number"])
        found[name] = freight_server.calls(), outcome
    assert found == {
        name: ([{"op": name, **expected["handled"]}], expected["outcome"])
        for name, expected in EXPECTED.items()
    }


def test_declared_failures_are_typed(freight_client, freight_server):
    for operation, status in (("getPayment", 404), ("createRefund", 409)):
        outcome = freight_client.call(operation, freight_server.url, status)
        assert outcome == {"error": "declared", "status": status, "body": PROBLEM}


def test_a_stream_that_the_server_aborts_does_not_look_finished(freight_client, freight_server):
    outcome = freight_client.call("watchShipment", freight_server.url, 1_000_000)
    assert "error" in outcome
    # A client may learn of the broken connection before it has read what came earlier.
    assert [item["id"] for item in outcome.get("items", [])] in ([], ["1000000"])
