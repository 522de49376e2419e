"""Each language's server, as bytes on a loopback socket show it."""

from http.client import IncompleteRead

import pytest

from http_programs import EXPECTED, ID, KEY, TOKEN, exact

pytestmark = pytest.mark.slow
LIMIT = 10 * 1024 * 1024
EVENTS = f"/shipments/{ID}/events"
REFUND = b'{"amount": {"amount": "5.00", "currency": "USD"}}'
CHUNKED = {"Content-Length": None, "Transfer-Encoding": "chunked"}
NOBODY = {"Authorization": None}
TITLES = {
    400: {"Bad Request"},
    401: {"Unauthorized"},
    404: {"Not Found"},
    405: {"Method Not Allowed"},
    # Standard libraries differ in which RFC's phrase they have.
    413: {"Content Too Large", "Payload Too Large", "Request Entity Too Large"},
    415: {"Unsupported Media Type"},
    422: {"Unprocessable Content", "Unprocessable Entity"},
    500: {"Internal Server Error"},
}


@pytest.fixture
def server(freight_server):
    return freight_server


def problem(answer, status):
    """Checks the form of a refusal, and gives the pointers and keywords of its errors."""
    assert (answer.status, answer.headers["Content-Type"]) == (status, "application/problem+json")
    body = exact(answer.body)
    assert set(body) == {"type", "title", "status", "detail", "errors"}
    assert (body["type"], body["status"]) == ("about:blank", status)
    assert body["title"] in TITLES[status]
    assert all(each["detail"] for each in (body, *body["errors"]))
    for secret in ("s3cret", "hunter2"):
        assert secret not in f"{answer.headers}{answer.body}"
    return {(error["pointer"], error["keyword"]) for error in body["errors"]}


def chunks(*pieces):
    return b"".join(b"%x\r\n%s\r\n" % (len(piece), piece) for piece in pieces)


def next_event(response):
    lines = iter(lambda: response.readline().decode().removesuffix("\n"), "")
    fields = dict(line.split(": ", 1) for line in lines)
    return fields | {"data": exact(fields["data"])}


def scan(number):
    return {"event": "scan", "id": str(number), "data": {"number": number, "place": "Tromsø"}}


def test_routing_comes_before_credentials(server):
    for target in ("/", "/nothing", "/payments/", "/payments/7%2Frefunds/x", "/payments%2F7"):
        assert problem(server.ask("GET", target, NOBODY), 404) == set()
    answer = server.ask("PUT", "/payments/7", NOBODY)
    assert problem(answer, 405) == set()
    assert {method.strip() for method in answer.headers["Allow"].split(",")} == {"GET", "PATCH"}
    assert server.calls() == []


def test_a_path_is_routed_before_it_is_decoded(server):
    assert problem(server.ask("GET", "/payments/7%2Frefunds"), 400) == {
        ("/path/payment_id", "type")
    }
    assert problem(server.ask("GET", "/payments/%2537"), 400) == {("/path/payment_id", "type")}
    assert server.ask("GET", "/p%61yments/%37").status == 200
    assert [call["params"] for call in server.calls()] == [{"path": {"payment_id": 7}}]


def test_missing_credentials_are_refused_before_anything_is_judged(server):
    for text in (None, "", "Bearer", "Basic czNjcmV0Og==", TOKEN, f"Bearer{TOKEN}"):
        answer = server.ask("GET", "/payments?limit=x", {"Authorization": text})
        assert problem(answer, 401) == set()
        assert answer.headers["WWW-Authenticate"].startswith("Bearer")
    huge = NOBODY | {"Content-Type": "application/json", "Content-Length": LIMIT + 1}
    assert problem(server.ask("POST", "/shipments", huge), 401) == set()
    assert server.calls() == []


def test_a_token_does_not_stand_for_a_key(server):
    for query in ("", "?api_key=", "?API_KEY=a"):
        assert problem(server.ask("GET", f"/accounts/7/export{query}"), 401) == set()
    assert problem(server.ask("GET", "/payments?api_key=a", NOBODY), 401) == set()
    assert server.calls() == []


def test_the_handler_gets_the_credentials(server):
    assert server.ask("GET", "/payments/7", {"Authorization": f"bEARER {TOKEN}"}).status == 200
    assert server.ask("GET", "/accounts/7/export?api_key=key%2Fs3cret", NOBODY).status == 200
    assert [call["credential"] for call in server.calls()] == [TOKEN, KEY]


def test_a_length_past_the_limit_is_refused_before_any_body_comes(server):
    headers = {"Content-Type": "text/csv", "Content-Length": LIMIT + 1}
    assert problem(server.ask("POST", "/payments/1000/refunds", headers), 413) == set()
    assert problem(server.ask("DELETE", f"/shipments/{ID}", headers), 413) == set()
    assert server.calls() == []


def test_chunks_past_the_limit_are_refused_before_they_end(server):
    body = chunks(*[b" " * 65536] * (LIMIT // 65536 + 2))
    assert problem(server.ask("POST", "/payments/1000/refunds", CHUNKED, body), 413) == set()
    assert server.calls() == []


def test_a_body_at_the_limit_or_in_chunks_is_read(server):
    target = "/payments/1000/refunds"
    assert server.ask("POST", target, body=REFUND.rjust(LIMIT)).status == 201
    assert server.ask("POST", target, CHUNKED, chunks(REFUND[:9], REFUND[9:], b"")).status == 201
    assert [call["body"] for call in server.calls()] == [exact(REFUND)] * 2


def test_a_media_type_that_is_not_declared(server):
    others = {"Content-Type": None}, {"Content-Type": "text/csv"}, {"Content-Encoding": "gzip"}
    for headers in others:
        assert problem(server.ask("POST", "/payments/1000/refunds", headers, REFUND), 415) == set()
    assert problem(server.ask("PATCH", "/payments/7", body=b"{}"), 415) == set()
    assert server.calls() == []


def test_a_bad_request_lists_its_errors(server):
    assert problem(server.ask("GET", "/payments?limit=101&status=pending,lost"), 400) == {
        ("/query/limit", "maximum"),
        ("/query/status/1", "enum"),
    }
    assert problem(server.ask("GET", "/payments?cursor=%FF"), 400) == {("/query/cursor", "syntax")}
    assert problem(server.ask("POST", "/payments/0/refunds", body=b'{"amount": \xff'), 400) == {
        ("/path/payment_id", "minimum"),
        ("/body", "syntax"),
    }
    assert problem(server.ask("POST", "/shipments", {"Content-Length": 0}), 400) == {
        ("", "required")
    }
    assert server.calls() == []


def test_a_refusal_is_422_where_that_is_declared_and_shows_no_secret(server):
    card = b'{"type": "card", "token": "tok_a", "last4": "4242", "cvc": "hunter2"}'
    body = REFUND[:-1] + b', "method": %s}' % card
    assert problem(server.ask("POST", "/payments", body=body), 422) >= {
        ("/header", "required"),
        ("/body/method", "oneOf"),
    }
    answer = server.ask("GET", "/accounts/0/export?api_key=s3cret")
    assert problem(answer, 400) == {("/path/account_id", "minimum")}


def test_a_refusal_lists_at_most_100_errors(server):
    answer = server.ask("GET", "/payments?status=" + ",".join("x" * 300))
    assert len(problem(answer, 400)) == 100


def test_the_handler_gets_defaults_and_no_read_only_member(server):
    assert server.ask("GET", "/payments?unknown=1").status == 200
    assert (
        server.ask("POST", "/payments/1000/refunds", body=b'{"id": 9,' + REFUND[1:]).status == 201
    )
    listing, refund = server.calls()
    assert listing["params"] == {"query": {"limit": 25, "include_test": False}}
    assert refund["body"] == exact(REFUND)


def test_an_upload_as_a_browser_sends_it(server):
    body = (
        b'--b\r\nContent-Disposition: form-data; name="file"; filename="../../a %22b%22.png"\r\n'
        b"Content-Type: image/png\r\n\r\n\xff\r\n-\r\n"
        b'--b\r\nContent-Disposition: form-data; name="title"\r\n\r\nBill\r\n--b--\r\n'
    )
    request = (
        "POST",
        f"/shipments/{ID}/documents",
        {"Content-Type": "multipart/form-data; boundary=b"},
    )
    assert server.ask(*request, body).status == 204
    refused = server.ask(*request, body.replace(b"image/png", b"text/html"))
    assert problem(refused, 400) == {("/body/file", "contentType")}
    [call] = server.calls()
    assert call["body"] == {"title": "Bill", "pages": 1}
    assert call["file"] == {"filename": 'a "b".png', "content_type": "image/png", "hex": "ff0d0a2d"}


def test_a_response_has_its_media_type_and_no_write_only_member(server):
    answer = server.ask("GET", "/payments/7")
    assert (answer.status, answer.headers["Content-Type"]) == (200, "application/json")
    assert exact(answer.body) == EXPECTED["getPayment"]["outcome"]["body"]
    answer = server.ask("GET", "/payments/404")
    assert (answer.status, answer.headers["Content-Type"]) == (404, "application/problem+json")
    answer = server.ask("DELETE", f"/shipments/{ID}")
    assert (answer.status, answer.headers["Content-Type"]) == (204, None)


@pytest.mark.parametrize("payment", [500, 600], ids=["throws", "bad response"])
def test_a_handlers_fault_is_a_500_that_shows_nothing(server, payment):
    answer = server.ask("GET", f"/payments/{payment}")
    assert problem(answer, 500) == set()
    assert b"description" not in answer.body
    assert [call["op"] for call in server.calls()] == ["getPayment"]


def test_default_cannot_carry_a_status_that_is_anothers_or_is_not_final(server):
    for status in (201, 99, 100, 600):
        answer = server.ask("POST", f"/payments/{status}/refunds", body=REFUND)
        assert problem(answer, 500) == set()
    assert server.ask("POST", "/payments/599/refunds", body=REFUND).status == 599


def test_json_lines(server):
    answer = server.ask("GET", "/accounts/7/export?api_key=a")
    assert answer.headers["Content-Type"] == "application/jsonl"
    *lines, rest = answer.body.split(b"\n")
    assert ([*map(exact, lines)], rest) == (EXPECTED["exportEntries"]["outcome"]["items"], b"")


def test_an_item_is_sent_before_the_next_is_made(server):
    with server.exchange("GET", f"{EVENTS}?first=20&pause_ms=600000") as response:
        assert response.headers.get_content_type() == "text/event-stream"
        assert next_event(response) == scan(20)


def test_an_empty_stream(server):
    answer = server.ask("GET", f"{EVENTS}?count=0")
    assert (answer.status, answer.body) == (200, b"")


def test_a_bad_item_aborts_the_stream(server):
    with server.exchange("GET", f"{EVENTS}?first=1000000&pause_ms=50") as response:
        assert next_event(response) == scan(1_000_000)
        with pytest.raises((IncompleteRead, ConnectionError)) as caught:
            response.read()
    assert not getattr(caught.value, "partial", b"")


def test_a_stream_is_let_go_when_its_client_leaves(server):
    with server.exchange("GET", f"{EVENTS}?first=30&count=900000&pause_ms=5") as response:
        assert [next_event(response), next_event(response)] == [scan(30), scan(31)]
    server.wait_for_end(30)
