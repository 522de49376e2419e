import os

import pytest

import samewise
import toolkit
from samewise.oracle.contract import Oracle
from samewise.schema.settings import ContractSpec, Settings
from samewise.support.recursion import deep
from toolkit import write_json


@pytest.fixture(scope="session", autouse=True)
def _cargo_target(tmp_path_factory):
    """One folder for all the workers, so that cargo compiles each library once."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    os.environ["SAMEWISE_CARGO_TARGET"] = os.environ.get("CARGO_TARGET_DIR", str(shared / "cargo"))


@pytest.fixture
def generated(tmp_path):
    """Generates a schema, given as a value or as a file's text, and returns text by path."""

    def make(schema, language="typescript", file="it.json", **settings):
        if isinstance(schema, str):
            (tmp_path / file).write_bytes(schema.encode())
        else:
            write_json(tmp_path / file, schema)
        chosen = samewise.Settings(**settings)
        files = samewise.generate(tmp_path / file, languages=[language], settings=chosen)
        return {path.rpartition("/")[2]: text for path, text in files.items()}

    return make


@pytest.fixture
def refusal(generated):
    """The error that generating a schema raises."""

    def refuse(schema, **options):
        with pytest.raises(samewise.SamewiseError) as caught:
            generated(schema, **options)
        return caught.value

    return refuse


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """`toolkit.samewise`, for a test that works in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return toolkit.samewise


@pytest.fixture
def saved(tmp_path):
    def save(name, value):
        return write_json(tmp_path / name, value)

    return save


@pytest.fixture
def oracle_for(saved):
    def make(schema, **settings):
        spec = ContractSpec("it", (saved("it.schema.json", schema),), Settings(**settings))
        return deep(Oracle.of)(spec)

    return make


@pytest.fixture(scope="session")
def corpora():
    return toolkit.corpus()
