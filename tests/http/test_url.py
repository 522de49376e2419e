"""Each language's generated server passes `conform --url`, with every method.

A run is cut short, unless SAMEWISE_SIZES is `all`.
"""

import os

import pytest

from http_programs import KEY, TOKEN
from services import conform

pytestmark = pytest.mark.slow

PLANTED = "GET /shipments/{shipment_id}/events: no-response*"
"""The handler builds its events with no check, so some values of `first` break its stream."""


def test_a_generated_server_gives_no_false_alarm(freight_server, tmp_path):
    (planted := tmp_path / "planted.txt").write_text(PLANTED)
    flags = f"--header=Authorization: Bearer {TOKEN}", f"--query=api_key={KEY}", "--method=all"
    flags += (f"--expected-failures={planted}",)
    flags += ("--max-requests=200",) * (os.environ.get("SAMEWISE_SIZES") != "all")
    done = conform("freightpay", freight_server.url, *flags, "--seed=1", cwd=freight_server.folder)
    assert (done.report["causes"], done.unreached, done.status) == ([], set(), 0)
