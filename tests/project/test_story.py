"""A contract's life in a project of each language, whose own tests run without samewise."""

import json
import re
from pathlib import Path

import pytest

from consumer_projects import consumer
from samewise.targets.toolchains import find_tool
from toolkit import LANGUAGES, require, run, succeed

pytestmark = pytest.mark.slow

SCHEMA = Path("schemas/shipment.schema.json")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_whole_story(cli, language):
    require(language)
    project = Path("app").resolve()
    command, passed = consumer(language, project, ["shipment"])
    suite = project / "contracts" / "shipment" / "suite.json"
    vendor = ("vendor", "shipment", "--lang", language, "--to", project / "contracts")

    def count_passed(output):
        return (
            len(re.findall(passed, output))
            if passed
            else int(re.findall(r"(\d+) cases passed", output)[0])
        )

    def assert_every_case_passes():
        count = sum(len(group["tests"]) for group in json.loads(suite.read_text()))
        assert count_passed(succeed(*command, cwd=project)) == count > 100
        return count

    assert cli("init").status == cli(*vendor).status == 0
    assert_every_case_passes()

    Path("old.json").write_bytes(SCHEMA.read_bytes())
    members = '"serial": {"type": "integer", "format": "int64"}, "express"'
    text = SCHEMA.read_text().replace("> 30.0", "> 20.0").replace(": 40", ": 20")
    SCHEMA.write_text(text.replace('"express"', members, 1))
    found = cli("diff", "old.json", SCHEMA, "--format=json")
    assert (found.status, {c["class"] for c in found.changes}) == (
        1,
        {"refuses", "decision", "admits", "safe"},
    )
    checked = cli(*vendor, "--check")
    assert (checked.status, checked.out.split(": ")[1]) == (1, "schema changed")

    assert cli(*vendor).status == cli(*vendor, "--check").status == 0
    count = assert_every_case_passes()
    if language == "go":
        assert succeed(find_tool("gofmt"), "-d", ".", cwd=project) == ""
    if language == "rust":
        succeed("cargo", "fmt", "--check", cwd=project)
        succeed("cargo", "clippy", "--offline", "--tests", "--", "-Dwarnings", cwd=project)

    # The test can fail: on a verdict, an error, the last digit of a round trip, and a decision.
    good = {"id": "a", "weight_kg": 1}
    wide = good | {"serial": 2**53 + 1}
    wrong = [
        {"data": good, "valid": False},
        {"data": {}, "valid": True},
        {"data": {}, "valid": False, "errors": [{"path": "", "keyword": "type"}]},
        {"text": json.dumps(wide), "valid": True, "output": good | {"serial": 2**53}},
        {"data": good, "valid": True, "decision": {"case": "ordinary", "output": {"carrier": ""}}},
    ]
    groups = json.loads(suite.read_text())
    groups[0]["tests"] += [{"description": f"wrong {n}"} | test for n, test in enumerate(wrong)]
    suite.write_text(json.dumps(groups))
    done = run(*command, cwd=project)
    assert (done.status, count_passed(done.out + done.err)) == (
        101 if language == "rust" else 1,
        count,
    )
