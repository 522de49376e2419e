"""A rule that is wrong, or could never run, fails generation and says where."""

import pytest

MEMBERS = {
    "n": {"type": "integer"},
    "x": {"type": "number"},
    "s": {"type": "string"},
    "any": {},
    "list": {"type": "array", "items": {"type": "integer"}},
    "odd": {"type": "integer", "default": "many"},
}
RULE = {"type": "object", "properties": MEMBERS, "x-invariants": [{"id": "a", "rule": "true"}]}
OUTPUT = {
    "type": "object",
    "required": ["v"],
    "properties": {"v": {"enum": ["A", "B"]}, "n": MEMBERS["n"]},
}


@pytest.mark.parametrize(
    ("rule", "under", "words"),
    [
        ("self.n + self.x > 0", "+", "int and double do not mix"),
        ("self.s < 1", "<", "string and int do not mix"),
        ("self.x % 2.0 == 0.0", "%", "does not take double"),
        ("self.lst == []", "lst", "did you mean 'list'"),
        ("slef.n > 0", "slef", "did you mean 'self'"),
        ("self.n", "n", "expected bool, found int"),
        ("self.any > 1", ">", "JsonValue"),
        ("self.odd > 1", "odd", "default of 'odd'"),
        ("self.s.matches('a')", "matches", "not in the subset"),
        ("self.s.all(c, true)", "all", "takes a list"),
        ("has(self)", "has", "one member"),
        ("{'a': 1}.a == 1", "{", "not in the subset"),
        ("self.n > 9223372036854775808", "9", "too large"),
        ("self.s == '\\q'", "'", "not an escape"),
    ],
)
def test_a_caret_points_at_the_fault(refusal, rule, under, words):
    error = refusal(RULE | {"x-invariants": [{"id": "a", "rule": rule}]})
    cause, shown, caret = error.cause.split("\n")
    assert error.pointer == "/x-invariants/0/rule"
    assert words in cause
    assert shown.strip() == rule
    assert shown[caret.index("^") :].startswith(under)


@pytest.mark.parametrize(
    ("cases", "pointer", "words"),
    [
        ([{"id": "a", "then": {"v": "'C'"}}], "0/then/v", "is not among"),
        ([{"id": "a", "then": {"v": "self.n > 0 ? 'A' : 'C'"}}], "0/then/v", "is not among"),
        ([{"id": "a", "then": {"v": "self.s"}}], "0/then/v", "must be a literal"),
        (
            [{"id": "a", "then": {"v": "'A'", "n": "self.x"}}],
            "0/then/n",
            "expected int, found double",
        ),
        ([{"id": "a", "then": {}}], "0/then", "'v' is missing"),
        ([{"id": "a", "then": {"v": "'A'", "m": "1"}}], "0/then/m", "unknown member"),
        ([{"id": "a", "when": "true", "then": {"v": "'A'"}}], "0", "last case"),
        ([{"id": "a", "then": {"v": "'A'"}}] * 2, "0", "only the last"),
    ],
)
def test_a_decision_is_total_and_within_its_output(refusal, cases, pointer, words):
    error = refusal(RULE | {"x-decision": {"output": OUTPUT, "cases": cases}})
    assert error.pointer == f"/x-decision/cases/{pointer}"
    assert words in error.cause


@pytest.mark.parametrize(
    ("schema", "place"),
    [
        ({"not": RULE}, "/not"),
        ({"if": RULE, "then": {"required": ["a"]}}, "/if"),
        ({"contains": RULE}, "/contains"),
        ({"patternProperties": {"^a": RULE}}, "/patternProperties/^a"),
        ({"items": RULE | {"type": "string"}}, "/items"),
    ],
)
def test_an_invariant_that_could_not_run_is_refused(refusal, schema, place):
    error = refusal(schema)
    assert (error.pointer, "could not run" in error.cause) == (f"{place}/x-invariants", True)
