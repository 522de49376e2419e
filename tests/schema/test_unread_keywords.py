"""What looks like a constraint and is not read gets a warning, or is read on request."""

import json
from pathlib import Path

import pytest

from apis import api, record, ref
from samewise.frontends.loading import load
from samewise.schema.settings import Settings

INPUTS = Path(__file__).parent / "inputs"
DRAFT_7 = {"$schema": "http://json-schema.org/draft-07/schema#"}
TEXT = {"type": "string"}


def warnings(path, **settings):
    return load([path], Settings(**settings)).warnings


@pytest.mark.parametrize(
    ("file", "keywords"),
    [
        ("k8s_rules.yaml", ["x-kubernetes-validations", "x-kubernetes-int-or-string"]),
        ("legacyextends.json", ["extends"]),
    ],
)
def test_another_tools_constraint(cli, file, keywords):
    done = cli("generate", INPUTS / file, "--lang=go")
    assert done.status == 0
    assert done.err.count("warning:") == len(keywords)
    assert all(f"`{keyword}` is not enforced" in done.err for keyword in keywords)


@pytest.mark.parametrize("in_api", [False, True])
@pytest.mark.parametrize(
    ("typo", "meant"),
    [
        ("maxlength", "maxLength"),
        ("min_length", "minLength"),
        ("requried", "required"),
        ("additionalProperty", "additionalProperties"),
        ("minimun", "minimum"),
        ("ref", "$ref"),
        ("enums", "enum"),
        ("max", "maximum"),
    ],
)
def test_a_near_miss(saved, in_api, typo, meant):
    schema = record(a=TEXT | {typo: 1})
    (warning,) = warnings(saved("it.json", api(ref("A"), A=schema) if in_api else schema))
    assert f"/properties/a/{typo}" in warning and f"did you mean `{meant}`?" in warning


@pytest.mark.parametrize(
    ("schema", "said"),
    [
        (DRAFT_7 | {"prefixItems": [TEXT]}, "it means nothing in draft 7"),
        ({"additionalItems": False}, "it means nothing in draft 2020-12"),
        (DRAFT_7 | {"$ref": "#/definitions/a", "maxLength": 1, "definitions": {"a": {}}}, "beside"),
        (api(ref("A") | {"maxLength": 1}, A=TEXT), "beside a `$ref`"),
        (TEXT | {"nullable": True}, "--nullable"),
    ],
)
def test_a_keyword_that_the_dialect_lacks(saved, schema, said):
    assert said in warnings(saved("it.json", schema))[0]


def test_annotations_and_members_names_get_none(saved):
    notes = ("markdownDescription", "javaType", "example", "x-go-type", "id", "name", "unit")
    schema = record(extends=TEXT, maxlength=TEXT) | dict.fromkeys(notes, "a")
    schema |= {"default": {"requried": 1}, "x-kubernetes-list-type": "atomic", "nullable": False}
    assert warnings(saved("it.json", schema)) == []


NULLABLE = {
    "text": TEXT | {"nullable": True},
    "ref": {"$ref": "#/definitions/Text", "nullable": True},
    "choice": {"oneOf": [TEXT, {"type": "integer"}], "nullable": True},
    "branch": {"$ref": "#/properties/choice/oneOf/0"},
    "plain": TEXT | {"nullable": False},
}


@pytest.mark.parametrize("draft", ["4", "7", "2020-12"])
def test_nullable_is_honoured_on_request(cli, saved, draft):
    path = saved("it.json", record(**NULLABLE) | {"definitions": {"Text": TEXT}})

    def accepted(value, *flags):
        lines = "".join(json.dumps({key: value}) + "\n" for key in NULLABLE)
        done = cli("validate", path, "--dialect", draft, "--format=json", *flags, stdin=lines)
        results = map(json.loads, done.out.splitlines())
        return [key for key, result in zip(NULLABLE, results, strict=True) if result["valid"]]

    assert accepted(None) == []
    assert accepted(None, "--nullable") == ["text", "ref", "choice"]
    assert accepted(1, "--nullable") == ["choice"]
    assert warnings(path, dialect=draft, nullable=True) == []


def test_nullable_in_openapi_3_1(cli):
    arguments = "validate", INPUTS / "nullable31.yaml", "--entry=Tick"
    assert cli(*arguments, stdin='{"ended":null}').status == 1
    assert cli(*arguments, "--nullable", stdin='{"ended":null}').status == 0
    Path("samewise.toml").write_text("nullable = true")
    assert cli(*arguments, stdin='{"ended":null}').status == 0


def test_references_are_relative_to_an_apis_self(cli):
    arguments = "validate", INPUTS / "relative_self" / "api.yaml", "--entry=Id"
    assert [cli(*arguments, stdin=text).status for text in ("1", '"1"')] == [0, 1]


@pytest.mark.parametrize("verb", [["validate"], ["conform", "--lang=python", "--filter=*type*"]])
def test_a_verdict_comes_with_the_warning(cli, verb):
    done = cli(*verb, INPUTS / "k8s_rules.yaml", stdin='{"low": 2, "high": 1}')
    assert "`x-kubernetes-validations` is not enforced" in done.err


@pytest.mark.parametrize(
    "added", [{"maxlength": 1}, {"formatMinimum": "2026-01-01"}, {"nullable": True}]
)
def test_the_gate_does_not_pass_a_change_to_one(cli, saved, added):
    old, new = saved("old.json", record(a=TEXT)), saved("new.json", record(a=TEXT | added))
    done = cli("diff", old, new, "--compat=full", "--format=json")
    assert (done.status, [change["id"] for change in done.changes]) == (1, ["not-compared"])
