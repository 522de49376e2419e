"""The shortcuts that spare a port a second look at the text are never fooled by its strings."""

import json
import math
import random
from decimal import Decimal

import pytest

from toolkit import EACH, assert_conforms, require, write_json

DECOYS = ["[", "]", "{", "}}", "[]", '"', '""', "\\", "\n", "1e999", "3e45a", "-0", "9" * 20, " "]
# A literal, the keyword that refuses it, and its value.
NUMBERS = [
    ("7", None, 7),
    ("-0", None, 0),
    ("9007199254740993", None, 2**53 + 1),
    ("-9223372036854775807", None, 1 - 2**63),
    ("18446744073709551615", None, 2**64 - 1),
    ("18446744073709551617", None, 2**64 + 1),
    ("-9223372036854775809", None, -1 - 2**63),
    ("0.00000000000000000001", None, 1e-20),
    ("1e-999", None, 0),
    ("1E+999", "range", None),
    ("-2.5e309", "range", None),
    ("9" * 310, "range", None),
]


def case(rng):
    """A number at a known depth, among strings and shallow containers that mislead."""

    def decoy():
        text = "".join(rng.choices(DECOYS, k=rng.choice([0, 0, 1, 4]))) if misleading else "x"
        return rng.choice([text, text, [text], {text: 1}]) if roomy else text

    depth, misleading = rng.choice([0, 1, 3, 31, 33, 100, 127, 128, 129, 130]), rng.random() < 0.8
    text, keyword, value = rng.choice(NUMBERS)
    for level in range(depth):
        roomy, space = level > 0, rng.choice(["", " ", "\n"])
        before, after = ([decoy() for _ in range(rng.choice([0, 1, 3]))] for _ in "ab")
        if rng.random() < 0.5:
            value = [*before, value, *after]
            text = (
                f"[{','.join([*map(json.dumps, before), space + text, *map(json.dumps, after)])}]"
            )
        else:
            key = rng.choice(DECOYS) if misleading else "k"
            value, text = {key: value}, f"{{{json.dumps(key)}:{space}{text}{space}}}"
    if keyword := "limit" if depth > 128 else keyword:
        return {"text": text, "valid": False, "errors": [{"path": "", "keyword": keyword}]}
    assert json.loads(text) == value
    return {"text": text, "valid": True}


@pytest.mark.parametrize("language", EACH)
@pytest.mark.slow
def test_depth_and_numbers_are_judged_outside_strings_only(tmp_path, language):
    rng = random.Random(3)
    tests = [{"description": str(index), **case(rng)} for index in range(400)]
    suite = write_json(
        tmp_path / "it.json", [{"description": "text", "schema": {}, "tests": tests}]
    )
    assert_conforms(language, len(tests), "--suite", suite)


def near_misses(rng):
    """A double's shortest spelling, and the literals of about that length that round to it."""
    double = rng.choice([rng.random(), 1]) * 2.0 ** rng.randrange(-20, 50)
    double = rng.choice([double, math.nextafter(double, 0)])
    for exact in map(Decimal, (repr(double), f"{double:.15e}", f"{double:.16e}")):
        unit = Decimal(1).scaleb(exact.as_tuple().exponent)
        yield from (f"{exact + step * unit:f}" for step in (-1, 0, 1))


def test_typescript_keeps_the_digits_of_a_literal_that_only_looks_like_a_double(tmp_path):
    require("typescript")
    rng = random.Random(5)
    literals = [literal for _ in range(150) for literal in near_misses(rng)]
    literals += ["1e-400", "3e-324", "1.23456789e-320", "1e0000000000000000000000001"]
    refused = {"valid": False, "errors": [{"path": "", "keyword": "limit"}]}
    verdicts = {literal: {"valid": True} for literal in literals}
    verdicts |= dict.fromkeys(["0e10001", "1e-10001", f"1e{'0' * 999}", f"0.{'0' * 999}"], refused)
    tests = [{"description": x[:40], "text": f"[{x}]", **v} for x, v in verdicts.items()]
    suite = write_json(
        tmp_path / "it.json", [{"description": "digits", "schema": {}, "tests": tests}]
    )
    assert_conforms("typescript", len(tests), "--suite", suite)
