"""The descriptors of real documents. The builds take a sample, unless SAMEWISE_APIS is `all`."""

import os
import re

import pytest

from channel_relays import CHECKED_BY_BUILDING, build, generate
from channel_suite import assert_passes_derived_cases
from events import corpus_documents
from toolkit import LANGUAGES, assert_strictly_clean, corpus

pytestmark = pytest.mark.corpus
SAMPLE = ("spec-3/adeo-kafka-request-reply-asyncapi.yml", "spec-2/application-headers.yml")


def contracts():
    """Every other one has a tolerant reader."""
    folder = corpus() / "asyncapi"
    is_whole = os.environ.get("SAMEWISE_APIS") == "all"
    paths = corpus_documents() if is_whole else [folder / name for name in SAMPLE]
    names = (re.sub(r"\W", "", str(x.relative_to(folder).with_suffix(""))) for x in paths)
    return {name: (paths[i], "tolerant" if i % 2 else "strict") for i, name in enumerate(names)}


@pytest.mark.parametrize("language", LANGUAGES)
def test_descriptors_are_strictly_clean_and_pass_the_derived_cases(tmp_path, language):
    chosen = contracts()
    packages = generate(tmp_path, language, chosen)
    count = assert_passes_derived_cases(build(language, packages, chosen), chosen)
    print(f"{language}: {count} records, in {len(chosen)} documents")
    assert count > 100
    if language not in CHECKED_BY_BUILDING:
        assert_strictly_clean(language, packages)
