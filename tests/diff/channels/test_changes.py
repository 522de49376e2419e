"""Each kind of change to an event API, on synthetic versions with model-labelled answers."""

import json
import re
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from api_builders import diff, edited
from samewise.diff.classes import IDS
from toolkit import ROOT, succeed, write_json

HERE = Path(__file__).parent
PAIRS = json.loads((HERE.parent / "asyncapi-diff.json").read_bytes())
FIXTURE = YAML(typ="safe").load(HERE / "changes.yaml")
CASES = FIXTURE["cases"]
COMMIT = "git", "-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "-qm", "A"


def versions(case):
    """The case's old document and its new one."""
    sample = FIXTURE["documents"][case.get("of", "3")]
    both = sorted(case.get("both", {}).items())
    return [edited(sample, both + sorted(case.get(side, {}).items())) for side in ("old", "new")]


def breaks(done):
    return [change for change in done.changes if change["breaking"]]


@pytest.mark.parametrize("pair", PAIRS, ids=lambda pair: pair["description"])
def test_pair(cli, pair):
    assert diff(cli, pair["old"], pair["new"]).status == pair["breaking"]
    assert diff(cli, pair["new"], pair["new"], "--compat=full").changes == []


@pytest.mark.slow
@pytest.mark.parametrize("name", CASES)
def test_change(cli, name):
    case = CASES[name]
    done = diff(cli, *versions(case), *case.get("flags", "").split())
    wanted = sorted(case.get("breaks", "").split())
    assert (done.status, sorted(each["id"] for each in breaks(done))) == (bool(wanted), wanted)
    told = {change["id"] for change in done.changes}
    assert told and told.issuperset(case.get("tells", "").split())
    assert told <= IDS


def test_each_id_in_the_table_for_channels_has_a_case():
    page = (ROOT / "docs" / "diff.md").read_text("utf-8")
    table = page.partition("### Ids for event APIs")[2].partition("\n#")[0]
    listed = set(re.findall("`(.+?)`", "".join(re.findall(r"(?m)^\| `.+? \|", table))))
    lists = (case.get(key, "") for case in CASES.values() for key in ("breaks", "tells"))
    assert len(listed) > 15
    assert listed <= {name for each in lists for name in each.split()}


@pytest.mark.parametrize(
    ("name", "start", "entry", "witness"),
    [
        (
            "what is sent widens",
            "in channel moves In (sent, so compared forward), ",
            "channel moves In",
            {"kind": "in", "bay": 0},
        ),
        (
            "a required header is received",
            "in channel moves In headers (received, so compared backward), ",
            "channel moves In headers",
            {},
        ),
        (
            "and replayed to old code",
            "channel moves now has the message Lost (compared forward, as compat is full), ",
            "channel moves Lost",
            {"kind": "lost"},
        ),
        (
            "a discriminator's new child is sent",
            "channel moves now has the message Truck (sent, so compared forward), whose payload",
            "channel moves Truck",
            {"by": "Truck", "a": "text"},
        ),
        (
            "only its headers tell a new message",
            "channel moves now has the message Out (sent, so compared forward), whose headers",
            "channel moves Out headers",
            {"is": "out"},
        ),
    ],
)
def test_a_break_names_its_channel_message_and_direction(cli, name, start, entry, witness):
    case = CASES[name]
    (change,) = breaks(diff(cli, *versions(case), *case.get("flags", "").split()))
    assert change["message"].startswith(start)
    assert (change["definition"], change["witness"]) == (entry, witness)


def test_a_message_that_may_be_taken_for_one_in_avro_gets_no_witness(cli):
    (change,) = breaks(diff(cli, *versions(CASES["a new message may be taken for one in Avro"])))
    assert (change["class"], "witness" in change) == ("unproven", False)


def test_a_shared_schema_is_reported_once_with_each_message(cli):
    shared = {"$ref": "#/components/schemas/Load"}
    case = {
        "both": {"bay": shared, "Out.payload.properties.truck": shared},
        "old": {"components": {"schemas": {"Load": {"type": "integer", "minimum": 1}}}},
        "new": {"components": {"schemas": {"Load": {"type": "integer"}}}},
    }
    (change,) = breaks(diff(cli, *versions(case), "--compat=full"))
    assert change["entries"] == ["channel moves In", "channel moves Out"]


@pytest.mark.parametrize("output", ["text", "markdown", "github"])
def test_an_agreed_break_passes_in_each_format(cli, output):
    old, new = versions(CASES["a new message is sent"])
    failed = diff(cli, old, new, f"--format={output}")
    assert (failed.status, 'witness: {"kind":"lost"}' in failed.out) == (1, True)
    agreed = {"id": "message-added", "pointer": "/channels/moves/messages/Lost", "reason": "Agreed"}
    write_json(Path("agreed.json"), [agreed])
    assert diff(cli, old, new, f"--format={output}", "--accept=agreed.json").status == 0


@pytest.mark.parametrize(
    ("file", "schema_format", "before", "after", "name"),
    [
        (
            "in.yaml",
            "application/schema+json;version=draft-07",
            "minimum: 1",
            "{}",
            "minimum-widened",
        ),
        ("in.avsc", "application/vnd.apache.avro;version=1.9.0", '"int"', '"long"', "not-compared"),
        (
            "in.proto",
            "application/vnd.google.protobuf;version=3",
            "message A {}",
            "message B {}",
            "not-compared",
        ),
    ],
)
def test_a_change_to_another_file_is_found_against_a_revision(
    cli, file, schema_format, before, after, name
):
    payload = {"schemaFormat": schema_format, "schema": {"$ref": file}}
    write_json(Path("events.json"), versions({"both": {"In.payload": payload}})[0])
    Path(file).write_text(before)
    succeed("git", "init", "-q")
    succeed("git", "add", ".")
    succeed(*COMMIT)
    assert cli("diff", "--against=HEAD", "events.json").out == "no change\n"
    Path(file).write_text(after)
    done = cli("diff", "--against=HEAD", "events.json", "--format=json")
    assert [change["id"] for change in breaks(done)] == [name]


@pytest.mark.parametrize(
    "messages",
    [{"$ref": "messages.json"}, {"default": {"payload": {"$ref": "in.json"}}}],
    ids=["a table in a file", "a table in place"],
)
def test_a_library_is_compared_through_all_its_files(cli, messages):
    for folder, kind in {"old": "integer", "same": "integer", "new": "string"}.items():
        members = {"next": {"$ref": "#"}, "default": {"$ref": f"{folder}.json"}}
        write_json(Path(folder, "in.json"), {"properties": members})
        write_json(Path(folder, f"{folder}.json"), {"type": kind})
        write_json(Path(folder, "messages.json"), {"In": {"payload": {"$ref": "in.json"}}})
        document = {"asyncapi": "3.0.0", "components": {"messages": messages}}
        write_json(Path(folder, "events.json"), document)
    assert cli("diff", "old/events.json", "same/events.json").status == 0
    done = cli("diff", "old/events.json", "new/events.json", "--format=json")
    assert [change["id"] for change in breaks(done)] == ["not-compared"]


def test_a_vendored_package_is_compared_with_its_source(cli):
    avro = {"schemaFormat": "application/vnd.apache.avro", "schema": {"$ref": "out.avsc"}}
    both = {"Out.payload": avro, "Lost": {"$ref": "lost.json"}}
    old, new = versions({"both": both, "new": {"moves.address": "other"}})
    write_json(Path("lost.json"), {"paylod": {"type": "string"}})
    write_json(Path("events.json"), old)
    Path("out.avsc").write_text('{"type": "int"}')
    assert cli("vendor", "events.json", "--lang=go", "--to=kept").status == 0
    assert cli("diff", "kept/events/schema.json", "events.json").out == "no change\n"
    write_json(Path("events.json"), new)
    Path("out.avsc").write_text('{"type": "long"}')
    done = cli("diff", "kept/events/schema.json", "events.json", "--format=json")
    assert [change["id"] for change in breaks(done)] == ["address-changed", "not-compared"]
