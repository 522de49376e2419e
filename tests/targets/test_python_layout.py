"""Large models are printed directly, with the bytes that the libraries give to small ones."""

import json
import re

import pytest

import random_schemas
import samewise
from samewise.targets.python import classes
from toolkit import ROOT, corpus, write_json

TEXTS = ['"', 'a "b"', "'\"", "\\", "é" * 80, "字" * 50, "a\n\n  b", "x" * 100, "\u2028", '"""']
LONG = "a_long_name_" * 5
AWKWARD = {
    "$defs": {
        **{f"text{n}": {"description": text, "enum": [text, "b"]} for n, text in enumerate(TEXTS)},
        **{f"said{n}": {"description": text, "type": "string"} for n, text in enumerate(TEXTS)},
        "Empty": {"type": "object", "additionalProperties": False},
        LONG * 2: {"anyOf": [{"$ref": f"#/$defs/text{n}"} for n in range(10)]},
    },
    "properties": {
        LONG[:n]: {"properties": {LONG: {"type": ["array", "null"], "items": {"enum": [1, 2]}}}}
        for n in range(1, 60, 6)
    },
}


def declarations(files):
    """All after the imports, and the statement by which a large package defers its classes."""
    heading = r"(?ms)\A.*^(from \S+ import (\([^)]*\)|[^\n]*)|    dataclass = deferred_dataclass)$"
    return re.sub(heading, "", files["python/it/models.py"]).lstrip()


def assert_same_bytes(paths, monkeypatch):
    printed = []
    for most in (-1, 10**9):
        monkeypatch.setattr(classes, "MOST_THROUGH_LIBRARIES", most)
        printed.append([samewise.generate(p, languages=["python"], name="it") for p in paths])
    for path, direct, usual in zip(paths, *printed, strict=True):
        assert declarations(direct) == declarations(usual), path


def test_awkward_random_and_bundled_schemas(tmp_path, monkeypatch):
    schemas = [AWKWARD, *(random_schemas.Maker(seed).root() for seed in range(6))]
    paths = [write_json(tmp_path / f"{n}.json", schema) for n, schema in enumerate(schemas)]
    assert_same_bytes([*paths, *(ROOT / "schemas").glob("*.json")], monkeypatch)


@pytest.mark.corpus
def test_real_apis(monkeypatch):
    paths = sorted((corpus() / "openapi" / "documents").glob("*.json"))[::9]
    assert all(json.loads(path.read_bytes())["paths"] for path in paths)
    assert_same_bytes(paths, monkeypatch)
