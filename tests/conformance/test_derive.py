import json
from dataclasses import replace
from itertools import islice

import pytest

from samewise.conformance.derive.patterns import matching
from samewise.conformance.derive.suite import derive
from samewise.conformance.mutants.strength import measure
from samewise.oracle.expectations import Accepted, Decided
from samewise.support.resources import SUITES

SCHEMAS = json.loads((SUITES.parent / "tests/conformance/schemas.json").read_text("utf-8"))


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
    )


def test_each_decision_is_reached(calibration):
    decided = (case.expected.decide for case in calibration[1].cases)
    assert {d.decision["case"] for d in decided if isinstance(d, Decided)} == {
        *("unmeasured", "thin_sample", "floor_breached", "floor_held"),
        *("within_band", "over_claim", "under_claim"),
    }


@pytest.mark.parametrize("name", SCHEMAS)
def test_nothing_is_missed(name, oracle_for):
    oracle = oracle_for(SCHEMAS[name])
    derivation = derive(oracle, "it")
    assert [gap for gap in derivation.gaps if "no one right answer" not in gap] == []
    assert measure(oracle, "it", derivation).survived == ()
    assert len({case.name for case in derivation.cases}) == len(derivation.cases)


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
