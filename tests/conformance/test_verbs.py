"""conform, suite and fuzz, as a user runs them."""

import json
from xml.etree import ElementTree

import pytest

from samewise.support.resources import SCHEMAS

CALIBRATION = SCHEMAS / "prediction_calibration.schema.json"
COUNT = {"type": "object", "properties": {"count": {"type": "integer", "minimum": 1}}}


@pytest.fixture
def mixed(saved, port_flag):
    """Arguments for a run with one case of each status but `untested`."""
    tests = [
        {"description": d, "data": d, "valid": True} for d in ("ok", "refuse", "crash", "decline")
    ]
    suite = saved("s.json", [{"description": "<g>", "schema": True, "tests": tests}])
    return "conform", "--suite", suite, port_flag("unruly", "text")


def test_a_failure_shows_its_cause_and_its_document(cli, mixed):
    done = cli(*mixed)
    assert done.status == 1
    assert (
        'FAILED unruly: refuses some valid values at the root (1 case)\n  document  "refuse"\n'
    ) in done.out
    assert "unruly: 1 of 4 passed, 1 errored, 1 failed, 1 unsupported" in done.out


def test_json_and_junit_keep_the_statuses_apart(cli, mixed):
    report = json.loads(cli(*mixed, "--format=json").out)
    statuses = [case["results"]["unruly"]["status"] for case in report["cases"]]
    assert (report["ok"], statuses) == (False, ["passed", "failed", "errored", "unsupported"])
    root = ElementTree.fromstring(cli(*mixed, "--format=junit").out)
    assert [root.get(key) for key in ("tests", "failures", "errors")] == ["4", "1", "2"]
    assert root.find(".//testcase[failure]").get("name") == "s/<g>/refuse"


@pytest.mark.parametrize(
    ("listed", "more", "status", "says"),
    [
        (
            "\ufeff# why\r\n*/refuse\r\nunruly: s/<g>/crash\r\n*/decline\r\n",
            [],
            0,
            "3 expected failure",
        ),
        ("*/refuse\n*/crash\n*/decline\n*/ok", [], 1, "known.txt:4: */ok no longer fails"),
        ("*/gone", ["--filter=*/ok"], 1, "*/gone names no case"),
        ("*/crash", ["--filter=*/ok"], 0, "1 of 1 passed"),
        ("other: */refuse", ["--filter=*/refuse"], 1, "1 failed"),
    ],
)
def test_expected_failures(listed, more, status, says, cli, mixed, tmp_path):
    (tmp_path / "known.txt").write_bytes(listed.encode())
    done = cli(*mixed, "--expected-failures=known.txt", *more)
    assert (done.status, says in done.out) == (status, True)


def test_a_fixture_that_contradicts_the_oracle_is_an_error_unless_listed(
    cli, saved, port_flag, tmp_path
):
    tests = [{"description": "wrong", "data": {"count": 0}, "valid": True}]
    saved("s.json", [{"description": "g", "schema": COUNT, "tests": tests}])
    arguments = "conform", "--suite=s.json", port_flag("oracle", "{schemas}")
    done = cli(*arguments)
    assert done.status == 2
    assert "at #/0/tests/0: the test contradicts the oracle" in done.err
    (tmp_path / "known.txt").write_text("s/g/wrong")
    assert cli(*arguments, "--expected-failures=known.txt").status == 0


def one_test(**test):
    return [{"description": "g", "schema": True, "tests": [{"description": "t", **test}]}]


@pytest.mark.parametrize(
    ("suite", "more", "says"),
    [
        ({}, [], "s.json:1: at #: not a suite file: it is not an array"),
        (one_test(data=1, valid=True, eror=[]), [], "did you mean 'errors'?"),
        (one_test(valid=True), [], "s.json:6: at #/0/tests/0: not a suite file: give one of data"),
        (one_test(data=1, valid="yes"), [], '"yes" has the wrong type'),
        (
            [{"description": "g", "schema_file": "no.json", "tests": []}],
            [],
            "no.json is not a file",
        ),
        ([one_test(data=1, valid=True)[0] | {"schema": {"type": "text"}}], [], "#/0/schema/type"),
        (one_test(data=1, valid=True), ["--filter=none"], "matches no case"),
        (one_test(data=1, valid=True), ["--port=x=./absent"], "cannot run './absent'"),
        (one_test(data=1, valid=True), ["--port=./mine"], "not NAME=COMMAND"),
    ],
)
def test_bad_input_is_explained(suite, more, says, cli, saved, port_flag):
    done = cli("conform", "--suite", saved("s.json", suite).name, port_flag("unruly"), *more)
    assert (done.status, says in done.err) == (2, True), done.err


def test_a_language_without_its_tools_is_never_a_pass(cli, saved, port_flag):
    arguments = "conform", "--suite", saved("s.json", one_test(data=1, valid=True))
    done = cli(*arguments, "--lang=go", port_flag("unruly", "text"), env={"PATH": "", "CI": ""})
    assert (done.status, "go: NOT RUN" in done.out) == (1, True)
    done = cli(*arguments, env={"PATH": "", "CI": ""})
    assert (done.status, "go: NOT RUN" in done.out) == (0, True)
    assert cli(*arguments, env={"PATH": "", "CI": "true"}).status == 1


def test_a_written_suite_is_the_same_each_time_and_runs_again(cli, saved, port_flag, tmp_path):
    schema = saved("my count.schema.json", COUNT)
    for name, seed in (("a.json", "1"), ("b.json", "2")):
        assert (
            cli("suite", schema, "--out", f"out/{name}", env={"PYTHONHASHSEED": seed}).status == 0
        )
    text = (tmp_path / "out/a.json").read_text()
    assert text == (tmp_path / "out/b.json").read_text()
    tests = {test["description"]: test for group in json.loads(text) for test in group["tests"]}
    assert tests["count: just under minimum 1"] == {
        "description": "count: just under minimum 1",
        "data": {"count": 0},
        "valid": False,
        "errors": [{"path": "/count", "keyword": "minimum"}],
    }
    done = cli("conform", "--suite=out/a.json", port_flag("oracle", "{schemas}"))
    assert f"{len(tests)} of {len(tests)} passed" in done.out
    assert cli("suite", schema, "--out", schema).status == 2
    assert json.loads(schema.read_text()) == COUNT


def test_generate_keeps_a_suite_current(cli, saved, tmp_path):
    saved("count.json", COUNT)
    config = 'languages = ["go"]\n[contracts.count]\nschema = "count.json"\nsuite = "suite.json"'
    (tmp_path / "samewise.toml").write_text(config)
    assert cli("generate").status == cli("generate", "--check").status == 0
    (tmp_path / "suite.json").write_text("[]")
    done = cli("generate", "--check")
    assert (done.status, "stale       suite.json" in done.out) == (1, True)
    assert (tmp_path / "suite.json").read_text() == "[]"


def test_fuzz_shrinks_a_disagreement_and_saves_it(cli, saved, port_flag, tmp_path):
    schema = json.loads(CALIBRATION.read_text())
    del schema["x-decision"]
    saved("envelope.json", schema)
    broken = port_flag("calibration", "band is open")
    done = cli("fuzz", "envelope.json", "--count=300", "--seed=7", "--out=found", broken)
    assert done.status == 1
    found = [json.loads(path.read_text())[0]["tests"][0] for path in (tmp_path / "found").iterdir()]
    assert min(len(json.dumps(test.get("data", test.get("text")))) for test in found) < 30
    assert all({"path": "/band", "keyword": "additionalProperties"} in t["errors"] for t in found)
    assert cli("conform", "--suite=found", broken).status == 1
    assert cli("conform", "--suite=found", port_flag("calibration")).status == 0
    done = cli("fuzz", "envelope.json", "--count=300", port_flag("calibration"))
    assert (done.status, "300 documents" in done.out) == (0, True)
