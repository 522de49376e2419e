"""What each answer to a valid or an invalid request comes to."""

import base64
import json

import pytest

from api_builders import COUNT, EMPTY, TEXT, body, record
from services import conform, document, reply, serving
from toolkit import samewise

PROBLEM = "application/problem+json"
SIZE = {"name": "size", "in": "query", "required": True, "schema": {"enum": ["S"]}}
JAR = body(record("id", id=COUNT), headers={"X-Left": {"required": True, "schema": COUNT}})
GOOD = reply(200, {"id": 1}, x_left=3)
STOCK = {"type": "about:blank", "title": "Bad Request", "status": 400, "detail": "It is wrong."}
STOCK["errors"] = [{"pointer": "/query/size", "detail": "is missing", "keyword": "required"}]
ERROR = body(record("code", code=COUNT))


@pytest.fixture
def run(saved):
    """Runs against a service that gives one answer to the valid request, and one to the others."""

    def against(valid=GOOD, invalid=(400, {}, b""), *flags, **responses):
        declared = {"200": JAR} | {status.strip("_"): x for status, x in responses.items()}
        operation = {"parameters": [SIZE], "responses": declared}
        api = saved("api.json", document({"/jars": {"get": operation}}))
        with serving(lambda heard: valid if heard.query == {"size": "S"} else invalid) as service:
            return conform(api, service.url, *flags)

    return against


@pytest.mark.parametrize("status", [400, 403, 404, 418, 422])
def test_any_4xx_refuses_an_invalid_request(run, status):
    done = run(invalid=reply(status, b"<h1>No</h1>", "text/html"))
    assert (done.status, done.report["verdict"]) == (0, "conforms")
    assert done.report["exchanges"] == {"passed": 5, "failed": 0, "untested": 0}


@pytest.mark.parametrize(
    ("answer", "kind"),
    [(GOOD, "accepted-invalid"), (reply(302), "accepted-invalid"), (reply(500), "server-error")],
)
def test_an_invalid_request_must_be_refused(run, answer, kind):
    done = run(invalid=answer)
    assert done.status == 1
    assert done.causes == {f"{kind} /query/size enum", f"{kind} /query/size required"}


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (reply(400), "refused-valid"),
        (reply(405), "refused-valid"),
        (reply(415), "refused-valid"),
        (reply(422), "refused-valid"),
        (reply(503), "server-error"),
        (reply(201, {"id": 1}), "undeclared-status /status enum"),
        (reply(402), "undeclared-status /status enum"),
        (reply(200, {"id": 1}), "invalid-response /header/X-Left required"),
        (reply(200, {"id": 1}, x_left="few"), "invalid-response /header/X-Left type"),
        (reply(200, {"id": "1"}, x_left=3), "invalid-response /body/id type"),
        (reply(200, b'{"id": NaN}', x_left=3), "invalid-response /body syntax"),
        (reply(200, x_left=3), "invalid-response /body required"),
        (reply(200, {"id": 1}, "text/html", x_left=3), "invalid-response /body contentType"),
        (reply(200, {"id": 1}, PROBLEM, x_left=3), "invalid-response /body contentType"),
        ([b"hello\r\n\r\n"], "no-response"),
        ([b"HTTP/1.1 200 X\r\ncontent-length: 9\r\n\r\n{"], "no-response"),
    ],
)
def test_a_valid_request_must_get_a_declared_response(run, answer, cause):
    done = run(answer, reply(400), "--max-requests=2")
    assert (done.status, done.causes) == (1, {cause})


@pytest.mark.parametrize("status", [401, 403, 404, 409, 429])
def test_some_statuses_leave_a_valid_request_untested(run, status):
    answer = reply(status, b"No", "text/plain")
    done = run(answer, answer, default=ERROR)
    assert (done.status, done.report["verdict"], done.causes) == (2, "inconclusive", set())
    assert done.report["exchanges"]["passed"] == 0 < done.report["exchanges"]["untested"]
    assert done.operations["GET /jars"]["reason"] == f"it answered {status}"


def test_a_refusal_that_is_declared_must_be_as_declared(run):
    assert run(invalid=reply(400, {"code": 7}), default=ERROR).status == 0
    assert run(invalid=reply(400, {}), _400=ERROR).causes == {
        "invalid-response /body/code required"
    }


def test_a_generated_servers_own_refusal_is_right_whatever_is_declared(run):
    done = run(invalid=reply(400, STOCK, PROBLEM), default=ERROR)
    assert done.status == 0
    assert "3 refusals had a generated server's own RFC 9457 body" in done.notes
    bent = reply(400, STOCK | {"status": "400"}, PROBLEM)
    assert run(invalid=bent, default=ERROR).causes == {"invalid-response /body contentType"}


def test_a_listed_failure_is_untested_and_a_stale_line_fails(run, tmp_path):
    (listed := tmp_path / "known.txt").write_text("GET /jars: accepted-invalid /query/size\n")
    done = run(GOOD, GOOD, f"--expected-failures={listed}")
    assert (done.status, done.report["exchanges"]["untested"]) == (0, 3)
    assert run(GOOD, reply(400), f"--expected-failures={listed}").causes == {"stale-expectation"}


@pytest.mark.parametrize(
    ("made", "flags", "causes"),
    [
        ("2027-01-05T09:30:00Z", (), set()),
        ("2027-01-05 09:30:00", (), {"invalid-response /body/made format"}),
        ("2027-01-05 09:30:00", ("--formats=assert",), {"invalid-response /body/made format"}),
        ("2027-01-05 09:30:00", ("--formats=annotate",), set()),
    ],
)
def test_a_response_is_held_to_its_formats_unless_told_not_to_be(run, made, flags, causes):
    declared = body(record(made=TEXT | {"format": "date-time"}))
    assert run(reply(200, {"made": made}), reply(400), *flags, _200=declared).causes == causes


@pytest.mark.parametrize(
    ("schema", "stored", "causes"),
    [
        ({"type": "string", "format": "decimal"}, str, set()),
        ({"type": "string", "format": "decimal"}, lambda x: f"{float(x):.2f}", {"lost-digits"}),
        ({"type": "integer", "format": "int64"}, int, set()),
        ({"type": "integer", "format": "int64"}, lambda x: int(float(x)), {"lost-digits"}),
        ({"type": "number", "format": "double"}, float, set()),
    ],
)
def test_digits_that_a_double_loses_are_missed(saved, schema, stored, causes):
    def answer(heard):
        return reply(200, {"sum": stored(json.loads(heard.body)["sum"])})

    content = body(record("sum", sum=schema), required=True)
    operation = {"requestBody": content, "responses": {"200": body(record("sum", sum=schema))}}
    with serving(answer) as service:
        api = saved("api.json", document({"/sums": {"post": operation}}))
        done = conform(api, service.url, "--method=post", "--max-requests=9")
    assert {c["kind"] for c in done.report["causes"]} & {"lost-digits"} == causes


def test_a_number_that_a_generated_field_cannot_hold_may_be_refused(saved):
    huge = SIZE | {"schema": {"type": "integer", "maximum": 10**30}}
    api = document({"/jars": {"get": {"parameters": [huge], "responses": {"204": EMPTY}}}})

    def answer(heard):
        size = heard.query.get("size", "").removeprefix("-")
        return reply(204 if size.isdigit() and int(size) < 2**53 else 400)

    with serving(answer) as service:
        assert conform(saved("api.json", api), service.url).status == 0
    assert {"size": str(10**30)} in [each.query for each in service.heard]


def test_an_inconclusive_run_says_so_and_suggests_the_prefix(saved):
    api = document({"/jars": {"get": {"responses": {"204": EMPTY}}}}, servers=[{"url": "/v1"}])
    with serving(lambda heard: reply(404)) as service:
        done = samewise("conform", saved("api.json", api), "--url", service.url)
    assert done.status == 2
    assert f"Try {service.url}/v1." in done.out
    assert "This is no pass" in done.out


@pytest.mark.parametrize(
    ("formats", "causes"),
    [("annotate", set()), ("assert", {"accepted-invalid /query/size format"})],
)
def test_a_request_is_held_to_int32_only_where_formats_are_asserted(saved, formats, causes):
    size = SIZE | {"schema": COUNT | {"format": "int32"}}
    api = document({"/jars": {"get": {"parameters": [size], "responses": {"204": EMPTY}}}})

    def answer(heard):
        return reply(204 if heard.query.get("size", "").removeprefix("-").isdigit() else 400)

    with serving(answer) as service:
        assert conform(saved("api.json", api), service.url, f"--formats={formats}").causes == causes


@pytest.mark.parametrize(
    ("read", "causes"),
    [(str, set()), (base64.b64decode, {"server-error /body/scan malformed"})],
)
def test_an_encoding_need_not_be_checked_and_must_not_crash(saved, read, causes):
    def answer(heard):
        given = json.loads(heard.body)
        if not (isinstance(given, dict) and isinstance(given.get("scan"), str)):
            return reply(400)
        read(given["scan"])
        return reply(200, given)

    content = body(record("scan", scan=TEXT | {"contentEncoding": "base64"}))
    operation = {"requestBody": content | {"required": True}, "responses": {"200": content}}
    with serving(answer) as service:
        api = saved("api.json", document({"/scans": {"post": operation}}))
        done = conform(api, service.url, "--method=post", "--edition=2", "--max-requests=6")
    assert b"not base64!" in b"".join(each.body for each in service.heard)
    assert {each for each in done.causes if "/body/scan" in each} == causes


def test_a_fraction_is_tried_in_place_of_a_whole_body(saved):
    def answer(heard):
        is_taken = heard.body.endswith(b"}") or heard.body == b"0.42"
        return reply(204 if is_taken else 400)

    operation = {"requestBody": body(record(), required=True), "responses": {"204": EMPTY}}
    with serving(answer) as service:
        api = saved("api.json", document({"/jars": {"patch": operation}}))
        done = conform(api, service.url, "--method=patch")
    assert "accepted-invalid /body type" in done.causes
