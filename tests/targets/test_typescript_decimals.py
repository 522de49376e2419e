"""TypeScript's Decimal, DecimalText and bytes, as a program meets them."""

import json
import shutil
from decimal import Decimal
from pathlib import Path

import pytest

import samewise
from samewise.targets.toolchains import find_tool
from toolkit import require, require_tool, run, run_program, succeed, write_json

CONSUMERS = Path(__file__).parent / "consumers"
SHOP = """{
  "type": "object",
  "properties": {
    "id": {"type": "integer", "format": "int64"},
    "price": {"$ref": "#/$defs/Price"},
    "tip": {"type": "number", "multipleOf": 0.01, "default": 0.00},
    "rates": {"type": "array", "items": {"$ref": "#/$defs/Price"}, "default": [1.50, 1E+3]},
    "fee": {"type": "string", "format": "decimal"},
    "blob": {"type": "string", "format": "byte"},
    "note": {}
  },
  "$defs": {"Price": {"type": "number", "format": "decimal"}}
}"""
CLASH = """{
  "type": "array",
  "items": {"$ref": "#/$defs/Decimal"},
  "$defs": {
    "Decimal": {"type": "object", "properties": {
      "value": {"type": "number", "format": "decimal"}, "raw": {"$ref": "#/$defs/Uint8Array"}
    }},
    "Uint8Array": {"type": "object", "properties": {"bytes": {"type": "string", "format": "byte"}}}
  }
}"""


@pytest.fixture
def packages(tmp_path):
    require("typescript")
    folder = tmp_path / "all"
    for name, text in {"shop": SHOP, "bank": SHOP, "clash": CLASH}.items():
        schema, settings = tmp_path / f"{name}.json", samewise.Settings(native=True)
        schema.write_text(text)
        samewise.generate(schema, languages=["typescript"], settings=settings, out=tmp_path / name)
        shutil.copytree(tmp_path / name / "typescript" / name, folder / name)
    return folder


def test_a_program_finds_all_as_documented(packages):
    assert run_program("typescript", CONSUMERS / "decimals.ts", packages) == "ok\n"


@pytest.mark.slow
def test_a_decimal_converts_by_text_to_and_from_decimal_js(packages):
    write_json(packages / "package.json", {"type": "module"})
    installed = run(require_tool("npm"), "install", "--no-audit", "decimal.js@10", cwd=packages)
    assert installed.status == 0, installed.err
    options = {"target": "ES2022", "module": "nodenext", "types": []}
    write_json(packages / "tsconfig.json", {"compilerOptions": options, "include": ["shop"]})
    succeed(find_tool("tsc"), "--project", ".", cwd=packages)
    literals = ["0", "-0.00", "1.50", "1E+3", "1e-9999", "1e308", "-0.0000001", "9" * 300]
    literals += ["12345678901234567.89", "0." + "1234567890" * 90]
    write_json(packages / "literals.json", literals)
    shutil.copy(CONSUMERS / "decimal_js.mjs", packages)
    said = json.loads(succeed(find_tool("node"), "decimal_js.mjs", cwd=packages))
    found = [json.loads(text, parse_float=Decimal)["price"] for text in said.pop("found")]
    assert found == list(map(Decimal, literals))
    assert said == {"unconverted": "type", "isOurs": False}
