"""Each field of AsyncAPI's official schemas is shown to be compared, or is in the docs' table."""

import json
import re
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from api_builders import diff, edited, own_fields, uncompared_fields
from toolkit import ROOT, not_run

OFFICIAL = ROOT / "node_modules" / "@asyncapi" / "specs" / "schemas"
VERSIONS = [*(f"2.{minor}.0" for minor in range(7)), "3.0.0", "3.1.0"]
SAMPLES = YAML(typ="safe").load(Path(__file__).with_name("fields.yaml"))
DOCUMENTED = uncompared_fields("Fields of AsyncAPI that are not compared")
OBJECTS = {
    "Server": "server",
    "Server Variable": "serverVariable",
    "Channel": "channel(Item)?",
    "Parameter": "parameter",
    "Operation": "operation(Trait)?",
    "Reply": "operationReply",
    "Reply Address": "operationReplyAddress",
    "Message": "message(Object|Trait)?",
    "Correlation Id": "correlationId",
    "Security Scheme": ".*(SecurityScheme|Encryption)|user.*|apiKey|X509|oauth2Flows|openId.*",
    "OAuth Flow": "oauth2Flow",
}
"""Our names for the official definitions. The others are schemas, bindings, lists or prose."""


def official_fields(version):
    if not OFFICIAL.is_dir():
        not_run("run scripts/setup, which installs @asyncapi/specs")
    top = json.loads((OFFICIAL / f"{version}.json").read_bytes())
    found = {("AsyncAPI", field) for field in own_fields(top)}
    for uri, schema in top["definitions"].items():
        for name, pattern in OBJECTS.items():
            if re.fullmatch(f".*/definitions/[^/]+/({pattern}).json", uri):
                found |= {(name, field) for field in own_fields(schema) if field != "$ref"}
    return found


def breaking_edits(major):
    for heading, edits in SAMPLES[major]["edits"].items():
        name, _, place = heading.partition(" at ")
        for path, value in edits.items():
            yield (major, name, path.partition(".")[0]), (f"{place or name}.{path}", value)


EDITS = dict([*breaking_edits("2"), *breaking_edits("3")])


@pytest.mark.parametrize("version", VERSIONS)
def test_each_field_is_compared_or_is_in_the_table(version):
    fields = official_fields(version)
    compared = {(name, field) for major, name, field in EDITS if major == version[0]}
    assert {("Server", "security"), ("Message", "correlationId")} <= fields
    assert fields - compared - DOCUMENTED == set()
    assert compared & DOCUMENTED == set()


def test_the_table_has_only_official_fields():
    assert DOCUMENTED - {each for v in VERSIONS for each in official_fields(v)} == set()


@pytest.mark.slow
@pytest.mark.parametrize("field", EDITS, ids=" ".join)
def test_a_compared_field_can_break(cli, field):
    sample = SAMPLES[field[0]]
    done = diff(cli, sample["document"], edited(sample, [EDITS[field]]))
    assert (done.status, done.err) == (1, "")


@pytest.mark.parametrize("version", ["2.6.0", "3.1.0"])
def test_the_fields_of_the_table_break_nothing(cli, version):
    sample = SAMPLES[version[0]]
    values = {"deprecated": True, "tags": [{"name": "a"}], "examples": [], "asyncapi": version}
    values |= {name: {"a": "Words"} for name in ("scopes", "availableScopes")}
    values |= {"info": {"title": "u", "version": "2"}, "externalDocs": {"url": "https://a.example"}}
    fields = sorted(DOCUMENTED & official_fields(version))
    edits = [(f"{name}.{field}", values.get(field, "Words")) for name, field in fields]
    done = diff(cli, sample["document"], edited(sample, edits), "--compat=full")
    assert (done.status, done.err, len(edits) > 25) == (0, "", True)
