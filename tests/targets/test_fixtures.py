"""The generated ports pass every written fixture."""

import pytest

from toolkit import DOCUMENT_FIXTURES, LANGUAGES, WIRE_FIXTURES, assert_passes_suites

INTERPRETED = ("python", "typescript")
"""The other languages take a minute or more to compile the fixtures."""


@pytest.mark.parametrize(
    "language",
    [x if x in INTERPRETED else pytest.param(x, marks=pytest.mark.slow) for x in LANGUAGES],
)
def test_written_fixtures(language):
    assert_passes_suites(language, DOCUMENT_FIXTURES)


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_wire_fixtures(language):
    assert_passes_suites(language, WIRE_FIXTURES)
