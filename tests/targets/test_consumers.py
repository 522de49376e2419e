"""A generated folder, alone in an empty project, offers the documented API."""

import shutil
from pathlib import Path

import pytest

import samewise
from samewise.targets.toolchains import find_tool
from toolkit import EACH, ROOT, assert_strictly_clean, require, run_program, succeed

CONSUMERS = Path(__file__).parent / "consumers"


@pytest.mark.parametrize(
    ("language", "program", "flags"),
    [
        ("python", "use.py", []),
        ("go", "use.go", ["-race"]),
        ("typescript", "use.ts", []),
        ("java", "Use.java", []),
        ("rust", "use_it.rs", []),
    ],
)
def test_a_program_finds_all_as_documented(tmp_path, language, program, flags):
    samewise.generate(CONSUMERS / "order.schema.json", languages=[language], out=tmp_path)
    if language in ("java", "rust"):
        settings = samewise.Settings(edition=2, reader="tolerant")
        samewise.generate(
            CONSUMERS / "trip.json", languages=[language], settings=settings, out=tmp_path
        )
    assert run_program(language, CONSUMERS / program, tmp_path / language, *flags) == "ok\n"


@pytest.mark.parametrize("language", EACH)
def test_committed_bindings_pass_the_strict_checkers(tmp_path, language):
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "generated" / language, tmp_path / language, ignore=ignore)
    assert_strictly_clean(language, tmp_path / language)


@pytest.mark.parametrize("language", ["go", "typescript"])
def test_runtimes_pass_the_strict_checkers(tmp_path, language):
    shutil.copytree(
        ROOT / "templates" / language / "runtime",
        tmp_path / "runtime",
        ignore=shutil.ignore_patterns("go.mod"),
    )
    assert_strictly_clean(language, tmp_path)


@pytest.mark.slow
def test_the_go_scanner_agrees_with_encoding_json_on_its_fuzzing_seeds():
    require("go")
    assert "ok" in succeed(find_tool("go"), "test", cwd=ROOT / "templates" / "go" / "runtime")


def test_a_package_has_only_the_helpers_that_it_uses(generated):
    plain = generated({"type": "string", "pattern": "\\ba"}, "go")["runtime.go"]
    looking = generated({"type": "string", "pattern": "a(?!a)"}, "go")["runtime.go"]
    assert ("type backtracker" in plain, "type backtracker" in looking) == (False, True)
    assert ('"regexp"' in plain, '"regexp"' in looking) == (True, False)
