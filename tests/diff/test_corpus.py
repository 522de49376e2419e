"""`diff` and the bundled schema, on the official suite and on SchemaStore."""

import json
from itertools import permutations

import pytest

from samewise.diff.compare import compare
from samewise.diff.proof.constraints import Known
from samewise.diff.proof.graph import CheckGraph
from samewise.diff.proof.prover import Prover
from samewise.diff.versions import Version
from samewise.frontends.loading import load
from samewise.oracle.validator import Validator
from samewise.schema.settings import ContractSpec, Settings
from samewise.support.recursion import deep
from samewise.vendor.bundling import bundled
from toolkit import SCHEMASTORE_HOSTS, corpus, write_json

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


@deep
def proofs_and_counterexamples(groups, settings, folder):
    versions, offset = [], 0
    for index, group in enumerate(groups):
        path = write_json(folder / f"{index}.json", group["schema"])
        versions.append(Version(ContractSpec("it", (path,), settings)))
        versions[-1].offset = offset
        offset += len(versions[-1].contract.checks)
    prover = Prover(CheckGraph(*(version.contract.checks for version in versions)))
    documents = [test["data"] for group in groups for test in group["tests"]]
    valid = {
        v.contract.root.check + v.offset: [v.validator.is_valid(v.root, d) for d in documents]
        for v in versions
    }
    proofs, wrong = 0, []
    for (first, ours), (second, theirs) in permutations(valid.items(), 2):
        verdicts = {b for a, b in zip(ours, theirs, strict=True) if a}
        for claim, impossible in ((prover.implies, False), (prover.excludes, True)):
            if claim(Known.of(first), second):
                proofs += 1
                if impossible in verdicts:
                    wrong.append((claim.__name__, first, second))
    return proofs, wrong


def test_no_official_document_contradicts_a_proof(tmp_path):
    """Every pair of schemas in each file of the official suite, on all that file's documents."""
    suite = corpus() / "official-suite"
    settings = Settings((("http://localhost:1234/", suite / "remotes"),))
    results = {
        path.name: proofs_and_counterexamples(json.loads(path.read_bytes()), settings, tmp_path)
        for path in sorted((suite / "draft2020-12").glob("*.json"))
    }
    assert {name: wrong for name, (_, wrong) in results.items() if wrong} == {}
    assert sum(proofs for proofs, _ in results.values()) > 500
