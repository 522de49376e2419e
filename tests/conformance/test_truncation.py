"""The suite lets a port cut its errors short, but only at the bounds and only to true ones."""

import json

import pytest

from samewise.conformance.runner.results import Status, compare
from samewise.oracle.expectations import Accepted, Refused
from samewise.oracle.fields import Undetermined
from samewise.support.recursion import deep

STRINGS = {"type": "array", "items": {"type": "string"}}
SCHEMA = {
    "properties": {"closed": {"additionalProperties": False}},
    "additionalProperties": STRINGS,
}
KEY = "k" * 80_000
DEEP = "[" * 200 + "]" * 200


def items(key, indexes):
    return [{"path": f"/{key}/{index}", "keyword": "type"} for index in indexes]


def unknown(keys):
    return [{"path": "/closed", "keyword": "additionalProperties", "message": key} for key in keys]


KEYS = [str(n) for n in range(150)]
CLOSED = {"closed": dict.fromkeys(KEYS), "a": [0]}


@pytest.mark.parametrize(
    ("document", "errors", "truncated", "reason"),
    [
        ({"a": [0] * 150}, items("a", range(100)), True, None),
        ({"a": [0] * 150}, items("a", [149]), True, None),
        ({"a": [0] * 150}, items("a", range(150)), False, None),
        ({"a": [0] * 150}, items("a", range(100)), False, "missing"),
        ({"a": [0] * 150}, items("a", [0, 150]), True, 'unexpected type at "/a/150"'),
        ({"a": [0] * 150}, [], True, "still needs an error"),
        ({"a": [0] * 3}, items("a", range(3)), True, None),
        ({"a": [0] * 3}, items("a", [0]), True, "before any bound"),
        ({"a": [0] * 3}, items("a", [0] * 100), True, "before any bound"),
        ({"a": [0] * 100}, items("a", range(99)), True, "before any bound"),
        (CLOSED, unknown(KEYS[:100]), True, None),
        (CLOSED, unknown(KEYS[:99]), True, "before any bound"),
        ({KEY: [0] * 400}, items(KEY, [7, 399]), True, None),
        ({KEY: [0] * 400}, items(KEY, [7, 400]), True, "unexpected"),
        ({KEY: [0] * 400}, items(KEY, [7, 399]), False, "398 are missing"),
    ],
)
def test_a_refusal_is_judged(oracle_for, document, errors, truncated, reason):
    text = json.dumps(document).encode()
    expected = deep(oracle_for(SCHEMA).expect)(text).roundtrip
    reply = {"valid": False, "errors": errors, "truncated": truncated}
    result = compare("roundtrip", expected, reply, ["errors"], text)
    assert result.status is (Status.FAILED if reason else Status.PASSED)
    assert (reason or "") in result.reason


@pytest.mark.parametrize(
    ("text", "keyword"),
    [
        ('{"a": 1e999, "a": 1}', None),
        ('[{"a": {"b": [1e999]}, "\\u0061": 1}]', None),
        (f'{{"a": {DEEP}, "a": 1}}', None),
        (f'{{"a": {DEEP}, "a": 1e999}}', None),
        ('{"a": 1, "a": 1e999}', "range"),
        ('{"a": 1e999, "a": 1, "b": 1e999}', "range"),
        ('{"a": 1e999, "b": {"a": 1}}', "range"),
        (f'{{"a": 1, "a": {DEEP}}}', "limit"),
        (f'{{"a": 1e999, "a": {DEEP}}}', "limit"),
        ('{"a": [1,], "a": 1}', "syntax"),
        ('{"a": "\\ud800", "a": 1}', "syntax"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_the_limits_of_a_replaced_member_are_left_open(oracle_for, text, keyword):
    expect = deep(oracle_for({}).expect)
    assert isinstance(expect(b'{"a": 2, "a": 1}').roundtrip, Accepted)
    if keyword:
        assert expect(text.encode()).roundtrip == Refused((("", keyword),))
    else:
        with pytest.raises(Undetermined):
            expect(text.encode())


def test_a_stored_suite_with_such_cases_still_opens(cli, saved):
    tests = [
        {"text": '{"a":1e999,"a":[]}', "errors": [{"path": "", "keyword": "range"}]},
        {"data": {"a": [0] * 150}, "errors": items("a", range(150))},
    ]
    tests = [{"description": str(n), "valid": False, **test} for n, test in enumerate(tests)]
    suite = saved("suite.json", [{"description": "stored", "schema": SCHEMA, "tests": tests}])
    assert "python: 2 of 2 passed" in cli("conform", "--suite", suite, "--lang=python").out
