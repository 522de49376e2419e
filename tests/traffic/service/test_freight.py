"""A whole run against a stateful service: when it is faithful, and when it has slips."""

import copy

import pytest

from freight_service import TOKEN, Freight, operations, validator
from services import conform, serving
from toolkit import FREIGHT

pytestmark = pytest.mark.slow

SLIPS = {
    "the list leaks the cvc": "leaked-member /body/data/*/method/cvc writeOnly",
    "a patched payment leaks the cvc": "leaked-member /body/method/cvc writeOnly",
    "an id goes through a double": "lost-digits /body/id format",
    "an amount is stored as a double": "lost-digits /body/data/*/amount format",
    "a fee is not rounded": "invalid-response /body/fee multipleOf",
    "a transfer has an unlisted status": "invalid-response /body/status enum",
    "a rate is written as a string": "invalid-response /body/fx_rate type",
    "a label is base64url": "invalid-response /body/label_pdf format",
    "a later page has no cursor": "invalid-response /body/next_cursor required",
    "a shipment is text": "invalid-response /body contentType",
    "a reason is unknown": "refused-valid /body/reason enum",
    "a cursor is trusted": "server-error /query/cursor given",
    "a city is taken for ASCII": "server-error /body/to/city type",
    "a null description is measured": "server-error",
    "only cards are refunded": "server-error",
    "cancelShipment expects its id to exist": "server-error /path/shipment_id deleted",
    "listEntries needs no token": "accepted-without-credentials",
}
_BOUNDS = {"minimum": -1, "exclusiveMinimum": -1, "minLength": -1, "minItems": -1}
_BOUNDS |= {"maximum": 1, "maxLength": 1, "maxProperties": 1}
_ASSERTIONS = {*_BOUNDS, "pattern", "enum", "const", "multipleOf", "format", "type"}


def run(service, *flags):
    with serving(service) as served:
        token = f"--header=Authorization: Bearer {TOKEN}"
        return conform("freightpay", served.url, "--method=all", token, *flags, cwd=FREIGHT)


@pytest.fixture(scope="module")
def faithful():
    return (service := Freight()), run(service, "--seed=1")


def test_a_faithful_service_is_reached_in_full_with_no_false_alarm(faithful):
    _, done = faithful
    assert (done.status, done.report["causes"], done.unreached) == (0, [], set())
    assert done.report["exchanges"]["passed"] > 700


def _bends(schema, *, is_text):
    """Each one-line slip in what a subschema asserts, as its words and the bent subschema."""
    for keyword in sorted(_ASSERTIONS.intersection(schema)):
        yield f"no {keyword}", {key: value for key, value in schema.items() if key != keyword}
    for keyword, outward in _BOUNDS.items():
        if keyword in schema:
            yield f"a looser {keyword}", schema | {keyword: schema[keyword] + outward}
            yield f"a tighter {keyword}", schema | {keyword: schema[keyword] - outward}
    for value in schema.get("enum", ()):
        yield f"not {value}", schema | {"enum": [x for x in schema["enum"] if x != value]}
    for anchor in "^$" if "pattern" in schema else "":
        yield f"no {anchor}", schema | {"pattern": schema["pattern"].strip(anchor)}
    for name in schema.get("properties", ()):
        flipped = sorted({*schema.get("required", ())} ^ {name})
        yield f"`required` is wrong about {name}", schema | {"required": flipped}
    if "properties" in schema and not is_text:
        is_open = schema.get("additionalProperties", True)
        yield "the wrong additionalProperties", schema | {"additionalProperties": not is_open}
    if "type" in schema and not is_text:
        types = {schema["type"]} if isinstance(schema["type"], str) else {*schema["type"]}
        coerced = {"integer": "number", "number": "string", "boolean": "string"}
        for other in ("null", *(coerced[name] for name in types if name in coerced)):
            if "enum" not in schema:
                yield f"wrong about {other}", schema | {"type": sorted(types ^ {other})}


def _subschemas(schema, path=()):
    yield path, schema
    inner = [(("properties", name), each) for name, each in schema.get("properties", {}).items()]
    inner += [(("oneOf", n), each) for n, each in enumerate(schema.get("oneOf", ()))]
    inner += [((key,), schema.get(key)) for key in ("items", "additionalProperties")]
    for steps, each in inner:
        if isinstance(each, dict):
            yield from _subschemas(each, path + steps)


def _is_the_same_on_the_wire(path, words, schema):
    """Whether no request could tell the bent subschema from the true one."""
    is_text = "body" not in path
    if words == "no type":
        return "enum" in schema or (is_text and schema["type"] in ("string", "array", "object"))
    if words == "no format":
        return "pattern" in schema or schema["type"] == "number"
    return words.endswith("_id")


def test_some_request_tells_each_bent_schema_from_the_true_one(faithful):
    service, missed, count = faithful[0], [], 0
    for name, (*_, whole) in operations().items():
        calls, true = [call for own, call in service.calls if own == name], validator(whole)
        verdicts = [*map(true.is_valid, calls)]
        for path, schema in _subschemas(whole):
            for words, bent in _bends(schema, is_text="body" not in path):
                if not _is_the_same_on_the_wire(path, words, schema):
                    holder = {"": copy.deepcopy(whole)}
                    parent, (*steps, last) = holder, ("", *path)
                    for step in steps:
                        parent = parent[step]
                    parent[last], count = bent, count + 1
                    if [*map(validator(holder[""]).is_valid, calls)] == verdicts:
                        missed.append(f"{name} {'/'.join(map(str, path))}: {words}")
    assert count > 300
    # These would take a change to payment 1, which the run did not make.
    unsafe = ("updatePayment", "createRefund")
    assert missed == [f"{name} properties/payment_id: a tighter minimum" for name in unsafe]


def test_each_slip_in_a_handler_is_found():
    done = run(Freight(*SLIPS), "--seed=1")
    assert done.status == 1
    assert {*SLIPS.values()} - done.causes == set()
    crashes = [c for c in done.report["causes"] if c["kind"] == "server-error" and not c["pointer"]]
    crashed = {place["operation"] for cause in crashes for place in cause["places"]}
    assert {"GET /payments/{payment_id}", "POST /payments/{payment_id}/refunds"} <= crashed


def test_a_short_run_finds_what_every_response_has():
    slips = "Location is left out", "a refund is a 200", "createPayment refuses as FastAPI does"
    done = run(Freight(*slips), "--max-requests=100")
    assert done.causes == {
        "invalid-response /header/Location required",
        "invalid-response /body contentType",
    }
    places = {(x["operation"], x["status"]) for c in done.report["causes"] for x in c["places"]}
    refunds, payments = "POST /payments/{payment_id}/refunds", "POST /payments"
    assert places == {(payments, 201), (payments, 422), (refunds, 200)}
    assert done.unreached == set()
