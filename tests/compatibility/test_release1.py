"""What the first release wrote, and what was written against it, works with today's code."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest

import samewise as library
from samewise.targets.toolchains import find_tool
from toolkit import CALIBRATION, ROOT, require, run_program, samewise, succeed

RELEASE = Path(__file__).parent / "release1"
PROGRAMS = {"python": "main.py", "go": "main.go", "typescript": "main.ts"}
PRINTED = """\
{"id":1152921504606846976,"size":"small","other":[1]}
x-invariants priced
{"kind":"Dog","id":"d","tricks":[{"name":"sit"}]}
required
wide {"verdict":"WIDE"}
absent
"""
EXPORTS = {
    "python": (("__init__.py", "models.py"), r'(?m)^    "(\w+)",$|^    (\w+)(?::| =) '),
    "go": (("*.go",), r"(?m)^(?:func (?:\(\w+ \*?[A-Z].*?\) )?|type |var |\t)([A-Z]\w*)[ (\[]"),
    "typescript": (
        ("codec.ts", "models.ts", "index.ts"),
        r"(?m)^export \w+ (\w+)|(\w+)(?=.* from )",
    ),
}


@pytest.fixture
def project(tmp_path):
    return shutil.copytree(RELEASE, tmp_path / "project")


@pytest.fixture(scope="module")
def regenerated(tmp_path_factory):
    folder = shutil.copytree(RELEASE, tmp_path_factory.mktemp("release") / "project")
    for flags in ([], ["--check"]):
        done = samewise("generate", *flags, cwd=folder)
        assert done.status == 0, done.err
    return folder


@pytest.mark.parametrize("language", PROGRAMS)
def test_a_program_prints_the_same_after_regenerating(regenerated, tmp_path, language):
    folder = shutil.copytree(regenerated / "generated" / language, tmp_path / language)
    assert run_program(language, RELEASE / "programs" / PROGRAMS[language], folder) == PRINTED


@pytest.mark.parametrize("language", PROGRAMS)
def test_no_exported_name_is_gone(regenerated, language):
    globs, pattern = EXPORTS[language]

    def names(root):
        files = (f for glob in globs for f in (root / "generated" / language).glob(f"*/{glob}"))
        found = ((f, name) for f in files for name in re.finditer(pattern, f.read_text("utf-8")))
        return {(file.parent.name, name[name.lastindex]) for file, name in found}

    assert len(names(RELEASE)) > 50
    assert names(RELEASE) - names(regenerated) == set()


def test_the_ledger_still_clears_a_package_that_left_the_config(project):
    config = project / "samewise.toml"
    config.write_text(config.read_text().replace('"python", "go", "typescript"', '"go"'))
    assert samewise("generate", cwd=project).status == 0
    assert {path.parts[-3] for path in project.glob("generated/*/*/*")} == {"go"}


def test_the_stored_suite_opens_whole(project):
    groups = json.loads((project / "suites" / "span.json").read_bytes())
    count = sum(len(group["tests"]) for group in groups)
    done = samewise("conform", "--suite", "suites/span.json", "--lang", "python", cwd=project)
    assert f"python: {count} of {count} passed" in done.out


def test_the_lock_vouches_for_its_files_and_the_copy_updates_unforced(project):
    require("typescript")
    vendor = ("vendor", "span", "--lang", "typescript", "--to", "vendored")
    checked = samewise(*vendor, "--check", cwd=project)
    reasons = {line.split(": ")[1] for line in checked.out.splitlines() if ": " in line}
    assert checked.status in (0, 1) and reasons <= {"stale", "newer generator"}
    assert samewise(*vendor, cwd=project).status == 0
    assert samewise(*vendor, "--check", cwd=project).status == 0
    (project / "node_modules").symlink_to(ROOT / "node_modules")
    succeed(find_tool("node"), "--test", "vendored/span/conformance.test.mjs", cwd=project)


def test_a_port_of_protocol_1_still_passes():
    port = f"old={sys.executable} {ROOT / 'tests/conformance/ports/calibration_port.py'}"
    assert samewise("conform", CALIBRATION, "--port", port).status == 0


def test_the_library_keeps_its_names_and_arguments(tmp_path):
    from samewise.bindings import escalation, prediction_calibration

    settings = library.Settings((), "7", "annotate", "safe", False)
    schema = RELEASE / "schemas" / "span.schema.json"
    files = library.generate(schema, languages=["go"], name="s", settings=settings, out=tmp_path)
    assert files["go/s/models.go"] == (tmp_path / "go/s/models.go").read_text()
    with pytest.raises(library.SamewiseError):
        library.generate(tmp_path / "absent.json")
    assert escalation.decide(escalation.decode('{"answer": "a"}')).case == "no_signal"
    assert prediction_calibration.Verdict.CALIBRATED == "CALIBRATED"
