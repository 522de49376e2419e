"""A rule that is wrong, or could never run, fails generation and says where."""

import pytest

MEMBERS = {
    "n": {"type": "integer"},
    "x": {"type": "number"},
    "s": {"type": "string"},
    "d": {"type": "number", "format": "decimal"},
    "any": {},
    "list": {"type": "array", "items": {"type": "integer"}},
    "odd": {"type": "integer", "default": "many"},
}
RULE = {"type": "object", "properties": MEMBERS, "x-invariants": [{"id": "a", "rule": "true"}]}
OUTPUT = {
    "type": "object",
    "required": ["v"],
    "properties": {"v": {"enum": ["A", "B"]}, "n": MEMBERS["n"], "s": MEMBERS["s"]},
}


@pytest.mark.parametrize(
    ("rule", "under", "words"),
    [
        ("self.n + self.x > 0", "+", "int and double do not mix"),
        ("self.s < 1", "<", "string and int do not mix"),
        ("self.x % 2.0 == 0.0", "%", "does not take double"),
        ("self.d % 2 == 0", "%", "does not take decimal"),
        ("self.d == '1.50'", "==", "decimal and string do not mix; write a decimal without quotes"),
        ("self.d in ['1.50']", "in", "write a decimal without quotes"),
        ("self.d.startsWith('-')", "startsWith", "take its text with string()"),
        ("size(self.d) > 3", "size", "take its text with string()"),
        ("self.list[self.d] > 3", "d", "expected int, found decimal"),
        ("self.d > 1e-10001", "1", "an exponent beyond 10,000"),
        ("self.lst == []", "lst", "did you mean 'list'"),
        ("slef.n > 0", "slef", "did you mean 'self'"),
        ("self.n", "n", "expected bool, found int"),
        ("self.any > 1", ">", "JsonValue"),
        ("self.odd > 1", "odd", "default of 'odd'"),
        ("self.s.split('a') == []", "split", "not in the subset"),
        ("self.s.matches(self.s + 'a')", "+", "has to be a literal"),
        ("self.s.matches('(?=a)')", "'", "no lookaround"),
        ("self.s.matches('(a{40}){40}')", "'", "over 1000"),
        ("timestamp(self.s) + timestamp(self.s) > 0", "+", "does not take timestamp"),
        ("duration(self.s) > 5", ">", "duration and int do not mix"),
        ("[self.s].sum() == ''", "sum", "does not take list(string)"),
        ("self.list.all(package, package > 0)", "package", "CEL reserves 'package'"),
        ("!has(self.null)", "null", "write ['null']"),
        ("self.s.endsWith(r'\\')", "r'", "cannot end in a backslash"),
        ("self.n > -(9223372036854775808)", "9", "too large"),
        ("self.n > 1" + "0" * 120, "1", "too large"),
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
        ([{"id": "a", "then": {"v": "'A'", "s": "self.d"}}], "0/then/s", "text with string()"),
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


@pytest.mark.parametrize("edition", ["1", "2"])
def test_only_a_duration_that_cannot_parse_gets_a_warning(edition, cli, saved):
    members = {key: {"$ref": "#/$defs/Time"} for key in "ab"}
    schema = {"type": "object", "properties": members}
    schema["$defs"] = {"Time": {"type": "string", "format": "date-time"}}

    def warnings(rule):
        path = saved("it.json", schema | {"x-invariants": [{"id": "r", "rule": rule}]})
        return cli("generate", path, "--lang=go", "--edition", edition).err

    assert "this is no duration" in warnings("duration('1d') > duration('24h')")
    assert "fix:" not in warnings("timestamp(self.a) <= timestamp(self.b) || self.a < self.b")
