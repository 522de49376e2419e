"""What the tests of Java's bridges share: their programs, and how to start one."""

import re
from pathlib import Path

import pytest

from samewise.targets.java.port import QUICK_START
from toolkit import LANGUAGES

PROGRAMS = Path(__file__).parent / "bridges" / "java"
JAVA = ("java", *QUICK_START, "-XX:TieredStopAtLevel=1")
MARKS = [
    pytest.mark.slow,
    pytest.mark.skipif("java" not in LANGUAGES, reason="SAMEWISE_LANGUAGES leaves Java out"),
]


def program(name, serializer):
    """A program's file, with its imports changed for Jackson 3 if need be."""
    text = (PROGRAMS / f"{name}.java").read_text()
    if serializer == "jackson3":
        text = re.sub(r"com\.fasterxml\.jackson\.(?!annotation)", "tools.jackson.", text)
    return {f"{name}.java": text}
