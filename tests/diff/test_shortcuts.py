"""What `diff` skips must not show in its report. It is run with and without, on seeded edits."""

import copy
import os
import random
from pathlib import Path

import pytest

from api_builders import COUNT, TEXT, body, record
from samewise.diff.alignment.likeness import Likeness
from samewise.diff.compare import compare
from samewise.diff.probes import Probes
from samewise.diff.stages import Stages
from samewise.schema.settings import ContractSpec, Settings
from toolkit import write_json

FIRST, LAST = map(int, os.environ.get("SAMEWISE_SEEDS", "0:30").split(":"))
QUICK = 4
SEEDS = [pytest.param(n, marks=[pytest.mark.slow] * (n >= QUICK)) for n in range(FIRST, LAST)]


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def post(sent, given, media="application/json"):
    query = {"name": "size", "in": "query", "schema": COUNT | {"default": 1}}
    responses = {"200": body(given, media)}
    return {"post": {"parameters": [query], "requestBody": body(sent), "responses": responses}}


MONEY = {"$ref": "parts.json#/Money"}
NOTE = TEXT | {"contentMediaType": "application/json", "contentSchema": record(text=TEXT)}
SCHEMAS = {
    "Pet": record("kind", kind=TEXT, owner=ref("Owner"))
    | {"discriminator": {"propertyName": "kind"}},
    "Cat": {"allOf": [ref("Pet"), record(lives=COUNT | {"default": 9}, price=MONEY)]},
    "Dog": {"allOf": [ref("Pet"), record(bark=TEXT | {"format": "uri"})]},
    "Owner": record("id", id=COUNT | {"readOnly": True}, friend=ref("Owner"), mail=TEXT),
    "Bill": record(total=MONEY, note=NOTE, flag={"default": True}),
    "Either": {"oneOf": [record("a", a=ref("Bill")), {"type": "array", "items": ref("Owner")}]},
}
FILES = {
    "api.json": {
        "openapi": "3.1.0",
        "info": {"title": "t", "version": "1"},
        "servers": [{"url": "/v1"}],
        "security": [{"key": []}],
        "paths": {
            "/pets": post(ref("Pet"), ref("Pet")),
            "/owners": post(ref("Owner"), ref("Owner"), "application/xml"),
            "/bills": post(ref("Either"), record(bill=ref("Bill"))),
        },
        "components": {
            "schemas": SCHEMAS,
            "securitySchemes": {"key": {"type": "apiKey", "in": "header", "name": "Key"}},
        },
    },
    "parts.json": {"Money": record("cents", cents=COUNT, unit=TEXT | {"enum": ["EUR", "USD"]})},
}
KEYWORDS = [
    *({"format": name} for name in ("uri", "email", "int64", "int32", "byte", "decimal")),
    *({"default": value} for value in (1, True, "EUR", 9.5)),
    *({mark: True} for mark in ("readOnly", "writeOnly", "nullable")),
    {"description": "Changed."},
    {"maxLength": 3},
    {"minimum": 0},
    {"x-name": "Other"},
    {"xml": {"name": "other"}},
    {"contentEncoding": "base32"},
    {"formatMinimum": "2020"},
    {"not": {"required": ["never"]}},
]
SETTINGS = [{}, {}, {"reader": "tolerant"}, {"formats": "assert"}, {"integers": "int64"}]


def schemas_in(value):
    if isinstance(value, dict) and ("default" in value or value.get("type", "apiKey") != "apiKey"):
        yield value
    for inner in value.values() if isinstance(value, dict) else value:
        if isinstance(inner, dict | list):
            yield from schemas_in(inner)


def unshared(value):
    if isinstance(value, dict):
        return {key: unshared(inner) for key, inner in value.items()}
    return [*map(unshared, value)] if isinstance(value, list) else value


def edited(files, rng):
    files = unshared(files)
    api = files["api.json"]
    for _ in range(rng.randint(1, 3)):
        schema, choice = rng.choice([*schemas_in(files)]), rng.random()
        members = schema.get("properties", {})
        if choice < 0.3 and (keys := sorted(members.keys() - {"kind"})):
            key = rng.choice(keys)
            members[f"{key}s"] = members.pop(key)
        elif choice < 0.9:
            schema |= copy.deepcopy(rng.choice(KEYWORDS))
        else:
            api["components"]["schemas"]["Fish"] = {"allOf": [ref("Pet"), record(fins=COUNT)]}
            api["components"]["securitySchemes"]["key"]["name"] = rng.choice(["Key", "Token"])
            api["servers"][0]["url"] = rng.choice(["/v1", "/v2"])
    return files


def saved(folder: Path, files, settings):
    folder.mkdir()
    for name, contents in files.items():
        write_json(folder / name, contents)
    return ContractSpec("it", (folder / "api.json",), Settings(**settings))


def turn_off_shortcuts(monkeypatch):
    doubts = Stages.doubts

    def afresh(stages, *arguments):
        stages._clear.clear()
        return doubts(stages, *arguments)

    monkeypatch.setattr(Likeness, "holds", lambda *_: False)
    monkeypatch.setattr(Stages, "doubts", afresh)
    monkeypatch.setattr(Probes, "_reads_back", lambda *_: False)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_report_is_the_same_without_shortcuts(seed, tmp_path, monkeypatch):
    rng = random.Random(seed)
    before, settings = edited(FILES, rng), rng.choice(SETTINGS)
    old = saved(tmp_path / "old", before, settings)
    later = rng.choice(SETTINGS) if rng.random() < 0.2 else settings
    new = saved(tmp_path / "new", edited(before, rng), later)
    quick = compare(old, new)
    turn_off_shortcuts(monkeypatch)
    assert quick == compare(old, new)


@pytest.mark.parametrize(("unit", "is_alike"), [({"description": "New."}, True), (TEXT, False)])
def test_a_change_counts_through_a_child_and_another_file(unit, is_alike, tmp_path, monkeypatch):
    """`Pet` reaches `Money` only through its discriminator's child `Cat`."""
    files = unshared(FILES)
    members = files["parts.json"]["Money"]["properties"]
    members["unit"] = members["unit"] | unit if is_alike else unit
    holds, verdicts = Likeness.holds, set()

    def watched(likeness, old, new):
        verdict = holds(likeness, old, new)
        verdicts.update([verdict] if old[0].pointer.startswith("/paths/~1pets/post/resp") else [])
        verdicts.update([verdict] if old[0].pointer == "/components/schemas/Pet" else [])
        return verdict

    monkeypatch.setattr(Likeness, "holds", watched)
    compare(saved(tmp_path / "old", FILES, {}), saved(tmp_path / "new", files, {}))
    assert verdicts == {is_alike}
