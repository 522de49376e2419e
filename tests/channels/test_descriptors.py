"""The descriptors of each language, held to the written cases and to the derived ones."""

import json
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from channel_relays import CHECKED_BY_BUILDING, Relayed, ask, build, generate, relay_request
from channel_suite import assert_passes_derived_cases, suite_of
from samewise.oracle.expectations import Accepted
from samewise.support.recursion import deep
from toolkit import LANGUAGES, assert_strictly_clean

HERE = Path(__file__).parent
CASES = YAML(typ="safe").load(HERE / "cases.yaml")
CONTRACTS = {
    "depot": (HERE / "depot.yaml", "strict"),
    "tolerant": (HERE / "depot.yaml", "tolerant"),
    "names": (HERE / "names.yaml", "strict"),
}
QUICK = ("python", "typescript")


@pytest.fixture(
    scope="module",
    params=[pytest.param(x, marks=() if x in QUICK else pytest.mark.slow) for x in LANGUAGES],
)
def packages(request, tmp_path_factory):
    return generate(tmp_path_factory.mktemp("channels"), request.param, CONTRACTS)


@pytest.fixture(scope="module")
def relay(packages):
    return build(packages.name, packages, CONTRACTS)


def as_bytes(text):
    return None if text is None else text.encode("latin-1")


def record_of(case):
    headers = [(name, as_bytes(value)) for name, value in case.get("headers", ())]
    return as_bytes(case["value"]), as_bytes(case.get("key")), headers


def errors_of(case):
    return {tuple(error.rsplit(" ", 1)) for error in case["errors"]}


def is_expected(case, answer):
    if "message" not in case:
        return answer == errors_of(case)
    if not isinstance(answer, Relayed):
        return False
    value, key, headers = record_of(case | case.get("back", {}))
    is_json = value and value.startswith(b"{") and case["message"] != "Unknown"
    return (
        (answer.message, answer.tag) == (case["message"].lower(), case.get("tag", ""))
        and answer.content_type == case.get("content_type", answer.content_type)
        and (json.loads(answer.value) == json.loads(value) if is_json else answer.value == value)
        and (answer.key, answer.headers) == (key, headers)
    )


def test_written_records(relay):
    cases = []
    for name, group in CASES["records"].items():
        contract, channel = name.split(" ", 1)
        cases += ((contract, channel, case) for case in group)
        if contract == "depot":
            cases += (("tolerant", channel, case | case.get("tolerant", {})) for case in group)
    answers = ask(relay, [relay_request(*where, *record_of(case)) for *where, case in cases])
    pairs = zip(cases, answers, strict=True)
    wrong = [f"{case}\n  {answer}" for case, answer in pairs if not is_expected(case[2], answer)]
    assert not wrong, "\n".join(wrong)


def test_written_addresses(relay):
    cases = [(name, case) for name, group in CASES["addresses"].items() for case in group]
    answers = ask(relay, [("address", name, *case["values"]) for name, case in cases])
    assert answers == [case.get("address") or errors_of(case) for _, case in cases]


@pytest.mark.slow
def test_derived_cases(relay):
    contracts = {name: CONTRACTS[name] for name in ("depot", "tolerant")}
    assert assert_passes_derived_cases(relay, contracts) > 1000


@pytest.mark.slow
@deep
def test_the_derived_cases_find_a_wrong_answer():
    suite = suite_of("depot", *CONTRACTS["depot"])
    probes = [probe for probe in suite.probes if probe.message.name == "In"]
    assert {probe.part for probe in probes} == {"payload", "headers", "key"}
    for probe in probes:
        is_valid = isinstance(probe.case.expected.roundtrip, Accepted)
        assert suite.fault(probe, {("/payload/other", "minimum")})
        assert suite.fault(probe, Relayed("in", "", "", b'{"kind":"in","bay":-77}', None, []))
        echo = Relayed("in", "", "", probe.value, probe.key, probe.headers)
        assert is_valid or suite.fault(probe, echo)


@pytest.mark.slow
@pytest.mark.usefixtures("relay")
def test_output_is_strictly_clean(packages):
    if packages.name not in CHECKED_BY_BUILDING:
        assert_strictly_clean(packages.name, packages)
