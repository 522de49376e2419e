"""The generated ports pass every written fixture."""

import json

import pytest

from toolkit import EACH, ROOT, assert_conforms

FIXTURES = ROOT / "conformance" / "fixtures"


@pytest.mark.parametrize("language", EACH)
def test_written_fixtures(language):
    groups = [group for path in FIXTURES.glob("*.json") for group in json.loads(path.read_bytes())]
    assert_conforms(language, sum(len(group["tests"]) for group in groups), "--suite", FIXTURES)
