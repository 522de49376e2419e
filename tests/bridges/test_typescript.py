"""TypeScript's bridges: `fromValue`, `toValue`, `is`, JSON.stringify and Standard Schema."""

import shutil
from pathlib import Path

import pytest

import samewise
from bridge_suite import PLACES, assert_none, has_long_literal, is_about_syntax, wrong_answers
from samewise.conformance.runner.results import Status
from samewise.oracle import text
from samewise.oracle.expectations import Refused
from samewise.oracle.paths import paths
from samewise.support.numbers import fits_double
from samewise.support.recursion import deep
from samewise.targets.registry import TARGETS
from samewise.targets.target import Package
from samewise.targets.toolchains import find_tool
from toolkit import (
    FREIGHT,
    assert_strictly_clean,
    require,
    require_tool,
    run,
    succeed,
    write_json,
)

pytestmark = pytest.mark.slow

PROGRAMS = Path(__file__).parent / "typescript"
PORTS = [
    *((bridge, place) for bridge in ("fromValue", "stringify") for place in PLACES),
    *((bridge, "nested") for bridge in ("standard", "is", "toValue")),
]
SCHEMAS = {
    "freight": FREIGHT / "api" / "openapi.yaml",
    "order": PROGRAMS / "order.schema.json",
    "vault": PROGRAMS / "vault.yaml",
}
LIBRARIES = {
    "@hookform/resolvers": "7.0.37",
    "@standard-schema/spec": "1.1.0",
    "ajv": "8.21.0",
    "older-resolvers": "npm:@hookform/resolvers@5.2.2",
    "react": "19.3.1",
    "react-dom": "19.3.1",
    "react-hook-form": "7.94.0",
}


def numbers_in(case):
    values = (value for _, value in paths(deep(text.read)(case.document)))
    return [x for x in values if isinstance(x, int | float) and not isinstance(x, bool)]


def refuses_a_doubtful_number(bridge, case, result):
    """A parsed number is so large or so long that it may have been rounded, and is refused."""
    return (
        bridge in ("fromValue", "standard")
        and result.reason == "may have been rounded"
        and any(abs(x) >= 2**46 or float(f"{x:.15g}") != float(x) for x in numbers_in(case))
    )


def stringify_throws(bridge, case, result):
    """JSON.stringify takes no bigint, and before Node.js 21 no decimal that it would round."""
    return bridge == "stringify" and result.reason == "stringify throws"


def was_rounded_unseen(bridge, case, result):
    """The bridge got a double for a longer literal. No id may pass as another in this way."""
    if bridge == "stringify" or result.status not in (Status.FAILED, Status.ADVICE):
        return False
    has_id = any(2**53 <= abs(x) <= 2**64 and not fits_double(x) for x in numbers_in(case))
    # `is` judges a model, which holds whatever double it was given.
    return has_long_literal(case) and (
        not has_id or bridge == "is" or isinstance(result.given, Refused)
    )


def test_each_bridge_passes_the_cases(tmp_path):
    def build(packages, folder):
        node, _ = TARGETS["typescript"].toolchain.build(packages, {}, folder)
        program = shutil.copy(PROGRAMS / "port.mjs", folder / "bridge.mjs")
        return {f"{bridge}-{place}": [node, program, bridge, place] for bridge, place in PORTS}

    def is_excused(port, case, result):
        if is_about_syntax(case):
            return result.status is not Status.ERRORED
        excuses = refuses_a_doubtful_number, stringify_throws, was_rounded_unseen
        return any(excuse(port.partition("-")[0], case, result) for excuse in excuses)

    wrong = wrong_answers("typescript", build, tmp_path)
    assert_none([each for each in wrong if not is_excused(*each)])


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """The packages as source in contracts/ and compiled in out/, beside the libraries."""
    require("typescript")
    folder, packages = tmp_path_factory.mktemp("project"), {}
    settings = samewise.Settings().choose(edition=2)
    for name, schema in SCHEMAS.items():
        files = samewise.generate(schema, languages=["typescript"], settings=settings)
        packages[name] = Package({Path(path).name: code for path, code in files.items()}, {}, False)
    TARGETS["typescript"].toolchain.build(packages, {}, folder)
    write_json(folder / "package.json", {"type": "module", "dependencies": LIBRARIES})
    succeed(require_tool("npm"), "install", "--no-audit", "--no-package-lock", cwd=folder)
    return folder


@pytest.mark.parametrize("program", ["secrets", "values", "forms", "json_schemas"])
def test_a_program_finds_all_as_documented(project, program):
    copy = shutil.copy(PROGRAMS / f"{program}.mjs", project)
    done = run(find_tool("node"), "--test-reporter=spec", copy, cwd=project)
    assert done.status == 0 and "fail 0" in done.out, done.out + done.err


def test_a_codec_has_the_types_of_the_specification(project):
    assert_strictly_clean("typescript", project / "contracts")
    shutil.copy(PROGRAMS / "types.ts", project)
    options = {"strict": True, "exactOptionalPropertyTypes": True, "skipLibCheck": True}
    options |= {"target": "ES2022", "module": "nodenext", "noEmit": True, "types": []}
    write_json(project / "types.json", {"compilerOptions": options, "files": ["types.ts"]})
    succeed(find_tool("tsc"), "--project", "types.json", cwd=project)


def test_a_bundle_holds_only_the_schemas_that_its_codec_reaches(project):
    (project / "main.js").write_text('export { CardCodec } from "./contracts/freight/index.ts";')
    bundle = succeed(find_tool("esbuild"), "main.js", "--bundle", "--minify", cwd=project)
    assert '"writeOnly":true' in bundle and "iban" not in bundle
