"""validate, decide and port, and what bad input does to each verb."""

import json
import os
import sys

import pytest

from toolkit import CALIBRATION, run, samewise, write_json

CLAIM = {"prediction": {"metric": "m", "claimed": 1.0}, "measurement": {"realized": 0.5}}
OVER = {"case": "over_claim", "output": {"verdict": "OVER_CLAIM", "calib_err": 0.5}}


def lines(done):
    return [json.loads(line) for line in done.out.splitlines()]


def test_decide_reads_json_json_lines_and_stdin(tmp_path):
    write_json(tmp_path / "one.json", CLAIM)
    (tmp_path / "two.JSONL").write_bytes(
        f"\ufeff{json.dumps(CLAIM)}\r\n\r\n{json.dumps(CLAIM)}".encode()
    )
    arguments = ("decide", CALIBRATION, "one.json", "two.JSONL", "-")
    done = samewise(*arguments, cwd=tmp_path, stdin=json.dumps(CLAIM, indent=1))
    assert (done.status, lines(done)) == (0, [OVER] * 4)


def test_decide_keeps_a_line_for_a_refused_document():
    done = samewise("decide", "prediction_calibration", stdin=f"{json.dumps(CLAIM)}\n{{\n{{}}\n")
    assert done.status == 1
    assert [line.get("case") or line["errors"][0]["keyword"] for line in lines(done)] == [
        "over_claim",
        "syntax",
        "required",
    ]
    assert "<stdin>:3" in done.err


def test_validate_names_the_document_the_place_and_the_keyword(tmp_path):
    write_json(tmp_path / "good.json", CLAIM | {"verdict": "OVER_CLAIM"})
    write_json(tmp_path / "bad.json", CLAIM | {"verdict": "fine", "\x1b[2J": 1})
    done = samewise("validate", CALIBRATION, "good.json", "bad.json", cwd=tmp_path)
    good, unknown, verdict = done.out.splitlines()
    assert (done.status, good) == (1, "good.json: valid")
    assert unknown == 'bad.json: (document): must not have "\\u001b[2J" [additionalProperties]'
    assert verdict.startswith("bad.json: /verdict: must be ") and verdict.endswith("[enum]")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["generate", "gone.json"], "gone.json: cannot read the file"),
        (["generate", "it.json", "it.schema.json"], "is also that of"),
        (["generate", "it.json", "broken.json"], "broken.json:2: at #/type"),
        (["generate", "it.json", "--ref-map", "nowhere"], "URI_PREFIX=DIR"),
        (["validate", "it.json", "gone.json"], "gone.json: no such file"),
        (["decide", "it.json", "it.json"], "no decision"),
        (["port", "python", "broken.json"], "broken.json:2"),
    ],
)
def test_bad_input_exits_2_and_writes_nothing(tmp_path, arguments, words):
    for name, kind in (("it.json", "null"), ("it.schema.json", "null"), ("broken.json", "text")):
        write_json(tmp_path / name, {"type": kind})
    done = samewise(*arguments, cwd=tmp_path)
    assert (done.status, done.out) == (2, "")
    assert words in done.err and "Traceback" not in done.err
    assert not (tmp_path / "generated").exists()


def test_a_port_keeps_going_and_says_what_it_cannot_do(tmp_path):
    write_json(tmp_path / "Type.json", {"type": "integer"})
    write_json(tmp_path / "broken.json", {"type": "text"})
    asked = [
        ("roundtrip", "type_"),
        ("roundtrip", "broken"),
        ("decide", "type_"),
        ("dance", "type_"),
    ]
    requests = [
        {"id": i, "op": op, "contract": c, "text": "1.0"} for i, (op, c) in enumerate(asked)
    ]
    stdin = "".join(f"{json.dumps(request)}\n" for request in requests)
    done = samewise(
        "port", "python", "Type.json", "broken.json", "--keep-going", cwd=tmp_path, stdin=stdin
    )
    first, *others = lines(done)
    assert (done.status, first) == (0, {"id": 0, "valid": True, "text": "1"})
    assert [sorted(reply) for reply in others] == [["id", "unsupported"]] * 3


def test_a_missing_toolchain_says_what_to_install(tmp_path):
    done = samewise("port", "go", CALIBRATION, cwd=tmp_path, env={"PATH": os.devnull})
    assert (done.status, "install Go" in done.err) == (2, True)


def test_help_imports_none_of_the_heavy_libraries():
    done = run(sys.executable, "-X", "importtime", "-m", "samewise", "--help")
    imported = {line.rpartition("|")[2].strip().split(".")[0] for line in done.err.splitlines()}
    heavy = {
        "black",
        "cel_expr_python",
        "datamodel_code_generator",
        "duckdb",
        "jinja2",
        "jsonschema",
        "lark",
        "matplotlib",
        "regress",
    }
    assert "typer" in imported
    assert not imported & heavy
