"""A port that keeps a number is never wrong for it, and numbers travel exactly."""

import json
from pathlib import Path

import pytest

from samewise.conformance.diagnosis.other_answers import SecondLook
from samewise.conformance.runner import session
from samewise.conformance.runner.results import Status, compare
from samewise.conformance.suites.cases import Case
from samewise.support.json import loads

PASSED, ADVICE, FAILED = Status.PASSED, Status.ADVICE, Status.FAILED
MEMBERS = {
    "x": {"type": "number", "maximum": 1e30},
    "n": {"type": "integer"},
    "id": {"type": "integer", "format": "int64"},
    "d": {"type": "number", "format": "decimal", "maximum": 1e30},
}
SCHEMA = {"type": "object", "properties": MEMBERS}
LONG = "0.12345678901234567890123"
ID = "9007199254740993"
REPORTS = ("text", "errors", "decision")


def refusal(*errors):
    return {"valid": False, "errors": [{"path": p, "keyword": k} for p, k in errors]}


def statuses(oracle, document, reply, op="roundtrip", excuses_doubles=True):
    """The result that a generated port would get for the reply, and then any other port."""
    reply = {"valid": True, "text": reply} if isinstance(reply, str) else reply
    case = Case("s", "g", "d", "it", document.encode(), oracle.expect(document.encode()))
    first = compare(op, getattr(case.expected, op), reply, REPORTS)
    appeal = SecondLook(lambda _: oracle, excuses_doubles)
    second = appeal(case, first, reply, REPORTS) if first.status is FAILED else first
    return first.status, second.status


@pytest.mark.parametrize(
    ("member", "given", "written", "status"),
    [
        ("x", LONG, LONG, PASSED),
        ("x", "0.1", "0.10000000000000001", PASSED),
        ("x", "1e23", "9.999999999999999E22", PASSED),
        ("x", "0.1", "0.10000000000000002", FAILED),
        ("x", ID, ID, PASSED),
        ("x", ID, "9007199254740992", ADVICE),
        ("x", ID, "7", FAILED),
        ("n", ID, ID, PASSED),
        ("n", ID, "9007199254740992", ADVICE),
        ("n", "3.00000000000000000001", "3", ADVICE),
        ("id", str(2**63), str(2**63), PASSED),
        ("id", ID, "9007199254740992", FAILED),
        ("id", str(-(2**63) - 1), str(-(2**63)), FAILED),
        ("d", LONG, "0.12345678901234568", FAILED),
        ("d", "0.1", "0.10000000000000001", FAILED),
        ("d", str(10**30 + 1), str(10**30 + 1), FAILED),
        ("other", LONG, "0.12345678901234568", ADVICE),
        ("other", "0.1", "0.10000000000000001", PASSED),
        ("other", ID, "9007199254740992", FAILED),
        ("other", "1e999", "1e999", FAILED),
    ],
)
def test_a_number_that_is_not_the_oracles(member, given, written, status, oracle_for):
    texts = (f'{{"{member}":{number}}}' for number in (given, written))
    assert statuses(oracle_for(SCHEMA), *texts) == (FAILED, status)


def test_the_strictest_judge_excuses_no_rounding(oracle_for):
    texts = f'{{"other":{LONG}}}', '{"other":0.12345678901234568}'
    assert statuses(oracle_for(SCHEMA), *texts, excuses_doubles=False) == (FAILED, FAILED)


@pytest.mark.parametrize(
    ("reply", "status"),
    [
        (refusal(("/n", "range")), PASSED),
        (refusal(("/n", "range"), ("/note", "range")), FAILED),
        (refusal(("", "x-invariants")), FAILED),
        (f'{{"x":{ID},"n":{ID}}}', FAILED),
    ],
)
def test_wider_fields_excuse_nothing_else(reply, status, oracle_for):
    document = f'{{"x":{ID},"n":{ID},"note":1}}'
    assert statuses(oracle_for(SCHEMA), document, reply) == (FAILED, status)


def test_an_asserted_width_is_the_schemas_own(oracle_for):
    document = f'{{"id":{2**63}}}'
    assert statuses(oracle_for(SCHEMA, formats="assert"), document, document) == (FAILED, FAILED)


def test_rules_have_no_result_for_a_number_that_is_too_wide(oracle_for):
    rules = [{"id": "small", "rule": "!has(self.n) || self.n < 5", "message": "m"}]
    oracle, reply = oracle_for(SCHEMA | {"x-invariants": rules}), refusal(("", "x-invariants"))
    assert statuses(oracle, f'{{"n":{ID}}}', reply) == (FAILED, PASSED)


@pytest.mark.parametrize(
    ("output", "wanted"),
    [
        ('{"x":0.1,"d":9007199254740993.0}', (PASSED, PASSED)),
        (f'{{"x":0.10000000000000001,"d":{ID}}}', (FAILED, PASSED)),
        ('{"x":0.1,"d":9007199254740992}', (FAILED, FAILED)),
    ],
)
def test_a_decision_is_compared_by_its_fields(output, wanted, oracle_for):
    cases = [{"id": "all", "then": {"x": "self.x", "d": "self.d"}}]
    decision = {"output": SCHEMA, "cases": cases}
    oracle = oracle_for(SCHEMA | {"required": ["x", "d"], "x-decision": decision})
    reply = {"valid": True, "decision": {"case": "all", "output": loads(output)}}
    assert statuses(oracle, f'{{"x":0.1,"d":{ID}}}', reply, "decide") == wanted


@pytest.mark.parametrize("number", ["1e999", "1" * 5000, "1e-99999999999999999999"], ids=len)
def test_a_number_past_the_limits_in_a_reply_is_a_wrong_answer(number, oracle_for):
    cases = [{"id": "all", "then": {"x": "1.0"}}]
    oracle = oracle_for(SCHEMA | {"x-decision": {"output": SCHEMA, "cases": cases}})
    lines = (
        '{"id":0,"protocol":1,"reports":["decision"]}',
        f'{{"id":1,"valid":true,"took":{number}}}',
        f'{{"id":2,"valid":true,"decision":{{"case":"all","output":{{"x":{number}}}}}}}',
    )
    command = "sh", "-c", 'for line; do read request; echo "$line"; done', "sh", *lines
    port = session.Port("mine", command, appeal=SecondLook(lambda _: oracle, True))
    case = Case("s", "g", "d", "it", b"{}", oracle.expect(b"{}"))
    (result,) = session.run([port], [case])[0]["mine"]
    assert (result.status, f"and is {number[:20]}" in result.reason) == (FAILED, True)


def test_data_past_the_limits_is_a_document_like_any_other(cli, port_flag):
    tests = ",".join(
        f'{{"description":"{n}","data":[{number}],"valid":false,'
        f'"errors":[{{"path":"","keyword":"{keyword}"}}]}}'
        for n, (number, keyword) in enumerate(
            [("1e999", "range"), ("1" * 5000, "limit"), ("1e-10001", "limit")]
        )
    )
    Path("s.json").write_text(f'[{{"description":"g","schema":true,"tests":[{tests}]}}]')
    done = cli("conform", "--suite=s.json", port_flag("oracle", "{schemas}"))
    assert (done.status, "3 of 3 passed" in done.out) == (0, True)


def test_a_suite_file_has_no_data_that_a_json_library_would_change(cli, saved):
    assert cli("suite", saved("it.json", SCHEMA), "--out=s.json").status == 0
    text = Path("s.json").read_text()
    exact, plain = (
        [test["data"] for group in read(text) for test in group["tests"] if "data" in test]
        for read in (loads, json.loads)
    )
    assert repr(exact) == repr(plain)
    assert "90071992547409.93" in text


def test_one_inline_schema_under_two_settings_is_two_contracts(cli, saved):
    groups = [
        {
            "description": numbers,
            "settings": {"numbers": numbers},
            "schema": {"type": "number"},
            "tests": [{"description": "an id", "text": ID, "valid": numbers == "decimal"}],
        }
        for numbers in ("decimal", "double")
    ]
    done = cli("conform", "--suite", saved("s.json", groups), "--lang=python")
    assert (done.status, "2 of 2 passed" in done.out) == (0, True)
