"""`diff` and the bundled schema, on SchemaStore's schemas and labelled documents."""

import json

import pytest

from samewise.evolve.bundling import bundled
from samewise.evolve.diff import compare
from samewise.schema.bundle import load
from samewise.schema.settings import ContractSpec, Settings
from samewise.schema.validator import Validator
from toolkit import SCHEMASTORE_HOSTS, corpus

pytestmark = pytest.mark.corpus


def contracts():
    store = corpus() / "schemastore"
    settings = Settings(tuple((host, store / "schemas") for host in SCHEMASTORE_HOSTS))
    for path in sorted((store / "cases").glob("*.json")):
        (group,) = json.loads(path.read_text("utf-8"))
        yield ContractSpec("it", (path.parent / group["schema_file"],), settings), group["tests"]


def test_no_schema_differs_from_itself():
    changes = {spec.roots[0].name: compare(spec, spec) for spec, _ in contracts()}
    assert len(changes) == 204
    assert {name: found for name, found in changes.items() if found} == {}


def test_a_bundled_schema_keeps_every_label_with_no_ref_map(tmp_path):
    wrong, count = [], 0
    for spec, tests in contracts():
        (tmp_path / "schema.json").write_text(bundled(spec), "utf-8")
        validator = Validator(load([tmp_path / "schema.json"], Settings()))
        for test in tests:
            count += 1
            if validator.is_valid(validator.bundle.roots[0], test["data"]) != test["valid"]:
                wrong.append((spec.roots[0].name, test["description"]))
    assert (count, wrong) == (832, [])
