"""Numbers past 2^53 and past 64 bits, wherever a schema can name one."""

import pytest

from toolkit import EACH, assert_conforms, require, samewise, write_json

LARGE = [1e22, -1e22, 1.5e300, 1e19, 2.0**63, 2**64, 2**64 - 1, -(2**63) - 1, 2**53 + 1, 10**30]


def places(number):
    for typed in ({}, {"type": "number"}, {"type": "integer"}):
        yield typed | {"const": number}
        yield typed | {"enum": [1, number]}
        yield typed | {"enum": [-1, number, "a", None]}
        yield typed | {"minimum": number, "default": number}
        yield typed | {"exclusiveMaximum": number}
    yield {"type": "integer", "format": "int64", "enum": [1, number]}
    yield {"enum": [0.5, number]}
    yield {"const": [{"a": number}]}
    yield {"anyOf": [{"const": number}, {"const": 2}, {"type": "string"}]}
    yield {"type": "number", "multipleOf": abs(number)}


@pytest.mark.parametrize("language", EACH)
def test_a_listed_number_past_64_bits_is_accepted(tmp_path, language):
    members = {"i": {"const": 1e22}, "e": {"enum": [1, -1e22]}}
    tests = [
        {"text": '{"i":1e22,"e":-1e22}', "valid": True},
        {"text": '{"i":10000000000000000000000,"e":1}', "valid": True},
        {"text": '{"i":1.0000000000000002e22}', "valid": False},
    ]
    tests = [{"description": str(n), **test} for n, test in enumerate(tests)]
    group = {"description": "it", "schema": {"properties": members}, "tests": tests}
    assert_conforms(language, len(tests), "--suite", write_json(tmp_path / "suite.json", [group]))


@pytest.mark.slow
@pytest.mark.parametrize("language", EACH)
def test_the_derived_cases_pass(tmp_path, language):
    require(language)
    members = {f"n{i}_{j}": s for i, n in enumerate(LARGE) for j, s in enumerate(places(n))}
    schema = write_json(tmp_path / "it.json", {"type": "object", "properties": members})
    done = samewise("conform", schema, "--lang", language)
    assert done.status == 0, (done.out + done.err)[-6000:]
