"""Programs that were written against earlier output work after the changelog's steps."""

import shutil
from pathlib import Path

import pytest

import samewise as library
from toolkit import EACH, USUAL, run_program, samewise

HERE = Path(__file__).parent
PROGRAMS = {
    "python": "main.py",
    "go": "main.go",
    "typescript": "main.ts",
    "java": "Main.java",
    "rust": "main.rs",
}
FIRST = """\
{"id":1152921504606846976,"size":"small","other":[1]}
x-invariants priced
{"kind":"Dog","id":"d","tricks":[{"name":"sit"}]}
required
wide {"verdict":"WIDE"}
absent
"""
SECOND = """\
{"total":{"cents":5},"state":"open","table":7}
/cents minimum
"""


def printed(release, language, folder):
    project = shutil.copytree(HERE / release, folder / "project")
    config = project / "samewise.toml"
    # The suites take longer to derive than all the rest, and no program reads them.
    config.write_text(config.read_text().replace("suite =", "# suite ="))
    done = samewise("generate", "--lang", language, cwd=project)
    assert done.status == 0, done.err
    program = project / "programs" / PROGRAMS[language]
    return run_program(language, program, project / "generated" / language)


@pytest.mark.parametrize("language", USUAL)
def test_against_41deeef(tmp_path, language):
    assert printed("41deeef", language, tmp_path) == FIRST


@pytest.mark.parametrize("language", EACH)
def test_against_53f5d32(tmp_path, language):
    assert printed("53f5d32", language, tmp_path) == SECOND


def test_names_in_the_config_pins_a_former_name(tmp_path):
    project = shutil.copytree(HERE / "41deeef", tmp_path / "project")
    config, place = project / "samewise.toml", "#/components/schemas/Dog/allOf/1/properties/tricks"
    pinned = f'names = {{"{place}/items" = "DogTricksItem", '
    config.write_text(config.read_text().replace("names = {", pinned))
    assert samewise("generate", "pets", "--lang=go", cwd=project).status == 0
    assert "type DogTricksItem struct" in (project / "generated/go/pets/models.go").read_text()


def test_the_library_keeps_its_names_and_arguments(tmp_path):
    from samewise.bindings import escalation, prediction_calibration

    settings = library.Settings((), "7", "annotate", "safe", False)
    schema = HERE / "41deeef" / "schemas" / "span.schema.json"
    files = library.generate(schema, languages=["go"], name="s", settings=settings, out=tmp_path)
    assert files["go/s/models.go"] == (tmp_path / "go/s/models.go").read_text()
    with pytest.raises(library.SamewiseError):
        library.generate(tmp_path / "absent.json")
    assert escalation.decide(escalation.decode('{"answer": "a"}')).case == "no_signal"
    assert prediction_calibration.Verdict.CALIBRATED == "CALIBRATED"
