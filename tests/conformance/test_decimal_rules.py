"""The cases derived for rules over decimals catch a port that computes in doubles."""

import json
from decimal import Decimal

import pytest

from samewise.conformance.derive import rule_mutants
from samewise.conformance.derive.suite import derive
from samewise.oracle.expectations import Accepted
from samewise.oracle.fields import Undetermined

CENTS = {"type": "number", "multipleOf": 0.01}
TEXT = {"type": "string", "format": "decimal", "pattern": r"^\d+\.\d\d$"}


def ruled(rule, **members):
    invariants = [{"id": "holds", "rule": rule}]
    return {
        "type": "object",
        "required": [*members],
        "properties": members,
        "x-invariants": invariants,
    }


def verdicts(oracle):
    """The document of each case about the rules, with exact numbers, and whether it is valid."""
    for case in derive(oracle, "it").cases:
        if case.group == "rules":
            document = json.loads(case.document, parse_float=Decimal)
            yield document, isinstance(oracle.expect(case.document).roundtrip, Accepted)


@pytest.mark.parametrize("amount", [CENTS, TEXT], ids=["number", "string"])
def test_a_sum_is_tried_a_cent_out_and_beyond_doubles(oracle_for, amount):
    schema = ruled("self.net + self.tax == self.total", net=amount, tax=amount, total=amount)
    gaps, missed_by_doubles = set(), set()
    for document, is_valid in verdicts(oracle_for(schema, native=True)):
        net, tax, total = (Decimal(document[name]) for name in ("net", "tax", "total"))
        assert is_valid == (net + tax == total)
        gaps.add(net + tax - total)
        if is_valid != (float(net) + float(tax) == float(total)):
            missed_by_doubles.add(is_valid)
    assert gaps >= {0, Decimal("0.01"), Decimal("-0.01")}
    assert missed_by_doubles == {True, False}


def test_a_total_of_lines_is_tried_where_doubles_refuse_it(oracle_for):
    line = {"type": "object", "required": ["n", "price"]}
    line["properties"] = {"n": {"type": "integer"}, "price": CENTS}
    rule = "self.lines.map(it, it.n * it.price).sum() == self.total && self.total <= 5000"
    schema = ruled(rule, lines={"type": "array", "items": line}, total=CENTS)
    assert any(
        is_valid
        and sum(it["n"] * float(it["price"]) for it in found["lines"]) != float(found["total"])
        for found, is_valid in verdicts(oracle_for(schema))
    )


@pytest.mark.parametrize(
    ("rule", "amount", "count"),
    [
        ("self.a * 3 > 1", CENTS, 1),
        ("self.a > 1", CENTS, 0),
        ("self.a * 3.0 > 1", {"type": "number"}, 0),
    ],
)
def test_only_decimal_arithmetic_has_a_mutant_in_doubles(oracle_for, rule, amount, count):
    oracle = oracle_for(ruled(rule, a=amount))
    mutants = rule_mutants.of_invariants(oracle, oracle.root)
    assert sum(mutant.change.startswith("doubles for") for mutant in mutants) == count


def test_the_oracle_does_not_guess_which_branch_types_a_number(oracle_for):
    oracle = oracle_for(ruled("self.a + 0.2 == 0.3", a={"anyOf": [CENTS, {"type": "number"}]}))
    with pytest.raises(Undetermined, match="depends on the branch"):
        oracle.expect(b'{"a": 0.1}')


def test_the_oracle_adds_many_decimals_in_one_rule(oracle_for):
    oracle = oracle_for(ruled(" + ".join(["self.a"] * 20) + " == 2", a=CENTS))
    assert isinstance(oracle.expect(b'{"a": 0.1}').roundtrip, Accepted)
