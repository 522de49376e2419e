"""Real event APIs. The builds take a fixed sample, unless SAMEWISE_APIS is `all`."""

import pytest

from events import corpus_documents
from samewise.build.packages import lowered
from samewise.schema.settings import ContractSpec
from toolkit import assert_strictly_clean, corpus, lang_flags, samewise, samples

pytestmark = pytest.mark.corpus


def config(folder, part, edition):
    """Many of the files have one name, so each is a contract that is named from its path."""
    lines = [f"edition = {edition}", "share = false"]
    for path in corpus_documents(16)[part]:
        words = path.relative_to(corpus() / "asyncapi").with_suffix("").as_posix()
        name = "".join(letter if letter.isalnum() else "_" for letter in words)
        lines.append(f'contracts.{name}.schema = "{path.as_posix()}"')
    (folder / "samewise.toml").write_text("\n".join(lines))


def test_every_payload_has_an_entry_or_a_warning():
    untyped = {}
    for path in corpus_documents():
        contract = lowered(ContractSpec("it", (path,)))
        messages = [each for channel in contract.service.channels for each in channel.messages]
        assert messages, path
        if count := sum(not message.payload_entry for message in messages):
            untyped[path.parent.name] = count, "\n".join(contract.warnings)
    assert len(corpus_documents()) == 53
    assert {name: count for name, (count, _) in untyped.items()} == {"spec-3": 2, "github": 4}
    assert "2 messages have a schema in Avro" in untyped["spec-3"][1]
    # It has the messages of four channels at the wrong depth.
    assert untyped["github"][1].count("`oneOf` is not read") == 4


@pytest.mark.parametrize(("languages", "edition", "part"), samples(2, 5))
def test_output_is_strictly_clean_and_passes_its_suite(tmp_path, languages, edition, part):
    config(tmp_path, part, edition)
    done = samewise("generate", *lang_flags(languages), cwd=tmp_path)
    assert done.status == 0, done.err[-4000:]
    for language in languages:
        assert_strictly_clean(language, tmp_path / "generated" / language)
    done = samewise("conform", *lang_flags(languages), cwd=tmp_path)
    assert done.status == 0 and "untested" not in done.out, (done.out + done.err)[-8000:]
    print(done.out.splitlines()[-2 * len(languages) :])
