"""`diff --compat`, and what it prints. The expected answers are model-labelled."""

import json
import re
from pathlib import Path

import pytest

from toolkit import ROOT, SHOP, refused, succeed, write_json

TEXT, COUNT = {"type": "string"}, {"type": "integer"}


def record(*required, **members):
    return {"type": "object", "required": list(required), "properties": members}


def closed(schema):
    return schema | {"additionalProperties": False}


def variants(*tags):
    return {"oneOf": [record("kind", "n", kind={"const": tag}, n=COUNT) for tag in tags]}


def deciding(limit):
    cases = [
        {"id": "big", "when": f"self.n > {limit}", "then": "true"},
        {"id": "no", "then": "false"},
    ]
    return record("n", n=COUNT) | {"x-decision": {"output": {"type": "boolean"}, "cases": cases}}


DOUBLE, DECIMAL = {"type": "number"}, {"type": "number", "format": "decimal"}
EVERYDAY = {
    "Add an optional member": (record(a=TEXT), record(a=TEXT, b=COUNT)),
    "Add one to a closed object": (closed(record(a=TEXT)), closed(record(a=TEXT, b=COUNT))),
    "Add a required member": (record(a=TEXT), record("b", a=TEXT, b=COUNT)),
    "Make a required member optional": (record("a", a=TEXT), record(a=TEXT)),
    "Remove an optional member": (record(a=TEXT, b=COUNT), record(a=TEXT)),
    "Declare the first member of an object": ({"type": "object"}, record(a=TEXT)),
    "Close an object that says `additionalProperties: true`": (
        record(a=TEXT) | {"additionalProperties": True},
        closed(record(a=TEXT)),
    ),
    "Rename an optional member": (record(a=TEXT), record(b=TEXT)),
    "Rename a required member": (record("a", a=TEXT), record("b", b=TEXT)),
    "Add an enum value": (record(a={"enum": ["x"]}), record(a={"enum": ["x", "y"]})),
    "Remove an enum value": (record(a={"enum": ["x", "y"]}), record(a={"enum": ["x"]})),
    "Add a variant to a tagged union": (variants("a", "b"), variants("a", "b", "c")),
    "Raise a limit, or allow null": (record(a=TEXT), record(a={"type": ["string", "null"]})),
    "Lower a limit": (record(a=TEXT), record(a=TEXT | {"maxLength": 3})),
    "Make a double a [decimal](diff.md#numbers)": (record(a=DOUBLE), record(a=DECIMAL)),
    "Make a decimal a double": (record(a=DECIMAL), record(a=DOUBLE)),
    "Split a record with `allOf`": (
        record(a=TEXT, b=COUNT),
        {"allOf": [record(a=TEXT), record(b=COUNT)]},
    ),
    "Change a decision": (deciding(1), deciding(2)),
}
COLUMNS = [("backward", "strict"), ("backward", "tolerant")]
COLUMNS += [(mode, reader) for mode in ("forward", "full") for reader in ("strict", "tolerant")]


def diff(cli, old, new, *flags):
    return cli("diff", write_json(Path("v1.json"), old), write_json(Path("v2.json"), new), *flags)


@pytest.mark.parametrize("change", EVERYDAY)
def test_the_documented_table(cli, change):
    page = (ROOT / "docs" / "evolving.md").read_text("utf-8")
    backward, *others = re.findall(r"\w+", page.partition(f"| {change} |")[2].splitlines()[0])
    flags = (
        (f"--compat={mode}", f"--reader={reader}", "--format=json") for mode, reader in COLUMNS
    )
    runs = [diff(cli, *EVERYDAY[change], *each) for each in flags]
    assert [("passes", "breaks")[done.status] for done in runs] == [backward, backward, *others]
    for done in runs:
        breaking = [found for found in done.changes if found["breaking"]]
        assert (
            bool(breaking),
            all("witness" in found or found["id"] == "key-renamed" for found in breaking),
        ) == (
            done.status,
            True,
        )


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [
        ({"type": "object"}, {"type": "object", "additionalProperties": TEXT}, 1),
        (
            {"additionalProperties": TEXT},
            {"additionalProperties": TEXT, "properties": {"a": COUNT}},
            1,
        ),
        (record(a=TEXT), closed(record(a=TEXT)) | {"maxProperties": 1}, 0),
        (
            record(m=record(a=TEXT)) | {"anyOf": [record(m=record(b=TEXT)), record()]},
            record(m=record(b=COUNT)),
            1,
        ),
        (
            {"oneOf": [record("k", k={"const": "a"}), record("k", k={"const": "b"}, n=TEXT)]},
            {
                "oneOf": [
                    record("k", k={"const": "a"}, n=COUNT),
                    record("k", k={"const": "b"}, n=TEXT),
                ]
            },
            0,
        ),
    ],
)
def test_what_a_writer_declares(cli, old, new, status):
    done = diff(cli, old, new, "--compat=backward", "--format=json")
    assert (done.status, "unproven" in done.out) == (status, False)


def test_a_change_that_passes_is_one_line(cli):
    (line,) = diff(cli, *EVERYDAY["Add an optional member"], "--compat=full").out.splitlines()
    assert line == 'compatible: 1 harmless (V2 gains "b")'


@pytest.mark.parametrize("flags", [(), ("--compat=full",)])
def test_a_rename_is_told_once(cli, flags):
    out = diff(cli, *EVERYDAY["Rename a required member"], *flags).out
    assert out.count('"a" of V2 is likely renamed to "b"') == 1
    assert len(re.findall(r"(?m)^\w+ +[\w-]+  v", out)) == 1


def test_a_long_witness_is_minimal_and_shows_its_fault(cli):
    wide = {f"member_number_{n}": TEXT for n in range(60)}

    def schema(most):
        inner = record("spare", "n", spare=TEXT, n=COUNT | {"maximum": most}, more=TEXT)
        return record(*[*wide][:30], "at", *[*wide][30:], **wide, at=inner)

    assert 'witness: {…, "at":{"spare":' in (out := diff(cli, schema(5), schema(4)).out)
    assert '"n":5}}' in out
    (change,) = diff(cli, schema(5), schema(4), "--format=json").changes
    assert (len(change["witness"]), [*change["witness"]["at"]]) == (61, ["spare", "n"])


def test_schema_text_stays_text(cli):
    key = "```\n::error::@all <b>[x](y) 100%"
    versions = record(), record(key, **{key: TEXT})
    page = diff(cli, *versions, "--compat=full", "--format=markdown").out
    outside = re.sub(r"(?ms)^(`{3,})text$.*?^\1$", "", page)
    assert ("@all" in page, "@all" in outside) == (True, False)
    first, last = diff(cli, *versions, "--compat=full", "--format=github").out.splitlines()
    assert first.startswith("::error file=v2.json,line=3,title=samewise required-narrowed::")
    assert ("100%25" in first, last.startswith("not compatible")) == (True, True)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", "- {id: enum-widened, pointer: '#/properties/a/enum', reason: Agreed}"),
        ("a.json", '[{"id": "enum-widened", "pointer": "/properties/a/enum", "reason": "Agreed"}]'),
        ("a.toml", '[[accept]]\nid="enum-widened"\npointer="/properties/a/enum"\nreason="Agreed"'),
    ],
)
def test_an_agreed_change_passes_until_it_is_gone(cli, name, text):
    Path(name).write_text(text)
    flags = "--compat=full", "--accept", name
    done = diff(cli, *EVERYDAY["Add an enum value"], *flags, "--format=json")
    assert (done.status, done.changes[0]["accepted"]) == (0, "Agreed")
    assert "no change matches enum-widened" in refused("diff", "v1.json", "v1.json", *flags)
    Path(name).write_text(text.replace("Agreed", ""))
    assert "reason" in refused("diff", "v1.json", "v2.json", *flags)


def test_fail_on_takes_ids(cli):
    pair = EVERYDAY["Remove an optional member"]
    chosen = ("member-removed", "member-added,breaking", "api")
    assert [diff(cli, *pair, "--compat=full", "--fail-on", each).status for each in chosen] == [
        1,
        0,
        1,
    ]
    assert "such as member-removed" in refused(
        "diff", "v1.json", "v2.json", "--fail-on=member-remove"
    )


@pytest.mark.parametrize("edition", [1, 2])
@pytest.mark.slow
def test_a_consumer_needs_no_source_and_a_vendored_schema_is_its_source(cli, edition):
    source = SHOP / "order_event.yaml"
    cli("vendor", source, "--lang=go", "--to=here", "--edition", edition)
    for pair in (
        (source, "here/order_event/schema.json"),
        ("here/order_event/schema.json", source),
    ):
        assert cli("diff", *pair, "--edition", edition).out == "no change\n"
    assert cli("vendor", "--check", "--to=here").out == "up to date  here/order_event\n"
    Path("here/order_event/codec.go").unlink()
    done = cli("vendor", "--check", "--to=here")
    assert (done.status, done.out) == (1, "here/order_event: missing: codec.go\n")
    assert "nothing here has" in refused("vendor", "--check", "--to=elsewhere")


def test_the_first_commit_passes(cli):
    cli("init")
    succeed("git", "init", "-q")
    done = cli("diff", "--against=HEAD", "--format=json")
    assert (done.status, json.loads(done.out)["changes"][0]["id"]) == (0, "contract-added")
