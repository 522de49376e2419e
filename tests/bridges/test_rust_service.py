"""Freight's published crate, in an axum service and beside other libraries."""

import http.client
import json
import shutil
import subprocess
from pathlib import Path

import pytest

from cargo_projects import build_app, cargo
from toolkit import FREIGHT, samewise, succeed

pytestmark = pytest.mark.slow

CONFIG = """
edition = 2
languages = ["rust"]
package = { name = "acme-contracts", version = "1.0.0" }
contracts.freightpay.schema = "api/openapi.yaml"
contracts.money.schema = "common/money.yaml"
"""
CARD = {"type": "card", "token": "tok_a1", "last4": "4242"}
PAYMENT = {"amount": {"amount": "120.50", "currency": "EUR"}, "method": CARD | {"cvc": "7319"}}
UUID = "123E4567-e89b-12d3-a456-426614174000"
ENTRY = '{{"id":1,"amount":{},"currency":"USD","booked_on":"2024-02-29"}}'
OUT_OF_RANGE = "error: (document): does not fit the type that it is converted to [range]"
# Each library and value, and what the library holds and gives back.
CONVERTED = {
    f"uuid {UUID}": f"{UUID.lower()} {UUID.lower()}",
    "chrono 2024-03-01t00:15:00.50-03:30": (
        "2024-03-01T00:15:00.500-03:30 2024-03-01T00:15:00.5-03:30"
    ),
    "chrono 2016-12-31T23:59:60Z": (
        "2016-12-31T23:59:59.999999999+00:00 2016-12-31T23:59:59.999999999Z"
    ),
    "chrono_date 0000-02-29": "0000-02-29 0000-02-29",
    "jiff 1970-01-01T00:59:59.25+01:00": "1969-12-31T23:59:59.25Z 1970-01-01T00:59:59.25+01:00",
    "jiff 9999-12-31T23:59:59Z": OUT_OF_RANGE,
    "jiff_date 9999-12-31": "9999-12-31 9999-12-31",
    "from_jiff 2024-01-01T01:00:00+01:00": "2024-01-01T00:00:00Z",
    "from_jiff -000001-01-01T00:00:00Z": OUT_OF_RANGE,
    "from_offset 1172": "1970-01-01T00:00:00Z",
    "rust_decimal 1.50": "1.50 1.50",
    "rust_decimal -0.00": "0.00 0.00",
    "rust_decimal 1E+3": "1000 1000",
    "rust_decimal 25e-7": "0.0000025 0.0000025",
    f"rust_decimal {1 - 2**96}": f"{1 - 2**96} {1 - 2**96}",
    f"rust_decimal {2**96}": OUT_OF_RANGE,
    "rust_decimal 0.12345678901234567890123456789": OUT_OF_RANGE,
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("service")
    for source in (FREIGHT, Path(__file__).parent / "rust" / "service"):
        shutil.copytree(source, folder, dirs_exist_ok=True)
    (folder / "samewise.toml").write_text(CONFIG)
    done = samewise("generate", cwd=folder)
    assert done.status == 0, done.err
    return folder


@pytest.fixture(scope="module")
def program(project):
    return build_app(project)


class Service:
    def __init__(self, output):
        self.output, self.port = output, int(output.readline())

    def ask(self, path, body=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            headers = {"Content-Type": "application/json"}
            connection.request("POST" if body else "GET", path, body, headers)
            response = connection.getresponse()
            return response.status, response.read().decode()
        finally:
            connection.close()


@pytest.fixture
def service(program):
    with subprocess.Popen([program], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Service(process.stdout)
        finally:
            process.kill()


def test_a_payment_is_served_and_logged_without_its_card_code(service):
    status, body = service.ask("/payments", json.dumps(PAYMENT | {"lat": 51.248178375505404}))
    assert status == 200, body
    assert json.loads(body, parse_float=str) == PAYMENT | {
        "id": 2**63 - 1,
        "status": "pending",
        "fee": "19.90",
        "method": CARD,
        "created_at": "2023-11-14T22:13:20Z",
        "lat": "51.248178375505404",
    }
    logged = service.output.readline()
    assert 'last4: "4242", cvc: <redacted>' in logged and "7319" not in logged


@pytest.mark.parametrize("code", ["73190", 7319, [7319]])
def test_a_refusal_does_not_quote_the_card_code(service, code):
    status, body = service.ask("/payments", json.dumps(PAYMENT | {"method": CARD | {"cvc": code}}))
    assert status == 422 and "/method/cvc" in body and "7319" not in body


def test_a_ledger_entry_keeps_every_digit(service):
    entry = ENTRY.format("12345678901234567.80")
    assert service.ask("/entries", entry) == (200, entry)
    assert service.ask("/entries", ENTRY.format("0.0100000000000000001"))[0] == 422


def test_enums_and_the_runtime_types_are_parameters(service):
    found = f'{{"status":"failed","shipment":"{UUID}","least":1.50,"day":"2024-02-29"}}'
    served = {
        f"/shipments/{UUID}": f'"{UUID}"',
        f"/by/captured/{UUID}": f'["captured","{UUID}"]',
        f"/search?status=failed&shipment={UUID}&least=1.50&day=2024-02-29": found,
        "/parcels?weight_kg=2.5&fragile=true&x=1": '{"weight_kg":2.5,"fragile":true,"x":"1"}',
    }
    for path, body in served.items():
        assert service.ask(path) == (200, body)
    refused = {
        "/shipments/junk": "must be a valid uuid",
        f"/by/Captured/{UUID}": "[enum]",
        f"/search?status=lost&shipment={UUID}": "[enum]",
        "/search?status=failed": "missing field `shipment`",
        "/parcels?weight_kg=1001": "[maximum]",
    }
    for path, message in refused.items():
        status, body = service.ask(path)
        assert status == 400 and message in body, path


def test_the_runtime_types_convert_to_other_libraries_and_back(program):
    lines = succeed(program, "convert", stdin="\n".join(CONVERTED)).splitlines()
    assert dict(zip(CONVERTED, lines, strict=True)) == CONVERTED


def test_another_format_keeps_a_decimals_value_or_fails(program):
    entries = [ENTRY.format(amount) for amount in ("19.99", 2**100, "12345678901234567.89")]
    stdin = "\n".join(f"cbor {entry}" for entry in entries)
    *kept, lost = succeed(program, "convert", stdin=stdin).splitlines()
    assert kept == entries[:2]
    assert "would be rounded" in lost and "1234" not in lost


def test_the_crate_is_clean_and_uses_nothing_newer_than_its_rust_version(project):
    crate = project / "generated" / "rust"
    assert 'rust-version = "1.83"' in (crate / "Cargo.toml").read_text()
    for features in ("--all-features", "--no-default-features"):
        cargo(
            "clippy", "-q", features, "--", "-Dwarnings", "-Dclippy::incompatible_msrv", cwd=crate
        )
    cargo("fmt", "--check", cwd=crate)
    cargo("doc", "-q", "--no-deps", "--all-features", cwd=crate, env={"RUSTDOCFLAGS": "-Dwarnings"})
    assert len(cargo("tree", cwd=crate).splitlines()) == 1
