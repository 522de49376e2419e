"""The generated ports pass every written fixture."""

import pytest

from toolkit import DOCUMENT_FIXTURES, EACH, LANGUAGES, WIRE_FIXTURES, assert_passes_suites


@pytest.mark.parametrize("language", EACH)
def test_written_fixtures(language):
    assert_passes_suites(language, DOCUMENT_FIXTURES)


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_wire_fixtures(language):
    assert_passes_suites(language, WIRE_FIXTURES)
