"""Schemas that strain a compiler or a file system: by their size, their names or their text."""

import json
import os
import re
from pathlib import Path

import pytest

from samewise.support.identifiers import word_set
from samewise.targets.registry import TARGETS
from toolkit import (
    OTHERS,
    assert_conforms,
    assert_strictly_clean,
    lang_flags,
    require_tool,
    run_program,
    samewise,
    succeed,
    write_json,
)

LONG = "\U0001f600é" * 12_000
PROSE = (
    "Ends */ a comment, \\u000a \\users, {@link No} <script> & [x] é \u202e\n@deprecated\n\n"
    "```\nassert!(false);\n```\n- a list\ngoes on\n> ~~~\n> panic!()\n\n    panic!()"
)
NAMES = sorted(
    word_set(
        "String Object List Map Optional Builder Error Exception Record Enum Override Integer Math "
        "System Character Class Pattern Report Codec CODEC CodecChecks JsonValue OfString Known "
        "Unknown Url URL url Result Option Box Vec Some Self Default Clone Debug Iterator Send "
        "Node Date Uuid Con T S D 订单 Größe"
    )
)
WORDS = word_set(
    "class type self crate fn hashCode toString wait builder build extra extras rest values value "
    "frozenExtras withExtra copy new v k x m read_string hold foo 1st 名前 a-b a_b A_B $ref"
)
KEYS = [*sorted(WORDS), "", '"\\']
SLOW_IN_RUST = ("wide1200", "enums", "tagged", "chained", "cases", "entries")
"""Together they take clippy and rustc minutes, so they wait for SAMEWISE_SIZES=all."""


def record(members, *required, **more):
    return {"type": "object", "properties": members, "required": [*required], **more}


def ref(name):
    return {"$ref": f"#/$defs/{name}"}


def group(name, schema, valid, invalid):
    verdicts = [*((d, True) for d in valid), *((d, False) for d in invalid)]
    tests = [{"description": str(n), "data": d, "valid": ok} for n, (d, ok) in enumerate(verdicts)]
    return {"description": name, "schema": schema, "tests": tests}


def sizes():
    """Each is past a limit of the JVM: on parameters, a method, a constant, or a class."""
    for count in (124, 125, 249, 1200):
        kind = "string" if count == 249 else "integer"
        members = {f"m{n}": {"type": kind, "minimum": n, "default": n} for n in range(count)}
        whole = {key: "a" if kind == "string" else n for n, key in enumerate(members)}
        wrong = [whole | {f"m{count - 1}": None}, {"m0": whole["m0"]}]
        yield group(f"wide{count}", record(members, *members), [whole | {"z": 1}], wrong)
    values = [f"v{n}" for n in range(4000)]
    keyed = {"type": "object", "propertyNames": ref("Big")}
    defined = {
        "$defs": {"Big": {"type": "string", "enum": values}, "Fits": {"enum": values[:2000]}}
    }
    schema = record({"big": ref("Big"), "fits": ref("Fits"), "keyed": keyed}) | defined
    yield group(
        "enums", schema, [{"big": "v3999", "fits": "v1999", "keyed": {"v7": 1}}], [{"big": "v"}]
    )
    arms = [record({"t": {"const": f"t{n}"}, "n": {"maximum": n}}, "t") for n in range(400)]
    yield group(
        "tagged",
        {"oneOf": arms},
        [{"t": "t0"}, {"t": "t398", "n": 9}],
        [{"t": "t399", "n": 400}, {"t": ""}],
    )
    arms = [{"multipleOf": n, "minimum": n * n, "maximum": n * n} for n in range(1, 700)]
    yield group("untagged", {"anyOf": arms}, [1, 699**2], [2])
    arms = [record({f"k{n}": {"minimum": n}}, f"k{n}") for n in range(130)]
    yield group("rivals", {"anyOf": arms}, [{"k0": 0}, {"k3": 0, "k129": 129}], [{"k129": 0}])
    tests = [{"if": {"required": [f"a{n}"]}, "then": {"required": [f"b{n}"]}} for n in range(1500)]
    yield group("chained", {"allOf": tests}, [{"a1499": 1, "b1499": 1}], [{"a1499": 1}, {"a0": 1}])
    members = {
        LONG: {"const": LONG},
        "b": {"enum": [LONG, "a", "b"], "default": LONG},
        "c": {"const": [LONG]},
    }
    whole = {LONG: LONG, "b": LONG, "c": [LONG]}
    yield group("texts", record(members, LONG), [whole], [whole | {LONG: LONG[1:]}, {}])
    cases = [
        {"id": f"c{n}", "when": f"self.n + half == {n}", "then": f"{n} * 2"} for n in range(1500)
    ]
    lets = [{"name": "half", "value": "self.n / 2"}]
    decision = {
        "output": {"type": "integer"},
        "let": lets,
        "cases": [*cases, {"id": "other", "then": "0"}],
    }
    yield group(
        "cases",
        record({"n": {"type": "integer"}}) | {"x-decision": decision},
        [{"n": 998}, {"n": 5000}, {}],
        [],
    )
    defined = {f"T{n}": {"type": "integer", "minimum": n} for n in range(2500)}
    yield group("entries", ref("T2499") | {"$defs": defined}, [2499], [2498])
    # Without a Box this record would take 2^40 bytes, and 128 of the next would fill a stack.
    defined = {f"D{n}": record({"a": ref(f"D{n + 1}"), "b": ref(f"D{n + 1}")}) for n in range(40)}
    yield group(
        "doubling", ref("D0") | {"$defs": defined | {"D40": {}}}, [{"a": {"b": {}}}], [{"a": 1}]
    )
    members, deep = {f"m{n}": {"type": "string"} for n in range(600)}, {}
    for _ in range(127):
        deep = {"next": deep}
    yield group("deep", record(members | {"next": {"$ref": "#"}}), [deep], [{"next": deep}])


def names():
    described = {"description": PROSE, "deprecated": True}
    members = {key: {"type": "string", **described} for key in KEYS}
    listed = {"enum": [*KEYS, *NAMES, "ALL", "a l l", "BY_VALUE", PROSE]}
    defined = {name: record({name: {"type": "integer"}}, name, **described) for name in NAMES}
    defined |= {"Known": listed, "Unknown": {"anyOf": [listed, {"type": "string"}]}}
    choice = {"anyOf": [*map(ref, NAMES[:21]), {"type": "string"}]}
    schema = record(members | {name: ref(name) for name in NAMES} | {"any": choice}, *KEYS[:20])
    whole = {name: {name: 1} for name in NAMES} | dict.fromkeys(KEYS, "a")
    whole |= {"Known": PROSE, "Unknown": "new", "any": {"Error": 2}}
    schema["x-invariants"] = [
        {"id": "é */", "rule": "self.hold != '\\\\u000a */'", "message": PROSE}
    ]
    yield group("names", schema | {"$defs": defined}, [whole], [whole | {"订单": {}}])
    numbers = (
        {"enum": [0.5, -0.0, 3.141592653589793, 1e300]},
        {"enum": [-(2**63), 2**63 - 1]},
        {"enum": [1, 2**64 - 1]},
    )
    schema = record(
        dict(zip("abc", numbers, strict=True)) | {"d": {"maxItems": 10**12, "maxLength": 0}}
    )
    yield group(
        "numbers", schema, [{"a": 0, "b": -(2**63), "c": 2**64 - 1, "d": ""}], [{"c": 2**64 - 2}]
    )
    for reserved in ("java", "int", "fn", "std", "samewise"):
        yield group(reserved, {"type": "string"}, ["a"], [1])


def written(folder, groups):
    for each in groups:
        path = write_json(folder / f"{each['description']}.json", each.pop("schema"))
        each["schema_file"] = path.name
    write_json(folder / "suite.json", groups)
    return [each["schema_file"] for each in groups], sum(len(each["tests"]) for each in groups)


@pytest.mark.slow
@pytest.mark.parametrize("language", OTHERS)
@pytest.mark.parametrize("groups", [sizes, names])
def test_the_output_is_strictly_clean_and_exact(tmp_path, groups, language):
    is_whole = language != "rust" or os.environ.get("SAMEWISE_SIZES") == "all"
    chosen = [each for each in groups() if is_whole or each["description"] not in SLOW_IN_RUST]
    schemas, count = written(tmp_path, chosen)
    done = samewise(
        "generate",
        *schemas,
        *lang_flags([language]),
        "--edition=2",
        "--no-implied-types",
        cwd=tmp_path,
    )
    assert done.status == 0, done.err[-3000:]
    folder = tmp_path / "generated" / language
    files = [path.as_posix() for path in folder.rglob("*")]
    assert len({file.lower() for file in files}) == len(files) and all(map(str.isascii, files))
    assert_strictly_clean(language, folder)
    flags = "--suite=suite.json", "--edition=2", "--no-implied-types"
    assert_conforms(language, count, *flags, cwd=tmp_path)
    if (language, groups) == ("rust", names):
        rustdoc = require_tool("rustdoc"), "--edition=2021", "strict.rs"
        assert "running 0 tests" in succeed(*rustdoc, "--test", cwd=folder)
        succeed(*rustdoc, "-Dwarnings", cwd=folder)
    if (language, groups) == ("java", sizes):
        for package in ("tagged", "entries", "cases", "chained", "enums", "texts", "deep"):
            for file in (folder / package).iterdir():
                file.unlink()
        (tmp_path / "Use.java").write_text(WIDE)
        assert run_program("java", tmp_path / "Use.java", folder) == "true true true true\n"


WIDE = """final class Use {
    private Use() {}
    static String document(int count, String value) {
        var text = new java.util.StringJoiner(",", "{", "}");
        for (int n = 0; n < count; n++) text.add("\\"m" + n + "\\":" + value);
        return text.toString();
    }
    public static void main(String[] none) {
        var widest = wide124.Codec.decode(document(124, "2000"));
        var record = wide249.Codec.decode(document(249, "\\"a\\""));
        var wide = wide1200.Codec.decode(document(1200, "2000"));
        var changed = wide.toBuilder().m7(8).build();
        System.out.println(
            (widest.equals(widest.toBuilder().build()) && widest.toString().contains("m123=2000"))
            + " " + (record.hashCode() == record.toBuilder().build().hashCode()
                && record.toString().contains("m248=a"))
            + " " + (!changed.equals(wide) && changed.toBuilder().m7(2000).build().equals(wide))
            + " " + (changed.m7() == 8 && changed.toString().contains("m7=8")));
    }
}"""


def test_only_recursion_is_boxed(generated):
    expression = {"oneOf": [ref("Sum"), {"type": "number"}]}
    defined = {
        "Expression": expression,
        "Sum": record(
            {"left": ref("Expression"), "more": {"type": "array", "items": ref("Sum")}}, "left"
        ),
        "Link": record({"next": ref("Link"), "sum": ref("Sum")}),
    }
    schema = record({"link": ref("Link"), "value": ref("Expression")}) | {"$defs": defined}
    models = generated(schema, "rust")["models.rs"]
    assert re.findall(r"pub (\w+): (.*Box.*),", models) == [
        ("next", "Option<Box<Link>>"),
        ("left", "Box<Expression>"),
    ]
    assert "    Sum(Sum),\n" in models


def test_a_type_that_is_gone_takes_its_file_along_and_no_other(cli, saved):
    def generate(*defined):
        saved("it.json", {"$defs": {name: record({"a": {}}) for name in defined}})
        assert cli("generate", "it.json", "--lang=java").status == 0

    generate("Old", "Kept")
    folder = Path("generated/java/it")
    (folder / "OldCopy.java").write_bytes((folder / "Old.java").read_bytes())
    (folder / "Mine.java").write_text("package it;\n")
    generate("Kept")
    present = {
        name for name in ("Old", "Kept", "OldCopy", "Mine") if (folder / f"{name}.java").exists()
    }
    assert present == {"Kept", "OldCopy", "Mine"}


@pytest.mark.parametrize("prefix", ["com.Acme", "com.new", "java.util", "a;b", "a."])
def test_a_prefix_has_to_be_a_package(cli, saved, prefix):
    done = cli("generate", saved("it.json", {}), "--lang=java", "--java-prefix", prefix)
    assert (done.status, "com.acme.contracts" in done.err) == (2, True)


def test_generating_needs_no_toolchain_and_conform_says_what_it_left_out(tmp_path):
    write_json(tmp_path / "it.json", {"type": "boolean"})
    languages = json.dumps(["python", "java", "rust"])
    (tmp_path / "samewise.toml").write_text(
        f'languages = {languages}\ncontracts.it.schema = "it.json"'
    )
    bare = {"cwd": tmp_path, "env": {"PATH": "", "CI": ""}}
    assert samewise("generate", **bare).status == 0
    done = samewise("conform", **bare)
    assert done.status == 0
    for name in ("java", "rust"):
        assert TARGETS[name].files[0] in [
            path.name for path in (tmp_path / "generated" / name / "it").iterdir()
        ]
        assert re.search(rf"{name}.*not run.*install", done.out, re.IGNORECASE)
