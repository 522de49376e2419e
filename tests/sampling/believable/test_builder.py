"""Samples are valid by jsonschema-rs, differ from each other, and follow their direction."""

import json

import jsonschema_rs
import pytest

from apis import api
from samewise import SamewiseError
from samewise.oracle.text import write
from samewise.testing import samples
from sample_schemas import FLAG, NUMBER, TEXT, WHOLE, list_of, record

DRAFT_4, DRAFT_7 = (f"http://json-schema.org/draft-0{n}/schema#" for n in (4, 7))
SELF = {"$ref": "#"}
FORMATS = (
    "date-time date time duration uuid email idn-email hostname idn-hostname ipv4 ipv6 uri iri"
    " uri-reference iri-reference uri-template json-pointer relative-json-pointer regex"
)
ROOMY = {
    "formats": record(**{name: TEXT | {"format": name} for name in FORMATS.split()}),
    "formats with more asked of them": record(
        a=TEXT | {"format": "email", "maxLength": 16},
        b=TEXT | {"format": "uri", "pattern": r"^https://git\.test/"},
        c=TEXT | {"format": "date-time", "pattern": "^2030"},
        d=TEXT | {"format": "uri", "minLength": 60},
    ),
    "examples that are wrong": record(
        a=TEXT | {"format": "date", "examples": ["yesterday"]},
        b=WHOLE | {"default": "7"},
        c=TEXT | {"format": "uri", "enum": ["no uri", "urn:a:b"]},
        d=TEXT,
    ),
    "draft 4": {"$schema": DRAFT_4}
    | record(a=WHOLE | {"default": 1.0}, b=NUMBER | {"minimum": 0, "exclusiveMinimum": True}),
    "content": {"$schema": DRAFT_7}
    | record(
        a=TEXT | {"contentEncoding": "base64", "maxLength": 10},
        b=TEXT | {"contentMediaType": "application/json"},
    ),
    "patterns": record(
        a=TEXT | {"pattern": r"^(?=.*[A-Z])(?=.*\d)(?=.*[!@#]).{10,}$"},
        b=TEXT | {"pattern": "^[a-z]+$", "minLength": 40, "maxLength": 41},
        c={"allOf": [TEXT | {"pattern": "^a"}, {"pattern": "z$"}]},
        d=TEXT | {"pattern": r"^\p{Lu}\p{Ll}+$"},
    ),
    "bounds": record(
        a=NUMBER | {"exclusiveMinimum": 0, "exclusiveMaximum": 1e-9},
        b=WHOLE | {"maximum": -5},
        c=WHOLE | {"multipleOf": 10**6},
        d=NUMBER | {"minimum": 1e300},
        e=WHOLE | {"minimum": 2**60, "format": "int64"},
    ),
    "recursion": {"oneOf": [record(left=SELF, right=SELF), list_of(SELF, minItems=1), WHOLE]},
    "recursion that ends in null": record(n=WHOLE, next=SELF) | {"type": ["object", "null"]},
    "conditions": record(kind={"enum": ["a", "b"]})
    | {
        "if": {"properties": {"kind": {"const": "a"}}},
        "then": record(city=TEXT),
        "else": record(size=WHOLE),
        "unevaluatedProperties": False,
    },
    "dependencies": record(a=TEXT, b=TEXT, c=WHOLE, d=TEXT, optional="bcd")
    | {"dependentRequired": {"b": ["c"]}, "dependentSchemas": {"c": {"not": {"required": ["d"]}}}},
    "one of two members": record(a=TEXT, b=WHOLE, optional="ab")
    | {"oneOf": [{"required": ["a"]}, {"required": ["b"]}]},
    "branches that overlap": {"oneOf": [WHOLE | {"multipleOf": 2}, WHOLE | {"multipleOf": 3}]},
    "a map": {"propertyNames": {"pattern": "^[A-Z]{2}$"}, "additionalProperties": WHOLE}
    | {"minProperties": 3},
    "a tuple": {"prefixItems": [TEXT, FLAG], "items": False, "minItems": 2},
    "every value once": list_of({"enum": [*"abcdefgh"]}, uniqueItems=True, minItems=8),
    "contains": list_of(WHOLE, contains={"minimum": 5000}, minContains=2, maxContains=2),
    "a negation": {"not": {"type": ["string", "null", "boolean"]}},
    "anything": {},
}


@pytest.mark.parametrize("name", ROOMY)
def test_samples_are_valid_and_distinct(saved, name):
    texts = [*map(write, samples(saved("it.json", ROOMY[name]), 10))]
    judge = jsonschema_rs.validator_for(ROOMY[name], validate_formats=True)
    assert [text for text in texts if not judge.is_valid(json.loads(text))] == []
    assert len(set(texts)) == 10


@pytest.mark.parametrize(
    "schema",
    [
        {"enum": [*range(50)]},
        WHOLE | {"minimum": 1, "maximum": 55},
        record(currency=TEXT | {"pattern": "^[A-Z]{3}$"}),
        record(greeting=TEXT | {"examples": ["hello"]}),
    ],
)
def test_nine_in_ten_differ_where_there_is_little_room(sampled, schema):
    assert len({*map(repr, sampled(schema, 50))}) >= 45


def test_values_are_repeated_once_the_schema_has_no_more(sampled):
    found = sampled(FLAG, 30)
    assert (len(found), set(found[:2])) == (30, {True, False})


def test_each_branch_turns_up_and_optional_members_come_and_go(sampled):
    branches = [record(tag={"const": tag}, note=TEXT, id=WHOLE, optional=["note"]) for tag in "abc"]
    found = {(each["tag"], "note" in each) for each in sampled({"oneOf": branches}, 50)}
    assert found == {(tag, has_note) for tag in "abc" for has_note in (True, False)}


def test_a_tolerant_reader_gets_only_the_values_that_are_declared(sampled):
    branches = [record(tag={"const": tag}, size={"enum": ["s", "m"]}, id=WHOLE) for tag in "ab"]
    found = sampled({"oneOf": branches}, 30, reader="tolerant")
    assert {(each["tag"], each["size"]) for each in found} == {(t, s) for t in "ab" for s in "sm"}


def test_a_null_that_only_some_tools_admit_is_a_last_resort(sampled):
    only_null = {"nullable": True, "oneOf": [TEXT, TEXT]}
    optional, required = (api(record(a=only_null, n=WHOLE, optional=o)) for o in ("a", ""))
    assert {name for each in sampled(optional, 6, "POST /it 200") for name in each} == {"n"}
    assert sampled(required, 1, "POST /it 200")[0]["a"] is None


@pytest.mark.parametrize("http", [(), ("client",)])
@pytest.mark.parametrize(("entry", "kept"), [("request", "secret"), ("200", "id")])
def test_members_travel_only_their_own_way(sampled, http, entry, kept):
    inner = record(id=WHOLE | {"readOnly": True}, secret=TEXT | {"writeOnly": True}, name=TEXT)
    inner["example"] = {"id": 1, "secret": "s", "name": "n"}
    found = sampled(api(record(items=list_of(inner))), 25, f"POST /it {entry}", http=http)
    assert {name for each in found for item in each["items"] for name in item} == {kept, "name"}


@pytest.mark.parametrize(
    "schema",
    [
        False,
        {"allOf": [TEXT, WHOLE]},
        record(parent=SELF),
        record(a=WHOLE | {"minimum": 3, "maximum": 2}),
        WHOLE | {"minimum": 2**70},
        TEXT | {"minLength": 10**9},
        list_of(FLAG, minItems=10**9),
        {"type": "object", "minProperties": 10**9},
        pytest.param(
            list_of(list_of(list_of(FLAG, minItems=500), minItems=500), minItems=500),
            marks=pytest.mark.slow,
        ),
    ],
)
def test_it_says_when_it_finds_nothing(sampled, schema):
    with pytest.raises(SamewiseError, match="no valid document was found"):
        sampled(schema)


@pytest.mark.parametrize("rest", [{}, {"unevaluatedItems": False}])
def test_what_a_tuple_must_contain_may_come_after_its_own_places(sampled, rest):
    schema = {"prefixItems": [{"type": "string"}], "contains": {"const": 5}, "minContains": 2}
    found = sampled({"type": "array"} | schema | rest, 4)
    assert [(type(each[0]), each[1:]) for each in found] == [(str, [5, 5])] * 4
