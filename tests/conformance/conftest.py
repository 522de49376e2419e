import json
import os
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from samewise.conformance.derive.suite import derive
from samewise.oracle.contract import Oracle
from samewise.schema.settings import ContractSpec
from samewise.support.recursion import deep
from samewise.support.resources import SCHEMAS


@pytest.fixture(scope="session")
def port_command():
    """The command that starts one of the ports in ports/."""
    folder = Path(__file__).parent / "ports"
    return lambda name, *arguments: (sys.executable, str(folder / f"{name}_port.py"), *arguments)


@pytest.fixture
def port_flag(port_command):
    return lambda name, *arguments: f"--port={name}={shlex.join(port_command(name, *arguments))}"


@pytest.fixture(scope="session")
def calibration(tmp_path_factory):
    """The calibration contract's oracle and derived cases, with no example or fixture to help."""
    schema = json.loads((SCHEMAS / "prediction_calibration.schema.json").read_text())
    del schema["examples"]
    path = tmp_path_factory.mktemp("calibration") / "prediction_calibration.schema.json"
    path.write_text(json.dumps(schema))
    oracle = deep(Oracle.of)(ContractSpec("prediction_calibration", (path,)))
    return oracle, derive(oracle, "prediction_calibration")


@pytest.fixture(scope="session")
def program():
    """Finds a program. A missing one skips the test, or fails it in CI."""

    def find(*names):
        found = next(filter(None, map(shutil.which, names)), None)
        if found is None:
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"install {names[0]}")
        return found

    return find
