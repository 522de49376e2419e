"""Patterns mean the same in three engines and two matchers as they do in ECMA-262."""

import json
import random

import pytest

from samewise.regex.ambiguity import can_explode
from samewise.regex.parser import parse
from samewise.targets.toolchains import find_tool
from toolkit import EACH, require, samewise, succeed, write_json

ATOMS = [
    "a",
    "b",
    ".",
    r"\d",
    r"\W",
    r"\s",
    r"\S",
    "[^a]",
    "[a-c😀]",
    "[]",
    "[^]",
    r"\p{Lu}",
    r"\u{1F600}",
    r"\n",
    r"\1",
]
GROUPS = ["(", "(", "(?:", "(?=", "(?!", "(?<=", "(?<!"]
REPEATS = ["", "", "", "*", "+", "?", "{2}", "{0,2}", "+?", "*?"]
# Each start is tried in turn, because V8 left to itself also tries the middle of a surrogate pair.
REFERENCE = """
const [patterns, texts] = JSON.parse(require("fs").readFileSync(0, "utf8"));
const found = (source, text) => [...text, ""].some((_, count, characters) => {
  const lastIndex = characters.slice(0, count).join("").length;
  return Object.assign(new RegExp(source, "uy"), { lastIndex }).test(text);
});
const keys = Object.keys(patterns);
const missed = texts.map((text) => keys.filter((key) => !found(patterns[key], text)));
console.log(JSON.stringify(missed));
"""


def pattern(pick, depth):
    def term():
        if depth and pick([0, 1]):
            opening = pick(GROUPS)
            group, repeat = f"{opening}{pattern(pick, depth - 1)})", pick(REPEATS)
            return group + repeat if opening in GROUPS[:3] else group
        return pick([pick(ATOMS) + pick(REPEATS)] * 5 + [pick(["^", "$", r"\b", r"\B"])])

    return "|".join("".join(term() for _ in range(pick([1, 2, 3]))) for _ in range(pick([1, 1, 2])))


@pytest.fixture(scope="module")
def trial(tmp_path_factory):
    """A schema of patterns, some texts, and for each text the patterns that Node says it misses."""
    require("typescript")
    pick, patterns = random.Random(7).choice, {}
    while len(patterns) < 300:
        source = pick(["", "^"]) + pattern(pick, 2) + pick(["", "$"])
        if "\\1" not in source or "(" in source.replace("(?", ""):
            patterns[f"p{len(patterns)}"] = source
    texts = ["".join(pick("aaabbc1É \n\u00a0😀") for _ in range(pick(range(5)))) for _ in range(60)]
    missed = json.loads(
        succeed(find_tool("node"), "-e", REFERENCE, stdin=json.dumps([patterns, texts]))
    )
    assert all(0 < len(keys) < len(patterns) for keys in missed)
    schema = {"properties": {key: {"pattern": source} for key, source in patterns.items()}}
    return (
        write_json(tmp_path_factory.mktemp("patterns") / "it.json", schema),
        patterns,
        texts,
        missed,
    )


@pytest.mark.parametrize("language", EACH)
@pytest.mark.slow
def test_random_patterns_match_as_ecma_262_says(trial, language):
    require(language)
    path, patterns, texts, missed = trial
    thirds = [[*patterns][start::3] for start in range(3)]  # A refusal holds 100 errors.
    documents = (json.dumps(dict.fromkeys(third, text)) for text in texts for third in thirds)
    requests = (
        json.dumps({"id": 1, "op": "roundtrip", "contract": "it", "text": d}) for d in documents
    )
    replies = samewise("port", language, path, stdin="\n".join(requests)).out.splitlines()
    by_text = [replies[at : at + 3] for at in range(0, len(replies), 3)]
    for text, keys, own in zip(texts, missed, by_text, strict=True):
        found = {
            error["path"][1:] for reply in own for error in json.loads(reply).get("errors", ())
        }
        assert not [patterns[key] for key in found ^ set(keys)], text


@pytest.mark.parametrize(
    "source", ["^(a+)+$", "^(a|a)*$", r"^(\w+\s?)*$", "^(a|ab|b)*c", "^([a-z]+.)+$"]
)
def test_explosive_patterns_are_recognised(source):
    assert can_explode(parse(source).tree)


@pytest.mark.parametrize(
    "source", ["^(a+b)+$", r"^\w+(\.\w+)*$", "^([0-9a-f]{2})+$", "^a*a*$", "^(ab|ac)*$"]
)
def test_harmless_patterns_are_left_alone(source):
    assert not can_explode(parse(source).tree)


@pytest.mark.parametrize(
    ("source", "same"),
    [(".*x.*", "x"), ("(a+)*b+", "b"), ("^x-.*", "^x-"), ("a{2,}b{3,5}", "a{2}b{3}"), (".*", "")],
)
def test_what_is_optional_at_an_unanchored_end_is_not_searched_for(source, same):
    assert parse(source).tree == parse(same).tree
