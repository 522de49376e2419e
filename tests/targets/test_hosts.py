"""Generated code leaves its host process alone, and says what it needs of it."""

import json
import sys

import pytest

import samewise
from toolkit import require, run_program, succeed, write_json

PROGRAM = """
import gc, json, sys

def forbidden(*_):
    raise AssertionError("the host was changed")

gc.disable = gc.enable = sys.setrecursionlimit = forbidden
import it

def nested(leaf):
    return json.dumps(eval('{"next": ' * 127 + repr(leaf) + "}" * 127))

def from_deep_within(frames):
    if frames:
        return from_deep_within(frames - 1)
    text = nested({"n": 1})
    assert it.decode(text + " " * 100_000) is not None
    try:
        it.decode(nested({"n": 0}))
    except it.ValidationError as error:
        print(len(error.errors), error.errors[0].path.count("/"))

from_deep_within(0)
from_deep_within(600)
"""


@pytest.mark.parametrize("hops", [0, 30])
def test_python_reads_to_the_depth_limit_with_the_usual_stack(hops, tmp_path):
    """Each hop is one more call for each level of the document."""
    steps = {
        f"H{n}": {"allOf": [{"$ref": f"#/$defs/H{n + 1}"}], "not": {"required": [f"x{n}"]}}
        for n in range(hops)
    }
    members = {"next": {"$ref": "#/$defs/H0"}, "n": {"type": "integer", "minimum": 1}}
    steps[f"H{hops}"] = {"type": "object", "properties": members}
    schema = write_json(tmp_path / "it.json", {"$ref": "#/$defs/H0", "$defs": steps})
    samewise.generate(schema, languages=["python"], out=tmp_path)
    assert succeed(sys.executable, "-S", "-c", PROGRAM, cwd=tmp_path / "python") == "1 128\n" * 2


def test_typescript_without_a_text_decoder_says_so(tmp_path):
    require("typescript")
    samewise.generate(write_json(tmp_path / "it.json", {}), languages=["typescript"], out=tmp_path)
    program = tmp_path / "main.ts"
    program.write_text(
        'import { decode } from "./it/index.js";\n'
        "declare const console: { log(text: string): void };\n"
        'Reflect.deleteProperty(globalThis, "TextDecoder");\n'
        'try { decode("1"); decode(new Uint8Array([49])); } catch (e) { console.log(String(e)); }\n'
    )
    said = run_program("typescript", program, tmp_path / "typescript")
    assert said == "Error: decoding bytes needs TextDecoder; pass a string\n"


def test_the_command_line_prints_to_any_stdout(cli, saved):
    schema = saved("closed.json", {"additionalProperties": False})
    done = cli("validate", schema, stdin=json.dumps({"漢": 1}), env={"PYTHONIOENCODING": "cp1252"})
    assert (done.status, "\\u6f22" in done.out) == (1, True)


NEAR_THE_END = """
import it

def from_deep_within(frames):
    return from_deep_within(frames - 1) if frames else it.decode('{"b": 1}')

print(from_deep_within(910).b)
"""


def test_python_picks_the_fullest_branch_near_the_end_of_the_stack(tmp_path):
    """The chain is just so long that the test of the rival branch is what takes a new stack."""
    hops = 99
    steps = {
        f"H{n}": {"allOf": [{"$ref": f"#/$defs/H{n + 1}"}], "not": {"required": [f"x{n}"]}}
        for n in range(hops)
    }
    first, last = ({"type": "object", "properties": {key: {"type": "integer"}}} for key in "ab")
    schema = {"anyOf": [first, {"$ref": "#/$defs/H0"}], "$defs": steps | {f"H{hops}": last}}
    samewise.generate(write_json(tmp_path / "it.json", schema), languages=["python"], out=tmp_path)
    assert "afresh(_has_fuller" in (tmp_path / "python" / "it" / "codec.py").read_text()
    assert succeed(sys.executable, "-S", "-c", NEAR_THE_END, cwd=tmp_path / "python") == "1\n"
