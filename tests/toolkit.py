"""What tests of generated code share: the command line, the strict checkers, the corpus."""

import contextlib
import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import pytest
from typer.testing import CliRunner

from samewise.build.ports import missing_tools
from samewise.cli import main
from samewise.support.json import dumps
from samewise.targets.go.port import MODULE, OFFLINE
from samewise.targets.registry import TARGETS
from samewise.targets.target import Package
from samewise.targets.toolchains import find_tool

ROOT = Path(__file__).resolve().parents[1]
LANGUAGES = tuple(os.environ.get("SAMEWISE_LANGUAGES", "").split() or TARGETS)
USUAL = tuple(name for name in LANGUAGES if TARGETS[name].default)
OTHERS = tuple(name for name in LANGUAGES if name not in USUAL)
"""Their compilers are slow, so most of their tests are too, and their samples are smaller."""
EACH = [*USUAL, *(pytest.param(name, marks=pytest.mark.slow) for name in OTHERS)]
JARS = {
    "jackson": ["com.fasterxml.jackson.core:jackson-databind:2.21.4"],
    "jackson3": ["tools.jackson.core:jackson-databind:3.1.4"],
    "jackson-yaml": ["com.fasterxml.jackson.dataformat:jackson-dataformat-yaml:2.21.4"],
    "jackson3-yaml": ["tools.jackson.dataformat:jackson-dataformat-yaml:3.1.4"],
    "boot3": ["org.springframework.boot:spring-boot-starter-web:3.5.16"],
    "boot4": ["org.springframework.boot:spring-boot-starter-webmvc:4.2.0"],
    "validation": [
        "org.hibernate.validator:hibernate-validator:9.2.0.Final",
        "org.glassfish.expressly:expressly:6.0.0",
    ],
}
CALIBRATION = ROOT / "schemas" / "prediction_calibration.schema.json"
SHOP = ROOT / "examples" / "shop"
FREIGHT = ROOT / "examples" / "freight"
FIXTURES = ROOT / "conformance" / "fixtures"
WIRE_FIXTURES = sorted(FIXTURES.glob("http*.json"))
DOCUMENT_FIXTURES = sorted({*FIXTURES.glob("*.json")} - {*WIRE_FIXTURES})
SCHEMASTORE_HOSTS = (
    "https://json.schemastore.org/",
    "http://json.schemastore.org/",
    "https://www.schemastore.org/",
)
NO_PANIC = (
    "-Funsafe_code",
    *(f"-Dclippy::{lint}" for lint in ("unwrap_used", "expect_used", "panic", "unreachable")),
)

_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@dataclass(frozen=True)
class Done:
    status: int
    out: str
    err: str

    @property
    def changes(self):
        return json.loads(self.out)["changes"]


def not_run(why):
    """Missing tools skip a test, saying what to install; under CI=true they fail it."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(why)


def require(language):
    if missing := missing_tools(language):
        not_run(f"{language} was not run: {missing}")


def corpus():
    if not os.environ.get("SAMEWISE_CORPUS"):
        pytest.skip("SAMEWISE_CORPUS does not name the outside corpora")
    return Path(os.environ["SAMEWISE_CORPUS"]).resolve()


def editions(step=2):
    """Each edition of a long run, with the slice of the corpus that it takes: one in `step`."""
    if only := os.environ.get("SAMEWISE_EDITION"):
        return [(only, slice(None))]
    return [("1", slice(0, None, step)), ("2", slice(1, None, step))]


def samples(step, sparser):
    """As `editions`, for each group of languages."""
    groups = ((USUAL, step), (OTHERS, sparser))
    return [
        pytest.param(names, *run, id=f"{'-'.join(names)}-{run[0]}")
        for names, own in groups
        for run in editions(own)
        if names
    ]


def lang_flags(languages):
    for language in languages:
        require(language)
    return [f"--lang={language}" for language in languages]


def require_tool(name):
    if not (found := find_tool(name)):
        not_run(f"install {name}")
    return found


def maven_class_path(folder, *names):
    """The jars of some of JARS, and all that they need."""
    tags = "groupId", "artifactId", "version"
    own, *needed = (
        "".join(f"<{tag}>{part}</{tag}>" for tag, part in zip(tags, jar.split(":"), strict=True))
        for jar in ("it:it:1", *(jar for name in names for jar in JARS[name]))
    )
    listed = "".join(f"<dependency>{jar}</dependency>" for jar in needed)
    head = f"<modelVersion>4.0.0</modelVersion>{own}"
    (folder / "pom.xml").write_text(
        f"<project>{head}<dependencies>{listed}</dependencies></project>"
    )
    goal = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath"
    succeed(require_tool("mvn"), "-q", "-B", goal, "-Dmdep.outputFile=path", cwd=folder)
    return (folder / "path").read_text()


def run(*command, cwd=None, stdin="", env=None):
    done = subprocess.run(
        [str(part) for part in command],
        cwd=cwd,
        input=stdin,
        env={**os.environ, **OFFLINE, **(env or {})},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    return Done(done.returncode, done.stdout, done.stderr)


def samewise(*arguments, cwd=None, stdin="", env=None):
    """Runs the command line: in this process, unless it needs an environment or real pipes."""
    words = [str(argument) for argument in arguments]
    if env is not None or words[0] == "port":
        done = run(sys.executable, "-m", "samewise", *words, cwd=cwd, stdin=stdin, env=env)
        assert "Traceback" not in done.err
        return done
    handlers = {number: signal.getsignal(number) for number in _SIGNALS}
    with (
        contextlib.chdir(cwd or "."),
        mock.patch.object(sys, "argv", ["samewise", *words]),
        mock.patch("gc.freeze"),
        CliRunner().isolation(stdin) as (out, err, _),
    ):
        with pytest.raises(SystemExit) as stop:
            main()
        sys.stdout.flush()
        sys.stderr.flush()
        done = Done(stop.value.code or 0, out.getvalue().decode(), err.getvalue().decode())
    for number, handler in handlers.items():
        signal.signal(number, handler)
    return done


def refused(*arguments, **options):
    """The message for bad input, which must leave no result."""
    done = samewise(*arguments, **options)
    assert (done.status, done.out) == (2, "")
    return done.err


def succeed(*command, **options):
    done = run(*command, **options)
    assert done.status == 0, (done.out + done.err)[:6000]
    return done.out


def write_json(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dumps(value, indent=1), "utf-8")
    return path


def assert_conforms(language, count, *arguments, cwd=None):
    """Every one of `count` cases passes in the generated port."""
    require(language)
    done = samewise("conform", "--lang", language, *arguments, cwd=cwd)
    assert done.status == 0, (done.out + done.err)[-8000:]
    assert f"{language}: {count} of {count} passed" in done.out


def assert_passes_suites(language, files, *arguments):
    """Every test of these suite files passes in the generated port."""
    count = sum(len(group["tests"]) for file in files for group in json.loads(file.read_bytes()))
    assert_conforms(language, count, *(f"--suite={file}" for file in files), *arguments)


def javac(files, classes, *flags):
    """With every lint, and reading the files as ASCII, as a bare container would."""
    classes.mkdir(parents=True, exist_ok=True)
    (classes / "sources").write_text("\n".join(f'"{file.as_posix()}"' for file in files))
    strict = ("-Xlint:all", "-Werror", "-Xdoclint:all,-missing", "-encoding", "US-ASCII")
    quick = ("-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-proc:none")
    succeed(find_tool("javac"), *quick, *strict, *flags, "-d", classes, f"@{classes / 'sources'}")


def run_program(language, program, folder, *flags):
    """What a program prints, when it is put among the packages in `folder`."""
    require(language)
    shutil.copy(program, folder)
    if language == "python":  # -S hides every installed package, samewise among them.
        return succeed(sys.executable, "-S", program.name, cwd=folder)
    if language == "go":
        if not (folder / "go.mod").exists():
            (folder / "go.mod").write_text(MODULE)
        return succeed(find_tool("go"), "run", *flags, ".", cwd=folder)
    if language == "java":
        javac([*folder.glob("*/*.java"), folder / program.name], folder / ".classes", *flags)
        return succeed(find_tool("java"), "-cp", folder / ".classes", program.stem, cwd=folder)
    if language == "rust":
        succeed(find_tool("rustc"), "--edition=2021", "-Dwarnings", program.name, cwd=folder)
        return succeed(folder / program.stem, cwd=folder)
    options = {"strict": True, "target": "ES2022", "module": "nodenext", "lib": ["ES2022"]}
    write_json(folder / "tsconfig.json", {"compilerOptions": options | {"types": []}})
    write_json(folder / "package.json", {"type": "module"})
    succeed(find_tool("tsc"), "--project", ".", cwd=folder)
    return succeed(find_tool("node"), f"{program.stem}.js", cwd=folder)


def write_project(folder, settings, schemas):
    """A config whose packages can import each other both where they are and in a port."""
    lines = [f"edition = {settings.edition}", f'reader = "{settings.reader}"']
    lines += [
        f"languages = {json.dumps(LANGUAGES)}",
        "[package]",
        'name = "it"',
        'version = "1.0.0"',
    ]
    lines.append('go.module = "port/contracts"')
    for path in schemas:
        lines += [f"[contracts.{path.stem}]", f'schema = "{path.relative_to(folder).as_posix()}"']
    (folder / "samewise.toml").write_text("\n".join(lines))
    (folder / "generated" / "python").mkdir(parents=True)
    (folder / "generated" / "python" / "__init__.py").touch()


def port_flag(language, folder):
    """Builds the packages that are already in `folder` into a port, named for their language."""
    require(language)
    packages, built = {}, folder.parent / f"{language}-port"
    alone = not (folder.parents[1] / "samewise.toml").exists()
    for package in sorted(filter(Path.is_dir, folder.iterdir())):
        if any(package.glob("[cC]odec.*")):
            files = {f.name: f.read_text("utf-8") for f in package.iterdir() if f.is_file()}
            decides = "DecisionResult" in "".join(files.values())
            packages[package.name] = Package(files, {}, decides, stands_alone=alone)
        else:  # The shared runtime.
            shutil.copytree(package, built / "contracts" / package.name)
    command = TARGETS[language].toolchain.build(packages, {}, built)
    return f"--port={language}={shlex.join(command)}"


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
        if not (folder / "go.mod").exists():
            (folder / "go.mod").write_text(MODULE)
        assert succeed(find_tool("gofmt"), "-d", ".", cwd=folder) == ""
        succeed(find_tool("go"), "vet", "-trimpath", "./...", cwd=folder)
    elif language == "java":
        javac(sorted(folder.glob("*/*.java")), folder.parent / "classes")
    elif language == "rust":
        modules = "".join(f"pub mod {name};\n" for name in packages)
        (folder / "strict.rs").write_text(modules)
        succeed(require_tool("rustfmt"), "--check", "--edition=2021", "strict.rs", cwd=folder)
        flags = ("--edition=2021", "--crate-type=lib", "--emit=metadata", "-Dwarnings")
        succeed(require_tool("clippy-driver"), *flags, *NO_PANIC, "strict.rs", cwd=folder)
    else:
        shutil.copy(ROOT / "templates" / "typescript" / "runtime" / "tsconfig.json", folder)
        succeed(find_tool("tsc"), "--project", ".", cwd=folder)
