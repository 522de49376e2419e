"""What a Java program sees of decimals and bytes, with the codec and with Jackson."""

import json
import os
import shutil
from decimal import Decimal
from pathlib import Path

import pytest

from toolkit import (
    LANGUAGES,
    javac,
    maven_class_path,
    require,
    require_tool,
    run_program,
    samewise,
    succeed,
)

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif("java" not in LANGUAGES, reason="SAMEWISE_LANGUAGES leaves Java out"),
]

CONSUMERS = Path(__file__).parent / "consumers"
DOCUMENT = (
    '{"amount":90071992547409.93,"other":1.0E-7,"text":"+07.50","fee":-0.00,"ratio":10000000.5,'
    '"blob":"+/8=","long":[123456789012345678901234567890,0.12345678901234567890123]}'
)


def generated(folder, *flags):
    require("java")
    schema = shutil.copy(CONSUMERS / "java_ledger.json", folder)
    done = samewise("generate", schema, "--lang=java", "--edition=2", "--out=.", *flags, cwd=folder)
    assert done.status == 0, done.err
    return folder / "java"


def test_a_program_finds_decimals_and_bytes_as_documented(tmp_path):
    assert run_program("java", CONSUMERS / "UseNumbers.java", generated(tmp_path)) == "ok\n"


@pytest.mark.parametrize("serializer", ["jackson", "jackson3"])
def test_a_mapper_loses_no_digit(tmp_path, serializer):
    folder = generated(tmp_path, f"--java-serializer={serializer}")
    root = "tools.jackson" if serializer == "jackson3" else "com.fasterxml.jackson"
    program = folder / "NumbersWithJackson.java"
    program.write_text(
        (CONSUMERS / program.name).read_text().replace("com.fasterxml.jackson", root)
    )
    path, classes = maven_class_path(tmp_path, serializer), tmp_path / "classes"
    javac([*folder.glob("*/*.java"), program], classes, "-cp", path)
    path = os.pathsep.join([path, str(classes)])
    direct, by_tree = succeed(require_tool("java"), "-cp", path, program.stem, DOCUMENT).split()
    assert direct == DOCUMENT
    assert json.loads(by_tree, parse_float=Decimal) == json.loads(DOCUMENT, parse_float=Decimal)
