"""Contracts share a Money that holds decimals and bytes, unless they read its numbers otherwise."""

import json
import shutil
import sys

import pytest

from api_builders import TEXT, record
from toolkit import (
    EACH,
    LANGUAGES,
    assert_strictly_clean,
    port_flag,
    require,
    samewise,
    succeed,
    write_json,
)

MONEY = record(
    "amount",
    amount={"type": "number", "multipleOf": 0.01},
    rate=TEXT | {"format": "decimal"},
    seal=TEXT | {"format": "byte"},
)
HOLDER = record("net", "total", net={"$ref": "money.json"}, total={"$ref": "money.json"})
RULE = {"id": "taxed", "rule": "self.net.amount + 1.65 == self.total.amount"}
SCHEMAS = {
    "money": MONEY,
    "invoice": HOLDER | {"x-invariants": [RULE]},
    # It has no decimal of its own to check, and no rule.
    "receipt": record(paid={"type": "array", "items": {"$ref": "money.json"}}),
    "legacy": HOLDER,
    "plain": record(ratio={"type": "number"}),
}
OWN = {"legacy": 'numbers = "double"', "receipt": 'reader = "tolerant"'}
INVOICE = (
    '{"net":{"amount":90071992547409.93,"rate":"+07.50","seal":"AQI="},'
    '"total":{"amount":90071992547411.580}}'
)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("money")
    lines = ["edition = 2", f"languages = {json.dumps(LANGUAGES)}"]
    lines += ["[package]", 'name = "it"', 'version = "1.0.0"', 'go.module = "port/contracts"']
    for name, schema in SCHEMAS.items():
        write_json(folder / f"{name}.json", schema)
        lines += [f"[contracts.{name}]", f'schema = "{name}.json"', OWN.get(name, "")]
    (folder / "samewise.toml").write_text("\n".join(lines))
    (folder / "generated" / "python").mkdir(parents=True)
    (folder / "generated" / "python" / "__init__.py").touch()
    done = samewise("generate", cwd=folder)
    assert done.status == 0, done.err
    return folder, done.err


def test_only_the_contract_with_other_numbers_has_its_own_money(project):
    assert [line for line in project[1].splitlines() if "has its own" in line] == [
        "warning: legacy: has its own Money, since their owner reads them with other settings,"
        " or with other copies inside"
    ]


@pytest.mark.skipif("python" not in LANGUAGES, reason="Python was not asked for")
def test_a_shared_value_keeps_its_spelling_in_another_package(project):
    program = (
        "from python import invoice, money, receipt\n"
        f"bill = invoice.decode({INVOICE!r})\n"
        "print(receipt.encode(receipt.Receipt(paid=[bill.net, bill.total])))\n"
        "print(type(bill.net) is money.Money, bill.total.amount - bill.net.amount, bill.net.seal)"
    )
    assert succeed(sys.executable, "-SBc", program, cwd=project[0] / "generated").splitlines() == [
        '{"paid":[{"amount":90071992547409.93,"rate":"+07.50","seal":"AQI="},'
        '{"amount":90071992547411.580}]}',
        r"True 1.650 b'\x01\x02'",
    ]


@pytest.mark.slow
@pytest.mark.parametrize("language", EACH)
def test_the_packages_conform(project, language):
    folder, _ = project
    flag = port_flag(language, folder / "generated" / language)
    done = samewise("conform", flag, cwd=folder)
    assert done.status == 0, (done.out + done.err)[-4000:]


@pytest.mark.slow
@pytest.mark.parametrize("language", EACH)
def test_the_packages_are_strictly_clean(project, language, tmp_path):
    require(language)
    copy = shutil.copytree(project[0] / "generated" / language, tmp_path / language)
    if language == "go":
        (copy / "go.mod").write_text("module port/contracts\n\ngo 1.24\n")
    assert_strictly_clean(language, copy)
