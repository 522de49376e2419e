"""The tally of exchanges, and each format of its report."""

import json
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from recordings import freight
from samewise.traffic.findings import Finding, Sighting
from samewise.traffic.reports.formats import render
from samewise.traffic.secrets import Secrets
from samewise.traffic.tally import MOST_CAUSES, Tally

LIST, GET = "GET /payments", "GET /payments/{payment_id}"
SEEN = Sighting("one", "GET /payments", curl="curl http://127.0.0.1/payments")
HOSTILE = "<script>\x1b[2J\x00\ud800]]>\nFAILED"


def wrong_fee(operation):
    return {Finding(operation, "invalid-response", 200, "/body/fee", "type", "Wrong fee"): '"1"'}


def test_one_fault_in_two_operations_is_one_cause():
    tally = Tally(freight())
    for operation in (LIST, GET, GET):
        tally.add(operation, 200, SEEN, wrong_fee(operation))
    tally.add(LIST, 503, SEEN, {})
    tally.add(LIST, 200, SEEN, {}, ["no body"])
    report = json.loads(render(tally.report("it"), "json"))
    (cause,) = report["causes"]
    assert [(each["operation"], each["count"]) for each in cause["places"]] == [(GET, 2), (LIST, 1)]
    assert report["exchanges"] == {"passed": 1, "failed": 3, "untested": 1}
    assert report["left_out"] == [{"reason": "no body", "count": 1}]
    seen = {each["operation"]: (each["seen"], each["unseen"]) for each in report["operations"]}
    assert (seen[LIST], seen[GET]) == ((["200", "default"], []), (["200"], ["404"]))
    assert all(SEEN.curl in render(tally.report("it"), form) for form in ("text", "junit", "html"))


def test_causes_are_bounded_and_every_exchange_is_counted():
    tally = Tally(freight())
    for n in range(MOST_CAUSES + 50):
        tally.add(
            None, 404, SEEN, {Finding(f"GET /{n}", "undeclared-path", None, sentence=f"{n}"): ""}
        )
    causes = tally.report("it").causes
    assert (len(causes), sum(c.count for c in causes)) == (MOST_CAUSES + 1, MOST_CAUSES + 50)


def test_a_service_that_was_never_reached_is_no_pass():
    tally = Tally(freight())
    tally.add(GET, 404, SEEN, {})
    report = tally.report("it")
    assert render(report, "text").endswith("This is no pass, since no operation was reached.")
    assert not json.loads(render(report, "json"))["ok"]
    counts = ElementTree.fromstring(render(report, "junit")).attrib
    assert counts["tests"] == counts["skipped"] == "10"


@pytest.fixture
def hostile():
    tally = Tally(freight())
    finding = Finding(HOSTILE, HOSTILE[:8], None, HOSTILE, HOSTILE, HOSTILE)
    tally.add(None, 200, Sighting(HOSTILE, HOSTILE, curl=HOSTILE), {finding: HOSTILE}, [HOSTILE])
    tally.explain(GET, HOSTILE)
    tally.note(HOSTILE)
    return tally.report(HOSTILE)


def test_text_from_traffic_stays_text(hostile):
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.append(tag)
    parser.feed(render(hostile, "html"))
    assert "h1" in tags and "script" not in tags
    assert ElementTree.fromstring(render(hostile, "junit")).get("failures") == "1"
    assert json.loads(render(hostile, "json"))["subject"] == HOSTILE
    for form in ("text", "html", "junit"):
        lines = render(hostile, form).split("\n")
        assert all(map(str.isprintable, lines))
        assert sum(line.startswith("FAILED") for line in lines) == (form == "text")


def test_overlapping_secrets_leave_nothing_of_either():
    secrets = Secrets()
    secrets.add("Bearer abcdefgh")
    secrets.add("Basic YWRhOmZnaGlqa2w=")  # ada:fghijkl
    assert secrets.hide("<abcdefghijkl> and fghijkl") == "<(hidden)> and (hidden)"
