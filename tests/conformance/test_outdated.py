"""A stored suite still runs when one of its derived results is no longer the right one."""

import json
from pathlib import Path

import pytest


@pytest.fixture
def bend(cli, saved):
    """Stores a suite, and turns round the verdict of one case in the named group."""
    saved("it.json", {"type": "integer", "minimum": 1})
    test = {"description": "one", "data": 1, "valid": True}
    saved("cases.json", [{"description": "mine", "schema_file": "it.json", "tests": [test]}])
    Path("samewise.toml").write_text('[contracts.it]\nschema="it.json"\nfixtures="cases.json"')
    assert cli("suite", "it", "--out", "suite.json").status == 0

    def run(name):
        groups = json.loads(Path("suite.json").read_text())
        tests = next(group["tests"] for group in groups if group["description"] == name)
        next(test for test in tests if test["valid"])["valid"] = False
        saved("suite.json", groups)
        return sum(len(group["tests"]) for group in groups)

    return run


def test_a_derived_case_is_outdated_and_no_error(cli, bend):
    count, run = bend("keywords"), ("conform", "--suite=suite.json", "--lang=python")
    done = cli(*run)
    assert (done.status, f"python: {count} of {count} passed" in done.out) == (0, True)
    assert "outdated: the stored result of 1 case" in done.out
    (outdated,) = json.loads(cli(*run, "--format=json").out)["outdated"]
    assert outdated["renew"] == "samewise suite it.json --out suite.json"
    assert cli(*outdated["renew"].split()[1:]).status == 0
    assert "outdated" not in cli(*run).out


def test_a_written_case_is_still_an_error(cli, bend):
    bend("mine")
    done = cli("conform", "--suite=suite.json", "--lang=python")
    assert (done.status, "contradicts the oracle" in done.err) == (2, True)


def test_a_stored_written_case_with_a_literal_that_was_once_rounded_is_outdated(cli, saved):
    saved("it.json", {"type": "number"})
    test = {"description": "id", "text": "9007199254740993", "valid": True, "output": 2**53}
    group = {"description": "mine", "schema_file": "it.json", "tests": [test]}
    stored = {"comment": "samewise suite, format 1", "settings": {"native": ["date", "uuid"]}}
    run = "conform", "--lang=python", "--suite"
    done = cli(*run, saved("suite.json", [group | stored]))
    assert (done.status, 'the oracle: refused: range at ""' in done.out) == (0, True)
    assert "--native-format=date --native-format=uuid" in done.out
    assert cli(*run, saved("cases.json", [group])).status == 2


def test_a_suite_is_read_with_the_settings_that_it_was_derived_with(cli, saved):
    """Without them, each case that needs `format` checked would pass as outdated."""
    saved("it.json", {"type": "string", "format": "email"})
    assert cli("suite", "it.json", "--out=suite.json", "--formats=assert").status == 0
    assert '"keyword": "format"' in Path("suite.json").read_text()
    done = cli("conform", "--suite=suite.json", "--lang=python")
    assert (done.status, "outdated" in done.out) == (0, False)
