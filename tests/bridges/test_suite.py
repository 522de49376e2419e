"""The suite that bridges are held to passes a right one, and fails one that loses or admits."""

import sys

from bridge_suite import assert_none, wrong_answers
from samewise.targets.registry import TARGETS
from toolkit import ROOT

ECHO = """
import json, sys
for line in sys.stdin:
    asked = json.loads(line)
    reply = {"protocol": 1, "name": "echo", "reports": ["text", "errors", "entries"]}
    if asked["op"] != "hello":
        reply = {"valid": True, "text": asked["text"]}
    print(json.dumps({"id": asked["id"], **reply}), flush=True)
"""


def test_only_a_bridge_that_checks_and_withholds_passes(tmp_path):
    def build(packages, folder):
        codec = TARGETS["go"].toolchain.build(packages, {}, folder)
        return {"codec": codec, "echo": [sys.executable, "-c", ECHO]}

    suites = [ROOT / "conformance" / "fixtures" / "write-only.json"]
    wrong = wrong_answers("go", build, tmp_path, suites=suites, derived=())
    assert_none([each for each in wrong if each[0] == "codec"])
    assert len(wrong) == 9  # All but the two cases that come back as they went in.
