import json
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import islice

import jsonschema_rs
import pytest

from samewise.conformance.derive.suite import derive
from samewise.conformance.mutants.strength import measure
from samewise.diff.mutants import Equivalence
from samewise.oracle.expectations import Accepted, Decided
from samewise.sampling.patterns import matching
from samewise.support.json import loads
from samewise.support.resources import SUITES

SCHEMAS = loads((SUITES.parent / "tests/conformance/schemas.json").read_text("utf-8"))


@pytest.mark.slow
def test_the_calibration_cases_kill_every_mutant(calibration):
    oracle, derivation = calibration
    strength = measure(oracle, "it", derivation)
    assert (strength.survived, strength.equivalent, derivation.gaps) == ((), (), [])
    assert len(strength.killed) > 150


def test_a_weaker_suite_lets_mutants_survive(oracle_for):
    oracle = oracle_for({"type": "integer", "minimum": 3})
    derivation = derive(oracle, "it")
    cases = [case for case in derivation.cases if b"3" not in case.document]
    assert measure(oracle, "it", replace(derivation, cases=cases)).survived == (
        "#: minimum 4 for 3",
        "#: slip: a string is coerced",
    )


def test_each_decision_is_reached(calibration):
    decided = (case.expected.decide for case in calibration[1].cases)
    assert {d.decision["case"] for d in decided if isinstance(d, Decided)} == {
        *("unmeasured", "thin_sample", "floor_breached", "floor_held"),
        *("within_band", "over_claim", "under_claim"),
    }


@pytest.mark.parametrize("name", SCHEMAS)
def test_nothing_is_missed(name, oracle_for):
    oracle = oracle_for(SCHEMAS[name], edition=2 if name.endswith("formats") else 1)
    derivation = derive(oracle, "it")
    assert [gap for gap in derivation.gaps if "no one right answer" not in gap] == []
    assert measure(oracle, "it", derivation, Equivalence).survived == ()
    assert len({case.name for case in derivation.cases}) == len(derivation.cases)


def test_rounding_and_formats_are_mutants(oracle_for):
    def killed(name):
        oracle = oracle_for(SCHEMAS[name], edition=2)
        return dict(measure(oracle, "it", derive(oracle, "it")).killed).keys()

    assert killed("exact numbers") >= {
        "#: slip: an unknown member is rounded",
        "#: slip: a number in any is rounded",
        "#/properties/id: slip: a number is rounded to a double",
        "#/properties/cents: slip: a number is rounded to a double",
        "#/properties/cap: slip: a bound is checked in doubles",
    }
    assert killed("formats") >= {
        "#/properties/small: format dropped",
        '#/properties/small: format "uint8" for "int8"',
        "#/properties/blob: contentEncoding dropped",
    }


@pytest.mark.parametrize(
    ("schema", "verdicts"),
    [
        ('{"maximum":9007199254740993}', {"9007199254740993": True, "9007199254740994": False}),
        ('{"type":"integer","minimum":1e22}', {"9999999999999999999999": False}),
        ('{"exclusiveMinimum":1e-400}', {"1e-400": False, "0.0": False, "5e-324": True}),
        ('{"multipleOf":1e-9999}', {"7e-9999": True, "1.5e-9999": False}),
        ('{"multipleOf":0.07,"minimum":1e20}', {"100000000000000000000.03": True}),
    ],
)
def test_cases_are_exact_at_a_limit(schema, verdicts, oracle_for):
    cases = derive(oracle_for(loads(schema)), "it").cases
    found = {c.document: isinstance(c.expected.roundtrip, Accepted) for c in cases}
    assert {document: found.get(document.encode()) for document in verdicts} == verdicts


def test_what_cannot_be_reached_is_listed(oracle_for):
    impossible = {"type": "string", "minLength": 3, "maxLength": 2}
    cases = [{"id": "never", "when": "self.n > 9", "then": {}}, {"id": "always", "then": {}}]
    members = {"a": impossible, "n": {"type": "integer", "maximum": 5, "default": 0}}
    decision = {"output": {"$ref": "#/$defs/Out"}, "cases": cases}
    schema = {"type": "object", "properties": members, "x-decision": decision, "$defs": {"Out": {}}}
    assert derive(oracle_for(schema), "it").gaps == [
        "it: decision: no document gives case never",
        "it: decision: self.n against 9 only ever comes out one way",
        "it: #/properties/a: no case passes this subschema",
    ]


def test_a_fixture_opens_what_the_search_cannot(oracle_for):
    secret = {"type": "string", "pattern": "^(?=7q)(?=..Z{3})(?=.{5}ab$)"}
    schema = {
        "type": "object",
        "required": ["key"],
        "properties": {"key": secret, "n": {"const": 5}},
    }

    def reaches_n(seeds):
        cases = derive(oracle_for(schema), "it", seeds).cases
        return any(
            b'"n":5' in c.document and isinstance(c.expected.roundtrip, Accepted) for c in cases
        )

    assert not reaches_n([])
    assert reaches_n([(None, b'{"key":"7qZZZab"}')])


@pytest.mark.parametrize(
    "pattern",
    [r"^[A-Z]{2}\d{3,}(-[a-f]+)?$", r"^\p{Script=Greek}+$", r"^(a|bc)\1$", r"^(?!test)\w+\.json$"],
)
def test_strings_are_found_for_a_pattern(pattern):
    assert len(list(islice(matching(pattern), 2))) == 2


@pytest.mark.corpus
def test_generated_ports_pass_the_derived_cases_of_real_schemas(corpora, cli):
    """Every 20th schema. benchmarks/conform_strength.py saves the suites of them all."""
    folder = corpora / "schemastore"
    names = sorted(path.name for path in (folder / "cases").glob("*.json"))[19::20]
    hosts = ("https://json.schemastore.org/", "https://www.schemastore.org/")
    maps = [f"--ref-map={host}={folder / 'schemas'}" for host in hosts]
    done = cli("conform", *(folder / "schemas" / name for name in names), *maps, env={"CI": "true"})
    assert (len(names), done.status) == (10, 0), done.out


def test_a_schema_for_keys_may_speak_of_members(oracle_for):
    keys = {"maxLength": 1, "properties": {"a": {"type": "null"}}, "propertyNames": {"const": "a"}}
    cases = derive(oracle_for({"propertyNames": keys}), "it").cases
    assert {isinstance(case.expected.roundtrip, Accepted) for case in cases} == {True, False}


def test_a_value_may_leave_its_first_rival_as_a_scalar(oracle_for):
    rivals = [{"not": {"type": "boolean"}}, {"not": {"type": "null"}}]
    cases = derive(oracle_for({"anyOf": [{"minProperties": 0}, *rivals]}), "it").cases
    assert b"null" in {case.document for case in cases}


def test_a_rule_on_two_optional_timestamps_is_driven_to_its_edge(oracle_for):
    moment = {"type": "string", "format": "date-time"}
    rules = [
        {"id": "even", "rule": "self.n % 7 == 0", "message": "m"},
        {"id": "after", "rule": "!has(self.a) || !has(self.b) || self.b >= self.a", "message": "m"},
    ]
    members = {"a": moment, "b": moment, "n": {"type": "integer", "default": 1}}
    oracle = oracle_for({"type": "object", "properties": members, "x-invariants": rules})
    seen = set()
    for case in (case for case in derive(oracle, "it").cases if case.group == "rules"):
        value = json.loads(case.document)
        if value.get("n", 1) % 7 == 0 and {"a", "b"} <= value.keys():
            gap = datetime.fromisoformat(value["b"]) - datetime.fromisoformat(value["a"])
            seen.add((gap.total_seconds(), isinstance(case.expected.roundtrip, Accepted)))
    assert {(-1, False), (0, True), (1, True)} <= seen


def test_the_slips_of_hand_written_models_are_mutants(oracle_for):
    members = {"n": {"type": "integer"}, "s": {"type": "string", "maxLength": 3}}
    oracle = oracle_for({"type": "object", "properties": members})
    derivation = derive(oracle, "it")
    plain = [c for c in derivation.cases if c.document in (b"{}", b'{"n":3}', b'{"s":"tex"}')]
    slips = [
        n for n in measure(oracle, "it", replace(derivation, cases=plain)).survived if "slip" in n
    ]
    assert (len(slips), measure(oracle, "it", derivation).survived) == (6, ())


def test_only_a_proof_sets_a_survivor_aside(oracle_for):
    members = {
        "a": {"anyOf": [{"type": "integer", "minimum": 3}, {"type": "integer", "minimum": 0}]}
    }
    oracle = oracle_for({"type": "object", "properties": members})
    strength = measure(oracle, "it", replace(derive(oracle, "it"), cases=[]), Equivalence)
    assert "#/properties/a/anyOf/0: minimum dropped" in strength.survived
    assert "#/properties/a/anyOf/1: minimum 1 for 0" in strength.survived
    assert "#/properties/a/anyOf/0: minimum 4 for 3" in dict(strength.equivalent)


@pytest.mark.slow
def test_wide_schemas_get_the_verdicts_of_another_validator(oracle_for):
    """They take the oracle's short cuts."""
    kinds = [{"type": "integer", "minimum": 1}, {"type": "string"}, {"enum": [1, [True]]}]
    members = {f"member_with_a_long_name_{n:0>80}": kinds[n % 3] for n in range(45)}
    conditions = [
        {"if": {"properties": {"tag": {"const": n}}}, "then": {"properties": {"x": kinds[n % 3]}}}
        for n in range(40)
    ]
    schema = {"properties": members | {"tag": {}}, "required": [*members][:40], "allOf": conditions}
    schema["unevaluatedProperties"] = {"type": "boolean"}
    second, verdicts = jsonschema_rs.validator_for(schema), set()
    for case in derive(oracle_for(schema), "it").cases:
        if case.group in ("keywords", "members") and "a hair" not in case.name:  # It has doubles.
            verdicts.add(valid := isinstance(case.expected.roundtrip, Accepted))
            assert second.is_valid(json.loads(case.document)) == valid, case.name
    assert verdicts == {True, False}


def test_an_invariant_hides_no_keyword(oracle_for):
    """Each keyword is broken in a document that a model without it would accept."""
    money = {"type": "object", "required": ["unit", "n"]}
    money["properties"] = {"unit": {"enum": ["kg", "g"]}, "n": {"type": "integer"}}
    rule = "self.a.unit == self.b.unit && self.a.n == 2 * self.b.n + 17"
    members = {key: {"$ref": "#/$defs/Money"} for key in "ab"} | {"note": {"maxLength": 2}}
    schema = {"type": "object", "required": ["a", "b"], "properties": members}
    schema |= {
        "$defs": {"Money": money},
        "x-invariants": [{"id": "r", "rule": rule, "message": "m"}],
    }
    cases = [case for case in derive(oracle_for(schema), "it").cases if case.group == "keywords"]
    broken = set()
    for case in (case for case in cases if case.entry is None):
        with suppress(KeyError, TypeError, AttributeError):
            a, b = (json.loads(case.document)[key] for key in "ab")
            if a["unit"] == b["unit"] and a["n"] == 2 * b["n"] + 17:
                broken |= {keyword for _, keyword in case.expected.roundtrip.errors}
    assert {"enum", "maxLength"} <= broken


def test_a_tolerant_root_that_is_only_a_not_gets_its_cases(oracle_for):
    cases = derive(oracle_for({"not": {"enum": ["a"]}}, reader="tolerant"), "it").cases
    accepted = {case.document: isinstance(case.expected.roundtrip, Accepted) for case in cases}
    assert (accepted.get(b'"a"'), accepted.get(b"null")) == (False, True)
