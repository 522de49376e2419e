"""Which exchanges of a recording are the API's, what is found in them, and what is never shown."""

import json
from pathlib import Path

import pytest

from api_builders import COUNT, TEXT, api, body, record, swagger
from recordings import (
    CARD,
    FREIGHT,
    NEW_PAYMENT,
    PAYMENT,
    archive,
    code_blocks,
    content,
    creation,
    entry,
    freight,
    judged,
    load,
    sentences,
)
from samewise.support.errors import SamewiseError
from samewise.traffic import reading
from samewise.traffic.har import entries
from samewise.traffic.har.recordings import judge_recordings
from samewise.traffic.reports.formats import render
from toolkit import write_json

ACCEPTED = "An invalid request was accepted, and should be refused with a 4xx"
NO_METHOD = "In the request, /body/method is missing"


def served(url, /, **variables):
    return api(top={"servers": [{"url": url, "variables": variables}]})


@pytest.mark.parametrize(
    ("document", "ours", "theirs"),
    [
        (served("https://{r}.x.example/", r={"default": "eu"}), "us.x.example", "x.example"),
        (
            served("https://x.example/{v}", v={"default": "v1", "enum": ["v1", "v2"]}),
            "x.example/v2",
            "x.example/v3",
        ),
        (served("https://x.example:{p}", p={"default": "8443"}), "x.example:9", "y.example:9"),
        (served("{url}/v1", url={"default": "https://x.example/a"}), "x.example/a/v1", "y/a/v1"),
        (served("x.example/v1"), "x.example/v1", "y.example/v1"),
        (served("https://bücher.example"), "xn--bcher-kva.example", "bucher.example"),
        (served("/v1"), "localhost:8000/v1", "localhost:3000"),
        (served("https://{host}/v1", host={"default": "x.example"}), "[::1]:8/v1", "x.example"),
        (api(), "localhost:8000", "cdn.example/x"),
        (api(servers=[{"url": "https://own.example"}]), "own.example", "x.example"),
        (swagger(top={"host": "x.example", "basePath": "/v1"}), "x.example/v1", "y.example/v1"),
    ],
)
def test_the_servers_say_which_exchanges_are_the_apis(tmp_path, saved, document, ours, theirs):
    recorded = (entry(f"https://{base}/jars", "POST", 204) for base in (ours, ours, theirs))
    report = judged(tmp_path, *recorded, api=load(saved("api.json", document)))
    assert (report.passed, report.failed, [n for _, n in report.left_out]) == (2, 0, [1])


@pytest.mark.parametrize(
    ("server", "base"),
    [("localhost:8000", "/v1"), ("http://localhost:8000/", ""), ("http://localhost:8000/a", "/a")],
)
def test_a_named_server_replaces_the_documents(tmp_path, server, base):
    local = entry(f"http://localhost:8000{base}/payments/7")
    report = judged(tmp_path, local, entry(status=500), servers=[server])
    assert (report.ok, report.left_out) == (True, (("another host: api.acme.example", 1),))


@pytest.mark.parametrize(
    ("status", "wanted"), [(201, [ACCEPTED, NO_METHOD]), (400, [NO_METHOD])], ids=str
)
def test_an_invalid_request_is_a_finding_and_so_is_its_success(tmp_path, status, wanted):
    report = judged(tmp_path, creation({"amount": NEW_PAYMENT["amount"]}, status))
    assert sentences(report) == wanted
    assert not any(each.is_reached for each in report.coverage)


def test_an_undeclared_refusal_of_a_valid_request_is_a_finding(tmp_path):
    assert sentences(judged(tmp_path, creation(status=400))) == ["The status 400 is not declared"]


def test_no_report_shows_a_secret_wherever_it_is_echoed(tmp_path):
    secrets = ["s3cr3tBearer", "crumbOfCookie", "freshCookie", "querySecret", "userPass", "9876"]
    headers = {"Authorization": "Bearer s3cr3tBearer", "Cookie": "a=1; sid=crumbOfCookie"}
    url = "https://ada:userPass@api.acme.example/v1/payments/7?access_token=querySecret"
    recorded = [
        entry(got={"content": content(PAYMENT | {"status": f"a {s}"})}) for s in secrets[:3]
    ]
    recorded += [entry(got={"content": content(PAYMENT | {"fee": s})}) for s in secrets[3:]]
    recorded += [
        entry(url, status=500, sent={"headers": headers}),
        entry("/me/crumbOfCookie", got={"headers": {"Set-Cookie": "sid=freshCookie; Path=/"}}),
        creation(NEW_PAYMENT | {"method": CARD | {"cvc": "9876"}}),
        entry(got={"content": content(PAYMENT | {"method": CARD | {"cvc": "5x43"}})}),
        entry(got={"content": content(PAYMENT | {"id": "visible"})}),
    ]
    report = judged(tmp_path, *recorded)
    assert len(report.causes) == 7
    for form in ("text", "json", "junit", "html"):
        text = render(report, form).replace(str(tmp_path), "")
        assert "visible" in text
        assert [secret for secret in (*secrets, "5x43") if secret in text] == []


@pytest.mark.parametrize(
    ("value", "is_shown"),
    [
        ("4242424242424242", False),
        (5555555555554444, False),
        ("card 3782-822463-10005", False),
        ("live_7hQ2xVb9LkT4mZp8RwN3", False),
        ("xKqTzBwRnMvLpHdGsYfC", False),
        ("9f86d081884c7d659a2feaa0c55ad015", False),
        ("4242424242424241", True),
        ("AwaitingManualReviewV2", True),
        ("6ff15865-03b9-46a1-b980-11a243ad7b4a", True),
        ("2026-03-01T10:00:00Z", True),
    ],
)
def test_a_card_number_or_a_token_is_hidden_under_any_name(tmp_path, value, is_shown):
    wrong = entry(got={"content": content(PAYMENT | {"status": value})})
    recorded = wrong, entry(f"/payments/{value}", status=500), entry(f"/reset/{value}")
    assert (str(value) in render(judged(tmp_path, *recorded), "json")) == is_shown


def test_marked_values_and_api_keys_are_hidden_whatever_their_names(tmp_path, saved):
    marked = TEXT | {"format": "password", "maxLength": 1}
    parameters = [
        {"name": "id", "in": "path", "required": True, "schema": marked},
        {"name": "k", "in": "query", "schema": COUNT},
    ]
    schemes = {"own": {"type": "apiKey", "in": "query", "name": "k"}}
    document = api(
        "/jars/{id}",
        parameters=parameters,
        requestBody=body({"anyOf": [record("b", a=marked), record("a", a=COUNT)]}),
        security=[{"own": []}],
        top={"components": {"securitySchemes": schemes}},
    )
    sent = {"postData": content({"a": "zq3"})}
    exchange = entry("http://h/jars/zq1?k=zq2", "POST", 400, sent=sent)
    report = judged(tmp_path, exchange, api=load(saved("api.json", document)))
    assert (len(report.causes), "zq" in render(report, "json")) == (3, False)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "not JSON"),
        ('{"log": {"entries": [\n{"request"', "it.har:2: not JSON"),
        ("[]", "has no `log`"),
        ('{"log": {}}', "#/log/entries: this is missing"),
        ('{"log": {"entries": []}}', "none is recorded"),
        (archive(3), "#/log/entries/0: in a HAR file this is an object"),
        (archive({}), "#/log/entries/0/request: this is missing"),
        (archive(entry("http://h:port/")), "request/url: this is not a URL"),
        (archive(entry("payments")), "an absolute URL"),
        (archive(entry(status="OK")), "response/status"),
        (archive(entry(sent={"headers": {"a": []}})), "headers/0/value"),
        (archive(entry(got={"content": {"text": {}}})), "content/text"),
        (archive(entry("http://localhost:8/v1/payments")), "pass --server http://localhost:8"),
    ],
)
def test_a_file_that_cannot_be_judged_is_refused(tmp_path, text, words):
    (file := tmp_path / "it.har").write_text(text if isinstance(text, str) else json.dumps(text))
    with pytest.raises(SamewiseError) as caught:
        judge_recordings(freight(), [file])
    assert words in str(caught.value)


def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(entries, "MAX_BYTES", 1 << 20)
    with pytest.raises(SamewiseError, match="limit of 1 MiB"):
        judged(tmp_path, entry(comment=" " * (1 << 20)))


def test_validate_takes_several_recordings_however_they_are_saved(cli):
    text = json.dumps(archive(entry()), indent=1).replace("\n", "\r\n")
    Path("a.HAR").write_text(text, encoding="utf-8-sig")
    late = entry(got={"content": content(PAYMENT | {"created_at": "today"})})
    write_json(Path("b.json"), archive(late))
    good = cli("validate", FREIGHT, "a.HAR")
    assert (good.status, good.out.splitlines()[-1]) == (
        0,
        "a.HAR: 1 exchange: 1 passed, 0 failed, 0 untested. No fault was found.",
    )
    both = cli("validate", FREIGHT, "a.HAR", "b.json", "--format=json", "--formats=assert")
    (cause,) = json.loads(both.out)["causes"]
    assert (both.status, cause["sightings"][0]["label"]) == (1, "b.json, entry 1")
    lenient = cli("validate", FREIGHT, "b.json")
    assert (lenient.status, "Add --formats assert" in lenient.out) == (0, True)


def test_a_recording_with_no_bodies_is_no_pass(cli):
    write_json(Path("it.har"), archive(entry(got={"content": {"size": 9}})))
    done = cli("validate", FREIGHT, "it.har")
    assert (done.status, "1  a body is not in the recording" in done.out) == (2, True)


def test_a_body_past_the_limit_is_untested(tmp_path, monkeypatch):
    """The payment is eleven values: two objects and eight scalars in one object."""
    for most, counts in ((11, (1, 0)), (10, (0, 1))):
        monkeypatch.setattr(reading, "MOST_VALUES", most)
        report = judged(tmp_path, entry())
        assert (report.passed, report.untested) == counts


@pytest.mark.slow
def test_to_a_schema_or_an_entry_a_recording_is_a_document(cli):
    write_json(Path("it.har"), archive(entry()))
    write_json(Path("it.json"), record("log"))
    assert cli("validate", "it.json", "it.har").out == "it.har: valid\n"
    assert "[required]" in cli("validate", FREIGHT, "it.har", "--entry=Parcel").out
    refused = cli("validate", "it.json", "it.har", "--format=html")
    assert (refused.status, "only for recorded traffic" in refused.err) == (2, True)


def test_the_guide_does_what_it_shows(cli):
    Path("pay.yaml").write_text(code_blocks("mock.md")[0])
    recording, session = code_blocks("traffic.md")
    Path("day.har").write_text(recording)
    command, _, shown = session.partition("\n")
    done = cli(*command.split()[2:])
    assert (done.status, done.out) == (1, shown)
