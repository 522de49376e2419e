"""Each small document gives its entries, verdicts and notices, as it lies and once bundled."""

import json
from dataclasses import replace

import pytest

from events import CASES, labelled, written
from samewise.build.packages import lowered
from samewise.oracle.contract import Oracle
from samewise.support.recursion import deep
from samewise.vendor.bundling import bundled
from toolkit import assert_conforms, write_json


@deep
def assert_as_expected(spec, case):
    contract, oracle = lowered(spec), Oracle.of(spec)
    if "types" in case:
        assert {name: entry.name for name, entry in contract.by_name.items()} == case["types"]
    for entry, value, is_valid in labelled(case):
        outcome = oracle.validator.outcome(oracle.at(entry).root, value)
        assert outcome.valid == is_valid, (entry, value)
    if "uses" in case:
        assert case["uses"] == {
            channel.key: [
                [use.operation, use.direction, [message.name for message in use.messages]]
                for use in channel.uses
            ]
            for channel in contract.service.channels
        }
    wanted = case.get("warnings", [])
    assert len(contract.warnings) == len(wanted), contract.warnings
    assert all(part in warning for part, warning in zip(wanted, contract.warnings, strict=True))
    return [
        (part.format, part.place.value)
        for channel in contract.service.channels
        for message in channel.messages
        for part in message.unread
    ]


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_a_document(tmp_path, case):
    spec = written(tmp_path / "apart", case)
    unread = assert_as_expected(spec, case)
    if "files" in case:
        joined = write_json(tmp_path / "schema.json", json.loads(bundled(spec)))
        assert assert_as_expected(replace(spec, roots=(joined,)), case) == unread


@pytest.mark.slow
@pytest.mark.parametrize("reader", ["strict", "tolerant"])
def test_generated_code_agrees(tmp_path, reader):
    cases = [c for c in CASES.values() if c.get("settings", {}).get("reader", "strict") == reader]
    groups = [
        {
            "description": str(index),
            "schema_file": str(written(tmp_path / str(index), case, f"it{index}").roots[0]),
            "tests": [
                {"description": str(row), "entry": entry, "data": value, "valid": is_valid}
                for row, (entry, value, is_valid) in enumerate(labelled(case))
            ],
        }
        for index, case in enumerate(cases)
        if labelled(case)
    ]
    suite = write_json(tmp_path / "suite.json", groups)
    count = sum(len(group["tests"]) for group in groups)
    assert_conforms("python", count, "--suite", suite, "--reader", reader, cwd=tmp_path)
