"""HAR as browsers and mitmproxy save it. The entries are synthetic, in their shapes."""

import base64
import gzip
import json

import pytest

from api_builders import COUNT, EMPTY, FORM, MULTIPART, TEXT, api, body, record
from recordings import (
    BASE,
    JSON,
    KEY,
    NEW_PAYMENT,
    PAYMENT,
    content,
    creation,
    entry,
    judged,
    load,
    pairs,
    sentences,
)
from toolkit import write_json

WHOLE = json.dumps(PAYMENT | {"description": "Zoë"}, ensure_ascii=False)
WRONG = json.dumps(PAYMENT | {"fee": "1"})
SENT = json.dumps(NEW_PAYMENT)
GZIP = {"content-encoding": "gzip", "content-length": "9000"}
LATIN = f"{JSON}; charset=iso-8859-1"
PARTS = (
    '--b\r\nContent-Disposition: form-data; name="n"\r\n\r\n{}\r\n--b\r\nContent-Disposition:'
    ' form-data; name="photo"; filename="a.png"\r\nContent-Type: image/png\r\n\r\n{}\r\n--b--\r\n'
)


def encoded(data, media=JSON):
    text = base64.b64encode(data).decode()
    return {"mimeType": media, "size": len(data), "text": text, "encoding": "base64"}


def getting(own, **headers):
    return entry(got={"content": own, **headers})


def outcome(report):
    return {"passed": report.passed, "failed": report.failed, "untested": report.untested}


def only(word):
    return {"passed": 0, "failed": 0, "untested": 0, word: 1}


EXCHANGES = {
    "pseudo-headers": ("passed", entry(sent={"headers": {":path": "/x", ":method": "PUT"}})),
    "lower case": ("passed", creation(sent={"headers": {k.lower(): v for k, v in KEY.items()}})),
    "base64": ("passed", getting(encoded(WHOLE.encode()))),
    "wrong base64": ("failed", getting(encoded(WRONG.encode()))),
    "broken base64": ("untested", getting(encoded(b"{}") | {"text": "e30"})),
    "base64 in a charset": ("passed", getting(encoded(WHOLE.encode("latin-1"), LATIN))),
    "text in a charset": ("passed", getting(content(WHOLE, f"{JSON}; charset=utf-16"))),
    "decompressed": ("passed", getting(content(WHOLE), headers=GZIP)),
    "decompressed and wrong": ("failed", getting(content(WRONG), headers=GZIP)),
    "compressed": ("untested", getting(encoded(gzip.compress(b"{}")), headers=GZIP)),
    "no text": ("untested", getting({"mimeType": JSON, "size": 0})),
    "no text of an undeclared type": ("failed", getting({"mimeType": "text/html", "size": 9})),
    "no content": ("untested", getting(None)),
    "emptied text": ("untested", getting(content(WHOLE) | {"text": ""})),
    "empty": ("failed", getting(content(""))),
    "empty by its length": ("failed", getting({"size": 0}, headers={"Content-Length": 0})),
    "cut short": ("untested", getting(content(WHOLE) | {"text": WHOLE[:30]})),
    "broken off": ("untested", getting(content(WHOLE[:30]), _error="net::ERR_ABORTED")),
    "sent cut short": ("failed", getting(content(WHOLE[:30]))),
    "edited": ("failed", getting(content(WRONG) | {"size": 9000})),
    "joined lines": ("failed", creation(got={"headers": {"location": "/a\n/b"}})),
    "no Location": ("failed", creation(got={"headers": {}})),
    "a blob": ("untested", creation(sent={"postData": None, "headers": KEY | GZIP, "bodySize": 9})),
    "no body": ("failed", creation(sent={"postData": None, "bodySize": 0})),
    "a cut request": (
        "untested",
        creation(SENT[:9], sent={"headers": KEY | {"Content-Length": "99"}}),
    ),
    "304": ("untested", entry(status=304)),
    "a redirect to log in": ("failed", entry(status=302, got={"headers": {"Location": "/login"}})),
    "a fragment": ("passed", entry("/payments/7#top")),
    "a usual port": ("passed", entry("HTTPS://API.acme.example:443/v1/payments/7")),
}
PREFLIGHT = {"headers": {"access-control-request-method": "GET"}}
LEFT_OUT = {
    "another host: cdn.example": entry("https://cdn.example/v1/x"),
    "another host: api.acme.example:8443": entry("https://api.acme.example:8443/v1/x"),
    "outside its server's URL": entry("https://api.acme.example/v10/payments"),
    "preflight": entry(method="OPTIONS", status=204, sent=PREFLIGHT),
    "aborted": entry(status=0),
    "data:": entry("data:text/plain,a"),
    "blob:": entry("blob:https://api.acme.example/1"),
    "wss:": entry("wss://api.acme.example/v1/live", status=101),
    "WebSocket": entry("/live", status=101),
    "cache": entry(_fromCache="disk"),
    "its cache": entry(_fetchType="Memory Cache"),
    "by itself": entry(status=307, got={"headers": {"Non-Authoritative-Reason": "HSTS"}}),
    "scheme": entry(
        "http://api.acme.example/v1/payments/7",
        status=301,
        got={"headers": {"location": f"{BASE}/payments/7"}},
    ),
    "slash": entry("/payments/", status=307, got={"headers": {"location": "/v1/payments"}}),
    "image": entry("/logo.png", sent={"headers": {"Sec-Fetch-Dest": "image"}}),
}


@pytest.mark.parametrize("name", EXCHANGES)
def test_an_exchange_is_judged_as_far_as_it_was_recorded(tmp_path, name):
    word, exchange = EXCHANGES[name]
    report = judged(tmp_path, exchange)
    assert outcome(report) == only(word), sentences(report)
    assert word != "untested" or [count for _, count in report.left_out] == [1]


@pytest.mark.parametrize("words", LEFT_OUT)
def test_what_no_contract_speaks_of_is_counted(tmp_path, words):
    report = judged(tmp_path, entry(), LEFT_OUT[words])
    ((reason, count),) = report.left_out
    assert (outcome(report), words in reason, count) == (only("passed"), True, 1)


@pytest.fixture(scope="module")
def jars(tmp_path_factory):
    photo = {"type": "string", "format": "binary", "minLength": 2, "maxLength": 2}
    media = {
        FORM: {"schema": record("n", n=COUNT, note={"const": "a&é"})},
        MULTIPART: {"schema": record("n", "photo", n=COUNT, photo=photo)},
    }
    cookie = {"name": "jar", "in": "cookie", "required": True, "schema": COUNT}
    document = api("/größe", requestBody={"content": media})
    setting = EMPTY | {"headers": {"Set-Cookie": {"required": True, "schema": TEXT}}}
    document["paths"]["/in"] = {"post": {"parameters": [cookie], "responses": {"204": setting}}}
    document["paths"]["/é"] = {"post": {"responses": {"200": body({"const": "é"}, "text/plain")}}}
    return load(write_json(tmp_path_factory.mktemp("jars") / "api.json", document))


def posting(media, **posted):
    return entry("http://h/größe", "POST", 204, sent={"postData": {"mimeType": media, **posted}})


def logging_in(sent, got):
    return entry("http://h/in", "POST", 204, sent=sent, got={"headers": got})


UPLOAD, FILE = f"{MULTIPART}; boundary=b", {"name": "photo", "fileName": "a.png"}
OF_JARS = {
    "a form": ("passed", posting(FORM, text="n=1", params=[])),
    "its members": ("passed", posting(FORM, params=pairs({"n": "1", "note": "a&é"}))),
    "wrong members": ("failed", posting(FORM, params=pairs({"n": "x"}))),
    "an emptied file": ("untested", posting(UPLOAD, text=PARTS.format(1, ""))),
    "beside a wrong member": ("failed", posting(UPLOAD, text=PARTS.format("x", ""))),
    "a file's name": ("untested", posting(MULTIPART, params=[*pairs({"n": "1"}), FILE])),
    "no file": ("failed", posting(MULTIPART, params=pairs({"n": "1"}))),
    "sanitised": ("untested", logging_in({}, {})),
    "cookies": ("passed", logging_in({"cookies": pairs({"jar": "1"})}, {"set-cookie": "a=1\nb=2"})),
    "other cookies": ("failed", logging_in({"headers": {"Cookie": "a=1"}}, {})),
}


@pytest.mark.parametrize("name", OF_JARS)
def test_forms_files_and_cookies(tmp_path, jars, name):
    word, exchange = OF_JARS[name]
    report = judged(tmp_path, exchange, api=jars)
    assert outcome(report) == only(word), sentences(report)


def test_what_mitmproxy_read_as_latin_1_is_turned_back_into_bytes(tmp_path, jars):
    upload = posting(UPLOAD, text=(text := PARTS.format(1, "\x89\xff")))
    upload["request"] |= {"bodySize": len(text), "headers": pairs({"content-length": len(text)})}
    own = {"mimeType": "text/plain", "text": "Ã©", "size": 22, "compression": -20}
    answer = entry("http://h/%C3%A9", "POST", got={"content": own, "headers": GZIP})
    assert judged(tmp_path, upload, answer, api=jars, creator="mitmproxy").passed == 2
