"""The cases of `send` and `receive`: how they are derived, stored, run and reported."""

import json
import shlex
from pathlib import Path

import jsonschema_rs
import pytest

from samewise.conformance.derive.http.suite import derive_http
from samewise.conformance.mutants.strength import Strength, with_http
from samewise.conformance.runner import ports, session
from samewise.conformance.suites.http_differences import http_difference
from samewise.oracle.contract import Oracle
from samewise.oracle.http.messages import Request
from samewise.oracle.http.wire import Wire
from samewise.schema.settings import ContractSpec, Settings
from samewise.support.recursion import deep
from samewise.support.resources import SCHEMAS
from toolkit import ROOT

TEXT = {"type": "string"}
TEXTS = {"type": "array", "items": TEXT}
DONE = {"responses": {"204": {"description": ""}}}
TITLE = {"name": "title", "in": "path", "required": True, "schema": TEXT}
TAGS = {"name": "tags", "in": "query", "schema": TEXTS}
GET = {"method": "GET", "target": "/notes/a"}
BY_TITLE = "GET /notes/{title}"


def api(paths):
    return {"openapi": "3.1.0", "info": {"title": "it", "version": "1"}, "paths": paths}


NOTES = api(
    {
        "/notes/{title}": {"get": {"parameters": [TITLE, TAGS], **DONE}},
        "/notes/newest": {"get": DONE},
    }
)


@pytest.fixture
def notes(cli, saved):
    """Runs a verb on the notes API, with `http` on."""
    return lambda verb, *more: cli(verb, saved("notes.json", NOTES), "--http=client", *more)


def written(saved, *tests):
    group = {"description": "notes", "schema": NOTES}
    return saved("cases.json", [group | {"tests": [{"description": "it", **t} for t in tests]}])


CAUSES = {
    "slash": "leaves a slash in a path's variable unescaped",
    "plus": "writes + for a space in a path",
    "explode": "gets `explode` wrong for the query parameter tags",
    "decoding": "decodes a path before it splits it",
    "template": "prefers a template to a fixed segment",
    "method": "answers 404 for a method that a path does not have",
}


def test_each_slip_of_a_hand_written_port_is_caught_and_named(notes, port_command):
    flags = [f"--port={n}={shlex.join(port_command('notes', n))}" for n in (*CAUSES, "right")]
    # The port has no codecs, so it is given only what is valid, and one method that is not.
    only = "--filter=*: http/[te][hv]e*", "--filter=*undeclared method*"
    reports = [json.loads(notes("conform", *flags, glob, "--format=json").out) for glob in only]
    causes = {(c["port"], c["sentence"].split(", in ")[0]) for r in reports for c in r["causes"]}
    assert causes == set(CAUSES.items())
    assert [report["ports"]["right"]["passed"] for report in reports] == [3, 2]


def test_a_failure_shows_the_call_and_both_messages(notes, port_flag):
    done = notes("conform", port_flag("notes", "explode"), "--filter=*/every parameter")
    lines = [" ".join(line.split()) for line in done.out.splitlines()]
    shown = {line.split()[0]: line for line in lines[1:7]}
    assert done.status == 1 and '"tags":[' in shown["call"]
    assert "&tags=" in shown["expected"] and "&tags=" not in shown["actual"]
    assert "verdicts 1 of 1, http 0 of 1" in lines


@pytest.mark.parametrize(("mistake", "status"), [("silent", "untested"), ("garbled", "errored")])
def test_a_port_that_gives_no_answer_passes_nothing(cli, saved, port_flag, mistake, status):
    suite = written(saved, {"entry": BY_TITLE, "call": {"path": {"title": "a"}}, "http": GET})
    done = cli("conform", "--suite", suite, port_flag("notes", mistake), "--format=json")
    assert {k: n for k, n in json.loads(done.out)["ports"]["notes"].items() if n} == {status: 1}


@pytest.mark.parametrize(
    ("test", "words"),
    [
        (
            {"entry": BY_TITLE, "call": {"path": {"title": "b"}}, "http": GET},
            "sent as GET /notes/b",
        ),
        ({"entry": BY_TITLE, "call": {"path": {"title": "a"}}}, "contradicts the oracle"),
        ({"http": GET | {"method": "PUT"}, "status": 404}, "refused with 405"),
        ({"entry": "GET /notes/{name}", "call": {}}, f"did you mean {BY_TITLE!r}?"),
        ({"http": GET}, "with a `status` for a request"),
        ({"entry": BY_TITLE, "call": {}, "valid": False}, "'valid' is unknown"),
    ],
)
def test_a_wrong_written_case_is_bad_input(cli, saved, port_flag, test, words):
    done = cli("conform", "--suite", written(saved, test), port_flag("notes", "right"))
    assert done.status == 2 and words in done.err


def test_a_stored_suite_gives_the_same_cases_back(notes, cli, port_flag):
    assert notes("suite", "--out=suite.json").status == 0
    flags = port_flag("notes", "plus"), "--filter=*: http/*", "--format=json"
    runs = notes("conform", *flags), cli("conform", "--suite=suite.json", *flags)
    derived, stored = (json.loads(run.out) for run in runs)
    for report in (derived, stored):
        for case in report["cases"]:
            case["name"] = case["name"].partition("/")[2]
    assert len(derived["cases"]) > 50 and stored["cases"] == derived["cases"]
    assert not stored["outdated"]


def test_a_stored_case_that_the_api_has_left_behind_is_outdated(notes, cli, saved, port_flag):
    notes("suite", "--out=suite.json")
    changed = {"get": {"parameters": [TITLE, TAGS | {"explode": False}], **DONE}}
    saved("notes.json", api(NOTES["paths"] | {"/notes/{title}": changed}))
    flags = port_flag("notes", "right"), "--filter=*/every parameter"
    done = cli("conform", "--suite=suite.json", *flags)
    assert done.status == 0 and "--out suite.json --http=client" in done.out


def test_a_vendored_suite_has_only_documents(notes):
    assert notes("vendor", "--lang=python", "--to=vendored").status == 0
    (suite,) = (path for path in Path("vendored").rglob("*.json") if "suite" in path.name)
    tests = [test for group in json.loads(suite.read_bytes()) for test in group["tests"]]
    assert tests and all("valid" in test for test in tests)


def test_what_no_case_can_send_is_reported(oracle_for):
    grid = {"name": "grid", "in": "query", "schema": {"type": "array", "items": TEXTS}}
    paths = {"/a": {"get": {"parameters": [grid | {"required": True}], **DONE}}}
    wire = deep(Wire.of)(oracle_for(api(paths), http=["client"]))
    assert derive_http(wire, "it").gaps == [
        "it: GET /a: no case sends its request:"
        " no value of query grid was found that is valid and that its style can carry"
    ]


def test_the_derived_cases_kill_every_slip(oracle_for):
    secrets = {"id": TEXT | {"readOnly": True}, "key": TEXT | {"writeOnly": True}}
    content = {"application/json": {"schema": {"type": "object", "properties": secrets}}}
    more = [
        {"name": "ids", "in": "query", "explode": False, "schema": TEXTS},
        {"name": "q", "in": "query", "schema": TEXT},
        {"name": "after", "in": "query", "schema": {"type": "integer", "format": "int64"}},
        {"name": "X-Key", "in": "header", "required": True, "schema": TEXT},
    ]
    answers = {"200": {"description": "", "content": content}}
    post = {"parameters": more, "requestBody": {"content": content}, "responses": answers}
    wire = deep(Wire.of)(oracle_for(api(NOTES["paths"] | {"/": {"post": post}}), http=["client"]))
    strength = with_http(Strength("it", (), (), ()), wire, derive_http(wire, "it").cases)
    assert (len(strength.killed), strength.survived) == (22, ())


def post(content_type, body):
    return Request("POST", "/", (("content-type", content_type),), body.encode())


def multipart(boundary, content):
    head = 'Content-Disposition: form-data; name="a"\r\nContent-Type: application/json'
    body = f"--{boundary}\r\n{head}\r\n\r\n{content}\r\n--{boundary}--\r\n"
    return post(f"multipart/form-data; boundary={boundary}", body)


@pytest.mark.parametrize(
    ("expected", "same", "different"),
    [
        (
            Request("GET", "/?a=%7B%22x%22%3A1%2C%22y%22%3A2%7D"),
            Request("GET", "/?a=%7B%22y%22%3A2%2C%22x%22%3A1.0%7D"),
            Request("GET", "/?a=%7B%22y%22:2%2C%22x%22:1%7D"),
        ),
        (Request("GET", "/?a=1"), Request("GET", "/?a=1"), Request("GET", "/?a=1.0")),
        (Request("GET", "/a%2Fb"), Request("GET", "/a%2Fb"), Request("GET", "/a%2fb")),
        tuple(Request("GET", "/", (pair,)) for pair in (("a", "b"), ("A", "b"), ("a", "B"))),
        tuple(post("application/json", body) for body in ("[1,2]", "[1.0,\n 2]", "[2,1]")),
        tuple(post("application/jsonl", body) for body in ("[1]\n", "[ 1 ]\n", "[1]")),
        tuple(post("text/plain", body) for body in ("[1]", "[1]", "[ 1 ]")),
        (multipart("x", "[1]"), multipart("y", "[ 1 ]"), multipart("x", "[2]")),
    ],
)
def test_messages_compare_exactly_but_for_json_and_boundaries(expected, same, different):
    assert http_difference(expected, same) is None
    assert http_difference(expected, different) is not None


@pytest.mark.slow
def test_the_traffic_of_a_generated_port_is_in_the_protocol(tmp_path):
    file = ROOT / "conformance" / "fixtures" / "apis" / "wire_bodies.yaml"
    spec = ContractSpec("it", (file,), Settings(http=["client"]))
    cases = derive_http(deep(Wire.of)(deep(Oracle.of)(spec)), "it").cases
    choice = ports.choose([], ["python"], [], None)
    (port,), _ = ports.prepare(choice, [spec], tmp_path, None, keep_going=False)
    logs = {"Request": tmp_path / "in", "Reply": tmp_path / "out"}
    script = f'tee "$0" | {shlex.join(port.command)} | tee "$1"'
    tapped = session.Port("it", ("sh", "-c", script, *map(str, logs.values())), 60, 64)
    results, _ = session.run([tapped], cases)
    assert [(c.name, r) for c, r in zip(cases, results["it"], strict=True) if r.reason] == []
    definitions = json.loads((SCHEMAS / "formats" / "protocol.schema.json").read_text())["$defs"]
    for name, log in logs.items():
        validator = jsonschema_rs.validator_for({"$ref": f"#/$defs/{name}", "$defs": definitions})
        lines = log.read_bytes().splitlines()
        assert len(lines) == sum(len(case.http.ops) for case in cases) + 1
        assert [line for line in lines if not validator.is_valid(json.loads(line))] == []
