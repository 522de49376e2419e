"""What the contract makes of one request or response, and the words for it."""

import json

import pytest

from api_builders import COUNT, TEXT, api, body, gives, record
from recordings import CARD, JSON, PAYMENT, freight, load
from samewise.oracle.http.messages import Request, Response
from samewise.traffic.judging import judge_request, judge_response

TYPED = (("Content-Type", JSON),)
GET_PAYMENT = "GET /payments/{payment_id}"
NULL = {"type": "null"}
CAT = record("kind", "lives", kind={"const": "cat"}, lives=COUNT, mood={"enum": ["calm", "wild"]})
DOG = record("kind", kind={"const": "dog"}, bark=TEXT)
RULE = {"id": "even", "rule": "self.n % 2 == 0", "message": "sold in pairs"}


def said(judgement):
    return sorted(finding.sentence.partition(", ")[2] for finding in judgement.findings)


def answer(contract, text, headers=TYPED, operation="POST /jars", **options):
    data = text if isinstance(text, bytes) else text.encode()
    return judge_response(contract, operation, Response(200, headers, data), **options)


@pytest.mark.parametrize(
    ("change", "wanted"),
    [
        ({"id": 2**63 - 1}, []),
        ({"id": 2**63}, ["/body/id does not fit the format int64"]),
        ({"fee": "1.50"}, ["/body/fee is a string, and should be a number"]),
        ({"id": 1.5}, ["/body/id is a number with a fraction, and should be an integer"]),
        ({"created_at": "today"}, ["/body/created_at does not have the format date-time"]),
        ({"metadata": {"a": 1, "b": 2}}, ["/body/metadata/* is a number, and should be a string"]),
        ({"method": {"type": "bank_transfer"}}, ["/body/method/iban is missing"]),
        ({"method": {"type": "cash"}}, ['/body/method/type should be "card" or "bank_transfer"']),
        ({"method": {"token": "tok_a", "last4": "4242"}}, ["/body/method/type is missing"]),
        (
            {"method": CARD | {"cvc": "123", "last4": 4242}},
            [
                "/body/method/cvc is writeOnly, and must not be sent back",
                "/body/method/last4 is a number, and should be a string",
            ],
        ),
    ],
)
def test_a_payment_is_judged_by_its_schema(change, wanted):
    found = answer(freight(), json.dumps(PAYMENT | change), operation=GET_PAYMENT)
    assert (said(found), found.is_valid) == (wanted, not wanted)


@pytest.mark.parametrize(
    ("schema", "text", "wanted"),
    [
        (COUNT, str(2**80), []),
        (COUNT | {"format": "int32"}, str(2**31), ["/body does not fit the format int32"]),
        ({"anyOf": [COUNT | {"format": "int32"}, COUNT]}, str(2**31), []),
        ({"multipleOf": 0.01}, "12345678901234567.89", []),
        ({"multipleOf": 0.01}, "12345678901234567.891", ["/body is not a multiple of 0.01"]),
        ({"anyOf": [COUNT, NULL]}, '"1"', ["/body is a string, and should be an integer or null"]),
        ({"anyOf": [CAT, NULL]}, '{"kind": "cat"}', ["/body/lives is missing"]),
        (
            {"oneOf": [DOG, CAT]},
            '{"kind": "cat", "lives": 9, "bark": "", "mood": "odd"}',
            ['/body/mood should be "calm" or "wild"'],
        ),
        ({"oneOf": [{"const": 1}, {"const": 2}]}, "3", ["/body should be 1 or 2"]),
        (
            {"oneOf": [COUNT, {"minimum": 0}]},
            "3",
            ["/body fits more than one of its alternatives, and should fit exactly one"],
        ),
        (
            record(a=TEXT) | {"additionalProperties": False},
            '{"a": "", "debug": 1, "u_81723": 1}',
            ["/body/* is not declared", "/body/debug is not declared"],
        ),
        (
            {"allOf": [record(a=TEXT)], "unevaluatedProperties": False},
            '{"a": "", "b": 1}',
            ["/body/b is not declared"],
        ),
        ({"items": record("a")}, "[{}, {}]", ["/body/*/a is missing"]),
        (
            record("n", n=COUNT) | {"x-invariants": [RULE]},
            '{"n": 3}',
            ["/body breaks the rule even: sold in pairs"],
        ),
        (record(pin={"type": ["string", "null"], "writeOnly": True}), '{"pin": null}', []),
        (TEXT, "{", ["/body cannot be parsed"]),
        (TEXT, "", ["/body is missing"]),
    ],
)
def test_a_fault_is_named_where_it_lies(saved, schema, text, wanted):
    found = answer(load(saved("api.json", gives(_200=body(schema)))), text)
    assert (said(found), found.is_valid) == (wanted, not wanted)


def test_a_media_type_is_judged_even_where_the_body_is_not_known():
    unknown = {"/body": "too large"}
    html = answer(freight(), "", (("content-type", "text/html"),), GET_PAYMENT, unknown=unknown)
    assert said(html) == ["/body is text/html, and should be application/json"]
    right = answer(freight(), "", TYPED, GET_PAYMENT, unknown=unknown)
    assert (right.findings, right.unjudged) == ({}, ("too large",))


@pytest.mark.parametrize("others", [{}, {JSON: {"schema": record("a")}}])
def test_xml_is_neither_a_fault_nor_a_pass(saved, others):
    media = {"application/xml": {"schema": record("a")}} | others
    contract = load(saved("api.json", gives(_200={"description": "", "content": media})))
    found = answer(contract, "<a/>", (("content-type", "application/xml"),))
    assert (found.findings, found.is_valid) == ({}, False)


def test_a_body_is_read_in_its_charset(saved):
    contract = load(saved("api.json", gives(_200=body({"const": "é"}))))
    assert answer(contract, b'"\xe9"', (("content-type", f"{JSON}; charset=latin-1"),)).is_valid
    assert said(answer(contract, b'"\xe9"')) == ["/body cannot be parsed"]


def test_each_item_of_a_stream_is_judged(saved):
    contract = load(saved("api.json", gives(_200=body(COUNT, "application/jsonl"))))
    found = answer(contract, "1\n[]\nnull\n", (("content-type", "application/jsonl"),))
    assert [finding.pointer for finding in found.findings] == ["/body/*"] * 2


def test_a_status_takes_its_own_response_then_its_range_and_then_the_default(saved):
    responses = {
        "404": body({"const": 1}),
        "4XX": body({"const": 2}),
        "default": body({"const": 3}),
    }
    contract = load(saved("api.json", api(responses=responses)))
    for status, right in ((404, b"1"), (409, b"2"), (500, b"3")):
        texts = (b"1", b"2", b"3")
        judged = (judge_response(contract, "POST /jars", Response(status, TYPED, t)) for t in texts)
        assert [each.is_valid for each in judged] == [text == right for text in texts]


@pytest.mark.parametrize(
    ("method", "target", "sentence"),
    [
        ("GET", "/payments?limit=101", "In the request, /query/limit is greater than 100"),
        (
            "GET",
            "/payments?limit=1&limit=2",
            "In the request, /query/limit is given more than once",
        ),
        ("POST", "/shipments", "In the request, /body is missing"),
        ("PUT", "/payments/7", "The path /payments/{payment_id} has no PUT operation"),
        ("GET", "/invoices/in_81723/pdf?a=b", "No operation has the path /invoices/*/pdf"),
    ],
)
def test_a_request_is_judged(method, target, sentence):
    found = judge_request(freight(), Request(method, target))
    assert [finding.sentence for finding in found.findings] == [sentence]


def test_what_the_wire_leaves_open_is_not_judged(saved):
    document = api("/{a}x")
    document["paths"]["/x{b}"] = document["paths"]["/{a}x"]
    found = judge_request(load(saved("api.json", document)), Request("POST", "/xyx"))
    assert (found.findings, found.is_valid) == ({}, False)
