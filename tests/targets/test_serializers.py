"""The shop's contracts are published, and then used through Jackson."""

import json
import os
import shutil
import zipfile
from pathlib import Path

import pytest

from toolkit import SHOP, javac, maven_class_path, require, require_tool, samewise, succeed

pytestmark = pytest.mark.slow

CONSUMERS = Path(__file__).parent / "consumers"
EVENT = json.loads((SHOP / "event.json").read_text())
ORDER = EVENT["order"]
# Each event, and a part of the message that refuses it.
EVENTS = [
    (EVENT, None),
    (EVENT | {"order": ORDER | {"big": [2**64 - 1, -(2**63), 0.1, {"é\n": None}]}}, None),
    (EVENT | {"order": ORDER | {"priority": "3"}}, "/order/priority: must be an integer"),
    (EVENT | {"order": ORDER | {"note": None}}, "/order/note: must be a string"),
    (EVENT | {"order": ORDER | {"total": {"amount_minor": 1, "currency": "GBP"}}}, "currency"),
    (None, "[oneOf]"),
]


def publish(folder, language, *settings):
    require(language)
    shutil.copytree(SHOP, folder / "schemas")
    samewise("init", "--lang", language, cwd=folder)
    config = folder / "samewise.toml"
    package = '[package]\nname = "@acme/shop"\nversion = "1.2.3"\n'
    config.write_text("".join(f"{line}\n" for line in settings) + config.read_text() + package)
    done = samewise("generate", cwd=folder)
    assert done.status == 0, done.err
    return folder / "generated" / language


def assert_judged(*command, cwd):
    """The program reads each event alone and inside a class of its own, and writes it back."""
    lines = succeed(*command, cwd=cwd, stdin="\n".join(json.dumps(e) for e, _ in EVENTS))
    alone, inside = lines.splitlines()[::2], lines.splitlines()[1::2]
    for (event, fault), first, second in zip(EVENTS, alone, inside, strict=True):
        if fault is None:
            assert [json.loads(first), json.loads(second)] == [event, {"events": [event]}]
        else:
            assert fault in first and (event is None or fault in second)


@pytest.mark.parametrize("serializer", ["jackson", "jackson3"])
def test_a_mapper_is_judged_by_our_checks(tmp_path, serializer):
    settings = 'java.prefix = "com.acme.shop"', f'java.serializer = "{serializer}"'
    folder = publish(tmp_path, "java", *settings)
    succeed(require_tool("mvn"), "-q", "-B", "package", cwd=folder)
    jar = folder / "target" / "shop-1.2.3.jar"
    assert "com/acme/shop/common/Money.class" in zipfile.ZipFile(jar).namelist()
    path = maven_class_path(tmp_path, serializer)
    javac(sorted(folder.glob("*/*.java")), tmp_path / "strict", "-cp", path)
    root = "tools.jackson" if serializer == "jackson3" else "com.fasterxml.jackson"
    program = (CONSUMERS / "WithJackson.java").read_text().replace("com.fasterxml.jackson", root)
    (tmp_path / "WithJackson.java").write_text(program)
    path = os.pathsep.join([path, str(jar)])
    assert_judged("java", "-Dfile.encoding=UTF-8", "-cp", path, "WithJackson.java", cwd=tmp_path)
    assert samewise("generate", "--check", cwd=tmp_path).status == 0
