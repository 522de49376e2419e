"""Where requests may go, and how many, how fast, how long and how large."""

import gzip
import itertools
import ssl
import time

import pytest

from api_builders import EMPTY, TEXT, body, record
from samewise import SamewiseError
from samewise.traffic.service import sender
from samewise.traffic.service.address import Address, stays_below
from services import conform, document, reply, serving
from toolkit import refused, require_tool, succeed

PLAIN = {"responses": {"200": body(record())}}
ID = {"name": "id", "in": "path", "required": True, "schema": TEXT}
LIMIT = {"name": "limit", "in": "query", "schema": {"type": "integer", "maximum": 9}}
METHODS = ("get", "head", "options", "post", "put", "patch", "delete", "trace")
HEAD = b"HTTP/1.1 200 X\r\ncontent-type: application/json\r\n\r\n"


@pytest.fixture
def api(saved):
    return saved("api.json", document({"/jars": {"get": PLAIN | {"parameters": [LIMIT]}}}))


@pytest.mark.parametrize(
    ("flags", "more"),
    [
        ((), ()),
        (("--method", "post"), ("POST",)),
        (("--method=PUT, delete", "--method=patch"), ("PUT", "DELETE", "PATCH")),
        (("--method=all",), ("POST", "PUT", "PATCH", "DELETE", "TRACE")),
    ],
)
def test_only_safe_and_named_methods_are_sent(saved, flags, more):
    every = {method: {"responses": {"204": EMPTY}} for method in METHODS}
    with serving(lambda heard: reply(204)) as service:
        done = conform(saved("api.json", document({"/jars": every})), service.url, *flags)
    assert {each.method for each in service.heard} == {"GET", "HEAD", "OPTIONS", *more}
    assert len(done.unreached) == 5 - len(more)
    assert all("--method" in done.operations[name]["reason"] for name in done.unreached)


def test_nothing_goes_to_a_redirect_a_proxy_a_server_or_a_link(saved, monkeypatch, tmp_path):
    with serving(lambda heard: reply(200, {})) as other:
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, other.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        (tmp_path / ".netrc").write_text("default login me password secret")
        monkeypatch.setenv("HOME", str(tmp_path))
        monkeypatch.setenv("NETRC", str(tmp_path / ".netrc"))
        link = {"operationId": "moved", "server": {"url": other.url}}
        paths = {
            "/jars": {"get": {"responses": {"200": body(record(), links={"on": link})}}},
            "/moved": {"get": PLAIN | {"operationId": "moved", "servers": [{"url": other.url}]}},
        }
        page = reply(200, {"next": f"{other.url}/jars"}, location=other.url, set_cookie="a=b")
        moved = reply(307, location=f"{other.url}/jars")
        with serving(lambda heard: page if heard.path == "/jars" else moved) as service:
            api = saved("api.json", document(paths, servers=[{"url": other.url}]))
            done = conform(api, service.url)
    assert other.heard == []
    assert done.unreached == {"GET /moved"}
    assert not any({"authorization", "cookie"} & {*each.headers} for each in service.heard)


@pytest.mark.parametrize(
    "value", ["..", "../..", "%2e%2e", "..%252f", "..;", "\\..\\", "a/../../b"]
)
def test_no_id_leads_out_of_the_prefix(saved, value):
    one = {"parameters": [ID | {"example": value}], "get": PLAIN}
    api = saved("api.json", document({"/jars": {"get": PLAIN}, "/jars/{id}": one}))
    with serving(lambda heard: reply(200, {"data": [{"id": value}]})) as service:
        conform(api, f"{service.url}/v1", "--max-requests=6")
    assert service.heard
    for heard in service.heard:
        assert heard.path.startswith("/v1/jars")
        assert ".." not in heard.path and "2e" not in heard.path.lower()


@pytest.mark.parametrize("target", ["//host/a", "a", "/a/./b", "/a/%2E%2E", "/a b", "/a#b", "/a\n"])
def test_a_target_that_could_be_read_as_another_is_not_sent(target):
    assert not stays_below(target)
    assert stays_below("/a/b..c/.well-known?d=../e")


def test_a_declared_header_cannot_steer_a_request(saved):
    names = ("Host", "X-HTTP-Method-Override")
    headers = [{"name": x, "in": "header", "required": True, "example": "DELETE"} for x in names]
    operation = PLAIN | {"parameters": [each | {"schema": TEXT} for each in headers]}
    with serving(lambda heard: reply(200, {})) as service:
        conform(saved("api.json", document({"/jars": {"get": operation}})), service.url)
    assert service.heard
    assert not any("DELETE" in each.headers.values() for each in service.heard)


def test_the_number_and_the_rate_of_requests_are_bounded(api):
    times = []
    with serving(lambda heard: times.append(time.monotonic()) or reply(200, {})) as service:
        start = time.monotonic()
        done = conform(api, service.url, "--max-requests=4", "--rate=20")
    assert len(times) == 4
    assert times[-1] - start >= 3 / 20
    assert "cut short, since --max-requests was used up" in done.notes


def test_the_time_of_a_run_is_bounded(api):
    with serving(lambda heard: reply(200, {})) as service:
        done = conform(api, service.url, "--max-seconds=30", "--rate=0.01")
    assert len(service.heard) == 1
    assert "cut short, since --max-seconds was used up" in done.notes


def test_a_response_that_drips_is_given_up(api):
    def drip():
        yield HEAD
        while not time.sleep(0.02):
            yield b" "

    with serving(lambda heard: drip()) as service:
        done = conform(api, service.url, "--timeout=0.3")
    assert done.causes == {"no-response"}
    assert len(service.heard) <= 4


def test_a_short_retry_after_is_obeyed_and_a_long_one_ends_the_operation(api):
    answers = iter([reply(429, retry_after=0), reply(200, {})])
    with serving(lambda heard: next(answers, reply(429, retry_after=3600))) as service:
        done = conform(api, service.url)
    assert (done.status, done.unreached, len(service.heard)) == (0, set(), 3)
    assert "GET /jars was given up" in done.notes


@pytest.mark.parametrize(
    "answer",
    [
        lambda: itertools.chain([HEAD], itertools.repeat(b" " * 4096)),
        lambda: reply(200, gzip.compress(b" " * 2_000_000 + b"{}"), content_encoding="gzip"),
    ],
    ids=["endless", "compressed"],
)
def test_a_body_past_the_limit_is_not_read_and_is_no_pass(api, answer):
    with serving(lambda heard: answer()) as service:
        done = conform(api, service.url, "--max-response-bytes=10000", "--max-requests=1")
    assert (done.status, done.report["exchanges"]) == (2, {"passed": 0, "failed": 0, "untested": 1})
    assert sender.TOO_LARGE in [each["reason"] for each in done.report["left_out"]]


def test_a_compressed_body_is_judged(api):
    with serving(lambda _: reply(200, gzip.compress(b"[]"), content_encoding="gzip")) as service:
        assert conform(api, service.url, "--max-requests=1").causes == {
            "invalid-response /body type"
        }


def test_the_first_items_of_an_endless_stream_are_judged(saved, monkeypatch):
    def items():
        yield HEAD.replace(b"json", b"jsonl") + b'{"id":"a"}\n{"id":1}\n{"id'
        time.sleep(1)

    monkeypatch.setattr(sender, "_STREAM_SECONDS", 0.3)
    content = {"application/jsonl": {"itemSchema": record(id=TEXT)}}
    paths = {"/jars": {"get": {"responses": {"200": EMPTY | {"content": content}}}}}
    with serving(lambda heard: items()) as service:
        api = saved("api.json", document(paths, openapi="3.2.0"))
        done = conform(api, service.url, "--max-requests=1")
    assert done.causes == {"invalid-response /body/*/id type"}


@pytest.mark.parametrize(
    ("ending", "flags", "words"),
    [
        ("/v1?key=hunter2", (), "cannot have a query"),
        ("/v1/%2e%2e", (), "dot segment"),
        ("", ("--method=CONNECT",), "--method cannot be 'CONNECT'"),
        ("", ("--rate=0",), "--rate must be a number"),
        ("", ("--max-seconds=nan",), "--max-seconds must be a number"),
        ("", ("--lang=go",), "--lang does not apply"),
        ("", ("--filter=none",), "no operation matches"),
        ("", ("--id=colour=red",), "--id colour is no variable of a path"),
        ("", ("--header=hunter2",), "a --header has no name"),
        ("", ("--header=X-Key: $NOT_SET_AT_ALL",), "names $NOT_SET_AT_ALL, which is not set"),
        ("", ("--header=X-Key: hunter2\r\nA: b",), "holds what cannot be sent"),
    ],
)
def test_a_bad_option_sends_nothing(api, ending, flags, words):
    with serving(lambda heard: reply(200, {})) as service:
        message = refused("conform", api, "--url", service.url + ending, *flags)
    assert words in message
    assert "hunter2" not in message
    assert service.heard == []


def test_an_address_must_be_http_and_have_a_listener(api):
    with serving(lambda heard: reply(200, {})) as service:
        assert "must start with http" in refused("conform", api, "--url", f"ftp{service.url[4:]}")
    assert "nothing listens there" in refused("conform", api, "--url", service.url)
    assert "--method needs --url" in refused("conform", api, "--method=post")


def test_a_malformed_host_is_refused_before_any_lookup():
    for host in ("[", "a b", "a..test", "$HOST", "a" * 64):
        with pytest.raises(SamewiseError, match="--url is no"):
            Address.parse(f"http://{host}")
    for host in ("[::1]:80", "127.0.0.1", "my_api", "pay.test.", "bücher.test"):
        assert Address.parse(f"http://{host}/v1").prefix == "/v1"


def test_a_certificate_is_verified(api, tmp_path, monkeypatch):
    pem, name = tmp_path / "self.pem", "subjectAltName=IP:127.0.0.1"
    key = "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", pem
    made = "-subj", "/CN=test", "-addext", name, "-out", pem
    succeed(require_tool("openssl"), "req", "-x509", *key, *made)
    (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(pem)
    with serving(lambda heard: reply(200, {}), context) as service:
        assert "certificate verify failed" in refused("conform", api, "--url", service.url)
        assert service.heard == []
        monkeypatch.setenv("SSL_CERT_FILE", str(pem))
        assert conform(api, service.url, "--max-requests=1").status == 0
