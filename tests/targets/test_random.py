"""On seeded random schemas and rules, the output compiles and agrees with the oracle."""

import contextlib
import json
import os

import pytest

import random_rules
import random_schemas
from samewise.oracle.contract import Oracle
from samewise.oracle.expectations import Accepted
from samewise.oracle.fields import Undetermined
from samewise.schema.settings import ContractSpec
from samewise.support.recursion import deep
from toolkit import LANGUAGES, assert_conforms, assert_strictly_clean, samewise, write_json

# A longer search: SAMEWISE_SEEDS=100:400 pytest tests/targets/test_random.py
SEEDS = range(*map(int, os.environ.get("SAMEWISE_SEEDS", "0:20").split(":")))
CASES = 40


@deep
def group(path, schema, documents):
    """A suite group. The runner asks the oracle for error places, round trips and decisions."""
    oracle, tests = Oracle.of(ContractSpec(path.stem, (write_json(path, schema),))), []
    for index, text in enumerate(dict.fromkeys(map(json.dumps, documents))):
        with contextlib.suppress(Undetermined):
            valid = isinstance(oracle.expect(text.encode()).roundtrip, Accepted)
            tests.append({"description": str(index), "text": text, "valid": valid})
    return {"description": path.stem, "schema_file": f"schemas/{path.name}", "tests": tests}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder, groups = tmp_path_factory.mktemp("random"), []
    for seed in SEEDS:
        maker = random_schemas.Maker(seed)
        schema = maker.root()
        documents = [maker.document(schema, schema) for _ in range(60)]
        groups.append(group(folder / "schemas" / f"schema{seed}.json", schema, documents))
    for seed in SEEDS[::7]:
        maker = random_rules.Maker(seed)
        schema = maker.root(CASES)
        documents = [maker.document(case) for case in range(CASES + 1) for _ in range(8)]
        groups.append(group(folder / "schemas" / f"rules{seed}.json", schema, documents))
    write_json(folder / "suite.json", groups)
    done = samewise("generate", *sorted(folder.glob("schemas/*")), cwd=folder)
    assert done.status == 0, done.err[-4000:]
    verdicts = [test["valid"] for found in groups for test in found["tests"]]
    assert 0.2 < sum(verdicts) / len(verdicts) < 0.9
    return folder, len(verdicts)


@pytest.mark.parametrize("language", LANGUAGES)
def test_output_passes_the_strict_checkers(project, language):
    assert_strictly_clean(language, project[0] / "generated" / language)


@pytest.mark.parametrize("language", LANGUAGES)
def test_output_agrees_with_the_oracle(project, language):
    assert_conforms(language, project[1], "--suite", "suite.json", cwd=project[0])
