"""Generated Python as the types of a real FastAPI service."""

import importlib
import json
import sys
from typing import Annotated

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient
from jsonschema import Draft202012Validator
from pydantic import BaseModel, ValidationError

import samewise
from toolkit import SHOP

EVENT = json.loads((SHOP / "event.json").read_bytes())
ORDER = EVENT["order"]


@pytest.fixture(scope="module", params=[1, 2])
def shop(tmp_path_factory, request):
    folder, settings = tmp_path_factory.mktemp("shop"), samewise.Settings(edition=request.param)
    samewise.generate(
        SHOP / "order_event.yaml", languages=["python"], settings=settings, out=folder
    )
    name = f"shop{request.param}"
    (folder / "python" / "order_event").rename(folder / name)
    sys.path.insert(0, str(folder))
    yield importlib.import_module(name)
    sys.path.remove(str(folder))


@pytest.fixture(scope="module")
def client(shop):
    app, event_type = FastAPI(), Annotated[shop.OrderEvent, shop.OrderEventCodec]

    @app.post("/orders")
    def create(order: shop.Order) -> shop.Order:
        assert isinstance(order, shop.Order)
        return order

    @app.post("/batch")
    def batch(orders: list[shop.Order]) -> list[shop.Order]:
        return orders

    @app.post("/events")
    def publish(event: event_type) -> event_type:
        return event

    return TestClient(app)


def faults(response):
    assert response.status_code == 422
    return {("/".join(map(str, e["loc"])), e["type"]) for e in response.json()["detail"]}


def test_a_round_trip_loses_nothing_and_adds_nothing(client):
    address = {"line1": "1 Way", "line2": None, "city": "Ely", "country": "GB", "floor": [2]}
    order = ORDER | {"ship_to": address, "shipped_at": "2026-03-02T10:00:00.123456789+01:00"}
    assert client.post("/orders", json=order).json() == order
    assert client.post("/batch", json=[ORDER, order]).json() == [ORDER, order]
    assert client.post("/events", json=EVENT).json() == EVENT


def test_our_checks_judge(client):
    assert faults(client.post("/orders", json=ORDER | {"priority": -5, "note": None})) == {
        ("body/priority", "minimum"),
        ("body/note", "type"),
    }
    other = ORDER | {"total": {"amount_minor": 1, "currency": "EUR"}}
    assert faults(client.post("/batch", json=[ORDER, other])) == {("body/1", "one-currency")}


def test_each_cause_has_a_place(client):
    found = faults(client.post("/events", json=json.loads((SHOP / "bad_event.json").read_bytes())))
    assert found - {("body/order/customer/email", "format")} == {
        ("body/order", "required"),
        ("body/order/status", "enum"),
        ("body/order/lines/0/quantity", "minimum"),
        ("body/order/payment/last4", "pattern"),
    }


def test_the_docs_show_the_schema(client):
    api = client.get("/openapi.json").json()
    body = api["paths"]["/orders"]["post"]["requestBody"]["content"]["application/json"]["schema"]
    assert body == {"$ref": "#/components/schemas/Order"}
    assert api["components"]["schemas"]["Money"]["description"] == "An amount in minor units."
    validator = Draft202012Validator(body | {"components": api["components"]})
    assert (validator.is_valid(ORDER), validator.is_valid(ORDER | {"priority": 9})) == (True, False)


def test_a_model_is_a_field_of_a_pydantic_model(shop):
    class Refund(BaseModel):
        amount: shop.Money

    text = '{"amount":{"amount_minor":5,"currency":"USD","why":1}}'
    assert Refund.model_validate_json(text).model_dump_json() == text
    with pytest.raises(ValidationError, match=r"amount\.amount_minor"):
        Refund(amount=shop.Money(amount_minor=-1, currency=shop.Currency.USD))
