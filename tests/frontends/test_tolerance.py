"""A tolerant reader keeps what a later version adds, and its types say so."""

import json
import re
import sys
from pathlib import Path

import pytest

import samewise
from samewise.targets.toolchains import find_tool
from toolkit import EACH, SHOP, assert_conforms, require, run, run_program

SUITES = sorted(Path(__file__).parent.glob("tolerant*.json"))
TOLERANT = samewise.Settings(reader="tolerant", edition=2)
EVENT = (SHOP / "event.json").read_text().replace("pending", "lost").replace('"card"', '"cheque"')


@pytest.mark.parametrize("language", EACH)
def test_written_cases(language):
    count = sum(len(group["tests"]) for path in SUITES for group in json.loads(path.read_bytes()))
    assert_conforms(language, count, "--reader=tolerant", *(f"--suite={path}" for path in SUITES))


def with_program(folder, language, name, text):
    require(language)
    samewise.generate(
        SHOP / "order_event.yaml", languages=[language], settings=TOLERANT, out=folder
    )
    (folder / name).write_text(text.replace("EVENT", json.dumps(EVENT)))
    return folder / name


def test_python_keeps_its_constants_and_must_handle_the_rest(tmp_path):
    program = """from typing import assert_never
from order_event import *
event = decode(EVENT)
assert isinstance(event, OrderPlaced) and isinstance(event.order.payment, PaymentUnknown)
print(event.order.status, event.order.payment.extras, event.order.total.currency is Currency.USD)
def strict(currency: Money) -> None:
    if not isinstance(currency.currency, Currency):
        assert_never(currency.currency)
"""
    path = with_program(tmp_path, "python", "use.py", program)
    assert run_program("python", path, tmp_path / "python") == "lost {'last4': '4242'} True\n"
    done = run(sys.executable, "-m", "mypy", "--config-file=", "use.py", cwd=tmp_path / "python")
    assert re.findall(r"(\S+):(\d+): error", done.out) == [("use.py", "8")]


def test_go_says_what_is_known(tmp_path):
    program = """package main
import ("fmt"; it "port/order_event")
func main() {
    event, _ := it.Decode([]byte(EVENT))
    order := event.OrderPlaced.Order
    fmt.Println(order.Status.IsKnown(), it.OrderStatusPaid.IsKnown(), order.Payment.Unknown.Method)
}"""
    path = with_program(tmp_path, "go", "main.go", program)
    assert run_program("go", path, tmp_path / "go") == "false true cheque\n"


def test_typescript_narrows_by_known_tags_and_must_handle_the_rest(tmp_path):
    program = """import type { Currency, Payment } from "./typescript/order_event/index.js";
export const last4 = (p: Payment): string => (p.method === "card" ? p.last4 : p.method);
export function tag(p: Payment): void {
  if (p.method !== "card" && p.method !== "bank_transfer" && p.method !== "gift_card")
    p satisfies never;
}
export function code(c: Currency): void {
  if (c !== "USD" && c !== "EUR" && c !== "GBP") c satisfies never;
}"""
    path = with_program(tmp_path, "typescript", "use.ts", program)
    done = run(find_tool("tsc"), "--strict", "--noEmit", "--target", "es2022", path, cwd=tmp_path)
    assert re.findall(r"\((\d+),\d+\): error", done.out) == ["5", "8"]


@pytest.mark.parametrize(
    "member",
    [
        {"type": "string", "x-extensible-enum": ["a", "b"]},
        {"enum": ["a", "b"], "x-ms-enum": {"modelAsString": True}},
        {"anyOf": [{"enum": ["a", "b"]}, {"type": "string"}]},
    ],
)
def test_a_strict_reader_opens_one_enum(generated, member):
    models = generated({"type": "object", "properties": {"m": member}}, edition=2)["models.ts"]
    assert 'export type ItM = "a" | "b" | (string & {});' in models


def test_the_lock_records_the_reader(cli):
    words = "vendor", SHOP / "invoice.yaml", "--lang=python", "--to=here"
    assert cli(*words, "--reader=tolerant").status == 0
    assert "reader was tolerant, and is strict" in cli(*words, "--check").out
    assert '"enum"' in Path("here/invoice/schema.json").read_text()
