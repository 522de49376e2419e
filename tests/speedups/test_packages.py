"""Speedups in packages that share or are large, in ports, and the setting that they replaced."""

import json
import sys
from pathlib import Path

import pytest

import engines
from engine_schema import TEXT, record
from samewise.targets.python.classes import MOST_THROUGH_LIBRARIES
from toolkit import port_flag, run, succeed, write_json

NOTICE = "`python.parser` is no longer a setting"
SHARING = """
from samewise_speedups import values_handed_over
from python import money, order
text = '{"total":{"currency":"EUR"}}'
engine = order.codec._TABLES.engine
model = engine.decode("Order", text, 100)
print(type(model.total) is money.Money, engine.encode(model), values_handed_over())
"""


def test_a_shared_type_is_read_and_written_natively(cli):
    engines.require_speedups()
    write_json(Path("money.json"), record(currency={"enum": ["EUR", "USD"]}))
    write_json(Path("order.json"), record(total={"$ref": "money.json"}))
    Path("generated/python").mkdir(parents=True)
    Path("generated/python/__init__.py").touch()
    assert cli("generate", "money.json", "order.json", "--share", "--lang=python").status == 0
    printed = succeed(sys.executable, "-c", SHARING, cwd="generated", env={"SAMEWISE_SPEEDUPS": ""})
    assert printed == 'True {"total":{"currency":"EUR"}} 0\n'


def test_deferred_classes_are_filled(tmp_path):
    many = {f"m{n}": record(**{f"k{n}": TEXT}) for n in range(MOST_THROUGH_LIBRARIES + 1)}
    it = engines.load("deferred", engines.files_of(tmp_path, record(**many)))
    assert engines.compare(it, it.ItCodec, '{"m7":{"k7":"x"}}') == "engine"
    assert it.decode('{"m7":{"k7":"x"}}').m7.k7 == "x"


@pytest.mark.parametrize(("setting", "status"), [("1", 1), ("0", 0)])
def test_a_port_stops_where_the_engine_and_the_python_codec_differ(tmp_path, setting, status):
    engines.require_speedups()
    files = engines.files_of(tmp_path, {"type": "string", "maxLength": 1})
    files["_table.py"] = files["_table.py"].replace('"<=",1]', '"<=",2]')
    (folder := tmp_path / "generated" / "python" / "it").mkdir(parents=True)
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    command = port_flag("python", folder.parent).removeprefix("--port=python=")
    request = json.dumps({"id": 1, "op": "roundtrip", "contract": "it", "text": '"ab"'})
    done = run("sh", "-c", command, stdin=request, env={"SAMEWISE_SPEEDUPS": setting})
    assert (done.status, "with speedups the reply is" in done.err) == (status, bool(status))


def test_the_parser_setting_is_ignored_with_a_notice(cli):
    write_json(Path("it.json"), TEXT)
    vendor = "vendor", "it.json", "--lang=python", "--to=lib"
    done = cli(*vendor, "--python-parser", "orjson")
    assert (done.status, done.err.count(NOTICE)) == (0, 1)
    lock = json.loads((path := Path("lib/it/samewise.lock")).read_bytes())
    write_json(path, lock | {"options": lock["options"] | {"python.parser": "orjson"}})
    done = cli("vendor", "--check", "--to=lib")
    assert (done.status, done.err.count(NOTICE)) == (0, 1)
    Path("samewise.toml").write_text(
        'python.parser = "orjson"\n[contracts.it]\nschema = "it.json"\npython.parser = "json"\n'
    )
    done = cli("generate", "--lang=python")
    assert (done.status, done.err.count(NOTICE)) == (0, 1)
    assert "orjson" not in Path("generated/python/it/codec.py").read_text()
