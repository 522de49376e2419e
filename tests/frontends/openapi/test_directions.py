"""Direction and nullable, beside openapi-schema-validator, which shares nothing with us."""

import itertools
import json
from pathlib import Path

import pytest
from openapi_schema_validator import OAS30ReadValidator, OAS30Validator, OAS30WriteValidator

from apis import api, record, ref
from samewise.targets.registry import IN_PROCESS

TEXT = {"type": "string"}
USER = record(
    *("id", "password", "name"),
    id=TEXT | {"readOnly": True},
    password=TEXT | {"writeOnly": True},
    name=TEXT | {"nullable": True},
)
KEYS = ("id", "password", "name")
USERS = [
    {key: value for key, value in zip(KEYS, values, strict=True) if value != "absent"}
    for values in itertools.product(["absent", "a", None], repeat=3)
]
HOLDERS = {
    "itself": (ref("User"), lambda user: user),
    "in a list": ({"type": "array", "items": ref("User")}, lambda user: [user]),
    "in a member": (record(by=ref("User")), lambda user: {"by": user}),
    "in a map": ({"type": "object", "additionalProperties": ref("User")}, lambda user: {"k": user}),
    "through allOf": ({"allOf": [ref("User"), record(more=TEXT)]}, lambda user: user),
    "through anyOf": ({"anyOf": [TEXT, ref("User")]}, lambda user: user),
}
DIRECTIONS = [("request", OAS30WriteValidator, "id"), ("200", OAS30ReadValidator, "password")]


@pytest.mark.parametrize(("schema", "holding"), HOLDERS.values(), ids=HOLDERS)
def test_a_second_opinion_agrees(judge, schema, holding):
    document = api(schema, User=USER)
    is_valid = judge(document)
    for entry, validator, waived in DIRECTIONS:
        theirs = validator(schema | {"components": document["components"]})
        # It refuses a waived member that is present, where we check and keep it.
        values = [holding(user) for user in USERS if waived not in user]
        verdicts = [is_valid(f"POST /it {entry}", value) for value in values]
        assert verdicts == list(map(theirs.is_valid, values)) and any(verdicts)


def test_a_waived_member_is_checked_and_kept_and_a_component_requires_both(judge):
    is_valid, whole = judge(api(ref("User"), User=USER)), dict.fromkeys(KEYS, "a")
    assert is_valid("POST /it request", whole) and is_valid("User", whole)
    assert not is_valid("POST /it request", whole | {"id": 1})
    assert not is_valid("User", {"password": "a", "name": "a"})


def test_the_mark_and_the_requirement_may_be_in_different_parts(judge):
    schema = {"allOf": [record(id=ref("Id")), {"required": ["id"]}]}
    is_valid = judge(api(schema, Id=TEXT | {"readOnly": True}))
    assert (is_valid("POST /it request", {}), is_valid("POST /it 200", {})) == (True, False)


def test_only_a_type_whose_required_changes_gets_a_second_version(compiled):
    optional = record(id=TEXT | {"readOnly": True})
    document = api(record(a=ref("User"), b=ref("Note")), User=USER, Note=optional)
    models = compiled(document).packages["python"]["models.py"]
    assert "class UserRequest(" in models and "class UserResponse(" in models
    assert "NoteRe" not in models


SECRET = TEXT | {"writeOnly": True}
NULL = {"type": "null"}


def modern(schema, **components):
    return api(schema, **components) | {"openapi": "3.1.0"}


@pytest.mark.parametrize(
    ("member", "value"),
    [
        ({"anyOf": [SECRET, NULL]}, "123"),
        ({"oneOf": [NULL, ref("Secret")]}, "123"),
        ({"type": "array", "items": ref("Secret")}, ["123"]),
        ({"anyOf": [{"type": "object", "additionalProperties": SECRET}, NULL]}, {"k": "123"}),
    ],
)
def test_a_member_that_holds_only_secrets_is_withheld(compiled, judge, member, value):
    document = modern(ref("Card"), Card=record("code", id=TEXT, code=member), Secret=SECRET)
    contract = compiled(document)
    module = IN_PROCESS.load("it", contract.packages["python"])
    codec = module.CardResponseCodec
    assert codec.encode(codec.decode(json.dumps({"id": "a", "code": value}))) == '{"id":"a"}'
    assert not contract.warnings
    is_valid = judge(document)
    assert (is_valid("POST /it request", {}), is_valid("POST /it 200", {})) == (False, True)


@pytest.mark.parametrize(
    "schema",
    [
        record(id=TEXT) | {"additionalProperties": SECRET},
        {"type": "object", "patternProperties": {"^key": SECRET}},
        record(code={"anyOf": [SECRET, {"type": "integer"}]}),
    ],
)
def test_a_secret_that_a_response_keeps_gets_a_warning(compiled, schema):
    (warning,) = compiled(modern(schema)).warnings
    assert "so a response keeps it" in warning


def test_diff_sees_that_a_response_has_another_type(cli, saved):
    old, new = (
        saved(f"{name}.json", api(ref("Card"), Card=record(code=code)))
        for name, code in (("old", TEXT), ("new", SECRET))
    )
    done = cli("diff", old, new, "--fail-on=api")
    assert done.status == 1 and "POST /it 200 was Card, and is CardResponse" in done.out


@pytest.mark.slow
def test_a_model_that_echoes_a_secret_is_told_so(cli, saved):
    saved("it.json", api(ref("Card"), Card=record("code", code=SECRET)))
    Path("echo.py").write_text(
        "import pydantic\nclass Card(pydantic.BaseModel):\n    code: str = ''"
    )
    model = "--model=python:echo:Card", "--entry=POST /it 200", "--judge=roundtrip"
    done = cli("conform", "it.json", *model)
    assert done.status == 1 and "writes back the writeOnly member at /code" in done.out


def test_no_member_of_a_response_depends_on_a_secret(judge):
    schema = record(id=TEXT, code=SECRET) | {"dependentRequired": {"id": ["code", "name"]}}
    is_valid, named = judge(modern(schema)), {"id": "a", "name": "b"}
    assert (is_valid("POST /it request", named), is_valid("POST /it 200", named)) == (False, True)
    assert not is_valid("POST /it 200", {"id": "a"})


@pytest.mark.parametrize(
    "schema",
    [
        TEXT,
        TEXT | {"nullable": True},
        TEXT | {"nullable": True, "enum": ["a"]},
        TEXT | {"nullable": True, "enum": ["a", None]},
        {"type": "array", "items": TEXT | {"nullable": True}},
        {"type": "object", "nullable": True, "required": ["a"]},
    ],
)
def test_nullable_agrees_with_the_second_opinion(judge, schema):
    is_valid, values = judge(api(schema)), [None, "a", "b", [None], {}, {"a": 1}]
    assert [is_valid("POST /it 200", v) for v in values] == [
        *map(OAS30Validator(schema).is_valid, values)
    ]
