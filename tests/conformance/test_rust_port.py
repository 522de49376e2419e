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
    done = cli("conform", "--suite", suite, "--port=rust=rust/target/debug/calibration-port")
    count, others = (suite.read_text().count(f'"{key}": ') for key in ("valid", "entry"))
    assert f"rust: {count - others} of {count} passed, {others} untested\n" in done.out
