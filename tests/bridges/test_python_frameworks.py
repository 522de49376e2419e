"""Generated Python as pydantic, FastAPI and other libraries meet it."""

import copy
import dataclasses
import datetime
import json
import pickle
import sqlite3
import sys
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any
from uuid import UUID

import orjson
import pydantic
import pytest
from fastapi import FastAPI, Query
from fastapi.encoders import jsonable_encoder
from fastapi.testclient import TestClient
from jsonschema import Draft202012Validator
from pydantic import BaseModel, Field, TypeAdapter

import samewise
from samewise.targets.registry import IN_PROCESS
from toolkit import FREIGHT, write_json

pytestmark = pytest.mark.slow

ORDER = Path(__file__).with_name("python") / "bridges.schema.json"
CARD = {"type": "card", "token": "tok_a", "last4": "4242"}
PAYMENT = {
    "id": 2**63 - 1,
    "status": "pending",
    "amount": {"amount": "19.90", "currency": "USD"},
    "method": CARD,
    "created_at": "2026-03-01T10:00:00.123Z",
}
WITH_CODE = PAYMENT | {"method": CARD | {"cvc": "7319"}}
TEXT = {"type": "string"}


def record(*required, **members):
    return {"type": "object", "required": [*required], "properties": members}


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


ZOO = {
    "openapi": "3.1.0",
    "info": {"title": "Zoo", "version": "1"},
    "components": {
        "schemas": {
            "Cat": record("petType", petType=TEXT, nickName={"type": ["string", "null"]}),
            "Dog": record("petType", petType=TEXT),
            "Pet": {
                "oneOf": [ref("Cat"), ref("Dog")],
                "discriminator": {"propertyName": "petType"},
            },
            "Zoo": record(
                allPets={"type": "array", "items": ref("Pet")},
                byName={"type": "object", "additionalProperties": {"type": ["string", "null"]}},
            ),
            "Id": {"type": "integer", "format": "int64"},
            "Rate": {"type": "number", "format": "decimal"},
            "Flag": {"type": "boolean"},
        }
    },
}


def load(name, schema, **options):
    settings = samewise.Settings(edition=2, **options)
    files = samewise.generate(schema, languages=["python"], settings=settings)
    return IN_PROCESS.load(name, {path.split("/")[-1]: text for path, text in files.items()})


@pytest.fixture(scope="module")
def shop():
    return load("bridged_order", ORDER)


@pytest.fixture(scope="module")
def freight():
    return load("bridged_freight", FREIGHT / "api" / "openapi.yaml")


@pytest.fixture(scope="module")
def zoo(tmp_path_factory):
    return load("bridged_zoo", write_json(tmp_path_factory.mktemp("zoo") / "zoo.json", ZOO))


def served(value, **options):
    """What FastAPI sends for a handler that returns the value."""
    app = FastAPI()
    app.get("/", **options)(lambda: value)
    return TestClient(app).get("/").json()


def echoing(held):
    app = FastAPI()

    @app.post("/")
    def echo(body: held) -> held:
        return body

    return TestClient(app)


def post_text(client, text):
    return client.post("/", content=text, headers={"content-type": "application/json"})


@pytest.mark.parametrize(
    ("filters", "wanted"),
    [
        ({"exclude": {"note", "pay"}}, {"id": "a", "tags": ["x", "y"], "more": 1}),
        ({"include": {"id", "more"}}, {"id": "a", "more": 1}),
        ({"include": {"pay": {"n"}, "tags": {-1}}}, {"pay": {"n": 1}, "tags": ["y"]}),
        ({"include": {"pay"}, "exclude": {"pay": {"n": True}}}, {"pay": {"kind": "card"}}),
        ({"exclude_none": True, "exclude": {"pay", "tags", "extras"}}, {"id": "a"}),
        ({"include": set()}, {}),
    ],
)
def test_filters_choose_the_members(shop, filters, wanted):
    order = shop.decode(
        '{"id":"a","note":null,"pay":{"kind":"card","n":1},"tags":["x","y"],"more":1}'
    )
    options = {f"response_model_{name}": x for name, x in filters.items()}
    assert served(order, response_model=shop.Order, **options) == wanted
    assert TypeAdapter(shop.Order).dump_python(order, **filters) == wanted
    assert json.loads(TypeAdapter(Any).dump_json(order, **filters)) == wanted
    assert jsonable_encoder(order, **filters) == wanted


@pytest.mark.parametrize(("pets", "nick"), [("all_pets", "nick_name"), ("allPets", "nickName")])
def test_a_filter_names_a_field_or_its_key_at_any_depth(zoo, pets, nick):
    holder = pydantic.create_model("Holder", zoo=(zoo.Zoo, ...))
    cat = {"petType": "Cat"}
    held = holder(zoo={"allPets": [cat | {"nickName": "T"}, cat | {"nickName": None}]})
    exclude = {"zoo": {pets: {"__all__": {nick}}}}
    assert held.model_dump(exclude=exclude) == {"zoo": {"allPets": [cat, cat]}}
    include = {"zoo": {pets: {0: {nick}}}}
    assert held.model_dump(include=include) == {"zoo": {"allPets": [{"nickName": "T"}]}}


def test_exclude_none_keeps_the_nulls_of_a_map_as_pydantic_does(zoo):
    adapter, cat = TypeAdapter(zoo.Zoo), {"petType": "Cat"}
    held = adapter.validate_python({"allPets": [cat | {"nickName": None}], "byName": {"a": None}})
    assert adapter.dump_python(held, exclude_none=True) == {"allPets": [cat], "byName": {"a": None}}


def test_a_model_is_its_json_where_no_annotation_names_it(shop, freight):
    @dataclasses.dataclass
    class Box:
        held: Any

    order = {"id": "a", "at": "2026-03-01T10:00:00.123456789Z", "_salt": 1}
    for model, plain in (
        (shop.OrderCodec.from_value(order), order),
        (freight.PaymentCodec.from_value(PAYMENT), PAYMENT),
    ):
        assert served(model) == plain
        assert served({"held": [model]}) == {"held": [plain]}
        assert served(Box(model)) == {"held": plain}
        for annotation in (dict, dict[str, Any], Any):
            assert served({"held": model}, response_model=annotation) == {"held": plain}
        holder = pydantic.create_model("Holder", held=(type(model), ...))(held=model)
        assert holder.model_dump(serialize_as_any=True) == {"held": plain}
        assert served(holder, response_model=type(holder)) == {"held": plain}


def test_orjson_refuses_a_model_and_nothing_writes_unset(shop):
    order = shop.Order(id="a")
    with pytest.raises(TypeError, match="Order"):
        orjson.dumps({"order": order})
    assert orjson.dumps(order, default=shop.OrderCodec.to_value) == b'{"id":"a"}'
    for write in (orjson.dumps, TypeAdapter(Any).dump_json, served):
        with pytest.raises((TypeError, ValueError)):
            write({"note": order.note})
    assert pickle.loads(pickle.dumps(order)).note is copy.deepcopy(shop.UNSET) is shop.UNSET


def test_a_model_is_still_a_dataclass(shop):
    card = shop.Card(n=1)
    assert dataclasses.is_dataclass(card) and dataclasses.replace(card, n=2) == shop.Card(n=2)
    assert [field.name for field in dataclasses.fields(shop.Card)] == ["kind", "n", "extras"]


def test_no_hook_reaches_asdict_or_a_dataclass_that_extends_a_model(shop):
    @dataclasses.dataclass
    class Mine(shop.Card):
        pass

    fields = {"kind": "card", "n": 1, "extras": {}}
    assert dataclasses.asdict(shop.Card(n=1)) == fields
    assert jsonable_encoder(Mine(n=1)) == fields


def test_no_hook_reaches_the_keys_that_fastapi_drops_from_an_untyped_pydantic_model(shop):
    holder = pydantic.create_model("Holder", held=(shop.Cash, ...))
    assert served(holder(held={"kind": "cash", "_salt": 1})) == {"held": {"kind": "cash"}}


def test_a_422_has_none_of_the_input(freight):
    client = echoing(freight.Payment)
    for body in (WITH_CODE | {"id": "7319"}, PAYMENT | {"method": CARD | {"cvc": "7319x"}}):
        refusal = client.post("/", json=body)
        assert refusal.status_code == 422 and "7319" not in refusal.text
    for text in ('{"id":NaN,"x":"7319"}', '{"id":7319e999}', '["7319\\ud800"]'):
        refusal = post_text(client, text)
        assert refusal.status_code == 422 and "7319" not in refusal.text
    refusal = echoing(freight.PaymentPatch).post("/", json={f"k{n}": 0 for n in range(1000)})
    assert refusal.status_code == 422 and len(refusal.content) < 15_000


def test_no_hook_reaches_an_error_of_pydantic_s_own(freight):
    method = Annotated[freight.PaymentMethod, Field(discriminator="type")]
    with pytest.raises(pydantic.ValidationError) as caught:
        TypeAdapter(method).validate_python({"type": "cheque"})
    assert [error["input"] for error in caught.value.errors()] == [{"type": "cheque"}]


def test_scalars_and_enums_are_parameters(shop, zoo):
    app, qty_type = FastAPI(), Annotated[shop.Qty, shop.QtyCodec]

    @app.get("/{level}/{id}")
    def find(
        level: shop.Level,
        id: Annotated[zoo.Id, zoo.IdCodec],
        qty: qty_type = 1,
        rate: Annotated[zoo.Rate, zoo.RateCodec] = Decimal(1),
        flag: Annotated[zoo.Flag, zoo.FlagCodec] = False,
        sku: Annotated[shop.Sku, shop.SkuCodec] = "A",
        status: shop.Status = shop.Status.OPEN,
        more: Annotated[list[qty_type] | None, Query()] = None,
        levels: Annotated[list[shop.Level] | None, Query()] = None,
    ):
        return repr([level.name, id, qty, rate, flag, sku, status.name, more, levels])

    client = TestClient(app)
    query = (
        "qty=5&rate=90071992547409.930&flag=true&sku=B&status=in-progress&more=2&more=3&levels=1"
    )
    assert client.get(f"/2/9007199254740993?{query}").json() == (
        "['VALUE_2', 9007199254740993, 5, Decimal('90071992547409.930'), True, 'B', "
        "'IN_PROGRESS', [2, 3], [<Level.VALUE_1: 1>]]"
    )
    errors = client.get("/3/x?qty=0&sku=12&status=shut&more=0").json()["detail"]
    assert {error["loc"][1]: error["type"] for error in errors} == {
        "level": "enum",
        "id": "type",
        "qty": "minimum",
        "sku": "pattern",
        "status": "enum",
        "more": "minimum",
    }
    assert {"Level", "Qty", "Status"} <= set(app.openapi()["components"]["schemas"])


def test_a_body_s_string_is_no_number(shop):
    qty = Annotated[shop.Qty, shop.QtyCodec]
    client = echoing(pydantic.create_model("Line", qty=(qty, ...), level=(shop.Level, ...)))
    assert client.post("/", json={"qty": 5, "level": 1}).json() == {"qty": 5, "level": 1}
    for wrong in ({"qty": "5", "level": "1"}, {"qty": True, "level": True}):
        errors = client.post("/", json=wrong).json()["detail"]
        assert {error["loc"][1] for error in errors} == {"qty", "level"}


def test_enums_and_scalars_are_keys(shop):
    counts = echoing(dict[shop.Status, int])
    assert counts.post("/", json={"in-progress": 1}).json() == {"in-progress": 1}
    assert counts.post("/", json={"IN_PROGRESS": 1}).status_code == 422
    # An integer's key is a string, and nothing says that it is a key.
    assert echoing(dict[shop.Level, int]).post("/", json={"1": 1}).status_code == 422
    stock = echoing(dict[Annotated[shop.Sku, shop.SkuCodec], int])
    assert stock.post("/", json={"A": 1}).json() == {"A": 1}
    assert stock.post("/", json={"a": 1}).status_code == 422


@pytest.mark.parametrize("tag", ["pet_type", "petType"])
def test_a_discriminator_chooses_the_class(zoo, tag):
    class Home(BaseModel):
        pet: zoo.Cat | zoo.Dog = Field(discriminator=tag)

    assert Home(pet={"petType": "Dog"}).pet == zoo.Dog(pet_type="Dog")
    home = Home(pet=zoo.Cat(pet_type="Cat"))
    assert home.model_dump_json(warnings="error") == '{"pet":{"petType":"Cat"}}'
    mapping = Home.model_json_schema()["properties"]["pet"]["discriminator"]
    assert mapping == {
        "propertyName": "petType",
        "mapping": {"Cat": "#/$defs/Cat", "Dog": "#/$defs/Dog"},
    }
    with pytest.raises(pydantic.ValidationError, match=r"pet\.Cat\.nickName"):
        Home(pet={"petType": "Cat", "nickName": 1})


def test_a_codec_goes_together_with_a_field_s_options(shop):
    pay = Annotated[shop.Pay, shop.PayCodec, Field(discriminator="kind")]
    assert TypeAdapter(pay).validate_python({"kind": "cash"}) == shop.Cash()

    class Line(BaseModel):
        qty: Annotated[shop.Qty, shop.QtyCodec] = Field(le=10)
        status: shop.Status = Field(shop.Status.OPEN, strict=True)

    assert Line(qty=10).model_dump() == {"qty": 10, "status": shop.Status.OPEN}
    for qty, message in ((0, "at least 1"), (11, "less than or equal to 10")):
        with pytest.raises(pydantic.ValidationError, match=message):
            Line(qty=qty)


def test_no_hook_reaches_an_alias_that_lacks_its_codec(shop):
    assert TypeAdapter(shop.Qty).validate_python(0) == 0


def test_the_served_api_has_the_source_s_names_and_discriminators(freight):
    app = FastAPI()

    @app.post("/payments")
    def create(
        payment: freight.PaymentRequest, status: freight.PaymentStatus
    ) -> freight.PaymentResponse:
        raise NotImplementedError

    @app.put("/payments")
    def replace(payment: freight.Payment) -> freight.Payment:
        raise NotImplementedError

    components = app.openapi()["components"]
    schemas = components["schemas"]
    assert set(schemas) - {"HTTPValidationError", "ValidationError"} == {
        *("BankTransfer", "Card", "CardResponse", "Currency", "Money", "Payment"),
        *("PaymentCaptureMode", "PaymentMethod", "PaymentMethodResponse", "PaymentRequest"),
        *("PaymentResponse", "PaymentStatus"),
    }
    assert schemas["PaymentMethod"]["oneOf"] == [ref("Card"), ref("BankTransfer")]
    mapping = {"card": ref("Card")["$ref"], "bank_transfer": ref("BankTransfer")["$ref"]}
    assert schemas["PaymentMethod"]["discriminator"] == {"propertyName": "type", "mapping": mapping}
    validator = Draft202012Validator(ref("Payment") | {"components": components})
    assert validator.is_valid(PAYMENT) and not validator.is_valid(PAYMENT | {"status": "lost"})


def test_a_response_never_has_the_card_code(freight):
    payment, codec = freight.PaymentCodec.from_value(WITH_CODE), freight.PaymentResponseCodec
    response = codec.from_value(payment)
    assert (type(response.method), response.method.extras) == (freight.CardResponse, {})
    smuggled = [
        payment,
        WITH_CODE,
        dataclasses.replace(response, method=payment.method),
        dataclasses.replace(
            response, method=dataclasses.replace(response.method, extras={"cvc": "1"})
        ),
    ]
    for value in smuggled:
        assert json.loads(codec.encode(value)) == codec.to_value(value) == PAYMENT
        assert served(value, response_model=freight.PaymentResponse) == PAYMENT
    assert served(smuggled[2]) == served(smuggled[3]) == PAYMENT
    either = TypeAdapter(freight.PaymentResponse | freight.Payment)
    assert either.validate_python(payment) is payment


@pytest.mark.parametrize("literal", ["19.99", "1234567890123.45", "12345678901234567890123"])
def test_a_decimal_and_a_long_id_cross_fastapi_exactly(freight, literal):
    text = f'{{"id":9007199254740993,"amount":{literal},"currency":"USD","booked_on":"2026-03-01"}}'
    assert post_text(echoing(freight.LedgerEntry), text).text == text


@pytest.mark.parametrize("literal", ["90071992547409.93", "12345678901234567.89"])
def test_a_decimal_that_a_float_would_change_fails_loudly(freight, shop, literal):
    text = f'{{"id":1,"amount":{literal},"currency":"USD","booked_on":"2026-03-01"}}'
    errors = post_text(echoing(freight.LedgerEntry), text).json()["detail"]
    assert [error["loc"] for error in errors] == [["body", "amount"]]
    for model in (freight.LedgerEntryCodec.decode(text), shop.decode(text.replace(":1,", ':"a",'))):
        for options in ({}, {"response_model": type(model)}, {"response_model": Any}):
            with pytest.raises(ValueError, match="/amount: would be rounded to a float"):
                served(model, **options)


def test_no_hook_reaches_the_digits_that_a_float_does_not_show(freight):
    client, rest = echoing(freight.LedgerEntry), '"currency":"USD","booked_on":"2026-03-01"}'
    sent = post_text(client, '{"id":1,"amount":1.50,"fx_rate":0.10000000000000000001,' + rest)
    assert sent.text == '{"id":1,"amount":1.5,"fx_rate":0.1,' + rest


def test_native_values_are_of_the_standard_classes_and_keep_their_text():
    shop = load("bridged_natives", ORDER)
    uid = "6FF15865-03B9-46A1-B980-11A243AD7B4A"
    for at in ("00.123Z", "00.123456789+01:00", "00+00:00", "00-00:00", "60z"):
        text = f'{{"id":"a","at":"2016-12-31T23:59:{at}","uid":"{uid}"}}'
        order = shop.decode(text)
        assert (type(order.at), type(order.uid)) == (datetime.datetime, UUID)
        assert orjson.loads(orjson.dumps([order.at, order.uid])) == [
            order.at.isoformat(),
            uid.lower(),
        ]
        for same in (order, copy.deepcopy(order), pickle.loads(pickle.dumps(order))):
            assert shop.encode(same) == text
    order = shop.decode('{"id":"a","at":"2026-03-01T10:00:00.123Z"}')
    stored = sqlite3.connect(":memory:").execute("select ?", [order.at]).fetchone()
    assert stored == ("2026-03-01 10:00:00.123000+00:00",)
    assert (order.at.tzinfo, f"{order.at:%Z}") == (datetime.UTC, "UTC")
    order.at += datetime.timedelta(days=1)
    assert shop.encode(order) == '{"id":"a","at":"2026-03-02T10:00:00.123000Z"}'


def test_a_package_leaves_nothing_on_sys(shop):
    assert shop.decode('{"id":"a","any":0.10000000000000000001}').any == 0.1
    assert [name for name in vars(sys) if "samewise" in name] == []
