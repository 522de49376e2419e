"""A generated folder, alone in an empty project, offers the documented API."""

import shutil
import sys
from pathlib import Path

import pytest

import samewise
from samewise.targets.go.port import MODULE
from samewise.targets.toolchains import find_tool
from toolkit import LANGUAGES, ROOT, assert_strictly_clean, require, succeed, write_json

CONSUMERS = Path(__file__).parent / "consumers"


@pytest.fixture
def project(tmp_path):
    def make(language, program):
        require(language)
        samewise.generate(CONSUMERS / "order.schema.json", languages=[language], out=tmp_path)
        shutil.copy(CONSUMERS / program, tmp_path / language)
        return tmp_path / language

    return make


def test_python(project):
    # -S hides every installed package, samewise among them.
    assert succeed(sys.executable, "-S", "use.py", cwd=project("python", "use.py")) == "ok\n"


def test_go_under_the_race_detector(project):
    folder = project("go", "use.go")
    (folder / "go.mod").write_text(MODULE)
    assert succeed(find_tool("go"), "run", "-race", ".", cwd=folder) == "ok\n"


def test_typescript(project):
    folder = project("typescript", "use.ts")
    options = {
        "strict": True,
        "target": "ES2022",
        "module": "nodenext",
        "types": [],
        "lib": ["ES2022"],
    }
    write_json(folder / "tsconfig.json", {"compilerOptions": options})
    write_json(folder / "package.json", {"type": "module"})
    succeed(find_tool("tsc"), "--project", ".", cwd=folder)
    assert succeed(find_tool("node"), "use.js", cwd=folder) == "ok\n"


@pytest.mark.parametrize("language", LANGUAGES)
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


def test_the_go_scanner_agrees_with_encoding_json_on_its_fuzzing_seeds():
    require("go")
    assert "ok" in succeed(find_tool("go"), "test", cwd=ROOT / "templates" / "go" / "runtime")


def test_a_package_has_only_the_helpers_that_it_uses(generated):
    plain = generated({"type": "string", "pattern": "\\ba"}, "go")["runtime.go"]
    looking = generated({"type": "string", "pattern": "a(?!a)"}, "go")["runtime.go"]
    assert ("type backtracker" in plain, "type backtracker" in looking) == (False, True)
    assert ('"regexp"' in plain, '"regexp"' in looking) == (True, False)
