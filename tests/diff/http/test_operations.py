"""APIs are compared by operation. The expected answers are model-labelled."""

import json
from pathlib import Path

import pytest

import api_builders
from api_builders import JAR, MULTIPART, SHORT, TEXT, api, body, gives, record, sends
from toolkit import write_json

CASES = json.loads((Path(__file__).parents[1] / "openapi-diff.json").read_bytes())


def named(name, place, schema=TEXT, required=True):
    return [{"name": name, "in": place, "required": required, "schema": schema}]


def hook(schema):
    return api("jarred", "webhooks", requestBody=body(schema))


def by_id(name, schema=TEXT):
    return api(f"/jars/{{{name}}}", parameters=named(name, "path", schema))


def headed(name):
    return api(parameters=named(name, "header"))


MORE = {
    "a path parameter is renamed": (by_id("id"), by_id("jar"), None),
    "it is narrowed too": (by_id("id"), by_id("jar", SHORT), "maxLength-narrowed"),
    "a header changes case": (headed("X-Id"), headed("x-id"), None),
    "a first parameter is required": (api(), headed("X-Id"), "required-narrowed"),
    "a first parameter is optional": (
        api(),
        api(parameters=named("q", "query", required=False)),
        None,
    ),
    "the last parameter goes": (headed("X-Id"), api(), "parameter-removed"),
    "a body becomes required": (sends(TEXT), sends(TEXT, required=True), "body-required"),
    "an optional body comes": (api(), sends(record("a")), None),
    "a media type goes": (sends(TEXT), sends(TEXT, media="text/plain"), "media-type-removed"),
    "a form needs more": (
        sends(record(), media=MULTIPART),
        sends(record("a"), media=MULTIPART),
        "required-narrowed",
    ),
    "a readOnly member narrows": (
        sends(record(id=TEXT | {"readOnly": True})),
        sends(record(id=SHORT | {"readOnly": True})),
        None,
    ),
    "a success status changes": (
        gives(_200=body(TEXT)),
        gives(_201=body(TEXT)),
        "status-removed status-added",
    ),
    "it becomes a range": (gives(_200=body(TEXT)), gives(_2XX=body(TEXT)), None),
    "an error status comes and one goes": (gives(_404=body(TEXT)), gives(_409=body(TEXT)), None),
    "an error leaves the default": (
        gives(default=body(TEXT)),
        gives(default=body(TEXT), _404=body({"type": "integer"})),
        "type-widened",
    ),
    "a header may be absent": (
        gives(_200=body(TEXT, headers={"Etag": {"required": True}})),
        gives(_200=body(TEXT)),
        "header-optional",
    ),
    "a response narrows": (gives(_200=body(TEXT)), gives(_200=body(SHORT)), None),
    "a payload narrows": (hook(TEXT), hook(SHORT), None),
    "a payload widens": (hook(SHORT), hook(TEXT), "maxLength-widened"),
    "an unused component changes": (api(jar=TEXT), api(jar=record()), None),
}


def diff(cli, old, new, *flags):
    done = api_builders.diff(cli, old, new, *flags)
    assert "unproven" not in {change["class"] for change in done.changes}
    return done.status, [change for change in done.changes if change["breaking"]]


@pytest.mark.parametrize("edition", [1, 2])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["description"])
def test_everyday_changes(cli, case, edition):
    status, breaking = diff(cli, case["old"], case["new"], "--edition", edition)
    assert status == bool(breaking) == case["breaking"]
    for change in (change for change in breaking if change["id"] != "operation-removed"):
        witness, entry = write_json(Path("w.json"), change["witness"]), change["definition"]
        verdicts = [
            cli("validate", v, witness, "--entry", entry).status for v in ("v1.json", "v2.json")
        ]
        assert verdicts == ([0, 1] if change["class"] == "refuses" else [1, 0])


@pytest.mark.parametrize("name", MORE)
def test_more_changes(cli, name):
    old, new, wanted = MORE[name]
    status, breaking = diff(cli, old, new)
    assert (status, [change["id"] for change in breaking]) == (
        (1, wanted.split()) if wanted else (0, [])
    )


def test_a_shared_type_is_reported_once_with_its_entries(cli):
    def version(*values):
        jar = record("id", id=TEXT | {"readOnly": True}, lid={"enum": values})
        return api(jar=jar, requestBody=body(JAR), responses={"200": body(JAR), "201": body(JAR)})

    _, (change,) = diff(cli, version("a"), version("a", "b"))
    assert change["entries"] == ["POST /jars request", "POST /jars 200", "POST /jars 201"]
    assert diff(cli, version("a"), version("a", "b"), "--reader=tolerant") == (0, [])
    assert diff(cli, version("a", "b"), version("a"), "--reader=tolerant")[0] == 1


def _posting(schema):
    return {"requestBody": body(schema), "responses": {}}


@pytest.mark.parametrize(
    "extended",
    [
        lambda schema: {"x-webhooks": {"jarred": {"post": _posting(schema)}}},
        lambda schema: {"x-ms-paths": {"/jars?all": {"post": _posting(schema)}}},
        lambda schema: {"paths": {"/jars": {"x-amazon-apigateway-any-method": _posting(schema)}}},
    ],
)
def test_a_change_to_operations_in_an_extension_is_never_called_compatible(cli, extended):
    def document(schema, jar):
        return api(top=extended(schema), jar=jar, version="3.0.3")

    same = document(JAR, TEXT)
    assert api_builders.diff(cli, same, same).changes == []
    for changed in (document(SHORT, TEXT), document(JAR, SHORT)):
        done = api_builders.diff(cli, same, changed)
        assert done.status == 1
        assert "not-compared" in {change["id"] for change in done.changes}
