"""A rule's code grows with its length, and its names never meet those of the generated code."""

import json

import pytest

from samewise.targets.go.language import Go
from samewise.targets.java.language import Java
from samewise.targets.python.language import Python
from samewise.targets.rust.language import Rust
from samewise.targets.typescript.language import TypeScript
from toolkit import EACH, LANGUAGES, assert_conforms, assert_strictly_clean, samewise, write_json

MEMBERS = {
    "x": {"type": "number"},
    "b": {"type": "boolean"},
    "i": {"type": "integer"},
    "n": {"type": ["integer", "null"]},
    "list": {"type": "array", "items": {"type": "integer"}},
}
CHAINS = {
    "products": lambda n: " * ".join(["self.x"] * n) + " > 0.0",
    "equalities": lambda n: " == ".join(["self.b"] * n),
    "negations": lambda n: "!" * n + "self.b",
    "sums that can overflow": lambda n: " + ".join(["self.i"] * n) + " > 0",
    "sums of what may be null": lambda n: "self.n + (" * n + "self.n" + ")" * n + " > 0",
    "conjunctions that can fail": lambda n: " && ".join(f"self.n > {i}" for i in range(n)),
    "indexes": lambda n: "self.list[" * n + "0" + "]" * n + " > 0",
    "conditionals": lambda n: "".join(f"self.i == {i} ? self.n > 0 : " for i in range(n)) + "true",
}


def with_rules(rules, members=MEMBERS, required=("x", "b", "i")):
    invariants = [{"id": f"r{i}", "rule": rule, "message": "m"} for i, rule in enumerate(rules)]
    return {
        "type": "object",
        "required": [*required],
        "properties": members,
        "x-invariants": invariants,
    }


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("chain", CHAINS)
def test_code_grows_no_faster_than_its_rule(generated, chain, language):
    def size(length):
        files = generated(with_rules([CHAINS[chain](length)]), language)
        (rules,) = (
            text for name, text in files.items() if name.startswith(("rules.", "CodecRules."))
        )
        return len("".join(rules.split()))

    short, middle, long = map(size, (8, 16, 32))
    assert long - middle <= 2.3 * (middle - short)


@pytest.fixture(scope="module")
def named_like_ours(tmp_path_factory):
    """A variable with the name of each import, helper and keyword of every language."""
    languages = Python, Go, TypeScript, Java, Rust
    taken = {"model", *(n for lang in languages for n in lang.RUNTIME.names | lang.KEYWORDS)}
    not_in_cel = (
        "as break const continue else false for function if import in let loop namespace null "
        "package return true var void while self"
    )
    names = sorted(name for name in taken.difference(not_in_cel.split()) if name[0].islower())
    rules = [f"self.sorts.all({n}, {n}.field != '' && size({n}.field) + 1 > 1)" for n in names]
    item = {"type": "object", "properties": {"field": {"type": "string"}}, "required": ["field"]}
    schema = with_rules(rules, {"sorts": {"type": "array", "items": item}}, ["sorts"])
    folder = tmp_path_factory.mktemp("names")
    write_json(folder / "it.json", schema)
    tests = [
        {"description": json.dumps(text), "data": {"sorts": [{"field": text}]}, "valid": bool(text)}
        for text in ("a", "")
    ]
    write_json(
        folder / "suite.json", [{"description": "d", "schema_file": "it.json", "tests": tests}]
    )
    languages = (f"--lang={language}" for language in LANGUAGES)
    assert "sort" in names and samewise("generate", "it.json", *languages, cwd=folder).status == 0
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("language", EACH)
def test_a_variable_may_have_the_name_of_an_import_or_helper(named_like_ours, language):
    assert_strictly_clean(language, named_like_ours / "generated" / language)
    assert_conforms(language, 2, "--suite", "suite.json", cwd=named_like_ours)


def test_go_comments_keep_a_pair_of_quotes(generated):
    schema = with_rules(["self.s != ''"], {"s": {"type": "string", "pattern": "''"}}, ["s"])
    files = generated(schema | {"title": "It", "description": "Not ''."}, "go")
    assert "//\tself.s != ''\n" in files["rules.go"]
    assert "Pattern matches\n//\n//\t/''/\n" in files["codec.go"]
    assert "//\tIt: Not ''.\n" in files["models.go"]
