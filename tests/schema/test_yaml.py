"""YAML is read by the core schema of version 1.2."""

import math

import pytest

from samewise import SamewiseError
from samewise.schema.text import yaml


def number(literal):
    return int(literal) if literal.isdigit() else float(literal)


def read(text):
    ((_, value),) = yaml.parse("it.yaml", text, 10, 10_000, number)
    return value


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *(
            (word, word)
            for word in ("2024_01", "0b101", "1_0.5", "-0x1", "0O7", "1:30", "yes", "=")
        ),
        *((".5e3", 500.0), ("1e3", 1000.0), ("+1.", 1.0), ("-.INF", -math.inf), ("~", None)),
        *(("010", 10), ("0o10", 8), ("0x1F", 31), ("TRUE", True), ("!!float 1", 1)),
        (r'"\ud83d\ude00": "\ud83d\ude00"', {"😀": "😀"}),
        ("a:\tb\t# note\n\t\n\t# note\nc:\n  -\td\te\t\n", {"a": "b", "c": ["d\te"]}),
        ("a: | \t# note\n  b\n", {"a": "b\n"}),
        ("%YAML 1.3\n---\nno", "no"),
        ("%YAML 1.1\n---\n[no, 010]", ["no", 10]),
        ("[&a 1, *a, &a 2, *a]", [1, 1, 2, 2]),
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_value(text, value):
    assert repr(read(text)) == repr(value)


@pytest.mark.parametrize("text", ["a:\n\tb: 1", "%YAML 2.0\n---\na", "!!int 1_0", "!!bool yes"])
def test_what_is_not_yaml_is_refused_with_its_line(text):
    with pytest.raises(SamewiseError, match=r"it\.yaml:\d"):
        read(text)
