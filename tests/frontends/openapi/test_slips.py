"""A slip with one meaning is repaired with a warning; those with none are refused together."""

import pytest

from apis import api, record
from samewise import SamewiseError

TEXT, NUMBER = {"type": "string"}, {"type": "number"}
SLIPS = {
    "required: true": ("3.0.3", record(a=TEXT | {"required": True}), {"a": ""}, {}),
    "a bound of 3.1": ("3.0.3", NUMBER | {"exclusiveMinimum": 1}, 2, 1),
    "a bound of 3.0": ("3.1.0", NUMBER | {"minimum": 1, "exclusiveMinimum": True}, 2, 1),
    "empty required": ("3.0.3", {"type": "object", "required": []}, {}, 1),
    "repeated required": ("3.1.0", {"type": "object", "required": ["a", "a"]}, {"a": 1}, {}),
    "empty enum": ("3.0.3", TEXT | {"enum": []}, "a", 1),
    "repeated enum": ("3.0.3", {"enum": ["a", "a"]}, "a", "b"),
    "an annotation": ("3.0.3", TEXT | {"description": ["a"]}, "a", 1),
    "type: file": ("3.0.3", {"type": "file"}, "a", 1),
    "anchors": ("3.0.3", TEXT | {"pattern": r"\Aa\z"}, "a", "a\n"),
    "a flag": ("3.0.3", TEXT | {"pattern": "(?i)^a[b-c]$"}, "AC", "AD"),
    "a POSIX class": ("3.0.3", TEXT | {"pattern": "^[[:digit:]]+$"}, "12", ":]"),
    "Java's properties": (
        "3.0.3",
        TEXT | {"pattern": r"^\p{IsLetter}\p{Han}\p{LD}$"},
        "é字1",
        "éa1",
    ),
    "a pattern that is no text": ("3.0.3", TEXT | {"pattern": 0}, "a", 1),
}


@pytest.mark.parametrize(("version", "schema", "good", "bad"), SLIPS.values(), ids=SLIPS)
def test_a_slip_is_repaired_unless_strict(judge, compiled, version, schema, good, bad):
    document = {"openapi": version, "components": {"schemas": {"It": schema}}}
    is_valid, (warning,) = judge(document), compiled(document).warnings
    assert (is_valid("It", good), is_valid("It", bad)) == (True, False)
    with pytest.raises(SamewiseError) as refusal:
        compiled(document, strict=True)
    assert str(refusal.value) == warning
    assert refusal.value.line > 5 and refusal.value.fix and "$schema" not in warning


@pytest.mark.parametrize(
    ("version", "schema"),
    [("3.1.0", TEXT | {"nullable": True}), ("3.0.3", TEXT | {"nullable": True, "enum": ["a"]})],
)
def test_what_is_legal_keeps_its_meaning_and_gets_a_warning(judge, compiled, version, schema):
    document = api({}, version, It=schema)
    assert not judge(document)("It", None)
    assert "nullable" in compiled(document, strict=True).warnings[0]


def test_every_fault_is_reported_in_one_run(compiled):
    members = {"a": {"type": "strng"}, "b": {"$ref": "#/gone"}, "c": {"minLength": "many"}}
    with pytest.raises(SamewiseError) as refusal:
        compiled(api({}, It=record(**members)))
    errors = [refusal.value, *refusal.value.others]
    assert [error.pointer.split("/")[-2] for error in errors] == ["a", "b", "c"]
