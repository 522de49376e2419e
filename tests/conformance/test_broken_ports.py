"""Ports with one everyday mistake each: derived cases alone catch it, and the report names it."""

import pytest

from samewise.conformance.diagnosis.causes import diagnose
from samewise.conformance.diagnosis.other_answers import SecondLook
from samewise.conformance.reports import formats
from samewise.conformance.reports.report import Report
from samewise.conformance.runner import session
from samewise.conformance.runner.results import Status

pytestmark = pytest.mark.slow

CLUES = {
    "accepts NaN": "accepts NaN or Infinity",
    "first duplicate wins": "twice, null",
    "mends bad UTF-8": "accepts bytes that are not UTF-8",
    "ignores trailing data": "accepts more text after the document",
    "true is 1": "boolean value true",
    "1.0 is no integer": "an integer with a zero fraction",
    "inclusive bound": "at exclusiveMinimum 0",
    "enum ignores case": 'enum near miss "calibrated"',
    "version by prefix": '?$" at /version',
    "dollar allows a newline": "with a newline after it",
    "Unicode digits": "with an Arabic digit",
    "keys ignore case": "in another letter case",
    "null is absent": ": null",
    "band is open": "accepts an undeclared member at /band",
    "first error only": "wrong errors: missing",
    "omits zero values": "is missing; it should be 0",
    "writes defaults": "/measurement/measured should be absent",
    "measured defaults to false": 'and is "unmeasured"',
    "sample must exceed the least": "sample against self.band.min_sample, at",
    "no cap on a breach": "/output/calib_err should be 2.0",
    "only zero is tiny": 'gives case "under_claim" in place of case "within_band"',
    "divides by a signed claim": '"calib_err":-',
    "float32": "/output/calib_err should be",
    "adds an epsilon": "residual against self.band.calibrated_max, just over",
    "band excludes its edge": "residual against self.band.calibrated_max, at",
}


def report_on(command, calibration):
    cases = [case for case in calibration[1].cases if case.entry is None]
    appeal = SecondLook(lambda _: calibration[0], excuses_doubles=True)
    results, notes = session.run([session.Port("mine", command, batch=64, appeal=appeal)], cases)
    causes = diagnose("mine", cases, results["mine"], lambda _: calibration[0])
    return Report(cases, results, notes=notes, causes=causes)


def test_the_port_with_no_mistake_passes(port_command, calibration):
    report = report_on(port_command("calibration"), calibration)
    assert set(report.counts("mine")) == {Status.PASSED, Status.ADVICE}
    advice = [cause.sentence for cause in report.causes]
    assert advice == ["reads a literal that fits no double as the nearest one"]
    assert report.ok and not report.notes


@pytest.mark.parametrize(("mistake", "clue"), CLUES.items(), ids=CLUES)
def test_a_mistake_fails_and_is_named(mistake, clue, port_command, calibration):
    report = report_on(port_command("calibration", mistake), calibration)
    assert set(report.counts("mine")) <= {Status.PASSED, Status.ADVICE, Status.FAILED}
    assert not report.ok
    assert clue in formats.render(report, "text")
