import json

import pytest

from spreadsheets import saved
from toolkit import samewise


@pytest.fixture
def log(tmp_path):
    return lambda text, name="log.csv": saved(tmp_path / name, text)


@pytest.fixture(scope="session")
def audit():
    """The JSON report, less the file's name."""

    def run(*arguments, stdin=None):
        done = samewise("audit", "--format=json", *arguments, stdin=stdin)
        assert done.status == 0, done.err
        return json.loads(done.out) | {"log": None}

    return run
