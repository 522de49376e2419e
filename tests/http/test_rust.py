"""What only Rust's client and server have, and what freight's API does not reach."""

import re
import shutil
import tomllib
from pathlib import Path

import pytest

from cargo_projects import build_app, cargo, write_http_manifest
from toolkit import ROOT, assert_strictly_clean, run_program, samewise, succeed, write_json

HERE = Path(__file__).parent / "rust"
BOTH = ("--http=client", "--http=server")
CHALLENGES = r'Some("Basic realm=\"api\", charset=\"UTF-8\", ApiKey")'
UNSAFE = "a credential has a character that it cannot carry"
CREDENTIALS = f"""\
admitted Some(("ann", "p:é")) Some("k1") None []
admitted None None Some("s1") ["read"]
401 {CHALLENGES}
403 None
{UNSAFE}
{UNSAFE}
{UNSAFE}
the transport failed: http://127.0.0.1:9/v1/keys \
[("authorization", "Basic <redacted>"), ("x-key", "<redacted>")]
Some(Login {{ username: <redacted>, password: <redacted> }})"""
BODIES = """\
a/b [1, 2] true Ann
Status202
Tromsø
[0, 255] image/png
Status303 { headers: Match303Headers { location: Some("/there") } }
Status4XX { status: 409, body: "é" }
the call is invalid: /body: must have a media type that is declared [contentType]
the call is invalid: /path/type: would change the route [style]
PUT /notes/{type}/{body}/{self}: the handler failed: the disk is full
500 None
application/json
application/vnd.kiosk+json
application/vnd.kiosk+json
application/json
[None, Some("some")]
[1, 2, 3]
[]
the call is invalid: /body/fields: must have at most 2 characters [maxLength]
2
10
POST /doubles: the reply breaks the contract: /body/2: must be at most 10 [maximum]
the transport failed: the stream failed"""
SETTINGS = """\
501 None
404 None
[("content-type", "text/plain")] Content Too Large
waits 30s
the call timed out
waits 90s
the call timed out
a header has a character that it cannot carry
the client needs a base URL"""
WEBHOOKS = """\
sold to Ann
the transport failed: http://127.0.0.1:9/sold?a=%2F [("content-type", "application/json")]
the URL is not http(s)://HOST/PATH
https://127.0.0.1:9/sold
a redirect is one too many, or is to an unsafe URL"""


def generate(folder, *arguments):
    done = samewise("generate", "--lang=rust", "--edition=2", "--out", folder, *arguments)
    assert done.status == 0, done.err
    return folder / "rust"


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    folder = generate(tmp_path_factory.mktemp("kiosk"), *BOTH, HERE / "kiosk.yaml")
    return run_program("rust", HERE / "main.rs", folder).split("\n\n")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("part", "expected"),
    list(enumerate([CREDENTIALS, BODIES, SETTINGS, WEBHOOKS])),
    ids=["credentials", "bodies", "settings", "webhooks"],
)
def test_blocking_code_calls_a_server_in_memory(printed, part, expected):
    assert printed[part].splitlines() == expected.splitlines()


def chained_api(longest):
    """Tagged operations whose bodies and parameters are ever longer chains of records."""

    def link(number):
        return {"$ref": f"#/components/schemas/Link{number}"}

    def operation(number):
        body = {"content": {"application/json": {"schema": link(number)}}}
        return {
            "tags": [["new", "Webhook", "type"][number % 3]],
            "parameters": [{"name": "v", "in": "path", "required": True, **body}],
            "requestBody": body,
            "responses": {"200": {"description": "", **body}},
        }

    schemas = {"Link0": {"type": "string"}} | {
        f"Link{n}": {
            "type": "object",
            "properties": {"next": {"type": "array", "items": link(n - 1)}},
        }
        for n in range(1, longest + 1)
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Chains", "version": "1"},
        "paths": {f"/{n}/{{v}}": {"put": operation(n)} for n in range(longest + 1)},
        "components": {"schemas": schemas},
    }


@pytest.mark.slow
def test_long_chains_of_types_and_one_side_alone_are_clean(tmp_path):
    generate(tmp_path, *BOTH, write_json(tmp_path / "chains.json", chained_api(41)))
    for side in ("client", "server"):
        api = shutil.copy(HERE / "kiosk.yaml", tmp_path / f"{side}_of_kiosk.yaml")
        folder = generate(tmp_path, f"--http={side}", "--only=match", "--only=new", api)
    assert "pub struct WebhookClient2" in (folder / "chains" / "client.rs").read_text()
    assert_strictly_clean("rust", folder)


def test_a_side_that_is_not_asked_for_has_no_files(tmp_path):
    folder = generate(tmp_path, "--http=server", "--only=later", HERE / "kiosk.yaml") / "kiosk"
    names = {path.stem for path in folder.iterdir()}
    assert {"server", "serving"} <= names
    assert not {"client", "calling"} & names


@pytest.mark.slow
def test_the_guide_does_what_it_shows(tmp_path):
    page = (ROOT / "docs" / "http-rust.md").read_text("utf-8")
    for name, text in re.findall(r'(?ms)^```\w+ title="(?:src/)?(.+?)"\n(.*?)^```', page):
        (tmp_path / name).write_text(text)
    manifest = tmp_path / "Cargo.toml"
    shown = tomllib.loads(manifest.read_text())["dependencies"]
    write_http_manifest(tmp_path)
    built = tomllib.loads(manifest.read_text())["dependencies"]
    for name in ("hyper-util", "tokio"):
        assert shown[name]["features"] == built[name]["features"]
    assert samewise("generate", cwd=tmp_path).status == 0
    assert succeed(build_app(tmp_path)) == page.partition("$ cargo run -q\n")[2].partition("```")[0]
    crate = tmp_path / "generated" / "rust"
    lints = ("-Dwarnings", "-Dclippy::incompatible_msrv")
    cargo("clippy", "-q", "--features=http", "--", *lints, cwd=crate)
    cargo(
        "doc", "-q", "--no-deps", "--features=http", cwd=crate, env={"RUSTDOCFLAGS": "-Dwarnings"}
    )
    assert len(cargo("tree", cwd=crate).splitlines()) == 1
