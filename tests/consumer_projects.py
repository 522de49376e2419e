"""A project in each language that can run vendored tests, and has no samewise."""

import importlib.util
import sys
from pathlib import Path

from samewise.targets.toolchains import find_tool
from toolkit import require_tool, run

PYTEST_AND_ITS_NEEDS = ("pytest", "_pytest", "py", "pluggy", "iniconfig", "packaging", "pygments")


def consumer(language, folder, contracts, others=()):
    """Sets up a bare project. Gives its test command, and any mark of one case that passes.

    `contracts` are the packages in its folder of that name, and `others` those with no test.
    """
    folder.mkdir()
    if language == "python":
        (folder / "site").mkdir()
        for name in PYTEST_AND_ITS_NEEDS:
            origin = Path(importlib.util.find_spec(name).origin)
            origin = origin.parent if origin.name == "__init__.py" else origin
            (folder / "site" / origin.name).symlink_to(origin)
        python = ("env", "PYTHONPATH=site", sys.executable, "-S")
        assert run(*python, "-c", "import samewise", cwd=folder).status == 1
        return (*python, "-m", "pytest", "-q", "-rp", "--tb=no", "contracts"), r"(?m)^PASSED"
    if language == "go":
        (folder / "go.mod").write_text("module example.com/app\n\ngo 1.22\n")
        return (find_tool("go"), "test", "-v", "-trimpath", "./..."), r"(?m)^ +--- PASS"
    if language == "java":
        build = "javac -Xlint:all -Werror -d classes contracts/*/*.java"
        tests = (
            f"java -cp classes {n}.ConformanceTest contracts/{n}/suite.json" for n in contracts
        )
        return ("sh", "-c", " && ".join([build, *tests])), None
    if language == "rust":
        package = '[package]\nname = "app"\nedition = "2021"\n[lib]\npath = "lib.rs"\n'
        (folder / "Cargo.toml").write_text(package)
        modules = "".join(f"    pub mod {name};\n" for name in sorted([*contracts, *others]))
        (folder / "lib.rs").write_text(f"pub mod contracts {{\n{modules}}}\n")
        return (require_tool("cargo"), "test", "--lib", "--offline", "--", "--nocapture"), None
    (folder / "node_modules" / ".bin").mkdir(parents=True)
    (folder / "node_modules" / ".bin" / "tsc").symlink_to(find_tool("tsc"))
    return (find_tool("node"), "--test", "--test-reporter=tap"), r"(?m)^ +ok \d"
