"""What is Java's own in its clients and servers: names, hooks, the JVM's limits and Spring."""

import json
import os
import re
import subprocess
from contextlib import closing
from http.client import HTTPConnection, IncompleteRead
from pathlib import Path

import pytest

from java_programs import JAVA
from samewise.targets.java import CHANNEL_RUNTIME, HTTP_RUNTIME
from samewise.targets.java.http import package, tables
from samewise.targets.java.language import Java
from samewise.targets.toolchains import write_files
from toolkit import (
    LANGUAGES,
    ROOT,
    javac,
    maven_class_path,
    require,
    samewise,
    succeed,
    write_json,
)

pytestmark = pytest.mark.skipif("java" not in LANGUAGES, reason="SAMEWISE_LANGUAGES leaves it out")
PROGRAMS = Path(__file__).parent / "programs" / "java"
STEPS = (
    "credentials",
    "authenticator",
    "replies",
    "bodies",
    "options",
    "transports",
    "leaving",
    "webhooks",
)
BOTH = ("--http=client", "--http=server")


def sources(schema, folder, *flags):
    done = samewise("generate", schema, "--lang=java", *flags, cwd=folder)
    assert done.status == 0, done.err
    return sorted(folder.glob("generated/java/*/*.java"))


def one_tag(count, members):
    """An API of `count` operations that all have one query parameter of many members."""
    properties = {f"m{number}": {"type": "integer"} for number in range(members)}
    schema = {"type": "object", "properties": properties}
    parameter = {"name": "f", "in": "query", "style": "deepObject", "schema": schema}
    operation = {"parameters": [{"$ref": "#/components/parameters/F"}], "responses": {"204": {}}}
    return {
        "openapi": "3.2.0",
        "info": {"title": "Many", "version": "1"},
        "paths": {f"/p{n}": {"get": operation | {"operationId": f"op{n}"}} for n in range(count)},
        "components": {"parameters": {"F": parameter}},
    }


def test_every_file_of_the_runtime_is_a_helper_or_for_http_or_channels():
    helpers = {path.stem for path in Java.RUNTIME.files}
    found = {path.stem for path in ROOT.glob("templates/java/runtime/*")}
    assert found == helpers | HTTP_RUNTIME | CHANNEL_RUNTIME


def test_a_shared_runtime_has_http_only_if_a_contract_does(tmp_path):
    write_json(tmp_path / "many.json", one_tag(1, 1))
    write_json(tmp_path / "other.json", {"type": "string"})
    config = 'edition = 2\nlanguages = ["java"]\n[contracts.other]\nschema = "other.json"\n'
    config += '[contracts.many]\nschema = "many.json"\n'
    for setting, wanted in (('http = ["client"]\n', HTTP_RUNTIME), ("", set())):
        (tmp_path / "samewise.toml").write_text(config + setting)
        assert samewise("generate", cwd=tmp_path).status == 0
        shared = {path.stem for path in tmp_path.glob("generated/java/samewise/*")}
        assert "JsonCodec" in shared
        assert shared & HTTP_RUNTIME == wanted


@pytest.fixture(scope="module")
def odd_output(tmp_path_factory):
    require("java")
    folder = tmp_path_factory.mktemp("odd")
    files = sources(PROGRAMS / "odd.yaml", folder, *BOTH)
    javac([*files, PROGRAMS / "Odd.java"], folder / "classes")
    return succeed(
        *JAVA, "-Dsun.net.httpserver.nodelay=true", "-cp", folder / "classes", "Odd", *STEPS
    )


@pytest.mark.slow
@pytest.mark.parametrize("step", STEPS)
def test_a_program_with_javas_own_names(odd_output, step):
    assert f"{step} passed" in odd_output.splitlines(), odd_output


@pytest.mark.slow
def test_either_part_compiles_alone_and_in_many_classes(tmp_path, monkeypatch):
    """The limits are lowered, so that a small API is split as one of thousands would be."""
    require("java")
    monkeypatch.setattr(package, "_MOST_OPERATIONS", 2)
    monkeypatch.setattr(tables, "_METHOD_ROOM", 100)
    monkeypatch.setattr(tables, "_CLASS_ROOM", 100)
    for part in ("client", "server"):
        sources(write_json(tmp_path / f"{part}.json", one_tag(5, 120)), tmp_path, f"--http={part}")
    client, server = (
        {path.stem for path in tmp_path.glob(f"generated/java/{part}/*")}
        for part in ("client", "server")
    )
    assert {"ApiClientPart2", "ApiTables2"} <= client and "ApiHandler" not in client
    assert "ApiServerRoutes3" in server and "WireClient" not in server
    files = sorted(tmp_path.glob("generated/java/*/*.java"))
    javac([*files, PROGRAMS / "Many.java"], tmp_path / "classes")
    printed = succeed(*JAVA, "-cp", tmp_path / "classes", "Many")
    assert printed.splitlines() == ["op0 1 2", "op4 1 2"]


@pytest.fixture(scope="module")
def spring(tmp_path_factory):
    """The port of the guide's server, in Spring Boot by the guide's recipe."""
    require("java")
    folder = tmp_path_factory.mktemp("spring")
    page = (ROOT / "docs" / "http-java.md").read_text("utf-8")
    write_files(folder, dict(re.findall(r'(?ms)^```\w+ title="(.+?)"\n(.*?)^```', page)))
    files = [*sources("till.yaml", folder, "--http=server"), *folder.glob("Till*.java")]
    jars = maven_class_path(folder, "boot4")
    path = os.pathsep.join([jars, str(folder / "classes")])
    javac([*files, PROGRAMS / "TillService.java"], folder / "classes", "-cp", path)
    command = [*JAVA, "-cp", path, "TillService"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=folder) as process:
        try:
            lines = (line for line in process.stdout if line.startswith("listening on "))
            yield int(next(lines).split()[-1])
        finally:
            process.kill()


def ask(port, method, target, body=None, media="application/json", token="Bearer t"):
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request(method, target, body, {"Content-Type": media, "Authorization": token})
        answer = connection.getresponse()
        return answer.status, answer.read().decode()


@pytest.mark.slow
def test_spring_serves_replies_and_refusals(spring):
    assert ask(spring, "POST", "/v1/charges", '{"cents": 5}') == (201, '{"cents":5}')
    assert ask(spring, "POST", "/v1/charges", '{"cents": 50000}')[0] == 402
    assert ask(spring, "POST", "/v1/charges", '{"cents": 5}', token="")[0] == 401
    assert ask(spring, "PATCH", "/v1/charges")[0] == 405
    status, text = ask(spring, "POST", "/v1/charges", '{"cents": 0}')
    assert (status, json.loads(text)["errors"][0]["pointer"]) == (400, "/body/cents")


@pytest.mark.slow
def test_spring_leaves_an_upload_and_its_path_to_the_handler(spring):
    form = '--b\r\nContent-Disposition: form-data; name="scan"; filename="a"\r\n\r\nx\r\n--b--\r\n'
    media = "multipart/form-data; boundary=b"
    assert ask(spring, "PUT", "/v1/receipts/a%25", form, media) == (204, "")
    for target in ("/v1/receipts/a/../b", "/v1/receipts/..;", "/%761/receipts/a"):
        assert ask(spring, "PUT", target, form, media)[0] == 404


@pytest.mark.slow
def test_spring_streams_and_drops_the_connection_at_a_bad_item(spring):
    assert ask(spring, "GET", "/v1/charges") == (200, '{"cents":2}\n{"cents":1}\n')
    with pytest.raises(IncompleteRead) as caught:
        ask(spring, "GET", "/v1/charges?count=1")
    assert caught.value.partial == b'{"cents":1}\n'
