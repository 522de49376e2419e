"""What only TypeScript's clients and servers have, and what freight's API does not reach."""

import json
import re
import shutil

import pytest

from http_scenario import HERE, write_project
from toolkit import assert_strictly_clean, require, require_tool, samewise, succeed, write_json

pytestmark = pytest.mark.slow
PROGRAMS = HERE / "programs" / "typescript"
PARTS = {"client": {"HttpClient", "webhookServer"}, "server": {"httpServer", "WebhookClient"}}
"""Whoever calls an API is called by its webhooks."""


def generate(out, *parts):
    require("typescript")
    flags = (f"--http={part}" for part in parts)
    done = samewise("generate", PROGRAMS / "office.yaml", "--lang=typescript", *flags, "--out", out)
    assert done.status == 0, done.err
    return out / "typescript"


@pytest.fixture(scope="module")
def scenes(tmp_path_factory):
    folder = generate(tmp_path_factory.mktemp("office"), "client", "server")
    for name in ("office.ts", "node.d.ts"):
        shutil.copy(PROGRAMS / name, folder)
    options = {"strict": True, "target": "ES2022", "module": "nodenext", "types": []}
    write_json(folder / "tsconfig.json", {"compilerOptions": options})
    write_json(folder / "package.json", {"type": "module"})
    succeed(require_tool("tsc"), "--project", ".", cwd=folder)
    return json.loads(succeed(require_tool("node"), "office.js", cwd=folder))


SCENES = {
    "credentials": [
        {"login": {"username": "é", "password": "a:b"}, "logged": "{}{}"},
        {"key": "k", "session": "s", "logged": "{}{}"},
        401,
        "TypeError: the credential key is empty, or holds a character that cannot be sent",
    ],
    "authenticate": [204, 403, 401, ["PUT /notes/{name}", ["write"]]],
    "unserved": [
        *(501, 404, 501),
        "TypeError: the document names no server, so the client needs a baseUrl",
    ],
    "refusal": [
        *(401, "text/plain", 'Basic realm="api", charset="UTF-8", ApiKey'),
        "401 Unauthorized",
    ],
    "media": [["application/json", "a"], ["image/png", [137]], ["application/vnd.note+json", "a"]],
    "bodies": ["hi", ["image/png", 137]],
    "onError": [500, ["GET /notes/{name}", [["/body/text", "maxLength"]]]],
    "webhook": ["http://127.0.0.1/noted?sig=a%2F&attempt=2", [2, "hi"]],
    "redirect": [
        302,
        ["http://127.0.0.1/v1/notes/a", ["accept", "x-key", "cookie"]],
        ["http://127.0.0.1:81/b", ["accept"]],
    ],
    "downgrade": ["TypeError", 1],
    "signal": "enough",
    "leak": "TypeError: Error: no way to http://127.0.0.1/a",
}


@pytest.mark.parametrize("name", SCENES)
def test_a_scene_of_the_office(scenes, name):
    assert scenes[name] == SCENES[name]


@pytest.mark.parametrize("part", PARTS)
def test_one_part_alone_is_clean_with_no_typings(tmp_path, part):
    folder = generate(tmp_path, part)
    text = "".join(file.read_text() for file in folder.glob("office/*.ts"))
    assert set(re.findall(r"export \w+ (\w+(?:Client|Server))\b", text)) == PARTS[part]
    assert_strictly_clean("typescript", folder)


def test_a_bundle_keeps_only_what_it_uses(tmp_path):
    require("typescript")
    folder = write_project(tmp_path, "typescript") / "generated" / "typescript"

    def kept(names):
        program = f'export {{ {names} }} from "./freightpay/index.js";'
        code = succeed(
            require_tool("esbuild"), "--bundle", "--format=esm", stdin=program, cwd=folder
        )
        return {mark for mark in marks if mark in code}

    call, server = {"GET /payments/{payment_id}", "timed out"}, {"Method Not Allowed"}
    codec, formats = (
        {"~standard", "draft-2020-12"},
        {"form-data; name", "[DONE]", "one of its keys"},
    )
    marks = {*call, *server, *codec, *formats, "POST /shipments"}
    assert kept("HttpClient, getPayment") == call
    assert kept("PaymentCodec") == codec
    others = "HttpClient, listPayments, uploadDocument, watchShipment, httpServer"
    assert kept(others) == marks - codec
