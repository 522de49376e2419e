"""Builds synthetic HAR entries for the freight API, and judges recordings of them."""

import functools
import json
import re

from samewise.schema.settings import ContractSpec, Settings
from samewise.traffic.api import Api
from samewise.traffic.har.recordings import judge_recordings
from toolkit import ROOT, write_json

FREIGHT = ROOT / "examples" / "freight" / "api" / "openapi.yaml"
BASE = "https://api.acme.example/v1"
JSON = "application/json"
CARD = {"type": "card", "token": "tok_a", "last4": "4242"}
NEW_PAYMENT = {"amount": {"amount": "19.99", "currency": "USD"}, "method": CARD}
PAYMENT = NEW_PAYMENT | {"id": 7, "status": "pending", "created_at": "2026-03-01T10:00:00Z"}
KEY = {"Idempotency-Key": "6ff15865-03b9-46a1-b980-11a243ad7b4a"}


@functools.cache
def freight():
    return load(FREIGHT, edition=2)


def load(path, **settings):
    return Api(ContractSpec("it", (path,), Settings(**settings)))


def pairs(members):
    return [{"name": name, "value": value} for name, value in members.items()]


def content(value, media=JSON):
    text = value if isinstance(value, str) else json.dumps(value)
    return {"mimeType": media, "size": len(text.encode()), "text": text}


def entry(url="/payments/7", method="GET", status=200, *, sent=None, got=None, **more):
    """`sent` and `got` are members of the request and the response. Headers are given as dicts."""
    request = {"method": method, "url": BASE * url.startswith("/") + url} | (sent or {})
    response = {"status": status, "content": content(PAYMENT)} | (got or {})
    for message in (request, response):
        message["headers"] = pairs(message.get("headers", {}))
    return {"request": request, "response": response, **more}


def creation(body=NEW_PAYMENT, status=201, *, sent=None, got=None):
    sent = {"headers": KEY, "postData": content(body)} | (sent or {})
    got = {"headers": {"Location": "/v1/payments/7"}} | (got or {})
    return entry("/payments", "POST", status, sent=sent, got=got)


def archive(*entries, creator="WebInspector"):
    return {"log": {"version": "1.2", "creator": {"name": creator}, "entries": [*entries]}}


def judged(folder, *entries, api=None, servers=(), **options):
    file = write_json(folder / "it.har", archive(*entries, **options))
    return judge_recordings(api or freight(), [file], servers)


def code_blocks(page):
    return re.findall(r"(?ms)^```.*?\n(.*?)^```", (ROOT / "docs" / page).read_text("utf-8"))


def sentences(report):
    return sorted(cause.finding.sentence for cause in report.causes)
