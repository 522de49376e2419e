"""samewise sample, and the same from samewise.testing."""

import json
import re
import subprocess
import sys

import pytest
from hypothesis import find, given, settings

from samewise.oracle.text import write
from samewise.testing import near_miss_strategy, samples, strategy
from sample_schemas import TEXT, WHOLE, record
from toolkit import FREIGHT, SHOP, refused, samewise, succeed

ORDER, API = SHOP / "order.yaml", FREIGHT / "api" / "openapi.yaml"
SEEDED = settings(max_examples=15, derandomize=True, database=None, deadline=None)


@pytest.mark.slow
@pytest.mark.parametrize(
    "contract",
    [
        (ORDER,),
        (API, "--entry", "POST /payments request"),
        (API, "--entry", "GET /payments params"),
        (FREIGHT / "events" / "asyncapi.yaml", "--entry", "channel payments"),
    ],
)
def test_generated_models_take_the_samples_and_name_each_near_miss_alike(cli, contract):
    contract = (*contract, "--edition", 2)
    valid, invalid = (cli("sample", *contract, "-n", 15, *more) for more in ((), ["--invalid"]))
    assert (valid.status, valid.err, invalid.status) == (0, "", 0)
    judged = cli("validate", *contract, "--format", "json", stdin=valid.out + invalid.out)
    verdicts = [*map(json.loads, judged.out.splitlines())]
    assert [each["valid"] for each in verdicts] == [True] * 15 + [False] * 15
    faults = re.findall(r"(?m)^line (\d+): (\S+): .* \[(\S+)\]$", invalid.err)
    errors = [(n, each["errors"]) for n, each in enumerate(verdicts[15:], 1)]
    assert faults == [(str(n), e["path"] or "(document)", e["keyword"]) for n, [e] in errors]


def test_a_seed_gives_the_same_documents_in_the_verb_and_the_function(cli):
    lines = cli("sample", ORDER, "-n", 4, "--seed", 7).out.splitlines()
    assert lines[:3] == [*map(write, samples(ORDER, 3, seed=7))]
    assert set(lines).isdisjoint(cli("sample", ORDER, "-n", 4, "--seed", 8).out.splitlines())


@pytest.mark.slow
def test_another_process_in_another_place_gives_the_same_documents():
    places = [{"PYTHONHASHSEED": "1", "TZ": "UTC"}, {"PYTHONHASHSEED": "2", "TZ": "JST-9"}]
    places[1] |= {"LC_ALL": "C", "PYTHONIOENCODING": "utf-8"}
    first, second = (samewise("sample", ORDER, "-n", 30, "--invalid", env=env) for env in places)
    assert (first.out.count("\n"), first) == (30, second)


@pytest.mark.slow
def test_documents_are_written_as_they_are_made():
    command = [sys.executable, "-m", "samewise", "sample", ORDER, "-n", str(10**12)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert "total" in json.loads(process.stdout.readline())
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.slow
def test_faker_and_the_test_libraries_are_imported_only_when_needed():
    code = "import sys, samewise.cli, samewise.testing; print(*sys.modules)"
    loaded = succeed(sys.executable, "-c", code).split()
    assert {"faker", "hypothesis", "pytest"}.isdisjoint(loaded)


def test_near_misses_go_to_stdout_and_their_faults_to_stderr(cli, saved):
    done = cli("sample", saved("it.json", {"maxLength": 0}), "--invalid")
    assert (done.out, done.err) == ('"a"\n', 'line 1: (document): "a" in place of "" [maxLength]\n')


def test_a_document_stays_on_one_line(cli, saved):
    done = cli("sample", saved("it.json", {"const": "a\u2028b\x85\né"}))
    assert done.out == '"a\\u2028b\\u0085\\né"\n'


def test_it_fails_where_no_document_is_found(cli, saved):
    done = cli("sample", saved("it.json", {"allOf": [TEXT, WHOLE]}))
    assert (done.status, done.out) == (1, "")
    assert "it.json: no valid document was found" in done.err


def test_a_missing_or_misspelt_entry_is_bad_usage():
    assert "an API has entries, and no root" in refused("sample", API)
    assert "did you mean 'Payment'?" in refused("sample", API, "--entry", "Paymnt")


def test_a_root_that_only_holds_definitions_gets_a_warning(cli):
    assert "name a definition with --entry" in cli("sample", SHOP / "common.yaml").err


def test_a_sample_shares_nothing_with_the_next(saved):
    first, second = samples(saved("it.json", {"const": {"a": []}}), 2)
    first["a"].append(1)
    assert second == {"a": []}


@pytest.mark.slow
def test_the_strategies_give_valid_and_invalid_documents_and_shrink(saved):
    path = saved("it.json", record(n=WHOLE | {"minimum": 5}, note=TEXT, optional=["note"]))

    def is_valid(value):
        is_record = isinstance(value, dict) and isinstance(value.get("note", ""), str)
        return is_record and type(value.get("n")) is int and value["n"] >= 5

    @SEEDED
    @given(strategy(path), near_miss_strategy(path))
    def check(document, miss):
        assert is_valid(document)
        assert not is_valid(miss.document)

    check()
    assert [*find(strategy(path), lambda _: True, settings=SEEDED)] == ["n"]
    assert find(strategy(path), lambda document: "note" in document, settings=SEEDED)
