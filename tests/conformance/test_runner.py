import json
import signal
import subprocess
import sys
import time

import pytest

from samewise.conformance.runner import session
from samewise.conformance.runner.results import Status
from samewise.conformance.suites.cases import Case
from samewise.oracle.expectations import Accepted, Decided, Expectation


def orders(*texts):
    return [
        Case("s", "g", t, "any", json.dumps(t).encode(), Expectation(Accepted(t))) for t in texts
    ]


def results_of(command, cases, **options):
    return session.run([session.Port("port", command, **options)], cases)[0]["port"]


def wait_until(condition):
    for _ in range(600):
        if condition():
            return True
        time.sleep(0.05)
    return False


def has_ended(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout
    return state.strip()[:1] in ("", "Z")


@pytest.mark.parametrize("batch", [1, 8])
@pytest.mark.parametrize(
    ("order", "status", "reason"),
    [
        ("crash", Status.ERRORED, "status 1 before it replied; its stderr ends:\nthe last words"),
        ("junk", Status.ERRORED, "not a JSON object (log to stderr): debug: \\x1b[31mhere"),
        ("stray", Status.ERRORED, "it answered id 3 when asked id 2"),
        ("vague", Status.ERRORED, "neither `valid` nor `unsupported`"),
        ("decline", Status.UNSUPPORTED, "not today"),
        ("refuse", Status.FAILED, "refused a valid document"),
        ("flood", Status.PASSED, ""),
    ],
)
def test_a_fault_costs_only_its_own_case(order, status, reason, batch, port_command):
    results = results_of(port_command("unruly", "text"), orders("a", order, "b"), batch=batch)
    assert [result.status for result in results] == [Status.PASSED, status, Status.PASSED]
    assert reason in results[1].reason


def test_a_hang_is_cut_off_with_the_children_of_the_port(port_command, tmp_path):
    cases = orders(f"hang {tmp_path / 'pid'}", "b")
    hung, after = results_of(port_command("unruly", "text"), cases, timeout=1.5)
    assert (hung.status, after.status) == (Status.ERRORED, Status.PASSED)
    assert "no reply within 1.5 s" in hung.reason
    assert wait_until(lambda: has_ended((tmp_path / "pid").read_text()))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_no_process(number, port_flag, saved, tmp_path):
    pid = tmp_path / "pid"
    test = {"description": "hangs", "data": f"hang {pid}", "valid": True}
    suite = saved("s.json", [{"description": "g", "schema": True, "tests": [test]}])
    command = [sys.executable, "-m", "samewise", "conform", "--suite", suite, "--timeout=300"]
    run = subprocess.Popen([*command, port_flag("unruly")], stderr=subprocess.PIPE, text=True)
    assert wait_until(pid.exists)
    run.send_signal(number)
    assert "Traceback" not in run.communicate()[1]
    assert run.returncode != 0
    assert wait_until(lambda: has_ended(pid.read_text()))


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("raise SystemExit(3)", "exited with status 3"),
        ("print('Welcome!')", "not a JSON object"),
        ('print(\'{"id": 0, "protocol": 2}\')', "does not speak protocol 1"),
    ],
)
def test_a_port_that_fails_at_hello_errors_every_case(code, reason):
    results = results_of((sys.executable, "-c", code), orders("a", "b"))
    assert [result.status for result in results] == [Status.ERRORED] * 2
    assert reason in results[1].reason


def test_a_port_that_keeps_crashing_is_given_up_on(port_command, monkeypatch):
    monkeypatch.setattr(session, "_FAULTS_IN_A_ROW", 2)
    results = results_of(port_command("unruly", "text"), orders("crash", "a", *["crash"] * 2, "b"))
    assert results[1].status is Status.PASSED
    assert results[4].status is Status.ERRORED
    assert results[4].reason == "not asked: the port erred on 2 cases in a row"


def test_what_a_port_does_not_report_is_untested(port_command):
    decides = Case("s", "g", "d", "any", b"1", Expectation(Accepted(1), Decided({"error": "null"})))
    silent = results_of(port_command("unruly"), orders("a", "refuse"))
    assert [result.status for result in silent] == [Status.UNTESTED, Status.FAILED]
    (undecided,) = results_of(port_command("unruly", "text"), [decides])
    assert (undecided.status, undecided.op) == (Status.UNTESTED, "decide")
