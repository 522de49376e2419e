import json

import jsonschema_rs
import pytest

from samewise.conformance.derive.suite import derive
from samewise.conformance.suites.fixtures import Contracts, written_cases
from samewise.oracle import text
from samewise.oracle.expectations import Accepted, Decided, Refused
from samewise.oracle.fields import Undetermined
from samewise.oracle.formats import FORMATS
from samewise.oracle.patterns import compiled
from samewise.schema.settings import Settings
from samewise.support.errors import SamewiseError
from samewise.support.numbers import Exact
from samewise.support.recursion import deep
from samewise.support.resources import SUITES

DRAFTS = {
    "draft2020-12": "2020-12",
    "draft2019-09": "2019-09",
    "draft7": "7",
    "draft6": "6",
    "draft4": "4",
}


@deep
def read_cases(paths, folder, **settings):
    folder.mkdir(exist_ok=True)
    return list(written_cases(paths, Contracts([], [], Settings(**settings), folder)))


def test_every_committed_fixture_agrees_with_the_oracle(tmp_path):
    cases = read_cases([SUITES / "fixtures"], tmp_path)
    assert len(cases) >= 54 + 156 + 39
    assert [case.problem for case in cases if case.problem] == []


def test_a_second_validator_agrees_on_the_derived_cases(oracle_for):
    compared = 0
    for group in json.loads((SUITES / "fixtures" / "reported-faults.json").read_text("utf-8"))[::2]:
        oracle = oracle_for(group["schema"])
        second = jsonschema_rs.validator_for(group["schema"], validate_formats=False)
        for case in derive(oracle, "it").cases:
            if case.group in ("keywords", "members"):
                value = text.read(case.document)
                valid = oracle.validator.outcome(oracle.root, value).valid
                assert valid == second.is_valid(value), (group["description"], case.name)
                compared += 1
    assert compared > 500


@pytest.mark.corpus
def test_the_official_suite(corpora, tmp_path):
    suite, count = corpora / "official-suite", 0
    maps = (("http://localhost:1234/", suite / "remotes"),)
    for name, dialect in DRAFTS.items():
        cases = read_cases([suite / name], tmp_path / name, ref_maps=maps, dialect=dialect)
        optional = suite / name / "optional"
        files = [path for path in optional.glob("format/*.json") if path.stem in FORMATS]
        files += optional.glob("*-regex.json")
        more = read_cases(files, tmp_path / name, dialect=dialect, formats="assert")
        # Host names are not checked against IDNA.
        cases += (case for case in more if b"xn--" not in case.document.lower())
        assert [case.problem for case in cases if case.problem] == []
        count += sum(case not in more for case in cases)
    assert count == 4942


def test_nested_unions_take_one_judgement_for_each_subschema_and_value(oracle_for):
    twice = [{"items": {"$ref": "#"}, "type": "array", "minItems": n} for n in (0, 1)]
    document = b"[" * 120 + b"1" + b"]" * 120
    expected = deep(oracle_for({"anyOf": twice}).expect)(document)
    assert expected.roundtrip == Refused((("", "anyOf"),))


def test_a_cycle_that_consumes_nothing_is_an_error(oracle_for):
    with pytest.raises(SamewiseError, match="without consuming any input"):
        oracle_for({"allOf": [{"$ref": "#"}]}).expect(b"1")


@pytest.mark.parametrize(
    ("pattern", "match", "miss"),
    [
        (r"^a\_b$", "a_b", "ab"),
        (r"^[\w-.]+$", "a-.", "a/"),
        ("^{a}]$", "{a}]", "a"),
        (r"^\d$", "1", "٣"),
    ],
)
def test_tolerated_patterns(pattern, match, miss):
    assert compiled(pattern).find(match) is not None
    assert compiled(pattern).find(miss) is None


@pytest.mark.parametrize(
    ("document", "keyword"),
    [
        (b"[" * 129 + b"\xff", "syntax"),
        (b"[" * 129 + b"oops", "limit"),
        (b'["' + b"[" * 129 + b'",]', "syntax"),
        (b"[1e999,]", "syntax"),
        (b'{"a":1e999,"a":1}', "range"),
        (b'{"a":"\\ud800","a":1}', "syntax"),
    ],
)
def test_which_fault_in_the_text_counts(document, keyword):
    with pytest.raises(text.TextRefused, match=keyword):
        text.read(document)


@pytest.mark.parametrize(
    ("schema", "settings", "number", "held"),
    [
        ({"type": "integer"}, {}, 2**53, None),
        ({"type": "integer"}, {"integers": "int64"}, 2**53 + 1, 2**53 + 1),
        ({"type": "integer", "maximum": 2**60}, {}, 2**53 + 1, 2**53 + 1),
        ({"type": "integer", "minimum": 0, "maximum": 2**64 - 1}, {}, 2**63, 2**63),
        ({"type": "integer", "maximum": 2**64 - 1}, {}, 2**63, None),
        ({"type": "integer", "format": "int64", "enum": [3, 2**63]}, {}, 2**63, None),
        ({"type": "integer", "format": "uint64"}, {}, -1, None),
        ({"type": ["integer", "number"]}, {}, 2**53 + 1, None),
        ({"type": "number"}, {"numbers": "decimal"}, 2**53 + 1, 2**53 + 1),
        ({"type": "number", "format": "double"}, {}, 2**53 + 1, 2**53),
        ({"anyOf": [{"type": "integer"}, {"type": "number"}]}, {}, 2**53, 2**53),
        ({"anyOf": [{"type": "integer"}, {"type": "number"}]}, {}, 2**53 + 1, None),
        ({"anyOf": [{"type": "integer"}, {"type": "number", "maximum": 0}]}, {}, 2**53, None),
        ({"enum": [1.5, 2**53 + 1]}, {}, 2**53 + 1, 2**53 + 1),
        ({"minimum": 0}, {}, 2**53 + 1, 2**53 + 1),
    ],
)
def test_width(schema, settings, number, held, oracle_for):
    found = oracle_for(schema, **settings).expect(str(number).encode()).roundtrip
    assert found == (Refused((("", "range"),)) if held is None else Accepted(held))


@pytest.mark.parametrize(
    "schema",
    [
        {"properties": {"n": {"if": True, "then": {"type": "integer"}}}},
        {"dependentSchemas": {"absent": {"properties": {"n": {"type": "integer"}}}}},
        {"patternProperties": {"^x": {}}, "additionalProperties": {"type": "integer"}},
    ],
)
def test_a_width_that_hangs_on_a_condition_is_left_open(schema, oracle_for):
    assert oracle_for(schema).expect(b'{"n":5}').roundtrip == Accepted({"n": 5})
    with pytest.raises(Undetermined):
        oracle_for(schema).expect(b'{"n":9007199254740993}')


@pytest.mark.parametrize(
    ("step", "number", "is_multiple"),
    [
        ("0.01", "19.99", True),
        ("0.01", "19.989999999999998", False),
        ("0.25", "-7.50", True),
        ("1e-9999", "1e308", True),
        ("3e-9999", "1e308", False),
        ("1e308", "1e-9999", False),
        ("1e308", "0e-9999", True),
        ("2e3", "4000", True),
    ],
)
def test_a_multiple_is_exact(step, number, is_multiple, oracle_for):
    found = oracle_for({"multipleOf": Exact(step)}).expect(number.encode()).roundtrip
    assert isinstance(found, Accepted) == is_multiple


def deciding(rule):
    members = {
        "n": {"type": ["integer", "null"]},
        "d": {"type": "integer", "default": 4},
        "s": {"type": "string"},
        "list": {"type": "array", "items": {"type": "number"}},
        "inner": {
            "type": "object",
            "default": {},
            "properties": {"d": {"type": "number", "default": 1}},
        },
    }
    decision = {
        "output": {"$ref": "#/$defs/Out"},
        "let": [{"name": "broken", "value": "1 / 0"}],
        "cases": [{"id": "only", "then": {"v": rule}}],
    }
    return {"type": "object", "properties": members, "x-decision": decision, "$defs": {"Out": {}}}


@pytest.mark.parametrize(
    ("rule", "document", "result"),
    [
        ("[has(self.d), has(self.inner), has(self.inner.d)]", {}, [False] * 3),
        ("has(self.d)", {"d": 4}, True),
        ("self.inner.d / 2.0", {}, 0.5),
        ("self.d / 3", {"d": 7.0}, 2),
        ("broken == 1 || true", {}, True),
        ("size(self.s)", {"s": "a\0b"}, 3),
        ("self.s + '!'", {"s": "a\0b"}, "a\0b!"),
        ("broken", {}, ValueError("division")),
        ("self.n + 1", {"n": None}, ValueError("null")),
        ("self.list[1]", {"list": [1]}, ValueError("index")),
        ("math.least(self.list)", {"list": []}, ValueError("index")),
        ("int(self.list[0])", {"list": [1e30]}, ValueError("overflow")),
    ],
)
def test_decisions(rule, document, result, oracle_for):
    found = oracle_for(deciding(rule)).expect(json.dumps(document).encode()).decide
    is_error = isinstance(result, ValueError)
    assert found == Decided(
        {"error": str(result)} if is_error else {"case": "only", "output": {"v": result}}
    )


def test_a_rule_that_cannot_run_is_placed(oracle_for):
    with pytest.raises(SamewiseError, match=r"json:\d+: at #/x-decision/cases/0/then/v: the rule"):
        oracle_for(deciding("1 +")).expect(b"{}")
