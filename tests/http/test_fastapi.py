"""Generated clients call a FastAPI service, from the document that the service itself gives."""

import json
import shutil
import sys

import pytest

from http_programs import NO_PROXY, Server
from http_scenario import HERE
from toolkit import LANGUAGES, require, require_tool, samewise, succeed, write_json

pytestmark = pytest.mark.slow
NURSERY = HERE / "nursery"
NOTHING = dict.fromkeys(("light", "ripe", "trace", "session"))
PRINTED = [
    {
        "bed": "north é+;%41",
        "limit": 20,
        "tags": ["a,b", "c d&e+"],
        "light": "shade",
        "ripe": False,
        "trace": "a b%20",
        "session": "s-1.2",
    },
    {"bed": "7", "limit": 100, "tags": [""], **NOTHING},
    {"name": "fern", "light": "sun", "sown": "2024-02-29"},
    [422, "name", "value_error"],
    401,
    204,
    {"words": ["sweet pea & é+", "2", "red,white", "blue"]},
    {"words": ["a\r\né", "fern é.png", "image/png", "00ff0d0a2d2d"]},
    *({"day": day, "note": "tall\né"} for day in (0, 1, 0, 1)),
]


@pytest.fixture(scope="module")
def service():
    server = Server([sys.executable, "service.py"], NURSERY)
    yield server
    server.stop()


def python_command(folder):
    shutil.copy(NURSERY / "client.py", folder)
    return sys.executable, "-S", "-Xutf8", "client.py"


def typescript_command(folder):
    shutil.copy(NURSERY / "client.ts", folder)
    options = {"strict": True, "target": "ES2022", "module": "nodenext", "types": []}
    write_json(folder / "tsconfig.json", {"compilerOptions": options, "files": ["client.ts"]})
    write_json(folder / "package.json", {"type": "module"})
    succeed(require_tool("tsc"), "--project", ".", cwd=folder)
    return require_tool("node"), "client.js"


COMMANDS = {"python": python_command, "typescript": typescript_command}


@pytest.mark.parametrize("language", [name for name in COMMANDS if name in LANGUAGES])
def test_every_operation(service, tmp_path, language):
    require(language)
    (tmp_path / "nursery.json").write_bytes(service.ask("GET", "/openapi.json").body)
    flags = "--http=client", "--edition=2", f"--lang={language}"
    done = samewise("generate", "nursery.json", *flags, cwd=tmp_path)
    assert done.status == 0, done.err
    folder = tmp_path / "generated" / language
    printed = succeed(*COMMANDS[language](folder), service.url, cwd=folder, env=NO_PROXY)
    assert [json.loads(line) for line in printed.splitlines()] == PRINTED
