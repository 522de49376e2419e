"""Java programs that use the models as a service does: alone, with Jackson and in Spring."""

import json
import os
import shutil
import subprocess
from contextlib import closing
from http.client import HTTPConnection

import pytest

from java_programs import JAVA, MARKS, PROGRAMS, program
from samewise.targets.toolchains import write_files
from toolkit import FREIGHT, javac, maven_class_path, require, samewise, succeed

pytestmark = MARKS

CONFIG = """\
edition = 2
languages = ["java"]
java.prefix = "com.acme"
java.serializer = "{serializer}"
package = {{name = "contracts", version = "1.0.0"}}
contracts.freightpay.schema = "api/openapi.yaml"
contracts.address.schema = "common/address.yaml"
contracts.money.schema = "common/money.yaml"
contracts.bridges.schema = "bridges.schema.json"
contracts.polyapi.schema = "polyapi.json"
contracts.vault.schema = "vault.yaml"
contracts.shed.schema = "shed.json"
"""
SHED = {
    "title": "Shed",
    "type": "object",
    "required": ["saw"],
    "properties": {"saw": {"$ref": "polyapi.json#/components/schemas/Saw"}},
}
OTHER = {"jackson": "jackson3", "jackson3": "jackson"}
BOOT = {"jackson": "boot3", "jackson3": "boot4"}
ID = "36B2E359-c38e-4e0a-8ccc-4bab5f9f1ea3"
CARD = {"type": "card", "token": "tok_a", "last4": "4242"}
ASKED = {"amount": {"amount": "19.90", "currency": "USD"}, "method": CARD | {"cvc": "7391"}}


@pytest.fixture(scope="module", params=["jackson", "jackson3"])
def serializer(request):
    return request.param


@pytest.fixture(scope="module")
def compiled(serializer, tmp_path_factory):
    """The class path of the contracts, and that of their Jackson."""
    require("java")
    folder = shutil.copytree(FREIGHT, tmp_path_factory.mktemp(serializer) / "project")
    for name in ("bridges.schema.json", "polyapi.json", "vault.yaml"):
        shutil.copy(PROGRAMS / name, folder)
    config = CONFIG.format(serializer=serializer)
    write_files(folder, {"samewise.toml": config, "shed.json": json.dumps(SHED)})
    done = samewise("generate", cwd=folder)
    assert done.status == 0, done.err
    jars = maven_class_path(folder, serializer, f"{serializer}-yaml")
    javac(sorted(folder.glob("generated/java/*/*.java")), folder / "classes", "-cp", jars)
    return str(folder / "classes"), jars


def printed(name, serializer, folder, *paths):
    write_files(folder, program(name, serializer) | program("Checks", serializer))
    path = os.pathsep.join([*paths, str(folder / "classes")])
    # Without the types' own Jackson on the path, that lint tells of their annotations.
    javac(sorted(folder.glob("*.java")), folder / "classes", "-Xlint:-classfile", "-cp", path)
    return succeed(*JAVA, "-cp", path, name, serializer)


def test_models_share_accessors_and_keep_tags_and_secrets(tmp_path, serializer, compiled):
    """Jackson is an optional dependency, so this program has none."""
    assert printed("Models", serializer, tmp_path, compiled[0]) == "done\n"


def test_a_plain_mapper_is_right_inside_types_of_your_own(tmp_path, serializer, compiled):
    assert printed("InOwnTypes", serializer, tmp_path, *compiled) == "done\n"


def test_the_other_jackson_fails_and_names_the_setting(tmp_path, serializer, compiled):
    jars = maven_class_path(tmp_path, OTHER[serializer])
    assert printed("OtherJackson", OTHER[serializer], tmp_path, compiled[0], jars) == "done\n"


@pytest.fixture(scope="module")
def service(serializer, compiled, tmp_path_factory):
    """Spring Boot 3 with Jackson 2, or 4 with Jackson 3: its port, and what it prints."""
    folder = tmp_path_factory.mktemp(BOOT[serializer])
    jars = maven_class_path(folder, BOOT[serializer])
    path = os.pathsep.join([compiled[0], jars, str(folder / "classes")])
    javac([PROGRAMS / "Service.java"], folder / "classes", "-parameters", "-cp", path)
    command = [*JAVA, "-cp", path, "service.Service"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=folder) as process:
        try:
            lines = (line for line in process.stdout if line.startswith("listening on "))
            yield int(next(lines).split()[-1]), process.stdout
        finally:
            process.kill()


def ask(service, path, body=None):
    headers = {"Content-Type": "application/json", "Idempotency-Key": ID}
    with closing(HTTPConnection("127.0.0.1", service[0], timeout=60)) as connection:
        connection.request("POST" if body else "GET", path, body, headers)
        answer = connection.getresponse()
        return answer.status, answer.read().decode()


def test_spring_serves_a_payment_and_shows_no_card_code(service):
    bad = (
        json.dumps(ASKED).replace("7391", "7391x"),
        json.dumps(ASKED).replace('"7391"', "x7391"),
        json.dumps(ASKED).replace("USD", "usd"),
        "null",
    )
    refusals = [ask(service, "/payments", body) for body in bad]
    assert [status for status, _ in refusals] == [400] * len(bad)
    status, text = ask(service, "/payments", json.dumps(ASKED))
    made = {"id": 2**53 + 1, "status": "pending", "created_at": "2026-03-01T10:00:00.50Z"}
    assert (status, json.loads(text)) == (201, ASKED | made | {"method": CARD})
    log = ""
    while "asked for" not in log:
        log += next(service[1])
    assert "/method/cvc" in log and "cvc=<redacted>" in log
    assert "7391" not in log + str(refusals)


@pytest.mark.parametrize(
    ("path", "wanted"),
    [
        (f"/path/in-progress/{ID}/AB", ["in-progress", ID, "AB"]),
        (f"/path/closed/{ID}/AB", None),
        ("/path/open/1-1-1-1-1/AB", None),
        (f"/path/open/{ID}/ab", None),
        ("/query?level=2&qty=5&seat=a", [2, 5, "a"]),
        ("/query?level=3", None),
        ("/query?qty=0", None),
        ("/query?at=2026-03-01T10:00:00.50Z", ["2026-03-01T10:00:00.50Z"]),
        ("/query?at=today", None),
        ("/query?unit=m", ["m"]),
        ("/query?unit=M", ["M"]),
        ("/query?unit=per/hour", ["per/hour"]),
        ("/query?status=open,in-progress", [["open", "in-progress"]]),
        ("/query?status=open&status=in-progress", [["open", "in-progress"]]),
        ("/query?skus=A,B", [["A", "B"]]),
        ("/query?skus=A&skus=b", None),
        (f"/query?id={ID}", [ID]),
        # Spring asks no code of ours before it has tried the constant's name,
        ("/query?status=IN_PROGRESS", [["in-progress"]]),
        # and none at all for an enum inside an Optional.
        ("/query?state=open", None),
    ],
)
def test_spring_reads_a_parameter_by_its_wire_text(service, path, wanted):
    status, text = ask(service, path)
    assert (status, json.loads(text) if status == 200 else None) == (200 if wanted else 400, wanted)
