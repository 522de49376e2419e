"""The shortcuts that spare a port a second look at the text are never fooled by its strings."""

import json
import random

import pytest

from toolkit import EACH, assert_conforms, write_json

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
def test_depth_and_numbers_are_judged_outside_strings_only(tmp_path, language):
    rng = random.Random(3)
    tests = [{"description": str(index), **case(rng)} for index in range(400)]
    suite = write_json(
        tmp_path / "it.json", [{"description": "text", "schema": {}, "tests": tests}]
    )
    assert_conforms(language, len(tests), "--suite", suite)
