"""Real APIs. The builds take a fixed sample, unless SAMEWISE_APIS is `all`."""

import json
import os

import pytest

from apis import json_bodies
from samewise.build.packages import lowered
from samewise.schema.settings import ContractSpec
from toolkit import (
    LANGUAGES,
    assert_strictly_clean,
    corpus,
    editions,
    lang_flags,
    samewise,
    samples,
    write_json,
)

pytestmark = pytest.mark.corpus


def documents():
    return sorted((corpus() / "openapi").glob("*/*.json"))


def sample(step, among=None):
    return (among or documents())[:: 1 if os.environ.get("SAMEWISE_APIS") == "all" else step]


def settings_of(edition):
    """Edition 2 has clients and servers too, so that they need no builds of their own."""
    return "--edition", edition, *["--http=client", "--http=server"] * (edition == "2")


def assert_all_pass(languages, *arguments, cwd):
    done = samewise("conform", *arguments, *lang_flags(languages), cwd=cwd)
    assert done.status == 0 and "untested" not in done.out, (done.out + done.err)[-8000:]
    print(done.out.splitlines()[-2 * len(languages) :])
    return done.out


def test_every_json_body_has_an_entry():
    count = 0
    for path in documents():
        wanted = set(json_bodies(path))
        assert wanted <= lowered(ContractSpec("it", (path,))).by_name.keys(), path
        count += len(wanted)
    print(count, "bodies")
    assert len(documents()) == 101


@pytest.mark.parametrize(("languages", "edition", "part"), samples(2, 5))
def test_output_is_strictly_clean(tmp_path, languages, edition, part):
    flags = *lang_flags(languages), *settings_of(edition)
    done = samewise("generate", *sample(12)[part], *flags, cwd=tmp_path)
    assert done.status == 0, done.err[-4000:]
    for language in languages:
        assert_strictly_clean(language, tmp_path / "generated" / language)


def test_the_apis_own_examples(tmp_path):
    suite = corpus() / "openapi" / "examples.json"
    groups = json.loads(suite.read_bytes())
    assert sum(len(group["tests"]) for group in groups) == 273
    groups = [g | {"schema_file": str(suite.parent / g["schema_file"])} for g in sample(8, groups)]
    suite, count = write_json(tmp_path / "it.json", groups), sum(len(g["tests"]) for g in groups)
    # The labels are JSON Schema's own, with no format checked and no type read in.
    flags = (
        "--edition",
        editions()[-1][0],
        "--formats=annotate",
        "--no-native",
        "--no-implied-types",
    )
    out = assert_all_pass(LANGUAGES, "--suite", suite, *flags, cwd=tmp_path)
    assert out.count(f": {count} of {count} passed") == len(LANGUAGES)


@pytest.mark.parametrize(("languages", "edition", "part"), samples(2, 5))
def test_derived_suites(tmp_path, languages, edition, part):
    feature = [corpus() / "openapi" / "features" / "v31_train_travel.json"] * (edition == "2")
    chosen = dict.fromkeys([*sample(25)[part], *feature])
    out = assert_all_pass(languages, *chosen, *settings_of(edition), cwd=tmp_path)
    assert (", http " in out) == (edition == "2")
