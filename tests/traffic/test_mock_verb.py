"""`samewise mock` as a process on loopback."""

import importlib.util
import re
import signal
import socket
from pathlib import Path

import httpx
import pytest

from mocking import running_mock
from recordings import code_blocks
from toolkit import FREIGHT, refused, require_tool, succeed

SHOP = Path(__file__).with_name("mock_shop.yaml")


def port_of(line):
    return int(re.fullmatch(r"listening on http://127\.0\.0\.1:([1-9][0-9]*)\n", line)[1])


@pytest.mark.slow
def test_it_serves_until_it_is_told_to_stop():
    with running_mock("freightpay", "--port=0", cwd=FREIGHT) as (process, line):
        address = "127.0.0.1", port_of(line)
        with httpx.Client(base_url=line.split()[-1], trust_env=False) as client:
            assert client.get("/v1/payments/7").status_code == 401
            client.headers["Authorization"] = "Bearer hush"
            assert client.get("/v1/payments/9007199254740993").json()["id"] == 9007199254740993
            assert client.get("/shipments/7").json()["errors"][0]["keyword"] == "format"
        head = b"POST /shipments HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer hush\r\n"
        with socket.create_connection(address) as large, socket.create_connection(address) as slow:
            slow.sendall(head + b"Content-Length: 9\r\n\r\n{")
            large.sendall(head + b"Content-Length: 99999999\r\n\r\n")
            assert large.recv(12) == b"HTTP/1.1 413"
            process.send_signal(signal.SIGTERM)
            out, log = process.communicate(timeout=60)
    assert (process.returncode, out) == (0, "")
    statuses = [line.split()[2] for line in log.splitlines() if not line.startswith("warning")]
    assert statuses == ["401", "200", "400", "413"] and "hush" not in log


@pytest.mark.slow
def test_an_interrupt_straight_after_the_first_line_stops_it_cleanly():
    with running_mock(SHOP, "--port=0") as (process, line):
        process.send_signal(signal.SIGINT)
        _, log = process.communicate(timeout=60)
    assert port_of(line) and process.returncode == 0 and "Traceback" not in log


@pytest.mark.slow
def test_the_guide_does_what_it_shows(tmp_path):
    require_tool("curl")
    document, _, session, shown_log = code_blocks("mock.md")
    (tmp_path / "pay.yaml").write_text(document)
    with running_mock("pay.yaml", "--port=0", cwd=tmp_path) as (process, line):
        for command, shown in re.findall(r"(?m)^\$ (.*)\n(.*)", session):
            command = command.replace("4010", str(port_of(line)))
            assert succeed("sh", "-c", f"{command} --noproxy '*'") == shown
        process.terminate()
        assert process.communicate(timeout=60)[1] == shown_log


def test_a_port_that_is_taken_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        message = refused("mock", SHOP, "--port", port)
    assert f"cannot listen on port {port} of '127.0.0.1'" in message and "--port 0" in message


def test_it_says_how_to_install_its_server(monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    assert 'pip install ".[mock]"' in refused("mock", SHOP)


def test_what_is_no_api_is_refused(saved):
    assert "no OpenAPI document" in refused("mock", saved("it.json", {"type": "string"}))
