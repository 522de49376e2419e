"""What a Go program sees of decimals, bytes and long numbers."""

import os
import shutil
from pathlib import Path

import pytest

import samewise
from samewise.targets.toolchains import find_tool
from toolkit import assert_strictly_clean, require, run_program, succeed, write_json, write_project
from toolkit import samewise as command

PROGRAMS = Path(__file__).parent / "go_numbers"


def ledger_module(folder, *, is_shared):
    """Generates the ledger as a module. With a second contract, the two share a runtime."""
    require("go")
    schemas = [Path(shutil.copy(PROGRAMS / "ledger.json", folder))]
    schemas += [write_json(folder / "other.json", {"type": "string"})] * is_shared
    write_project(folder, samewise.Settings(edition=2), schemas)
    assert command("generate", "--lang", "go", cwd=folder).status == 0
    assert (folder / "generated" / "go" / "samewise").is_dir() == is_shared
    return folder / "generated" / "go"


@pytest.mark.slow
@pytest.mark.parametrize("is_shared", [False, True])
def test_a_program_loses_no_digit(tmp_path, is_shared):
    module = ledger_module(tmp_path, is_shared=is_shared)
    assert_strictly_clean("go", module)
    assert run_program("go", PROGRAMS / "use.go", module).splitlines() == [
        "21.640 0.00 0 true",
        "float64 json.Number json.Number",
        "map[a:1e+23 amount:19.99 b:100000000000000000000000 c:1e-400 fee:0.00 quote:+1.650 seal:]",
        '{"amount":0.30,"quote":"0.30","seal":"aGk=","rate":{}} true',
        '{"amount":0.30,"id":9007199254740993}',
        '{"amount":19.99,"id":9007199254740991,"weight":1e+22}',
        "range at /id",
        "range at /amount",
    ]


@pytest.mark.slow
def test_decimals_convert_by_text_to_and_from_shopspring(tmp_path):
    module = ledger_module(tmp_path, is_shared=False)
    online = {"GOPROXY": os.environ.get("GOPROXY", "")}  # Other tests build offline.
    succeed(find_tool("go"), "get", "github.com/shopspring/decimal@v1.4.0", cwd=module, env=online)
    texts = "19.99", "1.50", "-12345678901234567890.123456789", "1000", "7.5"
    printed = run_program("go", PROGRAMS / "shopspring.go", module)
    assert printed.splitlines() == [f"{text} true <nil>" for text in texts]


def test_a_type_called_decimal_keeps_its_name_where_no_field_is_one(generated):
    properties = {"id": {"type": "string", "format": "uuid"}}
    files = generated({"title": "Decimal", "properties": properties}, "go", edition=2)
    assert "type Decimal struct" in files["models.go"]
    assert "Decimal struct" not in files["runtime.go"]
