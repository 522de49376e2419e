"""Rust's `Decimal` and bytes, as a program uses them."""

from pathlib import Path

import pytest

import samewise
from toolkit import assert_strictly_clean, require, run_program

pytestmark = pytest.mark.slow

CONSUMERS = Path(__file__).parent / "consumers"


def test_a_program_finds_decimals_as_documented(tmp_path):
    require("rust")
    schema, settings = CONSUMERS / "ledger.json", samewise.Settings(edition=2)
    samewise.generate(schema, languages=["rust"], settings=settings, out=tmp_path)
    assert_strictly_clean("rust", tmp_path / "rust")
    assert run_program("rust", CONSUMERS / "use_decimals.rs", tmp_path / "rust") == "ok\n"
