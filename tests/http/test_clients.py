"""Each language's client, against loopback servers that answer as a test tells them to."""

import contextlib
import itertools
import socket
import threading
import time
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from http_programs import EXPECTED, ID, PATIENCE, TOKEN, exact
from http_scenario import DATA

pytestmark = pytest.mark.slow
JSON, EVENTS, LINES = "application/json", "text/event-stream", "application/jsonl"
PAYMENT, ENTRY = (DATA / "payment.json").read_bytes(), (DATA / "entry.json").read_bytes()
PAID = EXPECTED["getPayment"]["outcome"]
SCAN = 'data: {"number": 1, "place": "Tromsø"}\n\n'.encode()
SCANNED = {"data": {"number": 1, "place": "Tromsø"}}


@dataclass(frozen=True)
class Request:
    method: str
    target: str
    headers: Message
    body: bytes


class Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        target = self.requestline.split()[1]
        self.server.requests.append(Request(self.command, target, self.headers, body))
        try:
            for piece in next(self.server.replies):
                self.wfile.write(piece)
        except ConnectionError:
            self.server.left.set()

    do_GET = do_POST = do_PATCH = do_DELETE = answer


class Fake(ThreadingHTTPServer):
    """Answers each request with the next reply, which is the pieces to write."""

    def __init__(self, replies):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.replies, self.requests, self.left = iter(replies), [], threading.Event()


@pytest.fixture
def client(freight_client):
    return freight_client


@pytest.fixture
def fake():
    with contextlib.ExitStack() as stack:

        def start(*replies):
            server = stack.enter_context(Fake(replies))
            threading.Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
            stack.callback(server.shutdown)
            return server

        yield start


@pytest.fixture
def silence():
    """Pieces that never come, while the test lasts."""
    over = threading.Event()

    def wait():
        over.wait()
        yield from ()

    yield wait
    over.set()


def head(status, media=None, **headers):
    given = {"Connection": "close", "Content-Type": media, **headers}.items()
    lines = "".join(f"{name.replace('_', '-')}: {it}\r\n" for name, it in given if it is not None)
    return f"HTTP/1.1 {status} Fake\r\n{lines}\r\n".encode()


def reply(status, body=b"", media=JSON, **headers):
    return [head(status, media if body else None, Content_Length=len(body), **headers) + body]


def chunked(media, pieces, pause=0.0, end=b"0\r\n\r\n"):
    # After `Connection: close`, Node's fetch takes any end of the connection for that of the body.
    yield head(200, media, Transfer_Encoding="chunked", Connection="close" if end else None)
    for piece in pieces:
        yield b"%x\r\n%s\r\n" % (len(piece), piece)
        time.sleep(pause)
    yield end


def unexpected(status, raw, *violations):
    listed = [list(each) for each in violations]
    return {"error": "unexpected", "status": status, "raw": raw, "violations": listed}


def test_the_target_and_headers_reach_the_wire_as_they_are_written(client, fake):
    server = fake(reply(200, b'{"next_cursor": null, "data": []}'))
    assert "body" in client.call("listPayments", f"{server.url}/v1/", 10)
    [request] = server.requests
    assert request.target == (
        "/v1/payments?limit=10&cursor=a%20b%2Bc%2F%C3%A9%26%3D&status=pending,failed"
        "&created%5Bgte%5D=2026-01-01T00%3A00%3A00Z"
    )
    assert request.headers.get_all("Authorization") == [f"Bearer {TOKEN}"]
    assert request.headers["X-Tenant"] == "acme"
    assert request.headers["Accept"].startswith(JSON)
    assert (request.headers["Content-Type"], request.body) == (None, b"")


def test_a_body_has_no_read_only_member_and_no_default(client, fake):
    server = fake(reply(201, PAYMENT, Location="/payments/7"))
    assert client.call("createPayment", server.url) == PAID | {"location": "/payments/7"}
    [request] = server.requests
    assert (request.headers["Content-Type"], request.headers["Idempotency-Key"]) == (JSON, ID)
    given = exact((DATA / "new-payment.json").read_bytes())
    assert exact(request.body) == {key: it for key, it in given.items() if key != "id"}


def test_an_operation_gets_only_its_own_credential(client, fake):
    server = fake(reply(200, ENTRY, LINES))
    assert len(client.call("exportEntries", server.url, 7)["items"]) == 1
    [request] = server.requests
    assert request.target == "/accounts/7/export?api_key=key%2Fs3cret"
    assert request.headers["Authorization"] is None


def test_an_invalid_call_is_not_sent(client, fake):
    server = fake()
    outcome = client.call("listPayments", server.url, 101)
    assert outcome == {"error": "invalid", "violations": [["/query/limit", "maximum"]]}
    assert server.requests == []


def test_a_declared_failure_is_typed_and_its_body_is_not_printed(client, fake):
    body = {"title": "hunter2", "status": 503}
    server = fake(reply(503, b'{"title": "hunter2", "status": 503}', "application/problem+json"))
    outcome = client.call("cancelShipment", server.url)
    assert outcome == {"error": "declared", "status": 503, "body": body}
    assert len(server.requests) == 1


def test_an_undeclared_status_holds_the_raw_response(client, fake):
    server = fake(reply(418, b"hunter2", "text/plain"), reply(500, b"hunter2", "text/plain"))
    for operation, status in (("getPayment", 418), ("exportEntries", 500)):
        outcome = client.call(operation, server.url)
        assert not outcome.pop("items", None)
        assert outcome == unexpected(status, "hunter2", ("/status", "enum"))


def test_a_response_that_breaks_the_contract(client, fake):
    wrong = PAYMENT.replace(b"9007199254740993", b'"hunter2"')
    for operation, status, body, media, violation in [
        ("getPayment", 200, wrong, JSON, ("/body/id", "type")),
        ("getPayment", 200, b"{", JSON, ("/body", "syntax")),
        ("getPayment", 200, PAYMENT, "text/html", ("/body", "contentType")),
        ("getPayment", 200, b"", JSON, ("", "required")),
        ("getPayment", 404, b'{"title": "hunter2"}', JSON, ("/body", "required")),
        ("createPayment", 201, PAYMENT, JSON, ("/header", "required")),
    ]:
        outcome = client.call(operation, fake(reply(status, body, media)).url)
        assert outcome == unexpected(status, body.decode(), violation)


def test_a_transports_error_does_not_show_a_key_in_the_url(client, fake):
    with socket.socket() as deaf:  # It holds a port, and does not listen.
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        assert client.call("exportEntries", url)["error"] == "other"
    server = fake()
    server.replies = itertools.repeat([b"this is not HTTP\r\n\r\n"])
    assert client.call("exportEntries", server.url)["error"] == "other"


def test_a_body_that_is_cut_short_is_an_error(client, fake):
    server = fake([head(200, JSON, Content_Length=len(PAYMENT) + 1), PAYMENT])
    assert client.call("getPayment", server.url)["error"] == "other"


def test_the_timeout_covers_the_wait_for_headers(client, fake, silence):
    for operation in ("getPayment", "exportEntries"):
        assert client.call(operation, fake(silence()).url, timeout_ms=100)["error"] == "other"


def test_the_timeout_covers_a_body_that_drips(client, fake):
    server = fake(chunked(JSON, itertools.repeat(b" "), pause=0.01))
    assert client.call("getPayment", server.url, timeout_ms=150)["error"] == "other"


def test_the_size_limit_applies_while_reading(client, fake):
    server = fake(reply(200, PAYMENT), reply(200, PAYMENT + b" "))
    assert client.call("getPayment", server.url, max_bytes=len(PAYMENT)) == PAID
    assert "error" in client.call("getPayment", server.url, max_bytes=len(PAYMENT))
    endless = fake(chunked(JSON, itertools.repeat(b" " * 4096), pause=0.002))
    assert "error" in client.call("getPayment", endless.url, max_bytes=10_000)
    assert endless.left.wait(PATIENCE)


def test_the_size_limit_of_a_stream_is_for_one_item(client, fake):
    server = fake(reply(200, ENTRY * 4, LINES))
    outcome = client.call("exportEntries", server.url, max_bytes=2 * len(ENTRY))
    assert outcome == {"items": [exact(ENTRY)] * 4}
    for operation, media, piece in [
        ("exportEntries", LINES, b"1" * 4096),
        ("watchShipment", EVENTS, b"data: 1\n" * 512),
    ]:
        endless = fake(chunked(media, itertools.repeat(piece), pause=0.002))
        assert "error" in client.call(operation, endless.url, max_bytes=10_000)


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_a_redirect_within_the_origin_keeps_the_credentials(client, fake, status):
    server = fake(reply(status, Location="moved?a=%2F"), reply(201, PAYMENT, Location="/7"))
    assert client.call("createPayment", f"{server.url}/v1") == PAID | {"location": "/7"}
    first, second = server.requests
    assert second.target == "/v1/moved?a=%2F"
    assert second.headers["Authorization"] == f"Bearer {TOKEN}"
    assert second.headers["X-Tenant"] == "acme"
    kept = ("POST", JSON, first.body) if status >= 307 else ("GET", None, b"")
    assert (second.method, second.headers["Content-Type"], second.body) == kept


@pytest.mark.parametrize(
    ("operation", "last"),
    [("getPayment", reply(200, PAYMENT)), ("exportEntries", reply(200, ENTRY, LINES))],
    ids=["token", "key"],
)
def test_credentials_never_follow_to_another_origin_or_back(client, fake, operation, last):
    home = fake()
    away = fake(reply(307, Location="/again"), reply(302, Location=f"{home.url}/back"))
    home.replies = iter([reply(307, Location=f"{away.url}/away"), last])
    assert "error" not in client.call(operation, home.url)
    first, *later = home.requests[0], *away.requests, *home.requests[1:]
    assert "s3cret" in f"{first.target}{first.headers}"
    assert [request.target for request in later] == ["/away", "/again", "/back"]
    for request in later:
        assert "s3cret" not in str(request.headers)
        assert request.headers["X-Tenant"] is None


@pytest.mark.parametrize("query", ["", "&api_key=key%2Fs3cret"], ids=["lost", "echoed"])
def test_a_key_in_the_query_follows_within_the_origin_once(client, fake, query):
    server = fake(reply(308, Location=f"/moved?a=%20{query}"), reply(200, ENTRY, LINES))
    assert "error" not in client.call("exportEntries", server.url)
    assert server.requests[1].target == "/moved?a=%20&api_key=key%2Fs3cret"


@pytest.mark.parametrize("key", ["key%2Fs3cret", "key%2fs3cret", "key/s3cret"])
def test_another_origin_gets_its_own_query_less_an_echoed_key(client, fake, key):
    away = fake(reply(200, ENTRY, LINES))
    home = fake(reply(302, Location=f"{away.url}/file?sig=a%20~&api_key={key}&api_key=theirs"))
    assert "error" not in client.call("exportEntries", home.url)
    assert away.requests[0].target == "/file?sig=a%20~&api_key=theirs"


def test_only_the_public_headers_follow_to_another_origin(client, fake):
    away = fake(reply(201, PAYMENT, Location="/7"))
    assert "error" not in client.call("createPayment", fake(reply(307, Location=away.url)).url)
    headers = away.requests[0].headers
    assert (headers["Content-Type"], headers["Idempotency-Key"]) == (JSON, ID)
    assert headers["Accept"].startswith(JSON)
    assert (headers["Authorization"], headers["X-Tenant"]) == (None, None)


def test_ten_redirects_are_followed_and_no_more(client, fake):
    hop = reply(302, Location="/on")
    assert client.call("getPayment", fake(*[hop] * 10, reply(200, PAYMENT)).url) == PAID
    server = fake(*[hop] * 11, reply(200, PAYMENT))
    assert "error" in client.call("getPayment", server.url)
    assert len(server.requests) == 11


def test_a_redirect_to_a_file_or_to_nowhere_is_not_followed(client, fake):
    for location in ((DATA / "payment.json").as_uri(), None):
        server = fake(reply(302, Location=location))
        outcome = client.call("getPayment", server.url)
        assert "error" in outcome
        assert "captured" not in str(outcome)


def test_default_does_not_stop_a_redirect(client, fake):
    server = fake(reply(308, Location="/moved"), reply(204))
    assert client.call("cancelShipment", server.url) == {}
    assert [request.method for request in server.requests] == ["DELETE", "DELETE"]


def test_events_that_come_a_byte_at_a_time(client, fake):
    text = (
        '\ufeffid: é\r\n: hello\r\ndata: {"number": 1,\r\ndata: "place": "🚚"}\r\n\r\n'
        'event: scan\rdata:{"number": 2, "place": ""}\r\rdata: unfinished'
    )
    server = fake(chunked(EVENTS, [bytes([byte]) for byte in text.encode()], pause=0.001))
    assert client.call("watchShipment", server.url)["items"] == [
        {"id": "é", "data": {"number": 1, "place": "🚚"}},
        {"event": "scan", "data": {"number": 2, "place": ""}},
    ]


def test_items_are_given_as_they_come(client, fake, silence):
    server = fake(chunked(EVENTS, itertools.chain([SCAN] * 5, silence())))
    assert client.call("watchShipment", server.url) == {"items": [SCANNED] * 5}


def test_done_ends_a_stream_that_stays_open(client, fake, silence):
    server = fake(chunked(EVENTS, itertools.chain([SCAN, b"data: [DONE]\n\n"], silence())))
    assert client.call("watchShipment", server.url) == {"items": [SCANNED]}


def test_leaving_an_endless_stream_closes_its_connection(client, fake):
    server = fake(chunked(EVENTS, itertools.repeat(SCAN), pause=0.002))
    assert client.call("watchShipment", server.url) == {"items": [SCANNED] * 5}
    assert server.left.wait(PATIENCE)


def test_a_bad_item_ends_a_stream_after_the_good_ones(client, fake):
    server = fake(reply(200, SCAN + SCAN.replace(b"1", b"0") + SCAN, EVENTS))
    outcome = client.call("watchShipment", server.url)
    assert (outcome["items"], outcome["error"]) == ([SCANNED], "unexpected")
    assert outcome["violations"] == [["/body/1/data/number", "minimum"]]


def test_a_stream_that_is_cut_short_is_an_error(client, fake):
    server = fake(chunked(EVENTS, [SCAN], end=b""))
    assert client.call("watchShipment", server.url)["error"] == "other"
