import json
import shutil
import subprocess

import pytest

from samewise.support.resources import SUITES

pytestmark = pytest.mark.slow


def test_the_example_port_passes_the_committed_suite(program, cli, tmp_path):
    # A copy, so that no lock file or build output lands in the source tree.
    folder = shutil.copytree(SUITES / "ports" / "rust", tmp_path / "rust")
    subprocess.run([program("cargo"), "build", "-q", "--target-dir=target"], cwd=folder, check=True)
    suite = SUITES / "suites" / "prediction_calibration.json"
    port = "--port=rust=rust/target/debug/calibration-port"
    done = cli("conform", "--suite", suite, port, "--format=json")
    count, others = (suite.read_text().count(f'"{key}": ') for key in ("valid", "entry"))
    report = json.loads(done.out)
    counts = report["ports"]["rust"]
    assert (counts["passed"] + counts["advice"], counts["untested"]) == (count - others, others)
    advice = [cause["sentence"] for cause in report["causes"]]
    assert advice == ["reads a literal that fits no double as the nearest one"]
