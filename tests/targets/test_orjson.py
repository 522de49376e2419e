"""Generated Python with `python.parser = "orjson"`."""

import importlib.util
import math
import tomllib
from pathlib import Path

import pytest

import samewise
from samewise.targets.registry import IN_PROCESS
from toolkit import (
    DOCUMENT_FIXTURES,
    FIXTURES,
    assert_passes_suites,
    assert_strictly_clean,
    refused,
    write_json,
)

SCHEMA = {
    "type": "object",
    "properties": {
        "size": {"type": "number"},
        "note": {"type": ["string", "null"]},
        "at": {"type": "string", "format": "date-time"},
        "id": {"type": "string", "format": "uuid"},
    },
}


@pytest.fixture
def package(saved):
    settings = samewise.Settings(edition=2, options=(("python.parser", "orjson"),))
    files = samewise.generate(saved("it.json", SCHEMA), languages=["python"], settings=settings)
    return IN_PROCESS.load("it", {path.split("/")[-1]: text for path, text in files.items()})


def test_written_fixtures():
    assert_passes_suites("python", DOCUMENT_FIXTURES, "--python-parser", "orjson")


@pytest.mark.slow
def test_bodies_on_the_wire():
    files = FIXTURES / "http-bodies.json", FIXTURES / "http-responses.json"
    assert_passes_suites("python", files, "--python-parser", "orjson")


def test_the_standard_library_has_no_part_in_an_ordinary_round_trip(package, monkeypatch):
    monkeypatch.setattr(package.runtime, "_DIGITS", "only the standard parser reads this")
    monkeypatch.setattr(package.runtime._Encoder, "encode", None)
    text = '{"size":1.5,"at":"2024-02-29T23:00:00.10Z","id":"AAAAAAAA-0000-0000-0000-000000000000"}'
    assert package.encode(package.decode(text)) == text


@pytest.mark.parametrize("value", [math.nan, math.inf, {1: 2}, {1}, "\ud800", "UNSET itself"])
def test_what_json_cannot_hold_is_refused_at_its_place(package, value):
    held = package.UNSET if value == "UNSET itself" else value
    with pytest.raises(package.ValidationError) as caught:
        package.encode(package.It(extras={"x": [held]}))
    assert [error.path for error in caught.value.errors] == ["/x/0"]


def test_a_large_double_has_an_exponent(package):
    assert package.encode(package.It(size=2.0**53)) == '{"size":9.007199254740992e+15}'


def test_the_config_sets_it_for_all_or_one_and_packaging_declares_it(cli):
    write_json(Path("it.json"), SCHEMA)
    Path("samewise.toml").write_text(
        'python.parser = "orjson"\npackage = {name = "it", version = "1.0.0"}\n'
        '[contracts.quick]\nschema = "it.json"\n'
        '[contracts.plain]\nschema = "it.json"\npython.parser = "json"\n'
    )
    folder = Path("generated/python").resolve()

    def state():
        project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
        users = [p.parent.name for p in folder.glob("*/codec.py") if "orjson" in p.read_text()]
        return users, project.get("dependencies")

    assert cli("generate", "--lang", "python").status == 0
    assert state() == (["quick"], ["orjson>=3.13"])
    assert cli("generate", "--lang", "python", "--python-parser", "json").status == 0
    assert state() == ([], None)
    assert cli("generate", "--lang", "python").status == 0
    assert_strictly_clean("python", folder)


def test_a_lock_records_it(cli):
    write_json(Path("it.json"), SCHEMA)
    vendor = "vendor", "it.json", "--lang", "python", "--to", "lib"
    assert cli(*vendor, "--python-parser", "orjson").status == 0
    assert cli(*vendor, "--check", "--python-parser", "orjson").status == 0
    assert "python.parser was orjson, and is json" in cli(*vendor, "--check").out


def test_a_port_needs_it_installed(saved, monkeypatch):
    found = importlib.util.find_spec
    monkeypatch.setattr(importlib.util, "find_spec", lambda n: None if n == "orjson" else found(n))
    flags = "--lang", "python", "--python-parser", "orjson"
    assert "install orjson" in refused("conform", saved("it.json", SCHEMA), *flags)


def test_an_unknown_choice_is_refused(refusal):
    assert "use json or orjson" in str(refusal(SCHEMA, options=(("python.parser", "ujson"),)))
