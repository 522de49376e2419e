"""Samples meet their invariants. Each rule is stated again here in Python."""

import re
from datetime import datetime, timedelta
from decimal import Decimal

import pytest

from samewise import SamewiseError
from sample_schemas import CENTS, DAY, FLAG, MOMENT, TEXT, WHOLE, list_of, record

LINE = record("self.total == self.n * self.price", n=WHOLE, price=CENTS, total=CENTS)
POSTING = record(amount=WHOLE | {"minimum": 1}, side={"enum": ["in", "out"]})
SIDE = "self.all.filter(x, x.side == '{}').map(x, x.amount).sum()"
PERCENT = WHOLE | {"minimum": 0, "maximum": 100}


def between(start, end):
    return datetime.fromisoformat(end) - datetime.fromisoformat(start)


CASES = {
    "tax": (
        record(
            "self.net + self.tax == self.total",
            "math.abs(self.net * 0.19 - self.tax) <= 0.005",
            **dict.fromkeys(("net", "tax", "total"), CENTS),
        ),
        lambda net, tax, total: net + tax == total and abs(net * 19 - tax * 100) <= Decimal("0.5"),
    ),
    "sums of products": (
        record(
            "self.lines.map(l, l.total).sum() == self.total && size(self.lines) == self.count",
            lines=list_of(LINE, minItems=2),
            total=CENTS,
            count=WHOLE,
        ),
        lambda lines, total, count: (
            (sum(x["n"] * x["price"] for x in lines), len(lines)) == (total, count)
        ),
    ),
    "a ledger that balances": (
        record("self.amounts.sum() == 0", amounts=list_of(CENTS, minItems=2)),
        lambda amounts: sum(amounts) == 0 and any(amounts),
    ),
    "two sides": (
        record(f"{SIDE.format('in')} == {SIDE.format('out')}", all=list_of(POSTING, minItems=2)),
        lambda all: not sum(x["amount"] * (1 if x["side"] == "in" else -1) for x in all),
    ),
    "shares": (
        record("self.shares.sum() == 100", shares=list_of(PERCENT, minItems=4)),
        lambda shares: sum(shares) == 100,
    ),
    "times": (
        record(
            "timestamp(self.b) - timestamp(self.a) == duration('90m')",
            "self.end < self.start",
            a=MOMENT,
            b=MOMENT,
            start=DAY,
            end=DAY,
        ),
        lambda a, b, start, end: between(a, b) == timedelta(minutes=90) and end < start,
    ),
    "texts": (
        record(
            "self.a.startsWith('AC-') && size(self.a) == 9",
            "self.b.matches('^[0-9]{5}$') && self.c == self.b",
            **dict.fromkeys("abc", TEXT),
        ),
        lambda a, b, c: re.fullmatch(r"AC-.{6} (\d{5}) \1", f"{a} {b} {c}"),
    ),
    "a text within another": (
        record(
            "self.b.startsWith(self.a) && self.b != self.a && self.c.endsWith(self.b)",
            **dict.fromkeys("abc", TEXT),
        ),
        lambda a, b, c: b.startswith(a) and b != a and c.endswith(b),
    ),
    "a remainder": (record("self.n % 97 == 1", n=WHOLE), lambda n: n % 97 == 1),
    "presence": (
        record(
            "self.open ? !has(self.a) : has(self.a) && self.a > 5000",
            open=FLAG,
            a=WHOLE,
            id=TEXT,
            optional="a",
        ),
        lambda open, id, a=None: a is None if open else a > 5000,
    ),
    "quantifiers": (
        record(
            "self.items.all(x, x.group == self.group) && self.items.exists_one(x, x.main)",
            "self.group in self.tags",
            items=list_of(record(group=TEXT, main=FLAG)),
            group=TEXT,
            tags=list_of(TEXT),
        ),
        lambda items, group, tags: (
            {x["group"] for x in items} == {group} <= {*tags} and sum(x["main"] for x in items) == 1
        ),
    ),
}
QUICK = ("tax", "texts", "a text within another", "presence")


@pytest.mark.parametrize(
    "name",
    [name if name in QUICK else pytest.param(name, marks=pytest.mark.slow) for name in CASES],
)
def test_samples_meet_their_invariants_and_still_differ(sampled, name):
    schema, holds = CASES[name]
    found = sampled(schema, 6)
    assert [each for each in found if not holds(**each)] == []
    assert len({*map(repr, found)}) == 6


def test_an_example_stands_in_for_a_rule_that_is_too_hard(sampled):
    factor, example = WHOLE | {"minimum": 2}, {"a": 1_000_003, "b": 1_000_033}
    schema = record("self.a * self.b == 1000036000099", a=factor, b=factor)
    assert sampled(schema | {"examples": [example]}, 1) == [example]


@pytest.mark.slow
def test_rules_that_contradict_each_other_give_no_sample(sampled):
    with pytest.raises(SamewiseError, match="no valid document was found"):
        sampled(record("self.a > self.b", "self.b > self.a", a=WHOLE, b=WHOLE))
