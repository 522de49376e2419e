import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from samewise.conformance.derive.suite import derive
from samewise.conformance.oracle import Oracle
from samewise.resources import SCHEMAS
from samewise.schema.settings import ContractSpec, Settings
from samewise.stack import deep


@pytest.fixture(scope="session")
def port_command():
    """The command that starts one of the ports in ports/."""
    folder = Path(__file__).parent / "ports"
    return lambda name, *arguments: (sys.executable, str(folder / f"{name}_port.py"), *arguments)


@pytest.fixture
def port_flag(port_command):
    return lambda name, *arguments: f"--port={name}={shlex.join(port_command(name, *arguments))}"


@pytest.fixture
def verb(tmp_path):
    """Runs samewise in an empty folder."""

    def run(*arguments, **variables):
        command = [sys.executable, "-m", "samewise", *map(str, arguments)]
        environment = os.environ | variables
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert "Traceback" not in done.stderr
        return done

    return run


@pytest.fixture
def saved(tmp_path):
    def save(name, value):
        (tmp_path / name).write_text(json.dumps(value, indent=1), encoding="utf-8")
        return tmp_path / name

    return save


@pytest.fixture
def oracle_for(saved):
    def make(schema, **settings):
        spec = ContractSpec("it", (saved("it.schema.json", schema),), Settings(**settings))
        return deep(Oracle.of)(spec)

    return make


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


@pytest.fixture(scope="session")
def corpora():
    if not os.environ.get("SAMEWISE_CORPUS"):
        pytest.skip("SAMEWISE_CORPUS is not set")
    return Path(os.environ["SAMEWISE_CORPUS"])
