"""The user's values reach the service, and no report. The `curl` lines send the same request."""

import base64
import os

import pytest

from api_builders import EMPTY, TEXT, body, record
from samewise.oracle.http.messages import Request
from samewise.traffic.service.address import Address
from samewise.traffic.service.credentials import read_given
from samewise.traffic.service.curl import curl_line
from services import conform, document, reply, serving
from toolkit import require_tool, run, samewise

SECRETS = {"TOKEN": "Zq8xTok3nOfTheTest", "KEY": "Wv7/k3y+'$(x)&Jh", "SID": "Yb5n"}
FLAGS = ("--header=Authorization: Bearer $TOKEN", "--query=key=${KEY}", "--cookie=sid=$SID")
ID = {"name": "id", "in": "path", "required": True, "schema": TEXT | {"pattern": "^[^!]+$"}}
SECURED = {
    "security": [{"bearer": []}],
    "components": {"securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}}},
}
AWKWARD = 'it\'s "$(touch made)" `touch made` $HOME \\ %s {a,b} [1-2] ; & é'


@pytest.fixture(autouse=True)
def _environment(monkeypatch):
    for name, value in SECRETS.items():
        monkeypatch.setenv(name, value)


def echo(heard):
    """Hands each secret back: as an id, a value, a part of one, a name and a media type."""
    token, key = SECRETS["TOKEN"], SECRETS["KEY"]
    if heard.path != "/jars":
        return reply(200, b"{}", f"text/{token}")
    wrong = {"a": heard.headers.get("authorization"), "b": key, "c": SECRETS["SID"]}
    wrong |= {"d": f"{token[:10]}...", "e": token.upper(), token: 1, SECRETS["SID"]: 1}
    return reply(200, wrong | {"data": [{"id": each} for each in SECRETS.values()]})


@pytest.mark.parametrize("form", ["text", "json", "junit", "html"])
def test_no_report_shows_what_the_service_echoes(saved, form):
    members = {name: {"type": "integer"} for name in "abcde"} | {"data": {}}
    page = body(record(**members) | {"additionalProperties": False})
    paths = {
        "/jars": {"get": {"responses": {"200": page}}},
        "/jars/{id}": {"parameters": [ID], "get": {"responses": {"200": body(record())}}},
    }
    with serving(echo) as service:
        api = saved("api.json", document(paths))
        done = samewise(
            "conform", api, "--url", service.url, *FLAGS, "--rate=999", "--format", form
        )
    first = service.heard[0]
    assert first.headers["authorization"] == f"Bearer {SECRETS['TOKEN']}"
    assert (first.query, first.headers["cookie"]) == ({"key": SECRETS["KEY"]}, "sid=Yb5n")
    assert f"/jars/{SECRETS['TOKEN']}" in [each.path for each in service.heard]
    assert done.status == 1
    assert "curl" in done.out and "$TOKEN" in done.out
    for part in ("zq8x", "thetest", "wv7", "k3y", "yb5n"):
        assert part not in (done.out + done.err).lower()


def test_a_user_in_the_url_is_sent_as_basic_and_is_not_shown(saved):
    api = saved("api.json", document({"/jars": {"get": {"responses": {"204": EMPTY}}}}))
    with serving(lambda heard: reply(500)) as service:
        done = samewise("conform", api, "--url", service.url.replace("//", "//me:hunter2@"))
    encoded = base64.b64encode(b"me:hunter2").decode()
    assert service.heard[0].headers["authorization"] == f"Basic {encoded}"
    assert "hunter2" not in done.out and encoded not in done.out


@pytest.mark.parametrize(
    ("status", "causes"), [(401, set()), (204, {"accepted-without-credentials"})]
)
def test_a_secured_operation_must_refuse_a_request_with_no_credentials(saved, status, causes):
    api = document({"/jars": {"get": {"responses": {"204": EMPTY}}}}, **SECURED)
    with serving(lambda x: reply(204 if "authorization" in x.headers else status)) as service:
        assert conform(saved("api.json", api), service.url, FLAGS[0]).causes == causes


def replayed(line, service, folder):
    """What the service hears when a shell runs the line."""
    require_tool("curl")
    assert "\n" not in line
    done = run("sh", "-c", line, cwd=folder)
    assert done.status == 0, done.err
    assert not (folder / "made").exists()
    return service.heard[-1]


def test_the_line_of_a_text_report_sends_the_failing_request_again(saved, tmp_path):
    given = {"required": True, "schema": TEXT, "example": AWKWARD}
    parameters = [{"name": "q", "in": "query"} | given, {"name": "id", "in": "path"} | given]
    content = {"application/json": {"schema": record(), "example": {"a": AWKWARD + "\n\u2028"}}}
    operation = {"parameters": parameters, "requestBody": {"required": True, "content": content}}
    api = document({"/jars/{id}": {"post": operation | {"responses": {"204": EMPTY}}}})
    with serving(lambda heard: reply(500)) as service:
        flags = *FLAGS, "--method=post", "--max-requests=1"
        done = samewise("conform", saved("api.json", api), "--url", service.url, *flags)
        line = next(x for x in done.out.splitlines() if x.split()[:1] == ["again"])
        again = replayed(line.split(maxsplit=1)[1], service, tmp_path)
    first = service.heard[0]
    assert first.query["q"] == AWKWARD
    assert (again.method, again.path, again.query) == (first.method, first.path, first.query)
    assert again.body == first.body
    for name in ("authorization", "cookie", "content-type"):
        assert again.headers[name] == first.headers[name]


@pytest.mark.parametrize(
    ("method", "content"),
    [
        ("HEAD", b""),
        ("POST", b""),
        ("PUT", b"@made"),
        ("PATCH", AWKWARD.encode()),
        ("POST", b"-" + bytes(range(256)) + SECRETS["KEY"].encode() + b"\x001"),
        ("POST", b"a" * 200_000),
    ],
    ids=lambda value: str(len(value)),
)
def test_a_line_carries_any_header_and_body(tmp_path, method, content):
    headers = (("x-odd", AWKWARD[:-2]), ("x-empty", ""))
    given = read_given("header", ["X-Key: $KEY"], os.environ)
    with serving(lambda heard: reply(204)) as service:
        request = Request(method, "/jars?a[b]={c}", headers, content)
        line = curl_line(Address.parse(service.url), request, given)
        (tmp_path / "again.sh").write_text(line)
        heard = replayed(". ./again.sh", service, tmp_path)
    assert "Wv7" not in line
    assert (heard.method, heard.target, heard.body) == (method, request.target, content)
    assert {*headers, ("x-key", SECRETS["KEY"])} <= {*heard.headers.items()}
    assert "content-type" not in heard.headers
