"""`diff` on synthetic pairs, whose expected changes in pairs.json are model-labelled."""

import json
from pathlib import Path

import jsonschema_rs
import pytest

from samewise.oracle.contract import Oracle
from samewise.oracle.expectations import Accepted
from samewise.schema.settings import ContractSpec, Settings
from samewise.support.json import dumps, loads
from samewise.support.recursion import deep
from toolkit import write_json

PAIRS = json.loads(Path(__file__).with_name("pairs.json").read_text("utf-8"))
SHORT, LONG = ({"type": "string", "maxLength": length} for length in (1, 2))


@deep
def expectation(file, document, formats):
    oracle = Oracle.of(ContractSpec("it", (Path(file),), Settings(formats=formats)))
    return oracle.expect(dumps(document).encode())


def diff(cli, old, new, *flags):
    files = write_json(Path("v1.json"), old), write_json(Path("v2.json"), new)
    return cli("diff", *files, *flags)


@pytest.mark.parametrize("pair", PAIRS, ids=lambda pair: pair["description"])
def test_pair(cli, pair):
    formats = pair.get("formats", "annotate")
    done = diff(cli, pair["old"], pair["new"], "--format=json", f"--formats={formats}")
    assert [f"{c['class']} {c['id']} #{c['pointer']}" for c in done.changes] == pair["changes"]
    breaks = any(c.startswith(("refuses", "decision", "unproven")) for c in pair["changes"])
    assert done.status == breaks
    for change in loads(done.out)["changes"]:
        assert ("witness" in change) == (change["class"] in ("refuses", "admits", "decision"))
        if change["class"] == "decision":
            witness = change["witness"]
            for file, result in (("v1.json", witness["old"]), ("v2.json", witness["new"])):
                decided = expectation(file, witness["input"], formats).decide
                assert (decided and decided.decision) == result
            assert witness["old"] != witness["new"]
        elif "witness" in change:
            wanted = [change["class"] == "refuses", change["class"] == "admits"]
            verdicts = (expectation(f, change["witness"], formats) for f in ("v1.json", "v2.json"))
            assert [isinstance(v.roundtrip, Accepted) for v in verdicts] == wanted
            if not change["id"].startswith(("invariant", "width", "precision")):
                plain = json.loads(dumps(change["witness"]))
                second_opinion = [
                    jsonschema_rs.is_valid(s, plain, validate_formats="formats" in pair)
                    for s in (pair["old"], pair["new"])
                ]
                assert second_opinion == wanted


def test_text_gives_place_cause_and_witness(cli):
    assert diff(
        cli, LONG | {"enum": ["a", "ab"]}, SHORT | {"enum": ["a", "ab"]}
    ).out.splitlines() == [
        "refuses   maxLength-narrowed  v2.json:3  #/maxLength",
        "          `maxLength` for the document was 2, and is 1",
        '          witness: "ab"',
        "changes: 1 refuses",
    ]


def test_fail_on_chooses_the_classes(cli):
    assert diff(cli, SHORT, LONG).status == 0
    assert diff(cli, SHORT, LONG, "--fail-on", "api,admits").status == 1
    assert diff(cli, LONG, SHORT, "--fail-on", "none").status == 0
    misspelt = diff(cli, LONG, SHORT, "--fail-on", "refuse")
    assert (misspelt.status, misspelt.out) == (2, "")
    assert "use refuses, decision" in misspelt.err


def test_a_schema_of_definitions_alone_is_compared_by_definition(cli):
    done = diff(cli, {"$defs": {"Code": LONG}}, {"$defs": {"Code": SHORT}}, "--format=json")
    (change,) = done.changes
    assert (change["class"], change["definition"], len(change["witness"])) == ("refuses", "Code", 2)


def test_a_decision_with_an_input_of_its_own(cli):
    def schema(most):
        ask = {"type": "object", "properties": {"n": {"type": "integer", "maximum": most}}}
        cases = [{"id": "always", "then": "true"}]
        ends = {"input": {"$ref": "#/$defs/Ask"}, "output": {"type": "boolean"}}
        return {"type": "string", "x-decision": ends | {"cases": cases}, "$defs": {"Ask": ask}}

    (change,) = diff(cli, schema(5), schema(4), "--format=json").changes
    assert change["class"] == "decision"
    assert change["witness"] == {
        "input": {"n": 5},
        "old": {"case": "always", "output": True},
        "new": {"errors": [{"path": "/n", "keyword": "maximum"}]},
    }


def test_bad_input_is_not_a_finding(cli):
    broken = diff(cli, SHORT, {"type": "strng"})
    assert (broken.status, broken.out) == (2, "")
    assert "v2.json:2: at #/type" in broken.err
    assert cli("diff", "v1.json").status == cli("diff", "v1.json", "v3.json").status == 2
