"""On seeded random schemas and rules, the output compiles and agrees with the oracle."""

import contextlib
import os
from dataclasses import replace

import pytest

import random_decimal_rules
import random_links
import random_rules
import random_schemas
import random_unions
from samewise.oracle.contract import Oracle
from samewise.oracle.expectations import Accepted
from samewise.oracle.fields import Undetermined
from samewise.schema.settings import ContractSpec, Settings
from samewise.support.json import dumps
from samewise.support.recursion import deep
from toolkit import LANGUAGES, assert_strictly_clean, port_flag, samewise, write_json, write_project

pytestmark = pytest.mark.slow

# A longer search: SAMEWISE_SEEDS=100:400 pytest tests/targets/test_random.py
SEEDS = range(*map(int, os.environ.get("SAMEWISE_SEEDS", "0:28").split(":")))
CASES = 40
SETTINGS = Settings(), Settings(edition=2), Settings(edition=2, reader="tolerant")


@deep
def group(path, schema, documents, settings):
    """A suite group. The runner asks the oracle for error places, round trips and decisions."""
    spec = ContractSpec(path.stem, (write_json(path, schema),), settings)
    oracle, tests = Oracle.of(spec), []
    strict = Oracle.of(replace(spec, settings=replace(settings, reader="strict")))
    for index, text in enumerate(dict.fromkeys(map(dumps, documents))):
        with contextlib.suppress(Undetermined):
            valid = isinstance(oracle.expect(text.encode()).roundtrip, Accepted)
            assert valid or not isinstance(strict.expect(text.encode()).roundtrip, Accepted), text
            tests.append({"description": str(index), "text": text, "valid": valid})
    return {"description": path.stem, "schema_file": f"schemas/{path.name}", "tests": tests}


@pytest.fixture(scope="module", params=range(len(SETTINGS)))
def project(tmp_path_factory, request):
    """In edition 2 the packages share their runtime."""
    settings, seeds = SETTINGS[request.param], SEEDS[request.param :: len(SETTINGS)]
    folder, groups = tmp_path_factory.mktemp("random"), []
    for seed in seeds:
        maker = random_schemas.Maker(seed)
        schema = maker.root()
        documents = [maker.document(schema, schema) for _ in range(60)]
        groups.append(group(folder / "schemas" / f"schema{seed}.json", schema, documents, settings))
    for seed in seeds[::10]:
        makers = {"rules": random_rules.Maker(seed)}
        if settings.reader == "strict":  # They read a union's member, which an unknown tag lacks.
            has_text = settings.is_native("decimal")
            makers["decimals"] = random_decimal_rules.Maker(seed, has_text=has_text)
        for name, maker in makers.items():
            schema, path = maker.root(CASES), folder / "schemas" / f"{name}{seed}.json"
            documents = [maker.document(case) for case in range(CASES + 1) for _ in range(8)]
            groups.append(group(path, schema, documents, settings))
        unions = random_unions.unions(seed)
        groups.append(group(folder / "schemas" / f"unions{seed}.json", *unions, settings))
        links = random_links.Maker(seed, 50 + seed % 3 * 15)
        path = folder / "schemas" / f"links{seed}.json"
        groups.append(group(path, links.root(), links.documents(), settings))
    write_json(folder / "suite.json", groups)
    write_project(folder, settings, sorted(folder.glob("schemas/*")))
    done = samewise("generate", cwd=folder)
    assert done.status == 0, done.err[-4000:]
    verdicts = [test["valid"] for found in groups for test in found["tests"]]
    assert 0.2 < sum(verdicts) / len(verdicts) < 0.9
    return folder, len(verdicts)


@pytest.mark.parametrize("language", LANGUAGES)
def test_output_passes_the_strict_checkers(project, language):
    assert_strictly_clean(language, project[0] / "generated" / language)


@pytest.mark.parametrize("language", LANGUAGES)
def test_output_agrees_with_the_oracle(project, language):
    port = port_flag(language, project[0] / "generated" / language)
    done = samewise("conform", port, "--suite", "suite.json", cwd=project[0])
    assert f"{language}: {project[1]} of {project[1]} passed" in done.out, done.out[-8000:]
