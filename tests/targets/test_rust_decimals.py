"""Rust's `Decimal` and bytes, as a program uses them: alone, with rust_decimal and with serde."""

import shutil
from pathlib import Path

import pytest

import samewise
from toolkit import assert_strictly_clean, require, require_tool, run_program, succeed

pytestmark = pytest.mark.slow

CONSUMERS = Path(__file__).parent / "consumers"
# Each literal, and what comes back from rust_decimal. That holds 96 bits and 28 places.
CONVERTED = {
    "1.50": "1.50",
    "-0.00": "0.00",
    "1E+3": "1000",
    "25e-7": "0.0000025",
    "90071992547409.93": "90071992547409.93",
    "-79228162514264337593543950335": "-79228162514264337593543950335",
    "79228162514264337593543950336": None,
    "0.12345678901234567890123456789": None,
}
STRINGS = '{"rate":"+007.50","seal":"AP8="}'


def generate(folder):
    require("rust")
    settings = samewise.Settings(edition=2)
    samewise.generate(CONSUMERS / "ledger.json", languages=["rust"], settings=settings, out=folder)
    return folder / "rust"


@pytest.fixture(scope="module")
def crate(tmp_path_factory):
    folder = generate(tmp_path_factory.mktemp("crate"))
    shutil.copy(CONSUMERS / "with_rust_decimal.rs", folder / "main.rs")
    (folder / "Cargo.toml").write_text(
        '[package]\nname = "app"\nedition = "2021"\n[[bin]]\nname = "app"\npath = "main.rs"\n'
        '[features]\ndefault = ["serde"]\nserde = []\n'
        'exact = ["serde_json/arbitrary_precision"]\n'
        '[dependencies]\nserde = "1"\nserde_json = "1"\n'
        'rust_decimal = { version = "1", default-features = false, features = ["std"] }\n'
    )
    return folder


def answers(crate, amounts, *flags):
    """For each amount and then for STRINGS: as converted, as serialised and as deserialised."""
    stdin = "\n".join([*(f'{{"amount":{amount}}}' for amount in amounts), STRINGS])
    cargo = require_tool("cargo")
    lines = succeed(cargo, "run", "-q", *flags, cwd=crate, stdin=stdin).splitlines()
    return lines[::3], lines[1::3], lines[2::3]


def test_a_program_finds_decimals_as_documented(tmp_path):
    folder = generate(tmp_path)
    assert_strictly_clean("rust", folder)
    assert run_program("rust", CONSUMERS / "use_decimals.rs", folder) == "ok\n"


def test_a_decimal_converts_by_text_to_rust_decimal_and_back(crate):
    *found, _ = answers(crate, CONVERTED)[0]
    assert [None if text.startswith("error") else text for text in found] == [*CONVERTED.values()]


def test_serde_keeps_a_decimals_value_or_fails(crate):
    _, written, read = answers(crate, ["12", "1.50", "90071992547409.93", 2**100])
    assert written == [
        '{"amount":12}',
        '{"amount":1.5}',
        "error: serde would round 90071992547409.93; use encode instead",
        f'{{"amount":{2**100}}}',
        STRINGS,
    ]
    assert [read[0], read[-1]] == ['{"amount":12}', STRINGS]
    assert all("/amount: came as an f64" in refusal for refusal in read[1:-1])


def test_serde_json_with_arbitrary_precision_reads_every_digit(crate):
    amounts = ["1.50", "90071992547409.93", 2**100]
    read = answers(crate, amounts, "--features=exact")[2]
    assert read == [*(f'{{"amount":{amount}}}' for amount in amounts), STRINGS]
