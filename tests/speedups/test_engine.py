"""The native engine takes what it should, gives what the Python codec gives, and gives up."""

import datetime
import decimal
import enum
import json
import math
import sys
import types
import uuid
from collections import OrderedDict
from unittest import mock

import pytest

import engines
from engine_schema import SCHEMA, VALUES
from engines import by_engine, compare, python_alone
from samewise.targets.registry import IN_PROCESS


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return engines.files_of(tmp_path_factory.mktemp("engine"), SCHEMA, edition=2)


@pytest.fixture(scope="module")
def it(files):
    return engines.load("engine", files)


@pytest.mark.parametrize("key", VALUES)
def test_the_engine_takes_each_valid_value_and_no_other(it, key):
    for values, taker in zip(VALUES[key], ("engine", "nobody"), strict=True):
        for value in values:
            text = f'{{"{key}": {value}}}'
            assert (compare(it, it.ItCodec, text), text) == (taker, text)
            assert compare(it, it.ItCodec, text.encode()) == taker


@pytest.mark.parametrize(
    "text",
    [
        '{"count":1,"count":3}',
        '{"x":1,"x":2}',
        '{"x":[{"a":1,"a":2}]}',
        '{"names":{"a":"x","a":"y"}}',
        '{"wide":{"f0":1,"f1":1,"f1":2}}',
        '{"sealed":{"a":"x","b":1,"b":2}}',
    ],
)
def test_a_repeated_key_is_left_to_python(it, text):
    assert compare(it, it.ItCodec, text) == "python"
    assert json.loads(it.encode(it.decode(text))) == json.loads(text)


def test_the_python_codec_has_no_part_in_an_ordinary_round_trip(it, monkeypatch):
    monkeypatch.setattr(it.ItCodec._tables, "parser", None)
    monkeypatch.setattr(it.runtime, "write", None)
    text = '{"count":3,"at":"2024-02-29T23:00:00Z","pet":{"kind":"cat"},"x":[0.5]}'
    assert it.encode(it.decode(text)) == it.ItCodec.encode(it.ItCodec.decode(text)) == text


def test_defaults_and_the_size_limit_apply(it):
    assert it.decode('{"next":{}}', defaults=True).next.size == "m"
    assert it.decode('{"x":"é"}', max_bytes=10).extras == {"x": "é"}
    with pytest.raises(it.ValidationError, match="larger than 9 bytes"):
        it.decode('{"x":"é"}', max_bytes=9)


def test_an_interrupt_in_an_invariant_reaches_the_caller(files):
    package = engines.load("interrupted", files)
    (name,) = (name for name in vars(package.rules) if "holds" in name)
    setattr(package.rules, name, mock.Mock(side_effect=KeyboardInterrupt))
    with pytest.raises(KeyboardInterrupt):
        by_engine(package.ItCodec, '{"span":{"low":1,"high":2}}')


class Half(float, enum.Enum):
    HALF = 0.5


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ([1.0, -0.0, 1e-6, 1.5e-5, 1e-7, 2.0**53], "[1,-0.0,0.000001,0.000015,1e-7,%s]"),
        ((True, None, -(2**63), 2**70), f"[true,null,{-(2**63)},{2**70}]"),
        ('"\\\x00\x1f\x7f\b\f\n\r\té😀', '"\\"\\\\\\u0000\\u001f\x7f\\b\\f\\n\\r\\té😀"'),
        ([Half.HALF, decimal.Decimal("1.50"), decimal.Decimal("1E+3"), {}], "[0.5,1.50,1000,{}]"),
        ([datetime.date(2024, 1, 2), uuid.UUID(int=1)], f'["2024-01-02","{uuid.UUID(int=1)}"]'),
    ],
)
def test_values_are_written_as_the_python_encoder_writes_them(it, value, text):
    model, expected = it.It(extras={"x": value}), text.replace("%s", "9.007199254740992e+15")
    assert it.ItCodec._tables.engine.encode(model) == f'{{"x":{expected}}}'
    with python_alone(it.ItCodec):
        assert it.encode(model) == f'{{"x":{expected}}}'


@pytest.mark.parametrize(
    "value",
    [math.nan, math.inf, decimal.Decimal("NaN"), {1: 2}, {1}, "\ud800", datetime.datetime.min],
    ids=ascii,
)
def test_what_json_cannot_hold_is_refused_at_its_place(it, value):
    with pytest.raises(it.ValidationError) as caught:
        it.encode(it.It(extras={"x": [value]}))
    assert [error.path for error in caught.value.errors] == ["/x/0"]


def test_unusual_models_are_written(it):
    class Mine(it.It):
        pass

    assert it.encode(Mine(count=1, extras={"count": 2, "x": 3})) == '{"count":1,"x":3}'
    assert it.encode(it.It(count=1, extras={"count": 2, "ratio": 3})) == '{"count":1,"ratio":3}'
    assert it.encode(it.It(extras=OrderedDict(x=OrderedDict(a=1)))) == '{"x":{"a":1}}'
    cycle = it.It()
    cycle.next = cycle
    with pytest.raises(it.ValidationError, match="holds itself"):
        it.encode(cycle)


@pytest.mark.parametrize(
    ("setting", "module"),
    [("0", ...), ("1", None), ("1", types.SimpleNamespace(TABLE_VERSIONS=(0,)))],
    ids=["turned off", "absent", "of another version"],
)
def test_without_an_engine_nothing_changes(files, monkeypatch, setting, module):
    monkeypatch.setenv("SAMEWISE_SPEEDUPS", setting)
    if module is not ...:
        monkeypatch.setitem(sys.modules, "samewise_speedups", module)
    package = IN_PROCESS.load("alone", files)
    assert package.SPEEDUPS is False
    assert package.encode(package.decode('{"count": 3.0}')) == '{"count":3}'


def test_a_table_that_is_missing_or_damaged_leaves_the_work_to_python(files):
    damaged = files["_table.py"].replace('"record",', '"record",[')
    missing = {name: text for name, text in files.items() if name != "_table.py"}
    for name, own in {"damaged": files | {"_table.py": damaged}, "tableless": missing}.items():
        package = engines.load(name, own)
        assert compare(package, package.ItCodec, '{"count":3}') == "python"


def test_the_table_is_imported_by_the_first_document(files, tmp_path, monkeypatch):
    engines.require_speedups()
    (tmp_path / "lazily").mkdir()
    for name, text in files.items():
        (tmp_path / "lazily" / name).write_text(text, "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delenv("SAMEWISE_SPEEDUPS", raising=False)
    package = __import__("lazily")
    assert "lazily._table" not in sys.modules
    package.decode("{}")
    assert "lazily._table" in sys.modules
