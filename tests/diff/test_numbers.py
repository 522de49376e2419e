"""`diff` on exact numbers, decimals and formats. The expected changes are model-labelled."""

import json
from decimal import Decimal
from pathlib import Path

import pytest

from api_builders import COUNT, EMPTY, TEXT, api, assert_breaks, body, diff, gives, record, sends
from samewise.diff.compare import compare
from samewise.schema.settings import ContractSpec, Settings
from toolkit import write_json

DOUBLE = {"type": "number"}
DECIMAL, ROUNDED = (DOUBLE | {"format": name} for name in ("decimal", "double"))
CENTS = DOUBLE | {"multipleOf": 0.01}
BASE64 = TEXT | {"contentEncoding": "base64"}


def of(name, schema=COUNT):
    return schema | {"format": name}


def exactly(cli, old, new, *flags):
    """The changes between two texts, with each number in them as a Decimal."""
    for name, text in (("v1.json", old), ("v2.json", new)):
        Path(name).write_text(text)
    done = cli("diff", "v1.json", "v2.json", "--format=json", *flags)
    return json.loads(done.out, parse_float=Decimal, parse_int=Decimal)["changes"]


def listed(done):
    return [f"{change['class']} {change['id']}" for change in done.changes]


@pytest.mark.parametrize("beside", ['"type": "number"', '"type": "number", "format": "decimal"'])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("999999999999999.99", "999999999999999.98"),
        ("0.10000000000000000001", "0.1"),
        ("2e-9999", "1e-9999"),
        ("1e308", "1e-9999"),
        ("1" + "0" * 499 + "2e-400", "1" + "0" * 499 + "1e-400"),
    ],
    ids=lambda text: text[:24],
)
def test_a_limit_that_moves_by_a_hair(cli, beside, old, new):
    texts = (f'{{{beside}, "maximum": {limit}}}' for limit in (old, new))
    (change,) = exactly(cli, *texts)
    assert (change["class"], change["id"]) == ("refuses", "maximum-narrowed")
    assert Decimal(new) < change["witness"] <= Decimal(old)
    assert change["message"].endswith(f"was {old}, and is {new}")
    shown = cli("diff", "v1.json", "v2.json").out.partition("witness: ")[2].split()[0]
    assert Decimal(shown) == change["witness"]


def test_a_tiny_unit(cli):
    fine, coarse = (
        f'{{"multipleOf": {unit}, "maximum": 1e308}}' for unit in ("1e-9999", "2e-9999")
    )
    (change,) = exactly(cli, fine, coarse)
    assert change["id"] == "multipleOf-narrowed"
    _, digits, exponent = change["witness"].as_tuple()
    assert (exponent, digits[-1] % 2) == (-9999, 1)


def test_listed_values_that_share_a_double(cli):
    changes = exactly(cli, '{"const": 0.30000000000000000001}', '{"const": 0.30000000000000000002}')
    assert [str(change["witness"])[-2:] for change in changes] == ["01", "02"]


def test_another_spelling_is_no_change(cli):
    text = '{"properties": {"a": {"type": "number", "maximum": %s, "default": %s}}}'
    assert exactly(cli, text % ("1e23", "1.50"), text % ("1" + "0" * 23, "1.5")) == []


FIELDS = {
    "double to decimal": (DOUBLE, DECIMAL, "api member-retyped"),
    "rounded to decimal": (ROUNDED, DECIMAL, "api member-retyped"),
    "decimal to double": (DECIMAL, DOUBLE, "refuses precision-narrowed, api member-retyped"),
    "decimal to rounded": (DECIMAL, ROUNDED, "refuses precision-narrowed, api member-retyped"),
    "rounded to double": (ROUNDED, DOUBLE, "refuses precision-narrowed"),
    "double to rounded": (DOUBLE, ROUNDED, "admits precision-widened"),
    "small and rounded to double": (
        ROUNDED | {"minimum": 0, "maximum": 1},
        DOUBLE | {"minimum": 0, "maximum": 1},
        "safe equivalent",
    ),
    "cents lose their unit": (
        CENTS,
        DOUBLE,
        "refuses precision-narrowed, admits multipleOf-widened, api member-retyped",
    ),
    "few cents become a double": (
        CENTS | {"minimum": 0, "maximum": 10**12},
        of("double", CENTS) | {"minimum": 0, "maximum": 10**12},
        "api member-retyped",
    ),
    "any value to double": ({}, DOUBLE, "refuses schema-narrowed, api member-retyped"),
    "integer to double": (COUNT, DOUBLE, "admits type-widened, api member-retyped"),
    "int64 to double": (
        of("int64"),
        DOUBLE,
        "refuses precision-narrowed, admits type-widened, api member-retyped",
    ),
    "int128 to int64": (of("int128"), of("int64"), "refuses width-narrowed, api member-retyped"),
}


@pytest.mark.parametrize("name", FIELDS)
def test_a_field_of_another_kind(cli, name):
    old, new, wanted = FIELDS[name]
    assert ", ".join(listed(diff(cli, record(a=old), record(a=new)))) == wanted


def test_what_a_double_loses_is_shown(cli):
    small = {"minimum": 0, "maximum": 1}
    refusal, _ = exactly(cli, json.dumps(DECIMAL), json.dumps(DOUBLE))
    assert abs(refusal["witness"]) > 10**13
    assert Decimal(repr(float(refusal["witness"]))) != refusal["witness"]
    rounding, _ = exactly(cli, json.dumps(DECIMAL | small), json.dumps(DOUBLE | small))
    was, _, now = rounding["message"].split()[-3:]
    assert (rounding["class"], "witness" in rounding) == ("refuses", False)
    assert 0 < Decimal(was) < 1 and Decimal(was) != Decimal(now) and float(was) == float(now)


def test_a_loss_of_digits_is_not_hidden_by_another_change(cli):
    old, new = record(a=DECIMAL, b=TEXT), record(a=DOUBLE, b=TEXT | {"maxLength": 1})
    assert_breaks(cli, old, new, "maxLength-narrowed precision-narrowed", "--compat=backward")


@pytest.mark.parametrize("other", [of("int64"), DECIMAL, ROUNDED])
def test_a_union_of_numbers_keeps_its_order_of_preference(cli, other):
    for arms in ([DOUBLE, other], [other, DOUBLE]):
        assert_breaks(cli, {"anyOf": arms}, {"anyOf": [*arms, TEXT]}, None, "--compat=backward")


def test_a_double_that_comes_before_a_decimal_rounds(cli):
    old, new = {"anyOf": [DECIMAL, DOUBLE]}, {"anyOf": [DOUBLE, DECIMAL]}
    assert_breaks(cli, old, new, "precision-narrowed", "--compat=backward")


def test_a_decimal_that_has_no_generated_type(cli):
    old, new = (
        api(requestBody=body(record(a=kind), "application/xml")) for kind in (DECIMAL, DOUBLE)
    )
    assert_breaks(cli, old, new, "format-narrowed")


def changed_setting(folder, schema, old, new):
    roots = (write_json(folder / "it.json", schema),)
    changes = compare(*(ContractSpec("it", roots, Settings(**each)) for each in (old, new)))
    return [(change.id, change.message.partition(" was ")[2]) for change in changes]


def test_a_setting_that_changes_types(tmp_path):
    schema = record(a=of("byte", TEXT), b=of("decimal", TEXT), c=DOUBLE)
    new = {"formats": "assert", "native": True, "numbers": "decimal"}
    assert changed_setting(tmp_path, schema, {"formats": "assert"}, new) == [
        ("member-retyped", "optional string, and is optional bytes"),
        ("member-retyped", "optional string, and is optional decimal string"),
        ("member-retyped", "optional number, and is optional decimal"),
    ]


def test_an_undeclared_number_gets_a_double_field(cli):
    """It is checked as before, so only the field says that digits are lost."""
    old = {"type": "object", "patternProperties": {"^a$": DOUBLE, "^b$": TEXT}}
    done = diff(cli, old, old | record(a=DOUBLE))
    assert (done.status, done.changes[0]["id"]) == (1, "precision-narrowed")


def answers(schema):
    return gives(_200=body(schema))


def header(schema):
    return gives(_200=EMPTY | {"headers": {"X-Left": {"schema": schema}}})


# The same ids, whether or not the formats are checked.
APIS = {
    "a request's int32 widens": (sends(of("int32")), sends(of("int64")), None),
    "its integer widens": (sends(COUNT), sends(of("int64")), None),
    "it widens to 128 bits": (sends(of("uint64")), sends(of("int128")), None),
    "it narrows": (sends(COUNT), sends(of("int32")), "format-narrowed"),
    "it narrows from 64 bits": (sends(of("int64")), sends(of("int32")), "width-narrowed"),
    "it loses its sign": (sends(of("int64")), sends(of("uint64")), "width-narrowed"),
    "a small one loses its sign": (sends(of("int8")), sends(of("uint8")), "format-narrowed"),
    "a double must be whole": (sends(DOUBLE), sends(of("int16", DOUBLE)), "format-narrowed"),
    "a response's int32 widens": (answers(of("int32")), answers(of("int64")), "width-widened"),
    "it loses its format": (answers(of("int32")), answers(COUNT), "format-widened"),
    "a header's int32 widens": (header(of("int32")), header(of("int64")), "format-widened"),
    "a header's int64 narrows": (header(of("int64")), header(of("int32")), None),
    "digits in a string widen": (sends(of("int32", TEXT)), sends(of("int64", TEXT)), None),
    "they narrow": (sends(of("int64", TEXT)), sends(of("int32", TEXT)), "format-narrowed"),
    "a string must be a decimal": (sends(TEXT), sends(of("decimal", TEXT)), "format-narrowed"),
    "base64 is spelled anew": (sends(of("byte", TEXT)), sends(BASE64), None),
    "base64 is asked for": (sends(TEXT), sends(BASE64), "content-changed"),
    "bytes are asked for": (sends(TEXT), sends(of("byte", TEXT)), "content-changed"),
    "base64 is dropped": (sends(of("byte", TEXT)), sends(TEXT), "content-changed"),
    "a response becomes a decimal": (answers(DOUBLE), answers(DECIMAL), None),
    "a response says that it is a double": (answers(DOUBLE), answers(ROUNDED), None),
    "a request becomes a double": (sends(DECIMAL), sends(ROUNDED), "precision-narrowed"),
    "it becomes a float": (sends(DECIMAL), sends(of("float", DOUBLE)), "precision-narrowed"),
}


@pytest.mark.slow
@pytest.mark.parametrize("edition", [1, 2])
@pytest.mark.parametrize("name", APIS)
def test_an_api(cli, name, edition):
    assert_breaks(cli, *APIS[name], f"--edition={edition}")
    changes = cli("diff", "v1.json", "v2.json", "--format=json", f"--edition={edition}").changes
    assert len({(change["id"], change["pointer"]) for change in changes}) == len(changes)
    is_checked = edition == 2 and name != "base64 is dropped"
    assert not (is_checked and "unproven" in {change["class"] for change in changes})


def test_a_change_of_format_that_was_agreed_still_matches(cli):
    agreed = [{"id": "format-narrowed", "pointer": "/format", "reason": "Agreed"}]
    write_json(Path("agreed.json"), agreed)
    for old, new in ((COUNT, of("int32")), (DECIMAL, of("float", DOUBLE))):
        flags = "--compat=backward", "--formats=assert", "--accept=agreed.json"
        assert diff(cli, old, new, *flags).status == 0


def ruled(amount, rule):
    return record("a", a=amount) | {"x-invariants": [{"id": "most", "rule": rule}]}


def decided(amount, when):
    cases = [{"id": "big", "when": when, "then": "self.a"}, {"id": "small", "then": "0"}]
    return record("a", a=amount) | {"x-decision": {"output": amount, "cases": cases}}


def test_a_rule_means_the_same_on_either_kind_of_double(cli):
    for make in (ruled, decided):
        done = diff(cli, make(DOUBLE, "self.a > 1"), make(ROUNDED, "self.a > 1"))
        assert {change["id"] for change in done.changes} == {"precision-widened"}


def test_a_comparison_ignores_a_literal_s_scale(cli):
    done = diff(cli, ruled(DECIMAL, "self.a < 1.50"), ruled(DECIMAL, "self.a < 1.5"))
    assert listed(done) == ["safe equivalent"]


def test_a_rule_that_becomes_exact_may_refuse_more(cli):
    texts = (json.dumps(ruled(kind, "self.a <= 100.5")) for kind in (DOUBLE, DECIMAL))
    change = exactly(cli, *texts)[0]
    assert (change["class"], change["id"]) == ("refuses", "invariant-narrowed")
    assert change["witness"]["a"] > Decimal("100.5") and float(change["witness"]["a"]) == 100.5


def test_a_decision_s_literal_that_moves_by_a_hair(cli):
    low, high = "0.10000000000000000001", "0.10000000000000000002"
    (change,) = exactly(cli, *(json.dumps(decided(DECIMAL, f"self.a > {n}")) for n in (low, high)))
    assert change["id"] == "decision-case-changed"
    assert Decimal(low) < change["witness"]["input"]["a"] <= Decimal(high)
    assert change["witness"]["old"]["output"] == change["witness"]["input"]["a"]
