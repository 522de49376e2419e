"""What tests of generated code share: the command line, the strict checkers, the corpus."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from samewise.targets.go import MODULE, OFFLINE
from samewise.targets.ports import missing_tools
from samewise.targets.tools import find_tool

ROOT = Path(__file__).resolve().parents[1]
LANGUAGES = ("python", "go", "typescript")
CALIBRATION = ROOT / "schemas" / "prediction_calibration.schema.json"
SCHEMASTORE_HOSTS = (
    "https://json.schemastore.org/",
    "http://json.schemastore.org/",
    "https://www.schemastore.org/",
)


def require(language):
    """Missing tools skip a test, saying what to install; under CI=true they fail it."""
    if missing := missing_tools(language):
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"{language} was not run: {missing}")


def corpus():
    if not os.environ.get("SAMEWISE_CORPUS"):
        pytest.skip("SAMEWISE_CORPUS does not name the outside corpora")
    return Path(os.environ["SAMEWISE_CORPUS"]).resolve()


def run(*command, cwd=None, stdin="", env=None):
    return subprocess.run(
        [str(part) for part in command],
        cwd=cwd,
        input=stdin,
        env={**os.environ, **OFFLINE, **(env or {})},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


def samewise(*arguments, **options):
    return run(sys.executable, "-m", "samewise", *arguments, **options)


def succeed(*command, **options):
    done = run(*command, **options)
    assert done.returncode == 0, (done.stdout + done.stderr)[:6000]
    return done.stdout


def write_json(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value, indent=1), "utf-8")
    return path


def assert_conforms(language, count, *arguments, cwd=None):
    """Every one of `count` cases passes in the generated port."""
    require(language)
    done = samewise("conform", "--lang", language, *arguments, cwd=cwd)
    assert done.returncode == 0, (done.stdout + done.stderr)[-8000:]
    assert f"{language}: {count} of {count} passed" in done.stdout


def assert_strictly_clean(language, folder):
    """Hold the packages in `folder` to their language's own checkers, in one run of each."""
    require(language)
    packages = sorted(path.name for path in folder.iterdir() if path.is_dir())
    assert packages
    if language == "python":
        # Under a parent, so that a contract may be called json or types.
        (folder / "__init__.py").touch()
        mypy = (sys.executable, "-m", "mypy", "--strict", "--config-file=", "--cache-dir=.mypy")
        succeed(*mypy, folder.name, cwd=folder.parent)
        succeed(sys.executable, "-m", "black", "--check", "--diff", "--fast", ".", cwd=folder)
    elif language == "go":
        (folder / "go.mod").write_text(MODULE)
        assert succeed(find_tool("gofmt"), "-d", ".", cwd=folder) == ""
        succeed(find_tool("go"), "vet", "-trimpath", "./...", cwd=folder)
    else:
        shutil.copy(ROOT / "templates" / "typescript" / "runtime" / "tsconfig.json", folder)
        succeed(find_tool("tsc"), "--project", ".", cwd=folder)
