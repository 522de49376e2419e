"""Each field of OpenAPI's official schemas is shown to be compared, or is in the docs' table."""

import copy
import importlib.util
import json
import re
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from api_builders import (
    COUNT,
    EMPTY,
    JAR,
    LIST,
    TEXT,
    api,
    body,
    diff,
    edited,
    own_fields,
    record,
    swagger,
    uncompared_fields,
)

# The files are read and the package is not imported, since that takes a second.
OFFICIAL = Path(importlib.util.find_spec("openapi_spec_validator").origin).with_name("resources")
SAMPLES = YAML(typ="safe").load(Path(__file__).with_name("fields.yaml"))
DOCUMENTED = uncompared_fields("Fields that are not compared")
OBJECTS = {
    "Parameter": r".*parameter(subschema|location)?|explodeforform",
    "Schema": "schema|fileschema|schemaxorcontent",
    "Items": "primitivesitems",
    "Reference": "(json)?reference|.*orreference",
    "External Documentation": "externaldoc.*",
    "Security Scheme": ".*security(scheme)?",
    "OAuth Flow": ".*flow|implicit|password|clientcredentials|.*authorization(code)?",
    "Parameter, Header, Media Type": "examples",
    "OAuth Flows": "oauthflows",
    "XML": "xml",
    "OpenAPI": "",
}
"""Our names for the official definitions, where they are not the same words."""
NOT_IN_THE_TEXT = {("3.1", "Link", "body")}
"""The schema of 3.1 has this in place of `server`, by mistake."""

NUMBERS, MEMBERS = COUNT | {"minimum": 0, "maximum": 9}, record("a", a=TEXT)
NARROWED = {
    "type": (TEXT, "integer"),
    "format": (TEXT, "email"),
    "enum": (TEXT, ["a"]),
    "pattern": (TEXT, "a"),
    "items": (LIST, COUNT),
    "maximum": (NUMBERS, 8),
    "multipleOf": (NUMBERS, 2),
    "minimum": (NUMBERS, 1),
    "uniqueItems": (LIST, True),
    **dict.fromkeys(("exclusiveMinimum", "exclusiveMaximum"), (NUMBERS, True)),
    **dict.fromkeys(("minLength", "maxLength"), (TEXT, 1)),
    **dict.fromkeys(("minItems", "maxItems"), (LIST, 1)),
}
"""For each keyword of a simple value, a schema and a value for the keyword that narrows it."""
NARROWED_IN_BODIES = NARROWED | {
    "$ref": ({}, JAR["$ref"]),
    "default": (TEXT, "a"),
    "required": (record(a=TEXT), ["a"]),
    "properties": (MEMBERS, {"a": COUNT}),
    "additionalProperties": ({"type": "object"}, False),
    "not": (TEXT, {"enum": ["a"]}),
    "nullable": (TEXT | {"nullable": True}, False),
    "discriminator": ({"oneOf": [JAR]}, {"propertyName": "a"}),
    "xml": (TEXT, {"name": "b"}),
    **dict.fromkeys(("minProperties", "maxProperties"), ({"type": "object"}, 1)),
    **dict.fromkeys(("allOf", "anyOf", "oneOf"), ({}, [TEXT])),
}


def official_fields(version):
    top = json.loads((OFFICIAL / "schemas" / f"v{version}" / "schema.json").read_bytes())
    definitions = [("", top), *top.get("definitions", top.get("$defs")).items()]
    for key, schema in definitions:
        for name, inner in schema.get("$defs", {}).items() if key else ():
            definitions.append((name if key == "oauth-flows" else key, inner))
        word = key.replace("-", "").lower()
        names = (name for name, pattern in OBJECTS.items() if re.fullmatch(pattern, word))
        usual = re.sub(r"(?<=[a-z])(?=[A-Z])|-", " ", key).title()
        for name in next(names, usual).split(", "):
            yield from ((name, field) for field in own_fields(schema))


def in_body(major, schema):
    member = record(m=copy.deepcopy(schema))
    if major == "3":
        return api(version="3.0.3", jar=MEMBERS, requestBody=body(member, "application/xml"))
    member = json.loads(json.dumps(member).replace("components/schemas", "definitions"))
    top = {"definitions": {"Jar": MEMBERS}, "consumes": ["application/xml"]}
    return swagger(top=top, parameters=[{"name": "b", "in": "body", "schema": member}])


def in_query(schema):
    return swagger(parameters=[{"name": "p", "in": "query", **schema}])


def in_header(schema):
    return swagger(responses={"200": EMPTY | {"headers": {"H": schema}}})


def breaking_edits(major):
    """Each compared field, with two documents that differ only within it."""
    for heading, edits in SAMPLES[major]["edits"].items():
        name, _, place = heading.partition(" at ")
        for path, value in edits.items():
            new = edited(SAMPLES[major], [(f"{place or name}.{path}", value)])
            yield name, path.partition(".")[0], SAMPLES[major]["document"], new
    for word, (schema, value) in NARROWED_IN_BODIES.items():
        if (major, word) != ("2", "nullable"):
            yield "Schema", word, in_body(major, schema), in_body(major, schema | {word: value})
    marked = record("a", a=TEXT | {"readOnly": True})
    yield "Schema", "readOnly", in_body(major, marked), in_body(major, MEMBERS)
    if major == "3":
        hidden = record("a", a=TEXT | {"writeOnly": True})
        yield "Schema", "writeOnly", *(api(responses={"200": body(s)}) for s in (MEMBERS, hidden))
        return
    yield "Parameter", "default", in_query(TEXT), in_query(TEXT | {"default": "a"})
    for word, (schema, value) in NARROWED.items():
        both = schema, schema | {word: value}
        yield "Parameter", word, *map(in_query, both)
        yield "Items", word, *(in_query(LIST | {"items": each}) for each in both)
        yield "Header", word, *map(in_header, both[::-1])


EDITS = {
    (major, name, field): pair for major in "23" for name, field, *pair in breaking_edits(major)
}


@pytest.mark.parametrize("version", ["2.0", "3.0", "3.1", "3.2"])
def test_each_field_is_compared_or_is_in_the_table(version):
    fields = {each for each in official_fields(version) if (version, *each) not in NOT_IN_THE_TEXT}
    compared = {(name, field) for major, name, field in EDITS if major == version[0]}
    assert {("Operation", "security"), ("Parameter", "allowEmptyValue")} <= fields
    assert fields - compared - DOCUMENTED == set()
    assert compared & DOCUMENTED == set()


def test_the_table_has_only_official_fields():
    official = {each for v in ("2.0", "3.0", "3.1", "3.2") for each in official_fields(v)}
    assert DOCUMENTED - official == set()


@pytest.mark.slow
@pytest.mark.parametrize("field", EDITS, ids=" ".join)
def test_a_compared_field_can_break(cli, field):
    done = diff(cli, *EDITS[field])
    assert (done.status, done.err) == (1, "")
    assert "not-compared" not in {change["id"] for change in done.changes}


@pytest.mark.parametrize("major", ["2", "3"])
def test_the_fields_of_the_table_break_nothing(cli, major):
    values = {"deprecated": True, "allowEmptyValue": True, "allowReserved": True, "tags": ["a"]}
    values |= {name: {"a": {}} for name in ("examples", "links", "scopes", "externalDocs", "info")}
    places, unset = SAMPLES[major]["places"], ("swagger", "openapi", "jsonSchemaDialect", "$self")
    edits = {
        f"{places[name]}.{field}".lstrip("."): values.get(field, "Words")
        for name, field in DOCUMENTED
        if name in places and field not in unset
    }
    done = diff(cli, SAMPLES[major]["document"], edited(SAMPLES[major], edits.items()))
    assert (done.status, done.err, len(edits) > 30) == (0, "", True)
