"""Each near miss has the one fault that it names, by jsonschema-rs."""

import json

import jsonschema_rs
import pytest

from samewise import SamewiseError, Settings
from samewise.oracle.text import write
from samewise.testing import near_misses
from sample_schemas import DAY, TEXT, WHOLE, list_of, record

SCHEMA = record(
    code=TEXT | {"pattern": "^[A-Z]{3}$"},
    note=TEXT | {"minLength": 2, "maxLength": 30},
    size={"enum": ["s", "m"]},
    n=WHOLE | {"minimum": 10, "exclusiveMaximum": 500, "multipleOf": 5},
    tags=list_of(TEXT, minItems=1, maxItems=3, uniqueItems=True),
    on=DAY,
) | {"additionalProperties": False}
KEYWORDS = (
    "type required additionalProperties pattern minLength maxLength enum minimum exclusiveMaximum"
    " multipleOf minItems maxItems uniqueItems format"
)


def test_each_keyword_is_broken_alone_and_where_the_fault_says(saved):
    found = near_misses(saved("it.json", SCHEMA), 70, settings=Settings(formats="assert"))
    judge = jsonschema_rs.validator_for(SCHEMA, validate_formats=True)
    for miss in found:
        errors = judge.iter_errors(json.loads(write(miss.document)))
        places = [("".join(f"/{s}" for s in e.instance_path), e.schema_path[-1]) for e in errors]
        assert places == [(miss.path, miss.keyword)], miss
    assert {miss.keyword for miss in found} == {*KEYWORDS.split()}


def test_a_format_that_is_not_asserted_is_no_fault(saved):
    assert {miss.keyword for miss in near_misses(saved("it.json", DAY), 10)} == {"type"}


def test_an_invariant_is_broken_too(saved):
    schema = record("self.a + 1 == self.b", a=WHOLE, b=WHOLE)
    found = [m for m in near_misses(saved("it.json", schema), 12) if m.keyword == "x-invariants"]
    assert found
    assert all(miss.document["a"] + 1 != miss.document["b"] for miss in found)


def test_a_schema_that_refuses_nothing_has_no_near_miss(saved):
    with pytest.raises(SamewiseError, match="no invalid document"):
        near_misses(saved("it.json", {}))
