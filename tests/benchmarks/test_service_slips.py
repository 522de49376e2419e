"""Runs a small part of the benchmark, without its peer, so that it keeps working."""

import sys

import pytest

from toolkit import ROOT, succeed


@pytest.mark.slow
def test_the_faithful_service_passes_and_slips_are_found():
    slips = "limit-off-by-one", "cancel-answers-200"
    command = sys.executable, "-m", "benchmarks.service_slips", "--alone=300"
    lines = succeed(*command, *slips, cwd=ROOT).splitlines()
    assert lines[0].startswith("faithful: samewise reports 0 failures")
    assert lines[-1] == "samewise finds 2 of 2"
