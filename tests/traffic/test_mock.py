"""What the mock answers with, called as an ASGI app."""

import gzip
import itertools
import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from mocking import call, load_api
from samewise.oracle.http.messages import Request
from samewise.support.errors import SamewiseError
from samewise.traffic.mock.app import Mock
from samewise.traffic.mock.cors import Cors

SHOP = Path(__file__).with_name("mock_shop.yaml")
JAR = b'{"name":"fig","grams":12345678901234567.80,"secret":"s3","lid":{"size":9,"pin":"p4"},"x":1}'
LOG = []


@pytest.fixture(scope="module")
def mock():
    return Mock(load_api(SHOP), LOG.append, origins=["HTTPS://Shop.example:443/"])


@pytest.fixture
def ask(mock):
    def send(line, *lines, body=b"", app=mock, chunks=None):
        headers = [tuple(each.split(": ", 1)) for each in lines]
        headers += [("content-type", "application/json")] * bool(body or chunks)
        return call(app, Request(*line.split(" "), tuple(headers), body), chunks)

    return send


def header(response, name):
    return ", ".join(value for key, value in response.headers if key == name) or None


@pytest.mark.parametrize(
    ("line", "prefer", "status"),
    [
        ("GET /jars/7", "", 200),
        ("GET /v1/jars/7", "", 200),
        ("GET http://shop.example/v1/jars/7", "", 200),
        ("GET /v2/jars/7", "", 200),
        ("GET /jars/nothing", "", 200),
        ("POST /jars?key=k", "", 201),
        ("POST /jars?key=k", "code=202", 202),
        ("POST /jars?key=k", "code=429", 429),
        ("POST /jars", "code=202", 401),
        ("GET /labels", "", 200),
        ("GET /labels", "code=206", 206),
        ("GET /wrapped/1", "", 200),
        ("GET /moved", "", 302),
        ("GET /jars/7", 'wait=5, CODE = "404"; code=200', 404),
        ("DELETE /jars/7", "respond-async, code=503", 503),
        ("DELETE /jars/7", "wait=5, code=503", 400),
    ],
)
def test_the_status_is_the_lowest_success_or_the_one_preferred(ask, line, prefer, status):
    assert ask(line, *[f"Prefer: {prefer}"] * bool(prefer), body=JAR).status == status


@pytest.mark.parametrize(
    ("line", "prefer", "body"),
    [
        ("GET /lids", [], {"size": 1001}),
        ("GET /lids", ['example="small"'], {"size": 1001}),
        ("GET /lids", [r'example="large, and; \"odd\""'], {"size": 1002}),
        ("GET /lids", ["dynamic=true; example=as text"], {"size": 1003}),
        ("GET /lids", ["code=410, example=gone"], {"why": "sold"}),
        ("GET /lids", ["example=gone", "code=410"], {"why": "sold"}),
        ("GET /labels", [], {"name": "fig jam"}),
        ("GET /jars/7", ["code=404"], {"status": 404}),
    ],
)
def test_an_example_is_chosen_and_loses_its_write_only_members(ask, line, prefer, body):
    assert json.loads(ask(line, *(f"Prefer: {each}" for each in prefer)).body) == body


@pytest.mark.parametrize(
    ("prefer", "note"),
    [
        ("example=broken", '; the example "broken" is passed over: /body/size fails `minimum`'),
        ("example=elsewhere", '; the example "elsewhere" is passed over: it has no value'),
        ("dynamic=true", ""),
    ],
)
def test_a_sample_stands_in_for_an_example(ask, prefer, note):
    body = json.loads(ask("GET /lids", f"Prefer: {prefer}").body)
    assert body.keys() == {"size"} and body["size"] >= 1
    assert LOG[-1].startswith(f"GET /lids 200 a sample{note}")


@pytest.mark.parametrize(
    ("prefer", "words"),
    [
        ("code=404", "that GET /lids declares: 200, 410."),
        ("code=２００", "declares: 200, 410."),
        ("example=gone", '"elsewhere" (200), "gone" (410).'),
        ("dynamic=maybe", "true or false"),
    ],
)
def test_a_preference_that_cannot_be_met_is_a_problem(ask, prefer, words):
    response = ask("GET /lids", f"Prefer: {prefer}")
    problem = json.loads(response.body)
    assert (response.status, header(response, "content-type")) == (400, "application/problem+json")
    assert words in problem["detail"] and problem["errors"][0]["pointer"] == "/header/Prefer"


def test_a_header_that_a_client_parses_has_its_syntax(ask):
    response = ask("GET /busy")
    assert header(response, "location").startswith("https://example.com/")
    assert header(response, "retry-after").isdigit()


def test_no_invalid_response_goes_out(ask):
    response = ask("GET /nothing")
    assert response.status == 500 and b"no sample was found" in response.body


def test_a_sample_echoes_the_body_exactly_and_no_secret(ask):
    response = ask("POST /v1/jars?key=k", "X-Request-Id: r-1", body=JAR)
    jar = json.loads(response.body, parse_float=str)
    lid = {"size": 9, "serial": "L1"}
    assert jar == {"id": jar["id"], "name": "fig", "grams": "12345678901234567.80", "lid": lid}
    assert dict(response.headers) | {"vary": ""} == {
        "location": f"/v1/jars/{jar['id']}",
        "x-request-id": "r-1",
        "x-left": "3",
        "x-plan": "gold",
        "access-control-allow-origin": "*",
        "content-type": "application/json",
        "content-length": str(len(response.body)),
        "vary": "",
    }


def test_a_sample_echoes_the_path_where_that_is_valid(ask):
    assert json.loads(ask("GET /jars/4711").body)["id"] == 4711
    assert json.loads(ask("GET /wrapped/4712").body)["data"]["id"] == 4712
    assert all(json.loads(ask(f"GET /jars/{word}").body)["id"] >= 1 for word in ("0", "fig"))


def test_an_answer_depends_only_on_the_request_and_the_seed(ask):
    lines = [f"GET /jars/{n}" for n in "abcde"]
    first = [ask(line, "X-Trace: 1").body for line in lines]
    other = Mock(load_api(SHOP), LOG.append, seed="1")
    assert [ask(line, app=other).body for line in lines] != first
    assert [ask(x, "Prefer: seed=0", app=other).body for x in lines[::-1]] == first[::-1]
    assert len({*first}) > 1


@pytest.mark.parametrize(
    ("accept", "content_type", "start"),
    [
        ("*/*", "application/json", b'{"name":"fig jam"}'),
        ("text/html", "application/json", b"{"),
        ("text/*", "text/csv; charset=utf-8", "name\nfigé\n".encode()),
        ("*/*, TEXT/CSV; charset=ascii", "text/csv; charset=utf-8", b"name"),
        ("application/json;q=0, */*", "application/x-www-form-urlencoded", b"name=fig%20jam"),
        ("application/json;q=0.5, image/png;q=0.6", "image/png", b"\x89PNG\r\n"),
        ("image/svg+xml;q=x", "image/svg+xml", b"<svg "),
    ],
)
def test_accept_chooses_the_media_type(ask, accept, content_type, start):
    response = ask("GET /labels", f"Accept: {accept}")
    assert header(response, "content-type") == content_type and response.body.startswith(start)


def test_json_with_no_schema_is_an_empty_object(ask):
    assert ask("GET /anything").body == b"{}"


def test_streams_have_valid_items(ask):
    items = [*map(json.loads, ask("GET /feed").body.splitlines())]
    assert len(items) == 3 and all(item.keys() == {"size"} for item in items)
    assert ask("GET /feed", "Accept: text/event-stream").body == b'data: {"size":7}\n\n'
    assert ask("GET /ticks").body.count(b"data:") >= 3


def test_bodies_of_other_kinds_are_what_their_headers_say(ask):
    packed = ask("GET /packed")
    assert gzip.decompress(packed.body) == b"packed"
    assert header(packed, "content-length") == str(len(packed.body))
    assert ElementTree.fromstring(ask("GET /legacy").body).tag == "synthetic"
    assert LOG[-1] == "GET /legacy 200 placeholder bytes; it is not checked"


@pytest.mark.parametrize(
    ("line", "status"), [("HEAD /jars/7", 200), ("DELETE /jars/7", 204), ("HEAD /lids", 405)]
)
def test_some_responses_have_no_body(ask, line, status):
    response = ask(line)
    assert (response.status, response.body, header(response, "content-length")) == (
        *(status, b""),
        None,
    )


def test_a_body_is_not_read_past_the_limit(ask):
    chunks = (bytes(2**20) for _ in range(100))
    assert ask("POST /jars?key=k", chunks=chunks).status == 413
    assert len([*chunks]) == 89
    unread = itertools.count()
    assert ask("POST /jars?key=k", "Content-Length: 20000000", chunks=unread).status == 413
    assert next(unread) == 0


def test_a_client_that_goes_away_gets_nothing(ask):
    assert ask("POST /jars?key=k", chunks=iter([b"{"])) is None
    assert LOG[-1] == "POST /jars was abandoned by the client"


def test_the_log_has_one_line_with_no_credentials_and_no_escapes(ask):
    LOG.clear()
    ask("POST /jars?key=hush", "Authorization: Bearer hush", body=b'{"name":["hush"]}')
    ask("GET http://me:hush@shop.example/\x1b[2J\x9b\u202e")
    ask("GET /v1/invitations/hush")
    assert LOG == [
        "POST /jars 400 /body fails `required`, and 1 more",
        r"GET /\x1b[2J\x9b\u202e 404 No operation has this path.",
        "GET /v1/invitations/(hidden) 204",
    ]


@pytest.mark.parametrize(
    "origin",
    [
        *("http://localhost:5173", "https://app.localhost", "http://127.0.0.2:8080"),
        *("http://[::1]:3000", "https://shop.example"),
    ],
)
def test_a_local_or_named_origin_may_read_answers_and_refusals(ask, origin):
    asked = "Access-Control-Request-Method: POST", "Access-Control-Request-Headers: prefer,x-a"
    preflight = ask("OPTIONS /v1/jars", f"Origin: {origin}", *asked)
    assert preflight.status == 204
    assert header(preflight, "access-control-allow-methods") == "POST"
    assert header(preflight, "access-control-allow-headers") == "prefer, x-a"
    answer = ask("POST /jars?key=k", f"Origin: {origin}", body=JAR)
    refusal = ask("POST /jars", f"Origin: {origin}", body=JAR)
    assert "location" in header(answer, "access-control-expose-headers")
    assert "www-authenticate" in header(refusal, "access-control-expose-headers")
    for response in (preflight, answer, refusal):
        assert header(response, "access-control-allow-origin") == origin
        assert header(response, "access-control-allow-credentials") == "true"
        assert "Origin" in header(response, "vary")


@pytest.mark.parametrize(
    "origin",
    [
        *("null", "http://shop.example", "https://shop.example:8443", "http://notlocalhost"),
        *("http://localhost.example", "http://127.0.0.1.example", "http://localhost@a.example"),
    ],
)
def test_any_other_origin_may_not_whatever_the_contract_declares(ask, origin):
    preflight = ask("OPTIONS /jars", f"Origin: {origin}", "Access-Control-Request-Method: POST")
    assert preflight.status == 403 and b"--origin" in preflight.body
    for response in (preflight, ask("POST /jars?key=k", f"Origin: {origin}", body=JAR)):
        assert header(response, "access-control-allow-origin") is None


def test_an_options_request_that_is_no_preflight_is_routed(ask):
    response = ask("OPTIONS /jars/7", "Origin: http://localhost")
    assert (response.status, header(response, "allow")) == (405, "DELETE, GET, HEAD")


@pytest.mark.parametrize("origin", ["shop.example", "https://shop.example/app", ""])
def test_what_is_no_origin_is_refused(origin):
    with pytest.raises(SamewiseError, match="is not an origin"):
        Cors([origin])
