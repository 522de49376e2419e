"""pydantic and FastAPI held to the cases, and a real service on the freight API."""

import json
import shutil
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import httpx
import pytest

import samewise
from bridge_suite import PLACES, assert_none, has_long_literal, is_about_syntax, wrong_answers
from samewise.conformance.runner.results import Status
from samewise.oracle import text
from samewise.oracle.paths import paths
from samewise.support.recursion import deep
from samewise.targets.toolchains import listing, write_files
from toolkit import FREIGHT

pytestmark = pytest.mark.slow

PROGRAMS = Path(__file__).with_name("python")
PORTS = [*(("pydantic", place) for place in PLACES), ("fastapi", "alone")]


def build(packages, folder):
    for name, package in packages.items():
        write_files(folder / "contracts" / name, package.files)
    entries = json.loads(listing(packages, {}))["contracts"]
    write_files(folder, {"contracts.json": json.dumps(entries)})
    program = shutil.copy(PROGRAMS / "port.py", folder)
    return {"-".join(port): [sys.executable, program, *port] for port in PORTS}


def is_refused_as_maybe_rounded(case, result):
    """The bridge failed loudly, on a float that has no digit to spare."""
    if result.status is not Status.UNSUPPORTED or "may have been rounded" not in result.reason:
        return False
    numbers = (x for _, x in paths(deep(text.read)(case.document)) if isinstance(x, float))
    return any(
        abs(x) >= 2**53 or len(Decimal(repr(float(x))).as_tuple().digits) > 15 for x in numbers
    )


def was_rounded_first(case, result):
    """Both frameworks make a float of each literal that has a fraction or an exponent."""
    if result.status not in (Status.FAILED, Status.ADVICE) or not has_long_literal(case):
        return False
    literals = []
    json.loads(case.document, parse_float=literals.append)
    return any(Decimal(x) != Decimal(repr(float(x))) for x in literals)


def excuse(case, result):
    if is_about_syntax(case):
        return "syntax" if result.status is not Status.ERRORED else None
    if is_refused_as_maybe_rounded(case, result):
        return "loud"
    return "rounded" if was_rounded_first(case, result) else None


def test_each_bridge_gives_the_codec_s_answers(tmp_path):
    wrong = wrong_answers("python", build, tmp_path)
    assert_none([(port, case, result) for port, case, result in wrong if not excuse(case, result)])


def test_a_service_takes_and_serves_a_payment_without_its_card_code(tmp_path):
    api, settings = FREIGHT / "api" / "openapi.yaml", samewise.Settings(edition=2)
    samewise.generate(api, languages=["python"], settings=settings, out=tmp_path)
    (tmp_path / "python" / "openapi").rename(tmp_path / "freightpay")
    command = [sys.executable, shutil.copy(PROGRAMS / "service.py", tmp_path)]
    card = {"type": "card", "token": "tok_a", "last4": "4242"}
    request = {"amount": {"amount": "19.90", "currency": "USD"}, "method": card | {"cvc": "7319"}}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as service:
        try:
            url = f"http://127.0.0.1:{int(service.stdout.readline())}"
            with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
                created = client.post("/payments", json=request)
                found = client.get("/payments/9007199254740993")
                refused = client.post("/payments", json=request | {"amount": {}})
        finally:
            service.terminate()
        log = service.stdout.read()
    assert (created.status_code, found.status_code, refused.status_code) == (201, 200, 422)
    assert created.text == found.text
    assert created.json() == {
        "id": 9007199254740993,
        "status": "authorized",
        "amount": {"amount": "19.90", "currency": "USD"},
        "fee": 0.59,
        "method": card,
        "created_at": "2026-03-01T00:00:00Z",
    }
    assert "tok_a" in log and "7319" not in log + refused.text
