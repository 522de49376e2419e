"""Real models under `conform --model`: a faithful one passes, and a slip is one named cause."""

import json
import os
import shutil
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from samewise.conformance.runner import ports
from samewise.targets.registry import model
from toolkit import ROOT, refused, require, run, samewise

MODELS = {
    "pydantic": ("python:with_pydantic.py:Order", "with_pydantic.py"),
    "msgspec": ("python:with_msgspec:Order", "with_msgspec.py"),
    "zod": ("typescript:with_zod.ts:Order", "with_zod.ts"),
    "valibot": ("typescript:with_valibot.ts:Order", "with_valibot.ts"),
    "ajv": ("typescript:with_ajv.mjs:Line", "with_ajv.mjs"),
    "go": ("go:internal/order:Line", "internal/order/order.go"),
}
COERCES = "accepts a string or a boolean for the integer at /lines/*/quantity"
UNLISTED = "accepts a value that is not listed at /status"
NULL = "accepts null for what cannot be null at /note"
EARLY = 'accepts an object that breaks the invariant "shipped-after-created" at the root'
SLIPS = [
    ("pydantic", "strict=True", "strict=False", COERCES),
    ("pydantic", "ge=1", "ge=0", "accepts a number under the minimum of 1 at /lines/*/quantity"),
    ("pydantic", "le=99", "lt=99", "refuses the maximum itself, 99, at /lines/*/quantity"),
    ("pydantic", "note: str =", "note: str | None =", NULL),
    ("pydantic", "note: str = None", "note: str", "lacks the optional member at /note"),
    ("pydantic", '"allow"', '"forbid"', "refuses an undeclared member at"),
    ("pydantic", ', "shipped"]', "]", 'refuses "shipped", which the schema lists, at /status'),
    ("pydantic", "{4}", "+", 'does not match the pattern "^[0-9]{4}$" at /payment/last4'),
    ("pydantic", "_at < self", "_at <= self", "refuses some valid values at"),
    ("pydantic", 'raise ValueError("it ships too early")', "pass", EARLY),
    ("msgspec", 'Literal["open", "paid", "shipped"]', "str", UNLISTED),
    ("msgspec", "\\Z", "$", "does not match the pattern"),
    ("msgspec", "id: Annotated[str, Meta(min_length=2, ", "id: Annotated[str, Meta(", "under 2"),
    ("zod", ".int()", "", "accepts a fraction for the integer at /lines/*/quantity"),
    ("zod", "note: z.string().optional()", "note: z.string().nullish()", NULL),
    ("zod", "refine(isId)", "refine((s) => s.length >= 2 && s.length <= 8)", "UTF-16 units"),
    ("zod", "z.array(Line).min(1)", "z.array(Line)", "accepts an array of under 1 items at /lines"),
    ("valibot", "inOrder(order)", "true", EARLY),
    ("valibot", "v.optional(v.enum(Status))", "v.optional(v.string())", UNLISTED),
    ("ajv", '["quantity"]', "[]", "accepts a document that lacks the required member at /quantity"),
    ("ajv", "coerceTypes: false", "coerceTypes: true", "a string or a boolean for the integer"),
    ("go", "> 99", "> 100", "accepts a number over the maximum of 99 at /quantity"),
    ("go", "< 1", "<= 1", "refuses the minimum itself, 1, at /quantity"),
]


@pytest.fixture(scope="module")
def suites(tmp_path_factory):
    """Derived once, since most tests here differ only in the model."""
    folder = tmp_path_factory.mktemp("suites")
    shutil.copy(Path(__file__).parent / "models" / "order.yaml", folder)
    assert samewise("suite", "order.yaml", "--out=order.json", cwd=folder).status == 0
    return folder / "order.json"


@pytest.fixture
def project(tmp_path, monkeypatch):
    folder = shutil.copytree(Path(__file__).parent / "models", tmp_path / "my project")
    (folder / "node_modules" / ".bin").mkdir(parents=True)
    for name in ("zod", "valibot", "ajv"):
        (folder / "node_modules" / name).symlink_to(ROOT / "node_modules" / name)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.chdir(folder)
    return folder


def edit(file, old, new):
    text = Path(file).read_text()
    assert text.count(old) == 1
    Path(file).write_text(text.replace(old, new))


def conform(name, *more, suite=None):
    named = MODELS[name][0] if name in MODELS else name
    require(named.partition(":")[0])
    if named.endswith("Line"):
        suite, more = None, ("--entry=Line", *more)
    return samewise(
        "conform", f"--suite={suite}" if suite else "order.yaml", "--model", named, *more
    )


def failures(done):
    return [c for c in json.loads(done.out)["causes"] if c["status"] != "advice"]


@pytest.mark.parametrize("name", MODELS)
def test_a_faithful_model_passes_whatever_it_prints(name, project):
    before = sorted(project.rglob("*"))
    done = conform(name, "--format=json")
    assert (done.status, failures(done)) == (0, [])
    (scores,) = json.loads(done.out)["scores"].values()
    assert scores["verdicts"]["right"] > 100
    assert sorted(project.rglob("*")) == before


@pytest.mark.parametrize(("name", "old", "new", "sentence"), SLIPS)
@pytest.mark.slow
def test_a_slip_is_one_cause(name, old, new, sentence, project, suites):
    edit(MODELS[name][1], old, new)
    done = conform(name, "--format=json", suite=suites)
    found = [cause["sentence"] for cause in failures(done)]
    assert (done.status, len(found)) == (1, 1), found
    assert sentence in found[0]


@pytest.mark.slow
def test_each_format_gives_the_cause_with_its_evidence(project):
    edit("with_pydantic.py", "le=99", "lt=99")
    sentence = "refuses the maximum itself, 99, at /lines/*/quantity"
    text = conform("pydantic").out
    assert f"FAILED python:Order: {sentence} (1 case)\n" in text
    assert "  message   /lines/0/quantity: Input should be less than 99\n" in text
    assert "  schema    order.yaml:21\n" in text
    assert "maximum: 99" in Path("order.yaml").read_text().splitlines()[20]
    root = ElementTree.fromstring(conform("pydantic", "--format=junit").out)
    assert [failure.get("message") for failure in root.iter("failure")] == [sentence]
    assert root.find(".//property[@name='verdicts']").get("value") in text
    assert sentence in conform("pydantic", "--format=html").out


def test_the_judge_says_what_can_fail(project, suites):
    def told(name, judge):
        return [
            c["sentence"] for c in failures(conform(name, judge, "--format=json", suite=suites))
        ]

    assert told("pydantic", "--judge=roundtrip") == []
    (lost,) = told("msgspec", "--judge=roundtrip")
    assert lost.startswith("drops an undeclared member")
    assert "refuses a byte order mark" in told("pydantic", "--judge=all")


ROUNDS = "rounds a valid value of the {} field at /{}"
REFUSES = "refuses a valid value, too long for a double, of the {} field at /{}"


@pytest.mark.parametrize(
    ("old", "new", "judge", "sentences"),
    [
        ("import json", "import json", "roundtrip", []),
        ("rate: Decimal", "rate: Annotated[Decimal, AfterValidator(float)]", "roundtrip", []),
        (
            "amount: Decimal",
            "amount: Annotated[Decimal, AfterValidator(float)]",
            "verdict",
            [ROUNDS.format("decimal", "amount")],
        ),
        (
            "id: int",
            "id: Annotated[int, AfterValidator(float)]",
            "verdict",
            [ROUNDS.format("int64", "id")],
        ),
        ("lt=2**63", "lt=2**53", "verdict", [REFUSES.format("int64", "id")]),
    ],
)
def test_a_model_must_keep_the_digits_of_exact_fields(old, new, judge, sentences, project):
    edit("with_decimals.py", old, new)
    imports = "from typing import Annotated\nfrom pydantic import AfterValidator, "
    edit("with_decimals.py", "from pydantic import ", imports)
    named = "--model=python:with_decimals.py:read"
    done = samewise("conform", "ledger.yaml", named, f"--judge={judge}", "--format=json")
    assert [cause["sentence"] for cause in failures(done)] == sentences
    assert done.status == len(sentences)


def test_a_quirk_excuses_no_other_fault(project, saved):
    schema = {"type": "object", "properties": {"n": {"maximum": 1}, "at": {"format": "date"}}}
    data = {"n": 2, "at": "never", "wide": 2**60}
    test = {"description": "t", "data": data, "valid": False}
    suite = saved("s.json", [{"description": "g", "schema": schema, "tests": [test]}])
    assert conform("python:builtins:repr", suite=suite).status == 1


@pytest.mark.parametrize(("name", "trips"), [("parse", True), ("check", False), ("read", True)])
def test_a_function_that_raises(name, trips, project, suites):
    done = conform(f"python:with_pydantic:{name}", "--format=json", suite=suites)
    (scores,) = json.loads(done.out)["scores"].values()
    assert (done.status, scores["round_trips"]["right"] > 0) == (0, trips)


def test_a_type_in_a_package_with_relative_imports(project, saved):
    Path("app").mkdir()
    shutil.copy("with_pydantic.py", "app/base.py")
    Path("app/__init__.py").touch()
    Path("app/lists.py").write_text("from .base import Lines")
    line = {"$ref": "my project/order.yaml#/$defs/Line"}
    schema = saved("lines.json", {"type": "array", "minItems": 1, "items": line})
    assert samewise("conform", schema, "--model=python:app/lists.py:Lines").status == 0


def test_typescript_runs_under_the_runner_that_the_project_has(project, suites):
    edit("with_zod.ts", '"./shared"', '"@/shared"')
    Path("tsconfig.json").write_text('{"compilerOptions": {"paths": {"@/*": ["./*"]}}}')
    assert "@/shared" in conform("zod", suite=suites).err
    Path("node_modules/.bin/tsx").symlink_to(ROOT / "node_modules" / ".bin" / "tsx")
    assert conform("zod", suite=suites).status == 0


def test_a_go_model_by_import_path_or_in_a_program(project):
    assert conform("go:example.com/shop/internal/order:Line").status == 0
    edit(MODELS["go"][1], "package order", "package main")
    Path("internal/order/main.go").write_text("package main\n\nfunc main() { panic(1) }\n")
    assert conform("go").status == 0


@pytest.mark.parametrize(
    ("name", "old", "new", "says"),
    [
        ("pydantic", "from typing", "import absent\nfrom typing", "with_pydantic.py:1: ModuleNotF"),
        ("pydantic", "class Order", "class Other", "has no attribute 'Order'"),
        ("zod", "const Cash =", "const Cash = =", "with_zod.ts(7,"),
        ("zod", "export const Order", "export const Other", "it exports no Order, only: Other"),
        ("go", "return nil", "return absent", "undefined: absent"),
    ],
)
def test_a_model_that_cannot_be_loaded_gives_its_own_error(name, old, new, says, project, suites):
    edit(MODELS[name][1], old, new)
    done = conform(name, suite=suites)
    assert (done.status, done.out, says in done.err) == (2, "", True), done.err
    assert "Traceback" not in done.err


def test_models_in_the_config_each_get_their_own_cases(project):
    Path("samewise.toml").write_text(
        'languages = ["python"]\n[contracts.order]\nschema = "order.yaml"\n'
        '[[models]]\nmodel = "python:with_pydantic.py:Order"\njudge = "roundtrip"\n'
        '[[models]]\nmodel = "python:with_msgspec.py:Line"\nentry = "Line"\n'
    )
    done = samewise("conform", "--format=json", cwd="internal")
    asked = {(port, c.get("entry")) for c in json.loads(done.out)["cases"] for port in c["results"]}
    assert (done.status, ("python", "Card") in asked) == (0, True)
    assert {a for a in asked if a[0] != "python"} == {
        ("python:Order", None),
        ("python:Line", "Line"),
    }
    edit("samewise.toml", 'entry = "Line"', 'contract = "odrer"')
    assert "samewise.toml:4" in refused("conform")


def test_in_an_api_a_model_takes_the_component_of_its_name(project, saved):
    quantity = {"type": "integer", "minimum": 1, "maximum": 99}
    line = {"type": "object", "required": ["quantity"], "properties": {"quantity": quantity}}
    api = saved("api.json", {"openapi": "3.1.0", "components": {"schemas": {"Line": line}}})
    assert samewise("conform", api, "--model=python:with_msgspec:Line").status == 0
    assert "--entry" in refused("conform", api, "--model=python:with_msgspec:Order")


def test_a_model_is_named_in_three_parts():
    assert model("Python:C:\\app\\m.py:Order").where == "C:\\app\\m.py"
    assert "KIND:WHERE:NAME" in refused("conform", "escalation", "--model=python:m.py")


def test_a_command_keeps_its_backslashes_on_windows(monkeypatch):
    command = r'C:\bin\port.exe "C:\my files\" #1'
    monkeypatch.setattr(sys, "platform", "win32")
    assert ports.split_command(command) == ["C:\\bin\\port.exe", "C:\\my files\\", "#1"]


def test_pytest_gets_the_same_cases(project):
    Path("test_it.py").write_text(
        "from samewise.testing import conforms\nfrom with_pydantic import Order\n"
        'test_order = conforms("order.yaml", Order)\n'
    )
    edit("with_pydantic.py", "le=99", "lt=99")
    (counts,) = json.loads(conform("pydantic", "--format=json").out)["ports"].values()
    done = run(sys.executable, "-m", "pytest", "-q", "test_it.py")
    assert f"1 failed, {counts['passed']} passed, {counts['advice']} xfailed" in done.out
    assert "refuses the maximum itself, 99, at /lines/*/quantity" in done.out
