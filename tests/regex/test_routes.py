"""No text can hang a pattern, in any language or in the oracle."""

import json
import random

import pytest
import regress

from samewise.oracle.fields import Undetermined
from samewise.regex import routes
from samewise.regex.parser import parse
from samewise.regex.routes import Route
from samewise.regex.search import own_search
from toolkit import EACH, require, samewise, write_json

BASE64 = "^(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$"
# With a backtracking engine, each miss would outlast the test run.
TRAPS = [
    ("^(a+)+$", "a" * 5000, "!"),
    ("^(a{1,10}){1,10}$", "a" * 100, "!"),
    ("^(.*a){12}$", "a" * 5000, "!"),
    (r"\s+$|^x", "!" + " " * 500_000, "!"),
    ("^(?=a)(a|aa)+$", "a" * 5000, "!"),
    (BASE64, "AAAA" * 1_500_000, "!"),
    ("^[^/]+$", "中" * 6_000_000, "/"),
    (r"^\w{2,}\W[a-z中]+$", "ab-" + "中" * 6_000_000, "/"),
    ("^(a{0,300000}){2}(b{150}){2}$", "a" * 30_000 + "b" * 300, "b"),
]


@pytest.mark.parametrize(
    ("source", "route"),
    [
        *((s, Route.NATIVE) for s in ("^[a-z]+$", r"\d{5}", r"\S.*\S", "^.{1,2097152}$", "a|b")),
        *((s, Route.NATIVE_IF_SHORT) for s in (BASE64, r"^\w+(\.\w+)*$")),
        *((s, Route.AUTOMATON) for s, _, _ in TRAPS[:4]),
        *(
            (s, Route.AUTOMATON)
            for s in ("^a*a*$", "a.*b.*c$", "^(a*)*$", "a[ab]*c", "^(a|a){30}$")
        ),
        *((s, Route.BACKTRACKER) for s in (r"(a)\1", "a(?!b)")),
    ],
)
def test_only_a_proven_pattern_goes_to_the_native_engine(source, route):
    assert routes.route(parse(source).tree) is route


def pattern(pick, depth):
    """Few enough loops that regress itself does not hang."""

    def term():
        if depth and pick([0, 0, 1]):
            return f"(?:a{pattern(pick, 0)}){pick(['', '?', '{2}'])}"
        counts = ["", "?", "{2,3}", "{100}"] + ["*", "+?", "{0,101}", "{100,}", "{99,102}?"] * depth
        atom = pick(["a", "b", ".", "[^a]", "😀"]) + pick(counts)
        return pick([atom] * 6 + [pick(["^", "$", r"\b", r"\B"])])

    return "|".join("".join(term() for _ in range(pick([1, 2]))) for _ in range(pick([1, 1, 2])))


@pytest.fixture(scope="module")
def trial():
    """Random patterns, texts, and regress's verdicts."""
    pick = random.Random(3).choice
    patterns = [pick(["^", "^", ""]) + pattern(pick, 1) + pick(["", "$"]) for _ in range(150)]
    patterns += ["^(?:a[ab]{100})+$", "^(?:ab?| )*😀", "^(?:[^a]|a{100})*$"]
    texts = [
        "".join(pick("aab 😀") * pick([1, 1, 2, 99, 100, 101]) for _ in range(pick(range(4))))
        for _ in range(30)
    ]
    engines = [regress.Regex(source, "u") for source in patterns]
    return patterns, texts, [[e.find(text) is not None for e in engines] for text in texts]


def test_the_automaton_agrees_with_regress(trial):
    patterns, texts, verdicts = trial
    searches = [own_search(parse(source).tree) for source in patterns]
    assert [[search(text) for search in searches] for text in texts] == verdicts
    assert all(any(row) and not all(row) for row in verdicts)


def replies(language, schema, documents, folder):
    require(language)
    path = write_json(folder / "it.json", schema)
    texts = (json.dumps(document, ensure_ascii=False) for document in documents)
    lines = (json.dumps({"id": 1, "op": "roundtrip", "contract": "it", "text": t}) for t in texts)
    done = samewise("port", language, path, stdin="\n".join(lines))
    return [
        {(e["path"], e["keyword"]) for e in json.loads(line).get("errors", ())}
        for line in done.out.split("\n")[:-1]
    ]


@pytest.mark.slow
@pytest.mark.parametrize("language", EACH)
def test_every_language_answers_alike_and_soon(language, trial, tmp_path):
    # This branch matches none of the texts, and is too large for any engine but our automaton.
    patterns, texts, verdicts = trial
    forced = {f"p{n}": {"pattern": f"{p}|^(?:c+)+d{{600000}}$"} for n, p in enumerate(patterns)}
    traps = {f"t{n}": {"pattern": source} for n, (source, _, _) in enumerate(TRAPS)}
    schema = {"properties": forced | traps | {"back": {"pattern": r"^(a+)+\1$"}}}
    halves = [range(start, len(patterns), 2) for start in (0, 1)]  # A refusal holds 100 errors.
    documents = [{f"p{n}": text for n in half} for text in texts for half in halves]
    wanted = [
        {(f"/p{n}", "pattern") for n in half if not row[n]} for row in verdicts for half in halves
    ]
    for key, (_, text, spoiler) in zip(traps, TRAPS, strict=True):
        documents += [{key: text}, {key: text + spoiler}]
        wanted += [set(), {(f"/{key}", "pattern")}]
    documents += [{"back": "a" * count + "!"} for count in (10, 60)]
    wanted += [{("/back", "pattern")}, {("", "limit")}]
    assert replies(language, schema, documents, tmp_path) == wanted


def test_the_oracle_cannot_hang_either(oracle_for):
    for source, text, spoiler in TRAPS[:5]:
        expected = oracle_for({"pattern": source}).expect(json.dumps(text + spoiler).encode())
        assert expected.roundtrip.errors == (("", "pattern"),)
    with pytest.raises(Undetermined):
        oracle_for({"pattern": r"^(a+)+\1$"}).expect(b'"%s!"' % (b"a" * 60))
