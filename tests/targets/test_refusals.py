"""A refusal stops at 100 errors or 1 MiB of paths, and a model stays in proportion to its text."""

import json

import pytest

from hostile_documents import SCHEMA, as_text, documents
from samewise.conformance.runner.results import Status, compare
from samewise.oracle.contract import Oracle
from samewise.schema.settings import ContractSpec, Settings
from samewise.support.recursion import deep
from toolkit import EACH, LANGUAGES, require, samewise, write_json

MIB = 1024 * 1024
LONG = "\U0001f600" * 30_000
BROKEN = {"key": "a", "table": {}}
LARGE = documents(40_000)
# By name: how many errors there are with their causes, and whether the refusal is truncated.
# A path under the key of 80,000 characters fits 13 times in 1 MiB.
EXPECTED = {
    "many wrong items": (100, True),
    "a long key": (13, True),
    "long keys within each other": (13, True),
    "many unknown keys": (100, True),
    "many wrong names": (100, True),
    "many unions": (100, True),
    "a union with many causes": (100, True),
    "unions within each other": (14, True),
    "a union that fails last": (4, False),
    "no matching item": (1, False),
    "many wide integers": (13, True),
    "many broken invariants": (13, True),
}
EDGES = {
    "100 errors": ({"items": [0] * 100}, 100, False),
    "101 errors": ({"items": [0] * 101}, 100, True),
    "100 errors, each found twice": ({"twice": [0] * 100}, 100, False),
    "50 errors with a cause each": ({"options": [{"a": [0]}] * 50}, 100, False),
    "51 errors with a cause each": ({"options": [{"a": [0]}] * 51}, 100, True),
    "100 wide integers": ({"integers": {"a": [2**53] * 100}}, 100, False),
    "101 wide integers": ({"integers": {"a": [2**53] * 101}}, 100, True),
    "100 broken invariants": ({"rules": {"a": [BROKEN] * 100}}, 100, False),
    "101 broken invariants": ({"rules": {"a": [BROKEN] * 101}}, 100, True),
    "a wide integer after 200 invariants": (
        {"rules": {"a": [*[BROKEN] * 200, BROKEN | {"n": 2**53}]}},
        1,
        False,
    ),
    "equal small integers": ({"unsigned": [-1, 1, -1], "other": -1}, 2, False),
    "paths are measured in bytes": ({"keyed": {LONG: [0] * 20}}, 8, True),
    "one path past the bound": ({"keyed": {"k" * MIB: [0]}}, 1, False),
    "two paths past the bound": ({"keyed": {"k" * MIB: [0, 0]}}, 1, True),
    "a long unknown key": ({"closed": {LONG: 0, "a" + LONG: 0}}, 2, False),
    "a long wrong name": ({"names": {LONG: 0}}, 1, False),
    "a long key in a rule": ({"rules": {"a": [{"key": LONG, "table": {}}]}}, 1, False),
}
REFUSED = {name: (LARGE[name], *expected) for name, expected in EXPECTED.items()}
REFUSED |= {name: (as_text(value), *expected) for name, (value, *expected) in EDGES.items()}


@pytest.fixture(scope="module")
def schema(tmp_path_factory):
    return write_json(tmp_path_factory.mktemp("refusals") / "it.json", SCHEMA)


def ask(language, schema, texts):
    require(language)
    requests = (
        json.dumps({"id": n, "op": "roundtrip", "contract": "it", "text": text})
        for n, text in enumerate(texts)
    )
    done = samewise("port", language, schema, stdin="\n".join(requests) + "\n")
    assert done.status == 0, done.err[-3000:]
    return [json.loads(line) for line in done.out.split("\n") if line]


@pytest.fixture(scope="module", params=EACH)
def replies(request, schema):
    texts = [text for text, *_ in REFUSED.values()]
    return dict(zip(REFUSED, ask(request.param, schema, texts), strict=True))


def with_causes(errors):
    return [each for error in errors for each in (error, *with_causes(error.get("causes", ())))]


def test_counts_and_flags(replies):
    found = {
        name: (len(with_causes(reply["errors"])), reply.get("truncated", False))
        for name, reply in replies.items()
    }
    assert found == {name: (count, flag) for name, (_, count, flag) in REFUSED.items()}


def test_paths_and_messages_are_bounded(replies):
    for name, reply in replies.items():
        errors = with_causes(reply["errors"])
        assert len(errors) == 1 or sum(len(e["path"].encode()) for e in errors) <= MIB, name
        assert max(len(error["message"]) for error in errors) < 1500, name


@pytest.fixture(scope="module")
def verdicts(schema):
    oracle = deep(Oracle.of)(ContractSpec("it", (schema,), Settings()))
    expect = deep(oracle.expect)
    return {name: expect(text.encode()).roundtrip for name, (text, *_) in REFUSED.items()}


@pytest.mark.slow
def test_each_error_is_a_true_one(replies, verdicts):
    for name, reply in replies.items():
        result = compare("roundtrip", verdicts[name], reply, ["errors"], REFUSED[name][0].encode())
        assert result.status is Status.PASSED, (name, result.reason[:300])


@pytest.mark.slow
@pytest.mark.parametrize("language", [name for name in LANGUAGES if name in ("go", "java", "rust")])
def test_a_model_out_of_all_proportion_is_refused(language, tmp_path):
    wide = {"type": "object", "properties": {f"m{n}": {"type": "array"} for n in range(700)}}
    own = {"$ref": "#/$defs/Wide"}
    members = {
        "list": {"type": "array", "items": own},
        "map": {"type": "object", "additionalProperties": own},
        "boxes": {"type": "array", "items": {"type": "object", "properties": {"a": own}}},
        "rest": {"type": "array", "prefixItems": [{"type": "null"}], "items": own},
    }
    schema = {"type": "object", "properties": members, "$defs": {"Wide": wide}}
    count = 400_000
    hostile = [
        {"list": [{}] * count},
        {"map": {str(n): {} for n in range(count)}},
        {"boxes": [{"a": {}}] * count},
        {"rest": [None, *[{}] * count]},
    ]
    ordinary = [{"list": [{"m1": [n]} for n in range(10_000)]}, {"other": [{"a": 0}] * count}]
    path = write_json(tmp_path / "it.json", schema)
    *refusals, first, second = ask(language, path, map(as_text, [*hostile, *ordinary]))
    found = [[(e["path"], e["keyword"]) for e in each.get("errors", ())] for each in refusals]
    assert found == [[("", "limit")]] * len(hostile)
    assert [json.loads(first["text"]), json.loads(second["text"])] == ordinary


def test_the_command_line_says_truncated_and_takes_a_higher_count(cli, saved):
    decision = {"output": {"type": "integer"}, "cases": [{"id": "only", "then": "1"}]}
    members = {"a": {"type": "array", "items": {"type": "string"}}}
    schema = saved("it.json", {"type": "object", "properties": members, "x-decision": decision})
    document = saved("many.json", {"a": [0] * 150})
    for verb in (["validate", "--format=json"], ["decide"]):
        for flags, expected in (([], (100, True)), (["--max-errors=150"], (150, None))):
            line = json.loads(cli(*verb, schema, document, *flags).out)
            assert (len(line["errors"]), line.get("truncated")) == expected
    *errors, last = cli("validate", schema, document).out.splitlines()
    assert len(errors) == 100 and "truncated" in last
