"""Jackson models under `conform --model`: a faithful one passes, and a slip is one named cause."""

import json
import os
from pathlib import Path

import pytest

from toolkit import maven_class_path, refused, require, samewise, succeed

pytestmark = pytest.mark.slow

MODELS = Path(__file__).parent / "models"
FAITHFUL = (MODELS / "Line.java").read_text()
PLAIN = """package shop;
public class Models {
    public static class Line { public int quantity; }
    public record Strict(int quantity) {
        static Object mapper() { throw new IllegalStateException("its own mapper"); }
    }
}"""
ANNOTATED = """package shop;
public class Models {
    @JACKSON.databind.annotation.JsonNaming(
            JACKSON.databind.PropertyNamingStrategies.SnakeCaseStrategy.class)
    public static class Named {}
    public static class Parcel extends Named { public int unitCount; }
}"""


@pytest.fixture(scope="module")
def jars(tmp_path_factory):
    require("java")
    folder = tmp_path_factory.mktemp("jars")
    both = ("jackson", "validation"), ("jackson3",)
    return {names[0]: maven_class_path(folder, *names) for names in both}


def arguments(folder, jars, file, source, name):
    (folder / file).write_text(source)
    succeed("javac", "-cp", jars, "-d", "my classes", file, cwd=folder)
    model = f"java:my classes{os.pathsep}{jars}:{name}"
    return "conform", MODELS / "order.yaml", "--entry=Line", "--model", model, "--format=json"


def causes(*words, cwd):
    done = samewise(*words, cwd=cwd)
    report = json.loads(done.out)
    found = [cause["sentence"] for cause in report["causes"] if cause["status"] != "advice"]
    assert done.status == bool(found) and len(report["cases"]) > 50
    return found


@pytest.mark.parametrize(
    ("old", "new", "wanted"),
    [
        ("", "", []),
        ("@Max(99)", "@Max(100)", ["accepts a number over the maximum of 99 at /quantity"]),
        ("< 1", "<= 1", ["refuses the minimum itself, 1, at /quantity"]),
    ],
)
def test_a_slip_is_one_cause(tmp_path, jars, old, new, wanted):
    words = arguments(tmp_path, jars["jackson"], "Line.java", FAITHFUL.replace(old, new), "Line")
    assert causes(*words, cwd=tmp_path) == wanted


@pytest.mark.parametrize(
    ("old", "new", "wanted"),
    [
        ("", "", []),
        ("BigDecimal rate", "Double rate", []),
        ("BigDecimal amount", "Double amount", ["rounds a valid value of the decimal field"]),
    ],
)
def test_a_model_must_keep_the_digits_of_a_decimal(tmp_path, jars, old, new, wanted):
    source = (MODELS / "Entry.java").read_text().replace(old, new)
    model = arguments(tmp_path, jars["jackson"], "Entry.java", source, "Entry")[3:]
    found = causes("conform", MODELS / "ledger.yaml", *model, "--judge=verdict", cwd=tmp_path)
    assert found == [f"{sentence} at /amount" for sentence in wanted]


def test_a_plain_nested_class_is_read_by_jackson_3(tmp_path, jars):
    words = arguments(tmp_path, jars["jackson3"], "Models.java", PLAIN, "shop.Models.Line")
    assert "accepts a number under the minimum of 1 at /quantity" in causes(*words, cwd=tmp_path)


@pytest.mark.parametrize("root", ["com.fasterxml.jackson", "tools.jackson"])
def test_a_packaged_model_is_read_by_its_own_jackson_as_its_component(tmp_path, jars, root):
    both = os.pathsep.join(jars.values())
    source = ANNOTATED.replace("JACKSON", root)
    model = arguments(tmp_path, both, "Models.java", source, "shop.Models.Parcel")[3:]
    parcel = {"type": "object", "required": ["unit_count"]}
    parcel["properties"] = {"unit_count": {"type": "integer", "minimum": 1, "maximum": 9}}
    schemas = {"Parcel": parcel, "Other": {"type": "string"}}
    api = {"openapi": "3.1.0", "info": {"title": "t", "version": "1"}, "paths": {}}
    (tmp_path / "api.json").write_text(json.dumps(api | {"components": {"schemas": schemas}}))
    report = json.loads(samewise("conform", "api.json", *model, cwd=tmp_path).out)
    # The other Jackson would ignore the naming, and so never see the member.
    found = [cause["sentence"] for cause in report["causes"]]
    assert "accepts a number over the maximum of 9 at /unit_count" in found
    assert not [sentence for sentence in found if "itself" in sentence or "changes" in sentence]


@pytest.mark.parametrize(
    ("name", "with_jars", "message"),
    [
        ("shop.Models.Lines", True, "the class path has no shop.Models.Lines"),
        ("shop.Models.Line", False, "the class path has no jackson-databind"),
        ("shop.Models.Strict", True, "its own mapper"),
    ],
)
def test_a_model_that_cannot_be_loaded_says_why(tmp_path, jars, name, with_jars, message):
    words = arguments(tmp_path, jars["jackson"] if with_jars else ".", "Models.java", PLAIN, name)
    assert message in refused(*words, cwd=tmp_path)


def test_a_rust_model_is_told_to_be_a_port():
    assert "--port" in refused("conform", MODELS / "order.yaml", "--model=rust:src:Order")
