"""Samples of schemas that nobody chose: random ones, the official suite's, and the corpora's."""

import json
import os
import sys
from itertools import islice

import jsonschema_rs
import pytest

import random_schemas
from samewise.oracle.contract import Oracle
from samewise.oracle.text import write
from samewise.sampling.believable.series import NotFound, Series
from samewise.schema.settings import ContractSpec, Settings
from samewise.support.recursion import deep
from toolkit import ROOT, corpus, succeed

IS_WHOLE = os.environ.get("SAMEWISE_APIS") == "all"
DRAFTS = {"2020-12": "Draft202012", "2019-09": "Draft201909", "7": "Draft7", "4": "Draft4"}


@deep
def documents(path, **settings):
    """Three samples and three near misses, or none of a kind if none is found."""
    series, found = Series(Oracle.of(ContractSpec("", (path,), Settings(**settings))), None), []
    for made in (series.samples(0), (miss.document for miss in series.near_misses(0))):
        try:
            found.append([json.loads(write(each)) for each in islice(made, 3)])
        except NotFound:
            found.append([])
    return found


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_random_schemas_get_samples_if_chance_finds_a_document(saved, seed):
    maker = random_schemas.Maker(seed)
    schema = maker.root()
    valid, invalid = documents(saved("it.json", schema))
    judge = jsonschema_rs.Draft202012Validator(schema)
    assert [each for each in valid if not judge.is_valid(each)] == []
    assert [each for each in invalid if judge.is_valid(each)] == []
    assert valid or not any(judge.is_valid(maker.document(schema, schema)) for _ in range(60))


@pytest.mark.corpus
@pytest.mark.parametrize("draft", DRAFTS if IS_WHOLE else ["2020-12"])
def test_each_official_schema_with_a_valid_document_gets_samples(saved, draft):
    files = sorted((corpus() / "official-suite" / f"draft{draft}").glob("*.json"))
    groups = [group for file in files for group in json.loads(file.read_bytes())]
    groups = [g for g in groups if any(test["valid"] for test in g["tests"])]
    groups = [g for g in groups if "localhost:1234" not in json.dumps(g["schema"])]
    assert len(groups) > 100
    faults = []
    for group in groups[:: 1 if IS_WHOLE else 5]:
        judge = getattr(jsonschema_rs, f"{DRAFTS[draft]}Validator")(group["schema"])
        valid, invalid = documents(saved("it.json", group["schema"]), dialect=draft)
        if not (valid and all(map(judge.is_valid, valid))) or any(map(judge.is_valid, invalid)):
            faults.append((group["description"], valid, invalid))
    assert faults == []


@pytest.mark.corpus
def test_the_entries_of_real_contracts_get_valid_samples():
    corpus()
    part = () if IS_WHOLE else ("--every", 17, "--entries", 20, "-n", 2)
    succeed(sys.executable, ROOT / "benchmarks" / "sample_validity.py", *part)


def test_vain_searches_for_a_new_document_are_soon_given_up(saved, monkeypatch):
    series = Series(Oracle.of(ContractSpec("", (saved("it.json", {}),), Settings())), None)
    vain = []

    def sample(random, boldness):
        if not boldness:
            return "the only one"
        vain.append(boldness)
        raise NotFound("none")

    monkeypatch.setattr(series, "sample", sample)
    assert [*islice(series.samples(0), 50)] == ["the only one"] * 50
    assert 0 < len(vain) < 10
