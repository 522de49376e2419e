"""The oracle's reading of the wire, against written cases and two outside libraries."""

import json
import sys
from itertools import product
from pathlib import Path

import pytest
import uritemplate

from samewise.conformance.suites.fixtures import Contracts, written_cases
from samewise.conformance.suites.http_answers import answer_of
from samewise.conformance.suites.http_cases import as_json
from samewise.oracle.fields import Undetermined
from samewise.oracle.http.messages import Received, Refusal, Request
from samewise.oracle.http.wire import Wire
from samewise.schema.settings import Settings
from samewise.support.recursion import deep
from toolkit import ROOT, corpus, succeed, write_json

TEXT, WHOLE = {"type": "string"}, {"type": "integer"}
SCHEMAS = {
    "scalar": TEXT,
    "list": {"type": "array", "items": TEXT},
    "object": {"type": "object", "properties": {"h": WHOLE, "w": TEXT}},
}
OPERATORS = {"simple": "", "label": ".", "matrix": ";", "form": "?"}
OPENAPI_CORE = "openapi-core>=0.23,<0.24"
"""It needs an older openapi-spec-validator than our tests do, so it is installed apart."""


def api(paths):
    return {"openapi": "3.1.0", "info": {"title": "it", "version": "1"}, "paths": paths}


def values_with(word):
    return {"scalar": word, "list": [word, "b"], "object": {"h": -3, "w": word}}


def styled(group, style, explode, shape):
    """The path of an operation with one parameter, `v`, and that operation."""
    path = f"/{group}-{style}-{explode}-{shape}" + "/{v}" * (group == "path")
    parameter = {"name": "v", "in": group, "required": True, "style": style, "explode": explode}
    parameters = [parameter | {"schema": SCHEMAS[shape]}]
    return path, {"get": {"parameters": parameters, "responses": {"204": {"description": ""}}}}


@pytest.fixture
def wire_for(oracle_for):
    return lambda paths: deep(Wire.of)(oracle_for(api(paths), http=["client"]))


@deep
def contradicted_and_open(files, folder):
    """The count of written HTTP cases, their problems, and those that the oracle leaves open."""
    contracts, left_open = Contracts([], [], Settings(), folder), []
    cases = [case for case in written_cases(files, contracts) if case.http]
    for case, op in ((each, op) for each in cases for op in each.http.ops):
        try:
            answer_of(contracts.wire(case.contract), case.http, op)
        except Undetermined:
            left_open.append(case.description)
    return len(cases), [case.problem for case in cases if case.problem], left_open


def test_it_confirms_the_written_cases(tmp_path):
    files = sorted((ROOT / "conformance" / "fixtures").glob("http*.json"))
    count, problems, left_open = contradicted_and_open(files, tmp_path)
    assert count > 500 and not problems
    assert len(left_open) < 5, left_open


@pytest.mark.corpus
def test_it_confirms_the_outside_cases(tmp_path):
    assert contradicted_and_open([corpus() / "cases" / "http.json"], tmp_path) == (44, [], [])


def test_it_expands_each_style_as_uritemplate_does(wire_for):
    words = ("a b", "a+b/c?d#e", "100%41", "a&b=c;d,e", "[x]:@!$'()*~_-", "é😀")
    combinations = [*product(OPERATORS, (False, True), SCHEMAS)]
    groups = {style: "query" if style == "form" else "path" for style in OPERATORS}
    wire = wire_for(dict(styled(groups[each[0]], *each) for each in combinations))
    for (style, explode, shape), word in product(combinations, words):
        path, value = styled(groups[style], style, explode, shape)[0], values_with(word)[shape]
        expression = f"{{{OPERATORS[style]}v{'*' * explode}}}"
        target = uritemplate.expand(path.removesuffix("{v}") + expression, v=value)
        name, call = f"GET {path}", {groups[style]: {"v": value}}
        assert wire.send_request(name, json.dumps(call).encode()) == Request("GET", target)
        assert wire.receive_request(Request("GET", target)) == Received(name, call)


def test_it_keeps_reserved_characters_as_uritemplate_does(wire_for):
    path, item = styled("path", "simple", False, "scalar")
    item["get"]["parameters"][0]["allowReserved"] = True
    wire = wire_for({path: item})
    for word in (":@!$&'()*+,;=", "a%2Fb", "a b é"):
        sent = wire.send_request(f"GET {path}", json.dumps({"path": {"v": word}}).encode())
        assert sent.target == uritemplate.expand(path.replace("{v}", "{+v}"), v=word)


def test_a_body_past_the_limit_is_refused_even_where_none_is_declared(wire_for):
    wire = wire_for({"/": {"get": {"responses": {"204": {"description": ""}}}}})
    assert wire.receive_request(Request("GET", "/", (), b"1234"), limit=4) == Received("GET /", {})
    assert wire.receive_request(Request("GET", "/", (), b"12345"), limit=4) == Refusal((), 413)


def calls_for_openapi_core():
    """Each path, its operation, and a call, within what openapi-core can read.

    It finds no `label`, `matrix` or exploded `form` object, does not split at a space, and leaves a
    number in a multipart body as text. It decodes before it splits, so no text here has a comma.
    """
    both = (False, True)
    styles = [
        *product(("path", "header"), ["simple"], both, SCHEMAS),
        *product(["query"], ["form"], both, ("scalar", "list")),
        *product(["query"], ["pipeDelimited"], [False], ("list", "object")),
        ("query", "form", False, "object"),
        ("query", "deepObject", True, "object"),
        *product(["cookie"], ["form"], [False], SCHEMAS),
    ]
    words = {"path": "a+bé", "header": "a b%", "query": "a+b&c=/é", "cookie": "a-b"}
    for group, style, explode, shape in styles:
        yield (
            *styled(group, style, explode, shape),
            {group: {"v": values_with(words[group])[shape]}},
        )
    members = {"name": TEXT, "count": WHOLE, "tags": SCHEMAS["list"]}
    body = {"name": "a b+c&é", "tags": ["x", "y z"]}
    types = "application/json", "application/x-www-form-urlencoded", "multipart/form-data"
    for number, media in enumerate(types):
        content = {media: {"schema": {"type": "object", "properties": members}}}
        post = {"requestBody": {"content": content}, "responses": {"204": {"description": ""}}}
        count = {} if media.startswith("multipart") else {"count": 7}
        yield f"/body-{number}", {"post": post}, {"body": body | count}


@pytest.mark.slow
def test_openapi_core_reads_back_what_it_sends(wire_for, tmp_path):
    rows = [*calls_for_openapi_core()]
    paths = {path: item for path, item, _ in rows}
    wire, sent = wire_for(paths), []
    for path, item, call in rows:
        name = f"{next(iter(item)).upper()} {path}"
        sent.append(as_json(wire.send_request(name, json.dumps(call).encode())))
    library, reader = tmp_path / "library", Path(__file__).with_name("openapi_core_reader.py")
    succeed(
        sys.executable, "-m", "pip", "install", "--no-compile", "--target", library, OPENAPI_CORE
    )
    given = write_json(tmp_path / "given.json", {"api": api(paths), "requests": sent})
    read = json.loads(succeed(sys.executable, "-S", reader, library, given))
    assert dict(zip(paths, read, strict=True)) == {path: call for path, _, call in rows}
