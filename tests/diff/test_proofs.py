"""Seeded random edits of random schemas: no document contradicts what `diff` says of one."""

import copy
import itertools
import json
import os
import random

import pytest

from random_schemas import Maker, edited
from samewise.conformance.derive.walk import Walk
from samewise.diff.compare import compare
from samewise.diff.proof.graph import matches
from samewise.diff.proof.pattern_inclusion import candidate
from samewise.oracle.contract import Oracle
from samewise.oracle.expectations import Accepted
from samewise.oracle.fields import Undetermined
from samewise.oracle.text import encode
from samewise.sampling.sampler import Sampler
from samewise.schema.settings import ContractSpec, Settings
from samewise.support.errors import SamewiseError
from samewise.support.numbers import read_number
from samewise.support.recursion import deep
from toolkit import write_json

pytestmark = pytest.mark.slow

ROUNDS = int(os.environ.get("SAMEWISE_DIFF_ROUNDS", "30"))


@deep
def contradictions(seed, folder):
    """None if the edit did not leave a schema that compiles."""
    maker = Maker(seed)
    old = maker.root()
    new = edited(maker, copy.deepcopy(old))
    specs = [
        ContractSpec("it", (write_json(folder / f"{n}.json", s),)) for n, s in enumerate((old, new))
    ]
    try:
        changes = compare(*specs)
    except SamewiseError:
        return None
    oracles = [Oracle.of(spec) for spec in specs]

    def finding(document):
        try:
            answers = [oracle.expect(document) for oracle in oracles]
        except Undetermined:
            return None
        verdicts = tuple(isinstance(answer.roundtrip, Accepted) for answer in answers)
        return {(True, False): "refuses", (False, True): "admits"}.get(verdicts)

    own = [change for change in changes if not change.definition]
    wrong = [c for c in own if c.witness and finding(encode(c.witness.value)) != c.kind]
    said = {
        "refuses" if c.id.endswith(("narrowed", "forbidden")) else "admits"
        for c in own
        if c.kind in ("refuses", "admits", "unproven")
    }
    documents = [json.dumps(maker.document(old, old)).encode() for _ in range(30)]
    for oracle in oracles:
        documents += (encode(d.value) for d in Walk(Sampler(oracle.validator)).drafts(oracle.root))
    found = {finding(document): document for document in dict.fromkeys(documents)}
    wrong += [(kind, found[kind]) for kind in found.keys() - {None} - said]
    return wrong, bool(found.keys() - {None})


def test_no_document_contradicts_the_report(tmp_path):
    results = {seed: contradictions(seed, tmp_path) for seed in range(ROUNDS)}
    compared = {seed: result for seed, result in results.items() if result}
    assert {seed: wrong for seed, (wrong, _) in compared.items() if wrong} == {}
    # The edits have to be ones that documents can tell, or this would check nothing.
    assert sum(is_told for _, is_told in compared.values()) >= ROUNDS // 10


def test_patterns_are_compared_as_the_regex_engine_reads_them():
    patterns = ["^a+$", "^a*b?$", "a", "^$", "b$", "^(ab|a)*$", "^.{2}$", r"^\w*$", "[^a]", "^a|b$"]
    texts = ["".join(t) for n in range(5) for t in itertools.product("ab\n😀", repeat=n)]
    for first, second in itertools.product(patterns, repeat=2):
        telling = [t for t in texts if matches(first, t) and not matches(second, t)]
        found = candidate((first,), (second,))
        assert (found is None) == (not telling), (first, second)
        assert found is None or (matches(first, found) and not matches(second, found))


_KEYWORDS = {
    "type": ['"number"', '"number"', '"integer"', '["number", "null"]'],
    "format": ['"decimal"', '"double"', '"int32"', '"int64"', '"uint64"', '"int128"'],
    "minimum": ["0", "1e-9999", "-999999999999999.99", "-9007199254740993"],
    "maximum": ["1", "1e13", "999999999999999.99", "999999999999999.98", "1e23"],
    "multipleOf": ["0.01", "0.05", "2", "1e-30"],
}
_LITERALS = (
    "0 1 -1 0.05 0.01 1e-9999 1e-30 0.10000000000000000001 2147483648 -2147483650 9999999999999.99 "
    "90071992547409.93 999999999999999.99 9.9999999999999999e14 9007199254740993 9007199254740994 "
    "-9007199254740993 9223372036854775810 18446744073709551618 1e23 99999999999999999999998 1e40"
)


@deep
def test_no_number_is_refused_or_rounded_in_silence(tmp_path):
    pick, losses = random.Random(7), 0
    for _ in range(ROUNDS * 2):
        old = {
            k: pick.choice(v) for k, v in _KEYWORDS.items() if k == "type" or pick.random() < 0.4
        }
        keyword = pick.choice([*_KEYWORDS])
        new = old | {keyword: pick.choice(_KEYWORDS[keyword])}
        settings, specs = Settings(formats=pick.choice(["annotate", "assert"])), []
        for index, schema in enumerate(pick.sample([old, new], 2)):
            path = tmp_path / f"{index}.json"
            path.write_text("{" + ",".join(f'"{k}":{v}' for k, v in schema.items()) + "}")
            specs.append(ContractSpec("it", (path,), settings))
        changes, oracles = compare(*specs), [*map(Oracle.of, specs)]
        for literal in _LITERALS.split():
            was, now = (oracle.expect(literal.encode()).roundtrip for oracle in oracles)
            is_kept = isinstance(was, Accepted) and was.output == read_number(literal)
            if isinstance(was, Accepted) and (
                not isinstance(now, Accepted) or (is_kept and now != was)
            ):
                losses += 1
                assert "refuses" in {change.kind for change in changes}, (old, new, literal)
    assert losses >= ROUNDS
